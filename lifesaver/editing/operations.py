"""What the editor does to cells. Each function gives new cells and leaves the old as they are."""

from dataclasses import dataclass

import numpy as np

from lifesaver.editing.turning import Motion, transformed
from lifesaver.editing.worlds import LifeWorld
from lifesaver.engine.cells import Box, Cells, Ints, scatter
from lifesaver.engine.cells.sparse import SparseCells
from lifesaver.engine.topology import Surface, Topology, parse_topology
from lifesaver.rules.lattice import Cell, Lattice
from lifesaver.rules.rule import Rule

ROOM = 40  # Cells to spare on a board that is sized for a pattern.


@dataclass(frozen=True, eq=False)
class Block:
    """Some cells and a box around them: a selection that has been lifted, or a stamp."""

    cells: SparseCells
    box: Box

    @classmethod
    def around(cls, cells: SparseCells) -> "Block":
        return cls(cells, cells.bounds or Box(0, 0, 1, 1))

    @property
    def middle(self) -> Cell:
        return self.box.left + self.box.width // 2, self.box.top + self.box.height // 2

    def moved(self, dx: int, dy: int) -> "Block":
        return Block(self.cells.moved(dx, dy), self.box.moved(dx, dy))

    def centered_on(self, cell: Cell) -> "Block":
        return self.moved(cell[0] - self.middle[0], cell[1] - self.middle[1])

    def transformed(self, motion: Motion, lattice: Lattice) -> "Block":
        """About its middle, rounded so that the opposite motion brings it back."""
        box = self.box
        cells = transformed(self.cells.moved(-box.left, -box.top), motion, lattice)
        corners_x, corners_y = np.meshgrid((0, box.width - 1), (0, box.height - 1))
        frame = _box_around(*motion(lattice, corners_x, corners_y))
        if frame.area > box.area and cells.bounds:  # A slanted box would grow with each turn.
            frame = cells.bounds
        left = box.left + _half_toward_zero(box.width - frame.width)
        top = box.top + _half_toward_zero(box.height - frame.height)
        return Block(cells, frame).moved(left - frame.left, top - frame.top)


def _half_toward_zero(number: int) -> int:
    return number // 2 if number >= 0 else -(-number // 2)


def _box_around(x: Ints, y: Ints) -> Box:
    left, top = int(x.min()), int(y.min())
    return Box(left, top, int(x.max()) - left + 1, int(y.max()) - top + 1)


def box_between(corner: Cell, opposite: Cell) -> Box:
    return Box(*corner, 1, 1).union(Box(*opposite, 1, 1))


def painted(cells: SparseCells, x: Ints, y: Ints, state: int) -> SparseCells:
    """State 0 erases."""
    if not len(x):
        return cells
    box = _box_around(x, y)
    old_x, old_y, old_states = cells.within(box).points()
    states = np.append(old_states, np.full(len(x), state))
    repainted = SparseCells.of_points(np.append(old_x, x), np.append(old_y, y), states)
    return cells.without(box).overlaid(repainted)


def in_states(cells: SparseCells, states: int) -> SparseCells:
    if cells.highest_state < states:
        return cells
    x, y, old = cells.points()
    return SparseCells.of_points(x, y, np.where(old < states, old, 0))


def centered_if_outside(cells: SparseCells, box: Box) -> SparseCells:
    if not cells.bounds or box.holds(cells.bounds):
        return cells
    return Block.around(cells).centered_on((0, 0)).cells


def landed(stamp: SparseCells, world: LifeWorld) -> SparseCells:
    """What lies over an edge goes round it where edges join, and is otherwise left out."""
    stamp = in_states(stamp, world.rule.states)
    topology = world.topology
    if topology and stamp.bounds and not topology.box.holds(stamp.bounds):
        x, y, states = stamp.points()
        x, y, exists = topology.wrapped(x, y)
        stamp = SparseCells.of_points(x[exists], y[exists], states[exists])
    return stamp


def slid_inside(block: Block, world: LifeWorld) -> Block:
    """Moved no further than it takes to lose none of its cells over an edge, or to lose the fewest."""
    live, board = block.cells.bounds, world.topology and world.topology.box
    if not live or not board or landed(block.cells, world).population == block.cells.population:
        return block
    dx = _clamped(0, board.left - live.left, board.right - live.right)
    return block.moved(dx, _clamped(0, board.top - live.top, board.bottom - live.bottom))


def _clamped(number: int, one_end: int, other_end: int) -> int:
    return sorted((number, one_end, other_end))[1]


def stamped(cells: SparseCells, stamp: SparseCells, world: LifeWorld) -> SparseCells:
    return landed(stamp, world).laid_over(cells)


def scattered(box: Box, count: int, rule: Rule) -> SparseCells:
    soup = scatter(np.random.default_rng(), box.width, box.height, count)
    return SparseCells.of(rule.start_from(soup), box.left, box.top)


def upright(picture: Cells, lattice: Lattice) -> SparseCells:
    """Cells that look as the picture does, on any lattice."""
    height, width = picture.shape
    return SparseCells.of(lattice.slanted(picture, Box(0, 0, width, height)))


def topology_of(surface: Surface, width: int, height: int) -> Topology | None:
    if surface is Surface.SPHERE:
        width = height = max(width, height)
    return parse_topology(f"{surface.value}{width},{height}")


def grown_to(topology: Topology, width: int, height: int) -> Topology:
    """With room for a pattern of this size. An axis without end stays so."""
    width = topology.width and max(topology.width, width + ROOM)
    height = topology.height and max(topology.height, height + ROOM)
    if topology.surface is Surface.SPHERE:
        width = height = max(width, height)
    return topology.resized(width, height)
