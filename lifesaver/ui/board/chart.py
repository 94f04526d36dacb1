"""The population over time, a line for each species. A click goes to that generation."""

import tkinter as tk
from decimal import Decimal

from lifesaver.paint.color.colors import hex_color, parse_color
from lifesaver.ui.board.runner import Runner
from lifesaver.ui.theme import SMALL_FONT
from lifesaver.ui.toolkit import px

SHORTEST_SPAN = 50


def figure(number: int) -> str:
    """In full while that is short enough for a status line."""
    return f"{number:,}" if abs(number) < 10**15 else f"{Decimal(number):.4e}"


class Chart(tk.Canvas):
    def __init__(self, parent: tk.Misc, runner: Runner) -> None:
        super().__init__(parent, height=px(parent, 64), width=1, highlightthickness=0, background="#101116")
        self.configure(cursor="sb_h_double_arrow")
        self._runner, self._session = runner, runner.session
        self.bind("<Configure>", lambda _: self.refresh())
        for event in "<Button-1>", "<B1-Motion>":
            self.bind(event, self._clicked)

    @property
    def _span(self) -> int:
        history = self._session.history
        return max(history.latest - history.earliest, SHORTEST_SPAN)

    @property
    def _length(self) -> int:
        return max(self.winfo_width() - 2, 1)

    def _clicked(self, event: "tk.Event[tk.Canvas]") -> None:
        history = self._session.history
        generation = history.earliest + (event.x * self._span + self._length // 2) // self._length
        self._runner.go_to(min(generation, history.latest))

    def refresh(self) -> None:
        history, height = self._session.history, self.winfo_height()
        first, span, length = history.earliest, self._span, self._length
        top, points = history.peak, history.points()
        room = height - px(self, 20)
        self.delete("all")
        for number, color in self._session.world.lines().items():
            line = [
                ((generation - first) / span * length, height - 3 - counts[number] / max(top, 1) * room)
                for generation, counts in points.items()
                if number in counts
            ]
            if len(line) > 1:
                self.create_line(line, fill=hex_color(parse_color(color)), width=px(self, 1.5), tags="population")
        now = (self._session.generation - first) / span * length
        self.create_line(now, 0, now, height, fill="#f0f0f0")
        caveat = "" if history.is_peak_exact else " in the generations that were counted"
        label = f"Population, up to {figure(top)}{caveat}. Click to go back."
        self.create_text(px(self, 8), 1, text=label, anchor="nw", fill="#8a8f9c", font=SMALL_FONT, tags="label")
