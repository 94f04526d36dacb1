"""A module for each family of rules, and what several of them share. `rules/parsing.py` lists them."""
