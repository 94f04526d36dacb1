"""What SDL does not do on Wayland."""
