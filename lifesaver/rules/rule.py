"""What every family of rules offers: a spelling, a lattice, its states and their colors, its starts, and a universe."""

from abc import ABC, abstractmethod
from typing import ClassVar

import numpy as np

from lifesaver.engine.array_board import ArrayBoard, ArrayStep
from lifesaver.engine.cells import Cells
from lifesaver.engine.topology import Topology
from lifesaver.engine.universe import Board
from lifesaver.errors import LifesaverError
from lifesaver.rules.colors import StateColors
from lifesaver.rules.lattice import Lattice
from lifesaver.rules.neighborhood import Neighborhood

MOST_STATES = 256


class Rule(ABC):
    """A value: it never changes, and can be compared and hashed."""

    family: ClassVar[str]

    @abstractmethod
    def __str__(self) -> str:
        """The usual spelling, which `parse_rule` reads back."""

    @property
    @abstractmethod
    def description(self) -> str:
        """What the rule does, in a sentence or two."""

    @property
    @abstractmethod
    def colors(self) -> StateColors: ...

    @abstractmethod
    def array_step(self, *, plain: bool) -> ArrayStep:
        """A step of an array board. A `plain` one must call no kernel."""

    @property
    def states(self) -> int:
        """With 0, the empty one."""
        return len(self.colors.own) + 1

    @property
    def neighborhood(self) -> Neighborhood:
        return Neighborhood.MOORE

    @property
    def lattice(self) -> Lattice:
        return self.neighborhood.lattice

    @property
    def reach(self) -> int:
        """How many cells a pattern can spread in a generation."""
        return 1

    @property
    def ages(self) -> bool:
        """Whether cells can die of old age under it."""
        return False

    @property
    def phases(self) -> int:
        """After how many generations it treats the same cells the same again."""
        return 1

    def start_from(self, soup: Cells) -> Cells:
        """The states for a soup of live cells. They go by the count around each, so a symmetric soup stays so."""
        around = soup + np.roll(soup, 1, 0) + np.roll(soup, -1, 0)
        around += np.roll(around, 1, 1) + np.roll(around, -1, 1)
        return np.asarray(soup * (around % (self.states - 1) + 1), np.uint8)

    def fitted(self, topology: Topology | None) -> Topology | None:
        """The topology that Golly makes of this suffix under this rule."""
        return topology

    def universe(
        self, topology: Topology | None = None, max_age: int = 0, first_generation: int = 0, usable: Cells | None = None
    ) -> Board:
        """An empty board, which counts from 0 though `first_generation` sets its phase.

        A finite one stays empty where `usable`, an array as large as its box, is zero.
        """
        return ArrayBoard(self.array_step(plain=False), topology, first_generation, usable)

    def hashlife_tables(self, first_generation: int = 0) -> tuple[bytes, ...]:
        """The tables that HashLife takes in turn, if it can run the rule. See `NineCellRule.table`."""
        return ()


class RuleError(LifesaverError):
    def __init__(self, spelling: object, cause: str) -> None:
        super().__init__(f"unsupported rule {str(spelling).strip()[:120]!r}: {cause}")
        self.cause = cause
