"""The settings dialog: a frame class for each tab, all working on one draft."""
