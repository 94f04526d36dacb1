"""Telling, after a leap, whether the cells had begun to repeat on the way."""

from bisect import bisect_left
from contextlib import suppress

from lifesaver.engine.cells.sparse import SparseCells
from lifesaver.engine.hashlife.quadtree import Quadtree
from lifesaver.engine.hashlife.store import OutOfMemoryError
from lifesaver.engine.hashlife.universe import HashLife

STRIDES = 4, 16, 64, 256  # Each finds the periods up to its square.
SEARCH_SECONDS = 0.15  # The search may take this long, and this share of the time that the leap took.
SEARCH_SHARE = 0.05
SURE_STRIDE = 16  # For a pattern that has kept its place, the search goes this far however long that takes.
SHORT_FLIGHT = 128
LONG_FLIGHT = 2**16  # Cells. A pattern that has spread so far is taken to be spreading still.


def period_so_far(universe: HashLife, first: SparseCells) -> int | None:
    """How many generations ago the cells were last as they are now, if that can be found cheaply.

    `first` is generation 0. The universe is left as it was.
    """
    last, now = universe.cells(), universe.generation
    if _has_spread_far(first, last):
        return None
    period = None
    with suppress(OutOfMemoryError):
        candidate = _coming_period(universe, SURE_STRIDE if _has_kept_its_place(first, last) else 0)
        if candidate and candidate <= now and _cells_at(universe, first, now - candidate).same_as(last):
            period = candidate
    universe.restore(last, now)
    return period


def rewind_to_settling(universe: HashLife, first: SparseCells, period: int) -> None:
    """Go back to the first generation that is empty, or that repeats an earlier one."""
    first = Quadtree.holding(first, universe.store)

    def has_settled(generation: int) -> bool:
        cells = _cells_at(universe, first, generation)
        if not cells.population:
            return True
        return generation >= period and _cells_at(universe, first, generation - period).same_as(cells)

    # Each look costs a run, and what is made of oscillators has settled after one period.
    last = universe.generation
    last = period if period < last and has_settled(period) else last
    _cells_at(universe, first, bisect_left(range(last), True, key=has_settled))


def _has_spread_far(first: SparseCells, last: SparseCells) -> bool:
    return bool(first.bounds and last.bounds and not first.bounds.grown(LONG_FLIGHT).holds(last.bounds))


def _has_kept_its_place(first: SparseCells, last: SparseCells) -> bool:
    """Whatever flies off has gone further than this by the end of a usual run."""
    return bool(first.bounds and last.bounds and first.bounds.grown(SHORT_FLIGHT).holds(last.bounds))


def _cells_at(universe: HashLife, first: SparseCells, generation: int) -> Quadtree:
    universe.restore(first, 0)
    universe.advance(generation)
    return universe.cells()


def _coming_period(universe: HashLife, sure_stride: int) -> int | None:
    """By baby steps and giant steps: keep `stride` generations in a row, then look for them at every `stride`th."""
    longest = universe.generation
    deadline = universe.seconds_spent * (1 + SEARCH_SHARE) + SEARCH_SECONDS
    for stride in STRIDES:
        # The trees are kept so that their roots' numbers are not given to other nodes.
        seen: dict[tuple[int, int], tuple[int, Quadtree]] = {}
        for step in [1] * stride + [stride] * min(stride, longest // stride + 1):
            if len(seen) < stride:
                seen[universe.state] = universe.generation, universe.cells()
            universe.advance(step)
            if universe.state in seen:
                return universe.generation - seen[universe.state][0]
            if stride > sure_stride and universe.seconds_spent > deadline:
                return None
        if stride * stride >= longest:
            break
    return None
