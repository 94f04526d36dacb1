"""What the editor, the lab and the icon work on, without any window."""
