"""How wide the glow is. Each canvas makes it from the texels, blurred at three widths and added up."""

import math
from functools import lru_cache

import numpy as np

from lifesaver.paint.arithmetic import Ints

WEIGHTS = (0, 0.30, 0.33, 0.07, 0.30)  # For blurs of 1, 2, 4, 8 and 16 cells.
WHOLE_WEIGHT = 64
WIDEST = 2 ** (len(WEIGHTS) - 1)
NARROWEST_PIXELS = 6  # Where cells are smaller than this, the glow keeps the width that it has for cells of this size.
COARSE_UP_TO_PIXELS = 9  # For cells this small, a glow of half the resolution looks the same.
STRONGEST = 127  # Of 255. Dense places come near it, and never pass it.


def _octaves_wider(texel_pixels: float) -> float:
    return math.log2(NARROWEST_PIXELS / texel_pixels) if texel_pixels < NARROWEST_PIXELS else 0


def widest_blur(texel_pixels: float) -> int:
    """In texels. An image must begin and end on multiples of it, which also ties its glow to the world."""
    return int(WIDEST << math.ceil(_octaves_wider(texel_pixels)))


def finest_level(texel_pixels: float) -> int:
    """A texel of the glow covers 2^level texels a side."""
    return int(_octaves_wider(texel_pixels)) + (texel_pixels <= COARSE_UP_TO_PIXELS)


def level_weights(texel_pixels: float) -> Ints:
    """For each level of halving. They slide between levels as the zoom changes, so that the glow never jumps."""
    return _weights(math.ceil(16 * _octaves_wider(texel_pixels)) / 16)


@lru_cache(128)
def _weights(octaves: float) -> Ints:
    levels = np.arange(len(WEIGHTS) + math.ceil(octaves))
    shares = np.interp(levels - octaves, range(len(WEIGHTS) + 1), (*WEIGHTS, 0))
    running_total = np.rint(np.cumsum(shares) * WHOLE_WEIGHT / shares.sum())
    return np.asarray(np.diff(running_total, prepend=0), np.int32)
