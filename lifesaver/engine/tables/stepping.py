"""The step of a table board. A change is first staged, and then applied, which makes the cells around it due."""

import numpy as np

from lifesaver.engine.bitboard.kernels.words import NONE, ONE, Word, Words, bit_count
from lifesaver.engine.cells import Ints
from lifesaver.engine.tables.next_states import CORNER_BYTE, MEMO_BITS, Lookup, work_out
from lifesaver.engine.tables.tiles import (
    AREA,
    CHANGES,
    COUNT,
    DONE,
    FATED,
    FIRST_COLUMN,
    FIRST_ROW,
    HASH,
    KEY,
    LAST_COLUMN,
    LAST_ROW,
    LIVE,
    MASKS,
    MOVED,
    ONE_ROW,
    OPEN,
    POPULATION,
    ROW,
    SIDE,
    STAGE,
    STAGED,
    Tiles,
    has_room,
    index_of,
    lowest,
    stage,
    tile_at,
    wake,
)
from lifesaver.jit import helper, kernel

AT_REST, OWN_CELLS, COPIES = range(3)  # What is staged. Copies lie just off a board whose edges join.
# A state's traits. A cell that takes one that STIRS wakes those around it. The second byte is the state's fate.
STIRS, IS_FATED, IS_COUNTED, IS_CHANGEABLE, IS_EMPTY, FIRST_KIND = (Word(1 << bit) for bit in (0, 1, 2, 3, 4, 16))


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


@kernel
def run(tiles: Tiles, rule: Lookup, traits: Words, keys: Words, links: Ints, hashes: Ints, generations: int) -> int:
    """Until so many generations are DONE, which gives 1, or the tiles run out. It can then go on where it stopped.

    `links` pairs each copy with the cell that it stands for.
    """
    cells, masks, moved, numbers = tiles.cells, tiles.masks, tiles.moved, tiles.numbers
    assert len(rule.memo) == 2 << MEMO_BITS
    assert generations <= len(hashes)
    has_corners, opens_empty = Word(rule.upper_mask) & CORNER_BYTE != NONE, traits[0] & IS_CHANGEABLE != NONE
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
