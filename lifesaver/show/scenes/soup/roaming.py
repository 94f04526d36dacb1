"""A camera for a world several screens large: in to the action, along with a spaceship, out to the whole."""

import math
from collections.abc import Callable, Sequence

import numpy as np

from lifesaver.engine.cells import Box, Cells
from lifesaver.paint.camera import Camera
from lifesaver.rules.lattice import Cell, Point
from lifesaver.rules.region import Region
from lifesaver.show.context import SceneContext
from lifesaver.show.camera.shots import GLIDE_SECONDS, Shot, ShotSequence

# The world's cells as drawn, at each of some numbers of generations from now. It gives fewer if they cost too much.
Forecast = Callable[[Sequence[int]], list[Cells]]

WORLD_SCALE = 2  # The world is so many screens wide and high, at the usual zoom.
CLOSE_ZOOMS = (1.7, 2.4)  # As multiples of the usual zoom.
NEXT_KINDS = {"whole": ("close", "ship", "near"), "near": ("close", "ship", "whole"), "close": ("whole", "near")}
BLOCK = 4  # Activity is counted in squares of so many cells.

PERIOD = 4  # That of the glider and the three small spaceships.
MOVES = ((1, 1), (1, -1), (-1, 1), (-1, -1), (2, 0), (-2, 0), (0, 2), (0, -2))  # In one period.
FASTEST_FOLLOWED = 6  # Cells a second.
SHIP_REACH, MOST_SHIP_CELLS, SHIPS_TRIED = 5, 24, 40


def whole_zoom(context: SceneContext) -> int:
    """The zoom at which the whole world is seen."""
    return math.ceil(context.cell_size / WORLD_SCALE)


class Tour:
    """A CameraPlan for a region that fills the screen at `whole_zoom`. Each shot is chosen by what is to come."""

    def __init__(
        self, context: SceneContext, region: Region, forecast: Forecast, speed: float, opening: str = "near"
    ) -> None:
        """The `opening` shot is "whole", "near" or "close", on the middle of the world."""
        self._context, self._region, self._forecast, self._speed = context, region, forecast, speed
        self._kind = opening
        first = self._resting(region.rect.center, self._zoom(opening))
        self._shots = ShotSequence(first, self._choose, context.random)

    def __call__(self, seconds: float) -> Camera:
        return self._shots(seconds)

    def _zoom(self, kind: str) -> int:
        usual = self._context.cell_size
        if kind == "close":
            return round(usual * self._context.random.uniform(*CLOSE_ZOOMS))
        return usual if kind == "near" else whole_zoom(self._context)

    def _choose(self, glide: float, hold: float) -> Shot:
        kinds = [kind for kind in NEXT_KINDS[self._kind] if self._context.close_ups or kind in ("whole", "near")]
        kind = str(self._context.random.choice(kinds))
        self._kind = "close" if kind == "ship" else kind
        zoom = self._zoom(self._kind)
        if kind == "whole":
            return self._resting(self._region.rect.center, zoom)
        ship = self._ship(glide, hold, zoom) if kind == "ship" else None
        return ship or self._resting(self._busiest(glide, hold, zoom), zoom)

    def _resting(self, center: Point, zoom: int) -> Shot:
        area = self._context.area
        return Shot(Camera(*center, zoom).within(self._region.rect, area).aligned(area))

    def _point_of(self, column: float, row: float) -> Point:
        rect = self._region.rect
        return rect.left + column * self._region.lattice.pitch, rect.top + row

    def _busiest(self, glide: float, hold: float, zoom: int) -> Point:
        """The center of the view in which most will be happening."""
        starts = [round((glide + share * hold) * self._speed) for share in (0.1, 0.7)]
        frames = self._forecast(sorted([*starts, *(start + 6 for start in starts)]))
        if len(frames) < 2:
            frames = self._forecast([0, 1])
        activity = sum((a != b).astype(np.uint8) for a, b in zip(frames[::2], frames[1::2], strict=False))
        area = self._context.area
        columns, rows = area.width / zoom / self._region.lattice.pitch, area.height / zoom
        return self._point_of(*_busiest_spot(np.asarray(activity), columns, rows))

    def _ship(self, glide: float, hold: float, zoom: int) -> Shot | None:
        """A shot that travels with a spaceship, if one will live through it."""
        periods = math.ceil(hold * self._speed / PERIOD)
        marks = sorted({0, 1, periods // 2, periods})
        first = round(glide * self._speed)
        frames = self._forecast([first + PERIOD * mark for mark in marks])
        if len(frames) < len(marks):
            return None
        for index in self._context.random.permutation(len(MOVES)):
            dx, dy = MOVES[index]
            velocity = dx * self._region.lattice.pitch * self._speed / PERIOD, dy * self._speed / PERIOD
            if math.hypot(*velocity) > FASTEST_FOLLOWED:
                continue
            for column, row in _ships(frames, marks, (dx, dy)):
                shot = Shot(Camera(*self._point_of(column + 0.5, row + 0.5), zoom), velocity)
                if self._stays_in_the_world(shot, -glide, hold + GLIDE_SECONDS[1]):
                    return shot
        return None

    def _stays_in_the_world(self, shot: Shot, *times: float) -> bool:
        cameras = [shot.at(seconds) for seconds in times]
        return all(camera.within(self._region.rect, self._context.area) == camera for camera in cameras)


def _busiest_spot(activity: Cells, columns: float, rows: float) -> Point:
    """The column and row at the center of the best view of that size. What is near its middle counts most."""

    def weights(length: int, view: float) -> np.ndarray:
        cells = np.arange(length) + 0.5
        margin = min(view, length) / 2
        centers = np.clip(np.arange(0, length, BLOCK), margin, length - margin)
        return np.asarray(np.maximum(1 - ((cells - centers[:, None]) / margin) ** 2, 0), np.float32)

    height, width = activity.shape
    scores = weights(height, rows) @ activity.astype(np.float32) @ weights(width, columns).T
    row, column = np.unravel_index(scores.argmax(), scores.shape)
    return float(column * BLOCK), float(row * BLOCK)


def _ships(frames: Sequence[Cells], marks: Sequence[int], move: Cell) -> list[Cell]:
    """The columns and rows of cells that belong to something small, which has moved by `move` at each mark."""
    followed = [
        np.roll(frame, (-move[1] * mark, -move[0] * mark), (0, 1)) for frame, mark in zip(frames, marks, strict=True)
    ]
    rows, columns = np.nonzero(np.logical_and.reduce(followed))
    found = []
    step = len(rows) // SHIPS_TRIED + 1
    for row, column in zip(rows[::step].tolist(), columns[::step].tolist(), strict=True):
        around = Box(column, row, 1, 1).grown(SHIP_REACH).slices
        ship = followed[0][around]
        if 0 < np.count_nonzero(ship) <= MOST_SHIP_CELLS and np.array_equal(ship, followed[1][around]):
            found.append((column, row))
    return found
