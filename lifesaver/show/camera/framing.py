"""Choosing where the camera rests, given samples of what will happen while it does."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from lifesaver.engine.cells import Box
from lifesaver.paint.camera import Camera
from lifesaver.rules.lattice import Array, Point
from lifesaver.show.camera.forecast import Sample, extent

FULL_ENOUGH = 0.68  # The share of the screen's tiles that must hold cells.
FULL = 0.8  # Beyond this, more tiles do not make a better view.
ACTION_WEIGHT = 0.6
OFF_CENTER_WEIGHT = 0.12
TRAVEL_WEIGHT = 0.15
STEPS_PER_TILE = 2
MARGIN = 1.15


def whole_view(samples: list[Sample], area: Box, closest: float, strays: float) -> Camera:
    """The closest view that holds everything."""
    rect = extent(samples, strays)
    fit = min(area.width / (MARGIN * rect.width + 2), area.height / (MARGIN * rect.height + 2), closest)
    zoom = math.floor(fit) if fit >= 1 else 2.0 ** math.floor(math.log2(fit))
    return Camera(*rect.center, zoom)


def full_view(samples: list[Sample], area: Box, zooms: Sequence[int], before: Camera | None) -> Camera:
    """The view at the first of the zooms at which cells fill the screen, or else the fullest."""
    grain = max(2**each.level for each in samples)
    judgeable = [zoom for zoom in zooms if 4 * grain * zoom <= min(area[2:])]  # A tile must be no finer than a sample.
    if not judgeable:
        return whole_view(samples, area, max(zooms), strays=0)
    center = _center_of_action(samples)
    tried = []
    for zoom in judgeable:
        fullness, camera = _best_view(samples, area, zoom, center, before)
        if fullness >= FULL_ENOUGH:
            return camera
        tried.append((fullness, camera))
    return max(tried, key=lambda view: view[0])[1]


def _center_of_action(samples: list[Sample]) -> Point:
    x = np.concatenate([each.points.x for each in samples])
    y = np.concatenate([each.points.y for each in samples])
    weights = np.concatenate([each.points.action for each in samples]) + 0.005
    return float(np.average(x, weights=weights)), float(np.average(y, weights=weights))


def _best_view(
    samples: list[Sample], area: Box, zoom: int, center: Point, before: Camera | None
) -> tuple[float, Camera]:
    """It scores every view on a grid about `center`, and gives the best with its share of occupied tiles."""
    across, down = (8, 4) if area.width >= area.height else (4, 8)
    window = (down * STEPS_PER_TILE, across * STEPS_PER_TILE)
    step_x, step_y = area.width / zoom / window[1], area.height / zoom / window[0]

    # The grid reaches half a screen past the cells, so that a view can be centered on any of them.
    rect = extent(samples)
    first_column = math.floor((rect.left - center[0]) / step_x) - window[1] // 2
    first_row = math.floor((rect.top - center[1]) / step_y) - window[0] // 2
    origin_x, origin_y = center[0] + first_column * step_x, center[1] + first_row * step_y
    shape = (int((rect.bottom - origin_y) / step_y) + window[0], int((rect.right - origin_x) / step_x) + window[1])

    occupied = np.zeros((shape[0] - STEPS_PER_TILE + 1, shape[1] - STEPS_PER_TILE + 1))
    action = np.zeros(shape)
    for each in samples:
        rows = ((each.points.y - origin_y) / step_y).astype(int)
        columns = ((each.points.x - origin_x) / step_x).astype(int)
        places = rows * shape[1] + columns
        counts = np.bincount(places, minlength=action.size).reshape(shape)
        occupied += _window_sums(counts, (STEPS_PER_TILE, STEPS_PER_TILE)) > 0
        action += np.bincount(places, each.points.action, action.size).reshape(shape)

    fullness = _window_sums(occupied, (down, across), STEPS_PER_TILE) / (len(samples) * across * down)
    seen = _window_sums(action, window)
    view_rows, view_columns = np.indices(fullness.shape)
    x = origin_x + (view_columns + window[1] / 2) * step_x
    y = origin_y + (view_rows + window[0] / 2) * step_y
    off_center = np.hypot(x - center[0], y - center[1]) * zoom / min(area[2:])
    scores = np.minimum(fullness, FULL) + ACTION_WEIGHT * seen / (seen.max() or 1)
    scores -= OFF_CENTER_WEIGHT * np.sqrt(np.minimum(off_center, 2))
    if before:  # Of copies that look alike it keeps to the nearest, or the glide would cross empty space.
        screens_away = np.hypot(x - before.x, y - before.y) * zoom / max(area[2:])
        scores -= TRAVEL_WEIGHT * np.minimum(screens_away, 2)
    best = np.argmax(scores)
    return float(fullness.flat[best]), Camera(float(x.flat[best]), float(y.flat[best]), zoom)


def _window_sums(values: Array, counts: tuple[int, int], stride: int = 1) -> Array:
    """At each place, the sum of so many rows and columns of values, `stride` apart."""
    for axis, count in enumerate(counts):
        windows = sliding_window_view(values, (count - 1) * stride + 1, axis=axis)
        values = windows[..., ::stride].sum(axis=-1)
    return values
