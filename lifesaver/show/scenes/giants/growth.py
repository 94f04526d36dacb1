"""How a giant grows, found by running it ahead in long leaps, and how far that is worth watching."""

from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from lifesaver.engine.cells import Box, Cells
from lifesaver.engine.hashlife.quadtree import Quadtree
from lifesaver.engine.hashlife.store import OutOfMemoryError
from lifesaver.engine.hashlife.universe import HashLife
from lifesaver.rules.lattice import Lattice, Rect
from lifesaver.show.scenes.giants.time_lapse import Track, gain_for

REHEARSAL_SECONDS = 0.3  # What HashLife does in this time with long leaps, the scene can follow with short ones.
FIRST_GENERATION, LAST_GENERATION = 2**4, 2**26
FEWEST_GENERATIONS = 2**11  # However dull they are.
FEWEST_IF_ALIKE = 2**13
SKETCH_SIDE = 128
STRAYS = 0.004  # The share of the cells that may be out of view on each side.
ALIKE = 0.9
THIN = 16  # A pattern that is so many times as long as it is wide looks like a mere line.


@dataclass(frozen=True)
class Sketch:
    """A generation seen from afar. Its `rect` holds the earlier ones too."""

    generation: int
    population: int
    rect: Rect
    density: Cells

    @property
    def side(self) -> float:
        return max(self.rect.width, self.rect.height)


def liveliest_place(universe: HashLife) -> tuple[int, int]:
    """Where most changes in the first generations, found by closing in from the whole."""
    first = universe.cells()
    universe.advance(3)
    changes = first.differences(universe.cells())
    universe.restore(first, 0)
    cells = changes if changes.population else first
    box, level = _whole_view(cells, 8)
    while True:
        density = cells.read(box, level, gain_for(cells, box, level))
        row, column = np.argwhere(density == density.max())[0].tolist()
        x, y = box.left + column, box.top + row
        if level <= 4:
            return (2 * x + 1 << level) // 2, (2 * y + 1 << level) // 2
        box, level = Box(2 * x, 2 * y, 2, 2).grown(1), level - 1


def sketches_of(universe: HashLife, lattice: Lattice) -> list[Sketch]:
    """Double the generation until that costs too much, or only gives the same picture again."""
    first = universe.cells()
    sketches = [_sketch(universe, lattice, Rect(0, 0, 1, 1))]
    deadline = universe.seconds_spent + REHEARSAL_SECONDS
    with suppress(OutOfMemoryError):
        while universe.generation < LAST_GENERATION and not _has_only_grown(sketches):
            leap = max(universe.generation, FIRST_GENERATION)
            if universe.advance(leap, deadline - universe.seconds_spent) < leap or not universe.population:
                break
            sketches.append(_sketch(universe, lattice, sketches[-1].rect))
    universe.restore(first, 0)
    while sketches[-1].generation > FEWEST_GENERATIONS and _is_dull(*sketches[-2:]):
        sketches.pop()
    return sketches


def _whole_view(cells: Quadtree, side: int) -> tuple[Box, int]:
    """A box of about so many squares a side, or half as many, that holds all the cells; and their level."""
    bounds = cells.bounds or Box(0, 0, 1, 1)
    level = (max(bounds.width, bounds.height) // side).bit_length()
    left, top = bounds.left >> level, bounds.top >> level
    return Box(left, top, (bounds.right >> level) - left + 1, (bounds.bottom >> level) - top + 1), level


def _sketch(universe: HashLife, lattice: Lattice, earlier: Rect) -> Sketch:
    cells = universe.cells()
    box, level = _whole_view(cells, SKETCH_SIDE)
    density = cells.read(box, level, gain_for(cells, box, level))
    (left, right), (top, bottom) = _span(density.sum(axis=0)), _span(density.sum(axis=1))
    seen = Box(box.left + left << level, box.top + top << level, right - left << level, bottom - top << level)
    rect = lattice.rect_of(seen).union(earlier)
    return Sketch(universe.generation, cells.population, rect, density[top:bottom, left:right])


def _span(weights: Track) -> tuple[int, int]:
    shares = np.cumsum(weights) / weights.sum()
    first, last = np.searchsorted(shares, (STRAYS, 1 - STRAYS)).tolist()
    return first, last + 1


def _has_only_grown(sketches: list[Sketch]) -> bool:
    if sketches[-1].generation < FEWEST_IF_ALIKE:
        return False
    earlier, later = sketches[-2:]
    if later.side < 1.8 * earlier.side:
        return False
    height, width = np.minimum(earlier.density.shape, later.density.shape)
    before, after = (sketch.density[:height, :width] > 0 for sketch in (earlier, later))
    return bool(np.count_nonzero(before & after) >= ALIKE * np.count_nonzero(before | after))


def _is_dull(earlier: Sketch, later: Sketch) -> bool:
    """Whether the same cells have only flown apart, or have become a line."""
    return later.population < 1.1 * earlier.population or _is_thin(later.density)


def _is_thin(density: Cells) -> bool:
    points, weights = np.argwhere(density), density[density > 0]
    offsets = points - np.average(points, axis=0, weights=weights)
    _, axes = np.linalg.eigh(offsets.T * weights @ offsets)
    width, length = (_reach(abs(offsets @ axis), weights) for axis in axes.T)
    return THIN * width <= length


def _reach(distances: Track, weights: Cells) -> float:
    """The distance within which most of the weight lies."""
    order = np.argsort(distances)
    shares = np.cumsum(weights[order]) / weights.sum()
    return float(distances[order][np.searchsorted(shares, 0.85)])
