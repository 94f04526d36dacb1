"""Windows of our own, through SDL: the fullscreen saver and `--window`."""
