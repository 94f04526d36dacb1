"""A pattern of the gallery, among copies of itself that fill the screen."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from lifesaver.paint.camera import Camera
from lifesaver.paint.color import tints
from lifesaver.patterns.gallery import GalleryEntry
from lifesaver.show.camera.forecast import Sample
from lifesaver.show.camera.framing import full_view
from lifesaver.show.camera.shots import Slot
from lifesaver.show.camera.slanting import Stance
from lifesaver.show.context import SceneContext
from lifesaver.show.scene import Scene
from lifesaver.show.scenes.crowded import for_crowded_cells, with_cool_palette
from lifesaver.show.scenes.patterns.arrangement import Arrangement, arranged
from lifesaver.show.scenes.patterns.own_pattern import (
    FEWEST_ROWS,
    GLIDE_SECONDS,
    HOLD_SECONDS,
    following,
    own_pattern_scene,
    pattern_image,
)
from lifesaver.show.scenes.patterns.tiling import tiling_scene
from lifesaver.show.text.caption import caption

SECONDS = 32
SECONDS_BY_KIND = {"oscillator": 21, "spaceship": 21, "fuse": 21, "methuselah": 21}
BUSY_KINDS = ("bloom", "breeder", "methuselah")
TILINGS = ("circuit", "colony")
MOST_GENERATIONS = 3000  # In one gallery scene, however high the speed is set.
RAMP_SECONDS = 20
ZOOMS_TRIED = 8
STANCE = Stance(closing=0.72, tilts=(64, 52), drift=0.08)  # A machine should be seen nearly whole.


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
    if entry.kind in TILINGS:
        return tiling_scene(_with_shorter_trails(context, entry.pace), entry)
    if entry.kind == "giant" or (entry.is_giant and suits_giants(context)):
        from lifesaver.show.scenes.giants.giant_pattern import giant_scene  # Most scenes do without HashLife.

        return giant_scene(with_cool_palette(context), entry.pattern())
    context = for_crowded_cells(context) if entry.kind == "bloom" else _with_shorter_trails(context, entry.pace)
    settings, area = context.settings, context.area
    seconds = min(SECONDS_BY_KIND.get(entry.kind, SECONDS), settings.scene_seconds or math.inf)
    fastest = min(settings.speed * entry.pace, MOST_GENERATIONS / seconds)
    speed = _SpeedRamp(max(min(settings.speed, fastest), fastest / 3), fastest)
    generations = math.ceil(speed.generation_at(seconds))
    arrangement = arranged(entry, rivals, area.width / area.height, generations, context.random)
    pattern = arrangement.pattern
    shots = math.ceil(seconds / (HOLD_SECONDS + GLIDE_SECONDS)) if context.camera_moves else 1
    camera = following(context, pattern, partial(_filling, context, arrangement, shots), speed.generation_at, seconds)
    image = pattern_image(context, pattern, _gallery_tints(context, entry, camera(0)))
    return Scene(
        context, pattern.name, pattern.universe(), image,
        camera=camera, speed=speed, longest=seconds, is_busy=entry.kind in BUSY_KINDS, stance=STANCE,
        captions=caption(context, pattern.name, pattern.author, entry.description),
    )  # fmt: skip


def _with_shorter_trails(context: SceneContext, pace: float) -> SceneContext:
    """Trails last for seconds, so at a high pace they would smear a machine into a blur."""
    settings = context.settings
    return replace(context, settings=replace(settings, trails=settings.trails / max(pace, 1)))


def suits_giants(context: SceneContext) -> bool:
    return context.camera_moves and not context.is_thumbnail


def _filling(context: SceneContext, arrangement: Arrangement, shots: int, samples: list[Sample], slot: Slot) -> Camera:
    """Each shot draws back a step from the last, as far as the cells still fill the screen."""
    area, before = context.area, slot.before
    shorter = min(area.width, area.height)
    progress = slot.number / (shots - 1) if shots > 1 else 0.6
    rows = arrangement.closest * (arrangement.widest / arrangement.closest) ** progress
    smallest = 1 if context.is_thumbnail else min(context.cell_size // 2, 2)
    widest = max(math.ceil(shorter / rows), smallest, 1)
    closest = max(before.zoom, 1) if before else max(shorter // FEWEST_ROWS, widest)
    if context.settings.cell_size:
        widest = closest = context.cell_size
    if arrangement.even:
        return Camera(0.5, 0.5, widest)
    zooms = np.unique(np.geomspace(min(widest, closest), closest, ZOOMS_TRIED).round()).astype(int)
    return full_view(samples, area, zooms.tolist(), before)


def _gallery_tints(context: SceneContext, entry: GalleryEntry, opening: Camera) -> tints.Tints:
    """The palette spans more than the opening view, so that more of it comes into sight as the camera draws back."""
    view = opening.view(context.area)
    length = max(view.width, view.height)
    if entry.kind == "bloom":
        return tints.rings(context.random, view.center, 1.3 * length)
    if context.random.random() < 0.5:
        return tints.rings(context.random, view.center, 0.8 * length)
    return tints.sweep(context.random, view.grown(length / 5))
