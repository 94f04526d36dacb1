"""A bounded world as it is drawn, and the board that holds it.

Hexagons are flat-topped and stand in columns, the odd ones half a cell higher. So the cell that a board
calls (x, y) is drawn in column x and row y - x // 2, and a rectangle of them is a slanted band of the board.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lifesaver.engine.cells import Box, Cells, check_size
from lifesaver.engine.rule import Cell, Grid
from lifesaver.errors import LifesaverError

Array = NDArray[Any]


def _board_rows(columns: int, rows: int, board_height: int) -> NDArray[np.intp]:
    return (np.arange(rows)[:, None] + np.arange(columns) // 2) % board_height


def upright(cells: Array, rows: int) -> Array:
    """A board of hexagons as it is drawn. On a board only `rows` high, columns wrap round."""
    return np.take_along_axis(cells, _board_rows(cells.shape[1], rows, len(cells)), axis=0)


def slanted(drawn: Array, board_height: int | None = None) -> Array:
    """The reverse of `upright`."""
    rows, columns = drawn.shape
    cells = np.zeros((board_height or rows + (columns - 1) // 2, columns), drawn.dtype)
    np.put_along_axis(cells, _board_rows(columns, rows, len(cells)), drawn, axis=0)
    return cells


@dataclass(frozen=True)
class Territory:
    """`width` columns of `height` cells as drawn, or the largest `hexagon` within them. Its center is (0, 0)."""

    grid: Grid
    width: int
    height: int
    wrap: bool = False
    hexagon: bool = False

    def __post_init__(self) -> None:
        check_size(self.frame.width, self.frame.height)
        if self.hexagon and self.grid is not Grid.HEX:
            raise LifesaverError("a hexagonal territory needs the hex grid")
        if self.hexagon and self.wrap:
            raise LifesaverError("a hexagonal territory cannot wrap; only a rectangle can")

    @cached_property
    def frame(self) -> Box:
        """The board, in the territory's coordinates."""
        left, top = -(self.width // 2), -(self.height // 2)
        if self.grid is not Grid.HEX:
            return Box(left, top, self.width, self.height)
        return Box(left, top - self.width // 4, self.width, self.height + (self.width - 1) // 2 * (not self.wrap))

    @cached_property
    def unwrapped(self) -> "Territory":
        return replace(self, wrap=False)

    def drawn(self, cells: Array) -> Array:
        return upright(cells, self.height) if self.grid is Grid.HEX else cells

    def on_board(self, drawn: Array) -> Array:
        return slanted(drawn, self.frame.height) if self.grid is Grid.HEX else drawn

    def position(self, column: Any, row: Any) -> tuple[Any, Any]:
        """The x and y of what is drawn there, for numbers or for arrays."""
        return column + self.frame.left, row + self.frame.top + column // 2 * (self.grid is Grid.HEX)

    def place(self, x: Any, y: Any) -> tuple[Any, Any]:
        """The reverse of `position`. Where the edges join, every position has a place."""
        column = (x - self.frame.left) % self.width if self.wrap else x - self.frame.left
        row = y - self.frame.top - column // 2 * (self.grid is Grid.HEX)
        return column, row % self.height if self.wrap else row

    @cached_property
    def usable(self) -> Cells:
        """1 for each cell of the territory, as drawn."""
        if not self.hexagon:
            return np.ones((self.height, self.width), np.uint8)
        x, y = self.position(np.arange(self.width), np.arange(self.height)[:, None])
        distance = np.maximum(np.maximum(abs(x), abs(y)), abs(x - y))
        return np.asarray(distance <= (min(self.width, self.height) - 1) // 2, np.uint8)

    def holds(self, place: Cell) -> bool:
        column, row = place
        return 0 <= column < self.width and 0 <= row < self.height and bool(self.usable[row, column])

    def places_of(self, x: Array, y: Array) -> tuple[Array, Array, NDArray[np.bool_]]:
        """The rows and columns of those positions that lie inside, and which those are."""
        column, row = self.place(x, y)
        inside = (column >= 0) & (column < self.width) & (row >= 0) & (row < self.height)
        inside[inside] = self.usable[row[inside], column[inside]] > 0
        return row[inside], column[inside], inside

    def carried_over(self, drawn: Array, old: "Territory") -> Array:
        """Cells from another territory, each at the position that it had, where that is inside this one."""
        rows, columns = np.nonzero(drawn)
        x, y = old.position(columns, rows)
        new_rows, new_columns, inside = self.unwrapped.places_of(x, y)
        cells = np.zeros((self.height, self.width), drawn.dtype)
        cells[new_rows, new_columns] = drawn[rows[inside], columns[inside]]
        return cells
