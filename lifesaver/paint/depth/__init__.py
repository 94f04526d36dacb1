"""What a canvas needs to draw cells at a slant: the view, the solids, and the towers of time."""
