"""Cells as a field: each pixel adds up the cells near it. It serves the liquid form, and very small cells."""

import math

import numpy as np

from lifesaver.jit import helper
from lifesaver.jit.intrinsics import lowest_bit, prefetch
from lifesaver.jit.simd.lanes import (
    PIXELS,
    Lanes,
    at_least,
    at_most,
    high_product,
    last_lanes,
    load_lanes,
    load_pixels,
    repeated,
    store_lanes,
    store_pixels,
)
from lifesaver.paint.arithmetic import ONE, Colors, F, Words, bits, channels, clamped
from lifesaver.paint.forms import LIQUID_FIELD, LIQUID_MIST, LIQUID_RIM, LIQUID_SURFACE
from lifesaver.paint.layers import FULL_SIZE, HOLLOW_SHIFT, SIZE_SHIFT
from lifesaver.paint.software.background import glow_room
from lifesaver.paint.software.rows import (
    EVERY_LANE,
    FIELD_STRETCHER,
    LAST_ROW,
    LIT,
    ROW,
    SLOT,
    STRETCHER,
    TEXELS,
    WHOLE,
    Grid,
    Scratch,
    Style,
    Tile,
    add_weight,
    begin_stretcher,
    channel_lanes,
    stretch,
    stretched_columns,
    word_of,
)

UNIT = 2**13  # A field's depth of 1, and a factor of 1.
DEEPEST = 64 * FULL_SIZE


@helper
def weights(method: int, place: float, texel_pixels: float) -> tuple[int, int, int]:
    """How much the texel before, this one and the next count, at a `place` from 0 to 1 within this one."""
    rest = 1 - place
    if method == LIQUID_FIELD:  # A quadratic B-spline.
        before, after = int(WHOLE / 2 * rest * rest), int(WHOLE / 2 * place * place)
    else:  # The share of the pixel that each covers.
        before = int(WHOLE * max(0.5 - place * texel_pixels, 0.0))
        after = int(WHOLE * max(0.5 - rest * texel_pixels, 0.0))
    return before, WHOLE - before - after, after


@helper
def find_field_columns(words: Words, cells: Grid, style: Style, parity: int, left: int, width: int) -> None:
    stretcher = FIELD_STRETCHER + parity * STRETCHER
    start, step = (left + 0.5 - cells.left) / cells.across, 1 / cells.across
    begin_stretcher(words, stretcher, cells, start, 1.0 if style.method == LIQUID_FIELD else min(step / 2, 1.0), width)
    for i in range(width):
        column = math.floor(start + i * step)
        shares = weights(style.method, start + i * step - column, cells.across)
        for tap in range(3):
            if shares[tap] and (column + tap - 1) & style.sets - 1 == parity:
                add_weight(words, stretcher, i, column + tap - 1, shares[tap])


@helper
def load_row(words: Words, stretcher: int, cells: Grid, style: Style, row: int, tile: Tile) -> None:
    """Row n is kept in slot n % 3, as its difference from the background in 64ths of a level, and its sizes."""
    is_liquid = style.method == LIQUID_FIELD
    first, count = stretched_columns(words, stretcher, tile)
    start = clamped(row, 0, cells.rows - 1) * cells.columns + first
    plain = 0
    if style.fill == 1 and not is_liquid:  # Every texel covers its whole place, as a density does.
        plain = min(count + PIXELS - 1, len(cells.texels) - start) // PIXELS * PIXELS
        background, scale = repeated(channel_lanes(style.background, 1)), repeated(word_of(64, 64, 64, 0))
        for i in range(0, plain, PIXELS):
            store_lanes(words, TEXELS + i, (load_pixels(cells.texels, start + i) - background) * scale)
            prefetch(cells.texels, start + i + 4 * cells.columns)
    back_red, back_green, back_blue = channels(style.background)
    for i in range(plain, count):
        texel = int(cells.texels[start + i])
        size = bits(texel, SIZE_SHIFT, FULL_SIZE) * (F(0.5 / FULL_SIZE) if texel >> HOLLOW_SHIFT else F(1 / FULL_SIZE))
        covered = size * size * F(style.area)
        share = F(64) * (covered + (ONE - covered) * F(style.fill))
        red, green, blue = channels(texel)
        words[TEXELS + i] = word_of(
            int(np.int32((red - back_red) * share)),
            int(np.int32((green - back_green) * share)),
            int(np.int32((blue - back_blue) * share)),
            int(np.int32(size * F(2 * DEEPEST if is_liquid else 0))),
        )
    stretch(words, stretcher, row % 3, tile)


@helper
def load_rows(words: Words, cells: Grid, style: Style, parity: int, tile: Tile, y: int) -> tuple[int, int, int]:
    """Stretch those of the rows around a tile's row of pixels that are new. Gives their weights, by slot."""
    place = (tile.top + y + 0.5 - cells.top) / cells.down + parity / 2
    middle, stretcher = math.floor(place), FIELD_STRETCHER + parity * STRETCHER
    for row in range(max(words[stretcher + LAST_ROW] + 1, middle - 1), middle + 2):
        load_row(words, stretcher, cells, style, row, tile)
    words[stretcher + LAST_ROW] = middle + 1
    above, own, below = weights(style.method, place - middle, cells.down)
    slot = middle % 3
    return (own, below, above) if slot == 0 else (above, own, below) if slot == 1 else (below, above, own)


@helper
def field_at(words: Words, at: int, by_slot: tuple[int, int, int]) -> Lanes:
    """In 32nds of a level."""
    total = high_product(load_lanes(words, at), by_slot[0]) + high_product(load_lanes(words, at + ROW), by_slot[1])
    return total + high_product(load_lanes(words, at + 2 * ROW), by_slot[2])


@helper
def with_surface(field: Lanes, sharpness: int, edge: int) -> Lanes:
    """Turn the field into a liquid: bright within its surface, and a faint mist outside."""
    depth = last_lanes(field)
    inside = (at_most(at_least(depth - int(LIQUID_SURFACE * DEEPEST), -edge), edge) + edge) * sharpness
    shallowness = DEEPEST - depth << 2
    slope = (high_product(shallowness, int(LIQUID_RIM * UNIT)) << 1) + int(LIQUID_MIST * UNIT)
    above_mist = (high_product(shallowness, slope) << 1) + int((1 - LIQUID_MIST) * UNIT)
    return high_product(field << 2, (high_product(above_mist, inside) << 2) + int(LIQUID_MIST * UNIT)) << 1


@helper
def lit_groups(words: Words, stretcher: int) -> int:
    return int(words[stretcher + LIT] | words[stretcher + LIT + 1] | words[stretcher + LIT + 2])


@helper
def loss_to_glow(style: Style, channel: int) -> int:
    """How much of a cell's light, of 2^14, is lost for each level by which the glow has changed a pixel."""
    room = max(glow_room(style.background >> 8 * channel & 255, style), 64)
    return -(2**14 // room) if style.is_light else 2**14 // room


@helper
def lay_field(lines: Colors, at: int, field: Lanes, background: Lanes, loss: Lanes) -> None:
    under = load_pixels(lines, at)
    added = high_product(field, repeated(2**14 * (EVERY_LANE >> 16)) - (under - background) * loss)
    store_pixels(lines, at, under + (added + 5 >> 3))


@helper
def draw_field(scratch: Scratch, cells: Grid, style: Style, tile: Tile) -> None:
    words, background, sharpness = scratch.words, repeated(channel_lanes(style.background, 1)), int(3 * cells.down + 1)
    loss = repeated(word_of(loss_to_glow(style, 2), loss_to_glow(style, 1), loss_to_glow(style, 0), 0))
    edge, slots = UNIT // sharpness, FIELD_STRETCHER + SLOT
    odd = 0, 0, 0
    for y in range(tile.height):
        even = load_rows(words, cells, style, 0, tile, y)
        lit, line = lit_groups(words, FIELD_STRETCHER), y * ROW + PIXELS
        if style.sets == 2:
            odd = load_rows(words, cells, style, 1, tile, y)
            lit |= lit_groups(words, FIELD_STRETCHER + STRETCHER)
        while lit:  # By runs of lit groups, so that the loops within have no branch.
            first, end = lowest_bit(lit), lowest_bit(lit + (lit & -lit))
            lit &= -1 << end
            run = range(first * PIXELS, end * PIXELS, PIXELS)
            if style.sets == 2:
                for i in run:
                    field = field_at(words, slots + i, even) + field_at(words, slots + STRETCHER + i, odd)
                    field = with_surface(field, sharpness, edge) if style.method == LIQUID_FIELD else field
                    lay_field(scratch.tile, line + i, field, background, loss)
            elif style.method == LIQUID_FIELD:
                for i in run:
                    field = with_surface(field_at(words, slots + i, even), sharpness, edge)
                    lay_field(scratch.tile, line + i, field, background, loss)
            else:
                for i in run:
                    lay_field(scratch.tile, line + i, field_at(words, slots + i, even), background, loss)
