"""The states through which a cell decays, held as a binary number in bit planes."""

from lifesaver.engine.bitboard.kernels.tiles import TILE, Tiles, close_step, close_tile, covers
from lifesaver.engine.bitboard.kernels.words import ALL, NONE, Words, spread
from lifesaver.engine.cells import Ints
from lifesaver.jit import helper, kernel
from lifesaver.jit.simd.vectors import LANES, Vector, filled, load, or_of_lanes, store


@helper
def in_state(digits: Words, i: int, size: int, state: int) -> Vector:
    found = filled(ALL)
    for plane in range(len(digits) // size):
        found &= ~(load(digits, plane * size + i) ^ spread(state >> plane))
    return found


@kernel
def decay(
    fresh: Words, cells: Words, digits: Words, occupied: Words, changed: Words, states: int, region: Words,
    checksums: Words, hashes: Words, schedule: Words, active: Words, awake: Ints, stride: int,
) -> int:  # fmt: skip
    """Forbid births on decaying cells, move on each cell that is born, dies or decays, and give the checksum.

    All three add one to the state, and a state that reaches `states` becomes 0.
    """
    tiles = Tiles(checksums, hashes, schedule, active, awake, stride)
    assert covers(tiles, fresh)
    size = len(fresh)
    assert size == len(cells) == len(occupied) == len(changed) == len(region)
    for entry in range(1, awake[0] + 1):
        tile = awake[entry]
        first, last = tile * TILE, tile * TILE + TILE - 1
        total, anywhere = filled(NONE), filled(NONE)
        for i in range(first, first + TILE, LANES):
            taken, staying = load(occupied, i), ~in_state(digits, i, size, states - 1)
            alive = load(fresh, i) & load(region, i) & (load(cells, i) | ~taken)
            carry = alive ^ taken
            store(cells, i, alive)
            store(changed, i, carry)
            store(occupied, i, (taken | alive) & staying)
            anywhere |= carry
            total += alive
            for plane in range(len(digits) // size):
                digit = load(digits, plane * size + i)
                store(digits, plane * size + i, (digit ^ carry) & staying)
                carry &= digit
        close_tile(tiles, tile, total, changed[first], or_of_lanes(anywhere), changed[last])
    return close_step(tiles)
