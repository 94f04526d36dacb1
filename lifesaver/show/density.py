"""The density of a soup. Rules that see far die at once outside a narrow range of densities."""

from functools import cache

import numpy as np

from lifesaver.engine.cells import scatter
from lifesaver.rules.region import Region
from lifesaver.rules.rule import Rule
from lifesaver.settings.schema import USUAL_DENSITY, Settings

DENSITIES_TRIED = (35, 45, 42, 50, 40, 30, 25, 20, 55, 60)
TRIAL_SIZE = (160, 100)
TRIAL_GENERATIONS = 20
WIDEST_TRIED = 16  # A rule's reach. A wider one would need a larger trial.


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
