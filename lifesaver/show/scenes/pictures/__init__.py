"""The user's photos and logos, which form out of cells and come alive."""
