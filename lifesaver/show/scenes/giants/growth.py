"""How a giant grows, found by running it ahead in long leaps, and how far that is worth watching."""

from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from lifesaver.engine.hashlife.store import OutOfMemoryError
from lifesaver.engine.hashlife.universe import HashLife
from lifesaver.rules.lattice import Lattice, Rect
from lifesaver.show.camera.forecast import Forecast, Sample, extent, span

REHEARSAL_SECONDS = 0.3  # What HashLife does in this time with long leaps, the scene can follow with short ones.
FIRST_GENERATION, LAST_GENERATION = 2**4, 2**26
FEWEST_GENERATIONS = 2**11  # However dull they are.
FEWEST_IF_ALIKE = 2**13
SQUARES_ACROSS = 128
STRAYS = 0.004  # The share of the cells that may be out of view on each side.
ALIKE = 0.9
THIN = 16  # A pattern that is so many times as long as it is wide looks like a mere line.


class Stage(NamedTuple):
    generation: int
    reach: Rect  # Where the cells have been so far, and the origin, at which the scene opens.
    specks: int  # How many squares have cells, in a picture of them all.

    @property
    def side(self) -> float:
        return max(self.reach.width, self.reach.height)


def growth_of(universe: HashLife, lattice: Lattice) -> list[Stage]:
    """Double the generation until that costs too much, or only gives the same picture again."""
    first, forecast = universe.cells(), Forecast(universe, lattice)
    deadline = universe.seconds_spent + REHEARSAL_SECONDS
    samples: list[Sample] = []
    stages = [Stage(0, Rect(0, 0, 1, 1), 0)]
    generation = 0
    with suppress(OutOfMemoryError):
        while generation <= LAST_GENERATION and not _has_only_grown(stages, samples):
            sample = forecast.at(generation, deadline - universe.seconds_spent, action=False)
            if not sample or sample.generation < generation:
                break
            samples.append(sample := replace(sample, across=SQUARES_ACROSS))
            stages.append(Stage(generation, extent([sample], STRAYS).union(stages[-1].reach), len(sample.points.x)))
            generation = max(2 * generation, FIRST_GENERATION)
    universe.restore(first, 0)
    while samples[-1].generation > FEWEST_GENERATIONS and _is_dull(*samples[-2:]):
        samples.pop()
    return stages[1 : len(samples) + 1]


def _has_only_grown(stages: list[Stage], samples: list[Sample]) -> bool:
    if stages[-1].generation < FEWEST_IF_ALIKE or stages[-1].side < 1.8 * stages[-2].side:
        return False
    before, after = (_outline(sample) for sample in samples[-2:])
    return bool(np.count_nonzero(before & after) >= ALIKE * np.count_nonzero(before | after))


def _outline(sample: Sample) -> np.ndarray:
    """Which parts of its own extent have cells."""
    rect, (x, y, _, _) = extent([sample], STRAYS), sample.points
    bins = SQUARES_ACROSS // 4
    return np.histogram2d(x, y, bins, ((rect.left, rect.right), (rect.top, rect.bottom)))[0] > 0


def _is_dull(earlier: Sample, later: Sample) -> bool:
    """Whether the same cells have only flown apart, or have become a line."""
    x, y, weights, _ = later.points
    offsets = np.column_stack((x - np.average(x, weights=weights), y - np.average(y, weights=weights)))
    _, axes = np.linalg.eigh(offsets.T * weights @ offsets)
    width, length = (span(abs(offsets @ axis), weights, 0.15)[1] for axis in axes.T)
    return later.cells.population < 1.1 * earlier.cells.population or THIN * width <= length
