"""Work on whole planes: joining their edges, and counting."""

import numpy as np
from numpy.typing import NDArray

from lifesaver.engine.bitboard.kernels.words import ALL, NONE, ONE, Word, Words, bit_count
from lifesaver.engine.cells import Ints
from lifesaver.jit import kernel

Links = NDArray[np.uint32]


@kernel
def fill_halo(plane: Words, origin: int, stride: int, words: int, height: int, rows: int, links: Links) -> None:
    """Copy so many whole rows from the opposite edges, then single bits. A link is a target and a source bit."""
    assert len(plane) >= origin + words * stride
    for word in range(words):
        top = origin + word * stride
        for row in range(rows):
            plane[top - 1 - row] = plane[top + height - 1 - row]
            plane[top + height + row] = plane[top + row]
    for link in range(0, len(links), 2):
        target, source = int(links[link]), int(links[link + 1])
        bit = plane[source >> 6] >> Word(source & 63) & ONE
        plane[target >> 6] |= bit << Word(target & 63)


@kernel
def count_differences(one: Words, other: Words, mask: Words) -> int:
    assert len(one) == len(other) == len(mask)
    total = NONE
    for i in range(len(mask)):
        total += bit_count((one[i] ^ other[i]) & mask[i])
    return int(total)


@kernel
def count_bits(plane: Words) -> int:
    total = NONE
    for i in range(len(plane)):
        total += bit_count(plane[i])
    return int(total)


@kernel
def count_by_squares(
    plane: Words, origin: int, stride: int, left: int, width: int, height: int,
    counts: Ints, columns: int, level: int, skip_x: int, skip_y: int,
) -> None:  # fmt: skip
    """Add the set bits of a box to the counts of the squares that they lie in. See `density.Squares`."""
    assert len(counts) >= ((height - 1 + skip_y >> level) + 1) * columns
    for word in range(left >> 6, (left + width + 63) >> 6):
        first_x, stop_x = max(64 * word - left, 0), min(64 * word + 64 - left, width)
        for y in range(height):
            bits = plane[origin + word * stride + y] >> Word(left + first_x & 63)
            row, x = (y + skip_y >> level) * columns, first_x
            while bits and x < stop_x:
                column = x + skip_x >> level
                taken = min((column + 1 << level) - skip_x, stop_x) - x
                counts[row + column] += int(bit_count(bits & ALL >> Word(64 - taken)))
                bits = bits >> Word(taken - 1) >> ONE
                x += taken
