"""A plain soup in numpy alone, for the seconds until the kernels are compiled and where they cannot be."""

import numpy as np

from lifesaver.engine.cells import scatter
from lifesaver.engine.rule import CONWAY, Grid
from lifesaver.paint import forms, terrain
from lifesaver.paint.colors import gradient, packed
from lifesaver.paint.kernels import FULL
from lifesaver.paint.pixels import Damage, Pixels, damage, whole
from lifesaver.show.stage import Pacer, Stage
from lifesaver.show.verdict import DULL_SHARE

MOST_ROWS = 180
FASTEST = 20
LONGEST_SECONDS = 90
TRAIL = (0.0, 0.04, 0.08, 0.14, 0.24, 1.0)  # Brightness, from long dead to alive.


class PlainSoup:
    title = "plain soup"

    def __init__(self, stage: Stage) -> None:
        settings, look = stage.settings, stage.look()
        rule = settings.life_rule
        self._rule = CONWAY if rule.grid is Grid.HEX or rule.states > 2 else rule
        self._layout = layout = stage.layout(Grid.SQUARE, max(stage.cell_size, stage.area.height // MOST_ROWS))
        count = settings.cells or round(layout.columns * layout.rows * settings.density / 100)
        self._cells = scatter(stage.random, layout.columns, layout.rows, count)
        self._glow = self._cells * np.uint8(len(TRAIL) - 1)
        self._cooling = 1 if look.trails else len(TRAIL)

        hues = gradient(look.palette, terrain.waves(stage.random, layout.columns, layout.rows) / FULL)
        background = np.array(look.background, np.float64)
        self._background = packed(background)
        self._lit = (np.array(look.color) if look.coloring == "single" else hues) - background
        self._unlit = background
        self._stencil = np.tile(forms.mask(layout.tile, look.form) > 110, layout.columns)

        self._pacer = Pacer(min(settings.speed, FASTEST), look)
        self._seconds_left = min(settings.scene_seconds or LONGEST_SECONDS, LONGEST_SECONDS)
        self._canvas: Pixels | None = None
        self._stale = True
        self.over = False

    def advance(self, seconds: float) -> None:
        self._seconds_left -= seconds
        for _ in range(self._pacer.due(seconds, self._cells.size)):
            before = self._cells
            counts = sum(np.roll(before, (dy, dx), (0, 1)) for dx, dy in self._rule.grid.neighbors)
            fates = np.array([[n in counts for n in range(9)] for counts in (self._rule.birth, self._rule.survival)])
            self._cells = fates[before, counts].astype(np.uint8)
            cooled = np.maximum(self._glow, self._cooling) - self._cooling
            self._glow = np.where(self._cells, np.uint8(len(TRAIL) - 1), cooled)
            self._stale = True
            if np.count_nonzero(before != self._cells) < DULL_SHARE * before.size:
                self._seconds_left = min(self._seconds_left, 3)
        self.over = self._seconds_left <= 0

    def paint(self, pixels: Pixels) -> Damage:
        if pixels is not self._canvas:
            pixels.fill(self._background)
        elif not self._stale:
            return damage()
        self._canvas, self._stale = pixels, False
        size = self._layout.tile.height
        colors = packed(self._unlit + self._lit * np.take(TRAIL, self._glow)[..., None]).repeat(size, axis=1)
        board = pixels[self._layout.box.slices]
        for row in range(size):
            np.copyto(board[row::size], colors, where=self._stencil[row])
        return damage([whole(pixels)])
