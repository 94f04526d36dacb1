"""Cells as outlines: each lit cell is stamped on the background. A stamp is made when it is first needed."""

import math

import numpy as np

from lifesaver.jit import helper
from lifesaver.jit.simd.lanes import PIXELS, load_pixels, load_spread, repeated, store_pixels
from lifesaver.paint.arithmetic import HALF, Bytes, F, clamped
from lifesaver.paint.forms import ALL_HOLLOW, SOME_HOLLOW, coverage
from lifesaver.paint.layers import FULL_SIZE, HOLLOW_SHIFT, SIZE_SHIFT
from lifesaver.paint.software.background import glow_steps
from lifesaver.paint.software.glow import GLOW_STEPS
from lifesaver.paint.software.rows import (
    ROW,
    STAMP_BYTES,
    Grid,
    Scratch,
    Style,
    Tile,
    word_of,
)

SIZES, PLACES = 32, 8  # A stamp has one of so many sizes, and of so many places within a pixel each way.
WIDEST_CORNERS = 1.16  # Those of a hexagon, as a multiple of its reach.


@helper
def make_stamp(
    stamps: Bytes, at: int, stride: int, rows: int, x: float, y: float, reach: float, wall: float, style: Style
) -> None:
    """Coverage from 0 to 128, of a cell whose middle is at (x, y) in the stamp."""
    for row in range(rows):
        down = F(abs(row + 0.5 - y))
        for column in range(stride):
            across = abs(F(np.int32(column)) + F(0.5 - x))
            covered = coverage(style.method, across, down, F(reach), F(style.corner))
            if wall:
                covered -= coverage(style.method, across, down, F(reach - wall), F(style.corner))
            stamps[at + row * stride + column] = np.int32(covered * F(128) + HALF)


@helper
def added_channel(texel: int, shift: int, glow: int, style: Style) -> int:
    """What a cell adds to a pixel that has the background and its glow already."""
    difference = (texel >> shift & 255) - (style.background >> shift & 255)
    return difference + (difference * (glow if style.is_light else -glow) * (256 // GLOW_STEPS) + 2**15 >> 16)


@helper
def added_color(texel: int, glow: Grid, x: float, y: float, style: Style) -> int:
    red = green = blue = 0
    if glow.rows:
        column = clamped(int((x - glow.left) / glow.across), 0, glow.columns - 1)
        row = clamped(int((y - glow.top) / glow.down), 0, glow.rows - 1)
        near = int(glow.texels[row * glow.columns + column])
        red, green, blue = glow_steps(near, 20), glow_steps(near, 10), glow_steps(near, 0)
    return word_of(
        added_channel(texel, 16, red, style),
        added_channel(texel, 8, green, style),
        added_channel(texel, 0, blue, style),
        0,
    )


@helper
def stamp_cell(scratch: Scratch, texel: int, color: int, x: float, y: float, style: Style, tile: Tile) -> None:
    """Its middle is at (x, y) in the tile."""
    size = ((texel >> SIZE_SHIFT & FULL_SIZE) * SIZES + FULL_SIZE // 2) // FULL_SIZE
    if not size:
        return
    is_hollow = style.hollow == ALL_HOLLOW or (style.hollow == SOME_HOLLOW and texel >> HOLLOW_SHIFT & 1 == 1)
    reach = style.reach * size / SIZES
    half_width = reach * (WIDEST_CORNERS if style.sets == 2 else 1)
    step_x, step_y = math.floor(PLACES * x + 0.5), math.floor(PLACES * y + 0.5)
    left, top = math.floor(step_x / PLACES - half_width + 0.05), math.floor(step_y / PLACES - reach + 0.05)
    width, rows = math.ceil(step_x / PLACES + half_width - 0.05) - left, math.ceil(step_y / PLACES + reach - 0.05) - top
    stride = (width + PIXELS - 1) // PIXELS * PIXELS

    number = ((is_hollow * SIZES + SIZES - size) * PLACES + step_y % PLACES) * PLACES + step_x % PLACES
    room = int(2 * WIDEST_CORNERS * style.reach + 2 + PIXELS) * int(2 * style.reach + 3)
    is_kept = (number + 2) * room <= STAMP_BYTES
    at = (number + 1) * room if is_kept else 0
    if not (is_kept and scratch.is_stamp_made[number]):
        scratch.is_stamp_made[number] = 1
        wall = style.wall if is_hollow else 0.0
        make_stamp(scratch.stamps, at, stride, rows, step_x / PLACES - left, step_y / PLACES - top, reach, wall, style)

    added = repeated(color)
    for column in range(max(-left, 0) // PIXELS * PIXELS, min(width, tile.width - left), PIXELS):
        for row in range(max(-top, 0), min(rows, tile.height - top)):
            target = (top + row) * ROW + PIXELS + left + column
            covered = load_spread(scratch.stamps, at + row * stride + column)
            store_pixels(scratch.tile, target, load_pixels(scratch.tile, target) + (added * covered + 64 >> 7))


@helper
def draw_outlines(scratch: Scratch, cells: Grid, glow: Grid, style: Style, tile: Tile) -> None:
    beyond = style.sets - 1  # Hexagons reach into the next column and row.
    first_column = max(math.floor((tile.left - cells.left) / cells.across) - beyond, 0)
    end_column = min(math.ceil((tile.left + tile.width - cells.left) / cells.across) + beyond, cells.columns)
    first_row = max(math.floor((tile.top - cells.top) / cells.down), 0)
    end_row = min(math.ceil((tile.top + tile.height - cells.top) / cells.down) + beyond, cells.rows)
    for row in range(first_row, end_row):
        for column in range(first_column, end_column):
            texel = int(cells.texels[row * cells.columns + column])
            if texel & 0xFFFFFF != style.background:
                x = cells.left + (column + 0.5) * cells.across
                y = cells.top + (row + 0.5 - 0.5 * (column & beyond)) * cells.down
                stamp_cell(
                    scratch, texel, added_color(texel, glow, x, y, style), x - tile.left, y - tile.top, style, tile
                )
