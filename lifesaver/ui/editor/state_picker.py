"""A swatch for each state of a rule that has its own, and the name of the one that the pencil draws."""

import math
import tkinter as tk
from tkinter import ttk

from lifesaver.paint.color.colorings import Coloring
from lifesaver.rules.colors import OwnState
from lifesaver.ui.theme import SMALL_FONT

FEWEST_COLUMNS = 9


class StatePicker(ttk.Frame):
    def __init__(self, parent: tk.Misc, chosen: tk.StringVar, width: int) -> None:
        super().__init__(parent)
        self._chosen, self._width = chosen, width
        self._names: dict[str, str] = {}
        self.swatches = tk.Canvas(self, width=width, background="black", highlightthickness=0)
        self.name = ttk.Label(self, font=SMALL_FONT)
        self.swatches.bind("<Button-1>", self._pick)
        chosen.trace_add("write", lambda *_: self._mark_chosen())

    def show(self, states: tuple[OwnState, ...], coloring: Coloring) -> None:
        self._names = {str(number): state.name for number, state in enumerate(states, 1)}
        self.swatches.delete("all")
        for widget in self.swatches, self.name:
            widget.pack_forget()
        self.configure(height=1)  # Tk leaves an emptied frame as large as it was.
        if not states:
            return
        columns = max(FEWEST_COLUMNS, math.ceil(math.sqrt(3 * len(states))))
        side = self._width // columns
        for number in range(1, len(states) + 1):
            top, left = (side * place for place in divmod(number - 1, columns))
            color = f"#{int(coloring.table[0, number]) & 0xFFFFFF:06x}"
            corners = left + 2, top + 2, left + side - 2, top + side - 2
            self.swatches.create_rectangle(*corners, fill=color, width=2, tags=f"state{number}")
        self.swatches.configure(height=side * math.ceil(len(states) / columns))
        self.swatches.pack()
        self.name.pack(fill="x")
        self._mark_chosen()

    def _pick(self, event: "tk.Event[tk.Canvas]") -> None:
        for swatch in self.swatches.find_closest(event.x, event.y):
            self._chosen.set(self.swatches.gettags(swatch)[0].removeprefix("state"))

    def _mark_chosen(self) -> None:
        chosen = self._chosen.get()
        self.swatches.itemconfigure("all", outline="black")
        if chosen in self._names:
            self.swatches.itemconfigure(f"state{chosen}", outline="white")
        self.name.configure(text=self._names.get(chosen, ""))
