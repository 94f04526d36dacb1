"""Drawing a layer of cells, or an overlay, into some boxes of the picture."""

from typing import NamedTuple

import numpy as np

from lifesaver.jit import helper, kernel
from lifesaver.jit.intrinsics import prefetch, stream, stream_doubled
from lifesaver.jit.simd.lanes import PIXELS, high_product, load_pixels, store_pixels
from lifesaver.paint.arithmetic import Bytes, Colors, Ints, clamped, mix
from lifesaver.paint.forms import SQUARE_OUTLINE
from lifesaver.paint.software.background import draw_background, find_glow_columns
from lifesaver.paint.software.fields import draw_field, find_field_columns
from lifesaver.paint.software.outlines import draw_outlines
from lifesaver.paint.software.rows import ROW, TILE_HEIGHT, TILE_WIDTH, Grid, Scratch, Style, Tile, forget_rows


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
    for i in range(0, step * width, 16):
        prefetch(target.pixels, at + i + 4 * target.pitch)
    whole = width // PIXELS * PIXELS if step == 1 and target.skip < 0 else 0
    for i in range(0, whole, PIXELS):
        under = load_pixels(target.pixels, at + i)
        change = high_product(load_pixels(line, start + i) - under << 7, target.opacity << 6)
        store_pixels(line, start + i, under + (change + 16 >> 5))
    for i in range(whole, width):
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
    else:
        stream_doubled(target.pixels, at, line, start, width)
        stream_doubled(target.pixels, at + target.pitch, line, start, width)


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


@helper
def find_columns(scratch: Scratch, cells: Grid, glow: Grid, style: Style, left: int, width: int) -> None:
    if glow.rows:
        find_glow_columns(scratch.words, glow, left, width)
    for parity in range(style.sets if style.method < SQUARE_OUTLINE else 0):
        find_field_columns(scratch.words, cells, style, parity, left, width)


@kernel
def draw_boxes(
    target: Target, boxes: Ints, area: Tile, cells: Grid, glow: Grid, style: Style, scratch: Scratch
) -> None:
    """Strip by strip, since all boxes in one share its columns. Beyond the `area` there is only the background."""
    assert len(cells.texels) >= cells.columns * cells.rows
    assert len(glow.texels) >= glow.columns * glow.rows
    assert min(cells.columns, cells.rows) >= 3
    for strip in range(0, target.pitch // target.scale, TILE_WIDTH):
        is_prepared, last = False, Tile(0, 0, 0, 0)
        for box in range(0, len(boxes), 4):
            left, top = max(boxes[box] // target.scale, strip), boxes[box + 1] // target.scale
            width = min((boxes[box] + boxes[box + 2]) // target.scale, strip + TILE_WIDTH) - left
            if width <= 0:
                continue
            assert left % PIXELS == 0
            if not is_prepared:
                is_prepared = True
                find_columns(scratch, cells, glow, style, strip, min(target.pitch // target.scale - strip, TILE_WIDTH))
            if left != last.left or width > last.width or top < last.top + last.height:
                forget_rows(scratch.words)
            last = Tile(left, top, width, boxes[box + 3] // target.scale)
            for y in range(top, top + last.height, TILE_HEIGHT):
                tile = Tile(left, y, width, min(top + last.height - y, TILE_HEIGHT))
                draw_background(scratch, glow, style, tile)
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
