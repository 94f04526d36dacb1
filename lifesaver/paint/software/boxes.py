"""Drawing a layer of cells, or an overlay, into some boxes of the picture."""

from typing import NamedTuple

import numpy as np

from lifesaver.jit import helper, kernel
from lifesaver.jit.intrinsics import stream
from lifesaver.jit.simd.lanes import PIXELS
from lifesaver.paint.arithmetic import Bytes, Colors, Ints, clamped, mix
from lifesaver.paint.forms import SQUARE_OUTLINE
from lifesaver.paint.software.background import draw_background, find_glow_columns
from lifesaver.paint.software.fields import draw_field, find_field_columns
from lifesaver.paint.software.outlines import draw_outlines
from lifesaver.paint.software.rows import DOUBLED, NO_ROW, ROW, TILE_HEIGHT, TILE_WIDTH, Grid, Scratch, Style, Tile


class Target(NamedTuple):
    """Where and how a layer goes into the picture. Its other lengths count squares of `scale` pixels, 1 or 2."""

    pixels: Colors
    pitch: int
    scale: int
    opacity: int  # Of 256.
    skip: int  # Pixels of this color are left as they were.
    light: int = 256  # Of 256, for cells.


@helper
def blend_line(target: Target, line: Colors, start: int, at: int, step: int, width: int) -> None:
    for i in range(width):
        over = line[start + i]
        line[start + i] = mix(
            target.pixels[at + step * i], over, target.opacity if over != np.uint32(target.skip) else 0
        )


@helper
def write_line(target: Target, line: Colors, start: int, at: int, width: int) -> None:
    for i in range(width if target.light < 256 else 0):
        line[start + i] = mix(0, line[start + i], target.light)
    if target.opacity < 256 or target.skip >= 0:
        if target.scale == 1:  # With a constant step, the loop is vectorised.
            blend_line(target, line, start, at, 1, width)
        else:
            blend_line(target, line, start, at, 2, width)
    if target.scale == 1:
        stream(target.pixels, at, line, start, width)
        return
    for i in range(width):
        line[DOUBLED + 2 * i] = line[DOUBLED + 2 * i + 1] = line[start + i]
    stream(target.pixels, at, line, DOUBLED, 2 * width)
    stream(target.pixels, at + target.pitch, line, DOUBLED, 2 * width)


@helper
def write_tile(target: Target, lines: Colors, tile: Tile, area: Tile, background: int) -> None:
    for row in range(tile.height):
        y, start = tile.top + row, row * ROW + PIXELS
        first_inside = area.left - tile.left if area.top <= y < area.top + area.height else tile.width
        for i in range(clamped(first_inside, 0, tile.width)):
            lines[start + i] = background
        for i in range(max(area.left + area.width - tile.left, 0), tile.width):
            lines[start + i] = background
        write_line(target, lines, start, target.scale * (y * target.pitch + tile.left), tile.width)


@kernel
def draw_boxes(
    target: Target, boxes: Ints, area: Tile, cells: Grid, glow: Grid, style: Style, scratch: Scratch
) -> None:
    """Beyond the `area` there is only the background."""
    assert len(cells.texels) >= cells.columns * cells.rows
    assert len(glow.texels) >= glow.columns * glow.rows
    assert min(cells.columns, cells.rows) >= 3
    for box in range(0, len(boxes), 4):
        left, top = boxes[box] // target.scale, boxes[box + 1] // target.scale
        right, bottom = left + boxes[box + 2] // target.scale, top + boxes[box + 3] // target.scale
        for x in range(left, right, TILE_WIDTH):
            width, glow_row = min(right - x, TILE_WIDTH), NO_ROW
            if glow.rows:
                find_glow_columns(scratch.words, glow, x, width)
            for parity in range(style.sets if style.method < SQUARE_OUTLINE else 0):
                find_field_columns(scratch.words, cells, style, parity, x, width)
            for y in range(top, bottom, TILE_HEIGHT):
                tile = Tile(x, y, width, min(bottom - y, TILE_HEIGHT))
                glow_row = draw_background(scratch, glow, style, tile, glow_row)
                if style.method >= SQUARE_OUTLINE:
                    draw_outlines(scratch, cells, glow, style, tile)
                else:
                    draw_field(scratch, cells, style, tile)
                write_tile(target, scratch.tile, tile, area, style.background)


@kernel
def lay_mask(target: Target, boxes: Ints, mask: Bytes, place: Tile, color: int) -> None:
    """Lay a color through a mask, on those pixels that are within the boxes."""
    assert len(mask) >= place.width * place.height
    pixels, (left, top, width, height) = target.pixels, place
    for box in range(0, len(boxes), 4):
        for y in range(max(top, boxes[box + 1]), min(top + height, boxes[box + 1] + boxes[box + 3])):
            for x in range(max(left, boxes[box]), min(left + width, boxes[box] + boxes[box + 2])):
                amount = mask[(y - top) * width + x - left] * target.opacity * 257 + 0x8000 >> 16
                pixels[y * target.pitch + x] = mix(pixels[y * target.pitch + x], color, amount)
