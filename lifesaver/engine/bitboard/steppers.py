"""The ways of working out which cells are alive next. A rule family picks one, and a board runs it."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lifesaver.engine.bitboard.kernels.circuit import WIRE, step_by_circuit
from lifesaver.engine.bitboard.kernels.counts import SUMS, method_for, rule_terms, step_and_keep, step_by_counts
from lifesaver.engine.bitboard.kernels.ranges import step_by_ranges
from lifesaver.engine.bitboard.kernels.tiles import Flags, Tiles
from lifesaver.engine.bitboard.kernels.words import ALL, WORD_BITS, Words
from lifesaver.engine.bitboard.plane_layout import PlaneLayout, aligned_zeros
from lifesaver.engine.cells import Box, Cells, Ints
from lifesaver.engine.circuit import ONE, paired_circuit_for
from lifesaver.jit import BoundKernel

Limits = tuple[tuple[int, int], ...]  # Pairs of a lowest and a highest count.


class Stepper(ABC):
    reach: int  # How many cells away a neighbor can be.
    word_seconds: float  # The time for 64 cells, on a modest processor.

    @abstractmethod
    def bound(self, cells: Words, fresh: Words, awake: Ints, layout: PlaneLayout) -> BoundKernel[None]:
        """A call that writes to `fresh` the cells that the rule makes alive, at least in the awake tiles.

        See `kernels/tiles.py` for those.
        """

    def bound_to_keep(
        self, cells: Words, older: Words, region: Words, is_whole: Flags, tiles: Tiles
    ) -> BoundKernel[int] | None:
        """A quicker call, if there is one, that also does the work of `keep_fresh`."""
        return None


class Transition(NamedTuple):
    """All that a board needs to know of a rule."""

    steppers: Sequence[Stepper]  # One, or two that take turns.
    states: int = 2
    max_age: int = 0
    neighbors: int = 8  # Those that stir a cell and so age it: 8, 6 or 4.

    @property
    def reach(self) -> int:
        return max(stepper.reach for stepper in self.steppers)


class CountStepper(Stepper):
    """For rules that go by the number of a cell's 8, 6 or 4 nearest neighbors."""

    reach = 1
    word_seconds = 1.2e-9

    def __init__(self, birth: frozenset[int], survival: frozenset[int], neighbors: int) -> None:
        self._terms, self._method = rule_terms(birth, survival, neighbors), method_for(birth, survival, neighbors)
        self._sums = aligned_zeros(2 * SUMS)

    def bound(self, cells: Words, fresh: Words, awake: Ints, layout: PlaneLayout) -> BoundKernel[None]:
        return step_by_counts.bound(cells, fresh, awake, layout.stride, self._sums, self._terms, self._method)

    def bound_to_keep(
        self, cells: Words, older: Words, region: Words, is_whole: Flags, tiles: Tiles
    ) -> BoundKernel[int]:
        return step_and_keep.bound(cells, self._sums, self._terms, self._method, older, region, is_whole, *tiles)


class TableStepper(Stepper):
    """For any rule of the nine cells."""

    reach = 1

    def __init__(self, table: bytes) -> None:
        self._circuit = paired_circuit_for(table)
        self._wires = aligned_zeros(self._circuit.wire_count * WIRE)
        self._wires[ONE * WIRE : (ONE + 1) * WIRE] = ALL
        self.word_seconds = 2e-9 + 0.2e-9 * len(self._circuit.gates)

    def bound(self, cells: Words, fresh: Words, awake: Ints, layout: PlaneLayout) -> BoundKernel[None]:
        gates, result, _ = self._circuit
        return step_by_circuit.bound(cells, fresh, awake, layout.stride, gates, result, self._wires)


class RangeStepper(Stepper):
    """For rules that go by the number of live cells under `mask`, a square array that is centered on the cell."""

    def __init__(self, mask: Cells, birth: Limits, survival: Limits) -> None:
        self.reach = len(mask) // 2
        # A summed-area table is read only at the corners of the mask's shape.
        weights = np.diff(np.diff(np.pad(mask.astype(np.int64), 1), axis=0), axis=1)
        y, x = np.nonzero(weights)
        self._corners = np.column_stack((x - self.reach - 1, y - self.reach - 1, weights[y, x])).astype(np.int64)
        self._limits = np.array([*birth, *survival], np.int64)
        self._birth_pairs = len(birth)
        self._sums = np.zeros(0, np.uint32)
        self.word_seconds = 40e-9 + 6e-9 * len(self._corners) + 10e-9 * len(self._limits)

    def bound(self, cells: Words, fresh: Words, awake: Ints, layout: PlaneLayout) -> BoundKernel[None]:
        length = WORD_BITS * (layout.words + 2 * (self.reach // WORD_BITS + 1))
        needed = length * (2 * self.reach + 3)
        if len(self._sums) < needed:
            self._sums = aligned_zeros(needed // 2).view(np.uint32)
        counts, sums = self._sums[:length], self._sums[length:]
        return step_by_ranges.bound(
            cells, fresh, layout.origin, layout.stride, layout.words, layout.height, self.reach,
            self._corners, self._limits, self._birth_pairs, sums, counts,
        )  # fmt: skip

    def alive_next(self, alive: Cells) -> Cells:
        """The same by numpy alone, from a 1 for each live cell within a border as wide as `reach`."""
        reach = self.reach
        height, width = alive.shape[0] - 2 * reach, alive.shape[1] - 2 * reach
        sums = np.pad(alive, (1, 0)).cumsum(0, np.int32).cumsum(1, np.int32)
        counts = np.zeros((height, width), np.int32)
        for x, y, weight in self._corners.tolist():
            counts += weight * sums[Box(x + reach + 1, y + reach + 1, width, height).slices]
        fresh, is_alive = np.zeros((height, width), np.bool_), alive[reach:-reach, reach:-reach]
        for index, (lowest, highest) in enumerate(self._limits.tolist()):
            fresh |= (is_alive == (index >= self._birth_pairs)) & (lowest <= counts) & (counts <= highest)
        return fresh.view(np.uint8)
