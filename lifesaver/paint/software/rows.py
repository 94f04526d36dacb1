"""Rows of texels stretched to rows of pixels, which the glow and the fields are both made of."""

import math
from typing import NamedTuple

import numpy as np

from lifesaver.jit import helper
from lifesaver.jit.simd.lanes import PIXELS, high_product, load_lanes, repeated, store_lanes
from lifesaver.paint.arithmetic import Bytes, Colors, Ints, Words, clamped

TILE_WIDTH, TILE_HEIGHT = 384, 24  # A tile fits the processor's first cache.
ROW = TILE_WIDTH + 2 * PIXELS  # A stamp may reach past the tile on either side.
MOST_TAPS = 40  # Texels under eight pixels. A level that is fading out has more than one to a pixel.
STAMP_BYTES = 3 * 2**20  # Enough for every stamp of a close-up at 1080p. Of larger cells, the fullest are kept.
MOST_STAMPS, STAMP_FIELDS = 2**12, 5
WHOLE = 32767  # A weight of 1.
EVERY_LANE = 0x0001_0001_0001_0001
NO_ROW = -(2**40)

# Dither without a visible pattern: the R2 sequence, which steps by 0.755 across and 0.570 down, as one row of numbers.
NOISE_PERIOD, NOISE_ACROSS, NOISE_DOWN = 1024, 773, 373

# A stretcher in `Scratch.words` serves a strip of the picture, as wide as a tile. It has three stretched rows, where
# each is lit, and the number of the last. For each eight pixels it has the first texel that they lie on, and for that
# and the next few texels the weight at each pixel.
SLOT, LIT, LAST_ROW, TAPS, COLUMN, WEIGHT = 0, 3 * ROW, 3 * ROW + 3, 3 * ROW + 4, 3 * ROW + PIXELS, 4 * ROW
STRETCHER = WEIGHT + MOST_TAPS * ROW
GLOW_STRETCHER, FIELD_STRETCHER = 0, STRETCHER  # Hexagons have a second field, for their odd columns.
TEXELS = 3 * STRETCHER
NOISE = TEXELS + MOST_TAPS * ROW // PIXELS


class Scratch(NamedTuple):
    tile: Colors
    words: Words  # Each is a pixel's lanes, but for the columns.
    stamps: Bytes
    known_stamps: Ints  # Zeros, until each is made.


class Grid(NamedTuple):
    """Texels, and their Placement."""

    texels: Colors
    columns: int
    rows: int
    left: float
    top: float
    across: float
    down: float


class Style(NamedTuple):
    """A CellShape, the lattice's number of column sets, and the background."""

    method: int
    reach: float
    corner: float
    wall: float
    hollow: int
    area: float
    fill: float
    sets: int
    background: int
    is_light: bool


class Tile(NamedTuple):
    left: int
    top: int
    width: int
    height: int


def new_scratch() -> Scratch:
    words = _aligned_zeros(2 * (NOISE + NOISE_PERIOD + ROW)).view(np.int64)
    words[NOISE:] = (
        np.arange(NOISE_PERIOD + ROW) * NOISE_ACROSS % NOISE_PERIOD * 64 // NOISE_PERIOD * (EVERY_LANE >> 16)
    )
    tile = _aligned_zeros(ROW * (TILE_HEIGHT + 2))
    return Scratch(tile, words, np.zeros(STAMP_BYTES, np.uint8), np.zeros(MOST_STAMPS * STAMP_FIELDS, np.int32))


def _aligned_zeros(count: int) -> Colors:
    """They begin on a cache line, since a vector that straddles two costs double."""
    zeros = np.zeros(count + 16, np.uint32)
    skip = -(zeros.ctypes.data // 4) % 16
    return zeros[skip : skip + count]


@helper
def word_of(red: int, green: int, blue: int, last: int) -> int:
    return (last & 0xFFFF) << 48 | (red & 0xFFFF) << 32 | (green & 0xFFFF) << 16 | blue & 0xFFFF


@helper
def begin_stretcher(words: Words, stretcher: int, grid: Grid, start: float, reach: float, width: int) -> None:
    """For pixels that each lie on the texels within `reach` of their middles. The first is at `start`, in texels."""
    step = max(grid.across, PIXELS / (MOST_TAPS - 4))
    taps = words[stretcher + TAPS] = min(int((PIXELS - 1) / step + 2 * reach) + 2, grid.columns)
    for group in range((width + PIXELS - 1) // PIXELS):
        first = math.floor(start + group * PIXELS / step - reach)
        words[stretcher + COLUMN + group] = clamped(first, 0, grid.columns - taps)
        for tap in range(taps):
            store_lanes(words, stretcher + WEIGHT + (group * taps + tap) * PIXELS, repeated(0))


@helper
def add_weight(words: Words, stretcher: int, pixel: int, column: int, weight: int) -> None:
    taps, group = words[stretcher + TAPS], pixel // PIXELS
    tap = clamped(column - words[stretcher + COLUMN + group], 0, taps - 1)
    words[stretcher + WEIGHT + (group * taps + tap) * PIXELS + pixel % PIXELS] += weight * EVERY_LANE


@helper
def forget_rows(words: Words) -> None:
    for stretcher in range(0, TEXELS, STRETCHER):
        words[stretcher + LAST_ROW] = NO_ROW


@helper
def first_group(tile: Tile) -> int:
    """Of eight pixels, in its strip."""
    return tile.left % TILE_WIDTH // PIXELS


@helper
def stretched_columns(words: Words, stretcher: int, tile: Tile) -> tuple[int, int]:
    """The first, and how many."""
    columns = stretcher + COLUMN + first_group(tile)
    return words[columns], words[columns + (tile.width - 1) // PIXELS] + words[stretcher + TAPS] - words[columns]


@helper
def stretch(words: Words, stretcher: int, slot: int, tile: Tile) -> None:
    """Fill a slot from the `stretched_columns` at TEXELS, and note by a bit which of its groups of pixels are lit."""
    lit, taps, columns = 0, words[stretcher + TAPS], stretcher + COLUMN + first_group(tile)
    for group in range((tile.width + PIXELS - 1) // PIXELS):
        texels = TEXELS + words[columns + group] - words[columns]
        weights = stretcher + WEIGHT + (first_group(tile) + group) * taps * PIXELS
        total, seen = repeated(0), 0
        for tap in range(taps):
            seen |= words[texels + tap]
            total += high_product(repeated(words[texels + tap]), load_lanes(words, weights + tap * PIXELS))
        lit |= (seen != 0) << group
        store_lanes(words, stretcher + SLOT + slot * ROW + group * PIXELS, total << 1)
    words[stretcher + LIT + slot] = lit


@helper
def channel_lanes(color: int, scale: int) -> int:
    return word_of((color >> 16 & 255) * scale, (color >> 8 & 255) * scale, (color & 255) * scale, 0)
