"""Small signs for buttons. They are drawn, since no font is sure to have them."""

import tkinter as tk
from collections.abc import Callable
from functools import partial

from PIL import Image, ImageDraw

from lifesaver.paint.stills.png import png_bytes
from lifesaver.ui.dialog.controls.frames import theme_color
from lifesaver.ui.toolkit import px

SIDE = 128  # Of the square that they are drawn in, before they are made small.

Pen = ImageDraw.ImageDraw


def _polygon(*corners: tuple[int, int]) -> Callable[[Pen], None]:
    return partial(Pen.polygon, xy=corners, fill=255)


def _line(*points: tuple[int, int]) -> Callable[[Pen], None]:
    return partial(Pen.line, xy=points, fill=255, width=14, joint="curve")


def _box(box: tuple[int, int, int, int], radius: int, fill: int = 255) -> Callable[[Pen], None]:
    return partial(Pen.rounded_rectangle, xy=box, radius=radius, fill=fill, outline=255, width=10)


_STROKES = {
    "play": [_polygon((24, 12), (24, 116), (112, 64))],
    "pause": [_box((22, 14, 52, 114), 8), _box((76, 14, 106, 114), 8)],
    "next": [_polygon((14, 14), (14, 114), (90, 64)), _box((92, 14, 114, 114), 6)],
    "dot": [_box((0, 0, SIDE, SIDE), SIDE // 2)],
    "tick": [_line((30, 66), (54, 90), (98, 42))],
    "cross": [_line((38, 38), (90, 90)), _line((38, 90), (90, 38))],
    "box": [_box((0, 0, SIDE, SIDE), 30)],
    "empty box": [_box((0, 0, SIDE, SIDE), 30, fill=0)],
}


def glyph_mask(name: str, size: int) -> Image.Image:
    mask = Image.new("L", (SIDE, SIDE))
    for stroke in _STROKES[name]:
        stroke(ImageDraw.Draw(mask))
    return mask.resize((size, size), Image.Resampling.LANCZOS)


def glyph(widget: tk.Misc, name: str, size: int = 14, color: str = "") -> tk.PhotoImage:
    mask = glyph_mask(name, px(widget, size))
    picture = Image.new("RGB", mask.size, color or theme_color(widget, "foreground"))
    picture.putalpha(mask)
    return tk.PhotoImage(master=widget, data=png_bytes(picture))
