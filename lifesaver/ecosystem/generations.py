"""Golly's Generations rules: one plain species whose dead leave poison for all the states past the second."""

import numpy as np

from lifesaver.ecosystem import kernels
from lifesaver.ecosystem.board import EcosystemBoard
from lifesaver.ecosystem.conditions import Conditions, Fate, Species
from lifesaver.ecosystem.occupants import Occupant
from lifesaver.engine.board import AnyBoard, Board
from lifesaver.engine.cells import Box, Cells, bounding_box
from lifesaver.engine.rule import Rule
from lifesaver.engine.territory import Territory
from lifesaver.errors import LifesaverError

LARGEST_BOARD = 2**26  # A cell takes 24 bytes here.


def new_board(width: int, height: int, rule: Rule, *, wrap: bool, max_age: int = 0) -> AnyBoard:
    """The board that can run this rule. Only rules of two states know aging."""
    if rule.states == 2:
        return Board(width, height, rule, wrap=wrap, max_age=max_age)
    return GenerationsBoard(width, height, rule, wrap=wrap)


def board_filling(territory: Territory, rule: Rule, drawn: Cells, max_age: int = 0) -> AnyBoard:
    frame = territory.frame
    board = new_board(frame.width, frame.height, rule, wrap=territory.wrap, max_age=max_age)
    if frame.height != territory.height:
        board.confine(territory.on_board(territory.usable))
    board.place(territory.on_board(drawn))
    return board


class GenerationsBoard(EcosystemBoard):
    """It takes and gives Golly's states: 0 is empty, 1 alive, and each higher one is a step further decayed."""

    def __init__(self, width: int, height: int, rule: Rule, *, wrap: bool) -> None:
        if width * height > LARGEST_BOARD:
            raise LifesaverError(
                f"a size of {width:,}×{height:,} is past the limit of 2^26 cells for a Generations rule"
            )
        self.rule, self.wrap = rule, wrap
        death = frozenset(range(len(rule.grid.neighbors) + 1)) - rule.survival
        species = Species(intoxication=rule.states - 2)
        # A wrapped territory's board is exactly its size on every grid. The edges are then set as asked.
        super().__init__(
            Conditions(Territory(rule.grid, width, height, wrap=True), Fate(rule.birth, death), (species,))
        )
        self._joins_edges = wrap
        decayed = [Occupant(kernels.POISONED, level=rule.states - state) for state in range(2, rule.states)]
        self._words = np.array([0, *(each.word(self.conditions) for each in (Occupant(), *decayed))], np.uint64)

    def confine(self, territory: Cells) -> None:
        for cells in self._cells, self._before:
            self._inner(cells)[territory == 0] = kernels.UNLIVABLE

    def place(self, cells: Cells, left: int = 0, top: int = 0) -> None:
        if target := Box(left, top, cells.shape[1], cells.shape[0]).overlap(Box(0, 0, self.width, self.height)):
            words = self._words[cells[target.moved(-left, -top).slices]]
            for plane in self._before, self._cells:
                here = self._inner(plane)[target.slices]
                np.copyto(here, words, where=(words > 0) & (here != kernels.UNLIVABLE))

    def cells(self, box: Box | None = None) -> Cells:
        words = self._inner(self._cells)[box.slices if box else ...].astype(np.uint32)
        decayed = self.rule.states - (words >> kernels.TIMER_SHIFT)
        return np.where(words & 7 == kernels.POISONED, decayed, words & 7 == kernels.INHABITED).astype(np.uint8)

    @property
    def population(self) -> int:
        """Every cell that is not empty, as Golly counts."""
        return int(np.count_nonzero(self.cells()))

    def live_box(self) -> Box | None:
        return bounding_box(self.cells())

    def reframed(self, frame: Box) -> "GenerationsBoard":
        board = GenerationsBoard(frame.width, frame.height, self.rule, wrap=self.wrap)
        board.place(self.cells(), -frame.left, -frame.top)
        board.generation = self.generation
        return board
