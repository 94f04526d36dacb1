"""What every scene is given and what it must offer."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np

from lifesaver.engine.cells import Box
from lifesaver.engine.rule import Grid
from lifesaver.paint.colors import parse_color, random_color
from lifesaver.paint.layout import Layout
from lifesaver.paint.look import Look
from lifesaver.paint.pixels import Damage, Pixels
from lifesaver.settings.schema import Settings

AUTO_ROWS = 90
SMALLEST_AUTO_CELL = 4  # So a thumbnail has fewer cells, and they can still be told apart.
CELL_STEPS_PER_FRAME = 100_000_000  # Some 15 ms. Beyond it Life slows down, so that input is still heard.


class Scene(Protocol):
    title: str

    def advance(self, seconds: float) -> None: ...

    def paint(self, pixels: Pixels) -> Damage: ...

    @property
    def over(self) -> bool: ...


@dataclass(frozen=True)
class Stage:
    """A screen of some size, and one scene's share of chance."""

    settings: Settings
    width: int
    height: int
    palette: str
    random: np.random.Generator
    smallest_cell: int = SMALLEST_AUTO_CELL

    @property
    def area(self) -> Box:
        left, top, right, bottom = (edge / 100 for edge in self.settings.area)
        x, y = min(round(left * self.width), self.width - 1), min(round(top * self.height), self.height - 1)
        return Box(x, y, max(round(right * self.width) - x, 1), max(round(bottom * self.height) - y, 1))

    @property
    def cell_size(self) -> int:
        shorter = min(self.area.width, self.area.height)
        return self.settings.cell_size or max(round(shorter / AUTO_ROWS), self.smallest_cell)

    def layout(self, grid: Grid, cell_size: int | None = None) -> Layout:
        return Layout.filling(self.area, cell_size or self.cell_size, grid)

    def look(self) -> Look:
        s = self.settings
        color = random_color(self.random) if s.color == "random" else parse_color(s.color)
        return Look(s.form, s.coloring, color, parse_color(s.background), self.palette, s.trails, s.fades)


def step_cost(cells: int, *, is_ecosystem: bool) -> int:
    """In cells of the Life kernel, which is about a hundred times as fast as the ecosystem's."""
    return cells * (100 if is_ecosystem else 1)


class Pacer:
    """Turns elapsed time into whole generations."""

    def __init__(self, speed: float, look: Look) -> None:
        self.speed = speed
        # A step comes early by its ease, so that it is complete on the beat. The rest guards against rounding.
        self._owed = look.ease_seconds(speed) * speed + 1e-6

    def due(self, seconds: float, cost: int) -> int:
        generations, self._owed = divmod(self._owed + seconds * self.speed, 1)
        return min(int(generations), max(CELL_STEPS_PER_FRAME // cost, 1))
