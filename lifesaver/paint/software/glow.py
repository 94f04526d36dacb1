"""The glow of a layer's texels. It is cheap because it has few texels of its own.

The image is halved again and again, and the halves are enlarged and added on the way back. Each texel of this pyramid
is one word with 21 bits each for red, green and blue, so one addition serves all three. A value is the texel's
difference from the background, in sixteenths, plus BIAS.
"""

import math

import numpy as np

from lifesaver.jit import helper, kernel
from lifesaver.paint.arithmetic import ONE, Colors, F, Ints, Words, bits, larger
from lifesaver.paint.glow import STRONGEST, finest_level, level_weights

# A glow texel has ten bits each of red, green and blue: how much light it adds, which may be negative.
GLOW_ZERO, GLOW_STEPS = 512, 4
NO_GLOW = GLOW_ZERO << 20 | GLOW_ZERO << 10 | GLOW_ZERO

LANES = 1 << 42 | 1 << 21 | 1
VALUES = LANES * 0x1FFF
BIAS = 4096


@helper
def widened(texel: int) -> int:
    return (texel & 0xFF0000) << 26 | (texel & 0xFF00) << 13 | texel & 0xFF


@helper
def first_half(texels: Colors, pyramid: Words, columns: int, rows: int, background: int) -> None:
    offset = BIAS * LANES - 16 * widened(background)
    for y in range(rows // 2):
        upper, lower = 2 * y * columns, (2 * y + 1) * columns
        for x in range(columns // 2):
            total = widened(texels[upper + 2 * x]) + widened(texels[upper + 2 * x + 1])
            total += widened(texels[lower + 2 * x]) + widened(texels[lower + 2 * x + 1])
            pyramid[y * (columns // 2) + x] = 4 * total + offset


@helper
def first_quarter(texels: Colors, pyramid: Words, line: Words, columns: int, rows: int, background: int) -> None:
    offset = BIAS * LANES - 16 * widened(background)
    for y in range(rows // 4):
        top = 4 * y * columns
        for x in range(columns):
            upper = widened(texels[top + x]) + widened(texels[top + columns + x])
            line[x] = upper + widened(texels[top + 2 * columns + x]) + widened(texels[top + 3 * columns + x])
        for x in range(columns // 4):
            pyramid[y * (columns // 4) + x] = line[4 * x] + line[4 * x + 1] + line[4 * x + 2] + line[4 * x + 3] + offset


@helper
def halve(pyramid: Words, line: Words, source: int, target: int, columns: int, rows: int) -> None:
    """By the weights 1, 3, 3, 1 each way. A plain mean would make the glow of a spaceship wobble as it flies."""
    for y in range(rows // 2):
        above, below = source + max(2 * y - 1, 0) * columns, source + min(2 * y + 2, rows - 1) * columns
        middle = source + 2 * y * columns
        for x in range(columns):
            inner = pyramid[middle + x] + pyramid[middle + columns + x]
            line[x + 1] = pyramid[above + x] + 3 * inner + pyramid[below + x]
        line[0], line[columns + 1] = line[1], line[columns]
        for x in range(columns // 2):
            total = line[2 * x] + 3 * (line[2 * x + 1] + line[2 * x + 2]) + line[2 * x + 3]
            pyramid[target + y * (columns // 2) + x] = total >> 6 & VALUES


@helper
def doubled_row(pyramid: Words, line: Words, out: Words, source: int, columns: int, rows: int, y: int) -> None:
    """Row `y` of a level at twice its size."""
    near = source + y // 2 * columns
    far = source + min(max(y // 2 + 2 * (y % 2) - 1, 0), rows - 1) * columns
    for x in range(columns):
        line[x + 1] = 3 * pyramid[near + x] + pyramid[far + x]
    line[0], line[columns + 1] = line[1], line[columns]
    for x in range(columns):
        out[2 * x] = 3 * line[x + 1] + line[x] + 8 * LANES >> 4 & VALUES
        out[2 * x + 1] = 3 * line[x + 1] + line[x + 2] + 8 * LANES >> 4 & VALUES


@helper
def glow_texel(value: int, gain: F) -> int:
    red = (bits(value, 42, 0x1FFF) - F(BIAS)) * gain
    green = (bits(value, 21, 0x1FFF) - F(BIAS)) * gain
    blue = (bits(value, 0, 0x1FFF) - F(BIAS)) * gain
    peak = larger(larger(abs(red), abs(green)), abs(blue)) * F(1 / STRONGEST)
    steps = F(GLOW_STEPS) / F(math.sqrt(ONE + peak * peak))
    zero = F(GLOW_ZERO + 0.5)
    return int(
        np.int32(zero + red * steps) << 20 | np.int32(zero + green * steps) << 10 | np.int32(zero + blue * steps)
    )


@kernel
def blur(
    texels: Colors, glow: Colors, pyramid: Words, line: Words, doubled: Words, weights: Ints,
    columns: int, rows: int, first: int, finest: int, coarsest: int, background: int, gain: float,
) -> int:  # fmt: skip
    """Fill `glow`, which has the size of level `finest`, from the levels up to `coarsest`. The `first` is 1 or 2."""
    assert len(texels) >= columns * rows
    assert 3 * len(pyramid) >= 4 * (columns >> first) * (rows >> first)
    assert len(weights) > coarsest
    assert len(glow) >= (columns >> finest) * (rows >> finest)
    assert min(len(line), len(doubled)) >= columns + 2
    if first == 1:
        first_half(texels, pyramid, columns, rows, background)
    else:
        first_quarter(texels, pyramid, line, columns, rows, background)
    start = 0
    for level in range(first, coarsest):
        width, height = columns >> level, rows >> level
        halve(pyramid, line, start, start + width * height, width, height)
        start += width * height
    for i in range(start, start + (columns >> coarsest) * (rows >> coarsest)):
        pyramid[i] = pyramid[i] * weights[coarsest] >> 6 & VALUES
    for level in range(coarsest - 1, finest - 1, -1):
        width, height = columns >> level, rows >> level
        coarser, start = start, start - width * height
        for y in range(height):
            doubled_row(pyramid, line, doubled, coarser, width // 2, height // 2, y)
            weight, row = int(weights[level]), start + y * width
            for x in range(width if level else 0):  # The image itself is not in the pyramid, and has no weight.
                pyramid[row + x] = doubled[x] = doubled[x] + (pyramid[row + x] * weight >> 6 & VALUES)
            for x in range(width if level == finest else 0):
                glow[y * width + x] = glow_texel(doubled[x], F(gain / 16))
    return 0


class Glow:
    """The glow of one cell image, with the room that it takes to make it."""

    def __init__(self) -> None:
        self._size = 0, 0, 0

    def of(self, texels: Colors, texel_pixels: float, background: int, gain: float) -> tuple[Colors, int]:
        """The glow, and how many texels a side each of its own covers."""
        rows, columns = texels.shape
        finest, weights = finest_level(texel_pixels), level_weights(texel_pixels)
        first = 2 if finest > 2 else 1  # The first half is most of the pyramid, and so coarse a glow needs none.
        if self._size != (rows, columns, first):
            self._size = rows, columns, first
            self._pyramid = np.empty(4 * (rows >> first) * (columns >> first) // 3 + 1, np.int64)
            self._line, self._doubled = np.empty((2, columns + 2), np.int64)
        glow = np.empty((rows >> finest, columns >> finest), np.uint32)
        blur(
            texels, glow, self._pyramid, self._line, self._doubled, weights,
            columns, rows, first, finest, len(weights) - 1, background, gain,
        )  # fmt: skip
        return glow, 1 << finest
