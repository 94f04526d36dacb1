"""Scenes, and the director that decides when one is over. Time is an argument: nothing here sleeps."""
