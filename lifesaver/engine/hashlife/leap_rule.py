"""A rule as the kernel `leap` takes it."""

from collections.abc import Sequence

import numpy as np

from lifesaver.engine.circuit import ONE, circuit_for
from lifesaver.engine.hashlife.leaves import ROWS, WIRES, Rows
from lifesaver.engine.hashlife.nodes import Fields

_SELF = 16
_CONWAY = bytes(index.bit_count() == 3 or (index.bit_count() == 4 and index & _SELF > 0) for index in range(512))


class LeapRule:
    """Of two tables, the first is for even generations."""

    def __init__(self, tables: Sequence[bytes]) -> None:
        even, odd = _gates(tables[0]), _gates(tables[-1])
        starts = [2 if even else 0, 2 + len(even) if odd else 0]
        self.period = len(tables)
        self.gates: Fields = np.array(starts + even + odd, np.int32)
        self.work_per_step = 1 + len(even) // 24  # Six gates take as long as a step of Conway's rule.
        wire_count = max(circuit_for(table).wire_count for table in tables)
        self.rows: Rows = np.zeros(_place(wire_count), np.uint32)
        self.rows[_place(ONE) : _place(ONE + 1)] = 0xFFFFFFFF


def _place(wire: int) -> int:
    return WIRES + wire * ROWS


def _gates(table: bytes) -> list[int]:
    if table == _CONWAY:
        return []
    circuit = circuit_for(table)
    return [len(circuit.gates), *map(_place, [circuit.result, *circuit.gates.ravel().tolist()])]
