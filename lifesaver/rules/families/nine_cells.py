"""What the families share whose cells have two states and look only at their nearest neighbors."""

from abc import abstractmethod
from functools import lru_cache

import numpy as np

from lifesaver.engine.bitboard.steppers import CountStepper, Stepper, TableStepper
from lifesaver.engine.cells import Cells
from lifesaver.rules.families.bit_planes import BitPlaneRule
from lifesaver.rules.lattice import Cell
from lifesaver.rules.neighborhood import Neighborhood

Counts = frozenset[int]

SELF = 16  # The cell's own bit in an index of a table.
_INVERT = bytes.maketrans(b"\0\1", b"\1\0")


def bit_of(offset: Cell) -> int:
    """The nine cells are the bits of an index in reading order, from 256 for the top left one."""
    dx, dy = offset
    return 1 << 4 - 3 * dy - dx


def neighbor_bits(neighborhood: Neighborhood) -> int:
    return sum(map(bit_of, neighborhood.offsets))


class NineCellRule(BitPlaneRule):
    @property
    @abstractmethod
    def table(self) -> bytes:
        """A cell's next state for each of the 512 ways in which the nine cells can be. See `bit_of`."""

    def spelled_with(self, states: int) -> str:
        """The spelling of the Generations rule that adds decay to this one."""
        return f"{self}/{states}"

    @property
    def ages(self) -> bool:
        return self.phases == 1

    @property
    def phases(self) -> int:
        return 2 if self.table[0] and not self.table[-1] else 1

    def hashlife_tables(self, first_generation: int = 0) -> tuple[bytes, ...]:
        """Birth on 0 would light the whole plane. As in Golly, a generation that is lit is held as its negative."""
        table = self.table
        if not table[0]:
            return (table,)
        if table[-1]:
            return (table[::-1].translate(_INVERT),)
        even, odd = table.translate(_INVERT), table[::-1]
        return (odd, even) if first_generation % 2 else (even, odd)

    def steppers(self) -> tuple[Stepper, ...]:
        return tuple(_stepper_for(table, self.neighborhood) for table in self.hashlife_tables())

    def alive_next(self, alive: Cells, phase: int) -> Cells:
        rows = (alive[:, :-2] << 2 | alive[:, 1:-1] << 1 | alive[:, 2:]).astype(np.uint16)
        return np.frombuffer(self.hashlife_tables(phase)[0], np.uint8).take(rows[:-2] << 6 | rows[1:-1] << 3 | rows[2:])

    @property
    def negative_sentence(self) -> str:
        """What to add to the description of a rule with birth on 0."""
        if not self.table[0]:
            return ""
        if self.phases > 1:
            return " Every other generation is shown as its negative, so that the screen does not strobe."
        return " It is shown as its negative, since it would fill the screen."


def _stepper_for(table: bytes, neighborhood: Neighborhood) -> Stepper:
    if counts := counts_of(table, neighborhood):
        return CountStepper(*counts, len(neighborhood.offsets))
    return TableStepper(table)


@lru_cache(maxsize=64)
def table_of(birth: Counts, survival: Counts, neighborhood: Neighborhood) -> bytes:
    neighbors = neighbor_bits(neighborhood)
    return bytes((index & neighbors).bit_count() in (survival if index & SELF else birth) for index in range(512))


@lru_cache(maxsize=64)
def counts_of(table: bytes, neighborhood: Neighborhood) -> tuple[Counts, Counts] | None:
    """The counts for birth and for survival, if they say all that the table does."""
    neighbors = neighbor_bits(neighborhood)
    alive_next = [index for index in range(512) if table[index]]
    birth = frozenset((index & neighbors).bit_count() for index in alive_next if not index & SELF)
    survival = frozenset((index & neighbors).bit_count() for index in alive_next if index & SELF)
    return (birth, survival) if table_of(birth, survival, neighborhood) == table else None
