"""What every family of rules offers."""

from abc import ABC, abstractmethod
from typing import ClassVar

import numpy as np

from lifesaver.engine.array_board import ArrayBoard, ArrayStep
from lifesaver.engine.bit_board import BitBoard
from lifesaver.engine.cells import Cells
from lifesaver.engine.growing_board import GrowingBoard
from lifesaver.engine.steppers import Stepper, Transition
from lifesaver.engine.topology import Topology
from lifesaver.engine.universe import Board
from lifesaver.errors import LifesaverError
from lifesaver.rules.lattice import Lattice
from lifesaver.rules.neighborhood import Neighborhood

Counts = frozenset[int]

MOST_STATES = 256


class Rule(ABC):
    """A value: it never changes, and can be compared and hashed."""

    family: ClassVar[str]

    @abstractmethod
    def __str__(self) -> str:
        """Its usual spelling, which `parse_rule` reads back."""

    @abstractmethod
    def spelled_with(self, states: int) -> str:
        """The spelling of the rule that has this one's births and survivals, and so many states."""

    @property
    @abstractmethod
    def description(self) -> str:
        """What it does, in a sentence or two."""

    @abstractmethod
    def steppers(self) -> tuple[Stepper, ...]:
        """New steppers, which a board uses in turn from generation 0."""

    @abstractmethod
    def with_counts(self, birth: Counts, survival: Counts, neighborhood: Neighborhood) -> "Rule":
        """The rule of these counts that has as many states as this one."""

    @property
    def states(self) -> int:
        return 2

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
    def alternates(self) -> bool:
        """Whether it treats even and odd generations differently."""
        return False

    @property
    def decays(self) -> bool:
        """Whether a cell that dies passes through further states before it is empty."""
        return self.states > 2

    @property
    def decay(self) -> tuple[float, ...]:
        """How far gone each state from 1 up is: 0 for a live cell, and rising toward 1."""
        return tuple(step / (self.states - 1) for step in range(self.states - 1))

    @property
    def counts(self) -> tuple[Counts, Counts] | None:
        """The numbers of nearest neighbors for birth and for survival, if the rule goes by those alone."""
        return None

    def tables(self, first_generation: int = 0) -> tuple[bytes, ...]:
        """For a rule of nine cells and two states, the tables to use in turn. See `NineCellRule.table`."""
        return ()

    def fitted(self, topology: Topology | None) -> Topology | None:
        """The topology that Golly makes of this suffix under this rule."""
        return topology

    def universe(self, topology: Topology | None = None, max_age: int = 0, first_generation: int = 0) -> Board:
        """An empty board. `first_generation` matters only to a rule that alternates; the board still counts from 0."""
        steppers = self.steppers()
        phase = first_generation % len(steppers)
        steppers = steppers[phase:] + steppers[:phase]
        transition = Transition(steppers, self.states, max_age if self.ages else 0, len(self.neighborhood.offsets))
        if topology and topology.finite:
            return BitBoard(topology.box, transition, topology)
        return GrowingBoard(transition, topology)

    def plain_universe(self, topology: Topology | None = None, first_generation: int = 0) -> Board:
        """An empty board that needs no kernel. It is slow, and its cells do not age."""
        return ArrayBoard(self.array_step(), topology, first_generation)

    def array_step(self) -> ArrayStep:
        def next_cells(bordered: Cells, phase: int) -> Cells:
            fresh = self.alive_next((bordered == 1).view(np.uint8), phase)
            if self.states == 2:
                return fresh
            cells = bordered[self.reach : -self.reach, self.reach : -self.reach]
            moves_on = np.where(cells > 1, 1, fresh ^ cells)  # Being born, dying and decaying all add one.
            return np.asarray((cells + moves_on) * (cells < self.states - 1), np.uint8)

        return ArrayStep(next_cells, self.reach, 1 + self.alternates, decays=self.decays)

    def alive_next(self, alive: Cells, phase: int) -> Cells:
        """What the steppers do, by numpy alone: from a 1 for each live cell, within a border as wide as `reach`."""
        raise NotImplementedError

    def numbers(self) -> tuple[int, int, int] | None:
        """The rule as (lonely, birth, crowd), if three numbers can say it."""
        birth, survival = self.counts or (frozenset(), frozenset())
        if len(birth) != 1 or 0 in birth or not survival:
            return None
        lonely, crowd = min(survival), max(survival)
        return (lonely, min(birth), crowd) if len(survival) == crowd - lonely + 1 else None

    def with_numbers(self, lonely: int | None = None, birth: int | None = None, crowd: int | None = None) -> "Rule":
        """This rule with those of the three classic numbers that are given, if it goes by counts at all."""
        if self.counts is None or (lonely, birth, crowd) == (None, None, None):
            return self
        births, survival = self.counts
        if birth is not None:
            births = frozenset({birth})
        if lonely is not None or crowd is not None:
            survival = _with_ends(survival, lonely, crowd, len(self.neighborhood.offsets))
        return self.with_counts(births, survival, self.neighborhood)


def _with_ends(survival: Counts, lonely: int | None, crowd: int | None, most: int) -> Counts:
    """One number alone moves one end, and leaves the gaps that the counts have between their ends."""
    lowest, highest = min(survival, default=0), max(survival, default=most)
    gaps = set(range(lowest, highest)) - survival if survival and None in (lonely, crowd) else set()
    lowest = lowest if lonely is None else lonely
    highest = highest if crowd is None else min(crowd, most)
    return frozenset(range(lowest, highest + 1)) - gaps


class RuleError(LifesaverError):
    def __init__(self, spelling: object, cause: str) -> None:
        super().__init__(f"unsupported rule {str(spelling).strip()[:120]!r}: {cause}")
        self.cause = cause


def check_states(rule: Rule) -> None:
    if not 2 <= rule.states <= MOST_STATES:
        raise RuleError(rule, f"a rule has 2 to {MOST_STATES} states, not {rule.states}")


def decay_sentence(states: int) -> str:
    steps = "one generation" if states == 3 else f"{states - 2} generations"
    return f"A cell that dies fades for {steps}, and nothing is born there meanwhile."
