"""The arrays that hold a table board's tiles, and what can be read from them."""

import numpy as np

from lifesaver.engine.bitboard.kernels.words import Words
from lifesaver.engine.cells import MAX_CELLS, Box, Cells, Ints
from lifesaver.engine.cells.density import Squares
from lifesaver.engine.tables.tiles import (
    AREA,
    COUNT,
    LEFT,
    LIVE,
    MASKS,
    NUMBERS,
    ROW,
    SIDE,
    Tiles,
    count_into,
    locate,
    read_into,
)
from lifesaver.errors import LifesaverError

FEWEST_TILES, MOST_TILES = 1024, MAX_CELLS // SIDE**2
_NO_STATES = np.zeros(0, np.uint8)


def _tiles_for(capacity: int, edges: Box) -> Tiles:
    numbers = np.zeros(NUMBERS, np.int64)
    numbers[COUNT], numbers[LEFT:] = 1, (edges.left, edges.top, edges.right, edges.bottom)
    return Tiles(
        cells=np.zeros((capacity, AREA), np.uint8),
        staged=np.zeros((capacity, SIDE * SIDE), np.uint8),
        masks=np.zeros((capacity, MASKS), np.uint64),
        places=np.zeros((capacity, 2), np.int64),
        beside=np.zeros((capacity, 9), np.int32),
        awake=np.zeros(capacity, np.int32),
        moved=np.zeros(capacity, np.int32),
        slots=np.zeros(2 * capacity, np.int32),
        numbers=numbers,
    )


class TileStore:
    """No cell beyond `edges` is ever worked out."""

    def __init__(self, edges: Box) -> None:
        self._edges = edges
        self.tiles = _tiles_for(FEWEST_TILES, edges)

    @property
    def count(self) -> int:
        return int(self.tiles.numbers[COUNT])

    @property
    def live(self) -> Words:
        return self.tiles.masks[: self.count, LIVE]

    def grow(self) -> None:
        """Each tile keeps its number."""
        old, count = self.tiles, self.count
        if len(old.awake) >= MOST_TILES:
            raise LifesaverError("the pattern's size is past the board limit of 2^28 cells")
        self.tiles = _tiles_for(min(4 * len(old.awake), MOST_TILES), self._edges)
        self.locate(old.places[1:count, 0] * SIDE, old.places[1:count, 1] * SIDE)
        for name in "cells", "staged", "masks", "beside", "awake", "moved":
            getattr(self.tiles, name)[:count] = getattr(old, name)[:count]
        self.tiles.numbers[:] = old.numbers

    def locate(self, x: Ints, y: Ints, states: Cells = _NO_STATES) -> Ints:
        """The numbers of the cells at these places, for which any `states` are staged."""
        found, done = np.empty(len(x), np.int64), 0
        while (done := done + locate(self.tiles, x[done:], y[done:], found[done:], states[done:])) < len(x):
            self.grow()
        return found

    def bounds(self) -> Box | None:
        used = np.flatnonzero(self.live)
        if not len(used):
            return None
        live, ends = self.live[used], []
        for axis, places in enumerate(self.tiles.places[used].T):
            for place, end in (places.min(), 0), (places.max(), -1):
                outermost = np.bitwise_or.reduce(live[places == place], keepdims=True)
                ends.append(int(place * SIDE + np.flatnonzero(_unpacked(outermost)[0].any(axis=axis))[end]))
        left, right, top, bottom = ends
        return Box(left, top, right + 1 - left, bottom + 1 - top)

    def points(self) -> tuple[Ints, Ints, Cells]:
        used = np.flatnonzero(self.live)
        number, row, column = np.nonzero(_unpacked(self.live[used]))
        tile, places = used[number], self.tiles.places
        states = self.tiles.cells[tile, (row + 1) * ROW + column + 1]
        return places[tile, 0] * SIDE + column, places[tile, 1] * SIDE + row, states

    def read_into(self, states: Cells, box: Box) -> None:
        tiles = self.tiles
        read_into(tiles.cells, tiles.masks, tiles.places, self.count, *box, states)

    def count_into(self, squares: Squares, box: Box) -> None:
        tiles = self.tiles
        count_into(tiles.masks, tiles.places, self.count, *box, *squares[1:], squares.counts.shape[1])


def _unpacked(masks: Words) -> Cells:
    return np.unpackbits(masks.view(np.uint8), bitorder="little").reshape(-1, SIDE, SIDE)
