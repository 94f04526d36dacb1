"""A mosaic that wakes: a front passes over it, behind which its cells are alive. Run backward, that is how it forms."""

import math
from collections.abc import Iterator
from itertools import count, islice

import numpy as np
from numpy.typing import NDArray

from lifesaver.engine.cells import Box, Cells, bounding_box, cropped
from lifesaver.engine.cells.sparse import SparseCells
from lifesaver.paint.color.true_colors import STANDING
from lifesaver.rules.families.life_like import CONWAY
from lifesaver.rules.region import Region
from lifesaver.show.scenes.pictures.mosaic import Mask, grown

WOKEN_SHARE = 0.42  # A full field would die at once.
GLIDER = np.array([[0, 1, 0], [0, 0, 1], [1, 1, 1]], np.uint8)  # It flies right and down.
GLIDER_SPACING, GLIDER_DISTANCE = 11, 5  # Cells.
MAX_AGE = 60  # So that blinkers do not stay behind.


class PictureUniverse:
    """It is `forming` for so many generations, then `standing`, and then takes `waking` to come alive."""

    def __init__(
        self, region: Region, cells: Mask, random: np.random.Generator,
        *, forming: int, standing: int, waking: int,
    ) -> None:  # fmt: skip
        self.generation, self.settled, self._box = 0, False, region.frame
        backward = list(islice(_waking(region, cells, random, forming * 3 // 4), forming))
        chance = random.random(cells.shape)
        self._opening = [backward[0]] * standing  # The last comes first.
        for number, frame in enumerate(backward):  # The first cells come a few at a time, and not in a flash.
            self._opening.append(((frame > 0) & (chance < 5 * (1 - number / forming))) * np.uint8(STANDING))
        self._later = _waking(region, cells, random, waking, gliders=True)
        self._cells = self._opening.pop()

    @property
    def population(self) -> int:
        return int(np.count_nonzero(self._cells))

    @property
    def bounds(self) -> Box | None:
        box = bounding_box(self._cells)
        return box and box.moved(*self._box[:2])

    def advance(self, generations: int, budget: float = math.inf) -> int:
        for _ in range(generations):
            self._cells = self._opening.pop() if self._opening else next(self._later)
        self.generation += generations
        return generations

    def read(self, box: Box, level: int = 0) -> Cells:
        assert not level, "its camera never draws back"
        return cropped(self._cells, self._box, box)

    def put(self, cells: SparseCells) -> None:
        raise NotImplementedError("a picture cannot be drawn on")

    def cells(self) -> SparseCells:
        return SparseCells.of(self._cells, *self._box[:2])


def _waking(
    region: Region, cells: Mask, random: np.random.Generator, generations: int, *, gliders: bool = False
) -> Iterator[Cells]:
    """The whole picture, and then each generation."""
    due = (1 + _front(cells, random) * generations).astype(np.int16)
    woken = cells & (random.random(cells.shape) < WOKEN_SHARE)
    if gliders:
        _add_gliders(woken, due, cells, random)
    board = region.board(CONWAY, np.zeros(cells.shape, np.uint8), MAX_AGE)

    def frames() -> Iterator[Cells]:
        for generation in count():
            board.advance(1)
            if generation <= generations + 1:
                region.put(board, (woken & (due == generation)).view(np.uint8))
            yield np.where(cells & (due > generation), np.uint8(STANDING), region.cells_of(board))

    return frames()


def _front(cells: Mask, random: np.random.Generator) -> NDArray[np.float64]:
    """When it reaches each place, from 0 to 1. It closes in on the middle, where the subject is, with a wavy edge."""
    box = bounding_box(cells.view(np.uint8)) or Box(0, 0, 1, 1)
    rows, columns = np.indices(cells.shape)
    x = (columns - box.left) / box.width - random.uniform(0.35, 0.65)
    y = (rows - box.top) / box.height - random.uniform(0.35, 0.55)
    first, second = random.uniform(0, 2 * np.pi, 2)
    waves = np.sin(9 * x + 2 * np.sin(7 * y + first)) + np.sin(11 * y + 2 * np.sin(8 * x + second))
    field = 0.035 * waves - np.hypot(x, y)
    low, high = (field[cells].min(), field[cells].max()) if cells.any() else (0, 0)
    return np.asarray(np.clip((field - low) / max(high - low, 1e-9), 0, 1))


def _add_gliders(woken: Mask, due: NDArray[np.int16], cells: Mask, random: np.random.Generator) -> None:
    """They set out from just beyond the picture's edge, and outrun the rest."""
    near = cells
    for _ in range(GLIDER_DISTANCE):
        inner, near = near, grown(near)
    free = np.pad((near & ~inner)[1:-1, 1:-1], 1)
    places = np.argwhere(free)
    middle_y, middle_x = places.mean(axis=0) if len(places) else (0, 0)
    for y, x in random.permutation(places).tolist():
        if free[y, x]:
            spot = Box(x - 1, y - 1, 3, 3)
            woken[spot.slices] = GLIDER[:: 1 if y > middle_y else -1, :: 1 if x > middle_x else -1]
            due[spot.slices] = due[y, x]
            free[max(y - GLIDER_SPACING, 0) : y + GLIDER_SPACING, max(x - GLIDER_SPACING, 0) : x + GLIDER_SPACING] = 0
