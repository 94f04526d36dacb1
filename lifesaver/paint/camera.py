"""Which part of the plane is seen, and how large."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from lifesaver.engine.cells import Box
from lifesaver.rules.lattice import Point, Rect


class Camera(NamedTuple):
    """The point of the plane that is in the middle of the area, and the height of a cell in pixels."""

    x: float
    y: float
    zoom: float
    tilt: float = 0  # Radians, from straight above.
    turn: float = 0
    relief: float = 0  # How far the cells stand up, from 0 to 1. With 0 the view is flat, and has no tilt or turn.
    focus: float = 1  # The distance that is sharp, as a multiple of that to the middle.

    @classmethod
    def fitting(cls, rect: Rect, area: Box, largest: float = math.inf) -> "Camera":
        """The closest view that shows all of `rect`."""
        zoom = min(area.width / rect.width, area.height / rect.height, largest)
        return cls(*rect.center, zoom)

    def pixel_of(self, point: Point, area: Box) -> Point:
        x = area.left + area.width / 2 + (point[0] - self.x) * self.zoom
        y = area.top + area.height / 2 + (point[1] - self.y) * self.zoom
        return x, y

    def point_at(self, pixel: Point, area: Box) -> Point:
        x = self.x + (pixel[0] - area.left - area.width / 2) / self.zoom
        y = self.y + (pixel[1] - area.top - area.height / 2) / self.zoom
        return x, y

    def view(self, area: Box) -> Rect:
        """The part of the plane that fills the area."""
        left, top = self.point_at((area.left, area.top), area)
        return Rect(left, top, area.width / self.zoom, area.height / self.zoom)

    def moved(self, dx: float, dy: float) -> "Camera":
        """By so many cells."""
        return Camera(self.x + dx, self.y + dy, self.zoom)

    def flattened(self) -> "Camera":
        return Camera(self.x, self.y, self.zoom)

    def zoomed(self, zoom: float, about: Point) -> "Camera":
        """At another zoom, with the point `about` staying at its pixel."""
        ratio = self.zoom / zoom
        return Camera(about[0] + (self.x - about[0]) * ratio, about[1] + (self.y - about[1]) * ratio, zoom)

    def aligned(self, area: Box) -> "Camera":
        """Moved by under a pixel, so that at a whole zoom the edges of squares fall between pixels."""
        x, y = self.pixel_of((math.floor(self.x), math.floor(self.y)), area)
        return self.moved((x - math.floor(x + 1e-6)) / self.zoom, (y - math.floor(y + 1e-6)) / self.zoom)

    def within(self, rect: Rect, area: Box) -> "Camera":
        """Moved as little as it takes to see nothing beyond `rect`. A `rect` too small for that is centered."""
        view = self.view(area)
        spare_x = max(rect.width - view.width, 0) / 2
        spare_y = max(rect.height - view.height, 0) / 2
        x, y = rect.center
        return self._replace(x=min(max(self.x, x - spare_x), x + spare_x), y=min(max(self.y, y - spare_y), y + spare_y))

    def toward(self, other: "Camera", share: float) -> "Camera":
        """Part of the way to another view.

        The zoom changes evenly in log space. The center keeps step with the width of the view, so that every point
        moves in a straight line on screen, and no edge of the view passes where it is at either end.
        """
        zoom = self.zoom * (other.zoom / self.zoom) ** share
        if not math.isclose(self.zoom, other.zoom, rel_tol=1e-6):
            share = (1 / zoom - 1 / self.zoom) / (1 / other.zoom - 1 / self.zoom)
        return Camera(self.x + (other.x - self.x) * share, self.y + (other.y - self.y) * share, zoom)


class Ahead(NamedTuple):
    """Where a moving camera will be after so many seconds."""

    camera: Camera
    seconds: float

    def rates(self, now: Sequence[float], later: Sequence[float]) -> list[float]:
        """How some numbers that follow from the camera change in a second."""
        return [(second - first) / self.seconds for first, second in zip(now, later, strict=True)]
