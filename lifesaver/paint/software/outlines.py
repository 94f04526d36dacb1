"""Cells as outlines: each lit cell is stamped on the background. A stamp is made when it is first needed."""

import math
from typing import NamedTuple

import numpy as np

from lifesaver.jit import helper
from lifesaver.jit.simd.lanes import PIXELS, load_pixels, load_spread, repeated, store_pixels
from lifesaver.paint.arithmetic import HALF, Bytes, F, clamped
from lifesaver.paint.forms import ALL_HOLLOW, SOME_HOLLOW, coverage
from lifesaver.paint.layers import FULL_SIZE, HOLLOW_SHIFT, SIZE_SHIFT
from lifesaver.paint.software.background import glow_steps
from lifesaver.paint.software.glow import GLOW_STEPS, NO_GLOW
from lifesaver.paint.software.rows import (
    ROW,
    STAMP_BYTES,
    STAMP_FIELDS,
    TEXELS,
    Grid,
    Scratch,
    Style,
    Tile,
    word_of,
)

SIZES, PLACES = 32, 8  # A stamp has one of so many sizes, and of so many places within a pixel each way.
WIDEST_CORNERS = 1.16  # Those of a hexagon, as a multiple of its reach.


class Stamp(NamedTuple):
    """Where it begins in `Scratch.stamps`, and where it lies from the pixel that has the cell's middle."""

    at: int
    left: int
    top: int
    stride: int
    rows: int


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
def find_stamp(scratch: Scratch, style: Style, is_hollow: bool, size: int, step_x: int, step_y: int) -> Stamp:
    """For a cell whose middle is so many steps from a pixel's corner. One that finds no room is made each time."""
    number = ((is_hollow * SIZES + SIZES - size) * PLACES + step_y) * PLACES + step_x
    known, i = scratch.known_stamps, STAMP_FIELDS * number
    if not known[i]:
        reach, x, y = style.reach * size / SIZES, step_x / PLACES, step_y / PLACES
        half_width = reach * (WIDEST_CORNERS if style.sets == 2 else 1)
        left, top = math.floor(x - half_width + 0.05), math.floor(y - reach + 0.05)
        stride = (math.ceil(x + half_width - 0.05) - left + PIXELS - 1) // PIXELS * PIXELS
        rows = math.ceil(y + reach - 0.05) - top
        room = int(2 * WIDEST_CORNERS * style.reach + 2 + PIXELS) * int(2 * style.reach + 3)
        at = (number + 1) * room if (number + 2) * room <= STAMP_BYTES else 0
        make_stamp(scratch.stamps, at, stride, rows, x - left, y - top, reach, style.wall if is_hollow else 0.0, style)
        known[i], known[i + 1], known[i + 2], known[i + 3], known[i + 4] = at, left, top, stride, rows
    return Stamp(known[i], known[i + 1], known[i + 2], known[i + 3], known[i + 4])


@helper
def added_channel(texel: int, shift: int, glow: int, style: Style) -> int:
    """What a cell adds to a pixel that has the background and its glow already."""
    difference = (texel >> shift & 255) - (style.background >> shift & 255)
    return difference + (difference * (glow if style.is_light else -glow) * (256 // GLOW_STEPS) + 2**15 >> 16)


@helper
def added_color(texel: int, glow: int, style: Style) -> int:
    return word_of(
        added_channel(texel, 16, glow_steps(glow, 20), style),
        added_channel(texel, 8, glow_steps(glow, 10), style),
        added_channel(texel, 0, glow_steps(glow, 0), style),
        0,
    )


@helper
def stamp_cell(scratch: Scratch, texel: int, color: int, step_x: int, step_y: int, style: Style, tile: Tile) -> None:
    """Its middle is so many steps from the tile's corner."""
    size = ((texel >> SIZE_SHIFT & FULL_SIZE) * SIZES + FULL_SIZE // 2) // FULL_SIZE
    if not size:
        return
    is_hollow = style.hollow == ALL_HOLLOW or (style.hollow == SOME_HOLLOW and texel >> HOLLOW_SHIFT & 1 == 1)
    stamp = find_stamp(scratch, style, is_hollow, size, step_x % PLACES, step_y % PLACES)
    left, top, added = step_x // PLACES + stamp.left, step_y // PLACES + stamp.top, repeated(color)
    for row in range(max(-top, 0), min(stamp.rows, tile.height - top)):
        column = max(-left, 0) // PIXELS * PIXELS
        while column < min(stamp.stride, tile.width - left):  # LLVM would unroll a `for`, at a loss.
            target = (top + row) * ROW + PIXELS + left + column
            covered = load_spread(scratch.stamps, stamp.at + row * stamp.stride + column)
            store_pixels(scratch.tile, target, load_pixels(scratch.tile, target) + (added * covered + 64 >> 7))
            column += PIXELS


@helper
def draw_outlines(scratch: Scratch, cells: Grid, glow: Grid, style: Style, tile: Tile) -> None:
    words, beyond = scratch.words, style.sets - 1  # Hexagons reach into the next column and row.
    first_column = max(math.floor((tile.left - cells.left) / cells.across) - beyond, 0)
    end_column = min(math.ceil((tile.left + tile.width - cells.left) / cells.across) + beyond, cells.columns)
    first_row = max(math.floor((tile.top - cells.top) / cells.down), 0)
    end_row = min(math.ceil((tile.top + tile.height - cells.top) / cells.down) + beyond, cells.rows)
    glow_across, glow_down = 1 / glow.across, 1 / glow.down
    for row in range(first_row, end_row):
        lit = TEXELS  # They are listed first, since a branch for each cell would often be guessed wrong.
        for column in range(first_column, end_column):
            words[lit] = column
            lit += cells.texels[row * cells.columns + column] & 0xFFFFFF != style.background
        for entry in range(TEXELS, lit):
            column, near = words[entry], NO_GLOW
            x = cells.left + (column + 0.5) * cells.across
            y = cells.top + (row + 0.5 - 0.5 * (column & beyond)) * cells.down
            if glow.rows:
                glow_row = clamped(int((y - glow.top) * glow_down), 0, glow.rows - 1)
                glow_column = clamped(int((x - glow.left) * glow_across), 0, glow.columns - 1)
                near = int(np.int64(glow.texels[glow_row * glow.columns + glow_column]))
            texel = int(np.int64(cells.texels[row * cells.columns + column]))
            step_x, step_y = math.floor(PLACES * (x - tile.left) + 0.5), math.floor(PLACES * (y - tile.top) + 0.5)
            stamp_cell(scratch, texel, added_color(texel, near, style), step_x, step_y, style, tile)
