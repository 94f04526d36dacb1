"""Life in an icon."""
