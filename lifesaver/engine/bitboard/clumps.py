"""Finding the clumps of a pattern that are cheaper to run on boards of their own."""

import numpy as np

from lifesaver.engine.cells import Box, Ints
from lifesaver.engine.cells.runs import Runs

BOARD_OVERHEAD = 2**20  # One more board costs as much time as this many cells.
MOST_CLUMPS = 1024


def clumps_of(runs: Runs, gap: int, most: int = MOST_CLUMPS) -> list[Box]:
    """Boxes that hold all the runs, found by cutting along empty rows and columns at least `gap` wide."""
    whole = runs.bounds
    if whole is None:
        return []
    cost = _cost([whole], gap)
    most = min(most, cost // BOARD_OVERHEAD - 1)
    parts = _cut(runs, gap, most) if most > 1 else []
    boxes: list[Box] = []
    for index, part in enumerate(parts):
        still_to_come = len(parts) - index - 1
        boxes += clumps_of(part, gap, most - len(boxes) - still_to_come)
    return boxes if boxes and _cost(boxes, gap) < cost else [whole]


def _cost(boxes: list[Box], gap: int) -> int:
    return sum(box.grown(gap // 4).area + BOARD_OVERHEAD for box in boxes)


def _cut(runs: Runs, gap: int, most: int) -> list[Runs]:
    """The runs, parted at the widest gaps of one axis. There are no parts if there is no gap, or too many."""
    by_x = np.argsort(runs.x, kind="stable")
    reached = np.maximum.accumulate((runs.x + runs.length)[by_x])
    gaps_x: Ints = runs.x[by_x][1:] - reached[:-1]
    gaps_y: Ints = np.diff(runs.y) - 1
    widest_x, widest_y = int(gaps_x.max(initial=0)), int(gaps_y.max(initial=0))
    gaps, order = (gaps_x, by_x) if widest_x > widest_y else (gaps_y, np.arange(len(by_x)))
    cuts = np.flatnonzero(gaps >= max(gap, widest_x // 2, widest_y // 2)) + 1
    if not 0 < len(cuts) < most:
        return []
    return [runs.chosen(np.sort(part)) for part in np.split(order, cuts)]
