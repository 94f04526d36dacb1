"""The kernels of a table board.

Cells lie in tiles of 8×8, which a hash table finds by their place. A tile keeps a copy of the ring of cells around it,
and a word marks any of its cells, row by row. A change is first staged, and then applied, which makes the cells around
it due. Tile 0 is none.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lifesaver.engine.bitboard.kernels.words import NONE, ONE, Word, Words, bit_count, key_of
from lifesaver.engine.cells import Cells, Ints
from lifesaver.jit import helper, kernel

Indices = NDArray[np.int32]

SIDE, ROW, AREA = 8, 10, 100  # A row and the area take in the ring.
MEMO_BITS = 15
# A tile's words. OPEN marks the cells that may ever change, LIVE those that are not empty, and FATED those whose next
# change is known already. KEY is for its hash.
DUE, OPEN, STAGED, LIVE, FATED, KEY, MASKS = range(7)
# The board's numbers. The last four are its edges, in cells.
COUNT, AWAKE, MOVED, STAGE, DONE, POPULATION, CHANGES, HASH, LEFT, TOP, RIGHT, BOTTOM, NUMBERS = range(13)
AT_REST, OWN_CELLS, COPIES = range(3)  # What is staged. Copies lie just off a board whose edges join.

FIRST_ROW, FIRST_COLUMN = Word(0xFF), Word(0x0101010101010101)
LAST_ROW, LAST_COLUMN = FIRST_ROW << Word(56), FIRST_COLUMN << Word(7)
ONE_ROW = Word(SIDE)
# The nine cells are read as three rows of four bytes. The first two rows make the upper word, and the last the lower.
CELL_BYTE, CORNER_BYTE, IS_KNOWN = 5, Word(0xFF), Word(1 << 24)
# A state's traits. A cell that takes one that STIRS wakes those around it. The second byte is the state's fate.
STIRS, IS_FATED, IS_COUNTED, IS_CHANGEABLE, IS_EMPTY, FIRST_KIND = (Word(1 << bit) for bit in (0, 1, 2, 3, 4, 16))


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


class Lookup(NamedTuple):
    """A `Transition`, and its latest answers. A tree has no outputs."""

    entries: Words
    outputs: Cells
    order: Ints  # The byte that holds each input.
    states: int
    upper_mask: int  # The bytes that count.
    lower_mask: int
    memo: Words  # Pairs of an upper word, and of a lower one with the next state and whether that is a change.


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
def byte_of(upper: Word, lower: Word, place: int) -> int:
    return int(np.int64((upper if place < 8 else lower) >> Word(8 * (place & 7)) & FIRST_ROW))


@helper
def looked_up(rule: Lookup, upper: Word, lower: Word) -> int:
    if not len(rule.outputs):
        node = len(rule.entries) - rule.states
        for i in range(len(rule.order)):
            node = int(np.int64(rule.entries[node + byte_of(upper, lower, rule.order[i])]))
        return node
    words, cell = len(rule.outputs) // 64, byte_of(upper, lower, CELL_BYTE)
    for word in range(words):
        rows = rule.entries[cell * words + word]
        for i in range(1, len(rule.order)):
            if not rows:
                break
            rows &= rule.entries[(i * rule.states + byte_of(upper, lower, rule.order[i])) * words + word]
        if rows:
            return int(np.int64(rule.outputs[word * 64 + lowest(rows)]))
    return cell


@helper
def four_cells(cells: Cells, i: int) -> Word:
    """LLVM makes one load of this."""
    pair = Word(cells[i]) | Word(cells[i + 1]) << Word(8)
    return pair | Word(cells[i + 2]) << Word(16) | Word(cells[i + 3]) << Word(24)


@helper
def neighborhood(rule: Lookup, cells: Cells, i: int) -> tuple[Word, Word, int]:
    """Its two words, and their place in the memo."""
    upper = (four_cells(cells, i - ROW - 1) | four_cells(cells, i - 1) << Word(32)) & Word(rule.upper_mask)
    lower = four_cells(cells, i + ROW - 1) & Word(rule.lower_mask) | IS_KNOWN
    key = Word((upper + lower * Word(0x5851F42D)) * Word(0x9E3779B97F4A7C15))
    return upper, lower, 2 * int(np.int64(key >> Word(64 - MEMO_BITS)))


@helper
def recall(tiles: Tiles, rule: Lookup, tile: int, due: Word) -> tuple[Word, Word]:
    """Stage the next states of these cells, as far as the memo has them. It gives those that change, and the rest."""
    changed = NONE
    while due:
        bit = lowest(due)
        upper, lower, slot = neighborhood(rule, tiles.cells, index_of(tile, bit))
        answer = rule.memo[slot + 1]
        if rule.memo[slot] != upper or answer >> Word(32) != lower:
            break
        tiles.staged[tile * 64 + bit] = answer >> ONE_ROW
        changed |= (answer & ONE) << Word(bit)
        due &= due - ONE
    return changed, due


@helper
def work_out(tiles: Tiles, rule: Lookup) -> None:
    """Stage the next generation."""
    for entry in range(tiles.numbers[AWAKE]):
        tile = int(np.int64(tiles.awake[entry]))
        changed = tiles.masks[tile * MASKS + FATED]
        due = tiles.masks[tile * MASKS + DUE] & ~changed
        tiles.masks[tile * MASKS + DUE] = NONE
        while True:
            more, due = recall(tiles, rule, tile, due)
            changed |= more
            if not due:
                break
            i = index_of(tile, lowest(due))
            upper, lower, slot = neighborhood(rule, tiles.cells, i)
            state = looked_up(rule, upper, lower)
            rule.memo[slot] = upper
            rule.memo[slot + 1] = lower << Word(32) | Word(state) << ONE_ROW | Word(state != tiles.cells[i])
        if changed:
            mark_staged(tiles, tile, changed)
    tiles.numbers[AWAKE] = tiles.numbers[CHANGES] = 0


@helper
def write_staged(tiles: Tiles, tile: int, changed: Word, traits: Words, keys: Words) -> tuple[Word, Word, Word]:
    """It gives the cells that are of another kind now, those that wake their neighbors, and those that stay due."""
    masks, first = tiles.masks, tile * MASKS
    left, noticed, stirring, fated, total = changed, NONE, NONE, NONE, NONE
    while left:
        bit = lowest(left)
        left &= left - ONE
        i = index_of(tile, bit)
        old, new = Word(tiles.cells[i]), Word(tiles.staged[tile * 64 + bit])
        tiles.cells[i], tiles.staged[tile * 64 + bit] = new, traits[new] >> ONE_ROW
        total += keys[bit] * (new - old)
        difference = traits[new] ^ traits[old]
        noticed |= Word(difference >= FIRST_KIND) << Word(bit)
        stirring |= (traits[new] & STIRS) << Word(bit)
        fated |= Word(traits[new] & IS_FATED != NONE) << Word(bit)
        if difference & (IS_COUNTED | IS_CHANGEABLE | IS_EMPTY) and tiles.numbers[STAGE] == OWN_CELLS:
            masks[first + LIVE] ^= Word(difference & IS_EMPTY != NONE) << Word(bit)
            masks[first + OPEN] &= ~(ONE << Word(bit))
            masks[first + OPEN] |= Word(traits[new] & IS_CHANGEABLE != NONE) << Word(bit)
            tiles.numbers[POPULATION] += (traits[new] & IS_COUNTED != NONE) - (traits[old] & IS_COUNTED != NONE)
    if tiles.numbers[STAGE] == OWN_CELLS:
        masks[first + FATED] = masks[first + FATED] & ~changed | fated
        tiles.numbers[HASH] += np.int64(total * masks[first + KEY])
        tiles.numbers[CHANGES] += np.int64(bit_count(changed))
    return noticed, noticed & stirring, changed if traits[0] & STIRS else fated


@helper
def pass_on(tiles: Tiles, tile: int, dx: int, dy: int, due: Word, opens_empty: bool) -> None:
    """Copy the edge or the corner of a tile into the ring of its neighbor there."""
    way = 9 * tile + 3 * dy + dx + 4
    other = int(np.int64(tiles.beside[way]))
    if not other:
        other = made_beside(tiles, tile, dx, dy, opens_empty)
        tiles.beside[way] = other
    source = index_of(tile, (SIDE - 1) * ((dx > 0) + SIDE * (dy > 0)))
    target = source + (other - tile) * AREA - SIDE * (dx + ROW * dy)
    stride = ROW if dx else 1
    for i in range(1 if dx and dy else SIDE):
        tiles.cells[target + i * stride] = tiles.cells[source + i * stride]
    wake(tiles, other, due)


@helper
def made_beside(tiles: Tiles, tile: int, dx: int, dy: int, opens_empty: bool) -> int:
    count = tiles.numbers[COUNT]
    other = tile_at(tiles, tiles.places[2 * tile] + dx, tiles.places[2 * tile + 1] + dy)
    if other == count and not opens_empty:
        tiles.masks[other * MASKS + OPEN] = NONE
    return other


@helper
def spread(tiles: Tiles, tile: int, noticed: Word, stirring: Word, has_corners: bool, opens_empty: bool) -> Word:
    """Tell the tiles around of the cells that they notice, and give the cells that are woken in this one."""
    wide = stirring | (stirring & ~LAST_COLUMN) << ONE | (stirring & ~FIRST_COLUMN) >> ONE
    across = wide if has_corners else stirring
    down = stirring | stirring << ONE_ROW | stirring >> ONE_ROW if has_corners else stirring
    if noticed & FIRST_ROW:
        pass_on(tiles, tile, 0, -1, across << Word(56), opens_empty)
    if noticed & LAST_ROW:
        pass_on(tiles, tile, 0, 1, across >> Word(56), opens_empty)
    if noticed & FIRST_COLUMN:
        pass_on(tiles, tile, -1, 0, (down & FIRST_COLUMN) << Word(7), opens_empty)
    if noticed & LAST_COLUMN:
        pass_on(tiles, tile, 1, 0, (down & LAST_COLUMN) >> Word(7), opens_empty)
    corners = noticed & (FIRST_ROW | LAST_ROW) & (FIRST_COLUMN | LAST_COLUMN) if has_corners else NONE
    while corners:
        bit = lowest(corners)
        corners &= corners - ONE
        pass_on(tiles, tile, 2 * (bit & 1) - 1, 2 * (bit >> 5) - 1, ONE << Word(63 - bit), opens_empty)
    return wide | across << ONE_ROW | across >> ONE_ROW


@helper
def has_room(tiles: Tiles, count: int) -> bool:
    return bool(tiles.numbers[COUNT] + count < len(tiles.awake))


@kernel
def run(
    cells: Cells, staged: Cells, masks: Words, places: Ints, beside: Indices, awake: Indices, moved: Indices,
    slots: Indices, numbers: Ints,
    entries: Words, outputs: Cells, order: Ints, states: int, upper_mask: int, lower_mask: int, memo: Words,
    traits: Words, keys: Words, links: Ints, hashes: Ints, generations: int,
) -> int:  # fmt: skip
    """Until so many generations are DONE, which gives 1, or the tiles run out. It can then go on where it stopped.

    `links` pairs each copy with the cell that it stands for.
    """
    tiles = Tiles(cells, staged, masks, places, beside, awake, moved, slots, numbers)
    rule = Lookup(entries, outputs, order, states, upper_mask, lower_mask, memo)
    assert len(memo) == 2 << MEMO_BITS
    assert generations <= len(hashes)
    has_corners, opens_empty = Word(upper_mask) & CORNER_BYTE != NONE, traits[0] & IS_CHANGEABLE != NONE
    while numbers[DONE] < generations:
        if numbers[STAGE] == AT_REST:
            work_out(tiles, rule)
            numbers[STAGE] = OWN_CELLS
        while numbers[MOVED]:
            if not has_room(tiles, 8):
                return 0
            numbers[MOVED] -= 1
            tile = int(np.int64(moved[numbers[MOVED]]))
            changed = masks[tile * MASKS + STAGED]
            masks[tile * MASKS + STAGED] = NONE
            noticed, stirring, due = write_staged(tiles, tile, changed, traits, keys)
            wake(tiles, tile, due | spread(tiles, tile, noticed, stirring, has_corners, opens_empty))
        if numbers[STAGE] == OWN_CELLS:
            for link in range(0, len(links), 2):
                stage(tiles, links[link], cells[index_of(links[link + 1] >> 6, links[link + 1] & 63)])
            numbers[STAGE] = COPIES
        else:
            hashes[numbers[DONE]] = numbers[HASH]
            numbers[DONE] += 1
            numbers[STAGE] = AT_REST
    return 1


@kernel
def locate(
    cells: Cells, staged: Cells, masks: Words, places: Ints, beside: Indices, awake: Indices, moved: Indices,
    slots: Indices, numbers: Ints, x: Ints, y: Ints, found: Ints, states: Cells,
) -> int:  # fmt: skip
    """Number the cells at these places, and stage any `states` for them. It gives how many there was room for."""
    tiles = Tiles(cells, staged, masks, places, beside, awake, moved, slots, numbers)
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
