"""One generation for 64 cells at a time, with the neighbor counts and the ages held in bit planes.

A plane is a flat array of words, `stride` to a row, with cell x in bit x % 64. A halo surrounds the
cells: a row above and a row below, the bit after a row's last cell, and the bit before its first,
which is the top bit of the word before. So one loop without a branch covers the whole board.
"""

import numpy as np
from numpy.typing import NDArray

from lifesaver.jit import helper, kernel

Word = np.uint64
Words = NDArray[np.uint64]

NONE, ONE, ALL = Word(0), Word(1), ~Word(0)
CONWAY_BIRTH, CONWAY_SURVIVAL = 0b1000, 0b1100
CHUNK = 512  # Words stepped and aged together, so that they stay in the first-level cache.
LEAD = 8  # Words before the upper halo row: one for its own halo bit, the rest to keep alignment.


@helper
def west(plane: Words, i: int) -> Word:
    return Word(plane[i] << 1 | plane[i - 1] >> 63)


@helper
def east(plane: Words, i: int) -> Word:
    return Word(plane[i] >> 1 | plane[i + 1] << 63)


@helper
def spread(flag: int) -> Word:
    return ALL if flag & 1 else NONE


@helper
def pick(bits: Word, if_set: Word, if_clear: Word) -> Word:
    return if_clear ^ (bits & (if_set ^ if_clear))


@helper
def add3(a: Word, b: Word, c: Word) -> tuple[Word, Word]:
    return a ^ b ^ c, (a & b) | (c & (a ^ b))


@helper
def neighbor_count(cells: Words, i: int, stride: int, falling: Word, rising: Word) -> tuple[Word, Word, Word, Word]:
    """The count's ones, twos, fours and eights. The masks admit the NW–SE and the SW–NE diagonal."""
    up, down = i - stride, i + stride
    above1, above2 = add3(west(cells, up) & falling, cells[up], east(cells, up) & rising)
    below1, below2 = add3(west(cells, down) & rising, cells[down], east(cells, down) & falling)
    left, right = west(cells, i), east(cells, i)
    ones, carry = add3(above1, below1, left ^ right)
    twos, fours = add3(above2, below2, left & right)
    return ones, twos ^ carry, fours ^ (twos & carry), fours & twos & carry


@helper
def fate(alive: Word, birth: int, survival: int, count: int) -> Word:
    return pick(alive, spread(survival >> count), spread(birth >> count))


@helper
def fate_of_pair(alive: Word, birth: int, survival: int, ones: Word, even: int) -> Word:
    return pick(ones, fate(alive, birth, survival, even + 1), fate(alive, birth, survival, even))


@helper
def apply_conway(cells: Words, out: Words, territory: Words, start: int, stop: int, stride: int) -> None:
    for i in range(start, stop):
        ones, twos, fours, _ = neighbor_count(cells, i, stride, ALL, ALL)
        out[i] = twos & ~fours & (ones | cells[i]) & territory[i]


@helper
def apply_rule(
    cells: Words, out: Words, territory: Words, start: int, stop: int, stride: int,
    birth: int, survival: int, falling: Word, rising: Word,
) -> None:  # fmt: skip
    for i in range(start, stop):
        ones, twos, fours, eights = neighbor_count(cells, i, stride, falling, rising)
        me = cells[i]
        low = pick(twos, fate_of_pair(me, birth, survival, ones, 2), fate_of_pair(me, birth, survival, ones, 0))
        high = pick(twos, fate_of_pair(me, birth, survival, ones, 6), fate_of_pair(me, birth, survival, ones, 4))
        out[i] = pick(eights, fate(me, birth, survival, 8), pick(fours, high, low)) & territory[i]


@helper
def apply_aging(
    before: Words, cells: Words, out: Words, ages: Words, carry: Words, start: int, stop: int,
    stride: int, size: int, falling: Word, rising: Word, max_age: int,
) -> None:  # fmt: skip
    """Add one to the age of each stirred survivor, and kill those that reach `max_age`.

    An age counts up from -max_age in as many bits as that takes, so the last carry marks the deaths.
    The planes hold that number xor its starting value, which makes the age of a newborn all zeros.
    """
    for i in range(start, stop):
        up, down = i - stride, i + stride
        # What lies west and what lies east is gathered first, so that each is shifted only once.
        westward = changes_beside(before, cells, i, stride, falling, rising)
        eastward = changes_beside(before, cells, i, stride, rising, falling)
        stirred = (before[up] ^ cells[up]) | (before[down] ^ cells[down])
        stirred |= westward << 1 | changes_beside(before, cells, i - 1, stride, falling, rising) >> 63
        stirred |= eastward >> 1 | changes_beside(before, cells, i + 1, stride, rising, falling) << 63
        carry[i - start] = stirred & cells[i] & out[i]
    bit = 0
    while 1 << bit < max_age:
        origin, first = spread(-max_age >> bit), bit * size
        for i in range(start, stop):
            digit = ages[first + i] & out[i]
            ages[first + i] = digit ^ carry[i - start]
            carry[i - start] &= digit ^ origin
        bit += 1
    deaths = NONE
    for i in range(start, stop):
        deaths |= carry[i - start]
    if deaths:
        for i in range(start, stop):
            if carry[i - start]:
                out[i] &= ~carry[i - start]
                for k in range(bit):
                    ages[k * size + i] = ages[k * size + i] & ~carry[i - start]


@helper
def changes_beside(before: Words, cells: Words, i: int, stride: int, above: Word, below: Word) -> Word:
    up, down = i - stride, i + stride
    return Word(before[i] ^ cells[i] | (before[up] ^ cells[up]) & above | (before[down] ^ cells[down]) & below)


@helper
def join_edges(plane: Words, width: int, height: int, stride: int) -> None:
    """Fill the halo from the opposite edges."""
    for x in range(stride):
        plane[LEAD + x] = plane[LEAD + height * stride + x]
        plane[LEAD + (height + 1) * stride + x] = plane[LEAD + stride + x]
    last, after = width - 1, width
    for y in range(height + 2):
        row = LEAD + y * stride
        leftmost, rightmost = plane[row] & ONE, plane[row + (last >> 6)] >> (last & 63) & ONE
        plane[row - 1] = plane[row - 1] & ~(ONE << 63) | rightmost << 63
        plane[row + (after >> 6)] = plane[row + (after >> 6)] & ~(ONE << (after & 63)) | leftmost << (after & 63)


@kernel
def advance(
    before: Words, cells: Words, out: Words, ages: Words, carry: Words, territory: Words,
    width: int, height: int, stride: int, size: int, wrap: int,
    birth: int, survival: int, neighbors: int, max_age: int, generations: int,
) -> int:  # fmt: skip
    """Run some generations. The first three planes trade places after each."""
    falling, rising = spread(neighbors >= 6), spread(neighbors == 8)
    conway = birth == CONWAY_BIRTH and survival == CONWAY_SURVIVAL and neighbors == 8
    first, last = LEAD + stride, LEAD + (height + 1) * stride
    if wrap and max_age:
        join_edges(before, width, height, stride)
    for _ in range(generations):
        if wrap:
            join_edges(cells, width, height, stride)
        start = first
        while start < last:
            stop = min(start + CHUNK, last)
            if conway:
                apply_conway(cells, out, territory, start, stop, stride)
            else:
                apply_rule(cells, out, territory, start, stop, stride, birth, survival, falling, rising)
            if max_age:
                apply_aging(before, cells, out, ages, carry, start, stop, stride, size, falling, rising, max_age)
            start = stop
        before, cells, out = cells, out, before
    return 0


@kernel
def fingerprint(plane: Words, territory: Words, size: int, salt: int) -> int:
    """A 64-bit hash of the cells inside the territory. It is a sum, so that it vectorises."""
    total, key = NONE, Word(salt)
    for i in range(size):
        key += Word(0x9E3779B97F4A7C15)
        mixed = (plane[i] & territory[i]) + key
        mixed = (mixed ^ mixed >> 32) * Word(0xD6E8FEB86659FD93)
        total += (mixed & Word(0xFFFFFFFF)) * (mixed >> 32) + mixed
    return int(total)
