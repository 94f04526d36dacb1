"""What SDL does not do on Windows."""
