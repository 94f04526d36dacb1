"""Running a pattern ahead of the show, to learn where its cells will be."""

from dataclasses import dataclass

import numpy as np

from lifesaver.engine.cells import Box
from lifesaver.engine.universe import Universe
from lifesaver.rules.lattice import Array, Lattice, Rect

SQUARES_ACROSS = 256  # A sample is coarsened until it is about this wide.
CROWD_SIDE = 16  # Cells.


@dataclass(frozen=True)
class Sample:
    """The occupied places at one generation, as points of the plane, and how much is happening at each."""

    x: Array
    y: Array
    action: Array
    grain: int  # How many cells a side each point stands for.


def squares_over(box: Box, level: int) -> Box:
    """The squares of 2^level cells a side that cover a box of cells."""
    left, top = box.left >> level, box.top >> level
    right, bottom = (box.right - 1) >> level, (box.bottom - 1) >> level
    return Box(left, top, right - left + 1, bottom - top + 1)


def sample(universe: Universe, lattice: Lattice) -> Sample | None:
    """It advances the universe by a generation. There is no sample of an empty one."""
    bounds = universe.bounds
    if bounds is None:
        return None
    level = (max(bounds.width, bounds.height) // SQUARES_ACROSS).bit_length()
    squares = squares_over(bounds, level)
    before = universe.read(squares, level)
    universe.advance(1)
    changed = universe.read(squares, level) != before

    rows, columns = np.nonzero(before)
    grain = 1 << level
    middle = (grain - 1) / 2
    x, y = lattice.center(
        (columns + float(squares.left)) * grain + middle, (rows + float(squares.top)) * grain + middle
    )
    return Sample(x, y, _action(rows, columns, changed[rows, columns], max(CROWD_SIDE >> level, 1)), grain)


def _action(rows: Array, columns: Array, changing: Array, side: int) -> Array:
    """From 0 to 1. A change counts for more among other changes, so that a gun outweighs its gliders."""
    blocks = rows // side * (SQUARES_ACROSS + 2) + columns // side
    crowds = np.bincount(blocks, changing)
    return np.asarray(changing * (crowds[blocks] / max(crowds.max(), 1)))


def extent(samples: list[Sample], strays: float) -> Rect:
    """The share `strays` may lie outside on each side, as escaping gliders do."""
    x_ranges = np.array([np.quantile(each.x, (strays, 1 - strays)) for each in samples])
    y_ranges = np.array([np.quantile(each.y, (strays, 1 - strays)) for each in samples])
    margin = max(each.grain for each in samples) / 2
    rect = Rect(float(x_ranges.min()), float(y_ranges.min()), float(np.ptp(x_ranges)), float(np.ptp(y_ranges)))
    return rect.grown(margin)
