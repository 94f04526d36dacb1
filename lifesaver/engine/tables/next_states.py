"""Looking up the next states of a table board's cells, with a memo of the latest answers."""

from typing import NamedTuple

import numpy as np

from lifesaver.engine.bitboard.kernels.words import NONE, ONE, Word, Words
from lifesaver.engine.cells import Cells, Ints
from lifesaver.engine.tables.tiles import (
    AWAKE,
    CHANGES,
    DUE,
    FATED,
    FIRST_ROW,
    MASKS,
    ONE_ROW,
    ROW,
    Tiles,
    index_of,
    lowest,
    mark_staged,
)
from lifesaver.jit import helper

MEMO_BITS = 15
# The nine cells are read as three rows of four bytes. The first two rows make the upper word, and the last the lower.
CELL_BYTE, CORNER_BYTE, IS_KNOWN = 5, Word(0xFF), Word(1 << 24)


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
