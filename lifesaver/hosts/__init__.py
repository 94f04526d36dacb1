"""Where the pixels go: the monitors, a window, or a file."""
