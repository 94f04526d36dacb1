"""A step of a rule that goes by the number of live neighbors, which it adds up in bit planes."""

from typing import NamedTuple

import numpy as np

from lifesaver.engine.bitboard.kernels.tiles import (
    LEAD,
    ROWS_WITH_LEAD,
    TILE,
    Flags,
    Tiles,
    close_step,
    close_tile,
    covers,
)
from lifesaver.engine.bitboard.kernels.words import ALL, NONE, Word, Words, east, spread, west
from lifesaver.engine.cells import Ints
from lifesaver.jit import helper, kernel
from lifesaver.jit.simd.vectors import LANES, Vector, filled, load, or_of_lanes, store

SUMS = 2 * ROWS_WITH_LEAD  # The words for one tile: the ones of its sums, and then the twos.
TERMS = 20  # For each count from 0 to 9, a dead cell and a live one.

CONWAY, WITHOUT_EIGHTS, WITH_EIGHTS, HEXAGONAL, VON_NEUMANN = range(5)  # Each method does only what its rules need.


class Counting(NamedTuple):
    cells: Words
    awake: Ints
    stride: int
    sums: Words  # Room for those of two tiles.
    terms: Words


def rule_terms(birth: frozenset[int], survival: frozenset[int], neighbors: int) -> Words:
    """The rule as an xor of ands of the bits (alive, ones, twos, fours, eights), with a mask for each and.

    That takes two operations a term, where choosing among the outcomes would take three. With 8 neighbors, the count
    includes the cell itself.
    """
    terms = []
    for index in range(TERMS):
        count, alive = divmod(index, 2)
        around = count - alive if neighbors == 8 else count
        if not 0 <= around <= 8:  # It cannot happen, and this spares most rules the terms of the eights.
            around %= 8
        terms.append(around in (survival if alive else birth))
    for bit in 1, 2, 4, 8, 16:
        for index in range(TERMS):
            if index & bit:
                terms[index] ^= terms[index ^ bit]
    return np.array([spread(present) for present in terms], Word)


def method_for(birth: frozenset[int], survival: frozenset[int], neighbors: int) -> int:
    if neighbors < 8:
        return HEXAGONAL if neighbors == 6 else VON_NEUMANN
    if birth == {3} and survival == {2, 3}:
        return CONWAY
    return WITH_EIGHTS if rule_terms(birth, survival, neighbors)[16:].any() else WITHOUT_EIGHTS


@helper
def add3(a: Vector, b: Vector, c: Vector) -> tuple[Vector, Vector]:
    return a ^ b ^ c, (a & b) | (c & (a ^ b))


@helper
def neighbor_count(cells: Words, i: int, stride: int, falling: Word) -> tuple[Vector, Vector, Vector]:
    """The ones, twos and fours of the count of the four nearest cells. The mask admits the NW–SE diagonal too."""
    up, down = load(cells, i - 1), load(cells, i + 1)
    northwest, southeast = west(cells, i - 1, stride) & falling, east(cells, i + 1, stride) & falling
    above1, above2 = add3(northwest, up, west(cells, i, stride))
    below1, below2 = add3(southeast, down, east(cells, i, stride))
    twos, fours = add3(above2, below2, above1 & below1)
    return above1 ^ below1, twos, fours


@helper
def sum_rows(method: int, counting: Counting, entry: int) -> None:
    """How many are alive of each cell and the two beside it. Each row is summed once, and serves three.

    A tile is summed while the one before it is stepped, since the processor is slow to read what it has just written.
    """
    if method >= HEXAGONAL:
        return
    cells, awake, stride, sums, _ = counting
    first, slot = awake[entry] * TILE - LEAD, entry % 2 * SUMS
    for row in range(0, ROWS_WITH_LEAD, LANES):
        i = first + row
        ones, twos = add3(west(cells, i, stride), load(cells, i), east(cells, i, stride))
        store(sums, slot + row, ones)
        store(sums, slot + ROWS_WITH_LEAD + row, twos)


@helper
def add_three_rows(sums: Words, middle: int) -> tuple[Vector, Vector]:
    return add3(load(sums, middle - 1), load(sums, middle), load(sums, middle + 1))


@helper
def term(terms: Words, first: int, me: Vector, ones: Vector) -> Vector:
    """Four neighboring terms of the rule's polynomial. See `rule_terms`."""
    without_ones: Vector = me & terms[first + 1] ^ terms[first]
    with_ones: Vector = me & terms[first + 3] ^ terms[first + 2]
    return without_ones ^ ones & with_ones


@helper
def outcome(terms: Words, me: Vector, ones: Vector, twos: Vector, fours: Vector) -> Vector:
    """The rule's polynomial, for a count below 8."""
    low: Vector = term(terms, 0, me, ones) ^ twos & term(terms, 4, me, ones)
    high: Vector = term(terms, 8, me, ones) ^ twos & term(terms, 12, me, ones)
    return low ^ fours & high


@helper
def next_cells(method: int, counting: Counting, entry: int, i: int, row: int) -> Vector:
    """The next generation of the vector at `i`, which is in that row of the tile at that entry of `awake`."""
    cells, _, stride, sums, terms = counting
    me = load(cells, i)
    if method >= HEXAGONAL:
        ones, twos, fours = neighbor_count(cells, i, stride, ALL if method == HEXAGONAL else NONE)
        return outcome(terms, me, ones, twos, fours)
    middle = entry % 2 * SUMS + LEAD + row
    ones, carry = add_three_rows(sums, middle)
    twos, fours = add_three_rows(sums, middle + ROWS_WITH_LEAD)
    if method == CONWAY:  # A cell lives if 3 of the nine are alive, or 4 with itself.
        return (fours ^ (twos | carry)) & ~(ones ^ twos ^ carry) & (ones | me)
    alive = outcome(terms, me, ones, twos ^ carry, fours ^ twos & carry)
    if method == WITH_EIGHTS:
        alive ^= fours & twos & carry & term(terms, 16, me, ones)
    return alive


@helper
def step_tiles(method: int, counting: Counting, fresh: Words) -> None:
    sum_rows(method, counting, 1)
    for entry in range(1, counting.awake[0] + 1):
        first = counting.awake[entry] * TILE
        sum_rows(method, counting, entry + 1)
        for row in range(0, TILE, LANES):
            store(fresh, first + row, next_cells(method, counting, entry, first + row, row))


@helper
def step_and_keep_tiles(
    method: int, counting: Counting, older: Words, region: Words, is_whole: Flags, tiles: Tiles
) -> None:
    sum_rows(method, counting, 1)
    for entry in range(1, tiles.awake[0] + 1):
        tile = tiles.awake[entry]
        first, last = tile * TILE, tile * TILE + TILE - 1
        sum_rows(method, counting, entry + 1)
        top, bottom, needs_mask = older[first], older[last], not is_whole[tile]
        total, changed = filled(NONE), filled(NONE)
        for row in range(0, TILE, LANES):
            alive = next_cells(method, counting, entry, first + row, row)
            if needs_mask:
                alive &= load(region, first + row)
            changed |= alive ^ load(older, first + row)
            store(older, first + row, alive)
            total += alive
        close_tile(tiles, tile, total, top ^ older[first], or_of_lanes(changed), bottom ^ older[last])


@kernel
def step_by_counts(
    cells: Words, fresh: Words, awake: Ints, stride: int, sums: Words, terms: Words, method: int
) -> None:
    assert len(cells) == len(fresh)
    assert len(sums) == 2 * SUMS
    assert len(terms) == TERMS
    counting = Counting(cells, awake, stride, sums, terms)
    if method == CONWAY:  # With a constant, the helper's tests of the method fall away.
        step_tiles(CONWAY, counting, fresh)
    else:
        step_tiles(method, counting, fresh)


@kernel
def step_and_keep(
    cells: Words, sums: Words, terms: Words, method: int, older: Words, region: Words, is_whole: Flags,
    checksums: Words, hashes: Words, schedule: Words, active: Words, awake: Ints, stride: int,
) -> int:  # fmt: skip
    """`step_by_counts` and `keep_fresh` in one pass, which saves a tenth of their time."""
    tiles = Tiles(checksums, hashes, schedule, active, awake, stride)
    assert covers(tiles, cells)
    assert len(cells) == len(older) == len(region) == len(is_whole) * TILE
    assert len(sums) == 2 * SUMS
    assert len(terms) == TERMS
    counting = Counting(cells, awake, stride, sums, terms)
    if method == CONWAY:
        step_and_keep_tiles(CONWAY, counting, older, region, is_whole, tiles)
    elif method == WITHOUT_EIGHTS:
        step_and_keep_tiles(WITHOUT_EIGHTS, counting, older, region, is_whole, tiles)
    else:
        step_and_keep_tiles(method, counting, older, region, is_whole, tiles)
    return close_step(tiles)
