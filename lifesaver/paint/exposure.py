"""Crowded scenes dim themselves, so that none glares in a dark room.

The glow gives way first, since it would be fog. Then the settled cells do, which leaves the light at the fronts.
"""

import math
from typing import NamedTuple

from lifesaver.paint.color.colors import Rgb, is_light

# The mean of each pixel's brightest channel, of 255. Without glow it is higher, so that a plain new soup is not dimmed.
BRIGHTEST, BRIGHTEST_WITHOUT_GLOW = 78, 90
BODY_SHARE = 0.7  # Of that, the most that the settled cells may have.
DARKEST_BODY = 0.42  # Beside the front.
FULL_GLOW_UP_TO = 26  # The texels' mean light. Beyond it, the glow as a whole grows fainter and not brighter.
METERING_SECONDS = 0.3
DIMMING_SECONDS, BRIGHTENING_SECONDS = 0.3, 2.5
DEAD_BAND = 0.06  # Any change repaints every cell, and a small one is not worth that.


class Light(NamedTuple):
    """Factors from 0 to 1."""

    front: float = 1
    body: float = 1
    glow: float = 1


class Exposure:
    def __init__(self, background: Rgb, glow_gain: float) -> None:
        self.light = self._wanted = Light()
        self._glow_gain = glow_gain
        self._dims_cells = not is_light(background)  # On a light background, fainter cells make a brighter screen.
        self._unmetered_seconds = math.inf

    @property
    def is_due(self) -> bool:
        return self._unmetered_seconds >= METERING_SECONDS

    @property
    def is_changing(self) -> bool:
        return self.light != self._wanted

    @property
    def is_dimming_fast(self) -> bool:
        return any(wanted < now * (1 - 2 * DEAD_BAND) for now, wanted in zip(self.light, self._wanted, strict=True))

    def advance(self, seconds: float) -> None:
        self._unmetered_seconds += seconds
        if self.light != self._wanted:
            self.light = Light(*(_eased(*pair, seconds) for pair in zip(self.light, self._wanted, strict=True)))

    def meter(self, texels: float, front: float, body: float) -> bool:
        """From a layer's `mean_light`. After a long gap the light jumps, and this returns True."""
        self._wanted = Light(*map(_steadied, self._wanted, self._allowed(texels, front, body)))
        jumps = self._unmetered_seconds > 3 * METERING_SECONDS and self.light != self._wanted
        self._unmetered_seconds = 0
        if jumps:
            self.light = self._wanted
        return jumps

    def _allowed(self, texels: float, front: float, body: float) -> Light:
        glow = min(FULL_GLOW_UP_TO / max(texels, 1), 1) ** 1.3
        if not self._dims_cells:
            return Light(glow=glow)
        limit, cells = BRIGHTEST if self._glow_gain else BRIGHTEST_WITHOUT_GLOW, max(front + body, 1)
        limit /= 1 + texels * self._glow_gain * glow * (1 - min(cells, limit) / 255) / cells
        for_body = min(min(limit - front, BODY_SHARE * limit) / max(body, 1), 1)
        if for_body >= DARKEST_BODY:
            return Light(1, for_body, glow)
        for_front = min(limit / (front + DARKEST_BODY * body), 1)
        return Light(for_front, min(DARKEST_BODY * for_front, BODY_SHARE * limit / max(body, 1)), glow)


def _steadied(old: float, new: float) -> float:
    return new if new == 1 or abs(new / old - 1) > DEAD_BAND else old


def _eased(now: float, wanted: float, seconds: float) -> float:
    if abs(wanted - now) < 0.01:
        return wanted
    time_constant = DIMMING_SECONDS if wanted < now else BRIGHTENING_SECONDS
    return wanted + (now - wanted) * math.exp(-seconds / time_constant)
