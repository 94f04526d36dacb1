"""The universe that the ecosystem kernel steps. ecosystem/states.py says what its states mean."""

import math

import numpy as np
from numpy.typing import NDArray

from lifesaver.ecosystem import kernels
from lifesaver.ecosystem.conditions import Conditions
from lifesaver.ecosystem.kernels import Words
from lifesaver.ecosystem.states import occupant_of, states_of
from lifesaver.engine.bitboard.kernels.hashes import hash_words
from lifesaver.engine.cells import Box, Cells
from lifesaver.engine.cells.sparse import SparseCells
from lifesaver.engine.universe import BatchedBoard, affordable

SECONDS_PER_STEP, SECONDS_PER_CELL = 2e-5, 1.2e-8


class EcosystemBoard(BatchedBoard):
    def __init__(self, conditions: Conditions, drawn: Words | None = None, generation: int = 0) -> None:
        self.conditions, self.generation = conditions, generation
        region, fate = conditions.region, conditions.fate
        self._states: SparseCells | None = None  # What `cells` last gave, until something changes.
        self.box = region.frame
        self.step_seconds = SECONDS_PER_STEP + SECONDS_PER_CELL * self.box.area
        self._cells, self._before = np.zeros((2, self.box.height + 2, self.box.width + 2), np.uint64)
        if drawn is not None:
            _inner(self._cells)[:] = region.on_board(drawn)
        _inner(self._cells)[region.on_board(region.usable) == 0] = kernels.UNLIVABLE
        self._before[:] = self._cells
        offsets = np.array([dy * (self.box.width + 2) + dx for dx, dy in region.neighborhood.offsets], np.int32)
        self._tables = conditions.traits(), conditions.diet(), offsets, np.zeros(16, np.int32)
        self._birth, self._death = (sum(1 << count for count in counts) for counts in (fate.birth, fate.death))

    def advance(self, generations: int, budget: float = math.inf) -> int:
        generations = affordable(generations, budget, self.step_seconds)
        neighbors = len(self.conditions.region.neighborhood.offsets)
        for _ in range(generations):
            if self.conditions.region.wrap:
                self._join_edges()
            self.generation += 1
            kernels.advance_ecosystem(
                self._cells, self._before, *self._tables, neighbors,
                self.box.width, self.box.height, self.box.left, self.box.top,
                self._birth, self._death, self.conditions.seed, self.generation % 2**31,
            )  # fmt: skip
            self._cells, self._before = self._before, self._cells
        self._states = None
        return generations

    def _join_edges(self) -> None:
        cells, shift = self._cells, self.conditions.region.edge_shift
        cells[1:-1, 0] = np.roll(cells[1:-1, -2], -shift)
        cells[1:-1, -1] = np.roll(cells[1:-1, 1], shift)
        cells[0], cells[-1] = cells[-2], cells[1]

    def words(self) -> Words:
        """The cells as drawn."""
        region = self.conditions.region
        return np.asarray(region.drawn(_inner(self._cells)) * region.usable)

    def states(self) -> Cells:
        """Those of the whole `box`."""
        return states_of(_inner(self._cells), self.conditions)

    def cells(self) -> SparseCells:
        if self._states is None:
            self._states = self.conditions.region.in_the_plane(states_of(self.words(), self.conditions))
        return self._states

    def read(self, box: Box, level: int = 0) -> Cells:
        return self.cells().read(box, level)

    def put(self, cells: SparseCells) -> None:
        region = self.conditions.region
        x, y, states = cells.points()
        rows, columns, inside = region.unwrapped.places_of(x, y)
        used, which = np.unique(states[inside], return_inverse=True)
        words = [occupant_of(state, self.conditions).word(self.conditions) for state in used.tolist()]
        board_rows = region.lattice.y_of(columns, rows) % self.box.height
        _inner(self._cells)[board_rows, columns] = np.array(words, np.uint64)[which]
        self._states = None

    @property
    def bounds(self) -> Box | None:
        return self.cells().bounds

    def snapshot(self) -> NDArray[np.uint16]:
        """What can be seen of each cell, which leaves out its timer."""
        return np.asarray(_inner(self._cells).astype(np.uint16) & 2**kernels.TIMER_SHIFT - 1)

    @property
    def population(self) -> int:
        return int(np.count_nonzero(self.snapshot() & 7 == kernels.INHABITED))

    def differences(self, snapshot: NDArray[np.uint16]) -> int:
        return int(np.count_nonzero(self.snapshot() != snapshot))

    @property
    def changes(self) -> int:
        return int(np.count_nonzero(_without_birth(self._cells) != _without_birth(self._before)))

    def fingerprint(self, *, rough: bool = False) -> int:
        return hash_words(_without_birth(self._cells))

    def fingerprints(self, generations: int, *, rough: bool = False) -> list[int]:
        marks = []
        for _ in range(generations):
            self.advance(1)
            marks.append(self.fingerprint())
        return marks


def _inner(cells: Words) -> Words:
    """Without the border."""
    return cells[1:-1, 1:-1]


def _without_birth(cells: Words) -> Words:
    """The generation of birth does not count when states are compared."""
    return np.asarray(_inner(cells) & 2**kernels.BORN_SHIFT - 1)
