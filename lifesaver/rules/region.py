"""A bounded world that is a rectangle on screen, and the board that holds it.

Its cells "as drawn" are an array indexed [row, column]. On hexagons that rectangle is a slanted band of the board.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lifesaver.engine.array_board import ArrayBoard
from lifesaver.engine.cells import Box, Cells, blank, check_size, cropped
from lifesaver.engine.cells.sparse import SparseCells
from lifesaver.engine.topology import Topology
from lifesaver.engine.universe import Board, Readable
from lifesaver.errors import LifesaverError
from lifesaver.rules.lattice import Array, Cell, Lattice, Rect
from lifesaver.rules.neighborhood import Neighborhood
from lifesaver.rules.rule import Rule


@dataclass(frozen=True)
class Region:
    """`width` columns of `height` cells as drawn, or the largest `hexagon` within them. Its center is (0, 0).

    Wrapped hexagons join as Golly's torus does, which looks twisted, unless they are to be `seamless`.
    """

    neighborhood: Neighborhood
    width: int
    height: int
    wrap: bool = False
    hexagon: bool = False
    seamless: bool = False

    def __post_init__(self) -> None:
        check_size(self.frame.width, self.frame.height)
        if self.hexagon and not self.lattice.staggered:
            raise LifesaverError("a hexagonal territory needs the hex grid")
        if self.hexagon and self.wrap:
            raise LifesaverError("a hexagonal territory cannot wrap; only a rectangle can")

    @classmethod
    def filling(cls, neighborhood: Neighborhood, width: float, height: float, *, wrap: bool) -> "Region":
        """As many whole cells as fit in a rectangle of the plane, and at least one."""
        lattice = neighborhood.lattice
        columns = int(width / lattice.pitch - 2 * lattice.stagger / 3 + 1e-9)  # The outer hexagons' corners stick out.
        rows = int(height - lattice.stagger + 1e-9)
        if lattice.staggered:
            columns -= columns % 2  # Else the columns would not mesh where the edges join.
        return cls(neighborhood, max(columns, 1), max(rows, 1), wrap, seamless=True)

    @property
    def lattice(self) -> Lattice:
        return self.neighborhood.lattice

    @property
    def drawn_box(self) -> Box:
        return Box(0, 0, self.width, self.height)

    @cached_property
    def frame(self) -> Box:
        """The board, in the region's coordinates."""
        left = -(self.width // 2)
        top = -(self.height // 2) - self.lattice.y_of(self.width // 2, 0)
        height = self.height if self.wrap else self.lattice.cells_under(self.drawn_box).height
        return Box(left, top, self.width, height)

    @cached_property
    def rect(self) -> Rect:
        """Where it lies in the plane."""
        x, y = self.lattice.center(*self.position(0, 0))
        pitch, stagger = self.lattice.pitch, self.lattice.stagger
        return Rect(x - pitch / 2, y - 0.5 - stagger, self.width * pitch, self.height + stagger)

    @cached_property
    def unwrapped(self) -> "Region":
        return replace(self, wrap=False)

    @property
    def edge_shift(self) -> int:
        """Where the edges join, cell (x + width, y + edge_shift) is cell (x, y)."""
        return self.lattice.y_of(self.width, 0) % self.height if self.seamless else 0

    def drawn(self, cells: Array, first_column: int = 0) -> Array:
        """The cells of the `frame`, or of some of its columns, as they are drawn."""
        columns = Box(first_column, 0, cells.shape[1], self.height)
        under = self.lattice.cells_under(columns)
        if under.top or len(cells) < under.height:
            cells = cells.take(np.arange(under.top, under.bottom), axis=0, mode="wrap")
        return self.lattice.upright(cells, columns)

    def on_board(self, drawn: Array) -> Array:
        """The reverse of `drawn`."""
        band, height = self.lattice.slanted(drawn, self.drawn_box), self.frame.height
        if len(band) == height:
            return band
        laps = np.pad(band, ((0, -len(band) % height), (0, 0))).reshape(-1, height, self.width)
        return np.asarray(laps.max(axis=0))

    def board(self, rule: Rule, drawn: Cells, max_age: int = 0, *, plain: bool = False) -> Board:
        """A board that holds these cells. `cells_of` and `view` read it. A `plain` one needs no kernel."""
        width, height = self.frame.width, self.frame.height
        torus = Topology.torus(width, height, shift_y=-self.edge_shift)
        topology = torus if self.wrap else Topology.plane(width, height)
        usable = self.on_board(self.usable) if height != self.height else None
        board = (
            ArrayBoard(rule.array_step(plain=True), topology, usable=usable)
            if plain
            else rule.universe(topology, max_age, usable=usable)
        )
        self.put(board, drawn)
        return board

    def put(self, board: Board, drawn: Cells) -> None:
        board.put(SparseCells.of(self.on_board(drawn), board.box.left, board.box.top))

    def cells_of(self, board: Board) -> Cells:
        """As drawn."""
        return self.drawn(board.read(board.box))

    def in_the_plane(self, drawn: Cells) -> SparseCells:
        """The cells at their true coordinates, as they lie at `rect`."""
        return SparseCells.of(self.unwrapped.on_board(drawn), self.frame.left, self.frame.top)

    def view(self, board: Board) -> Readable:
        """The board as it lies in the plane, at `rect`."""
        return RegionView(self, board) if self.lattice.staggered else board

    def position(self, column: Any, row: Any) -> tuple[Any, Any]:
        """The x and y of what is drawn there, for numbers or for arrays."""
        return column + self.frame.left, self.lattice.y_of(column, row) + self.frame.top

    def place(self, x: Any, y: Any) -> tuple[Any, Any]:
        """The reverse of `position`. Where the edges join, every position has a place."""
        column = x - self.frame.left
        if not self.wrap:
            return column, self.lattice.row_of(column, y - self.frame.top)
        laps, column = divmod(column, self.width)
        row = self.lattice.row_of(column, y - self.frame.top - laps * self.edge_shift)
        return column, row % self.height

    @cached_property
    def usable(self) -> Cells:
        """1 for each cell of the region, as drawn."""
        if not self.hexagon:
            return np.ones((self.height, self.width), np.uint8)
        x, y = self.position(np.arange(self.width), np.arange(self.height)[:, None])
        distance = np.maximum(np.maximum(abs(x), abs(y)), abs(x - y))
        radius = (min(self.width, self.height) - 1) // 2
        return np.asarray(distance <= radius, np.uint8)

    def holds(self, place: Cell) -> bool:
        column, row = place
        return 0 <= column < self.width and 0 <= row < self.height and bool(self.usable[row, column])

    def places_of(self, x: Array, y: Array) -> tuple[Array, Array, NDArray[np.bool_]]:
        """The rows and columns of those positions that lie inside, and which those are."""
        column, row = self.place(x, y)
        inside = (column >= 0) & (column < self.width) & (row >= 0) & (row < self.height)
        is_usable = self.usable[row[inside], column[inside]] > 0
        inside[inside] = is_usable
        return row[inside], column[inside], inside

    def carried_over(self, drawn: Array, old: "Region") -> Array:
        """Cells from another region, each at the position that it had, where that is inside this one."""
        rows, columns = np.nonzero(drawn)
        x, y = old.position(columns, rows)
        new_rows, new_columns, inside = self.unwrapped.places_of(x, y)
        cells = np.zeros((self.height, self.width), drawn.dtype)
        cells[new_rows, new_columns] = drawn[rows[inside], columns[inside]]
        return cells


class RegionView(NamedTuple):
    """A region's board, read by the cells' true coordinates."""

    region: Region
    board: Board

    def read(self, box: Box, level: int = 0) -> Cells:
        region, board = self.region, self.board
        if level:
            return region.in_the_plane(region.cells_of(board)).read(box, level)
        frame, lattice = region.frame, region.lattice
        columns = Box(box.left - frame.left, 0, box.width, region.height).overlap(region.drawn_box)
        if not columns:
            return blank(box.width, box.height)
        strip = Box(board.box.left + columns.left, board.box.top, columns.width, board.box.height)
        band = lattice.slanted(region.drawn(board.read(strip), columns.left), columns)
        return cropped(band, lattice.cells_under(columns).moved(frame.left, frame.top), box)
