"""Running a copy of a universe ahead of the show, to learn where its cells and its action will be."""

import math
from bisect import bisect_left
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from typing import NamedTuple

import numpy as np

from lifesaver.engine.cells import Box, Cells
from lifesaver.engine.cells.sparse import SparseCells
from lifesaver.engine.universe import Universe
from lifesaver.rules.lattice import Array, Cell, Lattice, Rect

ACTION_GENERATIONS = 2  # What is the same after so many, as a blinker is, is no action.
CROWD_SIDE = 16  # Cells.
USUAL_DENSITY = 16  # Of 255. A gain brings the squares that are not empty up to this.
FINEST_GAIN = 3  # Up to this level, one cell alone makes a square dense enough.


class Points(NamedTuple):
    """The middles of the squares that are not empty, in the plane, with how full and how active each is."""

    x: Array
    y: Array
    density: Array
    action: Array


@dataclass(frozen=True, eq=False)
class Sample:
    """The cells within `box` at one generation, in squares so large that there are at most `across` each way."""

    generation: int
    cells: SparseCells
    changes: SparseCells
    lattice: Lattice
    box: Box
    across: int = 256

    @cached_property
    def level(self) -> int:
        return (max(self.box.width, self.box.height) // self.across).bit_length()

    @cached_property
    def squares(self) -> Box:
        return self.box.squares(self.level)

    @cached_property
    def density(self) -> Cells:
        return self.cells.read(self.squares, self.level, gain_for(self.cells, self.squares, self.level))

    @cached_property
    def action(self) -> Array:
        """From 0 to 1. A change counts for more among other changes, so that a gun outweighs its gliders."""
        changes = self.changes.read(self.squares, self.level, gain_for(self.changes, self.squares, self.level))
        rows, columns = np.indices(changes.shape) // max(CROWD_SIDE >> self.level, 1)
        blocks = rows * changes.shape[1] + columns
        weights = changes * np.bincount(blocks.ravel(), changes.ravel())[blocks]
        return np.asarray(weights / (weights.max() or 1))

    @cached_property
    def points(self) -> Points:
        rows, columns = np.nonzero(self.density)
        side, (left, top, _, _) = 2.0**self.level, self.squares
        x, y = self.lattice.center((columns + left + 0.5) * side - 0.5, (rows + top + 0.5) * side - 0.5)
        return Points(x, y, self.density[rows, columns], self.action[rows, columns])

    def busiest_cell(self) -> Cell:
        """Found by closing in from the whole, in integers, so it is exact at any distance."""
        sample = replace(self, across=8)
        scores = sample.action if self.changes.population else sample.density
        row, column = divmod(int(scores.argmax()), sample.squares.width)
        side = 1 << sample.level
        square = Box((sample.squares.left + column) * side, (sample.squares.top + row) * side, side, side)
        if side <= CROWD_SIDE:
            return square.left + side // 2, square.top + side // 2
        return replace(self, box=square.grown(side // 2)).busiest_cell()


class Forecast:
    def __init__(self, copy: Universe, lattice: Lattice, cells: Callable[[], SparseCells] | None = None) -> None:
        """`cells` gives those of the copy as they lie in the plane, if its own do not."""
        self._copy, self._lattice, self._cells = copy, lattice, cells or copy.cells

    def at(self, generation: int, budget: float = math.inf, *, action: bool = True) -> Sample | None:
        """It cannot go back, and stops short if the budget runs out. There is no sample of an empty universe."""
        copy = self._copy
        if generation > copy.generation:
            copy.advance(generation - copy.generation, budget)
        reached, cells, changes = copy.generation, self._cells(), SparseCells.empty()
        if not cells.bounds:
            return None
        if action:
            copy.advance(ACTION_GENERATIONS, budget)
            changes = cells.differences(self._cells())
        return Sample(reached, cells, changes, self._lattice, cells.bounds)

    def samples(self, generations: Iterable[float], budget: float) -> list[Sample]:
        """`budget` is for each."""
        return [sample for generation in generations if (sample := self.at(round(generation), budget))]


def gain_for(cells: SparseCells, squares: Box, level: int) -> int:
    """The least power of two that brings the squares up to the usual density. Far out, all would be 1 in 255."""

    def is_enough(exponent: int) -> bool:
        density = cells.read(squares, level, 1 << exponent)
        return int(density.sum()) >= USUAL_DENSITY * int(np.count_nonzero(density))

    return 1 << bisect_left(range(2 * max(level - FINEST_GAIN, 0)), True, key=is_enough)


def span(values: Array, weights: Array, strays: float) -> tuple[float, float]:
    """The lowest and the highest value, but that the share `strays` of the weight may lie beyond each."""
    if not strays:
        return float(values.min()), float(values.max())
    low, high = np.quantile(values, (strays, 1 - strays), weights=weights, method="inverted_cdf").tolist()
    return low, high


def extent(samples: Iterable[Sample], strays: float = 0) -> Rect:
    """The share `strays` may lie outside on each side, as escaping gliders do."""
    rects = []
    for sample in samples:
        x, y, density, _ = sample.points
        (left, right), (top, bottom) = span(x, density, strays), span(y, density, strays)
        rects.append(Rect(left, top, right - left, bottom - top).grown(2**sample.level / 2))
    return reduce(Rect.union, rects)
