"""Lifesaver, a Game of Life screensaver. Only its command line is public, and none of its modules."""

__version__ = "0.3.0"
