"""What SDL does not do on X11: other programs' windows, raw input and the focus."""
