"""Cells over time, for the two-state rules of nine cells on an endless plane."""

import math
from collections.abc import Sequence

from lifesaver.engine.cells import Box, Cells
from lifesaver.engine.cells.sparse import SparseCells
from lifesaver.engine.hashlife.leap_rule import LeapRule
from lifesaver.engine.hashlife.leaps import Leap
from lifesaver.engine.hashlife.quadtree import Quadtree
from lifesaver.engine.hashlife.store import DEFAULT_MEMORY, Store


class HashLife:
    """A Universe that is fastest when it advances by the same power of two each time.

    `tables` are a rule's. If the pattern outgrows `memory`, in bytes, an OutOfMemoryError leaves the cells
    as they were at `generation`. The memory goes back to the system once the universe and its `cells()` are dropped.
    """

    def __init__(self, cells: SparseCells, tables: Sequence[bytes], memory: int = DEFAULT_MEMORY) -> None:
        self.generation = 0
        self.settled = False
        self.seconds_spent = 0.0  # An estimate, like a budget.
        self.store = Store(memory)
        self._rule = LeapRule(tables)
        self._parity = 0
        self._tree = Quadtree.holding(cells, self.store)
        self._leap: Leap | None = None
        self._longest_leap: int | None = None  # Once memory has proved too small for a leap.

    @property
    def population(self) -> int:
        return self._tree.population

    @property
    def bounds(self) -> Box | None:
        return self._tree.bounds

    @property
    def state(self) -> tuple[int, int]:
        """Equal at two times if the futures are, provided that the earlier `cells()` have been kept."""
        return self._tree.root, self._parity

    def read(self, box: Box, level: int = 0) -> Cells:
        return self._tree.read(box, level)

    def cells(self) -> Quadtree:
        """The tree costs nothing, and stays as it is while the universe runs on."""
        return self._tree

    def put(self, cells: SparseCells) -> None:
        self.restore(self._tree.overlaid(Quadtree.holding(cells, self.store)), self.generation)

    def restore(self, cells: SparseCells, generation: int) -> None:
        """Replace all the cells, keeping what has been learned of the futures of their parts."""
        self._tree, self._leap, self.settled = Quadtree.holding(cells, self.store), None, False
        self._pass(generation - self.generation)

    def forget_futures(self) -> None:
        """Move the cells to a new store, so that all else in the old one goes back to the system."""
        self.store = Store(self.store.memory)
        self._tree, self._leap = self._tree.ready_tree(self.store), None

    def advance(self, generations: int, budget: float = math.inf) -> int:
        done, spent = 0, 0.0
        while done < generations:
            left = generations - done
            if not self._leap or self._leap.generations > left:
                self._leap = self._next_leap(left)
            leap, self._leap = self._leap, None  # If memory runs out, the leap is dropped with all that it holds.
            seconds = leap.work(budget - spent)
            spent += seconds
            self.seconds_spent += seconds
            if leap.result is not None:
                self._finish(leap, leap.result)
                done += leap.generations
            elif leap.is_too_long:
                self._longest_leap = max(leap.generations // 4, 1)
            else:
                self._leap = leap
            del leap
            if spent >= budget:
                break
        return done

    def _next_leap(self, generations: int) -> Leap:
        """The short leaps come first, since a pattern that grows makes them dearer later."""
        length = min(generations & -generations, self._longest_leap or generations)
        return Leap(self._tree, self._rule, length.bit_length() - 1, self._parity)

    def _finish(self, leap: Leap, result: Quadtree) -> None:
        self.settled, self._tree = not result.root or result.root == self._tree.root, result
        self._pass(leap.generations)
        if leap.generations == self._longest_leap and not leap.collections:
            self._longest_leap *= 2

    def _pass(self, generations: int) -> None:
        self.generation += generations
        self._parity = (self._parity + generations) % self._rule.period

    @property
    def generations_under_way(self) -> int:
        """A guess at how many generations' worth of an unfinished leap is done, for a progress bar."""
        return int(self._leap.generations * self._leap.progress) if self._leap else 0
