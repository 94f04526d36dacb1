"""What the families share that run on bit planes: a cell is born and survives by its live neighbors, and may decay."""

from abc import abstractmethod

import numpy as np

from lifesaver.engine.array_board import ArrayStep
from lifesaver.engine.bitboard.bit_board import BitBoard
from lifesaver.engine.bitboard.growing_board import GrowingBoard
from lifesaver.engine.bitboard.steppers import Stepper, Transition
from lifesaver.engine.cells import Cells
from lifesaver.engine.topology import Topology
from lifesaver.engine.universe import Board
from lifesaver.rules.colors import StateColors
from lifesaver.rules.rule import MOST_STATES, Rule, RuleError


class BitPlaneRule(Rule):
    """State 1 is alive, and any higher one is a step of decay."""

    @abstractmethod
    def steppers(self) -> tuple[Stepper, ...]:
        """New steppers, one for each phase, which a board uses in turn from generation 0."""

    @abstractmethod
    def alive_next(self, alive: Cells, phase: int) -> Cells:
        """What the steppers do, by numpy alone: from a 1 for each live cell, within a border as wide as `reach`."""

    @property
    def states(self) -> int:
        return 2

    @property
    def colors(self) -> StateColors:
        return StateColors(decay=tuple(step / (self.states - 1) for step in range(self.states - 1)))

    def start_from(self, soup: Cells) -> Cells:
        return soup

    def universe(
        self, topology: Topology | None = None, max_age: int = 0, first_generation: int = 0, usable: Cells | None = None
    ) -> Board:
        steppers, phase = self.steppers(), first_generation % self.phases
        steppers = steppers[phase:] + steppers[:phase]
        transition = Transition(steppers, self.states, max_age if self.ages else 0, len(self.neighborhood.offsets))
        if topology and topology.finite:
            return BitBoard(topology.box, transition, topology, usable=usable)
        return GrowingBoard(transition, topology)

    def array_step(self, *, plain: bool) -> ArrayStep:
        def next_cells(bordered: Cells, phase: int) -> Cells:
            fresh = self.alive_next((bordered == 1).view(np.uint8), phase)
            if self.states == 2:
                return fresh
            cells = bordered[self.reach : -self.reach, self.reach : -self.reach]
            moves_on = np.where(cells > 1, 1, fresh ^ cells)  # Being born, dying and decaying all add one.
            return np.asarray((cells + moves_on) * (cells < self.states - 1), np.uint8)

        return ArrayStep(next_cells, self.reach, self.phases, decays=True)

    def check_states(self) -> None:
        if not 2 <= self.states <= MOST_STATES:
            raise RuleError(self, f"a rule has 2 to {MOST_STATES} states, not {self.states}")

    @property
    def decay_sentence(self) -> str:
        """What to add to the description of a rule under which cells decay."""
        steps = "one generation" if self.states == 3 else f"{self.states - 2} generations"
        return f" A cell that dies fades for {steps}, and nothing is born there meanwhile." if self.states > 2 else ""
