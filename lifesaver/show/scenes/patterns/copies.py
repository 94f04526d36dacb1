"""Copies of a small pattern, placed so that they fill the screen and do not collide."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np

from lifesaver.engine.cells import Box
from lifesaver.engine.cells.sparse import SparseCells
from lifesaver.patterns.pattern import Pattern
from lifesaver.rules.lattice import Array, Cell

MOST_PHASES = 24
LEVEL = 2  # Collisions are foreseen in squares of 4 cells.
GENERATIONS_PER_LOOK = 8
LOOKS_PER_TRACE = 12


def joined(parts: Sequence[SparseCells]) -> SparseCells:
    x, y, states = zip(*(part.points() for part in parts), strict=True)
    return SparseCells.of_points(np.concatenate(x), np.concatenate(y), np.concatenate(states))


def reoriented(cells: SparseCells, *, swap: bool = False, flip_x: bool = False, flip_y: bool = False) -> SparseCells:
    """The axes are swapped first."""
    x, y, states = cells.points()
    if swap:
        x, y = y, x
    return SparseCells.of_points(-x if flip_x else x, -y if flip_y else y, states)


@dataclass(frozen=True)
class Copy:
    """Something that keeps to a box as it goes, in some of its phases. The box is centered on the origin."""

    phases: list[SparseCells]
    width: int
    height: int

    @classmethod
    def repeating(cls, pattern: Pattern, period: int) -> "Copy":
        board = pattern.board()
        ages = []
        for _ in range(period):
            ages.append(board.cells())
            board.advance(1)
        first, again = _bounds(ages[0]), _bounds(board.cells())
        speed_x, speed_y = (again.left - first.left) / period, (again.top - first.top) / period

        # A spaceship's phases are drawn back to where it began.
        phases = [cells.moved(-round(speed_x * age), -round(speed_y * age)) for age, cells in enumerate(ages)]
        box = first
        for phase in phases:
            box = box.union(_bounds(phase))
        kept = phases[:: math.ceil(period / MOST_PHASES)]
        centered = [phase.moved(-box.left - box.width // 2, -box.top - box.height // 2) for phase in kept]
        clearance = 2 * pattern.rule.reach + 2
        return cls(centered, box.width + clearance, box.height + clearance)


def _bounds(cells: SparseCells) -> Box:
    return cells.bounds or Box(0, 0, 1, 1)


def field(copy: Copy, width: float, height: float) -> SparseCells:
    """Staggered rows, with a phase that lags toward the outside, so that ripples cross the field."""
    gap = min(copy.width, copy.height) // 6
    step_x, step_y = copy.width + gap, copy.height + gap
    across, down = math.ceil(width / step_x / 2), math.ceil(height / step_y / 2)
    copies = []
    for row in range(-down, down + 1):
        for half_steps in range(-2 * across - row % 2, 2 * across + 2, 2):
            x, y = half_steps * step_x // 2, row * step_y
            lag = round(math.hypot(x, y) / max(step_x, step_y) * max(len(copy.phases) / 6, 1))
            copies.append(copy.phases[-lag % len(copy.phases)].moved(x, y))
    return joined(copies)


def flotilla(kinds: Sequence[Copy], width: float, height: float, random: np.random.Generator) -> SparseCells:
    """Loose rows, which the kinds take in turn. Kinds that differ in speed must all travel along the rows."""
    copies = []
    top, row = -round(height / 2), 0
    while top < height / 2:
        copy = kinds[row % len(kinds)]
        slack = 2 + min(copy.width, copy.height) // 5
        left = -round(width / 2) - int(random.integers(copy.width))
        while left < width / 2:
            phase = copy.phases[random.integers(len(copy.phases))]
            y = top + copy.height // 2 + int(random.integers(slack))
            copies.append(phase.moved(left + copy.width // 2, y))
            left += copy.width + int(random.integers(4 * slack))
        top += copy.height + slack
        row += 1
    return joined(copies)


def mirror_grid(cells: SparseCells, spacing: int, width: float, height: float) -> SparseCells:
    """A grid of copies, each the mirror image of its neighbors. Two of the mirrors cross at the origin."""
    across, down = math.ceil(width / spacing / 2), math.ceil(height / spacing / 2)
    copies = []
    for column, row in product(range(-across, across), range(-down, down)):
        copy = reoriented(cells, flip_x=column % 2 == 1, flip_y=row % 2 == 1)
        copies.append(copy.moved(column * spacing + spacing // 2, row * spacing + spacing // 2))
    return joined(copies)


def in_a_row(pattern: Pattern, generations: int, span: float, *, back_to_back: bool) -> SparseCells:
    """A row of guns or puffers, `span` cells long, as close as their streams and trails allow.

    With `back_to_back`, every other one is turned about. One that has no room for neighbors stays alone.
    """
    cells = pattern.cells
    traces, squares = _traces(pattern, generations)
    if back_to_back:
        turned = traces[:, ::-1, ::-1]
        offset = _nearest_free(_collisions(traces, turned), copies=1)
        if offset:
            # Reversing the traces turns them about the middle of their squares.
            x = ((squares.left + squares.right + offset[0]) << LEVEL) - 1
            y = ((squares.top + squares.bottom + offset[1]) << LEVEL) - 1
            cells = joined([cells, reoriented(cells, flip_x=True, flip_y=True).moved(x, y)])
            traces = _overlaid(traces, turned, offset)
    offset = _nearest_free(_collisions(traces, traces), copies=12)
    if offset is None:
        return cells
    x, y = offset[0] << LEVEL, offset[1] << LEVEL
    each_side = min(math.ceil(span / 2 / math.hypot(x, y)), 6)
    return joined([cells.moved(x * place, y * place) for place in range(-each_side, each_side + 1)])


def _traces(pattern: Pattern, generations: int) -> tuple[Array, Box]:
    """For each stretch of the run, the squares that the pattern touches, and the box that they are counted in."""
    board = pattern.board()
    looks = []
    for _ in range(0, generations, GENERATIONS_PER_LOOK):
        box = (board.bounds or Box(0, 0, 1, 1)).squares(LEVEL)
        looks.append((box, board.read(box, LEVEL) > 0))
        board.advance(GENERATIONS_PER_LOOK)
    squares = looks[0][0]
    for box, _ in looks:
        squares = squares.union(box)
    margin = 1 + pattern.rule.reach // 3  # Cells act at a distance, and sparks reach beyond what was seen.
    squares = squares.grown(margin)
    traces = np.zeros((math.ceil(len(looks) / LOOKS_PER_TRACE), squares.height, squares.width), bool)
    for number, (box, occupied) in enumerate(looks):
        traces[number // LOOKS_PER_TRACE][box.moved(-squares.left, -squares.top).slices] |= occupied
    for axis in (1, 2) * margin:
        traces |= np.roll(traces, 1, axis) | np.roll(traces, -1, axis)
    return traces, squares


def _collisions(fixed: Array, moved: Array) -> Array:
    """Whether the traces meet, for each offset of `moved`. No offset is at the middle of the result."""
    shape = (2 * fixed.shape[1], 2 * fixed.shape[2])
    spectrum = np.fft.rfft2(fixed, shape) * np.fft.rfft2(moved, shape).conj()
    overlaps = np.fft.irfft2(spectrum.sum(axis=0), shape)
    return np.fft.fftshift(overlaps > 0.5)


def _nearest_free(collisions: Array, copies: int) -> Cell | None:
    """The shortest offset whose first multiples are all free of collisions."""
    height, width = (side // 2 for side in collisions.shape)
    y, x = np.indices(collisions.shape).reshape(2, -1) - np.array([[height], [width]])
    for multiple in range(1, copies + 1):
        # Whatever lies beyond the edge is free, as the first row and column are.
        rows = np.where(abs(y * multiple) < height, y * multiple + height, 0)
        columns = np.where(abs(x * multiple) < width, x * multiple + width, 0)
        free = ~collisions[rows, columns]
        x, y = x[free], y[free]
    if not len(x):
        return None
    nearest = np.argmin(np.hypot(x, y))
    return int(x[nearest]), int(y[nearest])


def _overlaid(fixed: Array, moved: Array, offset: Cell) -> Array:
    dx, dy = offset
    room = [(0, 0), (max(-dy, 0), max(dy, 0)), (max(-dx, 0), max(dx, 0))]
    return np.asarray(np.pad(fixed, room) | np.pad(moved, [sides[::-1] for sides in room]))
