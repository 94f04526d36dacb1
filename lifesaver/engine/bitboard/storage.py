"""The planes of a board, in three kinds: plain cells, cells that age, and cells that decay.

Each takes the cells that a stepper makes alive, brings its planes to the next generation, and plans the step after.
"""

import hashlib
from abc import ABC, abstractmethod
from typing import Any

import numpy as np

from lifesaver.engine.bitboard.kernels.aging import elder_digits, grow_older
from lifesaver.engine.bitboard.kernels.decay import decay
from lifesaver.engine.bitboard.kernels.hashes import hash_tiles, sum_tiles
from lifesaver.engine.bitboard.kernels.planes import count_bits, count_differences
from lifesaver.engine.bitboard.kernels.tiles import (
    ALWAYS,
    NEXT_TWO_STEPS,
    ROWS_WITH_LEAD,
    STALE,
    TILE,
    Tiles,
    keep_fresh,
    plan,
)
from lifesaver.engine.bitboard.kernels.words import ALL, NONE, Words
from lifesaver.engine.bitboard.plane_layout import PlaneLayout, aligned_zeros
from lifesaver.engine.bitboard.steppers import Stepper, Transition
from lifesaver.engine.cells import Box, Cells
from lifesaver.jit import BoundKernel
from lifesaver.jit.simd.vectors import LANES

LANE_KEYS = np.frombuffer(hashlib.shake_128(b"lanes").digest(8 * LANES), np.uint64).copy()
NO_PLANES = np.zeros(0, np.uint64)
PLANE_SECONDS = 0.45e-9  # For each word of each plane that a step goes through.


class Storage(ABC):
    live: Words  # The cells in state 1.

    def __init__(self, layout: PlaneLayout, transition: Transition, plane_count: int) -> None:
        self._layout, self._transition = layout, transition
        self._state = layout.planes(plane_count)
        self.region, self.fresh = layout.planes(2)
        self.word_seconds = (plane_count + 1) * PLANE_SECONDS
        count = layout.size // TILE
        may_rest = layout.halo == 1  # Only near neighbors can wake a tile.
        schedule = np.full(count, NONE if may_rest else ALWAYS)
        checksums, hashes, active = np.zeros((3, count), np.uint64)
        self._tiles = Tiles(checksums, hashes, schedule, active, np.zeros(count + 2, np.int64), layout.stride)
        self._is_whole = np.zeros(count, np.bool_)  # Which tiles lie wholly in the region.
        self._prepared = False

    @property
    def occupied(self) -> Words:
        return self.live

    @property
    def digits(self) -> list[Words]:
        """The binary digits of each cell's state, lowest first."""
        return [self.live]

    @property
    def planes(self) -> list[Words]:
        """All of them, in an order that does not depend on the generation."""
        return list(self._state)

    @property
    def shared_planes(self) -> list[Words]:
        """Those that a step reads across the edges."""
        return [self.live]

    @property
    @abstractmethod
    def changes(self) -> int: ...

    @abstractmethod
    def _write(self, states: Cells, band: Box, written: Words) -> None:
        """Give the `written` cells their `states`."""

    @abstractmethod
    def _finisher(self) -> BoundKernel[int]:
        """The call that takes in `fresh`."""

    @abstractmethod
    def swap(self) -> None:
        """After a step, give the planes that take turns their new roles. Two swaps undo each other."""

    @abstractmethod
    def hasher(self) -> BoundKernel[int]:
        """The call that gives the hash of the planes in their present roles."""

    def step_calls(self, stepper: Stepper) -> list[BoundKernel[Any]]:
        """The calls that make the next step. The last gives the checksum of the new cells."""
        return [stepper.bound(self.live, self.fresh, self._tiles.awake, self._layout), self._finisher()]

    def keep_edges_awake(self) -> None:
        self._tiles.schedule[self._layout.edge_tiles()] = ALWAYS

    def edited(self) -> None:
        """Forget all that was known of which tiles rest."""
        self._prepared = False
        self._tiles.hashes[:] = STALE

    def write(self, states: Cells, band: Box) -> None:
        """Put the states that are not 0 in a box of the board. That stirs nothing and ages no one."""
        self._write(states, band, self._layout.packed(states, band.left) & self._rows(self.region, band))
        self.edited()

    def _rows(self, plane: Words, band: Box) -> Words:
        return self._layout.rows(plane)[band.top : band.bottom]

    def prepare(self) -> None:
        """Make the tiles ready for a step, if the planes have been edited."""
        if not self._prepared:
            self._is_whole[:] = np.bitwise_and.reduce(self.region.reshape(-1, TILE), axis=1) == ALL
            self._tiles.schedule[:] |= NEXT_TWO_STEPS
            plan(*self._tiles)
            self._prepared = True

    @property
    def awake_words(self) -> int:
        return TILE * int(self._tiles.awake[0]) if self._prepared else self._layout.size

    def checksum(self) -> int:
        return sum_tiles(self.live)


class PlainStorage(Storage):
    """The live cells of this generation and of the last."""

    _before: Words

    def __init__(self, layout: PlaneLayout, transition: Transition) -> None:
        super().__init__(layout, transition, 2)
        self.live, self._before = self._state
        tiles = self._tiles
        self._tiles_before = tiles._replace(checksums=tiles.checksums.copy(), hashes=tiles.hashes.copy())

    @property
    def planes(self) -> list[Words]:
        return [self.live, self._before]

    @property
    def changes(self) -> int:
        return count_differences(self.live, self._before, self.region)

    def _write(self, states: Cells, band: Box, written: Words) -> None:
        born = written & ~self._rows(self.live, band)
        self._rows(self.live, band)[:] |= born
        self._rows(self._before, band)[:] |= born

    def step_calls(self, stepper: Stepper) -> list[BoundKernel[Any]]:
        call = stepper.bound_to_keep(self.live, self._before, self.region, self._is_whole, self._tiles_before)
        return [call] if call else super().step_calls(stepper)

    def _finisher(self) -> BoundKernel[int]:
        return keep_fresh.bound(self.fresh, self._before, self.region, self._is_whole, *self._tiles_before)

    def swap(self) -> None:
        self.live, self._before = self._before, self.live
        self._tiles, self._tiles_before = self._tiles_before, self._tiles

    def hasher(self) -> BoundKernel[int]:
        return hash_tiles.bound(self.live, NO_PLANES, NO_PLANES, LANE_KEYS, self._tiles.hashes)


class AgingStorage(Storage):
    """The live cells, the changes of the last two steps, and the ages."""

    _changed: Words
    _spare: Words

    def __init__(self, layout: PlaneLayout, transition: Transition) -> None:
        self._jump = elder_digits(transition.max_age)
        super().__init__(layout, transition, len(self._jump) + 2)
        self.live, self._spare, self._changed = self._state[:3]

    @property
    def planes(self) -> list[Words]:
        return [*self._state[3:], self.live, self._changed]

    @property
    def shared_planes(self) -> list[Words]:
        return [self.live, self._changed]

    @property
    def changes(self) -> int:
        return count_bits(self._changed)

    def _write(self, states: Cells, band: Box, written: Words) -> None:
        born = written & ~self._rows(self.live, band)
        self._rows(self.live, band)[:] |= born
        self._rows(self._changed, band)[:] &= ~born

    def _finisher(self) -> BoundKernel[int]:
        return grow_older.bound(
            self.fresh, self.live, self._changed, self._spare, self._state[3:],
            aligned_zeros(TILE), aligned_zeros(2 * ROWS_WITH_LEAD),
            self._jump, self._transition.max_age, self._transition.neighbors,
            self.region, self._is_whole, *self._tiles,
        )  # fmt: skip

    def swap(self) -> None:
        self.live, self.fresh = self.fresh, self.live
        self._changed, self._spare = self._spare, self._changed

    def hasher(self) -> BoundKernel[int]:
        return hash_tiles.bound(self.live, self._changed, self._state[3:], LANE_KEYS, self._tiles.hashes)


class DecayStorage(Storage):
    """The digits of the states, and the cells that are alive, that are not empty, and that changed."""

    _occupied: Words
    _changed: Words

    def __init__(self, layout: PlaneLayout, transition: Transition) -> None:
        super().__init__(layout, transition, (transition.states - 1).bit_length() + 3)
        self.live, self._occupied, self._changed = self._state[-3:]

    @property
    def occupied(self) -> Words:
        return self._occupied

    @property
    def digits(self) -> list[Words]:
        return list(self._state[:-3])

    @property
    def changes(self) -> int:
        return count_bits(self._changed)

    def _write(self, states: Cells, band: Box, written: Words) -> None:
        """A state that the rule does not have counts as its last."""
        states = np.minimum(states, self._transition.states - 1)
        bits = [states & np.uint8(1 << digit) for digit in range(len(self.digits))]
        for plane, cells in zip([*self.digits, self.live], [*bits, (states == 1).view(np.uint8)], strict=True):
            self._rows(plane, band)[:] ^= (self._rows(plane, band) ^ self._layout.packed(cells, band.left)) & written
        self._rows(self._occupied, band)[:] |= written

    def _finisher(self) -> BoundKernel[int]:
        return decay.bound(
            self.fresh, self.live, self._state[:-3], self._occupied, self._changed,
            self._transition.states, self.region, *self._tiles,
        )  # fmt: skip

    def swap(self) -> None:
        """No planes take turns."""

    def hasher(self) -> BoundKernel[int]:
        return hash_tiles.bound(self.live, NO_PLANES, self._state[:-3], LANE_KEYS, self._tiles.hashes)


def storage_for(layout: PlaneLayout, transition: Transition) -> Storage:
    if transition.states > 2:
        return DecayStorage(layout, transition)
    return AgingStorage(layout, transition) if transition.max_age else PlainStorage(layout, transition)
