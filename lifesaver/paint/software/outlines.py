"""Cells as outlines: each pixel takes the color of its own cell, by as much as that covers it."""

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
from lifesaver.paint.forms import (
    ALL_HOLLOW,
    SQUARE_OUTLINE,
    Outline,
    coverage,
    outline_of,
    square_term,
)
from lifesaver.paint.layers import FULL_SIZE, HOLLOW_SHIFT, SIZE_SHIFT
from lifesaver.paint.software.tables import (
    BLUE,
    CELL_TABLE,
    COVERED,
    FROM_MIDDLE,
    GATHERED,
    GREEN,
    INNER,
    OUTER,
    RED,
    ROW,
    SIZE,
    Grid,
    Style,
    clamped,
    column_at,
)

NO_REACH = F(-2)


@helper
def find_outline_columns(cells: Floats, ints: Ints, grid: Grid, sets: int, parity: int, left: int, count: int) -> None:
    first, step = F(parity), F(sets)
    for i in range(count):
        place = column_at(grid, left + i) - HALF
        column = first + step * floor((place - first) * F(1 / sets) + HALF)
        cells[parity * CELL_TABLE + FROM_MIDDLE + i] = abs(place - column) * F(grid.across)
        ints[parity * ROW + i] = np.int32(smaller(larger(column, ONE), F(grid.columns - 2)))


@helper
def load_outlines(cells: Floats, ints: Ints, texels: Colors, style: Style, parity: int, start: int, count: int) -> None:
    for i in range(count):
        ints[GATHERED + i] = texels[start + ints[parity * ROW + i]]
    back_red, back_green, back_blue = channels(style.background ^ style.inversion)
    table = parity * CELL_TABLE
    for i in range(count):
        texel = int(ints[GATHERED + i])
        red, green, blue = channels(texel ^ style.inversion)
        cells[table + RED + i] = red - back_red
        cells[table + GREEN + i] = green - back_green
        cells[table + BLUE + i] = blue - back_blue
        reach = bits(texel, SIZE_SHIFT, FULL_SIZE) * (style.reach / F(FULL_SIZE))
        store_outline(cells, table, OUTER, i, style, reach)
    for i in range(count if style.hollow else 0):
        is_hollow = style.hollow == ALL_HOLLOW or ints[GATHERED + i] >> HOLLOW_SHIFT & 1
        reach = cells[table + OUTER + i] - style.wall if is_hollow else NO_REACH
        store_outline(cells, table, INNER, i, style, reach)


@helper
def store_outline(cells: Floats, table: int, which: int, i: int, style: Style, reach: F) -> None:
    """A square's bias takes in the pixel's place across, which is the same for all the rows of a cell."""
    outline, at = outline_of(style.method, reach, style.corner), table + which + i
    across = square_term(cells[table + FROM_MIDDLE + i], outline) if style.method == SQUARE_OUTLINE else ZERO
    cells[at], cells[at + ROW], cells[at + 2 * ROW] = outline[:3]
    cells[at + 3 * ROW] = outline.bias - across


@helper
def stored_outline(cells: Floats, at: int) -> Outline:
    return Outline(cells[at], cells[at + ROW], cells[at + 2 * ROW], cells[at + 3 * ROW])


@helper
def covered(cells: Floats, table: int, which: int, i: int, method: int, down: F) -> F:
    outline = stored_outline(cells, table + which + i)
    if method == SQUARE_OUTLINE:
        return unit(HALF + outline.bias - square_term(down, outline))
    return coverage(method, cells[table + FROM_MIDDLE + i], down, outline)


@helper
def cover(body: Floats, at: int, cells: Floats, table: int, method: int, hollow: int, down: F, count: int) -> None:
    """`down` is how far the row is from its cells' middles. With a constant `method`, the loops have no branch."""
    for i in range(count):
        body[at + i] = covered(cells, table, OUTER, i, method, down)
    for i in range(count if hollow else 0):
        body[at + i] -= covered(cells, table, INNER, i, method, down)


@helper
def add_outlines(
    body: Floats, cells: Floats, ints: Ints, texels: Colors, grid: Grid, style: Style,
    parity: int, place: float, loaded: int, count: int,
) -> None:  # fmt: skip
    """Draw one set of columns, `place` texels from the top. One set alone leaves its colors in `cells`."""
    row = math.floor(place)
    if row != loaded:
        load_outlines(cells, ints, texels, style, parity, clamped(row, 0, grid.rows - 1) * grid.columns, count)
    down = F(abs(place - row - 0.5) * grid.down)
    if style.method == SQUARE_OUTLINE:
        cover(body, COVERED, cells, 0, SQUARE_OUTLINE, style.hollow, down, count)
        return
    cover(body, SIZE if parity else COVERED, cells, parity * CELL_TABLE, style.method, style.hollow, down, count)
    if parity:
        join_column_sets(body, cells, count)


@helper
def join_column_sets(body: Floats, cells: Floats, count: int) -> None:
    for i in range(count):
        even, odd = body[COVERED + i], body[SIZE + i]
        body[RED + i] = even * cells[RED + i] + odd * cells[CELL_TABLE + RED + i]
        body[GREEN + i] = even * cells[GREEN + i] + odd * cells[CELL_TABLE + GREEN + i]
        body[BLUE + i] = even * cells[BLUE + i] + odd * cells[CELL_TABLE + BLUE + i]
        body[COVERED + i] = ONE
