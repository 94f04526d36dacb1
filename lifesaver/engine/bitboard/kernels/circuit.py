"""A step of any rule of the nine cells, as a circuit of multiplexers that `engine/circuit.py` lays out."""

from lifesaver.engine.bitboard.kernels.counts import add3
from lifesaver.engine.bitboard.kernels.tiles import TILE
from lifesaver.engine.bitboard.kernels.words import Words, east, west
from lifesaver.engine.cells import Ints
from lifesaver.engine.circuit import ALONE, INNER_IF_SET
from lifesaver.jit import helper, kernel
from lifesaver.jit.simd.vectors import LANES, Vector, load, store

BATCH = 4  # Tiles that pass a gate together. The wires of a circuit then fit the first-level cache.
WIRE = BATCH * TILE


@helper
def store_three(wires: Words, at: int, vectors: tuple[Vector, Vector, Vector]) -> None:
    store(wires, at, vectors[0])
    store(wires, at + WIRE, vectors[1])
    store(wires, at + 2 * WIRE, vectors[2])


@helper
def fill_row(cells: Words, i: int, stride: int, wires: Words, at: int) -> tuple[Vector, Vector, Vector]:
    row = west(cells, i, stride), load(cells, i), east(cells, i, stride)
    store_three(wires, at, row)
    return row


@helper
def fill_wires(cells: Words, first: int, stride: int, wires: Words, loaded: int) -> None:
    """Those of the nine cells and of the count."""
    for k in range(0, TILE, LANES):
        i, at = first + k, loaded + k
        above1, above2 = add3(*fill_row(cells, i - 1, stride, wires, at))
        below1, below2 = add3(*fill_row(cells, i + 1, stride, wires, at + 6 * WIRE))
        left, _, right = fill_row(cells, i, stride, wires, at + 3 * WIRE)
        ones, carry = add3(above1, below1, left ^ right)
        twos, fours = add3(above2, below2, left & right)
        store_three(wires, at + 9 * WIRE, (ones, twos ^ carry, fours ^ (twos & carry)))


@helper
def either(choice: Vector, if_set: Vector, if_clear: Vector) -> Vector:
    return if_clear ^ choice & (if_set ^ if_clear)


@helper
def gate(wires: Words, i: int, choice: int, if_set: int, if_clear: int) -> Vector:
    return either(load(wires, choice + i), load(wires, if_set + i), load(wires, if_clear + i))


@helper
def run_gates(gates: Ints, wires: Words) -> None:
    """The gates are the rows of `paired_circuit_for`. A fixed count is quicker, even where the batch is not full."""
    for row in range(0, len(gates), 7):
        output, choice = gates[row] * WIRE, gates[row + 1] * WIRE
        if_set, if_clear = gates[row + 2] * WIRE, gates[row + 3] * WIRE
        outer_choice, other, form = gates[row + 4] * WIRE, gates[row + 5] * WIRE, gates[row + 6]
        if form == ALONE:
            for i in range(0, WIRE, LANES):
                store(wires, output + i, gate(wires, i, choice, if_set, if_clear))
        elif form == INNER_IF_SET:
            for i in range(0, WIRE, LANES):
                inner = gate(wires, i, choice, if_set, if_clear)
                store(wires, output + i, either(load(wires, outer_choice + i), inner, load(wires, other + i)))
        else:
            for i in range(0, WIRE, LANES):
                inner = gate(wires, i, choice, if_set, if_clear)
                store(wires, output + i, either(load(wires, outer_choice + i), load(wires, other + i), inner))


@kernel
def step_by_circuit(
    cells: Words, fresh: Words, awake: Ints, stride: int, gates: Ints, result: int, wires: Words
) -> None:
    assert len(cells) == len(fresh)
    for entry in range(1, awake[0] + 1, BATCH):
        count = min(awake[0] + 1 - entry, BATCH)
        for k in range(count):
            fill_wires(cells, awake[entry + k] * TILE, stride, wires, k * TILE)
        run_gates(gates, wires)
        for k in range(count):
            first, source = awake[entry + k] * TILE, result * WIRE + k * TILE
            for row in range(0, TILE, LANES):
                store(fresh, first + row, load(wires, source + row))
