"""A scene of cells on a board that fills the screen, run by the user's rule until it is no longer worth watching."""

import math
from collections.abc import Sequence

from lifesaver.engine.cells import Cells
from lifesaver.engine.repeated import Repeated
from lifesaver.paint.color.colorings import coloring_for
from lifesaver.paint.color.tints import Tints
from lifesaver.rules.region import Region
from lifesaver.show.camera.shots import ShotSequence
from lifesaver.show.camera.slanting import WHOLE, WIDE, Stance
from lifesaver.show.context import EXACT_FORMS, SceneContext
from lifesaver.show.endings import DULL_SHARE, Activity, Ending, at_standstill
from lifesaver.show.scene import Captions, Scene
from lifesaver.show.scenes.soup.roaming import Roaming
from lifesaver.show.scenes.soup.spaceships import incoming_spaceships
from lifesaver.show.scenes.soup.symmetry import Symmetry, asymmetric

TINT_PULL = 0.02  # Enough to keep the whole palette on screen, and little enough to let colors travel.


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
    head_start: int = 0,
) -> Scene:
    """`cells` are as drawn. With a `zoom` the camera stays still at it, and without one it roams."""
    settings, rule = context.settings, context.settings.life_rule
    board = region.board(rule, rule.start_from(cells), settings.max_age)
    board.advance(head_start)
    look = context.look(forms)
    image = context.image(
        rule.lattice, look, coloring_for(look, rule), tints,
        pull=TINT_PULL, world=region.rect, aligned=zoom is not None,
    )  # fmt: skip

    roaming = None if zoom else Roaming(context, region, board, opening)

    def revive() -> None:
        region.put(board, incoming_spaceships(region.cells_of(board), rule, symmetry, context.random))
        if roaming:
            roaming.copy_board()

    if settings.ending == "standstill":
        ending = at_standstill(board, settings.max_age)
    else:
        ending = Ending(board, Activity(board, DULL_SHARE * cells.size), revive=revive if revives else None)
    camera = ShotSequence(context, roaming.pick) if roaming else context.centered(region.rect, zoom or 1)
    return Scene(
        context, title, board, image, camera=camera,
        speed=settings.speed, ending=ending, captions=captions, hold=hold, longest=longest,
        view=Repeated(board, region.frame, region.edge_shift) if roaming and context.in_depth else region.view(board),
        stance=WHOLE if zoom else Stance() if context.close_ups else WIDE,
    )  # fmt: skip
