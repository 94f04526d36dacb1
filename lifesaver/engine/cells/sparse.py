"""Cells at their true coordinates, in memory that follows their number and not the box around them."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lifesaver.engine.cells import MAX_CELLS, Box, Cells, Ints, blank, bounding_box, cropped
from lifesaver.engine.cells.density import Density
from lifesaver.engine.cells.runs import Runs, reading_order
from lifesaver.errors import LifesaverError

MAX_SPAN = 2**60  # Of runs and points, so that their sums fit 64 bits.
CELLS_PER_RUN = 24  # A run takes the memory of so many cells of an array.
BATCH = 2**17  # So many runs or points are worked on together, in a few megabytes.


class SparseCells(ABC):
    """A value that never changes. Its coordinates may be any integers."""

    @staticmethod
    def empty() -> "SparseCells":
        return _RunCells(Runs.none(), None)

    @staticmethod
    def of(array: Cells, left: int = 0, top: int = 0) -> "SparseCells":
        live = bounding_box(array)
        if live is None:
            return SparseCells.empty()
        trimmed, bounds = array[live.slices], live.moved(left, top)
        if np.count_nonzero(trimmed) * CELLS_PER_RUN < live.area:
            return _RunCells(Runs.of_array(trimmed), bounds)
        return _ArrayCells(trimmed.astype(np.uint8, order="C"), bounds)

    @staticmethod
    def of_runs(runs: Runs, left: int = 0, top: int = 0) -> "SparseCells":
        """From runs whose coordinates count from (left, top)."""
        live = runs.bounds
        if live is None:
            return SparseCells.empty()
        check_span(live)
        if live.area <= min(len(runs.x) * CELLS_PER_RUN, MAX_CELLS):
            return _ArrayCells(runs.array(live), live.moved(left, top))
        return _RunCells(runs.moved(-live.left, -live.top), live.moved(left, top))

    @staticmethod
    def of_points(x: ArrayLike, y: ArrayLike, states: ArrayLike = 1) -> "SparseCells":
        """From points in any order. Of several in one place, the last one counts."""
        x, y = np.asarray(x, np.int64), np.asarray(y, np.int64)
        states = np.broadcast_to(np.asarray(states, np.uint8), x.shape)
        points = Runs(x, y, np.ones_like(x), states).chosen(reading_order(x, y))
        kept = points.state > 0
        kept[:-1] &= (np.diff(points.x) != 0) | (np.diff(points.y) != 0)
        return SparseCells.of_runs(points.chosen(kept).joined())

    @property
    @abstractmethod
    def population(self) -> int: ...

    @property
    @abstractmethod
    def bounds(self) -> Box | None: ...

    @property
    @abstractmethod
    def highest_state(self) -> int: ...

    def points(self) -> tuple[Ints, Ints, Cells]:
        """The x, y and state of each cell, in reading order."""
        runs, bounds = self.runs(), self.bounds or Box(0, 0, 0, 0)
        if self.population > MAX_CELLS:
            raise LifesaverError(f"a size of {self.population:,} cells is past the limit of 2^28 for a list of them")
        if max(abs(bounds.left), abs(bounds.top)) > 4 * MAX_SPAN:
            raise LifesaverError("the pattern lies past the limit of 2^62 cells from the origin")
        return runs.moved(bounds.left, bounds.top).points()

    def read(self, box: Box, level: int = 0, gain: int = 1) -> Cells:
        """As `Readable.read`. Shares are multiplied by `gain`, so that sparse squares can be told apart."""
        bounds = self.bounds
        if level:
            density = Density(box, level)
            if bounds and (squares := density.part_over(bounds)):
                self.runs().count_into(squares, squares.cells.moved(-bounds.left, -bounds.top))
            return density.shares(gain)
        if not bounds or not bounds.overlap(box):
            return blank(box.width, box.height)
        return self.runs().array(box.moved(-bounds.left, -bounds.top))

    @abstractmethod
    def moved(self, dx: int, dy: int) -> "SparseCells": ...

    @property
    def nbytes(self) -> int:
        """Roughly the memory that it holds."""
        return sum(column.nbytes for column in self.runs())

    @abstractmethod
    def runs(self) -> Runs:
        """The cells, counted from the corner of `bounds`."""

    def run_batches(self) -> Iterator[Runs]:
        """`runs` a few at a time, and never none. A run may be cut in two between batches."""
        runs = self.runs()
        return (runs.chosen(slice(start, start + BATCH)) for start in range(0, len(runs.x), BATCH))

    def point_batches(self) -> Iterator[tuple[Ints, Ints]]:
        """The x and y of a few cells at a time, counted from the corner of `bounds`."""
        for runs in self.run_batches():
            ends = np.cumsum(runs.length)
            for start in range(0, int(ends[-1]), BATCH):
                cells = np.arange(start, min(start + BATCH, int(ends[-1])))
                run = np.searchsorted(ends, cells, "right")
                yield runs.x[run] + runs.length[run] - (ends[run] - cells), runs.y[run]

    def array(self) -> Cells:
        """The cells in `bounds`."""
        return self.read(self.bounds or Box(0, 0, 0, 0))

    def same_as(self, other: "SparseCells") -> bool:
        if (self.bounds, self.population) != (other.bounds, other.population):
            return False
        columns: Iterable[tuple[Any, Any]] = zip(self.runs().joined(), other.runs().joined(), strict=True)
        return all(np.array_equal(mine, theirs) for mine, theirs in columns)

    def differences(self, other: "SparseCells") -> "SparseCells":
        """A live cell wherever the two differ."""
        if not self.bounds or not other.bounds:
            return self if self.bounds else other
        box = self.bounds.union(other.bounds)
        if box.area <= min(16 * CELLS_PER_RUN * self.population, MAX_CELLS):
            return SparseCells.of((self.read(box) != other.read(box)).view(np.uint8), box.left, box.top)
        both = np.hstack([np.stack(cells.moved(-box.left, -box.top).points()) for cells in (self, other)])
        points, counts = np.unique(both, axis=1, return_counts=True)
        return SparseCells.of_points(*points[:2, counts == 1]).moved(box.left, box.top)

    def within(self, box: Box) -> "SparseCells":
        bounds = self.bounds
        shared = bounds and bounds.overlap(box)
        if not bounds or not shared:
            return SparseCells.empty()
        inside = self.runs().within(shared.moved(-bounds.left, -bounds.top))
        return SparseCells.of_runs(inside, bounds.left, bounds.top)

    def without(self, box: Box) -> "SparseCells":
        bounds = self.bounds
        shared = bounds and bounds.overlap(box)
        if not bounds or not shared:
            return self
        outside = self.runs().without(shared.moved(-bounds.left, -bounds.top))
        return SparseCells.of_runs(outside, bounds.left, bounds.top)

    def overlaid(self, upper: "SparseCells") -> "SparseCells":
        """These cells with those of `upper` written over them."""
        mine, theirs = self.bounds, upper.bounds
        if not mine or not theirs:
            return self if mine else upper
        check_span(mine.union(theirs))
        upper_runs = upper.runs().moved(theirs.left - mine.left, theirs.top - mine.top)
        return SparseCells.of_runs(self.runs().overlaid(upper_runs), mine.left, mine.top)

    def laid_over(self, lower: "SparseCells") -> "SparseCells":
        """As `lower.overlaid(self)`, for cells that may be too many to list."""
        return lower.overlaid(self)

    def transformed(self, matrix: Ints) -> "SparseCells":
        """Turned or mirrored about the cell (0, 0), so that (x, y) goes to `matrix @ (x, y)`."""
        x, y, states = self.points()
        x, y = matrix @ (x, y)
        return SparseCells.of_points(x, y, states)

    def detached(self) -> "SparseCells":
        """The same cells, sharing nothing that changes, so that any thread may work on them."""
        return self

    def ready_tree(self, store: Any) -> Any:
        """The cells as a tree in HashLife's store, if they can be had so without listing them."""
        return None

    def translated(self, new_states: Sequence[int]) -> "SparseCells":
        """With each state changed to the one at its place in the list."""
        bounds = self.bounds
        if bounds is None or _changes_none(new_states, self.highest_state):
            return self
        runs = self.runs()
        states = np.array(new_states, np.uint8)[runs.state]
        return SparseCells.of_runs(runs._replace(state=states).chosen(states > 0).joined(), bounds.left, bounds.top)


class _RunCells(SparseCells):
    def __init__(self, runs: Runs, bounds: Box | None) -> None:
        self._runs, self._bounds = runs, bounds

    @property
    def population(self) -> int:
        length = self._runs.length
        return (int((length >> 32).sum()) << 32) + int((length & 0xFFFFFFFF).sum())

    @property
    def bounds(self) -> Box | None:
        return self._bounds

    @property
    def highest_state(self) -> int:
        return int(self._runs.state.max(initial=0))

    def runs(self) -> Runs:
        return self._runs

    def moved(self, dx: int, dy: int) -> SparseCells:
        return _RunCells(self._runs, self._bounds and self._bounds.moved(dx, dy))


class _ArrayCells(SparseCells):
    """Cells so crowded that an array is smaller than their runs."""

    def __init__(self, array: Cells, bounds: Box) -> None:
        self._array, self._bounds = array, bounds

    @property
    def population(self) -> int:
        return int(np.count_nonzero(self._array))

    @property
    def bounds(self) -> Box:
        return self._bounds

    @property
    def highest_state(self) -> int:
        return int(self._array.max())

    @property
    def nbytes(self) -> int:
        return self._array.nbytes

    def runs(self) -> Runs:
        return Runs.of_array(self._array)

    def run_batches(self) -> Iterator[Runs]:
        height, width = self._array.shape
        columns = min(width, 4 * BATCH)
        rows = 4 * BATCH // columns
        for top, left in product(range(0, height, rows), range(0, width, columns)):
            runs = Runs.of_array(self._array[top : top + rows, left : left + columns])
            if len(runs.x):
                yield runs.moved(left, top)

    def moved(self, dx: int, dy: int) -> SparseCells:
        return _ArrayCells(self._array, self._bounds.moved(dx, dy))

    def read(self, box: Box, level: int = 0, gain: int = 1) -> Cells:
        return super().read(box, level, gain) if level else cropped(self._array, self._bounds, box)

    def within(self, box: Box) -> SparseCells:
        shared = self._bounds.overlap(box)
        return SparseCells.of(self.read(shared), shared.left, shared.top) if shared else SparseCells.empty()

    def translated(self, new_states: Sequence[int]) -> SparseCells:
        if _changes_none(new_states, self.highest_state):
            return self
        return SparseCells.of(np.array(new_states, np.uint8)[self._array], self._bounds.left, self._bounds.top)


def _changes_none(new_states: Sequence[int], highest: int) -> bool:
    return list(new_states[: highest + 1]) == list(range(highest + 1))


def check_span(box: Box) -> None:
    if max(box.width, box.height) > MAX_SPAN:
        raise LifesaverError(f"a size of {box.width:,}×{box.height:,} is past the limit of 2^60 cells a side")
