"""A tree of any states as plain arrays: the form in which it goes to a file and comes from one."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from lifesaver.engine.cells import Box, Cells, Ints, blank
from lifesaver.engine.cells.sparse import MAX_SPAN, SparseCells
from lifesaver.engine.hashlife import squares
from lifesaver.engine.hashlife.nodes import LEAF_LEVEL
from lifesaver.engine.hashlife.quadtree import Quadtree, Root
from lifesaver.engine.hashlife.squares import Integers
from lifesaver.engine.hashlife.store import Store
from lifesaver.errors import LifesaverError

# Cells of more than two states cannot stay a tree, and a file of 130 bytes can describe gigabytes of them.
MOST_SCATTERED_CELLS = 2**23
LARGEST_ARRAY = 2**26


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

    @property
    def can_be_unpacked(self) -> bool:
        """Whether `cells` can give it in more than two states."""
        everything = self._tree(Store(), self.tiles > 0)
        box = everything.bounds or Box(0, 0, 0, 0)
        return everything.population <= MOST_SCATTERED_CELLS and max(box.width, box.height) <= MAX_SPAN

    def cells(self, dx: int, dy: int) -> SparseCells:
        """Moved by so much. Only cells of two states stay a tree."""
        store = Store()
        everything = self._tree(store, self.tiles > 0)
        if self.tiles.max() <= 1 or not (box := everything.bounds):
            return everything.moved(dx, dy)
        check_unpacked_size(everything.population, box)
        bits = range(int(self.tiles.max()).bit_length())
        planes = [self._tree(store, self.tiles >> bit & 1 > 0) for bit in bits]
        if box.area <= min(LARGEST_ARRAY, 64 * everything.population):
            return _by_array(planes, box).moved(dx, dy)
        corner = -box.left, -box.top
        cells = _by_points([plane.moved(*corner) for plane in planes], everything.moved(*corner))
        return cells.moved(box.left + dx, box.top + dy)

    def _tree(self, store: Store, tiles: NDArray[np.bool]) -> Quadtree:
        def build() -> Root:
            nodes = store.leaves(squares.packed(tiles))
            for quarters in self.branches:
                nodes = store.branches(nodes[quarters])
            return int(nodes[-1]), LEAF_LEVEL + len(self.branches)

        return Quadtree.built(store, build)


def check_unpacked_size(population: int, box: Box) -> None:
    """For cells of more than two states."""
    is_few = population <= MOST_SCATTERED_CELLS and max(box.width, box.height) <= MAX_SPAN
    if not is_few and box.area > LARGEST_ARRAY:
        raise LifesaverError(
            "unsupported size: with more than two states, macrocell is limited to 2^23 cells, or to a bounding box "
            "of 2^26 cells; RLE holds more"
        )


def _by_points(planes: list[Quadtree], everything: Quadtree) -> SparseCells:
    """The cells whose states have the planes as their binary digits, lowest first."""
    x, y, _ = everything.points()
    columns, rows = np.unique(x), np.unique(y)

    def keys_of(x: Ints, y: Ints) -> Ints:
        """Numbers that rise in reading order, and cannot overflow."""
        return np.searchsorted(rows, y) * len(columns) + np.searchsorted(columns, x)

    keys, states = keys_of(x, y), np.zeros(len(x), np.uint8)
    for bit, plane in enumerate(planes):
        plane_x, plane_y, _ = plane.points()
        states[np.searchsorted(keys, keys_of(plane_x, plane_y))] |= 1 << bit
    return SparseCells.of_points(x, y, states)


def _by_array(planes: list[Quadtree], box: Box) -> SparseCells:
    states = blank(box.width, box.height)
    for plane in reversed(planes):
        states += states
        states += plane.read(box)
    return SparseCells.of(states, box.left, box.top)


def _bit_planes(cells: SparseCells) -> list[Quadtree]:
    if cells.highest_state <= 1:
        return [Quadtree.holding(cells)]
    store, bits = Store(), range(cells.highest_state.bit_length())
    return [Quadtree.holding(cells.translated([state >> bit & 1 for state in range(256)]), store) for bit in bits]
