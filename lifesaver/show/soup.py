"""Soups: random starts that fill the screen, are mirrored or turned about its middle, or burst from a few spots."""

import math

import numpy as np

from lifesaver.engine.cells import Box, Cells, blank, scatter
from lifesaver.engine.rule import Grid
from lifesaver.engine.territory import upright
from lifesaver.paint import terrain
from lifesaver.paint.layout import Layout
from lifesaver.show import symmetry
from lifesaver.show.free_run import FreeRun
from lifesaver.show.stage import Stage
from lifesaver.show.symmetry import Symmetry, random_cells

SMALLEST_FANCY_BOARD = 16


def soup_scene(stage: Stage, kind: str) -> FreeRun:
    settings, random = stage.settings, stage.random
    grid = settings.life_rule.grid
    layout = stage.layout(grid)
    columns, rows = layout.columns, layout.rows
    if settings.cells or min(columns, rows) < SMALLEST_FANCY_BOARD:
        kind = "random"
    if kind in ("random", "bursts"):
        count = settings.cells or round(columns * rows * settings.density / 100)
        cells = scatter(random, columns, rows, count) if kind == "random" else _bursts(stage, layout)
        return FreeRun(f"{kind} soup", stage, layout, cells, terrain.waves(random, columns, rows))
    cells, kept = _symmetric(stage, layout, kind)
    rings = terrain.rings(
        random, columns, rows, math.hypot(columns, rows) / 2.6, layout.tile.pitch / layout.tile.height
    )
    return FreeRun(f"{kind} soup", stage, layout, cells, rings, symmetry=kept)


def _symmetric(stage: Stage, layout: Layout, kind: str) -> tuple[Cells, Symmetry]:
    """The cells, and the symmetry that the whole screen keeps."""
    random, share = stage.random, stage.settings.density / 100
    columns, rows = layout.columns, layout.rows
    mirrored = kind == "mirrored"
    cells = blank(columns, rows)
    if layout.tile.hexagonal:
        side = min(columns, rows) * 2 // 3 | 1
        _put_centered(cells, _disc(stage, side, symmetry.snowflake if mirrored else symmetry.sixth_turn))
        return cells, symmetry.asymmetric
    whole = symmetry.two_mirrors if mirrored else symmetry.half_turn
    if random.random() < 0.5 or (columns - rows) % 2:  # A square lies dead center only if the parities agree.
        whole = symmetry.mirror if mirrored and random.random() < 0.25 else whole
        return random_cells(random, (rows, columns), share, whole), whole
    side = min(columns, rows) - 2 * round(min(columns, rows) * random.uniform(0.05, 0.2))
    _put_centered(cells, _disc(stage, side, symmetry.kaleidoscope if mirrored else symmetry.quarter_turn))
    return cells, whole


def _disc(stage: Stage, side: int, kept: Symmetry) -> Cells:
    """A round patch of soup, as the screen shows it."""
    cells: Cells = random_cells(stage.random, (side, side), stage.settings.density / 100, kept)
    y, x = np.indices(cells.shape) - (side - 1) / 2
    if stage.settings.life_rule.grid is not Grid.HEX:
        return np.asarray(cells * (np.hypot(x, y) <= side / 2))
    cells *= x * x + y * y - x * y <= 0.75 * (side // 2) ** 2
    return upright(np.roll(cells, side // 4, axis=0), side)


def _put_centered(cells: Cells, patch: Cells) -> None:
    (rows, columns), side = cells.shape, len(patch)
    left = (columns - side) // 2
    # A patch of hexagons has an odd side on an even board, and must start in an even column.
    left -= left % 2 * ((columns - side) % 2)
    cells[Box(left, (rows - side) // 2, side, side).slices] = patch


def _bursts(stage: Stage, layout: Layout) -> Cells:
    """Small patches, one to each of some plots, so that they spread for a while before they meet."""
    random, cells = stage.random, blank(layout.columns, layout.rows)
    hexagonal = layout.tile.hexagonal
    kinds = (symmetry.snowflake, symmetry.sixth_turn) if hexagonal else (symmetry.kaleidoscope, symmetry.mirror)
    plot = max(min(cells.shape) // 3, SMALLEST_FANCY_BOARD)
    down, across = layout.rows // plot, layout.columns // plot
    for number in random.permutation(down * across)[: math.ceil(0.7 * down * across)].tolist():
        side = int(random.integers(plot // 2, plot * 4 // 5)) | 1
        left = number % across * layout.columns // across + int(random.integers(plot - side + 1))
        top = number // across * layout.rows // down + int(random.integers(plot - side + 1))
        kept = (*kinds, symmetry.asymmetric)[random.integers(3)]
        cells[Box(left - left % 2, top, side, side).slices] |= _disc(stage, side, kept)
    return cells
