"""The Tk windows. They show the painter's buffer and never start SDL's video."""
