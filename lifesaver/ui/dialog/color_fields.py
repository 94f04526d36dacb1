"""The controls for a color and for a palette."""

import tkinter as tk
from tkinter import colorchooser, ttk

import numpy as np

from lifesaver.paint.colors import PALETTES, gradient, hex_color, packed, parse_color
from lifesaver.paint.pixels import Pixels
from lifesaver.settings.kinds import Color
from lifesaver.ui.dialog.draft import Draft
from lifesaver.ui.dialog.fields import Field, TextField
from lifesaver.ui.picture import put_pixels
from lifesaver.ui.toolkit import px

FIRST_COLOR = "#4fd6ff"


def _strip(palette: str, width: int, height: int) -> Pixels:
    return np.tile(packed(gradient(palette, np.linspace(0, 1, width))), (height, 1))


class ColorField(TextField):
    def __init__(self, parent: tk.Misc, draft: Draft, name: str, label: str) -> None:
        super().__init__(parent, draft, name, label)
        self.entry.pack_configure(fill="none", expand=False)
        self._swatch = tk.PhotoImage(master=self, width=px(self, 28), height=px(self, 16))
        self.picker = ttk.Button(
            self.controls, text=" Choose…", image=self._swatch, compound="left", command=self._pick
        )
        self.picker.pack(side="left", padx=px(self, 8))
        self._is_random, self._last_color = tk.BooleanVar(self), FIRST_COLOR
        if self.setting.kind == Color(may_be_random=True):
            self.random = ttk.Checkbutton(self.controls, text="Random", variable=self._is_random, command=self._toggled)
            self.random.pack(side="left")

    def _pick(self) -> None:
        start = hex_color(parse_color(self._last_color))
        _, chosen = colorchooser.askcolor(start, parent=self, title="Choose a color")
        if chosen:
            self.variable.set(chosen)

    def _toggled(self) -> None:
        self.variable.set("random" if self._is_random.get() else self._last_color)

    def refresh(self) -> None:
        super().refresh()
        color = getattr(self.draft.settings, self.setting.name)
        self._is_random.set(color == "random")
        pixels = _strip("rainbow", self._swatch.width(), self._swatch.height())
        if color != "random":
            self._last_color = color
            pixels.fill(packed(parse_color(color)))
        put_pixels(self._swatch, pixels)

    def warning(self) -> str:
        settings = self.draft.settings
        unused = self.setting.name == "color" and settings.color != "random" and settings.coloring != "single"
        return "This color is used only when the coloring is Single" if unused else ""


class PaletteField(Field):
    def __init__(self, parent: tk.Misc, draft: Draft, name: str, label: str) -> None:
        super().__init__(parent, draft, name, label)
        self.buttons = {}
        self._swatches = []
        for palette in "random", *PALETTES:
            self.buttons[palette] = button = ttk.Radiobutton(
                self.controls, style="Toggle.TButton", text="Random", value=palette, variable=self.variable
            )
            if palette != "random":
                self._swatches.append(tk.PhotoImage(master=self))
                put_pixels(self._swatches[-1], _strip(palette, px(self, 46), px(self, 18)))
                button.configure(image=self._swatches[-1], padding=px(self, 1))
        self.focus_target = self.buttons["random"]
        self.focus_target.grid(row=0, column=0, rowspan=2, sticky="ns", padx=(0, px(self, 4)), pady=px(self, 1))
        per_row = (len(PALETTES) + 1) // 2
        for index, palette in enumerate(PALETTES):
            self.buttons[palette].grid(
                row=index // per_row, column=1 + index % per_row, padx=px(self, 1), pady=px(self, 1)
            )

    def refresh(self) -> None:
        super().refresh()
        if (palette := self.draft.settings.palette) != "random":
            self.note.configure(text=f"{palette.capitalize()}: the colors for age and inherited coloring.")
