"""Where a cell lies in the plane, and which cell a point is in.

A universe calls a cell (x, y), as Golly does. On screen, cells stand in columns and rows. For squares the two agree.
Hexagons are flat-topped, and the odd columns stand half a cell higher, so (x, y) is in column x and row y - x // 2.

The plane's unit is the height of a cell, and y grows downward.
"""

import math
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from lifesaver.engine.cells import Box, Cells

STRIP_COLUMNS = 512

Cell = tuple[int, int]
Point = tuple[float, float]
Array = NDArray[Any]
Number = TypeVar("Number", int, Array)


class Rect(NamedTuple):
    """A rectangle of the plane."""

    left: float
    top: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    @property
    def center(self) -> Point:
        return self.left + self.width / 2, self.top + self.height / 2

    def grown(self, margin: float) -> "Rect":
        return Rect(self.left - margin, self.top - margin, self.width + 2 * margin, self.height + 2 * margin)

    def union(self, other: "Rect") -> "Rect":
        left, top = min(self.left, other.left), min(self.top, other.top)
        return Rect(left, top, max(self.right, other.right) - left, max(self.bottom, other.bottom) - top)


class Lattice(NamedTuple):
    name: str
    pitch: float  # From one column to the next.
    staggered: bool  # Whether the odd columns stand half a cell higher.
    turns: int  # How many turns of `turned` make a full circle.

    @property
    def stagger(self) -> float:
        """How much higher the odd columns stand."""
        return 0.5 if self.staggered else 0

    def row_of(self, x: Number, y: Number) -> Number:
        return y - x // 2 if self.staggered else y

    def y_of(self, column: Number, row: Number) -> Number:
        return row + column // 2 if self.staggered else row

    def center(self, x: Any, y: Any) -> tuple[Any, Any]:
        """The middle of a cell in the plane, for numbers or for arrays."""
        return (x + 0.5) * self.pitch, y + 0.5 - x * self.stagger

    def rect_of(self, cells: Box) -> Rect:
        """The rectangle of the plane that holds a box of x and y."""
        top = cells.top - (cells.right - 1) * self.stagger
        bottom = cells.bottom - cells.left * self.stagger
        return Rect(cells.left * self.pitch, top, cells.width * self.pitch, bottom - top)

    def drawn_within(self, rect: Rect, level: int = 0) -> Box:
        """The columns and rows that touch a rectangle of the plane, counted in squares of 2^level cells a side."""
        side = 2**level
        left, right = math.floor(rect.left / self.pitch / side), math.ceil(rect.right / self.pitch / side)
        top, bottom = math.floor(rect.top / side), math.ceil(rect.bottom / side + self.stagger)
        return Box(left, top, right - left, bottom - top)

    def drawn_offsets(self, column: int) -> list[Cell]:
        """The cells that touch one in this column, as steps in columns and rows."""
        around = [(dx, dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1) if dx or dy]
        if not self.staggered:
            return around
        return [(dx, self.row_of(column + dx, dy) - self.row_of(column, 0)) for dx, dy in around if dx != -dy]

    def cell_at(self, point: Point) -> Cell:
        """The x and y of the cell that holds a point of the plane."""
        column = math.floor(point[0] / self.pitch)
        if not self.staggered:
            return column, math.floor(point[1])
        candidates = [(x, math.floor(point[1] + x / 2)) for x in (column - 1, column, column + 1)]
        return min(candidates, key=lambda cell: math.dist(self.center(*cell), point))

    def turned(self, x: Number, y: Number) -> tuple[Number, Number]:
        """Clockwise about cell (0, 0), by a quarter on squares and a sixth on hexagons."""
        return (x - y, x) if self.staggered else (-y, x)

    def mirrored(self, x: Number, y: Number) -> tuple[Number, Number]:
        """Left for right, about column 0."""
        return (-x, y - x) if self.staggered else (-x, y)

    def cells_under(self, drawn: Box) -> Box:
        """The box of x and y that holds a box of columns and rows."""
        top = self.y_of(drawn.left, drawn.top)
        bottom = self.y_of(drawn.right - 1, drawn.bottom)
        return Box(drawn.left, top, drawn.width, bottom - top)

    def upright(self, cells: Array, drawn: Box) -> Array:
        """The columns and rows of `drawn`, from the cells of `cells_under(drawn)`."""
        if not self.staggered:
            return cells
        picture = np.empty((drawn.height, drawn.width), cells.dtype)
        for first in range(min(drawn.width, 2)):
            picture[:, first::2] = _every_other_column(cells, drawn, first)
        return picture

    def read_upright(self, read: Callable[[Box], Cells], drawn: Box) -> Cells:
        """The columns and rows of `drawn`, fit for a kernel. Hexagons are read in strips, which spares a large box."""
        if not self.staggered:
            cells = read(drawn)
            return cells if cells.flags.carray else cells.copy()
        picture = np.empty((drawn.height, drawn.width), np.uint8)
        for first in range(0, drawn.width, STRIP_COLUMNS):
            strip = Box(drawn.left + first, drawn.top, min(STRIP_COLUMNS, drawn.width - first), drawn.height)
            picture[:, first : first + strip.width] = self.upright(read(self.cells_under(strip)), strip)
        return picture

    def slanted(self, picture: Array, drawn: Box) -> Array:
        """The reverse of `upright`. The corners that `drawn` does not cover are empty."""
        if not self.staggered:
            return picture
        cells = np.zeros((self.cells_under(drawn).height, drawn.width), picture.dtype)
        for first in range(min(drawn.width, 2)):
            _every_other_column(cells, drawn, first)[:] = picture[:, first::2]
        return cells


def _every_other_column(cells: Array, drawn: Box, first: int) -> Array:
    """A view of them as drawn. On the board, each begins one row below the last."""
    columns = cells[(first + drawn.left % 2) // 2 :, first::2]
    windows = sliding_window_view(columns, drawn.height, axis=0, writeable=cells.flags.writeable)
    return np.asarray(np.einsum("ccr->rc", windows[: columns.shape[1]]))


SQUARE = Lattice("square", pitch=1, staggered=False, turns=4)
HEXAGONAL = Lattice("hexagonal", pitch=math.sqrt(3) / 2, staggered=True, turns=6)
