"""Putting a file's cells together from the parts in which they are read."""

import numpy as np

from lifesaver.engine.cells import MAX_CELLS, Box, blank
from lifesaver.engine.cells.runs import Runs
from lifesaver.engine.cells.sparse import BATCH, CELLS_PER_RUN, SparseCells, check_span
from lifesaver.patterns.formats.limits import MIB, PackedTooWellError

_CELLS_FOR_A_RUN = 32  # Of an array, against the allowance.
_TREE_MEMORY, _MOST_FOLDED_RUNS = 64 * MIB, 2**24
_MARGIN = 64  # With it, a thin strip counts for what it costs to run.


def runs_worth(array: Box) -> float:
    return array.grown(_MARGIN).area // _CELLS_FOR_A_RUN


class Gathering:
    """Each part is kept as an array or as runs, whichever is smaller. Parts of two states may overlap.

    Past the allowance, those go into HashLife's tree, in which what packs well in a file is small too.
    """

    def __init__(self, runs_allowed: float) -> None:
        self._runs_allowed = runs_allowed
        self._parts: list[tuple[SparseCells, Box]] = []
        self._whole = Box(0, 0, 0, 0)
        self._runs = self._folded_runs = 0
        self._tree: SparseCells | None = None

    def add(self, cells: SparseCells) -> None:
        if box := cells.bounds:
            self._whole = self._whole.union(box) if self._parts else box
            self._parts.append((cells, box))
            self._runs += sum(len(runs.x) for runs in cells.run_batches())
            if self._runs > BATCH if self._tree else min(self._runs, runs_worth(self._whole)) > self._runs_allowed:
                self._fold_into_tree()

    def _fold_into_tree(self) -> None:
        from lifesaver.engine.hashlife.quadtree import Quadtree  # Most starts never need HashLife.
        from lifesaver.engine.hashlife.store import OutOfMemoryError, Store

        self._folded_runs += self._runs
        if self._folded_runs > _MOST_FOLDED_RUNS or any(cells.highest_state > 1 for cells, _ in self._parts):
            raise PackedTooWellError
        try:
            # The first parts are many, and joining them would double their memory.
            parts = [self._joined()] if self._tree else [cells for cells, _ in self._parts]
            self._parts, self._runs = [], 0
            self._tree = self._tree or Quadtree.holding(SparseCells.empty(), Store(_TREE_MEMORY))
            while parts:
                self._tree = self._tree.overlaid(parts.pop())
        except OutOfMemoryError:
            raise PackedTooWellError from None

    def cells(self) -> SparseCells:
        if self._tree:
            self._fold_into_tree()
        return self._tree or self._joined()

    def _joined(self) -> SparseCells:
        if len(self._parts) < 2:
            return self._parts[0][0] if self._parts else SparseCells.empty()
        whole = self._whole
        check_span(whole)
        is_crowded = whole.area <= min(self._runs * CELLS_PER_RUN, MAX_CELLS)
        if is_crowded and runs_worth(whole) <= self._runs_allowed:
            return self._as_array(whole)
        return self._as_runs(whole)

    def _as_array(self, whole: Box) -> SparseCells:
        array = blank(whole.width, whole.height)
        while self._parts:
            cells, box = self._parts.pop()
            place = array[box.moved(-whole.left, -whole.top).slices]
            np.maximum(place, cells.array(), out=place)
        return SparseCells.of(array, whole.left, whole.top)

    def _as_runs(self, whole: Box) -> SparseCells:
        # Filled from the end, so that each part is freed as soon as it has been copied.
        runs, stop = Runs(*(np.empty(self._runs, np.asarray(column).dtype) for column in Runs.none())), self._runs
        while self._parts:
            cells, box = self._parts.pop()
            part = cells.runs().moved(box.left - whole.left, box.top - whole.top)
            for column, values in zip(runs, part, strict=True):
                np.asarray(column)[stop - len(part.x) : stop] = values
            stop -= len(part.x)
        runs = runs.chosen(slice(stop, None))
        x, y, length, _ = runs
        is_in_order = ((y[1:] > y[:-1]) | ((y[1:] == y[:-1]) & (x[1:] >= x[:-1] + length[:-1]))).all()
        return SparseCells.of_runs(runs if is_in_order else runs.united(), whole.left, whole.top)
