"""Shots of a world several screens large: in to the action, along with a spaceship, out to the whole."""

import math
from collections.abc import Sequence
from functools import partial

import numpy as np

from lifesaver.engine.cells import Box, Cells
from lifesaver.engine.universe import Board
from lifesaver.paint.camera import Camera
from lifesaver.rules.lattice import Cell
from lifesaver.rules.region import Region
from lifesaver.show.camera.forecast import Forecast, Sample
from lifesaver.show.camera.framing import full_view
from lifesaver.show.camera.shots import GLIDE_SECONDS, Shot, Slot
from lifesaver.show.context import SceneContext

WORLD_SCALE = 2  # The world is so many screens wide and high, at the usual zoom.
CLOSE_ZOOMS = (1.7, 2.4)  # As multiples of the usual zoom.
NEXT_KINDS = {"whole": ("close", "ship", "near"), "near": ("close", "ship", "whole"), "close": ("whole", "near")}
SAMPLE_BUDGET = 0.005  # Seconds.

PERIOD = 4  # That of the glider and the three small spaceships.
MOVES = ((1, 1), (1, -1), (-1, 1), (-1, -1), (2, 0), (-2, 0), (0, 2), (0, -2))  # In one period.
FASTEST_FOLLOWED = 6  # Cells a second.
SHIP_REACH, MOST_SHIP_CELLS, SHIPS_TRIED = 5, 24, 40


def whole_zoom(context: SceneContext) -> int:
    """The zoom at which the whole world is seen."""
    return math.ceil(context.cell_size / WORLD_SCALE)


class Roaming:
    """Picks the shots of a region that fills the screen at `whole_zoom`."""

    def __init__(self, context: SceneContext, region: Region, board: Board, opening: str) -> None:
        """The `opening` shot is "whole", "near" or "close", on the middle of the world."""
        self._context, self._region, self._board, self._kind = context, region, board, opening
        [self._random] = context.random.spawn(1)
        self.copy_board()

    def copy_board(self) -> None:
        """To be called whenever cells are put on it."""
        region, settings = self._region, self._context.settings
        copy = region.board(settings.life_rule, region.cells_of(self._board), settings.max_age)
        copy.generation = self._board.generation
        self._forecast = Forecast(copy, region.lattice, lambda: region.in_the_plane(region.cells_of(copy)))

    def pick(self, slot: Slot) -> Shot:
        context, world = self._context, self._region.rect
        kind = self._kind
        if slot.number:
            kinds = [each for each in NEXT_KINDS[kind] if context.close_ups or each in ("whole", "near")]
            kind = str(self._random.choice(kinds))
        self._kind = "close" if kind == "ship" else kind
        camera = Camera(*world.center, self._zoom(self._kind))
        if slot.number and kind != "whole":
            speed = context.settings.speed
            periods = math.ceil((slot.ends - slot.begins) * speed / PERIOD)
            first = self._board.generation + round((slot.begins - slot.asked) * speed)
            generations = [first + PERIOD * mark for mark in sorted({0, 1, periods // 2, periods})]
            samples = self._forecast.samples(generations, SAMPLE_BUDGET)
            is_exact = [sample.generation for sample in samples] == generations
            if kind == "ship" and is_exact and (shot := self._ship(samples, slot, camera.zoom)):
                return shot
            camera = full_view(samples, context.area, [round(camera.zoom)], None) if samples else camera
        return Shot(camera.within(world, context.area).aligned(context.area))

    def _zoom(self, kind: str) -> int:
        usual = self._context.cell_size
        if kind == "close":
            return round(usual * self._random.uniform(*CLOSE_ZOOMS))
        return usual if kind == "near" else whole_zoom(self._context)

    def _ship(self, samples: Sequence[Sample], slot: Slot, zoom: float) -> Shot | None:
        """A shot that travels with a spaceship, if one will live through it."""
        lattice, frame = self._region.lattice, self._region.unwrapped.frame
        frames = [sample.cells.read(frame) for sample in samples]
        marks = [(sample.generation - samples[0].generation) // PERIOD for sample in samples]
        within = partial(Camera.within, rect=self._region.rect, area=self._context.area)
        for dx, dy in self._random.permutation(MOVES).tolist():
            step = np.subtract(lattice.center(dx, dy), lattice.center(0, 0))
            across, down = (step * self._context.settings.speed / PERIOD).tolist()
            if math.hypot(across, down) > FASTEST_FOLLOWED:
                continue
            for x, y in _ships(frames, marks, (dx, dy)):
                shot = Shot(Camera(*lattice.center(frame.left + x, frame.top + y), zoom), (across, down))
                ends = shot.at(-GLIDE_SECONDS[1]), shot.at(slot.ends - slot.begins + GLIDE_SECONDS[1])
                if all(within(camera) == camera for camera in ends):
                    return shot
        return None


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
