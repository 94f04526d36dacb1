"""Stepping only the tiles in which something can happen. A tile is TILE consecutive words: 64 cells by TILE."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lifesaver.engine.bitboard.kernels.words import LAST_BIT, NONE, ONE, Word, Words, key_of
from lifesaver.engine.cells import Ints
from lifesaver.jit import helper, kernel
from lifesaver.jit.simd.vectors import LANES, Vector, filled, load, nonzero_lanes, or_of_lanes, store, sum_of_lanes

Flags = NDArray[np.bool_]

TILE = 32
LEAD = LANES // 2  # Rows above and below a tile that its step prepares. One would do, but both together fill a vector.
ROWS_WITH_LEAD = LEAD + TILE + LEAD
NEXT_TWO_STEPS, ALWAYS = Word(3), ONE << LAST_BIT
STALE = NONE


class Tiles(NamedTuple):
    """What is known of a board's tiles. A kernel that ends a step takes these as its last arguments."""

    checksums: Words  # A sum of the live cells' words. A step keeps it up, since that costs next to nothing.
    hashes: Words  # A true hash of all planes. A step only marks it as stale.
    schedule: Words  # ALWAYS, or a bit for each of the next steps that a tile is to be awake for.
    active: Words  # During a step, the columns that have changed in a tile, or just above or below it.
    awake: Ints  # The number of tiles that are awake, and then a list of them.
    stride: int


@helper
def covers(tiles: Tiles, plane: Words) -> bool:
    count = len(plane) // TILE
    is_listed = len(tiles.awake) == count + 2
    return is_listed and count == len(tiles.checksums) == len(tiles.hashes) == len(tiles.schedule) == len(tiles.active)


@helper
def confine(plane: Words, region: Words, first: int) -> None:
    """Clear what a tile holds outside the region. Most tiles lie wholly in it, and are spared this."""
    for row in range(0, TILE, LANES):
        store(plane, first + row, load(plane, first + row) & load(region, first + row))


@helper
def checksum_of(tile: int, total: Vector) -> Word:
    return Word(sum_of_lanes(total) * (key_of(tile) | ONE))


@helper
def sum_of(words: Words) -> int:
    total = NONE
    for i in range(len(words)):
        total += words[i]
    return int(total)


@helper
def close_tile(tiles: Tiles, tile: int, total: Vector, top: Word, anywhere: Word, bottom: Word) -> None:
    """`total` sums its live cells. The words mark the columns that changed in its first row, any row and its last."""
    tiles.checksums[tile] = checksum_of(tile, total)
    tiles.hashes[tile] = STALE
    tiles.active[tile - 1] |= top
    tiles.active[tile] |= anywhere
    tiles.active[tile + 1] |= bottom


@helper
def close_step(tiles: Tiles) -> int:
    """List the tiles that the changes touch, and give the checksum. The first and the last column are only read."""
    schedule, active, awake = tiles.schedule, tiles.active, tiles.awake
    across = tiles.stride // TILE
    first, stop = across + 1, len(schedule) - across - 1
    count = 0
    for block in range(first, stop, LANES):
        due = load(schedule, block)
        beside = load(active, block - across) >> LAST_BIT | load(active, block + across) << LAST_BIT
        woken = nonzero_lanes(due | load(active, block) | beside)
        if woken:
            store(schedule, block, due & ALWAYS | (due & ~ALWAYS) >> ONE)
            for lane in range(LANES):  # It has no branch, since the processor could not foresee one.
                awake[count + 1] = block + lane
                count += woken >> lane & 1
    awake[0] = count
    awake[count + 1] = first  # A stepper may read one tile ahead.
    for tile in range(len(active)):
        active[tile] = NONE
    return sum_of(tiles.checksums)


@kernel
def plan(checksums: Words, hashes: Words, schedule: Words, active: Words, awake: Ints, stride: int) -> None:
    assert len(awake) == len(schedule) + 2 == len(active) + 2
    close_step(Tiles(checksums, hashes, schedule, active, awake, stride))


@kernel
def keep_fresh(
    fresh: Words, older: Words, region: Words, is_whole: Flags,
    checksums: Words, hashes: Words, schedule: Words, active: Words, awake: Ints, stride: int,
) -> int:  # fmt: skip
    """Write the new generation over the one before the last, and give its checksum.

    A tile sleeps while all around it is as it was two generations ago, since `older` then holds its future already.
    """
    tiles = Tiles(checksums, hashes, schedule, active, awake, stride)
    assert covers(tiles, fresh)
    assert len(fresh) == len(older) == len(region) == len(is_whole) * TILE
    for entry in range(1, awake[0] + 1):
        tile = awake[entry]
        first, last = tile * TILE, tile * TILE + TILE - 1
        if not is_whole[tile]:
            confine(fresh, region, first)
        top, bottom = fresh[first] ^ older[first], fresh[last] ^ older[last]
        total, changed = filled(NONE), filled(NONE)
        for row in range(0, TILE, LANES):
            alive = load(fresh, first + row)
            changed |= alive ^ load(older, first + row)
            store(older, first + row, alive)
            total += alive
        close_tile(tiles, tile, total, top, or_of_lanes(changed), bottom)
    return close_step(tiles)
