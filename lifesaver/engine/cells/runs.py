"""Cells as horizontal runs of one state, which cost the same however far apart they lie."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lifesaver.engine.cells import Box, Cells, Ints, blank
from lifesaver.engine.cells.density import Squares

_BAND_CELLS = 2**22  # Arrays are scanned a band at a time, to bound the memory that it takes.


class Runs(NamedTuple):
    """Runs that are not empty and do not overlap, in reading order."""

    x: Ints
    y: Ints
    length: Ints
    state: Cells

    @staticmethod
    def none() -> "Runs":
        nothing = np.zeros(0, np.int64)
        return Runs(nothing, nothing, nothing, np.zeros(0, np.uint8))

    @staticmethod
    def chained(parts: Sequence["Runs"]) -> "Runs":
        return Runs(*(np.concatenate(column) for column in zip(Runs.none(), *parts, strict=True)))

    @staticmethod
    def of_array(cells: Cells) -> "Runs":
        rows = max(_BAND_CELLS // (cells.shape[1] + 1), 1)
        return Runs.chained([_scan(cells[top : top + rows]).moved(0, top) for top in range(0, len(cells), rows)])

    @property
    def bounds(self) -> Box | None:
        if not len(self.x):
            return None
        left, right = int(self.x.min()), int((self.x + self.length).max())
        top, bottom = int(self.y[0]), int(self.y[-1]) + 1
        return Box(left, top, right - left, bottom - top)

    def moved(self, dx: int, dy: int) -> "Runs":
        return Runs(self.x + dx if dx else self.x, self.y + dy if dy else self.y, self.length, self.state)

    def chosen(self, which: slice | NDArray[Any]) -> "Runs":
        return Runs(self.x[which], self.y[which], self.length[which], self.state[which])

    def in_order(self) -> "Runs":
        """These runs, which may have come in any order, sorted."""
        return self.chosen(reading_order(self.x, self.y))

    def joined(self) -> "Runs":
        """With each run as long as it can be."""
        if not len(self.x):
            return self
        x, y, length, state = self
        continues = (x[1:] == x[:-1] + length[:-1]) & (y[1:] == y[:-1]) & (state[1:] == state[:-1])
        firsts = np.flatnonzero(np.concatenate(([True], ~continues)))
        return Runs(x[firsts], y[firsts], np.add.reduceat(length, firsts), state[firsts])

    def within(self, box: Box) -> "Runs":
        first, last = np.searchsorted(self.y, (box.top, box.bottom))
        x, y, length, state = self.chosen(slice(first, last))
        left, right = np.maximum(x, box.left), np.minimum(x + length, box.right)
        inside = left < right
        clipped = Runs(left, y, right - left, state)
        return clipped if inside.all() else clipped.chosen(inside)

    def without(self, box: Box) -> "Runs":
        return self._combined(self.within(box), lambda lower, upper: lower * (upper == 0))

    def overlaid(self, other: "Runs") -> "Runs":
        """These with `other` written over them."""
        return self._combined(other, lambda lower, upper: np.where(upper, upper, lower))

    def under(self, other: "Runs") -> "Runs":
        """The parts of these that `other` covers."""
        return self._combined(other, lambda lower, upper: lower * (upper > 0))

    def _combined(self, other: "Runs", state_of: Callable[[Ints, Ints], Ints]) -> "Runs":
        weights = np.concatenate((self.state, other.state.astype(np.int64) << 8), dtype=np.int64)
        return Runs.chained([self, other])._summed(weights, lambda sums: state_of(sums & 255, sums >> 8))

    def united(self) -> "Runs":
        """The live cells of these runs, which may have come in any order and may overlap."""
        return self._summed(np.ones_like(self.x), np.sign)

    def _summed(self, weights: Ints, state_of: Callable[[Ints], Ints]) -> "Runs":
        """Runs whose states follow from the sum of the weights of all those that cover a cell."""
        x = np.column_stack((self.x, self.x + self.length)).ravel()
        y = np.repeat(self.y, 2)
        order = reading_order(x, y)
        x, y = x[order], y[order]
        sums = np.cumsum(np.column_stack((weights, -weights)).ravel()[order])
        pieces = Runs(x[:-1], y[:-1], np.diff(x), state_of(sums[:-1]).astype(np.uint8))
        return pieces.chosen((pieces.state > 0) & (pieces.length > 0)).joined()

    def points(self) -> tuple[Ints, Ints, Cells]:
        cells_before = np.cumsum(self.length) - self.length
        x = np.repeat(self.x - cells_before, self.length)
        x += np.arange(len(x))
        return x, np.repeat(self.y, self.length), np.repeat(self.state, self.length)

    def array(self, box: Box) -> Cells:
        cells = blank(box.width, box.height)
        x, y, length, state = self.within(box)
        starts = (y - box.top) * box.width + (x - box.left)
        flat = cells.reshape(-1)
        # Most runs are short, so the cells are written by their place in the run, and only long runs one by one.
        while len(starts) > length.max(initial=0):
            flat[starts] = state
            longer = np.flatnonzero(length > 1)
            starts, length, state = starts[longer] + 1, length[longer] - 1, state[longer]
        for start, count, value in zip(starts.tolist(), length.tolist(), state.tolist(), strict=True):
            flat[start : start + count] = value
        return cells

    def count_into(self, squares: Squares, area: Box) -> None:
        """Add to the counts of `squares`, whose cells are `area` in these runs' coordinates."""
        x, y, length, _ = self.within(area)
        height, width = squares.counts.shape
        side = 1 << squares.level
        rows = (y - area.top + squares.skip_y >> squares.level) * (width + 2)
        starts = x - area.left + squares.skip_x
        # A run is an endless one from its start, less an endless one from its end.
        steps = np.zeros((height, width + 2), np.int64)
        for edges, sign in (starts, 1), (starts + length, -1):
            places, offsets = rows + (edges >> squares.level), edges & side - 1
            np.add.at(steps.reshape(-1), places, sign * (side - offsets))
            np.add.at(steps.reshape(-1), places + 1, sign * offsets)
        squares.counts[:] += np.cumsum(steps, axis=1)[:, :width]


def reading_order(x: Ints, y: Ints) -> NDArray[np.intp]:
    """The indices that sort points by row and then by column. Equal points keep their order."""
    if not len(x):
        return np.zeros(0, np.intp)
    left, top = int(x.min()), int(y.min())
    width, height = int(x.max()) - left + 1, int(y.max()) - top + 1
    if width * height >= 2**63:
        return np.lexsort((x, y))
    return np.argsort((y - top) * width + (x - left), kind="stable")


def _scan(cells: Cells) -> Runs:
    stride = cells.shape[1] + 1
    flat = np.zeros(len(cells) * stride + 1, np.uint8)
    flat[1:].reshape(-1, stride)[:, :-1] = cells
    edges = np.flatnonzero(flat[1:] != flat[:-1])
    states = flat[1:][edges]
    live = np.flatnonzero(states)
    y, x = np.divmod(edges[live], stride)
    return Runs(x, y, edges[live + 1] - edges[live], states[live])
