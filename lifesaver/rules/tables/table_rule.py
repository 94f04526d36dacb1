"""A rule that a table or a tree gives."""

import zlib
from dataclasses import dataclass, field
from typing import ClassVar

from lifesaver.engine.array_board import ArrayStep
from lifesaver.engine.cells import Cells
from lifesaver.engine.tables.transition import NE, SE, Table, Transition
from lifesaver.engine.topology import Topology
from lifesaver.engine.universe import Board
from lifesaver.rules.colors import StateColors
from lifesaver.rules.neighborhood import Neighborhood
from lifesaver.rules.rule import Rule, RuleError

PLAIN_CELL_SECONDS = 300e-9


@dataclass(frozen=True)
class TableRule(Rule):
    """Two are the same if they have the same name and the same transitions."""

    family: ClassVar[str] = "Table"

    name: str
    transition: Transition = field(compare=False, repr=False)
    looks: StateColors = field(compare=False, repr=False)
    summary: str = field(compare=False, repr=False)
    # The text of a rule that came with a pattern. It is saved with the pattern, which could not be opened without it.
    carried: str = field(default="", compare=False, repr=False)
    is_embedded: bool = field(default=False, compare=False)  # Whether it came within the pattern's own file.
    checksum: int = field(init=False)

    def __post_init__(self) -> None:
        outputs = self.transition.outputs if isinstance(self.transition, Table) else b""
        checksum = zlib.crc32(self.transition.entries.data, zlib.crc32(bytes(self.transition.order) + bytes(outputs)))
        object.__setattr__(self, "checksum", checksum)

    def __str__(self) -> str:
        return self.name

    @property
    def description(self) -> str:
        return self.summary

    @property
    def colors(self) -> StateColors:
        return self.looks

    @property
    def counted_states(self) -> range:
        """Those that add to the population."""
        return range(1, self.states)

    @property
    def neighborhood(self) -> Neighborhood:
        if NE in self.transition.order:
            return Neighborhood.MOORE
        return Neighborhood.HEXAGONAL if SE in self.transition.order else Neighborhood.VON_NEUMANN

    def array_step(self, *, plain: bool) -> ArrayStep:
        return ArrayStep(self.transition.next_cells, cell_seconds=PLAIN_CELL_SECONDS)

    def universe(
        self, topology: Topology | None = None, max_age: int = 0, first_generation: int = 0, usable: Cells | None = None
    ) -> Board:
        from lifesaver.engine.tables.table_board import TableBoard  # Most starts never need its kernels.

        if self.transition.fills_space and not (topology and topology.finite):
            raise RuleError(self, f"it fills empty space, so it needs a bounded board, as in {self}:T100,100")
        return TableBoard(self.transition, self.counted_states, topology, usable)
