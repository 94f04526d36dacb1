"""Where each cell lies in pixels."""

import math
from dataclasses import dataclass

from lifesaver.engine.cells import Box
from lifesaver.engine.rule import Cell, Grid


@dataclass(frozen=True)
class Tile:
    """The size of one cell in pixels."""

    height: int
    hexagonal: bool = False

    @classmethod
    def of(cls, size: int, grid: Grid) -> "Tile":
        """Hexagons have an even height, so that half of one is whole pixels."""
        return cls(max(size - size % 2, 2), True) if grid is Grid.HEX else cls(size)

    @property
    def pitch(self) -> int:
        """From one column to the next."""
        return round(self.height * math.sqrt(3) / 2) if self.hexagonal else self.height

    @property
    def width(self) -> int:
        return self.pitch + 2 * math.ceil(self.pitch / 6) if self.hexagonal else self.height

    @property
    def stagger(self) -> int:
        """How much lower the even columns stand."""
        return self.height // 2 if self.hexagonal else 0

    def counts(self, width: int, height: int) -> tuple[int, int]:
        """How many whole columns and rows fit in so many pixels."""
        return (width - self.width) // self.pitch + 1, (height - self.stagger) // self.height

    def extent(self, columns: int, rows: int) -> tuple[int, int]:
        return (columns - 1) * self.pitch + self.width, rows * self.height + self.stagger


@dataclass(frozen=True)
class Layout:
    tile: Tile
    columns: int
    rows: int
    left: int = 0
    top: int = 0

    @classmethod
    def filling(cls, area: Box, size: int, grid: Grid) -> "Layout":
        """As many whole cells as fit, in the middle of the area. They shrink if not even one does."""
        tiles = (Tile.of(smaller, grid) for smaller in range(size, 0, -1))
        tile = next((t for t in tiles if min(t.counts(area.width, area.height)) > 0), Tile(1))
        columns, rows = tile.counts(area.width, area.height)
        if tile.hexagonal and columns > 1:
            columns -= columns % 2  # Else the columns would not mesh where the edges join.
        width, height = tile.extent(columns, rows)
        return cls(tile, columns, rows, area.left + (area.width - width) // 2, area.top + (area.height - height) // 2)

    @property
    def box(self) -> Box:
        return self.pixels_of(Box(0, 0, self.columns, self.rows))

    def pixels_of(self, cells: Box) -> Box:
        left, top = self.left + cells.left * self.tile.pitch, self.top + cells.top * self.tile.height
        return Box(left, top, *self.tile.extent(cells.width, cells.height))


def hex_board_box(view: Box) -> Box:
    """The part of a board that holds a rectangle of the screen. The view's left must be even."""
    return Box(view.left, view.top + view.left // 2, view.width, view.height + (view.width - 1) // 2)


def shown_neighbors(grid: Grid, column: int) -> list[Cell]:
    """A cell's neighbors as offsets on the screen."""
    if grid is not Grid.HEX:
        return list(grid.neighbors)
    return [(dx, dy - ((column + dx) // 2 - column // 2)) for dx, dy in grid.neighbors]
