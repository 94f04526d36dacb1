"""Lifesaver, a Game of Life screensaver. Its public interface is the command line; all modules are private."""

__version__ = "0.1.0"
