"""A scene of cells on a board that fills the screen, run by the user's rule until it is no longer worth watching."""

import math
from collections.abc import Sequence
from functools import partial

from lifesaver.engine.cells import Cells
from lifesaver.engine.universe import Board
from lifesaver.paint.colorings import coloring_for
from lifesaver.paint.tints import Tints
from lifesaver.rules.region import Region
from lifesaver.show.context import EXACT_FORMS, SceneContext
from lifesaver.show.endings import AtStandstill, Ending, WhenDull
from lifesaver.show.scene import Captions, Scene
from lifesaver.show.scenes.soup.spaceships import incoming_spaceships
from lifesaver.show.scenes.soup.symmetry import Symmetry, asymmetric
from lifesaver.show.scenes.soup.roaming import Tour

TINT_PULL = 0.02  # Enough to keep the whole palette on screen, and little enough to let colors travel.
FORECAST_BUDGET = 0.01  # Seconds.


def free_run(
    context: SceneContext,
    title: str,
    region: Region,
    cells: Cells,
    tints: Tints,
    *,
    zoom: int | None = None,
    opening: str = "near",
    forms: Sequence[str] = EXACT_FORMS,
    symmetry: Symmetry = asymmetric,
    revives: bool = True,
    captions: Captions | None = None,
    hold: float = 0,
    longest: float = math.inf,
) -> Scene:
    """`cells` are as drawn. With a `zoom` the camera stays still at it, and without one it goes on a Tour."""
    settings, rule = context.settings, context.settings.life_rule
    board = region.board(rule, cells, settings.max_age)
    look = context.look(forms)
    image = context.image(
        rule.lattice, look, coloring_for(look, rule.decay), tints,
        pull=TINT_PULL, world=region.rect, aligned=zoom is not None,
    )  # fmt: skip

    def revive() -> None:
        region.put(board, incoming_spaceships(region.cells_of(board), rule, symmetry, context.random))

    ending: Ending
    if settings.ending == "standstill":
        ending = AtStandstill(board)
    else:
        ending = WhenDull(board, cells.size, revive=revive if revives else None)
    forecast = partial(_forecast, context, region, board)
    still = context.centered(region.rect, zoom) if zoom else None
    return Scene(
        context, title, board, image, camera=still or Tour(context, region, forecast, settings.speed, opening),
        speed=settings.speed, ending=ending, captions=captions, hold=hold, longest=longest, view=region.view(board),
    )  # fmt: skip


def _forecast(context: SceneContext, region: Region, board: Board, generations: Sequence[int]) -> list[Cells]:
    """It runs a copy, in which every cell is young again."""
    copy = region.board(context.settings.life_rule, region.cells_of(board))
    frames = []
    for generation in generations:
        if generation > 1 and generation * copy.step_seconds > FORECAST_BUDGET:
            break
        copy.advance(generation - copy.generation)
        frames.append(region.cells_of(copy))
    return frames
