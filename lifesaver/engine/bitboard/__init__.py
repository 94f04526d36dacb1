"""Boards that keep a bit for each cell in planes of words, and step only the tiles that are awake."""
