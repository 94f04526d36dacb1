"""Two-state cells as a tree in which equal squares are stored once, so that they may be of any number."""

import operator
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from lifesaver.engine.cells import Box, Cells, Ints
from lifesaver.engine.cells.runs import Runs
from lifesaver.engine.cells.sparse import MAX_SPAN, SparseCells
from lifesaver.engine.hashlife import measures, rows, squares
from lifesaver.engine.hashlife.nodes import LEAF_LEVEL, NW
from lifesaver.engine.hashlife.squares import Operation
from lifesaver.engine.hashlife.store import BYTES_PER_NODE, DEEPEST_LEVEL, Store
from lifesaver.errors import LifesaverError

MOST_POINTS = 2**26
DEEPEST_LEVEL_OF_RUNS = 63

Root = tuple[int, int]  # A branch that lies around the origin, and its level.


class Quadtree(SparseCells):
    """The root is as small as can be, so two trees of one store have the same cells if they have the same root."""

    def __init__(self, store: Store, root: int, level: int) -> None:
        self.store = store
        self.root, self.level = squares.trimmed(store, root, level)
        if self.level > DEEPEST_LEVEL - 2:
            raise _too_wide()
        store.holders.add(self)

    def held_nodes(self) -> list[int]:
        return [self.root]

    @classmethod
    def built(cls, store: Store, build: Callable[[], Root]) -> "Quadtree":
        return store.building(lambda: cls(store, *build()))

    @classmethod
    def holding(cls, cells: SparseCells, store: Store | None = None) -> "Quadtree":
        """The cells that are not empty, as a tree in this store, or else in any."""
        if ready := cells.ready_tree(store):
            return cast(Quadtree, ready)
        store = store or Store()
        tree, box = cls(store, 0, LEAF_LEVEL + 1), cells.bounds or Box(0, 0, 0, 0)
        for runs in cells.run_batches():
            for build in rows.builders(store, runs, box.left, box.top):
                part = cls.built(store, build)
                tree = tree._combined_with(operator.or_, part) if tree.root else part
        return tree

    def ready_tree(self, store: Store | None) -> "Quadtree":
        if store is None or store is self.store:
            return self
        roots = np.array([self.root])
        return self.built(store, lambda: (int(squares.copied(self.store, store, roots, self.level)[0]), self.level))

    def detached(self) -> "Quadtree":
        return self.ready_tree(Store())

    def transformed(self, matrix: Ints) -> SparseCells:
        """Node by node where squares stay squares, since a tree may have too many cells to list."""
        if np.count_nonzero(matrix) > 2:
            return super().transformed(matrix)
        store, swaps_axes = self.store, not matrix[0, 0]
        x_sign, y_sign = matrix.sum(axis=1).tolist()

        def reordered(grids: NDArray[Any]) -> NDArray[Any]:
            swapped = grids.swapaxes(1, 2) if swaps_axes else grids
            return swapped[:, ::y_sign, ::x_sign]

        def made_from(nodes: NDArray[Any], level: int) -> NDArray[Any]:
            different, places = np.unique(nodes.ravel(), return_inverse=True)
            if level == LEAF_LEVEL:
                tiles = reordered(squares.unpacked(store.lines[different]))
                return store.leaves(squares.packed(np.ascontiguousarray(tiles)))[places]
            quarters = reordered(store.quarters(different).reshape(-1, 2, 2))
            return store.branches(made_from(quarters, level - 1))[places]

        root = np.array([self.root])
        turned = self.built(store, lambda: (int(made_from(root, self.level)[0]), self.level))
        return turned.moved(int(x_sign < 0), int(y_sign < 0))  # The tree's middle is a corner of the cell (0, 0).

    def mosaic(self, left: int, top: int, level: int, columns: Ints, rows: Ints) -> "Quadtree":
        """Cut it into squares of this level from (left, top) on, and lay those out anew from the origin on.

        The new square [y, x] is the old one in `columns[y, x]` and `rows[y, x]`.
        """
        side = 1 << level
        old, old_of = squares.distinct(np.column_stack((columns.ravel(), rows.ravel())))
        # Each is moved to where it is the root's north-west quarter.
        aligned, quarter = self.moved(-left, -top), Box(-side, -side, side, side)
        pieces = [aligned.moved(-(x + 1) * side, -(y + 1) * side).within(quarter) for x, y in old.tolist()]
        places = np.argwhere(np.ones_like(columns))[:, ::-1]

        def build() -> Root:
            roots = np.array([piece.root_at(level + 1) for piece in pieces])
            return squares.assembled(self.store, self.store.quarters(roots)[old_of, NW], level, places, 0, 0)

        return Quadtree.built(self.store, build)

    def root_at(self, level: int) -> int:
        """The root with as much empty space around it as it takes to have this level."""
        if level > DEEPEST_LEVEL:
            raise _too_wide()
        root = self.root
        for _ in range(level - self.level):
            root = squares.padded(self.store, root)
        return root

    @cached_property
    def population(self) -> int:
        return measures.population(self.store, self.root, {})

    @cached_property
    def bounds(self) -> Box | None:
        if not self.root:
            return None
        half = 1 << self.level - 1
        return measures.bounds(self.store, self.root, self.level).moved(-half, -half)

    @property
    def highest_state(self) -> int:
        return 1 if self.root else 0

    @cached_property
    def nbytes(self) -> int:
        """Trees of one store share most of this."""
        return self.store.nodes_below(self.root) * BYTES_PER_NODE

    def runs(self) -> Runs:
        return Runs.chained(list(self.run_batches())).joined()

    def run_batches(self) -> Iterator[Runs]:
        if box := self.bounds:
            if self.population > MOST_POINTS:
                raise _unlistable(f"{self.population:,} cells are too many")
            if max(box.width, box.height) > MAX_SPAN:
                raise _unlistable("its cells are too far out")
            is_near = self.level < DEEPEST_LEVEL_OF_RUNS
            tree = self if is_near else self.moved(-box.left, -box.top)
            for runs in rows.runs_of(tree.store, tree.root, tree.level):
                yield runs.moved(-box.left, -box.top) if is_near else runs

    def read(self, box: Box, level: int = 0, gain: int = 1) -> Cells:
        """Above the leaves' level, the shares are multiplied by `gain`, so that sparse squares can be told apart."""
        return measures.drawn(self.store, self.root, self.level, box, level, gain if level > LEAF_LEVEL else 1)

    def moved(self, dx: int, dy: int) -> "Quadtree":
        if not self.root or dx == dy == 0:
            return self
        if max(abs(dx), abs(dy)).bit_length() > DEEPEST_LEVEL:
            raise _too_wide()
        return Quadtree.built(self.store, lambda: self._moved_root(dx, dy))

    def _moved_root(self, dx: int, dy: int) -> Root:
        """Moved, the root straddles up to four squares of its own size."""
        half = 1 << self.level - 1
        (left, x), (top, y) = divmod(half - dx, 2 * half), divmod(half - dy, 2 * half)
        blocks = np.eye(4, dtype=np.int32)[::-1] * np.int32(self.root)
        nodes = squares.windows(self.store, blocks, self.level, x, y)
        places = np.array([(0, 0), (1, 0), (0, 1), (1, 1)])
        return squares.assembled(self.store, nodes, self.level, places, -left - 1, -top - 1)

    def same_as(self, other: SparseCells) -> bool:
        if other.highest_state > 1 or other.population != self.population:
            return False
        return Quadtree.holding(other, self.store).root == self.root

    def overlaid(self, upper: SparseCells) -> SparseCells:
        if upper.highest_state > 1:
            return super().overlaid(upper)
        return self._combined_with(operator.or_, upper)

    def laid_over(self, lower: SparseCells) -> SparseCells:
        return (lower if lower.highest_state > 1 else Quadtree.holding(lower)).overlaid(self)

    def differences(self, other: SparseCells) -> "Quadtree":
        """The cells that are in only one of the two."""
        return self._combined_with(operator.xor, other)

    def within(self, box: Box) -> "Quadtree":
        return self._combined(operator.and_, lambda: self._mask(box), self.level)

    def without(self, box: Box) -> "Quadtree":
        return self._combined(lambda cells, mask: cells & ~mask, lambda: self._mask(box), self.level)

    def _mask(self, box: Box) -> int:
        half = 1 << self.level - 1
        return squares.mask(self.store, box.moved(half, half), self.level, {})

    def _combined_with(self, operation: Operation, other: SparseCells) -> "Quadtree":
        tree = Quadtree.holding(other, self.store)
        level = max(self.level, tree.level)
        return self._combined(operation, lambda: tree.root_at(level), level)

    def _combined(self, operation: Operation, other_root: Callable[[], int], level: int) -> "Quadtree":
        def build() -> Root:
            first, second = np.array([[self.root_at(level)], [other_root()]], np.int32)
            return int(squares.combined(self.store, operation, first, second, level)[0]), level

        return Quadtree.built(self.store, build)


def _unlistable(cause: str) -> LifesaverError:
    return LifesaverError(f"{cause} to list; only macrocell (.mc) can hold them")


def _too_wide() -> LifesaverError:
    return LifesaverError(f"HashLife cannot reach further than 2^{DEEPEST_LEVEL - 3} cells from the origin")
