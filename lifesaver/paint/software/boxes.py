"""Drawing a layer of cells, or an overlay, into some boxes of the picture."""

import math

import numpy as np

from lifesaver.jit import helper, kernel
from lifesaver.jit.intrinsics import prefetch
from lifesaver.paint.arithmetic import ONE, Bytes, Colors, F, Floats, Ints, mix, unit
from lifesaver.paint.forms import SQUARE_OUTLINE
from lifesaver.paint.software.fields import add_field, find_field_columns
from lifesaver.paint.software.finish import find_glow_columns, finish, finish_with_glow, load_glow
from lifesaver.paint.software.outlines import add_outlines, find_outline_columns
from lifesaver.paint.software.tables import (
    BODY_TABLE,
    CELL_TABLE,
    COVERED,
    GLOW_TABLE,
    INT_TABLE,
    NOISE,
    NOISE_DOWN,
    NOISE_PERIOD,
    ROW,
    STRIP,
    VECTOR,
    Grid,
    Style,
    clamped,
)

NO_ROW = -(2**40)
ROWS_AHEAD = 2
CACHE_LINE = 16  # Pixels.


@helper
def fetch_ahead(pixels: Colors, at: int, pitch: int, width: int, scale: int) -> None:
    """The rows of a box lie too far apart for the processor to foresee them."""
    for row in range(scale):
        for i in range(0, scale * width, CACHE_LINE):
            prefetch(pixels, at + row * pitch + i)


@helper
def find_columns(cells: Floats, ints: Ints, grid: Grid, style: Style, left: int, count: int) -> None:
    for parity in range(style.sets):
        if style.method >= SQUARE_OUTLINE:
            find_outline_columns(cells, ints, grid, style.sets, parity, left, count)
        else:
            find_field_columns(cells, ints, grid, style, parity, left, count)


@helper
def draw_cells(
    body: Floats, cells: Floats, ints: Ints, texels: Colors, grid: Grid, style: Style,
    parity: int, y: int, loaded: int, count: int,
) -> int:  # fmt: skip
    """Add one set of columns to a row of pixels. It is told which texel row it loaded last, and says so anew."""
    place = (y + 0.5 - grid.top) * (1 / grid.down) + parity / 2
    if style.method >= SQUARE_OUTLINE:
        add_outlines(body, cells, ints, texels, grid, style, parity, place, loaded, count)
    else:
        add_field(body, cells, ints, texels, grid, style, parity, place, loaded, count)
    return math.floor(place)


@helper
def blend_line(pixels: Colors, line: Colors, at: int, step: int, width: int, opacity: int, skip: int) -> None:
    for i in range(width):
        line[i] = mix(pixels[at + step * i], line[i], opacity if line[i] != np.uint32(skip) else 0)


@helper
def write_line(
    pixels: Colors, line: Colors, at: int, pitch: int, width: int, scale: int, opacity: int, skip: int
) -> None:
    """Pixels of the color `skip` are left as they were."""
    if opacity < 256 or skip >= 0:
        if scale == 1:  # With a constant step, the loop is vectorised.
            blend_line(pixels, line, at, 1, width, opacity, skip)
        else:
            blend_line(pixels, line, at, 2, width, opacity, skip)
    if scale == 1:
        for i in range(width):
            pixels[at + i] = line[i]
        return
    for start in at, at + pitch:
        for i in range(width):
            pixels[start + 2 * i] = pixels[start + 2 * i + 1] = line[i]


@kernel
def draw_boxes(
    pixels: Colors, boxes: Ints, texels: Colors, glow: Colors,
    body: Floats, cells: Floats, haze: Floats, ints: Ints, line: Colors,
    box_count: int, pitch: int, scale: int, opacity: int, skip: int,
    area_left: int, area_top: int, area_right: int, area_bottom: int,
    columns: int, rows: int, left: float, top: float, across: float, down: float,
    glow_columns: int, glow_rows: int, glow_left: float, glow_top: float, glow_across: float, glow_down: float,
    method: int, reach: float, corner: float, wall: float, hollow: int, area: float, fill: float,
    sets: int, background: int, light: int,
) -> int:  # fmt: skip
    """Draw a layer into some boxes of `pixels`. All other lengths count squares of `scale` pixels a side, 1 or 2."""
    assert len(boxes) >= 4 * box_count
    assert len(texels) >= columns * rows
    assert len(glow) >= glow_columns * glow_rows
    assert len(body) >= BODY_TABLE
    assert len(cells) >= 2 * CELL_TABLE
    assert len(haze) >= GLOW_TABLE
    assert len(ints) >= INT_TABLE
    assert len(line) >= ROW
    assert min(columns, rows) >= 3
    grid = Grid(columns, rows, left, top, across, down)
    glow_grid = Grid(glow_columns, glow_rows, glow_left, glow_top, glow_across, glow_down)
    inversion = 0 if light else 0xFFFFFF
    style = Style(method, F(reach), F(corner), F(wall), hollow, F(area), F(fill), sets, background, inversion)
    colors = cells if method >= SQUARE_OUTLINE and sets == 1 else body
    for i in range(ROW):
        body[COVERED + i] = ONE
    for box in range(box_count):
        box_left, box_top = boxes[4 * box] // scale, boxes[4 * box + 1] // scale
        box_right, box_bottom = box_left + boxes[4 * box + 2] // scale, box_top + boxes[4 * box + 3] // scale
        for x in range(box_left, box_right, STRIP):
            width = min(box_right - x, STRIP)
            count = (width + VECTOR - 1) // VECTOR * VECTOR
            find_columns(cells, ints, grid, style, x, count)
            if glow_rows:
                find_glow_columns(haze, ints, glow_grid, x, count)
            is_direct = count == width and scale == 1 and opacity == 256 and skip < 0
            even_row = odd_row = glow_row = NO_ROW
            for y in range(box_top, box_bottom):
                fetch_ahead(pixels, scale * ((y + ROWS_AHEAD) * pitch + x), pitch, width, scale)
                for parity in range(sets):
                    loaded = odd_row if parity else even_row
                    loaded = draw_cells(body, cells, ints, texels, grid, style, parity, y, loaded, count)
                    even_row, odd_row = (even_row, loaded) if parity else (loaded, odd_row)
                out, at = (pixels, y * pitch + x) if is_direct else (line, 0)
                if glow_rows:
                    place = (y + 0.5 - glow_top) * (1 / glow_down) - 0.5
                    row = clamped(math.floor(place), 0, glow_rows - 2)
                    for new in range(max(glow_row + 2, row), row + 2):
                        load_glow(haze, ints, glow, style, new * glow_columns, count)
                    glow_row, noise = row, NOISE + (x + NOISE_DOWN * y) % NOISE_PERIOD
                    finish_with_glow(out, at, body, colors, haze, style, unit(F(row + 1 - place)), noise, count)
                else:
                    finish(out, at, body, colors, style, count)
                first_inside = area_left - x if area_top <= y < area_bottom else width
                for i in range(clamped(first_inside, 0, width)):
                    out[at + i] = background
                for i in range(max(area_right - x, 0), width):
                    out[at + i] = background
                if not is_direct:
                    write_line(pixels, line, scale * (y * pitch + x), pitch, width, scale, opacity, skip)
    return 0


@kernel
def lay_mask(
    pixels: Colors, boxes: Ints, mask: Bytes, box_count: int, pitch: int,
    left: int, top: int, width: int, height: int, color: int, opacity: int,
) -> None:  # fmt: skip
    """Lay a color through a mask, on those pixels that are within the boxes."""
    assert len(boxes) >= 4 * box_count
    assert len(mask) >= width * height
    for box in range(box_count):
        box_left, box_top = boxes[4 * box], boxes[4 * box + 1]
        box_right, box_bottom = box_left + boxes[4 * box + 2], box_top + boxes[4 * box + 3]
        for y in range(max(top, box_top), min(top + height, box_bottom)):
            for x in range(max(left, box_left), min(left + width, box_right)):
                amount = mask[(y - top) * width + x - left] * opacity * 257 + 0x8000 >> 16
                pixels[y * pitch + x] = mix(pixels[y * pitch + x], color, amount)
