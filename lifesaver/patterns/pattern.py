"""A pattern: live cells, where they lie, the rule they live by, and what is known of them."""

from dataclasses import dataclass, replace

import numpy as np

from lifesaver.ecosystem.generations import new_board
from lifesaver.engine.cells import Box, Cells, bounding_box
from lifesaver.engine.colony import Colony, bounds_box
from lifesaver.engine.rule import CONWAY, Bounds, Rule
from lifesaver.errors import LifesaverError


@dataclass(frozen=True, eq=False)
class Pattern:
    """`cells` may have dead borders: a file's declared size decides how it is centered on a board."""

    cells: Cells
    left: int = 0
    top: int = 0
    rule: Rule = CONWAY
    bounds: Bounds | None = None
    name: str = ""
    author: str = ""
    description: str = ""

    def __post_init__(self) -> None:
        if (highest := int(self.cells.max(initial=0))) >= self.rule.states:
            raise LifesaverError(
                f"it has cells in state {highest}, and the rule {self.rule} has only {self.rule.states}"
            )

    @property
    def box(self) -> Box:
        return Box(self.left, self.top, self.cells.shape[1], self.cells.shape[0])

    @property
    def population(self) -> int:
        return int(np.count_nonzero(self.cells))

    @property
    def full_rule(self) -> str:
        return f"{self.rule}{self.bounds or ''}"

    def trimmed(self) -> "Pattern":
        live = bounding_box(self.cells)
        if live is None:
            return replace(self, cells=self.cells[:0, :0], left=0, top=0)
        return replace(self, cells=self.cells[live.slices], left=self.left + live.left, top=self.top + live.top)

    def centered(self) -> "Pattern":
        return replace(self, left=-(self.box.width // 2), top=-(self.box.height // 2))

    def colony(self, max_age: int = 0) -> Colony:
        """The pattern brought to life: where it lies if that is on its board, and else in the middle."""
        placed = self.trimmed()
        if self.bounds and placed.box.overlap(bounds_box(self.bounds)) != placed.box:
            placed = placed.centered()
        return Colony(placed.cells, placed.left, placed.top, self.rule, self.bounds, max_age, new_board)

    def grown_into(self, colony: Colony) -> "Pattern":
        """This pattern's name and credits with the colony's present cells."""
        live = colony.live_box() or Box(0, 0, 0, 0)
        return replace(self, cells=colony.cells(live), left=live.left, top=live.top)
