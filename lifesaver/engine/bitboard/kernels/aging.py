"""Death from old age, with the ages held as a binary number in bit planes.

Nearly all cells die young, so a step goes through the lowest planes alone wherever it can. A cell counts up from 0 in
those. When they overflow it becomes an elder, and its count jumps so high that it overflows all planes at the limit.
The highest plane then marks the elders.
"""

from typing import NamedTuple

import numpy as np

from lifesaver.engine.bitboard.kernels.tiles import (
    LEAD,
    NEXT_TWO_STEPS,
    ROWS_WITH_LEAD,
    TILE,
    Flags,
    Tiles,
    close_step,
    close_tile,
    confine,
    covers,
)
from lifesaver.engine.bitboard.kernels.words import NONE, Word, Words, east, spread, west
from lifesaver.engine.cells import Ints
from lifesaver.jit import helper, kernel
from lifesaver.jit.simd.vectors import LANES, Vector, filled, load, or_of_lanes, store

LOW_PLANES = 4
YOUTH = 2**LOW_PLANES


class Planes(NamedTuple):
    fresh: Words
    cells: Words
    changed_before: Words
    changed: Words
    ages: Words
    carries: Words  # Out of the low planes, for one tile.
    sides: Words  # For two tiles.


def elder_digits(max_age: int) -> Words:
    """For each plane, in every bit, the digit of the count to which an elder jumps. One more digit is its overflow.

    Where the limit is no higher than YOUTH, a cell becomes an elder at the age of 1.
    """
    left = max_age - (YOUTH if max_age > YOUTH else 1)
    planes = max((left - 1).bit_length(), LOW_PLANES) + 1
    return np.array([spread(2**planes - left >> plane) for plane in range(planes + 1)], Word)


@helper
def note_sides(planes: Planes, tiles: Tiles, entry: int) -> None:
    """The cells with a change to their west or east. Like `sum_rows`, it works a tile ahead, and a row serves three."""
    first, slot = tiles.awake[entry] * TILE - LEAD, entry % 2 * ROWS_WITH_LEAD
    for row in range(0, ROWS_WITH_LEAD, LANES):
        to_west = west(planes.changed_before, first + row, tiles.stride)
        to_east = east(planes.changed_before, first + row, tiles.stride)
        store(planes.sides, slot + row, to_west | to_east)


@helper
def stirred_at(planes: Planes, tiles: Tiles, entry: int, i: int, row: int, neighbors: int) -> Vector:
    """The cells with a neighbor that has just changed."""
    changed, middle = planes.changed_before, entry % 2 * ROWS_WITH_LEAD + LEAD + row
    stirred = load(changed, i - 1) | load(changed, i + 1) | load(planes.sides, middle)
    if neighbors == 8:
        stirred |= load(planes.sides, middle - 1) | load(planes.sides, middle + 1)
    elif neighbors == 6:
        stirred |= west(changed, i - 1, tiles.stride) | east(changed, i + 1, tiles.stride)
    return stirred


@helper
def add_carry(planes: Planes, i: int, first: int, stop: int, alive: Vector, carry: Vector) -> Vector:
    """Add the carry to some of the digits of a vector, clear those of the dead, and give the next carry."""
    for plane in range(first, stop):
        at = plane * len(planes.cells) + i
        digit = load(planes.ages, at) & alive
        store(planes.ages, at, digit ^ carry)
        carry &= digit
    return carry


@helper
def elders_at(planes: Planes, i: int) -> Vector:
    return load(planes.ages, len(planes.ages) - len(planes.cells) + i)


@helper
def age_young(planes: Planes, tiles: Tiles, entry: int, neighbors: int) -> tuple[Vector, Vector, Vector]:
    """Go through a tile's low planes. It gives the sum of its cells, its changes, and the work for `age_elders`."""
    first = tiles.awake[entry] * TILE
    total, anywhere, left = filled(NONE), filled(NONE), filled(NONE)
    for row in range(0, TILE, LANES):
        i = first + row
        alive, was_alive = load(planes.fresh, i), load(planes.cells, i)
        aging = stirred_at(planes, tiles, entry, i, row, neighbors) & was_alive & alive
        left |= elders_at(planes, i) & ~alive
        carry = add_carry(planes, i, 0, LOW_PLANES, alive, aging)
        store(planes.changed, i, alive ^ was_alive)
        store(planes.carries, row, carry)
        total += alive
        anywhere |= alive ^ was_alive
        left |= carry
    return total, anywhere, left


@helper
def age_elders(planes: Planes, first: int, jump: Words, skips_youth: bool) -> tuple[Vector, Vector]:
    """Go through a tile's other planes, make new elders and kill the oldest. It gives the new sum, and the deaths."""
    size, count = len(planes.cells), len(jump) - 1
    total, anywhere = filled(NONE), filled(NONE)
    for row in range(0, TILE, LANES):
        i = first + row
        alive, carry, elders = load(planes.fresh, i), load(planes.carries, row), elders_at(planes, i)
        chosen = (load(planes.ages, i) if skips_youth else carry) & ~elders
        if or_of_lanes(carry | chosen | elders & ~alive):
            dying = add_carry(planes, i, LOW_PLANES, count, alive, carry & elders) | chosen & jump[count]
            for plane in range(count):
                others = load(planes.ages, plane * size + i) & ~chosen
                store(planes.ages, plane * size + i, others | chosen & jump[plane])
            alive &= ~dying
            store(planes.fresh, i, alive)
            store(planes.changed, i, load(planes.changed, i) | dying)
            anywhere |= dying
        total += alive
    return total, anywhere


@kernel
def grow_older(
    fresh: Words, cells: Words, changed_before: Words, changed: Words, ages: Words, carries: Words, sides: Words,
    jump: Words, max_age: int, neighbors: int, region: Words, is_whole: Flags,
    checksums: Words, hashes: Words, schedule: Words, active: Words, awake: Ints, stride: int,
) -> int:  # fmt: skip
    """Add one to the age of each stirred survivor, take the oldest out of `fresh`, and give its checksum."""
    planes = Planes(fresh, cells, changed_before, changed, ages, carries, sides)
    tiles = Tiles(checksums, hashes, schedule, active, awake, stride)
    assert covers(tiles, fresh)
    assert len(fresh) == len(cells) == len(changed_before) == len(changed) == len(region) == len(is_whole) * TILE
    assert len(ages) == (len(jump) - 1) * len(cells)
    assert len(carries) == TILE
    assert len(sides) == 2 * ROWS_WITH_LEAD
    skips_youth = max_age <= YOUTH
    note_sides(planes, tiles, 1)
    for entry in range(1, awake[0] + 1):
        tile = awake[entry]
        first, last = tile * TILE, tile * TILE + TILE - 1
        if not is_whole[tile]:
            confine(fresh, region, first)
            confine(cells, region, first)
        note_sides(planes, tiles, entry + 1)
        if neighbors == 8:  # With a constant, the tests of it fall away.
            total, anywhere, left = age_young(planes, tiles, entry, 8)
        else:
            total, anywhere, left = age_young(planes, tiles, entry, neighbors)
        if skips_youth or or_of_lanes(left):
            total, deaths = age_elders(planes, first, jump, skips_youth)
            anywhere |= deaths
        columns = or_of_lanes(anywhere)
        close_tile(tiles, tile, total, changed[first], columns, changed[last])
        # A tile stays awake for two steps, so that the planes which take turns are alike when it sleeps.
        schedule[tile] |= NEXT_TWO_STEPS if columns else NONE
    return close_step(tiles)
