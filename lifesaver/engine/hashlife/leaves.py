"""What the kernel `leap` does with four leaves: it steps their 32×32 cells, all at once, or takes their middle."""

import numpy as np
from numpy.typing import NDArray

from lifesaver.engine.bitboard.kernels.words import NONE, Word, Words
from lifesaver.engine.circuit import FOURS, ONES, TWOS
from lifesaver.engine.hashlife.nodes import LEAF, NE, NW, SE, SW, Fields, Index, Lines, find
from lifesaver.jit import helper

Row = np.uint32
Rows = NDArray[np.uint32]

ROWS = 32
# Places in `rows`, with room to read past the ends of the first three. A sum is of a cell and the two beside it.
CELLS, SUM_ONES, SUM_TWOS, WIRES = 32, 96, 160, 224


@helper
def add_across(rows: Rows) -> None:
    for y in range(ROWS):
        middle = rows[CELLS + y]
        west, east = Row(middle << 1), Row(middle >> 1)
        rows[SUM_ONES + y] = west ^ middle ^ east
        rows[SUM_TWOS + y] = west & east | middle & (west ^ east)


@helper
def neighbor_counts(rows: Rows, y: int) -> tuple[Row, Row, Row]:
    """Their ones, twos and fours."""
    middle = rows[CELLS + y]
    west, east = Row(middle << 1), Row(middle >> 1)
    above, below = rows[SUM_ONES + y - 1], rows[SUM_ONES + y + 1]
    ones = above ^ below ^ west ^ east
    carry = above & below | (west ^ east) & (above ^ below)
    above, below = rows[SUM_TWOS + y - 1], rows[SUM_TWOS + y + 1]
    twos = above ^ below ^ west & east
    fours = above & below | west & east & (above ^ below)
    return ones, twos ^ carry, fours ^ twos & carry


@helper
def step_conway(rows: Rows) -> None:
    add_across(rows)
    for y in range(ROWS):
        ones, twos, fours = neighbor_counts(rows, y)
        rows[CELLS + y] = twos & ~fours & (ones | rows[CELLS + y])


@helper
def step_circuit(rows: Rows, gates: Fields, first: int) -> None:
    """At `first` stand the number of gates, the result's wire, and then the gates of an `engine.circuit.Circuit`."""
    for dy in range(3):
        west = WIRES + 3 * dy * ROWS
        for y in range(ROWS):
            row = rows[CELLS + y + dy - 1]
            rows[west + y], rows[west + ROWS + y], rows[west + 2 * ROWS + y] = row << 1, row, row >> 1
    add_across(rows)
    for y in range(ROWS):
        at = WIRES + y
        rows[at + ONES * ROWS], rows[at + TWOS * ROWS], rows[at + FOURS * ROWS] = neighbor_counts(rows, y)
    for gate in range(gates[first]):
        at = first + 2 + 4 * gate
        output, choice, if_set, if_clear = gates[at], gates[at + 1], gates[at + 2], gates[at + 3]
        for y in range(ROWS):
            clear = rows[if_clear + y]
            rows[output + y] = clear ^ (clear ^ rows[if_set + y]) & rows[choice + y]
    result = gates[first + 1]
    for y in range(ROWS):
        rows[CELLS + y] = rows[result + y]


@helper
def load_rows(rows: Rows, lines: Lines, first_row: int, west: int, east: int) -> None:
    for y in range(16):
        rows[CELLS + first_row + y] = Row(lines[16 * west + y]) | Row(lines[16 * east + y]) << 16


@helper
def middle_lines(rows: Rows, first_row: int) -> Word:
    word = NONE
    for y in range(4):
        word |= Word(rows[CELLS + first_row + y] >> 8 & 0xFFFF) << Word(16 * y)
    return word


@helper
def middle_word(words: Words, west: int, east: int) -> Word:
    low_bytes = Word(0x00FF00FF00FF00FF)
    return Word(words[west] >> 8 & low_bytes | (words[east] & low_bytes) << 8)


@helper
def middle_leaf(index: Index, nw: int, ne: int, sw: int, se: int) -> int:
    words = index[0]
    a, b = middle_word(words, 4 * nw + 2, 4 * ne + 2), middle_word(words, 4 * nw + 3, 4 * ne + 3)
    c, d = middle_word(words, 4 * sw, 4 * se), middle_word(words, 4 * sw + 1, 4 * se + 1)
    return find(index, LEAF, a, b, c, d)


@helper
def future_leaf(
    index: Index, fields: Fields, lines: Lines, rows: Rows, gates: Fields, branch: int, generations: int, parity: int
) -> int:
    """The middle of a branch of leaves, at most eight generations later.

    `gates` begins with the places of the circuits for even and odd generations, or with 0 for Conway's rule.
    """
    load_rows(rows, lines, 0, fields[8 * branch + NW], fields[8 * branch + NE])
    load_rows(rows, lines, 16, fields[8 * branch + SW], fields[8 * branch + SE])
    for generation in range(parity, parity + generations):
        circuit = gates[generation & 1]
        if circuit:
            step_circuit(rows, gates, circuit)
        else:
            step_conway(rows)
    a, b, c, d = middle_lines(rows, 8), middle_lines(rows, 12), middle_lines(rows, 16), middle_lines(rows, 20)
    return find(index, LEAF, a, b, c, d)
