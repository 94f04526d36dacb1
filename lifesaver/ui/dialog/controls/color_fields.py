"""The controls for a color, for the named palettes, and for a palette of one's own."""

import tkinter as tk
from concurrent.futures import Future
from functools import partial
from tkinter import ttk

import numpy as np

from lifesaver.errors import LifesaverError
from lifesaver.paint.color.colors import (
    FEWEST_COLORS,
    MOST_COLORS,
    PALETTES,
    Rgb,
    gradient,
    hex_color,
    packed,
    palette_colors,
    parse_color,
)
from lifesaver.paint.color.picture_palette import palette_of_picture
from lifesaver.settings.kinds import Color
from lifesaver.ui.choosers import Wish, choose
from lifesaver.ui.dialog.controls.color_picker import ColorPicker
from lifesaver.ui.dialog.controls.fields import Field, Page, TextField
from lifesaver.ui.dialog.controls.frames import LabelledRow, theme_color
from lifesaver.ui.dialog.draft import MOST_OWN_PALETTES, Draft
from lifesaver.ui.photos import put_pixels
from lifesaver.ui.theme import SEGMENT_STYLE, SMALL_BUTTON
from lifesaver.ui.toolkit import BackgroundTask, px, sentence

FIRST_COLOR = "#4fd6ff"
FIRST_PALETTE = "sunset"
PICTURE = Wish("open", "Take colors from", [("Pictures", ".jpg .jpeg .png .webp .gif .bmp .tif .tiff")])


def _paint_swatch(photo: tk.PhotoImage, palette: str) -> None:
    row = packed(gradient(palette, np.linspace(0, 1, photo.width())))
    put_pixels(photo, np.tile(row, (photo.height(), 1)))


def _swatch(widget: tk.Misc, width: int, height: int, palette: str = "black") -> tk.PhotoImage:
    photo = tk.PhotoImage(master=widget, width=px(widget, width), height=px(widget, height))
    _paint_swatch(photo, palette)
    return photo


def _choose_palette(draft: Draft, palette: str) -> None:
    """Cells of one color would not show it, so they become colorful."""
    coloring = {"coloring": "inherited"} if draft.settings.coloring == "single" else {}
    draft.update({"palette": palette, **coloring})


def _switch_palette(draft: Draft, palette: str) -> None:
    draft.keep_palette(draft.settings.palette)
    _choose_palette(draft, palette)


class ColorField(TextField):
    def __init__(self, page: Page, name: str, label: str, help: str = "") -> None:
        super().__init__(page, name, label, help)
        self.entry.pack_configure(fill="none", expand=False)
        self._swatch = _swatch(self, 28, 16)
        self.picker = ttk.Button(self.controls, text=" Choose…", style=SMALL_BUTTON, command=self._pick)
        self.picker.configure(image=self._swatch, compound="left")
        self.picker.pack(side="left", fill="y", padx=px(self, 8))
        self._is_random, self._last_color = tk.BooleanVar(self), FIRST_COLOR
        if self.setting.kind == Color(may_be_random=True):
            self.random = ttk.Checkbutton(self.controls, text="New each scene", variable=self._is_random)
            self.random.configure(command=self._toggled)
            self.random.pack(side="left")

    def _pick(self) -> None:
        name, settings = self.setting.name, self.draft.settings
        undo = partial(self.draft.update, {name: self.value, "coloring": settings.coloring})
        ColorPicker(self, parse_color(self._last_color), self._picked, undo)

    def _picked(self, color: str) -> None:
        """The one color would not show with any other coloring."""
        coloring = {"coloring": "single"} if self.setting.name == "color" else {}
        self.draft.update({self.setting.name: color, **coloring})

    def _toggled(self) -> None:
        self.variable.set("random" if self._is_random.get() else self._last_color)

    def refresh(self) -> None:
        super().refresh()
        self._is_random.set(self.value == "random")
        if self.value != "random":
            self._last_color = str(self.value)
        _paint_swatch(self._swatch, "rainbow" if self.value == "random" else self._last_color)


class PaletteField(Field):
    """The named palettes as swatches, and below them the user's own."""

    def __init__(self, page: Page, label: str) -> None:
        super().__init__(page, "palette", label)
        self._chosen = tk.StringVar(self)
        self.buttons: dict[str, ttk.Radiobutton] = {}
        self.focus_target = self.buttons["random"] = self._button("random", self.controls)
        self.focus_target.configure(text="Mixed")
        self.focus_target.grid(row=0, column=0, rowspan=2, sticky="ns", padx=(0, px(self, 3)), pady=px(self, 1))
        self._swatches = [_swatch(self, 44, 16, palette) for palette in PALETTES]
        per_row = -(-len(PALETTES) // 2)
        for index, (palette, swatch) in enumerate(zip(PALETTES, self._swatches, strict=True)):
            button = self.buttons[palette] = self._button(palette, self.controls)
            button.configure(image=swatch, padding=0)
            button.grid(row=index // per_row, column=1 + index % per_row, sticky="ns", padx=1, pady=px(self, 1))
        self._own_row = ttk.Frame(self.controls)
        self._own_row.grid(row=2, column=0, columnspan=1 + per_row, sticky="w")
        ttk.Label(self._own_row, text="Yours", style="Help.TLabel").pack(side="left", padx=px(self, 4))
        self.own_buttons: dict[str, ttk.Radiobutton] = {}
        self._own_swatches: list[tk.PhotoImage] = []
        self.draft.listen(lambda names: self.refresh() if names & {"coloring", "own_palettes"} else None)

    def _show_own(self) -> None:
        palettes = list(dict.fromkeys(self.draft.settings.own_palettes))[:MOST_OWN_PALETTES]
        if palettes != list(self.own_buttons):
            for button in self.own_buttons.values():
                button.destroy()
            self._own_swatches = [_swatch(self, 30, 16, palette) for palette in palettes]
            self.own_buttons = {palette: self._button(palette, self._own_row) for palette in palettes}
            for button, swatch in zip(self.own_buttons.values(), self._own_swatches, strict=True):
                button.configure(image=swatch, padding=0)
                button.pack(side="left", padx=1, pady=px(self, 1))
        if palettes:
            self._own_row.grid()
        else:
            self._own_row.grid_remove()

    def _button(self, palette: str, parent: tk.Misc) -> ttk.Radiobutton:
        button = ttk.Radiobutton(parent, style=SEGMENT_STYLE, value=palette, variable=self._chosen)
        button.configure(command=partial(_switch_palette, self.draft, palette))
        return button

    def refresh(self) -> None:
        super().refresh()
        self._show_own()
        self._chosen.set("none" if self.draft.settings.coloring == "single" else str(self.value))

    def refresh_note(self) -> None:
        settings = self.draft.settings
        if warning := self.warning():
            self.set_note(warning, "Warning")
        elif settings.coloring == "single":
            self.set_note("The cells all have one color now. Pick a palette for more.")
        elif settings.palette not in self.buttons:
            self.set_note("Your own, as below.")
        elif settings.palette == "random":
            self.set_note("Each scene gets another of these palettes.")
        else:
            self.set_note(f"{settings.palette.capitalize()}. Change it below to make it yours.")


class GradientEditor(LabelledRow):
    """The palette in force as a gradient, with a button for each of its colors."""

    def __init__(self, page: Page, label: str) -> None:
        super().__init__(page.body, label)
        self._draft, self._side = page.draft, page.side
        self._reader = BackgroundTask(self)
        self._strip = tk.PhotoImage(master=self, width=1, height=px(self, 12))
        self._canvas = tk.Canvas(self.controls, width=1, height=self._strip.height(), highlightthickness=0)
        self._canvas.configure(background=theme_color(self, "background"))
        self._canvas.create_image(0, 0, image=self._strip, anchor="nw")
        self._canvas.pack(fill="x")
        self._canvas.bind("<Configure>", lambda _: self._show())

        self._swatches = [_swatch(self, 26, 16) for _ in range(MOST_COLORS)]
        rail = ttk.Frame(self.controls, height=px(self, 26))
        rail.pack(fill="x", pady=px(self, 3))
        self.stops = [self._stop(rail, index) for index in range(MOST_COLORS)]

        actions = {"Add": self._add, "Remove": self._remove, "Reverse": self._reverse, "From a picture…": self._import}
        bar = ttk.Frame(self.controls)
        bar.pack(fill="x")
        self.buttons = {
            title: ttk.Button(bar, text=title, command=action, style=SMALL_BUTTON) for title, action in actions.items()
        }
        for button in self.buttons.values():
            button.pack(side="left", padx=(0, px(self, 6)))
        self.set_note("Click a color to change it. Shift+arrow moves it, and Delete removes it.")
        page.draft.listen(lambda names: self._show() if "palette" in names else None)
        self._show()

    def _stop(self, rail: ttk.Frame, index: int) -> ttk.Button:
        button = ttk.Button(rail, image=self._swatches[index], padding=0, command=partial(self._pick, index))
        for action in "<Delete>", "<BackSpace>", "<<ContextMenu>>":
            button.bind(action, lambda _: self._remove(index))
        button.bind("<Shift-Left>", lambda _: self._swap(index, index - 1))
        button.bind("<Shift-Right>", lambda _: self._swap(index, index + 1))
        return button

    @property
    def _palette(self) -> str:
        palette = self._draft.settings.palette
        return FIRST_PALETTE if palette == "random" else palette

    @property
    def _colors(self) -> list[Rgb]:
        return list(palette_colors(self._palette))

    def _show(self) -> None:
        colors = self._colors
        self._strip.configure(width=self._canvas.winfo_width())
        _paint_swatch(self._strip, self._palette)
        for index, color in enumerate(colors):
            _paint_swatch(self._swatches[index], hex_color(color))
            share = index / (len(colors) - 1)
            self.stops[index].place(relx=share, x=-round(share * self.stops[index].winfo_reqwidth()), relheight=1)
        for stop in self.stops[len(colors) :]:
            stop.place_forget()
        self.buttons["Add"].state(["disabled" if len(colors) == MOST_COLORS else "!disabled"])
        self.buttons["Remove"].state(["disabled" if len(colors) == FEWEST_COLORS else "!disabled"])

    def _set(self, colors: list[Rgb]) -> None:
        _choose_palette(self._draft, ", ".join(map(hex_color, colors)))

    def _pick(self, index: int, colors: list[Rgb] | None = None) -> None:
        settings, colors = self._draft.settings, colors or self._colors
        undo = partial(self._draft.update, {"palette": settings.palette, "coloring": settings.coloring})

        def change(color: str) -> None:
            self._set([*colors[:index], parse_color(color), *colors[index + 1 :]])

        if colors != self._colors:
            self._set(colors)
        ColorPicker(self, colors[index], change, undo)

    def _add(self) -> None:
        colors = self._colors
        self._pick(len(colors), [*colors, colors[0]])

    def _remove(self, index: int = -1) -> None:
        colors = self._colors
        if len(colors) > FEWEST_COLORS:
            del colors[index]
            self._set(colors)
            if index == len(colors):
                self.stops[index - 1].focus_set()

    def _reverse(self) -> None:
        self._set(self._colors[::-1])

    def _swap(self, index: int, other: int) -> None:
        colors = self._colors
        if 0 <= other < len(colors):
            colors[index], colors[other] = colors[other], colors[index]
            self._set(colors)
            self.stops[other].focus_set()

    def _import(self) -> None:
        def take(palette: Future[str]) -> None:
            try:
                _switch_palette(self._draft, palette.result())
            except LifesaverError as error:
                self._side.say(sentence(f"no colors were taken: {error}"), "Error")

        if chosen := choose(self, PICTURE):
            self._reader.run(partial(palette_of_picture, chosen), take)
