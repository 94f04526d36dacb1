"""The theme is made of small bitmaps. Tk does not scale them, and is slow to fill a widget with them."""

import io
import re
import tkinter as tk
from collections.abc import Callable
from functools import partial

import numpy as np
import sv_ttk
from PIL import Image

from lifesaver.paint.stills.png import png_bytes

MARKS = "check|radio|switch|slider-thumb|up|down"
PLATES = "button|textbox|card"
PLATE_SIZE = (128, 96)

# An element's size cannot be changed once the theme has made it, so it is set on the way.
# A tick box or a switch is scaled. A plate keeps the size of its first bitmap. Of two equal options, the later counts.
_SIZE_ELEMENTS = """
rename ::ttk::style ::ttk::plain_style
proc ::ttk::style args {
    set at [lsearch -exact $args -width]
    if {[string match {element create *.indicator *} $args] && $at > 0} {
        lset args $at+1 [expr {round([lindex $args $at+1] * %s)}]
    } elseif {[string match {element create * image * -border *} $args]} {
        set bitmap [lindex $args 4 0]
        set args [linsert $args 5 -width [image width $bitmap] -height [image height $bitmap]]
    }
    uplevel 1 [list ::ttk::plain_style {*}$args]
}"""


def load_theme(root: tk.Tk, theme: str, zoom: float) -> None:
    """`theme` is light or dark."""
    root.tk.eval(_SIZE_ELEMENTS % zoom)
    sv_ttk.set_theme(theme, root)
    root.tk.eval("rename ::ttk::style {}; rename ::ttk::plain_style ::ttk::style")
    _redraw(root, theme, PLATES, _stretched)
    if zoom > 1:
        _redraw(root, theme, MARKS, partial(_enlarged, zoom=zoom))


def _redraw(root: tk.Tk, theme: str, names: str, change: Callable[[Image.Image], Image.Image]) -> None:
    sprites = f"ttk::theme::sv_{theme}::I"
    for name in map(str, root.tk.splitlist(root.tk.call("array", "names", sprites))):
        if re.match(names, name):
            photo = root.tk.call("set", f"{sprites}({name})")
            image = change(Image.open(io.BytesIO(root.tk.call(photo, "data", "-format", "png"))))
            root.tk.call(photo, "blank")
            root.tk.call(photo, "configure", "-width", image.width, "-height", image.height, "-data", png_bytes(image))


def _enlarged(image: Image.Image, zoom: float) -> Image.Image:
    return image.resize((round(image.width * zoom), round(image.height * zoom)), Image.Resampling.LANCZOS)


def _stretched(image: Image.Image) -> Image.Image:
    """Tk repeats a plate's middle to fill a widget, and reads the screen back for each piece. A large one takes few."""
    pixels = np.asarray(image)
    for axis, length in enumerate(reversed(PLATE_SIZE)):
        repeats = np.ones(pixels.shape[axis], int)
        repeats[len(repeats) // 2] += length - len(repeats)
        pixels = pixels.repeat(repeats, axis)
    return Image.fromarray(pixels)
