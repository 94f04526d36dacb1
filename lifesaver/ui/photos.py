"""Pixels as Tk images."""

import tkinter as tk

import numpy as np
from PIL import Image

from lifesaver.engine.cells import bounding_box
from lifesaver.paint.pixels import Pixels
from lifesaver.paint.stills.emblem import emblem
from lifesaver.paint.stills.png import png_bytes


def put_pixels(photo: tk.PhotoImage, pixels: Pixels, left: int = 0, top: int = 0) -> None:
    """As PPM, which Tk reads without any extension. Pillow packs it several times as fast as NumPy."""
    height, width = pixels.shape
    image = Image.frombuffer("RGB", (width, height), np.ascontiguousarray(pixels), "raw", "BGRX", 0, 1)
    data = b"P6 %d %d 255 " % (width, height) + image.tobytes()
    photo.tk.call(photo, "put", data, "-format", "ppm", "-to", left, top)


def put_changes(photo: tk.PhotoImage, pixels: Pixels, shown: Pixels) -> None:
    """`shown` is what the image holds. Tk takes longer to accept a picture than it takes to draw one."""
    if pixels.shape != shown.shape:
        put_pixels(photo, pixels)
    elif changed := bounding_box((pixels != shown).view(np.uint8)):
        put_pixels(photo, pixels[changed.slices], changed.left, changed.top)


def emblem_photo(widget: tk.Misc, size: int) -> tk.PhotoImage:
    return tk.PhotoImage(master=widget, data=png_bytes(Image.fromarray(emblem(size))))
