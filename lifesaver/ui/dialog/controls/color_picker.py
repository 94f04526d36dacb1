"""A color picker that is the same on every system. Tk's own is three bare sliders on Linux."""

import colorsys
import tkinter as tk
from collections.abc import Callable
from functools import partial
from tkinter import ttk

import numpy as np
from numpy.typing import NDArray

from lifesaver.paint.color.colors import Rgb, Shades, hex_color, packed, parse_color
from lifesaver.settings.kinds import Color
from lifesaver.ui.dialog.controls.frames import theme_color
from lifesaver.ui.photos import put_pixels
from lifesaver.ui.prompts import Prompt
from lifesaver.ui.toolkit import ARROWS, px

KEY_STEP = 0.02


def _pure_colors(hues: NDArray[np.float64]) -> Shades:
    return np.array([colorsys.hsv_to_rgb(hue, 1, 255) for hue in hues], np.float64)


class _Pad(tk.Canvas):
    """A picture with a ring on it, which the mouse and the arrow keys move. Places run from 0 to 1."""

    def __init__(self, parent: tk.Misc, width: int, height: int, on_move: Callable[[float, float], object]) -> None:
        self.width, self.height = px(parent, width), px(parent, height)
        self._border = px(parent, 2)
        super().__init__(parent, width=self.width, height=self.height, highlightthickness=self._border, takefocus=1)
        self.configure(highlightbackground=theme_color(self, "background"), cursor="crosshair")
        self.configure(highlightcolor=theme_color(self, "foreground"))
        self._on_move, self._place = on_move, (0.0, 0.0)
        self.photo = tk.PhotoImage(master=self)
        self.create_image(self._border, self._border, image=self.photo, anchor="nw")
        for outline, thickness in ("black", 4), ("white", 2):
            self.create_oval(0, 0, 0, 0, outline=outline, width=px(self, thickness), tags="ring")
        for action in "<Button-1>", "<B1-Motion>":
            self.bind(action, self._dragged)
        for key, direction in ARROWS.items():
            self.bind(f"<{key}>", partial(self._nudged, *direction))

    def put_ring(self, across: float, down: float) -> None:
        self._place = across, down
        x, y, radius = self._border + across * self.width, self._border + down * self.height, px(self, 6)
        for ring in self.find_withtag("ring"):
            self.coords(ring, x - radius, y - radius, x + radius, y + radius)

    def _dragged(self, event: "tk.Event[tk.Canvas]") -> None:
        self.focus_set()
        self._move((event.x - self._border) / self.width, (event.y - self._border) / self.height)

    def _nudged(self, right: int, down: int, _: object) -> None:
        self._move(self._place[0] + right * KEY_STEP, self._place[1] + down * KEY_STEP)

    def _move(self, across: float, down: float) -> None:
        self._on_move(min(max(across, 0), 1), min(max(down, 0), 1))


class ColorPicker(Prompt):
    """`on_change` hears of each color as it is tried. `on_cancel` is to undo that."""

    def __init__(
        self, owner: tk.Misc, color: Rgb, on_change: Callable[[str], object], on_cancel: Callable[[], object]
    ) -> None:
        super().__init__(owner, "Choose a color", "Drag the rings, or type a name or a code.")
        self._on_change, self._on_cancel = on_change, on_cancel
        self._hue, self._saturation, self._value = colorsys.rgb_to_hsv(*(part / 255 for part in color))
        self.shades = _Pad(self.body, 290, 160, self._shade_moved)
        self.hues = _Pad(self.body, 290, 18, self._hue_moved)
        self.shades.pack()
        self.hues.pack(pady=px(self, 6))
        rainbow = packed(_pure_colors(np.linspace(0, 1, self.hues.width)))
        put_pixels(self.hues.photo, np.tile(rainbow, (self.hues.height, 1)))

        row = ttk.Frame(self.body)
        row.pack(fill="x", padx=px(self, 2))
        self._sample = tk.Frame(row, width=px(self, 60))
        self._sample.pack(side="left", fill="y", padx=(0, px(self, 8)))
        self._text = tk.StringVar(self, hex_color(color))
        self._text.trace_add("write", self._typed)
        self.entry = ttk.Entry(row, textvariable=self._text, width=10)
        self.entry.pack(side="left", fill="x", expand=True)

        self.add_button("OK", self.destroy)
        self.add_button("Cancel", self._cancel)
        self.bind("<Escape>", lambda _: self._cancel())
        self.protocol("WM_DELETE_WINDOW", self._cancel)
        self._draw()
        self.entry.select_range(0, "end")
        self.present(self.entry, over=owner.master)  # Over the page, so that the preview stays in sight.

    def _cancel(self) -> None:
        self._on_cancel()
        self.destroy()

    @property
    def _color(self) -> Rgb:
        red, green, blue = (round(255 * part) for part in colorsys.hsv_to_rgb(self._hue, self._saturation, self._value))
        return red, green, blue

    def _shade_moved(self, across: float, down: float) -> None:
        self._saturation, self._value = across, 1 - down
        self._text.set(hex_color(self._color))

    def _hue_moved(self, across: float, _: float) -> None:
        self._hue = across
        self._text.set(hex_color(self._color))

    def _typed(self, *_: object) -> None:
        is_valid = Color().accepts(self._text.get())
        self.entry.state(["!invalid" if is_valid else "invalid"])
        self.buttons["OK"].state(["!disabled" if is_valid else "disabled"])
        if not is_valid:
            return
        color = parse_color(self._text.get())
        if color != self._color:  # Else a drag through gray would lose the hue.
            self._hue, self._saturation, self._value = colorsys.rgb_to_hsv(*(part / 255 for part in color))
        self._draw()
        self._on_change(hex_color(color))

    def _draw(self) -> None:
        saturations = np.linspace(0, 1, self.shades.width)[:, None]
        values = np.linspace(1, 0, self.shades.height)[:, None, None]
        top_row = 255 + (_pure_colors(np.array([self._hue])) - 255) * saturations
        put_pixels(self.shades.photo, packed(top_row * values))
        self.shades.put_ring(self._saturation, 1 - self._value)
        self.hues.put_ring(self._hue, 0.5)
        self._sample.configure(background=hex_color(self._color))
