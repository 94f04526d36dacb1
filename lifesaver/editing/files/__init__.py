"""What the editor and the lab read and save."""
