"""Which cells a window shows and how large, and which cell lies under a pixel."""

import math
from dataclasses import dataclass, replace

import numpy as np

from lifesaver.engine.cells import Box
from lifesaver.engine.rule import Cell, Grid
from lifesaver.engine.territory import Array
from lifesaver.paint.layout import Layout, Tile

ZOOMS = (1 / 16, 1 / 8, 1 / 4, 1 / 2, 1, 2, 3, 4, 5, 6, 8, 10, 12, 16, 20, 24, 32, 48, 64)

Point = tuple[float, float]


@dataclass(frozen=True)
class Viewport:
    """`zoom` is a cell's size in pixels, and `center` the column and row in the middle of the window."""

    grid: Grid
    width: int
    height: int
    zoom: float = 12
    center: Point = (0, 0)

    @property
    def tile(self) -> Tile:
        return Tile.of(int(self.zoom), self.grid) if self.zoom >= 2 else Tile(1)

    @property
    def shrink(self) -> int:
        """So many cells a side share a pixel."""
        return max(round(1 / self.zoom), 1)

    @property
    def _pitch(self) -> Point:
        return self.tile.pitch / self.shrink, self.tile.height / self.shrink

    @property
    def _origin(self) -> Cell:
        """The window's pixel at which cell (0, 0) begins."""
        (column, row), (across, down) = self.center, self._pitch
        return round(self.width / 2 - column * across), round(self.height / 2 - row * down)

    def cover(self) -> tuple[Layout, Box, Cell]:
        """A layout that covers the window, the cells that it shows, and the window's corner within it."""
        tile, (x, y) = self.tile, self._origin
        column, row = (-x // tile.pitch - 1) // 2 * 2, -y // tile.height - 1
        layout = Layout(tile, self.width // tile.pitch + 5, self.height // tile.height + 4)
        shown = Box(*(n * self.shrink for n in (column, row, layout.columns, layout.rows)))
        return layout, shown, (-x - column * tile.pitch, -y - row * tile.height)

    def middle_of(self, cell: Cell) -> Point:
        tile, (x, y), (across, down), (column, row) = self.tile, self._origin, self._pitch, cell
        stagger = tile.stagger * (1 - column % 2)
        return x + column * across + tile.width / 2 / self.shrink, y + (row + 0.5) * down + stagger

    def cell_at(self, point: Point) -> Cell:
        (x, y), (across, down) = self._origin, self._pitch
        column, row = math.floor((point[0] + 0.5 - x) / across), math.floor((point[1] + 0.5 - y) / down)
        if not self.tile.hexagonal:
            return column, row
        near = [(column + dx, row + dy) for dx in (-1, 0) for dy in (-1, 0)]
        return min(near, key=lambda cell: math.dist(self.middle_of(cell), (point[0] + 0.5, point[1] + 0.5)))

    def cells_along(self, start: Point, end: Point) -> list[Cell]:
        """Every cell that the pointer passed, however far it jumped between two events."""
        steps = max(math.ceil(3 * math.dist(start, end) / min(self._pitch)), 1)
        points = np.linspace(start, end, steps + 1).tolist()
        return list(dict.fromkeys(self.cell_at((x, y)) for x, y in points))

    def panned(self, dx: float, dy: float) -> "Viewport":
        (column, row), (across, down) = self.center, self._pitch
        return replace(self, center=(column - dx / across, row - dy / down))

    def zoomed(self, steps: int, about: Point | None = None) -> "Viewport":
        """What is under the point `about` stays there."""
        dx, dy = (about[0] - self.width / 2, about[1] - self.height / 2) if about else (0, 0)
        zooms = [zoom for zoom in ZOOMS if zoom not in (3, 5) or self.grid is not Grid.HEX or zoom == self.zoom]
        zoom = zooms[min(max(zooms.index(self.zoom) + steps, 0), len(zooms) - 1)]
        return replace(self.panned(-dx, -dy), zoom=zoom).panned(dx, dy)

    def shows(self, box: Box) -> bool:
        corners = self.middle_of((box.left, box.top)), self.middle_of((box.right - 1, box.bottom - 1))
        return all(0 <= x < self.width and 0 <= y < self.height for x, y in corners)

    def fitted(self, box: Box, largest: float = 32) -> "Viewport":
        center = box.left + box.width / 2, box.top + box.height / 2
        views = [replace(self, zoom=zoom, center=center) for zoom in ZOOMS if zoom <= largest]
        return next((view for view in reversed(views) if view.shows(box.grown(1))), views[0])

    def window_onto(self, cells: Array) -> Array:
        """The part of a board that `cover` shows. Where cells share a pixel, the highest value wins."""
        layout, shown, _ = self.cover()
        seen, step = np.zeros((layout.rows, layout.columns), cells.dtype), self.shrink
        if shared := shown.overlap(Box(0, 0, cells.shape[1], cells.shape[0])):
            left, top = (shared.left - shown.left) // step, (shared.top - shown.top) // step
            for dy, dx in np.ndindex(step, step):
                part = cells[shared.slices][dy::step, dx::step]
                spot = seen[top : top + len(part), left : left + part.shape[1]]
                np.maximum(spot, part, out=spot)
        return seen
