"""How long cells take to settle, though spaceships fly from them for ever and so the whole never repeats.

In the far future the ash and each flight of ships lie well apart, and each repeats on its own. The lifespan is the
first generation that is nothing but those parts, run backward.
"""

from dataclasses import dataclass
from functools import reduce
from typing import TYPE_CHECKING

from lifesaver.editing.cancelling import Check
from lifesaver.engine.cells import Box
from lifesaver.engine.cells.sparse import SparseCells
from lifesaver.patterns.pattern import Pattern
from lifesaver.rules.algorithms import hashlife, obstacle_to_hashlife
from lifesaver.rules.lattice import Cell

if TYPE_CHECKING:
    from lifesaver.engine.hashlife.universe import HashLife

LONGEST_LIFESPAN, LONGEST_PERIOD = 100_000, 720
MOST_CELLS, LARGEST_SIZE = 20_000, 2**48
MOST_SECONDS = 10  # Of work, as HashLife estimates it.
STRIDE = 1920  # A multiple of the usual periods, so that a settled population is soon seen twice.
PARTING = 256  # Generations for each cell of the pattern's size, which part ships of even slightly different speeds.


@dataclass(frozen=True)
class Settling:
    lifespan: int
    population: int  # At that generation.


@dataclass(frozen=True)
class _Part:
    """Cells that go through their `phases` from `generation` on, and then are the first again, moved by `move`."""

    generation: int
    phases: list[SparseCells]
    move: Cell

    def at(self, generation: int) -> SparseCells:
        laps, phase = divmod(generation - self.generation, len(self.phases))
        return self.phases[phase].moved(laps * self.move[0], laps * self.move[1])


class _TooLongError(Exception):
    pass


def settling_of(pattern: Pattern, check: Check) -> Settling | None:
    """None if it does not settle within the limits, or HashLife cannot run it."""
    if obstacle_to_hashlife(pattern.rule, pattern.topology):
        return None
    universe = hashlife(pattern.rule, pattern.cells, pattern.generation)
    populations = set()
    try:
        while universe.generation <= LONGEST_LIFESPAN + STRIDE and universe.population <= MOST_CELLS:
            populations.add(universe.population)
            _advance(universe, STRIDE, check)
            if universe.population in populations and (found := _if_settled(pattern, universe, check)):
                return found
    except _TooLongError:
        pass
    return None


def _advance(universe: "HashLife", generations: int, check: Check) -> None:
    while generations:
        check()
        if universe.seconds_spent > MOST_SECONDS:
            raise _TooLongError
        generations -= universe.advance(generations, budget=0.05)


def _if_settled(pattern: Pattern, universe: "HashLife", check: Check) -> Settling | None:
    """If not, the universe is left as it was."""
    cells, now = universe.cells(), universe.generation
    box = cells.bounds or Box(0, 0, 1, 1)
    size = max(box.width, box.height) + 64
    if size > LARGEST_SIZE:
        raise _TooLongError
    _advance(universe, 1 << (PARTING * size).bit_length(), check)
    parts = _parts(universe, size, check) if universe.population <= 2 * MOST_CELLS else None
    if parts is not None and _together(parts, now).same_as(cells):
        lifespan = _first_alike(pattern.cells, now, parts, universe, check)
        return Settling(lifespan, _together(parts, lifespan).population)
    universe.restore(cells, now)
    return None


def _parts(universe: "HashLife", size: int, check: Check) -> list[_Part] | None:
    """The groups of cells of up to that size, if each of them repeats."""
    parts, generation = [], universe.generation
    x, y, _ = universe.cells().points()
    rest = SparseCells.of_points(x, y)
    while rest.population:
        x, y, _ = rest.points()
        around = Box(int(x[0]), int(y[0]), 1, 1).grown(size)
        universe.restore(rest.within(around), generation)
        if not (part := _repeating(universe, check)):
            return None
        parts.append(part)
        rest = rest.without(around)
    return parts


def _repeating(universe: "HashLife", check: Check) -> _Part | None:
    generation, first = universe.generation, universe.cells()
    phases: list[SparseCells] = []
    while len(phases) < LONGEST_PERIOD:
        phases.append(universe.cells())
        _advance(universe, 1, check)
        if universe.population == first.population and (old := first.bounds) and (new := universe.bounds):
            move = new.left - old.left, new.top - old.top
            if universe.cells().same_as(first.moved(*move)):
                return _Part(generation, phases, move)
    return None


def _together(parts: list[_Part], generation: int) -> SparseCells:
    return reduce(SparseCells.overlaid, (part.at(generation) for part in parts), SparseCells.empty())


def _first_alike(start: SparseCells, settled: int, parts: list[_Part], universe: "HashLife", check: Check) -> int:
    """By bisection, between the start and a generation that has `settled`."""
    early, cells, lowest = 0, start, 0
    while lowest < settled:
        middle = (lowest + settled) // 2
        universe.restore(cells, early)
        _advance(universe, middle - early, check)
        if universe.cells().same_as(_together(parts, middle)):
            settled = middle
        else:
            early, cells, lowest = middle, universe.cells(), middle + 1
    return settled
