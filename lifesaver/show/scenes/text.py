"""Words stand readable for a moment, and then explode into Life."""

import math
from dataclasses import replace
from itertools import cycle

import numpy as np

from lifesaver.engine.cells import Box, Cells, blank
from lifesaver.errors import LifesaverError
from lifesaver.paint.color import tints
from lifesaver.patterns.text.lettering import fitted_cells, is_dense, phrases_of
from lifesaver.patterns.text.typesetting import drawable, uncovered
from lifesaver.rules.lattice import Rect
from lifesaver.rules.region import Region
from lifesaver.settings.schema import Settings
from lifesaver.show.context import SceneContext
from lifesaver.show.scene import Scene, SceneMaker
from lifesaver.show.scenes.soup.free_run import free_run
from lifesaver.show.text.overlay import height_share
from lifesaver.show.text.panes import cells_within, some_pane
from lifesaver.system.log import log

LEGIBLE_EM, LEGIBLE_DENSE_EM = 14, 22  # Cells. Smaller letters get smaller cells, whatever the cell size.
HOLD_SECONDS = 4.0  # The cross-fade takes half of it.
SECONDS_PER_LETTER = 0.05
LEGIBLE_SECONDS = 3.0  # After the hold, the letters can be made out for so long.
RUN_SECONDS, RUN_SECONDS_IN_A_MIX = 30, 14  # The debris leaves much of the screen empty, so a mix moves on sooner.


def scenes(settings: Settings, random: np.random.Generator) -> SceneMaker:
    phrases = [phrase for phrase in phrases_of(settings.text) if drawable(phrase)]
    if missing := uncovered(settings.text):
        log.warning("leaving out %r, which no installed font has; a Noto font may", missing[:20])
    if not phrases:
        raise LifesaverError("the text setting has nothing to draw")
    turns = cycle(phrases)
    return lambda context: text_scene(context, next(turns))


def text_scene(context: SceneContext, text: str, leave_after: float = math.inf, part: str = "text") -> Scene:
    if len(context.panes) > 1:  # At a slant, words would not keep to their monitor.
        context = replace(context, leans_at=math.inf)
    """`part` is that of the overlay which would say the same."""
    room, overlay_room = _rooms(context, part)
    region, zoom, within, letters = _lettering(context, text, room)
    if not letters.size:
        raise LifesaverError(f"the screen is too small to spell {text[:20]!r}")
    height, width = letters.shape
    left = within.left + round((within.width - width) * context.random.uniform(0.3, 0.7))
    top = within.top + round((within.height - height) * context.random.uniform(0.3, 0.7))
    cells = blank(region.width, region.height)
    cells[Box(left, top, width, height).slices] = letters
    pitch = region.lattice.pitch
    lettered = Rect(region.rect.left + left * pitch, region.rect.top + top, width * pitch, height)
    sweep = tints.sweep(context.random, lettered)

    settings, hold = context.settings, context.settings.hold_seconds
    if hold is None:
        hold = HOLD_SECONDS + min(SECONDS_PER_LETTER * len(text), 6)
    elif settings.scene_seconds:  # A hold that the user chose is not cut short.
        context = replace(context, settings=replace(settings, scene_seconds=settings.scene_seconds + hold))
    longest = min(hold + (RUN_SECONDS_IN_A_MIX if context.is_in_a_mix else RUN_SECONDS), leave_after)
    scene = free_run(context, text, region, cells, sweep, zoom=zoom, revives=False, hold=hold, longest=longest)
    scene.overlay_room, scene.spells = overlay_room, {part: hold + LEGIBLE_SECONDS}
    return scene


def _rooms(context: SceneContext, part: str) -> tuple[Box, Box | None]:
    """The pixels for the letters, and those above or below them for what remains of the overlay."""
    settings, pane = context.settings, some_pane(context)
    if pane != context.panes[0] or not set(settings.overlay) - {part}:
        return pane, None
    height = int(pane.height * height_share(settings))
    is_above = {"top": True, "bottom": False}.get(settings.clock_place.partition("-")[0], context.random.random() < 0.5)
    return (
        pane._replace(top=pane.top + height * is_above, height=pane.height - height),
        pane._replace(top=pane.top if is_above else pane.bottom - height, height=height),
    )


def _lettering(context: SceneContext, text: str, room: Box) -> tuple[Region, int, Box, Cells]:
    """The board, the size of its cells, those of them that lie in the `room`, and the letters."""
    zoom, legible = context.cell_size, LEGIBLE_DENSE_EM if is_dense(text) else LEGIBLE_EM
    while True:
        region = context.region(context.settings.life_rule.neighborhood, zoom)
        within = cells_within(context, room, region, zoom)
        width, height = max(within.width * 17 // 20, 1), max(within.height * 3 // 4, 1)
        letters, em = fitted_cells(text, width, height, max(region.height * 11 // 20, 1))
        if em >= legible or zoom == 1:
            return region, zoom, within, letters
        zoom = max(zoom * em // legible, zoom // 2, 1)
