"""Cells as a field: each pixel adds up the cells near it. It serves the liquid form, and very small cells."""

import math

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
    floor,
    larger,
    smaller,
    unit,
)
from lifesaver.paint.forms import LIQUID_FIELD, LIQUID_SURFACE
from lifesaver.paint.layers import FULL_SIZE, HOLLOW_SHIFT, SIZE_SHIFT
from lifesaver.paint.software.tables import (
    BLUE,
    CELL_TABLE,
    COLOR_TABLE,
    COVERED,
    GATHERED,
    GREEN,
    RED,
    ROW,
    SIZE,
    WEIGHT,
    Grid,
    Style,
    clamped,
    column_at,
)


@helper
def weights(method: int, place: F, texel_pixels: F) -> tuple[F, F, F]:
    """How much the texel before, this one and the next count, at a `place` from 0 to 1 within this one."""
    rest = ONE - place
    if method == LIQUID_FIELD:  # A quadratic B-spline.
        before, after = HALF * rest * rest, HALF * place * place
    else:  # The share of the pixel that each covers.
        before, after = unit(HALF - place * texel_pixels), unit(HALF - rest * texel_pixels)
    return before, ONE - before - after, after


@helper
def find_field_columns(cells: Floats, ints: Ints, grid: Grid, style: Style, parity: int, left: int, count: int) -> None:
    table = parity * CELL_TABLE
    last = F(grid.columns - (2 if style.method == LIQUID_FIELD else 1))
    for i in range(count):
        place = column_at(grid, left + i)
        column = floor(place)
        before, own, after = weights(style.method, place - column, F(grid.across))
        is_own_set = (np.int32(column) ^ parity) & style.sets - 1 == 0
        are_others = style.sets == 1 or not is_own_set
        before, after = (before, after) if are_others else (ZERO, ZERO)
        own = own if is_own_set else ZERO
        # Without a liquid's blur, a pixel lies on two texels at most. They are made the first two.
        if style.method != LIQUID_FIELD and before == ZERO:
            before, own, after, column = own, after, ZERO, column + ONE
        cells[table + WEIGHT + i] = before
        cells[table + WEIGHT + ROW + i] = own
        cells[table + WEIGHT + 2 * ROW + i] = after
        ints[parity * ROW + i] = np.int32(smaller(larger(column, ONE), last))


@helper
def weighted_texel(texel: int, weight: F, style: Style, fills_its_place: bool) -> tuple[F, F, F, F, F]:
    """Its red, green, blue and size by that weight, and the share of the background that it replaces."""
    is_hollow = texel >> HOLLOW_SHIFT & 1
    size = bits(texel, SIZE_SHIFT, FULL_SIZE) * (F(0.5 / FULL_SIZE) if is_hollow else F(1 / FULL_SIZE))
    covered = size * size * style.area
    share = weight if fills_its_place else weight * (covered + (ONE - covered) * style.fill)
    red, green, blue = channels(texel ^ style.inversion)
    return red * share, green * share, blue * share, size * weight, share


@helper
def load_field(
    cells: Floats, ints: Ints, texels: Colors, style: Style, parity: int, slot: int, start: int, count: int,
    is_liquid: bool, fills_its_place: bool,
) -> None:  # fmt: skip
    """The last two are to be constants, which makes shorter loops."""
    for i in range(count):
        middle = start + ints[parity * ROW + i]
        ints[GATHERED + i] = texels[middle - 1]
        ints[GATHERED + ROW + i] = texels[middle]
        if is_liquid:
            ints[GATHERED + 2 * ROW + i] = texels[middle + 1]
    weight, target = parity * CELL_TABLE + WEIGHT, parity * CELL_TABLE + slot * COLOR_TABLE
    back_red, back_green, back_blue = channels(style.background ^ style.inversion)
    for i in range(count):
        before = weighted_texel(ints[GATHERED + i], cells[weight + i], style, fills_its_place)
        own = weighted_texel(ints[GATHERED + ROW + i], cells[weight + ROW + i], style, fills_its_place)
        after = ZERO, ZERO, ZERO, ZERO, ZERO
        if is_liquid:
            after = weighted_texel(ints[GATHERED + 2 * ROW + i], cells[weight + 2 * ROW + i], style, fills_its_place)
            cells[target + SIZE + i] = before[3] + own[3] + after[3]
        replaced = before[4] + own[4] + after[4]
        cells[target + RED + i] = before[0] + own[0] + after[0] - replaced * back_red
        cells[target + GREEN + i] = before[1] + own[1] + after[1] - replaced * back_green
        cells[target + BLUE + i] = before[2] + own[2] + after[2] - replaced * back_blue


@helper
def add_slots(body: Floats, cells: Floats, parity: int, slot_weights: tuple[F, F, F], end: int, count: int) -> None:
    """For the rows of the color table that come before `end`."""
    first, second, third = slot_weights
    for channel in range(RED, end, ROW):
        source = parity * CELL_TABLE + channel
        for i in range(count):
            total = first * cells[source + i] + second * cells[source + COLOR_TABLE + i]
            total += third * cells[source + 2 * COLOR_TABLE + i]
            body[channel + i] = (body[channel + i] if parity else ZERO) + total


@helper
def give_surface(body: Floats, sharpness: F, count: int) -> None:
    """Turn the field into a liquid: bright within its surface, and a faint mist outside."""
    for i in range(count):
        depth = body[SIZE + i]
        inside = unit((depth - F(LIQUID_SURFACE)) * sharpness + HALF)
        within = (F(0.6) + F(0.4) * depth) / larger(depth, F(0.25))
        body[COVERED + i] = F(0.3) + (within - F(0.3)) * inside


@helper
def add_field(
    body: Floats, cells: Floats, ints: Ints, texels: Colors, grid: Grid, style: Style,
    parity: int, place: float, loaded: int, count: int,
) -> None:  # fmt: skip
    """Add one set of columns, `place` texels from the top. Only a liquid changes what is COVERED."""
    row = math.floor(place)
    is_liquid = style.method == LIQUID_FIELD
    for new in range(max(loaded + 2, row - 1), row + 2):  # Row n is kept in slot n % 3.
        start = clamped(new, 0, grid.rows - 1) * grid.columns
        if is_liquid:
            load_field(cells, ints, texels, style, parity, new % 3, start, count, True, True)
        elif style.fill == ONE:
            load_field(cells, ints, texels, style, parity, new % 3, start, count, False, True)
        else:
            load_field(cells, ints, texels, style, parity, new % 3, start, count, False, False)
    above, own, below = weights(style.method, F(place - row), F(grid.down))
    slot = row % 3
    by_slot = (own, below, above) if slot == 0 else (above, own, below) if slot == 1 else (below, above, own)
    add_slots(body, cells, parity, by_slot, COLOR_TABLE if is_liquid else SIZE, count)
    if is_liquid and parity == style.sets - 1:
        give_surface(body, F(1.5 * grid.down), count)
