"""The last step for a row of pixels: the background, the glow and the dither."""

import numpy as np

from lifesaver.jit import helper
from lifesaver.paint.arithmetic import (
    HALF,
    ONE,
    ZERO,
    Colors,
    F,
    Floats,
    Ints,
    bits,
    channels,
    color_of,
    floor,
    larger,
    smaller,
    unit,
)
from lifesaver.paint.layers import GLOW_STEPS, GLOW_ZERO
from lifesaver.paint.software.tables import (
    BLUE,
    COVERED,
    GATHERED,
    GLOW_COLUMN,
    GREEN,
    RED,
    ROW,
    SHARE,
    SLOPE,
    Grid,
    Style,
    column_at,
)


@helper
def find_glow_columns(haze: Floats, ints: Ints, grid: Grid, left: int, count: int) -> None:
    for i in range(count):
        place = column_at(grid, left + i) - HALF
        column = smaller(larger(floor(place), ZERO), F(grid.columns - 2))
        ints[GLOW_COLUMN + i] = np.int32(column)
        haze[SHARE + i] = unit(place - column)


@helper
def glow_factor(left: int, right: int, shift: int, share: F, step: F) -> F:
    start = bits(left, shift, 1023)
    glow = start + (bits(right, shift, 1023) - start) * share - F(GLOW_ZERO)
    return F(ONE + glow * step)


@helper
def load_glow(haze: Floats, ints: Ints, glow: Colors, style: Style, start: int, count: int) -> None:
    """Glow is screened over a dark background, and multiplied into a light one."""
    for i in range(count):
        column = start + ints[GLOW_COLUMN + i]
        ints[GATHERED + i] = glow[column]
        ints[GATHERED + ROW + i] = glow[column + 1]
    step = F((-1 if style.inversion else 1) / GLOW_STEPS / 255)
    for i in range(count):
        left, right, share = ints[GATHERED + i], ints[GATHERED + ROW + i], haze[SHARE + i]
        move_down(haze, RED + i, glow_factor(left, right, 20, share, step))
        move_down(haze, GREEN + i, glow_factor(left, right, 10, share, step))
        move_down(haze, BLUE + i, glow_factor(left, right, 0, share, step))


@helper
def move_down(haze: Floats, at: int, below: F) -> None:
    haze[SLOPE + at] = haze[at] - below
    haze[at] = below


@helper
def level(value: F) -> F:
    return smaller(larger(value, ZERO), F(255))


@helper
def glowing(value: F, haze: Floats, at: int, upward: F, noise: F) -> F:
    return level(value * (haze[at] + haze[SLOPE + at] * upward) + noise)


@helper
def finish_with_glow(
    out: Colors, at: int, body: Floats, colors: Floats, haze: Floats, style: Style, upward: F, noise: int, count: int
) -> None:
    back_red, back_green, back_blue = channels(style.background ^ style.inversion)
    for i in range(count):
        covered, dither = body[COVERED + i], haze[noise + i]
        red = glowing(back_red + covered * colors[RED + i], haze, RED + i, upward, dither)
        green = glowing(back_green + covered * colors[GREEN + i], haze, GREEN + i, upward, dither)
        blue = glowing(back_blue + covered * colors[BLUE + i], haze, BLUE + i, upward, dither)
        out[at + i] = color_of(red, green, blue) ^ style.inversion


@helper
def finish(out: Colors, at: int, body: Floats, colors: Floats, style: Style, count: int) -> None:
    back_red, back_green, back_blue = channels(style.background ^ style.inversion)
    for i in range(count):
        covered = body[COVERED + i]
        red = level(back_red + HALF + covered * colors[RED + i])
        green = level(back_green + HALF + covered * colors[GREEN + i])
        blue = level(back_blue + HALF + covered * colors[BLUE + i])
        out[at + i] = color_of(red, green, blue) ^ style.inversion
