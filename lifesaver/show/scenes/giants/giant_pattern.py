"""A pattern that is or becomes enormous. It opens on a few cells, and ends with the whole as a shaded density."""

import math
from dataclasses import replace

import numpy as np

from lifesaver.engine.hashlife.quadtree import Quadtree
from lifesaver.engine.hashlife.store import MIB, Store
from lifesaver.errors import LifesaverError
from lifesaver.paint.camera import Camera
from lifesaver.patterns.pattern import Pattern
from lifesaver.rules.algorithms import hashlife
from lifesaver.rules.lattice import Rect
from lifesaver.show.camera.forecast import Forecast
from lifesaver.show.context import SceneContext
from lifesaver.show.scene import Scene
from lifesaver.show.scenes.giants.growth import Stage, growth_of
from lifesaver.show.scenes.giants.time_lapse import (
    MEMORY,
    Plan,
    Track,
    generations_of,
    smooth_ramp,
    time_lapse_scene,
    timeline,
)
from lifesaver.show.text.caption import caption

LARGEST_TREE = 64 * MIB
SECONDS = 48
SECONDS_OF_USERS = 120
# As shares of the scene: time speeds up in this part, and the camera draws back with it.
START, END = 0.12, 0.68
END_OF_GROWTH = 0.88  # The camera goes on till then after a pattern that grows.
LOOK_AHEAD = 1.05  # The camera leaves room for so many times the present generation.
OPENING_ROWS = 150  # A pattern of no more rows, and as wide as fits, is seen whole from the start.
FILL = 0.95  # Of the screen, in the longer direction.
FEWEST_SPECKS = 12  # If the whole is fewer from afar, the camera stays close.
MOST_DOUBLINGS = 26  # Of the speed.
MACHINE_SPEED = 1 / 170  # So light takes five seconds to cross 1,000 cells, and one to cross 30,000.
SMOOTHING = 50  # Points of the plan, to each side.


def giant_scene(context: SceneContext, pattern: Pattern, hold: float = 0) -> Scene:
    """One with a `hold` is the user's: it stands still at first, and then runs for as long as it changes."""
    lattice = pattern.rule.lattice
    tree = Quadtree.holding(pattern.cells, Store(LARGEST_TREE))
    universe = hashlife(pattern.rule, tree, pattern.generation, max(MEMORY, 4 * tree.nbytes))
    first = Forecast(universe, lattice).at(0)
    if not first:
        raise LifesaverError("it has no live cells")
    x, y = first.busiest_cell()
    universe.restore(first.cells.moved(-x, -y), 0)  # A camera's floats are exact only near the origin.
    times = timeline(context, SECONDS_OF_USERS if hold else SECONDS, hold)
    plan = replace(_plan(context, growth_of(universe, lattice), times), endless=bool(hold))
    captions = caption(context, pattern.name, pattern.author, pattern.notes)
    return time_lapse_scene(context, pattern.name, universe, lattice, plan, captions, hold=hold)


def _plan(context: SceneContext, stages: list[Stage], times: Track) -> Plan:
    first, last = stages[0], stages[-1]
    ramp = smooth_ramp(times, START * times[-1], END * times[-1])
    grows = last.side > 1.5 * first.side
    if not grows and last.specks < FEWEST_SPECKS:
        opening = _opening(context, stages)
        return Plan(times, np.full_like(times, context.settings.speed), [opening] * len(times))
    choices = [context.settings.speed * 2 ** (ramp * doublings) for doublings in np.arange(0, MOST_DOUBLINGS, 0.05)]
    if grows:
        speeds = min(choices, key=lambda speeds: abs(generations_of(times, speeds)[-1] - last.generation))
        ramp = smooth_ramp(times, START * times[-1], END_OF_GROWTH * times[-1])
    else:  # It is a machine. The larger it is, the more slowly it does whatever it does, even for its size.
        speeds = min(choices, key=lambda speeds: abs(speeds[-1] - MACHINE_SPEED * last.side**1.5))
    cameras = _cameras(context, stages, ramp, LOOK_AHEAD * generations_of(times, speeds))
    return Plan(times, speeds, cameras, waits=grows)


def _camera_on(context: SceneContext, rect: Rect) -> Camera:
    whole = Camera.fitting(rect.grown(2), context.area)
    return whole._replace(zoom=min(whole.zoom * FILL, _closest_zoom(context)))


def _closest_zoom(context: SceneContext) -> int:
    return context.settings.cell_size or round(1.5 * context.cell_size)


def _opening(context: SceneContext, stages: list[Stage]) -> Camera:
    """At a whole zoom the cells are crisp, and cheaper to draw."""
    whole = _camera_on(context, stages[0].reach)
    if whole.zoom * OPENING_ROWS < context.area.height:
        return Camera(0, 0, _closest_zoom(context)).aligned(context.area)
    zoom = math.floor(whole.zoom) if whole.zoom > 4 else whole.zoom
    return whole._replace(zoom=zoom).aligned(context.area)


def _cameras(context: SceneContext, stages: list[Stage], ramp: Track, generations: Track) -> list[Camera]:
    """They draw back along the ramp, but no sooner than it takes to hold those generations."""
    wholes = [_camera_on(context, stage.reach) for stage in stages]
    close, far = _opening(context, stages), wholes[-1]

    def track(values: list[float]) -> Track:
        """Whatever the generation, it ends at the last value by the time that the ramp does."""
        known = np.interp(generations, [stage.generation for stage in stages], values)
        return np.asarray(known + (values[-1] - known) * ramp**256)

    whole_zooms = 1 / track([1 / whole.zoom for whole in wholes])
    earliest = close.zoom * min(far.zoom / close.zoom, 1) ** ramp
    zooms = close.zoom * np.exp(_smoothed(np.log(np.clip(whole_zooms, earliest, close.zoom) / close.zoom)))
    # The middle of the whole is approached in pixels, and only as the whole comes into view.
    leaning = np.minimum(whole_zooms / earliest, 1) * np.minimum(4 * ramp, 1)
    xs = close.x + _smoothed((track([whole.x for whole in wholes]) - close.x) * whole_zooms * leaning) / zooms
    ys = close.y + _smoothed((track([whole.y for whole in wholes]) - close.y) * whole_zooms * leaning) / zooms
    return [Camera(*values) for values in zip(xs.tolist(), ys.tolist(), zooms.tolist(), strict=True)]


def _smoothed(track: Track) -> Track:
    """It is rounded, since a camera at rest must be exactly so, or each frame would be drawn anew."""
    weights = np.hanning(2 * SMOOTHING + 1)
    return np.convolve(np.pad(track, SMOOTHING, "edge"), weights / weights.sum(), "valid").round(6)
