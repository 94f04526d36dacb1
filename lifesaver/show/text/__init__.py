"""Words over the cells: captions, and the clock and the message."""
