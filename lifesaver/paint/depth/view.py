"""A slanted camera in perspective. x and y lie in the plane, and z points up from it."""

import math
from typing import NamedTuple

from lifesaver.engine.cells import Box
from lifesaver.paint.camera import Camera
from lifesaver.rules.lattice import Point, Rect

Vector = tuple[float, float, float]

FARTHEST = 2.3  # As a multiple of the distance to the middle of the view. The haze hides all beyond.


class View(NamedTuple):
    """Lengths are in texels, from the corner of a layer's records."""

    eye: Vector
    distance: float  # To the middle of the view.
    right: Vector
    focus: float  # The distance at which the lens is sharp.
    up: Vector
    rise: float  # From 0, where cells lie flat, to 1.
    ahead: Vector
    focal_length: float  # In pixels.

    def numbers(self) -> tuple[float, ...]:
        return (*self.eye, self.distance, *self.right, self.focus, *self.up, self.rise, *self.ahead, self.focal_length)


def view_of(camera: Camera, area: Box, corner: Point = (0, 0), side: float = 1) -> View:
    """For texels of `side` cells. Without a tilt or a turn, it sees the plane just as a flat view does."""
    focal_length = 1.85 * area.height if area.width >= area.height else 1.45 * area.height
    distance = focal_length / camera.zoom / side
    sine, cosine, lean, upright = (
        math.sin(camera.turn),
        math.cos(camera.turn),
        math.sin(camera.tilt),
        math.cos(camera.tilt),
    )
    ahead = sine * lean, -cosine * lean, -upright
    x, y = (camera.x - corner[0]) / side, (camera.y - corner[1]) / side
    eye = x - ahead[0] * distance, y - ahead[1] * distance, upright * distance
    up = sine * upright, -cosine * upright, lean
    return View(eye, distance, (cosine, sine, 0), distance * camera.focus, up, camera.relief, ahead, focal_length)


def widening(cosine_of_tilt: float) -> float:
    """A slanted view holds about as many cells as a flat one that is so many times as wide and high."""
    return float(cosine_of_tilt**-0.62)


def footprint(camera: Camera, area: Box) -> Rect:
    """A rectangle around all of the plane that can be seen."""
    eye, distance, right, _, up, _, ahead, focal_length = view_of(camera, area)
    across, down = area.width / 2 / focal_length, area.height / 2 / focal_length
    xs, ys = [], []
    for upward in down, -down:
        length = min(eye[2] / max(-ahead[2] - upward * up[2], 1e-3), FARTHEST * distance)
        for rightward in across, -across:
            xs.append(eye[0] + length * (ahead[0] + upward * up[0] + rightward * right[0]))
            ys.append(eye[1] + length * (ahead[1] + upward * up[1] + rightward * right[1]))
    return Rect(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))
