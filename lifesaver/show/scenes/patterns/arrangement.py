"""How each kind of gallery pattern is laid out: which way round, among what copies, and how closely it is seen."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from lifesaver.engine.cells import Box
from lifesaver.engine.topology import Topology
from lifesaver.patterns.gallery import GalleryEntry
from lifesaver.patterns.pattern import Pattern
from lifesaver.show.scenes.patterns import copies
from lifesaver.show.scenes.patterns.copies import Copy, reoriented

SMALL = 135  # Cells. What is longer can fill a screen alone.
SMALLEST_FIELD = 70  # Rows.
MOST_ROWS = 540
WIDEST_SCREEN = 6  # Times its height. Copies for a thinner strip would take too many cells.
MOST_FORESEEN = 1300  # Generations, which is all of a scene at the usual speed. Looking further costs seconds.
LONGEST_RACER = 40
RACE_CHANCE = 0.35
RIVALS = 4
METHUSELAH_HEAD_START = 25
TIGHTEST_GRID, SPACINGS_TRIED, ACTIVITY_SAMPLES = 30, 28, 8
ACTIVE_ENOUGH = 0.02  # The share of the cells that change.
HEAD_STARTS = {"gun": 160, "puffer": 60, "rake": 100, "grower": 40, "fuse": 0}  # Generations, to lay a first trail.


@dataclass(frozen=True)
class Arrangement:
    """The camera opens on about `closest` rows of cells, and draws back to at most `widest`.

    If the cells are `even`, they fill any such view about the origin, and the camera need not search.
    """

    pattern: Pattern
    closest: float
    widest: float = MOST_ROWS
    even: bool = False


def arranged(
    entry: GalleryEntry, rivals: Sequence[GalleryEntry], aspect: float, generations: int, random: np.random.Generator
) -> Arrangement:
    """For a screen `aspect` times as wide as it is high. A spaceship may race some of the `rivals`."""
    pattern = _horizontal(entry)
    width = min(max(aspect, 1 / aspect), WIDEST_SCREEN)
    generations = min(generations, MOST_FORESEEN)
    box = _box(pattern)
    is_small = max(box.width, box.height) <= SMALL
    if entry.kind == "oscillator" and is_small:
        result = _field(pattern, entry.period, width)
    elif entry.kind == "spaceship" and is_small and entry.period:
        result = _flotilla(entry, pattern, rivals, width, generations, random)
    elif entry.kind == "methuselah":
        result = _mirror_grid(pattern, width, generations)
    elif entry.kind in HEAD_STARTS and min(box.width, box.height) <= SMALL and box.area < 2 * SMALL**2:
        result = _in_a_row(pattern, entry.kind, width, generations)
    else:
        result = Arrangement(pattern, float(np.clip(box.height / 2, 50, 110)))
    flip_x, flip_y = random.integers(2, size=2).astype(bool).tolist()
    cells = reoriented(result.pattern.cells, swap=aspect < 1, flip_x=flip_x, flip_y=flip_y)
    return replace(result, pattern=replace(result.pattern, cells=cells))


def _box(pattern: Pattern) -> Box:
    return pattern.cells.bounds or Box(0, 0, 1, 1)


def _horizontal(entry: GalleryEntry) -> Pattern:
    """The pattern about the origin, with its course or else its length along x."""
    pattern = entry.pattern()
    across, down = entry.move
    box = _box(pattern)
    swap = abs(down) > abs(across) if across or down else box.height > box.width
    heads_left = (down if swap else across) < 0
    cells = reoriented(pattern.cells, swap=swap, flip_x=heads_left)
    return replace(pattern, cells=cells, frame=None).centered()


def _field(pattern: Pattern, period: int, aspect: float) -> Arrangement:
    copy = Copy.repeating(pattern, period or copies.MOST_PHASES)
    closest = max(1.25 * copy.height, 1.6 * copy.width / aspect, 30)
    widest = max(2.2 * closest, SMALLEST_FIELD)
    return Arrangement(replace(pattern, cells=copies.field(copy, widest * aspect, widest)), closest, widest, even=True)


def _flotilla(
    entry: GalleryEntry,
    pattern: Pattern,
    rivals: Sequence[GalleryEntry],
    aspect: float,
    generations: int,
    random: np.random.Generator,
) -> Arrangement:
    kinds = [Copy.repeating(pattern, entry.period)]
    speeds = [_speed(entry)]
    if _can_race(entry) and random.random() < RACE_CHANCE:
        for index in random.permutation(len(rivals)):
            rival = rivals[index]
            if len(kinds) <= RIVALS and rival.rule == entry.rule and _speed(rival) not in speeds and _can_race(rival):
                kinds.append(Copy.repeating(_horizontal(rival), rival.period))
                speeds.append(_speed(rival))
    if len(kinds) > 1:
        pattern = replace(pattern, name=f"{pattern.name}, in a race")
    size = math.sqrt(kinds[0].width * kinds[0].height)
    closest = max(min(1.9 * size, size + 20), kinds[0].height, 30 * math.sqrt(len(kinds)))
    widest = max(1.9 * closest, SMALLEST_FIELD)
    travel = max(speeds) * generations
    climb = travel if all(entry.move) else 0
    cells = copies.flotilla(kinds, widest * aspect + travel, widest + climb, random)
    return Arrangement(replace(pattern, cells=cells), closest, widest)


def _speed(entry: GalleryEntry) -> float:
    return max(map(abs, entry.move)) / max(entry.period, 1)


def _can_race(entry: GalleryEntry) -> bool:
    if entry.kind != "spaceship" or not entry.period or all(entry.move):
        return False
    box = _box(entry.pattern())
    return max(box.width, box.height) <= LONGEST_RACER


def _mirror_grid(pattern: Pattern, aspect: float, generations: int) -> Arrangement:
    """Mirror images wipe each other out at some spacings, so several are tried."""
    board = pattern.board()
    board.advance(METHUSELAH_HEAD_START)
    start = board.cells()
    box = board.bounds or _box(pattern)
    start = start.moved(-box.left - box.width // 2, -box.top - box.height // 2)
    tightest = max(box.width + 6, box.height + 6, TIGHTEST_GRID)

    activities = {}
    for spacing in range(tightest, tightest + SPACINGS_TRIED):
        side = 2 * spacing
        tile = copies.mirror_grid(start, spacing, side, side)
        endless_grid = replace(pattern, cells=tile, topology=Topology.torus(side, side))
        activities[spacing] = _least_activity(endless_grid, generations) / side**2
        if activities[spacing] >= ACTIVE_ENOUGH:
            break
    spacing = max(activities, key=activities.__getitem__)
    widest = 4 * spacing
    margin = generations / 3  # The grid's edges disturb it, and must stay out of view.
    cells = copies.mirror_grid(start, spacing, widest * aspect + margin, widest + margin)
    return Arrangement(replace(pattern, cells=cells), 2 * spacing, widest, even=True)


def _least_activity(pattern: Pattern, generations: int) -> int:
    """The fewest cells that change, blinkers aside, at several times in the run."""
    board = pattern.board()
    counts = []
    for _ in range(ACTIVITY_SAMPLES):
        board.advance(generations // ACTIVITY_SAMPLES)
        before = board.snapshot()
        board.advance(2)
        counts.append(board.differences(before))
        if not counts[-1]:
            break
    return min(counts)


def _in_a_row(pattern: Pattern, kind: str, aspect: float, generations: int) -> Arrangement:
    box = _box(pattern)
    closest = float(np.clip(1.3 * min(box.width, box.height), 60, 110))
    widest = 2.6 * closest
    head_start = HEAD_STARTS[kind]
    cells = copies.in_a_row(pattern, head_start + generations, widest * aspect, back_to_back=kind == "gun")
    board = replace(pattern, cells=cells).board()
    board.advance(head_start)
    return Arrangement(replace(pattern, cells=board.cells()), closest, widest)
