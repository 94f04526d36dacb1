"""Soups: random starts on a board that fills the screen."""
