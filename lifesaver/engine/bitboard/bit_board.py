"""A board of fixed size, with its cells, their ages and their decay in bit planes."""

from typing import Any

import numpy as np

from lifesaver.engine.bitboard.kernels.planes import count_bits, count_by_squares, count_differences
from lifesaver.engine.bitboard.kernels.words import WORD_BITS, Words
from lifesaver.engine.bitboard.plane_layout import Halo, PlaneLayout
from lifesaver.engine.bitboard.steppers import Transition
from lifesaver.engine.bitboard.storage import storage_for
from lifesaver.engine.cells import Box, Cells, blank, bounding_box
from lifesaver.engine.cells.density import Density
from lifesaver.engine.cells.runs import Runs
from lifesaver.engine.cells.sparse import CELLS_PER_RUN, SparseCells
from lifesaver.engine.topology import Topology
from lifesaver.engine.universe import BATCH, BatchedBoard
from lifesaver.jit import BoundKernel
from lifesaver.jit.repeating import Rounds

CALL_SECONDS = 0.5e-6  # What it costs to call a kernel in a batch, however small the board.
RESTING_WORD_SECONDS = 0.05e-9
BAND_CELLS = 2**22  # Cells are put a band at a time, to bound the memory that it takes.


class BitBoard(BatchedBoard):
    def __init__(
        self,
        box: Box,
        transition: Transition,
        topology: Topology | None = None,
        phase: int = 0,
        usable: Cells | None = None,
    ) -> None:
        """`phase` says which of the transition's steppers comes first."""
        self.box, self.generation = box, 0
        self._steppers = [*transition.steppers[phase:], *transition.steppers[:phase]]
        self._layout = layout = PlaneLayout(box.width, box.height, transition.reach)
        self._storage = storage = storage_for(layout, transition)
        layout.rows(storage.region)[:] = layout.packed(
            np.ones((1, box.width), np.uint8) if usable is None else usable, 0
        )
        self._halo = Halo(layout, box, topology) if topology and topology.wraps else None
        self._earlier_changes, self._is_new = 0, True
        self._parity = 0  # After two steps, the planes and the steppers are back in their roles.
        self._rounds: dict[tuple[int, bool], Rounds] = {}  # By the parity, and by whether they only give checksums.
        self._hashers: dict[int, BoundKernel[int]] = {}  # By the parity.

        self._word_seconds = max(stepper.word_seconds for stepper in self._steppers) + storage.word_seconds
        self._fixed_seconds = 2 * CALL_SECONDS + layout.size * RESTING_WORD_SECONDS
        if self._halo:
            storage.keep_edges_awake()
            self._fixed_seconds += len(storage.shared_planes) * (CALL_SECONDS + self._halo.seconds)

    @property
    def step_seconds(self) -> float:
        return self._fixed_seconds + self._storage.awake_words * self._word_seconds

    def fingerprints(self, generations: int, *, rough: bool = False) -> list[int]:
        if len(self._steppers) == 1:
            return self._run(generations, rough)
        parity = self._parity
        marks = self._run(generations - 1, rough)
        self._earlier_changes = self._storage.changes or int(self._is_new)
        marks += self._run(1, rough)
        return [mark + (parity + step) % 2 for step, mark in enumerate(marks, 1)]

    def _run(self, steps: int, rough: bool) -> list[int]:
        self._storage.prepare()
        key = self._parity, rough
        if key not in self._rounds:
            self._rounds[key] = Rounds([self._calls(self._parity + step, rough) for step in (0, 1)], BATCH)
        marks = self._rounds[key].run(steps)
        if steps % 2:
            self._storage.swap()
            self._parity ^= 1
        self._is_new = self._is_new and not steps
        self.generation += steps
        return marks

    def _calls(self, parity: int, rough: bool) -> list[BoundKernel[Any]]:
        """Those of one step. It leaves the planes in the roles that they have after that step."""
        storage, stepper = self._storage, self._steppers[parity % len(self._steppers)]
        calls: list[BoundKernel[Any]] = []
        if self._halo:
            calls += map(self._halo.filler, storage.shared_planes)
        calls += storage.step_calls(stepper)
        storage.swap()
        return calls if rough else [*calls, storage.hasher()]

    def put(self, cells: SparseCells) -> None:
        target = cells.bounds and cells.bounds.overlap(self.box)
        if not target:
            return
        band_height = max(BAND_CELLS // self.box.width, 1)
        for top in range(target.top, target.bottom, band_height):
            band = Box(target.left, top, target.width, min(band_height, target.bottom - top))
            self._storage.write(cells.read(band), band.moved(-self.box.left, -self.box.top))

    def copy_from(self, other: "BitBoard") -> None:
        """Take over all that another board holds within this one's box. Their left edges must be whole words apart."""
        mine, theirs = self._word_box(self.box.left), other._word_box(self.box.left)
        shared = mine.overlap(theirs)
        if not shared:
            return
        here, there = shared.moved(-mine.left, -mine.top).slices, shared.moved(-theirs.left, -theirs.top).slices
        mask = self._layout.rows(self._storage.region)[here] & other._layout.rows(other._storage.region)[there]
        for target, source in zip(self._storage.planes, other._storage.planes, strict=True):
            self._layout.rows(target)[here] |= other._layout.rows(source)[there] & mask
        self._storage.edited()

    def _word_box(self, origin: int) -> Box:
        return Box((self.box.left - origin) // WORD_BITS, self.box.top, self._layout.words, self.box.height)

    @property
    def population(self) -> int:
        """Every cell that is not empty, as Golly counts."""
        return count_bits(self._storage.occupied)

    @property
    def bounds(self) -> Box | None:
        words = self._layout.rows(self._storage.occupied)
        columns = np.unpackbits(np.bitwise_or.reduce(words).view(np.uint8), bitorder="little")
        across = bounding_box(columns[None])
        if across is None:
            return None
        rows = np.flatnonzero(np.bitwise_or.reduce(words, axis=1))
        top, bottom = int(rows[0]), int(rows[-1]) + 1
        return Box(self.box.left + across.left, self.box.top + top, across.width, bottom - top)

    def occupied_words(self) -> Runs:
        """A run over each word that is not empty, counted from the corner of `box`: a rough outline of the cells."""
        y, word = np.nonzero(self._layout.rows(self._storage.occupied))
        return Runs(word * WORD_BITS, y, np.full(len(y), WORD_BITS), np.ones(len(y), np.uint8))

    def read(self, box: Box, level: int = 0) -> Cells:
        if level:
            density = Density(box, level)
            self.count_into(density)
            return density.shares()
        if box.area and self.box.holds(box):
            return np.ascontiguousarray(self._states_in(box))
        cells = blank(box.width, box.height)
        self.read_into(cells, box)
        return cells

    def read_into(self, cells: Cells, box: Box) -> None:
        if shared := box.overlap(self.box):
            cells[shared.moved(-box.left, -box.top).slices] = self._states_in(shared)

    def _states_in(self, box: Box) -> Cells:
        box = box.moved(-self.box.left, -self.box.top)
        *lower, highest = self._storage.digits
        states = self._layout.unpacked(highest, box)
        for plane in reversed(lower):
            states += states
            states += self._layout.unpacked(plane, box)
        return states

    def count_into(self, density: Density) -> None:
        if squares := density.part_over(self.box):
            layout, area = self._layout, squares.cells.moved(-self.box.left, -self.box.top)
            count_by_squares(
                self._storage.occupied, layout.origin + area.top, layout.stride, area.left, area.width, area.height,
                squares.counts, squares.counts.shape[1], squares.level, squares.skip_x, squares.skip_y,
            )  # fmt: skip

    def cells(self) -> SparseCells:
        bounds = self.bounds
        if bounds and bounds.area <= self.population * CELLS_PER_RUN:
            return SparseCells.of(self.read(bounds), bounds.left, bounds.top)
        return SparseCells.of_runs(self.runs(), self.box.left, self.box.top)

    def runs(self) -> Runs:
        """The cells, counted from the corner of `box`. Only the words that hold any are unpacked."""
        y, word = np.nonzero(self._layout.rows(self._storage.occupied))
        states = np.zeros((len(y), WORD_BITS), np.uint8)
        for digit, plane in enumerate(self._storage.digits):
            packed = self._layout.rows(plane)[y, word].view(np.uint8)
            states |= np.unpackbits(packed, bitorder="little").reshape(states.shape) << digit
        bit, index, length, state = Runs.of_array(states)
        return Runs(word[index] * WORD_BITS + bit, y[index], length, state).joined()

    @property
    def changes(self) -> int:
        """Under rules that alternate, a board is at rest only if both leave it alone."""
        return self._storage.changes or self._earlier_changes

    def snapshot(self) -> Words:
        return self._storage.live.copy()

    def differences(self, snapshot: Words) -> int:
        return count_differences(self._storage.live, snapshot, self._storage.region)

    def live_words(self, origin: int) -> tuple[Box, Words]:
        """A copy of the live cells' words, and their box in words from x = `origin`."""
        return self._word_box(origin), self._layout.rows(self._storage.live).copy()

    def fingerprint(self, *, rough: bool = False) -> int:
        if not rough and self._parity not in self._hashers:
            self._hashers[self._parity] = self._storage.hasher()
        mark = self._storage.checksum() if rough else self._hashers[self._parity]()
        return mark + self._parity % len(self._steppers)
