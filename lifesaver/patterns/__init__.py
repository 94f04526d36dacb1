"""Patterns: their file formats, the built-in gallery, the user's collections, and text turned into cells."""
