"""Dense scenes dim themselves, so that none glares in a dark room. The glow gives way first, since it would be fog."""

import math
from typing import NamedTuple

import numpy as np

from lifesaver.paint.arithmetic import Colors
from lifesaver.paint.color.colors import Rgb, is_light
from lifesaver.paint.forms import Shape
from lifesaver.paint.layers import FULL_SIZE, SIZE_SHIFT

# The mean of each pixel's brightest channel, of 255. Without glow it is higher, so that a plain new soup is not dimmed.
BRIGHTEST, BRIGHTEST_WITHOUT_GLOW = 78, 90
FULL_GLOW_UP_TO = 26  # The texels' mean light. Beyond it, the glow as a whole grows fainter and not brighter.
METERING_SECONDS = 0.3
DIMMING_SECONDS, BRIGHTENING_SECONDS = 0.3, 2.5
DEAD_BAND = 0.06  # Any change repaints every cell, and a small one is not worth that.
SAMPLES = 1500


class Light(NamedTuple):
    """Factors from 0 to 1."""

    cells: float = 1
    glow: float = 1


class Exposure:
    def __init__(self, background: Rgb, glow_gain: float) -> None:
        self.light = self._wanted = Light()
        self._background = np.array(background[::-1], np.int16)
        self._glow_gain = glow_gain
        self._dims_cells = not is_light(background)  # On a light background, fainter cells make a brighter screen.
        self._unmetered_seconds = math.inf

    @property
    def is_due(self) -> bool:
        return self._unmetered_seconds >= METERING_SECONDS

    def advance(self, seconds: float) -> None:
        self._unmetered_seconds += seconds
        if self.light != self._wanted:
            self.light = Light(
                *(_eased(now, wanted, seconds) for now, wanted in zip(self.light, self._wanted, strict=True))
            )

    def meter(self, seen: Colors, shape: Shape) -> bool:
        """Judge the texels that are in view. After a long gap the light jumps, and this returns True."""
        stride = int(math.sqrt(seen.size / SAMPLES)) | 1
        sample = seen[::stride, ::stride].flatten()
        blue, green, red = abs(sample.view(np.uint8).reshape(-1, 4)[:, :3] - self._background).T
        light = np.maximum(np.maximum(red, green), blue) / self.light.cells
        size = (sample >> SIZE_SHIFT & FULL_SIZE) / FULL_SIZE
        measured = self._allowed(float(light.mean()), float((light * shape.covered(size)).mean()))
        self._wanted = Light(*map(_steadied, self._wanted, measured))
        jumps = self._unmetered_seconds > 3 * METERING_SECONDS and self.light != self._wanted
        self._unmetered_seconds = 0
        if jumps:
            self.light = self._wanted
        return jumps

    def _allowed(self, texels: float, cells: float) -> Light:
        """From the mean light of the texels, and that of the pixels without glow."""
        glow = min(FULL_GLOW_UP_TO / max(texels, 1), 1) ** 1.3
        limit = BRIGHTEST if self._glow_gain else BRIGHTEST_WITHOUT_GLOW
        total = cells + texels * self._glow_gain * glow * (1 - min(cells, limit) / 255)
        return Light(min(limit / max(total, 1), 1) if self._dims_cells else 1, glow)


def _steadied(old: float, new: float) -> float:
    return new if new == 1 or abs(new / old - 1) > DEAD_BAND else old


def _eased(now: float, wanted: float, seconds: float) -> float:
    if abs(wanted - now) < 0.01:
        return wanted
    time_constant = DIMMING_SECONDS if wanted < now else BRIGHTENING_SECONDS
    return wanted + (now - wanted) * math.exp(-seconds / time_constant)
