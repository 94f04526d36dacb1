"""The rasterizer's scratch arrays, and the values that describe a layer to it.

Each array is a table with a row of ROW entries for each quantity, named by the constants below. A hexagonal lattice is
drawn as two rectangular ones, its even and its odd columns, which have a cell table each.

On a dark background all colors are inverted until the last moment. Glow is then a product on every background.
"""

from typing import NamedTuple

import numpy as np

from lifesaver.jit import helper
from lifesaver.paint.arithmetic import Colors, F, Floats, Ints

STRIP = 384
ROW = STRIP + 16  # Rows that are a power of two apart would fight over the cache.
VECTOR = 32  # Loops run on to a multiple of this, which spares them a slow remainder.

RED, GREEN, BLUE, SIZE = 0, ROW, 2 * ROW, 3 * ROW  # Colors are differences from the background.
COLOR_TABLE = 4 * ROW

# `body` is the row of pixels that is being drawn: its colors, and how much of its color each pixel shows.
COVERED = COLOR_TABLE
BODY_TABLE = COVERED + ROW

# `cells`, for outlines: the color under each pixel, how far that is from its cell's middle, and two Outlines.
FROM_MIDDLE, OUTER, INNER = 3 * ROW, 4 * ROW, 8 * ROW
# `cells`, for fields: three rows of texels, and then the weights of three columns.
WEIGHT = 3 * COLOR_TABLE
CELL_TABLE = WEIGHT + 3 * ROW

# `haze`: the row of glow texels below, its difference from the row above, each pixel's place in it, and the dither.
SLOPE, SHARE = 3 * ROW, 6 * ROW
NOISE = SHARE + ROW
# Dither without a visible pattern: the R2 sequence, which steps by 0.755 across and 0.570 down, as one row of numbers.
NOISE_PERIOD, NOISE_ACROSS, NOISE_DOWN = 1024, 773, 373
NOISE_MARGIN = 0.005  # It stays this far from 0 and from 1, where a rounding error would tip a whole level.
GLOW_TABLE = NOISE + NOISE_PERIOD + ROW

# `ints`: the texel column of each pixel, for even columns, odd columns and glow; and three rows to gather into.
GLOW_COLUMN, GATHERED = 2 * ROW, 3 * ROW
INT_TABLE = GATHERED + 3 * ROW


class Scratch(NamedTuple):
    body: Floats
    cells: Floats
    haze: Floats
    ints: Ints
    line: Colors


def new_scratch() -> Scratch:
    body, cells, haze = _aligned_zeros(BODY_TABLE), _aligned_zeros(2 * CELL_TABLE), _aligned_zeros(GLOW_TABLE)
    sequence = np.arange(GLOW_TABLE - NOISE) * NOISE_ACROSS % NOISE_PERIOD / NOISE_PERIOD
    haze[NOISE:] = NOISE_MARGIN + sequence * (1 - 2 * NOISE_MARGIN)
    ints, line = _aligned_zeros(INT_TABLE).view(np.int32), _aligned_zeros(ROW).view(np.uint32)
    return Scratch(body, cells, haze, ints, line)


def _aligned_zeros(count: int) -> Floats:
    """They begin on a cache line, since a vector that straddles two costs double."""
    zeros = np.zeros(count + 16, np.float32)
    skip = -(zeros.ctypes.data // 4) % 16
    return zeros[skip : skip + count]


class Grid(NamedTuple):
    """A texture's size, and its Placement."""

    columns: int
    rows: int
    left: float
    top: float
    across: float
    down: float


class Style(NamedTuple):
    """A Shape, the lattice's number of column sets, the background, and the bits that invert a color or not."""

    method: int
    reach: F
    corner: F
    wall: F
    hollow: int
    area: F
    fill: F
    sets: int
    background: int
    inversion: int


@helper
def clamped(index: int, low: int, high: int) -> int:
    return min(max(index, low), high)


@helper
def column_at(grid: Grid, x: int) -> F:
    """Where the middle of a pixel is, in texels from the left."""
    return F((F(np.int32(x)) + F(0.5 - grid.left)) * F(1 / grid.across))
