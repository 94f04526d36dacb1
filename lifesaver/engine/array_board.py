"""The simplest board: a byte for each cell, stepped by a function that a rule gives. The board calls no kernel."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from lifesaver.engine.cells import Box, Cells, blank, bounding_box, cropped
from lifesaver.engine.cells.sparse import SparseCells
from lifesaver.engine.topology import Topology
from lifesaver.engine.universe import BatchedBoard

ROOM = 16  # To grow into, for each cell of the rule's reach.
STEP_OVERHEAD_SECONDS = 30e-6


class ArrayStep(NamedTuple):
    """All that an array board needs to know of a rule. Empty space must stay empty under it, unless it is bounded."""

    next_cells: Callable[[Cells, int], Cells]  # From the cells within a border as wide as `reach`, and the phase.
    reach: int = 1
    phases: int = 1  # The phase counts the generations, modulo this.
    cell_seconds: float = 20e-9
    decays: bool = False  # If so, only state 1 is alive.


class ArrayBoard(BatchedBoard):
    def __init__(
        self, step: ArrayStep, topology: Topology | None = None, first_generation: int = 0, usable: Cells | None = None
    ) -> None:
        self.generation = self.changes = 0
        self._step, self._topology, self._phase = step, topology, first_generation % step.phases
        self._usable = True if usable is None else usable > 0
        self._earlier_changes = int(step.phases > 1)
        self.box, self._cells = Box(0, 0, 0, 0), blank(0, 0)
        self._cover(self.box)

    def _cover(self, live: Box) -> None:
        """Move to a new array, with room around `live` along each axis that has no end."""
        reach, topology = self._step.reach, self._topology
        box = live.grown(ROOM * reach)
        if topology:
            box = topology.spanning(box)
        self.box, self._cells = box, cropped(self._cells, self.box, box)
        self._links = None
        if topology and topology.wraps:
            y, x = np.nonzero(np.pad(blank(box.width, box.height), reach, constant_values=1))
            source_x, source_y, exists = topology.sources(x - reach, y - reach, box)
            self._links = (y[exists], x[exists]), (source_y[exists], source_x[exists])

    def _keep_room(self) -> None:
        cells, reach, topology = self._cells, self._step.reach, self._topology
        edges = [] if topology and topology.width else [cells[:, :reach], cells[:, -reach:]]
        edges += [] if topology and topology.height else [cells[:reach], cells[-reach:]]
        if any(edge.any() for edge in edges) and (live := self.bounds):
            self._cover(live)

    @property
    def step_seconds(self) -> float:
        return STEP_OVERHEAD_SECONDS + self.box.area * self._step.cell_seconds

    def fingerprints(self, generations: int, *, rough: bool = False) -> list[int]:
        marks = []
        for _ in range(generations):
            self._take_step()
            marks.append(self.fingerprint())
        return marks

    def _take_step(self) -> None:
        self._keep_room()
        bordered = np.pad(self._cells, self._step.reach)
        if self._links:
            bordered[self._links[0]] = self._cells[self._links[1]]
        fresh = self._step.next_cells(bordered, self._phase) * self._usable
        changes = int(np.count_nonzero(fresh != self._cells))
        # Under rules that alternate, a board is at rest only if both leave it alone.
        self.changes, self._earlier_changes = changes or self._earlier_changes, changes * (self._step.phases > 1)
        self._cells, self._phase = fresh, (self._phase + 1) % self._step.phases
        self.generation += 1

    def put(self, cells: SparseCells) -> None:
        target = cells.bounds
        if target and self._topology:
            target = target.overlap(self._topology.box)
        if not target:
            return
        if not self.box.holds(target):
            self._cover(target.union(self.bounds or target))
        written = cells.read(self.box) * self._usable
        np.copyto(self._cells, written, where=written > 0)

    @property
    def population(self) -> int:
        return int(np.count_nonzero(self._cells))

    @property
    def bounds(self) -> Box | None:
        live = bounding_box(self._cells)
        return live and live.moved(self.box.left, self.box.top)

    def read(self, box: Box, level: int = 0) -> Cells:
        return self.cells().read(box, level) if level else cropped(self._cells, self.box, box)

    def cells(self) -> SparseCells:
        return SparseCells.of(self._cells, self.box.left, self.box.top)

    def snapshot(self) -> tuple[Cells, Box]:
        return (self._cells == 1).view(np.uint8) if self._step.decays else self._cells.copy(), self.box

    def differences(self, snapshot: tuple[Cells, Box]) -> int:
        box = self.box.union(snapshot[1])
        return int(np.count_nonzero(cropped(*self.snapshot(), box) != cropped(*snapshot, box)))

    def fingerprint(self, *, rough: bool = False) -> int:
        return hash((self.box, self._phase, self._cells.tobytes()))
