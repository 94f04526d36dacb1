"""The painter's pixels as a Tk image."""

import tkinter as tk

from lifesaver.paint.pixels import Pixels, as_rgb


def put_pixels(photo: tk.PhotoImage, pixels: Pixels, left: int = 0, top: int = 0) -> None:
    """As PPM, which Tk reads without any extension."""
    height, width = pixels.shape
    data = b"P6 %d %d 255 " % (width, height) + as_rgb(pixels).tobytes()
    photo.tk.call(photo, "put", data, "-format", "ppm", "-to", left, top)
