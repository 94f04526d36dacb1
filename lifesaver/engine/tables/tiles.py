"""Where a table board keeps its cells, and the kernels that put and read them.

Cells lie in tiles of 8×8, which a hash table finds by their place. A tile keeps a copy of the ring of cells around it,
and a word marks any of its cells, row by row. Tile 0 is none.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lifesaver.engine.bitboard.kernels.words import NONE, ONE, Word, Words, bit_count, key_of
from lifesaver.engine.cells import Cells, Ints
from lifesaver.jit import helper, kernel

Indices = NDArray[np.int32]

SIDE, ROW, AREA = 8, 10, 100  # A row and the area take in the ring.
# A tile's words. OPEN marks the cells that may ever change, LIVE those that are not empty, and FATED those whose next
# change is known already. KEY is for its hash.
DUE, OPEN, STAGED, LIVE, FATED, KEY, MASKS = range(7)
# The board's numbers. The last four are its edges, in cells.
COUNT, AWAKE, MOVED, STAGE, DONE, POPULATION, CHANGES, HASH, LEFT, TOP, RIGHT, BOTTOM, NUMBERS = range(13)

FIRST_ROW, FIRST_COLUMN = Word(0xFF), Word(0x0101010101010101)
LAST_ROW, LAST_COLUMN = FIRST_ROW << Word(56), FIRST_COLUMN << Word(7)
ONE_ROW = Word(SIDE)


class Tiles(NamedTuple):
    cells: Cells
    staged: Cells
    masks: Words
    places: Ints
    beside: Indices  # The nine tiles around each, as far as they have been looked up.
    awake: Indices  # Those with cells that are due,
    moved: Indices  # and those with staged ones.
    slots: Indices
    numbers: Ints


@helper
def lowest(mask: Word) -> int:
    return int(np.int64(bit_count((mask - ONE) & ~mask)))


@helper
def index_of(tile: int, bit: int) -> int:
    return tile * AREA + ROW + 1 + bit + (bit >> 3) * (ROW - SIDE)


@helper
def scrambled(word: Word) -> Word:
    word = Word((word ^ word >> Word(32)) * Word(0xD6E8FEB86659FD93))
    word = Word((word ^ word >> Word(29)) * Word(0x9E3779B97F4A7C15))
    return Word(word ^ word >> Word(32))


@helper
def place_key(x: int, y: int) -> Word:
    return scrambled(scrambled(key_of(x)) + Word(y))


@helper
def on_board(numbers: Ints, x: int, y: int) -> Word:
    columns, rows = NONE, NONE
    for i in range(SIDE):
        if numbers[LEFT] <= x * SIDE + i < numbers[RIGHT]:
            columns |= FIRST_COLUMN << Word(i)
        if numbers[TOP] <= y * SIDE + i < numbers[BOTTOM]:
            rows |= FIRST_ROW << Word(i * SIDE)
    return columns & rows


@helper
def tile_at(tiles: Tiles, x: int, y: int) -> int:
    """It is made if need be, so there must be room for one."""
    last = len(tiles.slots) - 1
    slot = int(np.int64(place_key(x, y) & Word(last)))
    while tiles.slots[slot]:
        tile = int(np.int64(tiles.slots[slot]))
        if tiles.places[2 * tile] == x and tiles.places[2 * tile + 1] == y:
            return tile
        slot = slot + 1 & last
    tile = int(tiles.numbers[COUNT])
    tiles.numbers[COUNT] += 1
    tiles.slots[slot], tiles.places[2 * tile], tiles.places[2 * tile + 1] = tile, x, y
    tiles.masks[tile * MASKS + OPEN] = on_board(tiles.numbers, x, y)
    tiles.masks[tile * MASKS + KEY] = place_key(x, y) | ONE
    return tile


@helper
def mark_staged(tiles: Tiles, tile: int, mask: Word) -> None:
    if not tiles.masks[tile * MASKS + STAGED]:
        tiles.moved[tiles.numbers[MOVED]] = tile
        tiles.numbers[MOVED] += 1
    tiles.masks[tile * MASKS + STAGED] |= mask


@helper
def stage(tiles: Tiles, cell: int, state: int) -> None:
    """A cell's number is 64 times its tile's, and its bit."""
    if tiles.cells[index_of(cell >> 6, cell & 63)] != state:
        tiles.staged[cell] = state
        mark_staged(tiles, cell >> 6, ONE << Word(cell & 63))


@helper
def wake(tiles: Tiles, tile: int, mask: Word) -> None:
    due, mask = tiles.masks[tile * MASKS + DUE], mask & tiles.masks[tile * MASKS + OPEN]
    tiles.awake[tiles.numbers[AWAKE]] = tile
    tiles.numbers[AWAKE] += (due == NONE) & (mask != NONE)
    tiles.masks[tile * MASKS + DUE] = due | mask


@helper
def has_room(tiles: Tiles, count: int) -> bool:
    return bool(tiles.numbers[COUNT] + count < len(tiles.awake))


@kernel
def locate(tiles: Tiles, x: Ints, y: Ints, found: Ints, states: Cells) -> int:
    """Number the cells at these places, and stage any `states` for them. It gives how many there was room for."""
    assert len(x) == len(y) == len(found)
    for i in range(len(x)):
        if not has_room(tiles, 1):
            return i
        found[i] = tile_at(tiles, x[i] >> 3, y[i] >> 3) * 64 + (y[i] & 7) * SIDE + (x[i] & 7)
        if len(states):
            stage(tiles, found[i], states[i])
    return len(x)


@kernel
def read_into(
    cells: Cells, masks: Words, places: Ints, count: int, left: int, top: int, width: int, height: int, states: Cells
) -> None:
    assert len(states) == width * height
    for tile in range(1, count):
        x, y = places[2 * tile] * SIDE - left, places[2 * tile + 1] * SIDE - top
        live = masks[tile * MASKS + LIVE] if -SIDE < x < width and -SIDE < y < height else NONE
        while live:
            bit = lowest(live)
            live &= live - ONE
            column, row = x + (bit & 7), y + (bit >> 3)
            if 0 <= column < width and 0 <= row < height:
                states[row * width + column] = cells[index_of(tile, bit)]


@kernel
def count_into(
    masks: Words, places: Ints, count: int, left: int, top: int, width: int, height: int,
    counts: Ints, level: int, skip_x: int, skip_y: int, stride: int,
) -> None:  # fmt: skip
    """The arguments after the box are those of `Squares`."""
    for tile in range(1, count):
        x, y = places[2 * tile] * SIDE - left, places[2 * tile + 1] * SIDE - top
        live = masks[tile * MASKS + LIVE] if -SIDE < x < width and -SIDE < y < height else NONE
        while live:
            bit = lowest(live)
            live &= live - ONE
            column, row = x + (bit & 7), y + (bit >> 3)
            if 0 <= column < width and 0 <= row < height:
                counts[(row + skip_y >> level) * stride + (column + skip_x >> level)] += 1
