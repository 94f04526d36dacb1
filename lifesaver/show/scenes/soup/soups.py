"""Soups: random starts that fill the world, are mirrored or turned about its middle, or spread from a few spots."""

import math
from dataclasses import replace
from itertools import islice

import numpy as np

from lifesaver.paint.color import tints
from lifesaver.rules.lattice import Rect
from lifesaver.settings.schema import Settings
from lifesaver.show.context import SceneContext
from lifesaver.show.playlist.rotation import shuffled_forever
from lifesaver.show.scene import Captions, Scene, SceneMaker
from lifesaver.show.scenes.soup.free_run import free_run
from lifesaver.show.scenes.soup.roaming import whole_zoom
from lifesaver.show.scenes.soup.starts import SMALLEST_FANCY_BOARD, lasting_start, opening_start, random_start

FORMS = ("rounded", "rounded", "liquid", "liquid", "circle")
OPENINGS = ("mirrored", "rotated")  # The first soup is an ornament,
HEAD_START = 14  # and by so many generations it is no longer noise.


def scenes(settings: Settings, random: np.random.Generator) -> SceneMaker:
    kinds = shuffled_forever(settings.soups, random)
    openings = sorted(random.permutation(settings.soups).tolist(), key=lambda kind: kind not in OPENINGS)

    def next_scene(context: SceneContext) -> Scene:
        if openings and context.camera_moves:
            kind = context.history.first_of("soups", openings.copy())
            openings.clear()
            return soup_scene(context, kind, opening="near", head_start=HEAD_START)
        return soup_scene(context, context.history.first_of("soups", islice(kinds, len(settings.soups) + 1)))

    return next_scene


def soup_scene(
    context: SceneContext,
    kind: str,
    *,
    opening: str = "",
    captions: Captions | None = None,
    longest: float = math.inf,
    head_start: int = 0,
) -> Scene:
    """`opening` is the camera's first shot, if not the one that suits this kind of soup."""
    if context.is_thumbnail:  # It has so few cells that a close-up would show next to nothing.
        context = replace(context, close_ups=False)
    context = context.slowed_for_depth()
    settings, random = context.settings, context.random
    zoom = None if context.camera_moves else context.cell_size
    region = context.region(settings.life_rule.neighborhood, zoom or whole_zoom(context))
    if settings.cells or min(region.width, region.height) < SMALLEST_FANCY_BOARD:
        kind = "random"
    make_start = lasting_start if context.is_thumbnail else opening_start if head_start else random_start
    start = make_start(context, region, kind)

    rect = start.region.rect
    if context.in_depth:  # The camera sees less of the world, and should still see many colors.
        rect = Rect(rect.left + rect.width / 4, rect.top + rect.height / 4, rect.width / 2, rect.height / 2)
    if kind in ("mirrored", "rotated", "seeds"):
        field = tints.rings(random, rect.center, math.hypot(rect.width, rect.height) / (2.6 if zoom else 4))
    else:
        field = tints.waves(random, rect)
    return free_run(
        context, f"{kind} soup", start.region, start.cells, field,
        zoom=zoom, opening=opening or start.opening, forms=FORMS, symmetry=start.kept,
        captions=captions, longest=longest, head_start=head_start,
    )  # fmt: skip
