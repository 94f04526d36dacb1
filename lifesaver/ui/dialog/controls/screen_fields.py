"""The controls that are shaped like screens: the map of the monitors, and the clock's place."""

import tkinter as tk
from concurrent.futures import Future
from functools import partial, reduce
from tkinter import ttk

from lifesaver.engine.cells import Box
from lifesaver.hosts.monitor_choice import numbered, with_a_show
from lifesaver.settings.schema import PLACES
from lifesaver.ui.dialog.children import monitor_boxes
from lifesaver.ui.dialog.controls.fields import ChoiceField, Field, Options, Page, segments
from lifesaver.ui.dialog.controls.glyphs import glyph
from lifesaver.ui.theme import SEGMENT_STYLE
from lifesaver.ui.toolkit import BackgroundTask, px

MAP_SIZE = (380, 112)


class MonitorsField(ChoiceField):
    def __init__(self, page: Page, label: str, options: Options) -> None:
        super().__init__(page, "monitors", label, options)
        self._map = ttk.Frame(self, style="Card.TFrame", height=px(self, MAP_SIZE[1] + 20))
        self._map.grid(row=1, column=1, sticky="ew", pady=px(self, 6))
        self._boxes: list[Box] = []
        self._ticks: dict[int, tk.BooleanVar] = {}
        self.monitors: dict[int, ttk.Checkbutton] = {}
        screen = Box(0, 0, self.winfo_screenwidth(), self.winfo_screenheight())
        BackgroundTask(self).run(monitor_boxes, partial(self._draw_map, screen))

    def _draw_map(self, screen: Box, found: Future[list[Box]]) -> None:
        self._boxes = boxes = found.result() or [screen]
        whole = reduce(Box.union, boxes)
        scale = min(px(self, MAP_SIZE[0]) / whole.width, px(self, MAP_SIZE[1]) / whole.height)
        gap = px(self, 4)
        for number, box in sorted(zip(numbered(boxes), boxes, strict=True)):
            is_roomy = scale * box.width > px(self, 96) and scale * box.height > px(self, 50)
            title = f"{number}{' (main)' * (box == boxes[0])}\n{box.width}×{box.height}" if is_roomy else str(number)
            self._ticks[number] = tk.BooleanVar(self)
            button = ttk.Checkbutton(
                self._map, text=title, style=SEGMENT_STYLE, variable=self._ticks[number], padding=0
            )
            button.configure(command=partial(self._clicked, number))
            x, y = box.left - whole.left - whole.width / 2, box.top - whole.top - whole.height / 2
            button.place(relx=0.5, rely=0.5, x=scale * x + gap / 2, y=scale * y + gap / 2)
            button.place_configure(width=scale * box.width - gap, height=scale * box.height - gap)
            self.monitors[number] = button
        self.refresh()

    def _clicked(self, number: int) -> None:
        monitors = self.draft.settings.monitors
        unplugged = set(monitors) - set(self._ticks) if isinstance(monitors, tuple) else set()
        lit = {each for each, tick in self._ticks.items() if tick.get()} or {number}  # One always has a show.
        is_all = len(lit) == len(self._ticks) and not unplugged
        self.draft.update({"monitors": "each" if is_all else tuple(sorted(lit | unplugged))})

    def refresh(self) -> None:
        super().refresh()
        shows = with_a_show(self.draft.settings.monitors, self._boxes)
        for number, has_show in zip(numbered(self._boxes), shows, strict=True):
            self._ticks[number].set(has_show)

    def help(self) -> str:
        chosen = super().help() or f"There is a show only on {self.draft.text('monitors').replace(',', ', ')}."
        return f"{chosen} Click a monitor to switch its show on or off."


class PlaceField(Field):
    def __init__(self, page: Page, name: str, label: str) -> None:
        super().__init__(page, name, label)
        self.buttons = segments(self.controls, self.variable, {"moving": "Moving"})
        self.focus_target = self.buttons["moving"]
        self.focus_target.pack_configure(anchor="n", padx=(0, px(self, 8)))
        screen = ttk.Frame(self.controls, width=px(self, 114), height=px(self, 60))
        screen.pack(side="left")
        self._dot = glyph(self, "dot", 5, "#808080")
        for index, place in enumerate(PLACES):
            button = ttk.Radiobutton(screen, value=place, variable=self.variable, style=SEGMENT_STYLE, padding=0)
            button.configure(image=self._dot)
            button.place(relx=index % 3 / 3, rely=index // 3 / 3, relwidth=1 / 3, relheight=1 / 3, width=-1, height=-1)
            self.buttons[place] = button

    def help(self) -> str:
        if self.value == "moving":
            return "It moves now and then, so that nothing burns in."
        return f"It stays at the {str(self.value).replace('-', ' ')}. On an OLED screen, Moving is safer."
