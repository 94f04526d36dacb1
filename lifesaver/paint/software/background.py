"""The first step for a tile: its background, with the glow and a dither."""

import math

from lifesaver.jit import helper
from lifesaver.jit.simd.lanes import PIXELS, high_product, load_lanes, repeated, store_pixels
from lifesaver.paint.arithmetic import Words, clamped
from lifesaver.paint.software.glow import GLOW_STEPS, GLOW_ZERO
from lifesaver.paint.software.rows import (
    GLOW_STRETCHER,
    LAST_ROW,
    NOISE,
    NOISE_DOWN,
    NOISE_PERIOD,
    ROW,
    SLOT,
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


@helper
def find_glow_columns(words: Words, glow: Grid, left: int, width: int) -> None:
    start, step = (left + 0.5 - glow.left) / glow.across, 1 / glow.across
    begin_stretcher(words, GLOW_STRETCHER, glow, start, 0.5, width)
    for i in range(width):
        place = start + i * step - 0.5
        share = int((place - math.floor(place)) * WHOLE)
        add_weight(words, GLOW_STRETCHER, i, math.floor(place), WHOLE - share)
        add_weight(words, GLOW_STRETCHER, i, math.floor(place) + 1, share)


@helper
def glow_room(level: int, style: Style) -> int:
    """Glow is screened over a dark background, and multiplied into a light one."""
    return level if style.is_light else 255 - level


@helper
def glow_steps(texel: int, shift: int) -> int:
    return (texel >> shift & 1023) - GLOW_ZERO


@helper
def added_light(texel: int, channel: int, style: Style) -> int:
    """In 128ths of a level."""
    room = glow_room(style.background >> 8 * channel & 255, style)
    return glow_steps(texel, 10 * channel) * (room * 2**15 // (255 * GLOW_STEPS)) >> 8


@helper
def draw_background(scratch: Scratch, glow: Grid, style: Style, tile: Tile) -> None:
    words, lines = scratch.words, scratch.tile
    if not glow.rows:
        for y in range(tile.height):
            for i in range(0, tile.width, PIXELS):
                store_pixels(lines, y * ROW + PIXELS + i, repeated(channel_lanes(style.background, 1)))
        return
    background, slots = repeated(channel_lanes(style.background, 64)), GLOW_STRETCHER + SLOT
    first, count = stretched_columns(words, GLOW_STRETCHER, tile)
    for pair in range(tile.top // 2, (tile.top + tile.height + 1) // 2):  # Glow is so soft that two rows can be alike.
        place = (2 * pair + 1 - glow.top) / glow.down - 0.5
        upper = clamped(math.floor(place), 0, glow.rows - 2)
        for row in range(max(words[GLOW_STRETCHER + LAST_ROW] + 1, upper), upper + 2):
            for i in range(count):
                texel = int(glow.texels[row * glow.columns + first + i])
                words[TEXELS + i] = word_of(
                    added_light(texel, 2, style), added_light(texel, 1, style), added_light(texel, 0, style), 0
                )
            stretch(words, GLOW_STRETCHER, row & 1, tile)
        words[GLOW_STRETCHER + LAST_ROW], share = upper + 1, clamped(int((place - upper) * WHOLE), 0, WHOLE)
        weight, noise = WHOLE - share if upper & 1 else share, NOISE + (tile.left + NOISE_DOWN * pair) % NOISE_PERIOD
        above, below = max(2 * pair - tile.top, 0) * ROW + PIXELS, (2 * pair + 1 - tile.top) * ROW + PIXELS
        for i in range(0, tile.width, PIXELS):
            light = high_product(load_lanes(words, slots + i), WHOLE - weight) + high_product(
                load_lanes(words, slots + ROW + i), weight
            )
            pixels = background + light + load_lanes(words, noise + i) >> 6
            store_pixels(lines, above + i, pixels)
            store_pixels(lines, below + i, pixels)
