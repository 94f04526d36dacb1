"""The guard against flashes: no large area may swing in brightness more than three times a second.

It watches what is shown. Where one more swing would be too many, it holds the cells, and then lets them go on more
slowly. If the swings are strong, it holds the camera too. A swing is a change of some height, the other way from the
last.
"""

import math

import numpy as np
from numpy.typing import NDArray

from lifesaver.jit import kernel, kernels_ready
from lifesaver.paint.arithmetic import Floats
from lifesaver.paint.brightness import TILES

SWING, STRONG_SWING = 0.044, 0.09  # Of full luminance, over a ninth of the screen. WCAG counts from 0.1.
SECOND = 1.05
SAFE_SWINGS_A_SECOND = 1.7  # What a scene with strong swings is slowed to.
GENTLEST_SLOWING = 0.7  # For weak swings, which any soup may have by chance in a close-up.
RECOVERY_SECONDS = 3.0  # In so long without a swing, the pace grows by a factor of e.
SLOWEST_PACE = 0.001


SMALL_PICTURE = 240  # Pixels, on the shorter side. A ninth of it is no large area, and its few cells swing by chance.


# What is kept for an area: its extremes since the last swing, which way that went, and when the last three were.
LOW, HIGH, DIRECTION, SWINGS, KEPT = 0, 1, 2, 3, 6
NEVER = -1e9


@kernel
def follow_swings(areas: NDArray[np.float64], tiles: Floats, side: int, height: float, now: float) -> float:
    """An area is any square of tiles. Of those that turn now, gives the latest start of their last three swings."""
    across, latest = TILES - side + 1, NEVER
    assert len(areas) >= KEPT * across * across
    assert len(tiles) >= TILES * TILES
    for area in range(across * across):
        at, level = KEPT * area, 0.0
        for tile in range(side * side):
            level += tiles[(area // across + tile // side) * TILES + area % across + tile % side] / (side * side)
        low, high = min(areas[at + LOW], level), max(areas[at + HIGH], level)
        if high - low >= height:
            direction = 1 if level == high else -1
            if direction != areas[at + DIRECTION]:
                areas[at + SWINGS], areas[at + SWINGS + 1] = areas[at + SWINGS + 1], areas[at + SWINGS + 2]
                latest = max(latest, areas[at + SWINGS])
            areas[at + DIRECTION], areas[at + SWINGS + 2], low, high = direction, now, level, level
        areas[at + LOW], areas[at + HIGH] = low, high
    return latest


class FlashGuard:
    def __init__(self, shorter_side: int) -> None:
        self._side = 2 if shorter_side >= SMALL_PICTURE else 4
        self._by_swings, self._by_strong_swings = np.tile([2, -1, 0, NEVER, NEVER, NEVER], (2, TILES * TILES))
        self._pace = 1.0
        self._now = self._cells_held_until = self._all_held_until = 0.0
        self._last_hurried = -math.inf

    @property
    def pace(self) -> float:
        """The share of their speed that cells may have."""
        return 0 if self._now < self._cells_held_until else self._pace

    @property
    def holds_all(self) -> bool:
        return self._now < self._all_held_until

    def begin_scene(self) -> None:
        self._pace = 1

    def advance(self, seconds: float) -> None:
        self._now += seconds
        if self._pace < 1 and self._now > self._last_hurried + 2 * SECOND:
            self._pace = min(self._pace * math.exp(min(seconds / RECOVERY_SECONDS, 1)), 1)

    def watch(self, tiles: Floats) -> None:
        """`tiles` is the brightness of a frame, as a grid."""
        follow = follow_swings if kernels_ready() else follow_swings.definition.function
        first = follow(self._by_swings, tiles.ravel(), self._side, SWING, self._now)
        first_strong = follow(self._by_strong_swings, tiles.ravel(), self._side, STRONG_SWING, self._now)
        first = max(first, first_strong)
        now = self._now
        if now < first + 1.5 * SECOND:
            self._last_hurried = now
        if now < first + SECOND and self.pace:
            slowing = (now - first_strong) * SAFE_SWINGS_A_SECOND / 2
            self._pace = max(self._pace * min(slowing, GENTLEST_SLOWING), SLOWEST_PACE)
        self._cells_held_until = max(self._cells_held_until, first + SECOND)
        self._all_held_until = max(self._all_held_until, first_strong + SECOND)
