"""One pattern, by its own rule and without aging: from the gallery and in company, or the user's and as drawn."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from lifesaver.engine.universe import Universe
from lifesaver.errors import LifesaverError
from lifesaver.paint import tints
from lifesaver.paint.camera import Camera
from lifesaver.paint.cell_image import CellImage
from lifesaver.paint.colorings import coloring_for
from lifesaver.patterns.gallery import GalleryEntry
from lifesaver.patterns.pattern import Pattern
from lifesaver.show.scenes.patterns.arrangement import Arrangement, arranged
from lifesaver.show.text.caption import caption
from lifesaver.show.camera.framing import full_view, whole_view
from lifesaver.show.context import SceneContext
from lifesaver.show.scenes.crowded import for_dense_cells, with_cool_palette
from lifesaver.show.endings import END_AFTER, Ending
from lifesaver.show.scenes.giants.trial import is_giant
from lifesaver.show.lookahead_camera import SHOT_SECONDS, LookaheadCamera
from lifesaver.show.camera.forecast import Sample
from lifesaver.show.scene import Scene

SECONDS = 32
SECONDS_BY_KIND = {"oscillator": 21, "spaceship": 21, "fuse": 21, "methuselah": 21}
BUSY_KINDS = ("bloom", "breeder", "methuselah")
MOST_GENERATIONS = 3000  # In one gallery scene, however high the speed is set.
RAMP_SECONDS = 20
FEWEST_ROWS = 26
ZOOMS_TRIED = 8
TINT_PULL = 0.25  # A traveler takes on the colors of the places that it passes.
OWN_HOLD_SECONDS = 4.5  # The cross-fade takes two of them.
STRAYS = 0.03


@dataclass(frozen=True)
class _SpeedRamp:
    """A SpeedPlan: slow enough at first to follow single cells, and faster as the camera draws back."""

    first: float
    last: float

    def __call__(self, seconds: float) -> float:
        return self.first + (self.last - self.first) * min(seconds / RAMP_SECONDS, 1)

    def generation_at(self, seconds: float) -> float:
        ramping = min(seconds, RAMP_SECONDS)
        return ramping * self(ramping / 2) + (seconds - ramping) * self.last


def gallery_scene(context: SceneContext, entry: GalleryEntry, rivals: Sequence[GalleryEntry] = ()) -> Scene:
    """A spaceship may race some of the `rivals`."""
    if entry.kind == "pattern":  # Its file does not say what it does.
        return own_pattern_scene(context, entry.pattern())
    if entry.kind == "giant" or (entry.is_giant and suits_giants(context)):
        return _giant_scene(with_cool_palette(context), entry.pattern(), alone=False)
    context = for_dense_cells(context) if entry.kind == "bloom" else _with_shorter_trails(context, entry.pace)
    settings, area = context.settings, context.area
    seconds = min(SECONDS_BY_KIND.get(entry.kind, SECONDS), settings.scene_seconds or math.inf)
    fastest = min(settings.speed * entry.pace, MOST_GENERATIONS / seconds)
    speed = _SpeedRamp(max(min(settings.speed, fastest), fastest / 3), fastest)
    generations = math.ceil(speed.generation_at(seconds))
    arrangement = arranged(entry, rivals, area.width / area.height, generations, context.random)
    pattern = arrangement.pattern
    shots = math.ceil(seconds / SHOT_SECONDS) if context.camera_moves else 1
    camera = LookaheadCamera(
        context, pattern, partial(_filling, context, arrangement, shots), speed.generation_at, seconds
    )
    image = _image(context, pattern, _gallery_tints(context, entry, camera.first))
    return Scene(
        context, pattern.name, pattern.universe(), image,
        camera=camera, speed=speed, captions=caption(context, pattern.name, pattern.author), longest=seconds,
        is_busy=entry.kind in BUSY_KINDS,
    )  # fmt: skip


def _with_shorter_trails(context: SceneContext, pace: float) -> SceneContext:
    """Trails last for seconds, so at a high pace they would smear a machine into a blur."""
    settings = context.settings
    return replace(context, settings=replace(settings, trails=settings.trails / max(pace, 1)))


def suits_giants(context: SceneContext) -> bool:
    return context.camera_moves and not context.is_thumbnail


def _giant_scene(context: SceneContext, pattern: Pattern, *, alone: bool) -> Scene:
    from lifesaver.show.scenes.giants.giant_pattern import giant_scene  # It loads HashLife, which most scenes do not need.

    return giant_scene(context, pattern, alone=alone)


def _filling(
    context: SceneContext,
    arrangement: Arrangement,
    shots: int,
    samples: list[Sample],
    number: int,
    before: Camera | None,
) -> Camera:
    """Each shot draws back a step from the last, as far as the cells still fill the screen."""
    area = context.area
    shorter = min(area.width, area.height)
    progress = number / (shots - 1) if shots > 1 else 0.6
    rows = arrangement.closest * (arrangement.widest / arrangement.closest) ** progress
    smallest = 1 if context.is_thumbnail else min(context.cell_size // 2, 2)
    widest = max(math.ceil(shorter / rows), smallest, 1)
    closest = max(before.zoom, 1) if before else max(shorter // FEWEST_ROWS, widest)
    if context.settings.cell_size:
        widest = closest = context.cell_size
    if arrangement.even:
        return Camera(0.5, 0.5, widest)
    zooms = np.unique(np.geomspace(min(widest, closest), closest, ZOOMS_TRIED).round()).astype(int)
    return full_view(samples, (area.width, area.height), zooms.tolist(), before)


def own_pattern_scene(context: SceneContext, pattern: Pattern) -> Scene:
    """It is neither turned nor copied. It holds still at first, and then runs for as long as it changes."""
    if not pattern.population:
        raise LifesaverError("it has no live cells")
    if is_giant(context, pattern):
        return _giant_scene(context, pattern, alone=True)
    settings = context.settings
    seconds = settings.scene_seconds or math.inf
    hold = min(OWN_HOLD_SECONDS, seconds / 3)

    def generation_at(elapsed: float) -> float:
        return max(elapsed - hold, 0) * settings.speed

    camera = LookaheadCamera(context, pattern, partial(_whole, context), generation_at, seconds, span=SHOT_SECONDS)
    universe = pattern.universe()
    field = tints.sweep(context.random, camera.first.view(context.area))
    return Scene(
        context, pattern.name, universe, _image(context, pattern, field),
        camera=camera, speed=settings.speed, ending=_WhenStill(universe), hold=hold,
        captions=caption(context, pattern.name, pattern.author, avoid=context.area.grown(-context.area.height // 6)),
    )  # fmt: skip


def _whole(context: SceneContext, samples: list[Sample], number: int, before: Camera | None) -> Camera:
    """The first shot holds every cell. Later ones let escaping gliders go."""
    area = context.area
    closest = context.settings.cell_size or max(min(area.width, area.height) // FEWEST_ROWS, context.cell_size)
    return whole_view(samples, (area.width, area.height), closest, STRAYS if number else 0)


def _gallery_tints(context: SceneContext, entry: GalleryEntry, opening: Camera) -> tints.Tints:
    """The palette spans more than the opening view, so that more of it comes into sight as the camera draws back."""
    view = opening.view(context.area)
    length = max(view.width, view.height)
    if entry.kind == "bloom":
        return tints.rings(context.random, view.center, 1.3 * length)
    if context.random.random() < 0.5:
        return tints.rings(context.random, view.center, 0.8 * length)
    return tints.sweep(context.random, view.grown(length / 5))


def _image(context: SceneContext, pattern: Pattern, field: tints.Tints) -> CellImage:
    look = context.look()
    return context.image(pattern.rule.lattice, look, coloring_for(look, pattern.rule.decay), field, pull=TINT_PULL)


class _WhenStill(Ending):
    """It comes once no cell has changed for a while."""

    def __init__(self, universe: Universe) -> None:
        self._universe = universe
        self._still_seconds = 0.0

    def advance(self, seconds: float) -> None:
        # HashLife does not count its changes, so there only an empty universe is known to be still.
        changes = getattr(self._universe, "changes", None)
        is_still = not self._universe.population if changes is None else not changes
        self._still_seconds = self._still_seconds + seconds if is_still else 0
        self.over = self._still_seconds >= END_AFTER
