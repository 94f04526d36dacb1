"""Rehearsing a pattern to learn where it goes, and choosing a scale and a view that suit the screen."""

import math
from dataclasses import dataclass, replace

import numpy as np

from lifesaver.engine.cells import Box
from lifesaver.engine.colony import Colony, bounds_box
from lifesaver.engine.rule import Grid
from lifesaver.paint.layout import Layout
from lifesaver.patterns.pattern import Pattern
from lifesaver.show.stage import Stage, step_cost

SAMPLES = 24
REHEARSAL_CELL_STEPS = 2_000_000_000
FEWEST_ROWS = 30


@dataclass(frozen=True)
class Rehearsal:
    """`extents[n]` holds the action up to `generations[n]`, in the screen's columns and rows."""

    generations: list[int]
    extents: list[Box]
    repeats: bool


@dataclass(frozen=True)
class Framing:
    layout: Layout
    view: Box  # In the screen's columns and rows.
    shrink: int  # So many cells a side share each cell of the layout, when even single pixels are too large.
    action: Box  # Within the layout.
    generations: int


def cost_of(colony: Colony) -> int:
    return step_cost(colony.frame.width * colony.frame.height, is_ecosystem=colony.board.rule.states > 2)


def rehearse(pattern: Pattern, generations: int, strays: float) -> Rehearsal:
    """The share `strays` of the population may leave the view on each side: the escaping gliders."""
    colony, first = pattern.colony(), pattern.trimmed().cells
    generations = min(generations, max(REHEARSAL_CELL_STEPS // cost_of(colony), 1))
    marks = sorted({round(generations * n / SAMPLES) for n in range(SAMPLES + 1)})
    start = _extent(colony, 0) or Box(0, 0, 1, 1)
    if pattern.bounds and pattern.rule.grid is not Grid.HEX:
        start = bounds_box(pattern.bounds)
    extents, repeats = [start], False
    for mark in marks[1:]:
        while colony.board.generation < mark:
            colony.step()
            if not repeats and colony.board.population == pattern.population:
                repeats = np.array_equal(pattern.grown_into(colony).cells, first)
        now = _extent(colony, 0 if repeats else strays)
        extents.append(extents[-1].union(now) if now else extents[-1])
    return Rehearsal(marks, extents, repeats)


def _extent(colony: Colony, strays: float) -> Box | None:
    live = colony.live_box()
    if live is None:
        return None
    y, x = np.nonzero(colony.cells(live))
    if colony.board.rule.grid is Grid.HEX:
        left, top = live.left - live.left % 2, live.top - live.left // 2
        x = x + live.left % 2
        y = y - x // 2
    else:
        left, top = live.left, live.top
    (x0, x1), (y0, y1) = np.quantile([x, y], (strays, 1 - strays), axis=1).T.astype(int).tolist()
    return Box(left + x0, top + y0, x1 - x0 + 1, y1 - y0 + 1)


def turned(pattern: Pattern, rehearsal: Rehearsal, stage: Stage) -> tuple[Pattern, Rehearsal]:
    """The pattern with its action along the screen's longer side, and flipped by chance."""
    if pattern.bounds or pattern.rule.grid is Grid.HEX:
        return pattern, rehearsal
    cells, boxes = pattern.cells, [pattern.box, *rehearsal.extents]
    if (boxes[-1].width - boxes[-1].height) * (stage.area.width - stage.area.height) < 0:
        cells, boxes = cells.T, [Box(b.top, b.left, b.height, b.width) for b in boxes]
    if stage.random.random() < 0.5:
        cells, boxes = cells[:, ::-1], [b._replace(left=-b.right) for b in boxes]
    if stage.random.random() < 0.5:
        cells, boxes = cells[::-1], [b._replace(top=-b.bottom) for b in boxes]
    return replace(pattern, cells=cells, left=boxes[0].left, top=boxes[0].top), replace(rehearsal, extents=boxes[1:])


def frame(rehearsal: Rehearsal, stage: Stage, grid: Grid) -> Framing:
    """The largest cells that show the whole run. Where those would be specks, the run is cut short instead."""
    largest = stage.settings.cell_size or max(min(stage.area.width, stage.area.height) // FEWEST_ROWS, stage.cell_size)
    layouts = [stage.layout(grid, size) for size in range(largest, 0, -1)]

    def fitting(extent: Box) -> Layout | None:
        room = extent.grown(2 + min(extent.width, extent.height) // 12)
        return next((x for x in layouts if room.width <= x.columns and room.height <= x.rows), None)

    fits = [fitting(extent) for extent in rehearsal.extents]
    sizes = [fit.tile.height if fit else 0 for fit in fits]
    # A quarter of the run is the least that is worth showing.
    smallest = min(max(stage.cell_size // 3, 2), sizes[len(sizes) // 4])
    last = max(n for n, size in enumerate(sizes) if size >= smallest and (size or n <= len(sizes) // 4))
    extent, layout = rehearsal.extents[last], fits[last] or layouts[-1]
    shrink = max(math.ceil(extent.width / layout.columns), math.ceil(extent.height / layout.rows))
    columns, rows = layout.columns * shrink, layout.rows * shrink
    x, y = (round(spare * stage.random.uniform(0.38, 0.62)) for spare in (columns - extent.width, rows - extent.height))
    x += (extent.left - x) % 2 * (grid is Grid.HEX)
    view = Box(extent.left - x, extent.top - y, columns, rows)
    action = Box(x // shrink, y // shrink, max(extent.width // shrink, 1), max(extent.height // shrink, 1))
    return Framing(layout, view, shrink, action, max(rehearsal.generations[last], 1))
