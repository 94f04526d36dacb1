"""A step of a rule with a large neighborhood, counted from a summed-area table."""

import numpy as np
from numpy.typing import NDArray

from lifesaver.engine.bitboard.kernels.words import NONE, ONE, Word, Words
from lifesaver.engine.cells import Ints
from lifesaver.jit import helper, kernel

Sum = np.uint32
Sums = NDArray[np.uint32]


@helper
def sum_row(cells: Words, first: int, stride: int, words: int, sums: Sums, above: int, row: int) -> None:
    """The live cells above and to the left of each place in a row. Overflow is harmless to their differences."""
    total = Sum(0)
    for word in range(words):
        bits, x = cells[first + word * stride], row + 64 * word
        for bit in range(64):
            total = Sum(total + (bits & ONE))
            bits >>= ONE
            sums[x + bit] = total
    for x in range(64 * words):
        sums[row + x] = sums[row + x] + sums[above + x]


@helper
def in_limits(counts: Sums, x: int, limits: Ints, first: int, last: int) -> Word:
    """Which of 64 counts lie in any of these pairs of limits."""
    found = NONE
    for pair in range(first, last):
        lowest, span = Sum(limits[2 * pair]), Sum(limits[2 * pair + 1] - limits[2 * pair])
        for bit in range(64):
            found |= Word(Sum(counts[x + bit] - lowest) <= span) << Word(bit)
    return found


@kernel
def step_by_ranges(
    cells: Words, fresh: Words, origin: int, stride: int, words: int, height: int, reach: int,
    corners: Ints, limits: Ints, birth_pairs: int, sums: Sums, counts: Sums,
) -> None:  # fmt: skip
    """A count is the sum of the table's entries at `corners`, which are triples of dx, dy and weight.

    `sums` is a ring of the table's last 2 * reach + 2 rows, each with whole words of halo on both sides.
    """
    halo = reach // 64 + 1
    length, ring = 64 * (words + 2 * halo), 2 * reach + 2
    assert len(cells) == len(fresh)
    assert len(sums) >= ring * length
    assert len(counts) >= 64 * words
    for x in range(length):
        sums[x] = 0
    for row in range(1, height + ring - 1):
        first = origin - halo * stride + row - 1 - reach
        sum_row(cells, first, stride, words + 2 * halo, sums, (row - 1) % ring * length, row % ring * length)
        y = row - 1 - 2 * reach
        if y < 0:
            continue
        for x in range(64 * words):
            counts[x] = 0
        for corner in range(len(corners) // 3):
            dx, dy, weight = corners[3 * corner], corners[3 * corner + 1], Sum(corners[3 * corner + 2])
            source = (y + dy + reach + 1) % ring * length + 64 * halo + dx
            for x in range(64 * words):
                counts[x] = Sum(counts[x] + weight * sums[source + x])
        for word in range(words):
            i = origin + word * stride + y
            born = in_limits(counts, 64 * word, limits, 0, birth_pairs)
            survives = in_limits(counts, 64 * word, limits, birth_pairs, len(limits) // 2)
            fresh[i] = born & ~cells[i] | survives & cells[i]
