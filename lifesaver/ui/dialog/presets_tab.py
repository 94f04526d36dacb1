"""One click to a good result: each preset as a picture drawn by the real show."""

import tkinter as tk
from dataclasses import replace
from functools import partial
from tkinter import ttk

from lifesaver.jit import kernels_failed, kernels_ready
from lifesaver.paint.pixels import new_pixels
from lifesaver.settings.layers import Preset, load_preset, preset_names
from lifesaver.settings.schema import Settings
from lifesaver.show.director import Director
from lifesaver.show.playlist import Program
from lifesaver.ui.dialog.draft import Draft
from lifesaver.ui.dialog.fields import Tab
from lifesaver.ui.picture import put_pixels
from lifesaver.ui.toolkit import Timer, px

COLUMNS = 5
PICTURE_SIZE = (104, 108)
PICTURE_GENERATIONS = 24
FIRST = ("default", "classic", "calm", "embers", "gallery", "ecosystems")


class PresetsTab(Tab):
    title = "Presets"

    def __init__(self, parent: tk.Misc, draft: Draft) -> None:
        super().__init__(parent, draft)
        names = [*FIRST, *(name for name in preset_names() if name not in FIRST)]
        self._presets = [load_preset(name) for name in names]
        self._chosen = tk.StringVar(self)
        self._size = px(self, PICTURE_SIZE[0]), px(self, PICTURE_SIZE[1] * 3 / -(-len(names) // COLUMNS))
        self._pictures = [tk.PhotoImage(master=self, width=self._size[0], height=self._size[1]) for _ in names]
        self.buttons = {}
        for index, (preset, picture) in enumerate(zip(self._presets, self._pictures, strict=True)):
            put_pixels(picture, new_pixels(*self._size))
            self.buttons[preset.name] = button = ttk.Radiobutton(
                self,
                style="Toggle.TButton",
                text=preset.title,
                image=picture,
                compound="top",
                padding=(px(self, 2), px(self, 3), px(self, 2), 0),
                value=preset.name,
                variable=self._chosen,
                command=partial(draft.update, preset.values),
            )
            button.grid(row=index // COLUMNS, column=index % COLUMNS, padx=px(self, 3), pady=px(self, 3))
            self.columnconfigure(index % COLUMNS, weight=1)
        self.description = ttk.Label(self, style="Help.TLabel")
        self.description.grid(columnspan=COLUMNS, sticky="w", pady=(px(self, 8), 0), padx=px(self, 4))
        self._undrawn = list(enumerate(self._presets))
        self._timer = Timer(self, self._draw_next)
        self._timer.start(150)
        draft.listen(lambda _: self._show_match())
        self._show_match()

    def _show_match(self) -> None:
        settings = self.draft.settings
        match = next((p for p in self._presets if settings.overlaid(p.values) == settings), None)
        self._chosen.set(match.name if match else "none")
        custom = "Your own settings. A preset changes the rule, the look and the scenes."
        self.description.configure(text=f"{match.title}: {match.description}." if match else custom)

    def _draw_next(self) -> None:
        """One picture at a time, so that the window stays alive."""
        if kernels_ready():
            index, preset = self._undrawn.pop(0)
            self._draw(preset, self._pictures[index], seed=index + 1)
        if self._undrawn and not kernels_failed():
            self._timer.start(10 if kernels_ready() else 200)

    def _draw(self, preset: Preset, picture: tk.PhotoImage, seed: int) -> None:
        settings = replace(Settings().overlaid(preset.values), cell_size=px(self, 4), scene_seconds=0)
        if settings.soups == ("bursts",):  # They would be specks here.
            settings = replace(settings, soups=("mirrored",))
        director, pixels = Director(Program(settings, seed), *self._size), new_pixels(*self._size)
        for _ in range(PICTURE_GENERATIONS):
            director.advance(1 / settings.speed)
        director.paint(pixels)
        put_pixels(picture, pixels)
