"""Colors, palettes, and what decides the color of a cell."""
