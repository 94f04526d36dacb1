"""The graphics driver: its context, whether it is fit for use, and what its frames take."""
