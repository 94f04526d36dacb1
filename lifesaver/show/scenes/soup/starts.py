"""The cells that a soup starts from: scattered over the world, symmetric about its middle, or in a few spots."""

import math
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np

from lifesaver.engine.cells import Box, Cells, blank, scatter
from lifesaver.engine.cells.sparse import SparseCells
from lifesaver.rules.region import Region
from lifesaver.rules.rule import Rule
from lifesaver.settings.schema import USUAL_DENSITY, Settings
from lifesaver.show.context import SceneContext
from lifesaver.show.scenes.soup import symmetry
from lifesaver.show.scenes.soup.symmetry import SYMMETRIES, Symmetry, random_cells

SMALLEST_FANCY_BOARD = 16
DISC_CHANCE = 0.3  # That a symmetric soup is round, and does not fill the world.
BURST_SHARE = 0.9  # Of the plots.
SMALLEST_ISLAND = 24  # A smaller one dies out, and so does one on a plot smaller than either of these.
ISLAND_PLOT, ISLAND_PLOT_PER_REACH = 40, 11
STARTS_TRIED, START_TRIAL_GENERATIONS, LASTING_SHARE = 12, 200, 0.02
OPENINGS_TRIED, OPENING_TRIAL_GENERATIONS, OPENING_SIDE, LARGEST_TRIED_OPENING = 3, 36, 44, 2**17
SEEDS_TRIED = 14
SEED_TRIAL_GENERATIONS = 30
TILES_TRIED = 6  # In some rules, the waves from two seeds can put each other out.
TILE_TRIAL_GENERATIONS = 250
# Rules that see far die at once outside a narrow range of densities.
DENSITIES_TRIED = (35, 45, 42, 50, 40, 30, 25, 20, 55, 60)
TRIAL_SIZE = (160, 100)
TRIAL_GENERATIONS = 20
WIDEST_TRIED = 16  # A rule's reach. A wider one would need a larger trial.


class Start(NamedTuple):
    region: Region
    cells: Cells  # As drawn.
    kept: Symmetry = symmetry.asymmetric  # By the whole world.
    opening: str = "whole"  # The camera's first shot.


def soup_density(settings: Settings) -> float:
    """In percent: the user's, or else one that suits the rule."""
    if settings.density is not None:
        return settings.density
    rule = settings.life_rule
    return _liveliest_density(rule) if 1 < rule.reach <= WIDEST_TRIED else USUAL_DENSITY


@cache
def _liveliest_density(rule: Rule) -> float:
    region = Region.filling(rule.neighborhood, *TRIAL_SIZE, wrap=True)

    def changes(density: float) -> int:
        count = round(region.width * region.height * density / 100)
        cells = scatter(np.random.default_rng(0), region.width, region.height, count)
        board = region.board(rule, cells)
        board.advance(TRIAL_GENERATIONS)
        return board.changes

    return max(DENSITIES_TRIED, key=changes)


def random_start(context: SceneContext, region: Region, kind: str) -> Start:
    settings, random = context.settings, context.random
    if kind == "random":
        count = settings.cells or round(region.width * region.height * soup_density(settings) / 100)
        return Start(region, scatter(random, region.width, region.height, count), opening="near")
    if kind == "bursts":
        return Start(region, _bursts(context, region))
    if kind == "islands":
        return Start(region, _islands(context, region))
    if kind == "seeds":
        return Start(*_seeds(context, region))
    cells, kept = _symmetric(context, region, mirrored=kind == "mirrored")
    reaches_corners = cells[: region.height // 8, : region.width // 8].any()
    opening = str(random.choice(("near", "whole"))) if reaches_corners else "near"
    return Start(region, cells, kept, opening)


def lasting_start(context: SceneContext, region: Region, kind: str) -> Start:
    """In a world as small as a thumbnail's, a soup may die out by chance."""
    for _ in range(STARTS_TRIED):
        start = random_start(context, region, kind)
        population = _population_after(context, start.region, start.cells, START_TRIAL_GENERATIONS)
        if population >= LASTING_SHARE * start.cells.size:
            break
    return start


def opening_start(context: SceneContext, region: Region, kind: str) -> Start:
    """Of a few, the one that stays liveliest in the middle, where the camera begins."""
    rule = context.settings.life_rule

    def liveliness(start: Start) -> int:
        board = start.region.board(rule, rule.start_from(start.cells))
        middle = Box(0, 0, 0, 0).grown(min(region.width, region.height, OPENING_SIDE) // 2)
        changes = []
        for _ in range(3):
            board.advance(OPENING_TRIAL_GENERATIONS)
            before = start.region.view(board).read(middle)
            board.advance(2)
            changes.append(int((before != start.region.view(board).read(middle)).sum()))
        return min(changes)

    is_quick = rule.reach == 1 and region.width * region.height <= LARGEST_TRIED_OPENING
    starts = [random_start(context, region, kind) for _ in range(OPENINGS_TRIED if is_quick else 1)]
    return max(starts, key=liveliness) if is_quick else starts[0]


def _symmetric(context: SceneContext, region: Region, *, mirrored: bool) -> tuple[Cells, Symmetry]:
    """The cells, and the symmetry that the whole world keeps."""
    random, share = context.random, soup_density(context.settings) / 100
    columns, rows = region.width, region.height
    symmetries = SYMMETRIES[region.lattice]
    of_disc = symmetries.mirrored_disc if mirrored else symmetries.turned_disc
    of_world = symmetries.mirrored_world if mirrored else symmetries.turned_world
    cells = blank(columns, rows)
    if of_world is None:
        _put_centered(cells, _disc(context, region, min(columns, rows) * 2 // 3 | 1, of_disc))
        return cells, symmetry.asymmetric
    if random.random() > DISC_CHANCE or (columns - rows) % 2:  # A square lies dead center only if the parities agree.
        of_world = symmetry.mirror if mirrored and random.random() < 0.25 else of_world
        return random_cells(random, (rows, columns), share, of_world), of_world
    side = min(columns, rows) - 2 * round(min(columns, rows) * random.uniform(0.01, 0.06))
    _put_centered(cells, _disc(context, region, side, of_disc))
    return cells, of_world


def _disc(context: SceneContext, region: Region, side: int, kept: Symmetry) -> Cells:
    """A round patch of soup, as drawn."""
    lattice = region.lattice
    cells = random_cells(context.random, (side, side), soup_density(context.settings) / 100, kept)
    y, x = np.ogrid[:side, :side]
    across, down = lattice.center(x, y)
    middle = lattice.center((side - 1) / 2, (side - 1) / 2)
    cells *= np.hypot(across - middle[0], down - middle[1]) <= side / 2 * lattice.pitch - lattice.stagger + 1e-9
    drawn = Box(0, lattice.row_of(side // 2, 0), side, side)
    return lattice.upright(SparseCells.of(cells).read(lattice.cells_under(drawn)), drawn)


def _put_centered(cells: Cells, patch: Cells) -> None:
    (rows, columns), side = cells.shape, len(patch)
    left = (columns - side) // 2
    if (columns - side) % 2:  # A patch of hexagons has an odd side on an even board, and must start in an even column.
        left -= left % 2
    cells[Box(left, (rows - side) // 2, side, side).slices] = patch


def _bursts(context: SceneContext, region: Region) -> Cells:
    """Small patches, one to each of some plots, so that they spread for a while before they meet."""
    random, cells = context.random, blank(region.width, region.height)
    kinds = (*SYMMETRIES[region.lattice].of_bursts, symmetry.asymmetric)
    plot = max(min(cells.shape) // 3, SMALLEST_FANCY_BOARD)
    down, across = region.height // plot, region.width // plot
    for number in random.permutation(down * across)[: math.ceil(BURST_SHARE * down * across)].tolist():
        side = int(random.integers(plot // 2, plot * 4 // 5)) | 1
        left = number % across * region.width // across + int(random.integers(plot - side + 1))
        top = number // across * region.height // down + int(random.integers(plot - side + 1))
        kept = kinds[random.integers(len(kinds))]
        cells[Box(left - left % 2, top, side, side).slices] |= _disc(context, region, side, kept)
    return cells


def _islands(context: SceneContext, region: Region) -> Cells:
    """Large round patches, one to each plot, for rules that need a coast."""
    random, cells = context.random, blank(region.width, region.height)
    smallest = max(ISLAND_PLOT, ISLAND_PLOT_PER_REACH * context.settings.life_rule.reach)
    plot = max(min(cells.shape) // 3, min(smallest, *cells.shape))
    down, across = region.height // plot, region.width // plot
    largest = plot * 3 // 4
    least = min(max(plot * 2 // 5, SMALLEST_ISLAND), largest - 1)
    for row, column in np.ndindex(down, across):
        side = int(random.integers(least, largest)) | 1
        left = column * region.width // across + int(random.integers(region.width // across - side + 1))
        top = row * region.height // down + int(random.integers(region.height // down - side + 1))
        cells[Box(left - left % 2, top, side, side).slices] |= _disc(context, region, side, symmetry.asymmetric)
    return cells


def _seeds(context: SceneContext, region: Region) -> tuple[Region, Cells]:
    """Two tiny seeds, repeated like wallpaper, which stays an ornament even in a rule that explodes.

    The world grows to a whole number of tiles, so that the ornament has no seam.
    """
    side = max(math.ceil(min(region.width, region.height) / 8) * 4, SMALLEST_FANCY_BOARD)
    plot = replace(region, width=side, height=side)
    for _ in range(TILES_TRIED):
        tile = _seeded_tile(context, plot)
        if _population_after(context, plot, tile, TILE_TRIAL_GENERATIONS):
            break
    down, across = math.ceil(region.height / side), math.ceil(region.width / side)
    return replace(region, width=across * side, height=down * side), np.tile(tile, (down, across))


def _seeded_tile(context: SceneContext, plot: Region) -> Cells:
    tile = blank(plot.width, plot.height)
    for _ in range(2):
        _put_centered(tile, _growing_seed(context, plot))
        tile = np.roll(tile, plot.width // 2, axis=(0, 1))
    return tile


def _population_after(context: SceneContext, plot: Region, cells: Cells, generations: int) -> int:
    """A rule that sees far gets as far in fewer generations."""
    rule = context.settings.life_rule
    board = plot.board(rule, cells)
    board.advance(generations // rule.reach + 1)
    return board.population


def _growing_seed(context: SceneContext, plot: Region) -> Cells:
    """Of a few symmetric seeds, the one that grows most."""
    rule = context.settings.life_rule
    kept = SYMMETRIES[plot.lattice].mirrored_disc

    def growth(seed: Cells) -> int:
        cells = blank(plot.width, plot.height)
        _put_centered(cells, seed)
        return _population_after(context, plot, cells, SEED_TRIAL_GENERATIONS)

    # Sides of 4n + 1 all have their middles at the same cell of the tile, which keeps its mirrors.
    quarters = np.minimum(context.random.integers(1, 3, SEEDS_TRIED) + 3 * rule.reach // 4, plot.width // 8 - 1)
    seeds = [_disc(context, plot, 4 * quarter + 1, kept) for quarter in quarters.tolist()]
    return max(seeds, key=growth)
