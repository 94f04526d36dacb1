"""Patterns from the gallery and from the user's folder."""
