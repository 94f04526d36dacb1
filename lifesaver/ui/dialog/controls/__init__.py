"""What the pages are made of: a control for each kind of setting."""
