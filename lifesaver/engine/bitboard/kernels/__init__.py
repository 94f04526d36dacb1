"""The compiled loops that step a board, 64 cells at a time."""
