"""A tree of any states as plain arrays: the form in which it goes to a file and comes from one."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from lifesaver.engine.cells import Box, Cells, Ints
from lifesaver.engine.cells.runs import Runs
from lifesaver.engine.cells.sparse import CELLS_PER_RUN, MAX_SPAN, SparseCells
from lifesaver.engine.hashlife import squares
from lifesaver.engine.hashlife.nodes import LEAF_LEVEL
from lifesaver.engine.hashlife.quadtree import Quadtree, Root
from lifesaver.engine.hashlife.squares import Integers
from lifesaver.engine.hashlife.store import Store
from lifesaver.errors import LifesaverError

# Cells of more than two states cannot stay a tree, and a file of 130 bytes can describe gigabytes of them.
CELLS_IN_ANY_FILE, CELLS_FOR_A_NODE, MOST_SCATTERED_CELLS = 2**20, 2**10, 2**23
LARGEST_ARRAY = 2**26
LEAF_SIDE = 1 << LEAF_LEVEL


@dataclass(frozen=True)
class Listing:
    """Each level is an array of nodes, of which the first is empty. The very last is the root, around the origin."""

    tiles: Cells  # The leaves, of 16×16 states.
    branches: list[Integers]  # Level by level, the places of each node's quarters in the level below.

    @classmethod
    def of(cls, cells: SparseCells) -> "Listing":
        planes = _bit_planes(cells)
        store, level = planes[0].store, max(plane.level for plane in planes)
        nodes: Integers = np.array([[0] * len(planes), store.building(lambda: [p.root_at(level) for p in planes])])
        branches = []
        for _ in range(level - LEAF_LEVEL):
            quarters = store.quarters(nodes).swapaxes(1, 2)
            nodes, places = squares.distinct(quarters.reshape(-1, len(planes)))
            branches.append(places.reshape(-1, 4))
        bits = [squares.unpacked(store.lines[leaves]) << bit for bit, leaves in enumerate(nodes.T)]
        return cls(np.bitwise_or.reduce(bits), branches[::-1])

    def can_be_unpacked(self, *, by_array: bool = True) -> bool:
        """Whether `cells` can give it in more than two states."""
        everything = self._tree(Store(), self.tiles > 0)
        box = everything.bounds or Box(0, 0, 0, 0)
        nodes = len(self.tiles) + sum(map(len, self.branches))
        most = min(max(CELLS_IN_ANY_FILE, CELLS_FOR_A_NODE * nodes), MOST_SCATTERED_CELLS)
        is_few = everything.population <= most and max(box.width, box.height) <= MAX_SPAN
        return is_few or (by_array and box.area <= LARGEST_ARRAY and box.grown(LEAF_SIDE).area <= 2 * LARGEST_ARRAY)

    def check_unpacked_size(self) -> None:
        if self.tiles.max() > 1 and not self.can_be_unpacked():
            raise LifesaverError(
                "unsupported size: with more than two states, macrocell is limited to 2^20 cells, to 2^23 in a large "
                "file, or to a bounding box of 2^26 cells; RLE holds more"
            )

    def cells(self, dx: int, dy: int) -> SparseCells:
        """Moved by so much. Only cells of two states stay a tree."""
        everything = self._tree(Store(), self.tiles > 0)
        if self.tiles.max() <= 1 or not (box := everything.bounds):
            return everything.moved(dx, dy)
        self.check_unpacked_size()
        leaves, x, y = self._leaves(box)
        corner = (box.left >> LEAF_LEVEL << LEAF_LEVEL) + dx, (box.top >> LEAF_LEVEL << LEAF_LEVEL) + dy
        if box.grown(LEAF_SIDE).area <= min(2 * LARGEST_ARRAY, 4 * CELLS_PER_RUN * everything.population):
            grid = np.zeros((y.max() + 1, LEAF_SIDE, x.max() + 1, LEAF_SIDE), np.uint8)
            for some in np.array_split(np.arange(len(leaves)), len(leaves) // 4096 + 1):
                grid[y[some], :, x[some], :] = self.tiles[leaves[some]]
            return SparseCells.of(grid.reshape(len(grid) * LEAF_SIDE, -1), *corner)
        return SparseCells.of_runs(self._runs(leaves, x, y), *corner)

    def _leaves(self, box: Box) -> tuple[Integers, Ints, Ints]:
        """Each leaf that is not empty, with its column and row, counted from those in which the cells' box begins."""
        top_level = LEAF_LEVEL + len(self.branches)
        left, top = (edge + (1 << top_level - 1) for edge in (box.left, box.top))
        nodes, x, y = np.array([len(self.branches[-1]) - 1]), np.zeros(1, np.int64), np.zeros(1, np.int64)
        for level, quarters in zip(range(top_level - 1, 0, -1), reversed(self.branches), strict=False):
            parents, places = np.nonzero(quarters[nodes])
            nodes = quarters[nodes[parents], places]
            x = 2 * x[parents] + places % 2 - (left >> level & 1)
            y = 2 * y[parents] + places // 2 - (top >> level & 1)
        return nodes, x, y

    def _runs(self, leaves: Integers, x: Ints, y: Ints) -> Runs:
        own = Runs.of_array(self.tiles.reshape(-1, LEAF_SIDE))
        firsts = np.searchsorted(own.y, np.arange(len(self.tiles) + 1) * LEAF_SIDE)
        counts = np.diff(firsts)[leaves]
        runs = own._replace(y=own.y % LEAF_SIDE).chosen(
            np.arange(counts.sum()) + np.repeat(firsts[leaves] + counts - np.cumsum(counts), counts)
        )
        runs.x[:] += np.repeat(x * LEAF_SIDE, counts)
        runs.y[:] += np.repeat(y * LEAF_SIDE, counts)
        return runs.in_order().joined()

    def _tree(self, store: Store, tiles: NDArray[np.bool]) -> Quadtree:
        def build() -> Root:
            nodes = store.leaves(squares.packed(tiles))
            for quarters in self.branches:
                nodes = store.branches(nodes[quarters])
            return int(nodes[-1]), LEAF_LEVEL + len(self.branches)

        return Quadtree.built(store, build)


def _bit_planes(cells: SparseCells) -> list[Quadtree]:
    if cells.highest_state <= 1:
        return [Quadtree.holding(cells)]
    store, bits = Store(), range(cells.highest_state.bit_length())
    return [Quadtree.holding(cells.translated([state >> bit & 1 for state in range(256)]), store) for bit in bits]
