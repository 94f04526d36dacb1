"""A board that is being edited and run: its status, its past, and undo."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import count
from typing import Any, Generic, Protocol, TypeVar, cast

from lifesaver.editing.cancelling import Check, advance_fully
from lifesaver.editing.history import Census, History, Snapshot, too_many
from lifesaver.editing.worlds import World
from lifesaver.engine.cycles import CycleWatcher, Status, describe
from lifesaver.engine.universe import Universe

W = TypeVar("W", bound=World)
C = TypeVar("C")

STRIDES = 64  # A long way to a generation is gone in about so many parts, each a point of the chart.
LONGEST_COUNTED_WAY, LONGEST_COUNTED_STEP = 20_000, 64  # Up to these, every generation is counted for the chart.
MOST_COUNTED_CELLS = 50_000_000  # The population times the length of the way.


class Advancer(Protocol):
    """What advances a universe, and says how that is faring."""

    @property
    def status(self) -> Status: ...

    @property
    def period(self) -> int | None: ...

    def advance(self, generations: int, budget: float = math.inf) -> int: ...


@dataclass(frozen=True)
class UndoPoint:
    snapshot: Snapshot
    history: History
    revision: int
    extras: Any


class Session(Generic[W, C]):
    """Nothing here runs for long. `go_to` sets a `target`, and each call of `work` goes part of the way."""

    world: W
    generation: int
    universe: Universe
    history: History
    revision: int  # It tells one state of the work from another.
    _cells: C | None

    def __init__(self, world: W, cells: C) -> None:
        self.listeners: list[Callable[[], object]] = []
        self.running = False
        self.step_size = 1
        self.target: int | None = None
        self.loads = 0  # How often the cells have been replaced, which running them does not do.
        self._stride = 1
        self._revisions = count()
        self.replace_all(cells, world)

    def notify(self) -> None:
        for listener in list(self.listeners):
            listener()

    @property
    def cells(self) -> C:
        """The cells must not be changed. Give new ones to `edit`."""
        if self._cells is None:
            self._cells = self.world.cells_of(self.universe)
        return self._cells

    @property
    def outcome(self) -> Status:
        return self._advancer.status if self._has_run else Status.RUNNING

    @property
    def status(self) -> str:
        if self.outcome is not Status.RUNNING:
            return describe(self.outcome, self._advancer.period)
        if self.running:
            return "started"
        return "interrupted" if self._has_run else "waiting"

    @property
    def unsaved(self) -> bool:
        return self.revision != self._saved_revision

    def mark_saved(self) -> None:
        self._saved_revision = self.revision

    def _start(self, world: W, cells: C, generation: int) -> tuple[Universe, Advancer]:
        board = world.board(cells, generation)
        return board, CycleWatcher(board)

    def _load(self, snapshot: Snapshot) -> None:
        """If the cells cannot be run, it raises and changes nothing."""
        world, cells = cast(W, snapshot.world), snapshot.cells()
        self.universe, self._advancer = self._start(world, cells, snapshot.generation)
        self.world, self.generation = world, snapshot.generation
        self._cells = cells
        self._has_run = not snapshot.edited
        self.loads += 1

    # Running

    def set_running(self, running: bool) -> None:
        """Either way, it gives up a target."""
        self.running, self.target = running, None
        self.notify()

    def aim_at_next_step(self) -> None:
        stride = 1 if self._can_count(self.step_size, LONGEST_COUNTED_STEP) else self.step_size
        self._aim(self.generation + self.step_size, stride)

    def go_to(self, generation: int) -> None:
        generation = max(generation, self.history.earliest)
        nearest = self.history.snapshot_for(generation)
        if not nearest.generation <= self.generation <= generation:
            self._load(nearest)
        self.running = False
        way = generation - self.generation
        is_counted = generation > self.history.latest and self._can_count(way, LONGEST_COUNTED_WAY)
        part = 1 if is_counted else max(way // STRIDES, 1)
        exponent = part.bit_length() - 1
        self._aim(generation, stride=2**exponent)  # HashLife is fastest at powers of two.

    def _can_count(self, generations: int, most: int) -> bool:
        return generations <= most and generations * self.universe.population <= MOST_COUNTED_CELLS

    def _census(self) -> Census:
        return dict(zip(self.world.lines(), self.world.census(self.universe), strict=True))

    def _aim(self, target: int, stride: int) -> None:
        self.target = target if target > self.generation else None
        self._stride = stride

    def work(self, budget: float = math.inf) -> None:
        """Go toward the target for about `budget` seconds at most. Call `notify` after a batch of this."""
        assert self.target is not None
        edit = self.history.next_edit(self.generation)
        stop = min(self.target, edit.generation) if edit else self.target
        odd_part = (stop - self.generation) % self._stride
        generations = odd_part or self._stride
        if done := self._advancer.advance(generations, budget):
            self.generation += done
            self._cells, self._has_run = None, True
        if edit and self.generation == edit.generation:  # Running through the past meets its edits.
            self._load(edit)
        elif self.generation > self.history.latest:
            self.history.reach(self.generation, self._census())
            if self.history.wants_snapshot(self.generation):
                self.history.add_snapshot(self._snapshot())
        if self.generation == self.target:
            self.target = None

    def rerun(self, steps: int) -> Callable[[Check], Iterator[Universe]]:
        """A function that gives the board as it is now and after each further step. The session may go on meanwhile."""
        world, cells, generation, step_size = self.world, self._copy_of_cells(), self.generation, self.step_size

        def universes(check: Check) -> Iterator[Universe]:
            universe = self._spare_universe(world, cells, generation)
            yield universe
            for _ in range(steps):
                advance_fully(universe, step_size, check)
                yield universe

        return universes

    def _copy_of_cells(self) -> C:
        return self.cells

    def _spare_universe(self, world: W, cells: C, generation: int) -> Universe:
        return world.board(cells, generation)

    def _snapshot(self) -> Snapshot:
        known = self.history.snapshot_for(self.generation)
        if known.generation == self.generation:
            return known
        return Snapshot.of(self.world, self.cells, self.generation, edited=False)

    # Editing

    def edit(self, cells: C, world: W | None = None, generation: int | None = None) -> bool:
        """Change the cells, and perhaps the world with them, in one step that can be undone.

        With a `generation`, it begins a new game there. Returns whether anything changed.
        """
        when = self.generation if generation is None else generation
        edited = Snapshot.of(world or self.world, cells, when, edited=True)
        before = self._undo_point()
        drops_history = generation is not None and self.history.latest != when
        if edited.same_as(before.snapshot) and not drops_history:
            return False
        self._load(edited)
        census = self._census()
        self.history = self.history.branched(edited, census) if generation is None else History(edited, census)
        self._remember(before, changes_work=True)
        self.set_running(False)
        return True

    def replace_all(self, cells: C, world: W, generation: int = 0) -> None:
        """Another file's board. Undo does not reach back past it, or Save would put the old board in the new file."""
        start = Snapshot.of(world, cells, generation, edited=True)
        self._load(start)
        self.history = History(start, self._census())
        self._done: list[UndoPoint] = []
        self._undone: list[UndoPoint] = []
        self.revision = next(self._revisions)
        self.mark_saved()
        self.set_running(False)

    # Undo

    def _extras(self) -> Any:
        """What a kind of session keeps beside its cells, and wants undone with them."""

    def _restore_extras(self, extras: Any) -> None:
        pass

    def _undo_point(self) -> UndoPoint:
        now = self._snapshot()
        return UndoPoint(now, self.history.outline(now), self.revision, self._extras())

    def _remember(self, point: UndoPoint, *, changes_work: bool) -> None:
        self._done.append(point)
        while len(self._done) > 1 and too_many([each.snapshot for each in self._done]):
            del self._done[0]
        self._undone.clear()
        if changes_work:
            self.revision = next(self._revisions)

    def undo(self) -> None:
        self._shift(self._done, self._undone)

    def redo(self) -> None:
        self._shift(self._undone, self._done)

    def _shift(self, source: list[UndoPoint], target: list[UndoPoint]) -> None:
        if not source:
            return
        target.append(self._undo_point())
        point = source.pop()
        self._load(point.snapshot)
        self.history, self.revision = point.history, point.revision
        self._restore_extras(point.extras)
        self.set_running(False)
