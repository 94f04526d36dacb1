"""The guard against flashes: no large area may swing in brightness more than three times a second.

It watches what is shown. Where one more swing would be too many, it holds the cells, and then lets them go on more
slowly. If the swings are strong, it holds the camera too. A swing is a change of some height, the other way from the
last.
"""

import math

import numpy as np

from lifesaver.paint.arithmetic import Floats
from lifesaver.paint.brightness import TILES

SWING, STRONG_SWING = 0.044, 0.09  # Of full luminance, over a ninth of the screen. WCAG counts from 0.1.
SECOND = 1.05
SAFE_SWINGS_A_SECOND = 1.7  # What a scene with strong swings is slowed to.
GENTLEST_SLOWING = 0.7  # For weak swings, which any soup may have by chance in a close-up.
RECOVERY_SECONDS = 3.0  # In so long without a swing, the pace grows by a factor of e.
SLOWEST_PACE = 0.001


# An area is any two by two tiles. Each is watched twice, for swings and for strong ones.
_PAIRS = (np.eye(TILES - 1, TILES) + np.eye(TILES - 1, TILES, 1)) / 2
_WEIGHTS = np.tile(np.kron(_PAIRS, _PAIRS), (2, 1))
_HEIGHTS = np.repeat((SWING, STRONG_SWING), (TILES - 1) ** 2)


class FlashGuard:
    def __init__(self) -> None:
        self._pace = 1.0
        self._low, self._high = np.full(len(_HEIGHTS), np.inf), np.full(len(_HEIGHTS), -np.inf)  # Since the last swing.
        self._rose = np.full(len(_HEIGHTS), np.nan)
        self._swings = np.full((len(_HEIGHTS), 3), -np.inf)  # When the last three were, each by its latest progress.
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
        levels = _WEIGHTS @ tiles.ravel()
        low, high = np.minimum(self._low, levels, out=self._low), np.maximum(self._high, levels, out=self._high)
        moved = high - low >= _HEIGHTS
        if not moved.any():
            return
        rose = levels == high
        turned = moved & (rose != self._rose)
        self._swings[turned, :2] = self._swings[turned, 1:]
        self._swings[moved, 2], self._rose[moved] = self._now, rose[moved]
        low[moved] = high[moved] = levels[moved]
        firsts = np.where(turned, self._swings[:, 0], -np.inf)
        self._react(float(firsts.max()), float(firsts[_HEIGHTS > SWING].max()))

    def _react(self, first: float, first_strong: float) -> None:
        """To areas that have just swung, by the latest time at which the last three swings of one began."""
        now = self._now
        if now < first + 1.5 * SECOND:
            self._last_hurried = now
        if now < first + SECOND and self.pace:
            slowing = (now - first_strong) * SAFE_SWINGS_A_SECOND / 2
            self._pace = max(self._pace * min(slowing, GENTLEST_SLOWING), SLOWEST_PACE)
        self._cells_held_until = max(self._cells_held_until, first + SECOND)
        self._all_held_until = max(self._all_held_until, first_strong + SECOND)
