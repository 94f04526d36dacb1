"""One pattern as it was drawn, by its own rule and without aging, and what the gallery's patterns share with it."""

import math
from collections.abc import Callable

import numpy as np

from lifesaver.errors import LifesaverError
from lifesaver.paint.camera import Camera
from lifesaver.paint.cell_image import CellImage
from lifesaver.paint.color import tints
from lifesaver.paint.color.colorings import coloring_for
from lifesaver.patterns.pattern import Pattern
from lifesaver.show.camera.forecast import Forecast, Sample
from lifesaver.show.camera.framing import whole_view
from lifesaver.show.camera.shots import Shot, ShotSequence, Slot
from lifesaver.show.camera.slanting import WHOLE
from lifesaver.show.context import SceneContext
from lifesaver.show.endings import Ending
from lifesaver.show.scene import Scene
from lifesaver.show.scenes.giants.trial import is_giant
from lifesaver.show.text.caption import caption

HOLD_SECONDS, GLIDE_SECONDS = 8.0, 4.0  # Of each shot.
SAMPLES_PER_SHOT = 4
FIRST_BUDGET, LATER_BUDGET = 0.04, 0.4  # Seconds for the generations between two samples.
FEWEST_ROWS = 26
TINT_PULL = 0.25  # A traveler takes on the colors of the places that it passes.
STANDING_SECONDS = 4.5  # The cross-fade takes two of them.
STRAYS = 0.03


def own_pattern_scene(context: SceneContext, pattern: Pattern) -> Scene:
    """It is neither turned nor copied. It holds still at first, and then runs for as long as it changes."""
    if not pattern.population:
        raise LifesaverError("it has no live cells")
    settings, area = context.settings, context.area
    seconds = settings.scene_seconds or math.inf
    hold = min(STANDING_SECONDS, seconds / 3)
    if is_giant(context, pattern):
        from lifesaver.show.scenes.giants.giant_pattern import giant_scene  # Most scenes do without HashLife.

        return giant_scene(context, pattern, hold=hold)
    closest = settings.cell_size or max(min(area.width, area.height) // FEWEST_ROWS, context.cell_size)

    def frame(samples: list[Sample], slot: Slot) -> Camera:
        """The first shot holds every cell. Later ones let escaping gliders go."""
        return whole_view(samples, area, closest, STRAYS if slot.number else 0)

    camera = following(context, pattern, frame, lambda at: max(at - hold, 0) * settings.speed, seconds, GLIDE_SECONDS)
    universe = pattern.universe()
    field = tints.sweep(context.random, camera(0).view(area))
    return Scene(
        context, pattern.name, universe, pattern_image(context, pattern, field),
        camera=camera, speed=settings.speed, ending=Ending(universe), hold=hold, stance=WHOLE,
        captions=caption(context, pattern.name, pattern.author, pattern.notes),
    )  # fmt: skip


def following(
    context: SceneContext,
    pattern: Pattern,
    frame: Callable[[list[Sample], Slot], Camera],
    generation_at: Callable[[float], float],
    until: float,
    beyond: float = 0,
) -> ShotSequence:
    """A camera whose shots `frame` what the pattern will do in each, and for `beyond` seconds more."""
    forecast = Forecast(pattern.universe(), pattern.rule.lattice)

    def pick(slot: Slot) -> Shot:
        times = np.linspace(slot.begins, min(slot.ends + beyond, until), SAMPLES_PER_SHOT).tolist()
        samples = forecast.samples(map(generation_at, times), LATER_BUDGET if slot.number else FIRST_BUDGET)
        camera = frame(samples, slot) if samples else slot.before or Camera(0, 0, context.cell_size)
        return Shot(camera.aligned(context.area))

    return ShotSequence(context, pick, holds=(HOLD_SECONDS,) * 2, glides=(GLIDE_SECONDS,) * 2, until=until)


def pattern_image(context: SceneContext, pattern: Pattern, field: tints.Tints) -> CellImage:
    look = context.look()
    return context.image(pattern.rule.lattice, look, coloring_for(look, pattern.rule), field, pull=TINT_PULL)
