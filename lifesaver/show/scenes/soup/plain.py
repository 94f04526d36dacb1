"""A plain soup in numpy alone, for the seconds until the kernels are compiled, and where they cannot be."""

import numpy as np

from lifesaver.engine.cells import Box, scatter
from lifesaver.paint import tints
from lifesaver.paint.arithmetic import Floats
from lifesaver.paint.brightness import TILES
from lifesaver.paint.colors import gradient, luminance, packed, visible_on
from lifesaver.paint.forms import FORMS, shape_of
from lifesaver.paint.layers import FULL_SIZE, SIZE_SHIFT, CellLayer, Layer, Placement, Texture
from lifesaver.paint.pixels import as_rgb
from lifesaver.rules.lattice import SQUARE, Array, Rect
from lifesaver.rules.life_like import CONWAY
from lifesaver.settings.schema import USUAL_DENSITY
from lifesaver.show.context import SceneContext
from lifesaver.show.endings import DULL_SHARE

MOST_ROWS = 180
FASTEST = 20
LONGEST_SECONDS = 90
TRAIL = (0.0, 0.04, 0.08, 0.14, 0.24, 1.0)  # Brightness, from long dead to alive.


class PlainSoup:
    """It stands in for a Scene."""

    title = "plain soup"
    is_moving = False
    can_fade_out = True

    def __init__(self, context: SceneContext) -> None:
        settings, look, area = context.settings, context.look(), context.area
        self.look, rule = look, settings.life_rule
        tables = rule.tables() if rule.lattice is SQUARE else ()
        self._table = np.frombuffer((tables if len(tables) == 1 else CONWAY.tables())[0], np.uint8)
        size = max(context.cell_size, min(area.width, area.height) // MOST_ROWS)
        columns, rows = area.width // size, area.height // size
        count = settings.cells or round(columns * rows * (settings.density or USUAL_DENSITY) / 100)
        self._cells = scatter(context.random, columns, rows, count)
        self._warmth = self._cells * np.uint8(len(TRAIL) - 1)
        self._cooling = 1 if look.trails else len(TRAIL)

        waves = tints.waves(context.random, Rect(0, 0, columns, rows))
        hues = visible_on(look.background, gradient(look.palette, waves(np.arange(columns), np.arange(rows)[:, None])))
        self._lit = (np.array(look.color) if look.coloring == "single" else hues) - np.array(look.background)
        form = FORMS["rounded" if FORMS[look.form].flows else look.form]
        self._shape = shape_of(form, SQUARE, size, aligned=True)
        left, top = area.left + (area.width - columns * size) // 2, area.top + (area.height - rows * size) // 2
        self._board = Box(left, top, columns * size, rows * size)
        corner = size + self._shape.offset  # The texels have a border of one.
        self._place = Placement(left - corner, top - corner, size, size)

        self.frames_needed = self._speed = min(settings.speed, FASTEST)
        self._owed = 0.0
        self._seconds_left = min(max(settings.scene_seconds or LONGEST_SECONDS, 1), LONGEST_SECONDS)

    @property
    def over(self) -> bool:
        return self._seconds_left <= 0

    def advance(self, seconds: float, pace: float = 1) -> None:
        self._seconds_left -= seconds
        due, self._owed = divmod(self._owed + seconds * self._speed * pace + 1e-6, 1)
        for _ in range(int(due)):
            self._step()

    def _step(self) -> None:
        before = self._cells
        rows, columns = before.shape
        padded = np.pad(before, 1, mode="wrap")
        neighborhood: Array = np.zeros(before.shape, np.uint16)
        for dy, dx in np.ndindex(3, 3):
            neighborhood = neighborhood << 1 | padded[dy : dy + rows, dx : dx + columns]
        self._cells = self._table[neighborhood]
        cooled = np.maximum(self._warmth, self._cooling) - self._cooling
        self._warmth = np.where(self._cells, np.uint8(len(TRAIL) - 1), cooled)
        if np.count_nonzero(before != self._cells) < DULL_SHARE * before.size:
            self._seconds_left = min(self._seconds_left, 3)

    def layers(self, opacity: float = 1) -> list[Layer]:
        brightness = np.take(TRAIL, self._warmth)[..., None]
        colors = packed(np.array(self.look.background) + self._lit * brightness)
        texels = np.pad(colors | FULL_SIZE << SIZE_SHIFT, 1)
        cells = Texture(texels, self._place)
        return [CellLayer(cells, None, SQUARE, self._shape, self.look.background, self._board, True, opacity)]

    def brightness(self, layer: CellLayer) -> Floats:
        levels = luminance(as_rgb(layer.cells.texels).astype(float))
        for _ in range(2):
            starts = np.arange(TILES) * len(levels) // TILES
            levels = np.add.reduceat(levels, starts).T / np.maximum(np.diff(starts, append=len(levels)), 1)
        return levels.astype(np.float32)
