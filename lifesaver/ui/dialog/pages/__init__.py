"""A frame class for each tab."""
