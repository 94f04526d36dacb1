"""What every algorithm offers: cells over time."""

import math
from collections.abc import Iterator
from typing import Any, Protocol

from lifesaver.engine.cells import Box, Cells
from lifesaver.engine.cells.sparse import SparseCells

BATCH = 32  # The most generations that a board runs at one go. The time that one takes changes little meanwhile.


class Readable(Protocol):
    """The part of a universe that it takes to draw it."""

    def read(self, box: Box, level: int = 0) -> Cells:
        """At level 0, the state of each cell in any box.

        At level k the box counts squares of 2^k cells a side, and each value is the share of its square that is not
        empty, from 0 to 255 and rounded up.
        """


class Universe(Readable, Protocol):
    """Coordinates are Golly's, and may be any integers."""

    generation: int

    @property
    def population(self) -> int: ...

    @property
    def bounds(self) -> Box | None:
        """The smallest box around the cells that are not empty."""

    @property
    def settled(self) -> bool:
        """Whether it is empty, or the last step changed nothing."""

    def advance(self, generations: int, budget: float = math.inf) -> int:
        """Run on, and say how many generations that came to.

        `budget` is in seconds, estimated from the work done and not read from a clock. A board always runs at least
        one generation. An algorithm that works in slices may return 0, and goes on with that work at the next call.
        """

    def put(self, cells: SparseCells) -> None:
        """Write these cells over what is there. Those that lie off a bounded board are dropped."""

    def cells(self) -> SparseCells:
        """All that is not empty, as a value that later generations leave alone."""


class Board(Universe, Protocol):
    """A universe that works out every generation, and so can tell how one differs from the next."""

    @property
    def box(self) -> Box:
        """The area that it covers now."""

    @property
    def step_seconds(self) -> float:
        """An estimate of the time that the next generation takes."""

    @property
    def changes(self) -> int:
        """How many cells changed in the last step."""

    def snapshot(self) -> Any:
        """The cells, in a form that only `differences` reads."""

    def differences(self, snapshot: Any) -> int:
        """How many cells are in another state than in the snapshot. Cells that decay count as empty."""

    def fingerprint(self, *, rough: bool = False) -> int:
        """A hash of all that decides the board's future: with aging, that is more than its cells.

        A rough one is cheaper. It is the same for the same state too, but different states may well share one.
        """

    def fingerprints(self, generations: int, *, rough: bool = False) -> list[int]:
        """Run from one to BATCH generations, and give the fingerprint of each."""


class BatchedBoard:
    """What a board has by its `fingerprints`, its `changes` and its `population`."""

    def advance(self: Board, generations: int, budget: float = math.inf) -> int:
        began = self.generation
        for steps in batches(self, generations, budget):
            self.fingerprints(steps, rough=True)
        return self.generation - began

    @property
    def settled(self: Board) -> bool:
        return not self.population or not self.changes


def batches(board: Board, generations: int, budget: float, extra_seconds: float = 0) -> Iterator[int]:
    """The sizes of the batches for as many steps as the budget pays for, but at least one.

    Each is to be run before the next is asked for.
    """
    left = generations
    while left:
        steps = min(left, BATCH)
        if budget < math.inf:
            seconds = board.step_seconds + extra_seconds
            if left < generations and seconds > budget:
                return
            steps = affordable(steps, budget, seconds)
            budget -= steps * seconds
        yield steps
        left -= steps


def affordable(generations: int, budget: float, step_seconds: float) -> int:
    """How many of the steps the budget pays for, but at least one."""
    if budget == math.inf:
        return generations
    return min(generations, max(int(budget / step_seconds), 1))
