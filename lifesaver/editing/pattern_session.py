"""A pattern that is being built in the editor: its selection, its notes, and the engine that suits it."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from lifesaver.editing import operations
from lifesaver.editing.cancelling import Check, advance_fully
from lifesaver.editing.hashlife_advancer import HashLifeAdvancer
from lifesaver.editing.session import Advancer, Session, UndoPoint
from lifesaver.editing.worlds import LifeWorld
from lifesaver.engine.cells import Box
from lifesaver.engine.cells.sparse import SparseCells
from lifesaver.engine.hashlife.quadtree import Quadtree
from lifesaver.engine.topology import Topology
from lifesaver.engine.universe import Universe
from lifesaver.patterns.pattern import Pattern
from lifesaver.rules.algorithms import hashlife
from lifesaver.rules.lattice import Cell
from lifesaver.rules.rule import Rule
from lifesaver.rules.tables.history import cells_under

BLANK = Pattern()


def prepared(pattern: Pattern) -> SparseCells:
    """A pattern's cells in the form in which a session takes them at once. This may take a while."""
    cells = pattern.placed_cells()
    return Quadtree.holding(cells) if LifeWorld(pattern.rule, pattern.topology).leaps(cells) else cells


class PatternSession(Session[LifeWorld, SparseCells]):
    def __init__(self, world: LifeWorld | None = None, cells: SparseCells = BLANK.cells) -> None:
        self.selection: Box | None = None
        self.details = BLANK  # All that a file holds beside its cells and its rule.
        self._hashlife: HashLifeAdvancer | None = None  # It keeps what it has learned from edit to edit.
        self._joined: Topology | None = None
        self._described_at: int | None = None
        super().__init__(world or LifeWorld(), cells)

    def open(self, pattern: Pattern, cells: SparseCells) -> None:
        """`cells` are what `prepared` made of it."""
        self._hashlife = self._joined = None
        self.replace_all(cells, LifeWorld(pattern.rule, pattern.topology), pattern.generation)
        self.selection, self.details, self.step_size = None, pattern, 1
        self.notify()

    def pattern(self) -> Pattern:
        rule, topology, details, generation = self.world.rule, self.world.topology, self.details, self.generation
        marks = details.history if generation == details.generation else None  # They do not evolve here.
        return replace(details, cells=self.cells, rule=rule, topology=topology, generation=generation, history=marks)

    @property
    def described(self) -> tuple[str, str, str]:
        """The name, the author, and the notes with any text that followed the file's cells."""
        details = self.details
        return details.name, details.author, "\n".join(filter(None, [details.notes, details.postscript]))

    def roomy_size(self) -> tuple[int, int]:
        """The board's size. Along an axis without end, one that holds the pattern."""
        topology, box, live = self.world.topology, self.world.fill_box, self.universe.bounds
        width, height = (topology.width, topology.height) if topology else (0, 0)
        return (
            width or max(box.width, live.width + operations.ROOM if live else 0),
            height or max(box.height, live.height + operations.ROOM if live else 0),
        )

    def with_wrap(self, wrap: bool) -> Topology:
        """The board with its edges joined or parted. They join again as they last did, with any twist or shift."""
        topology, joined = self.world.topology or Topology.plane(*self.roomy_size()), self._joined
        if topology.wraps:
            self._joined = topology
        elif wrap and joined and joined.with_wrap(False) == topology:
            return joined
        return topology.with_wrap(wrap)

    def part(self, box: Box | None) -> SparseCells:
        """The cells in a box, or all of them. They share nothing with the board, so any thread may work on them."""
        return (self.cells.within(box) if box else self.cells).detached()

    def _copy_of_cells(self) -> SparseCells:
        return self.part(None)

    # The engine

    @property
    def cells(self) -> SparseCells:
        self._wait_for_hashlife()
        return super().cells

    def _wait_for_hashlife(self) -> None:
        if self._hashlife:
            self._hashlife.wait_for_room()

    def _start(self, world: LifeWorld, cells: SparseCells, generation: int) -> tuple[Universe, Advancer]:
        if world.leaps(cells):
            return self._start_hashlife(world, cells, generation)
        return super()._start(world, cells, generation)

    def _start_hashlife(self, world: LifeWorld, cells: SparseCells, generation: int) -> tuple[Universe, Advancer]:
        self._wait_for_hashlife()
        if not self._hashlife or self._hashlife.rule != world.rule:
            self._hashlife = HashLifeAdvancer(world.rule)
        self._hashlife.universe.restore(cells, generation)
        return self._hashlife.universe, self._hashlife

    def _spare_universe(self, world: LifeWorld, cells: SparseCells, generation: int) -> Universe:
        if world.leaps(cells, self.step_size):
            return hashlife(world.rule, cells, generation)
        return world.board(cells, generation)

    def advanced(self, cells: SparseCells, check: Check) -> SparseCells:
        """These cells after one step, as if there were no others."""
        universe = self._spare_universe(self.world, cells, self.generation)
        advance_fully(universe, self.step_size, check)
        return universe.cells()

    def _aim(self, target: int, stride: int) -> None:
        """Single steps of a small pattern go to a board, which is quicker at them and notices cycles."""
        super()._aim(target, stride)
        leaps = self.world.leaps(self.universe, stride)
        if self.target is not None and leaps != (self._advancer is self._hashlife):
            start = self._start_hashlife if leaps else self._start
            self.universe, self._advancer = start(self.world, self.cells, self.generation)

    # Steps that can be undone

    def _undo_point(self) -> UndoPoint:
        self._wait_for_hashlife()
        return super()._undo_point()

    def _extras(self) -> tuple[Box | None, Pattern]:
        return self.selection, self.details

    def _restore_extras(self, extras: tuple[Box | None, Pattern]) -> None:
        self.selection, self.details = extras

    def select(self, box: Box | None) -> None:
        if box and self.world.topology:
            box = box.overlap(self.world.topology.box)
        if box != self.selection:
            self._remember(self._undo_point(), changes_work=False)
            self.selection = box
            self.notify()

    def edit_and_select(self, cells: SparseCells, box: Box | None) -> None:
        if not self.edit(cells):
            self.select(box)
        elif box != self.selection:
            self.selection = box
            self.notify()

    def describe(self, name: str, author: str, notes: str) -> None:
        """Typing that nothing interrupts is one step to undo."""
        if (name, author, notes) == self.described:
            return
        if self._described_at != self.revision or not self.unsaved:
            self._remember(self._undo_point(), changes_work=True)
            self._described_at = self.revision
        if notes != self.described[2]:
            self.details = replace(self.details, notes=notes, postscript="")
        self.details = replace(self.details, name=name, author=author)
        self.notify()

    def paint(self, places: Iterable[Cell], state: int) -> None:
        x, y = np.array(list(places), np.int64).reshape(-1, 2).T
        if self.world.topology:
            box = self.world.topology.box
            inside = (x >= box.left) & (x < box.right) & (y >= box.top) & (y < box.bottom)
            x, y = x[inside], y[inside]
        self.edit(operations.painted(self.cells, x, y, state))

    def start_over(self, cells: SparseCells) -> None:
        """What is drawn on a cleared board is no longer the work of the file's author."""
        if self.edit(cells, generation=0):
            self.selection, self.details = None, BLANK
            self.notify()

    def cells_kept_in(self, rule: Rule, topology: Topology | None) -> SparseCells:
        """Without those that the rule has no state for, and those beyond the board."""
        cells = operations.in_states(cells_under(rule, self.cells, self.world.rule), rule.states)
        return operations.centered_if_outside(cells, topology.box).within(topology.box) if topology else cells

    def set_world(self, rule: Rule, topology: Topology | None) -> None:
        if self.edit(self.cells_kept_in(rule, topology), LifeWorld(rule, topology)) and self.selection:
            self.selection = None
            self.notify()
