"""What stands in for a CellImage where there are no kernels: one whole region, in squares of whole pixels."""

from dataclasses import replace

import numpy as np

from lifesaver.engine.cells import Box
from lifesaver.engine.universe import Readable
from lifesaver.paint.camera import Ahead, Camera
from lifesaver.paint.color.colors import gradient, packed, visible_on
from lifesaver.paint.color.tints import Tints
from lifesaver.paint.forms import FORMS, shape_of
from lifesaver.paint.layers import FULL_SIZE, SIZE_SHIFT, CellLayer, Placement, Records, revisions
from lifesaver.paint.look import Look
from lifesaver.paint.pixels import pixel_of
from lifesaver.rules.lattice import SQUARE
from lifesaver.rules.region import Region

TRAIL = (0.0, 0.04, 0.08, 0.14, 0.24, 0.5, 1.0)  # Brightness, from long dead, through any state above 1, to alive.


class PlainImage:
    is_animated = is_adapting = False
    turnover = beat = 0

    def __init__(self, region: Region, look: Look, tints: Tints) -> None:
        self.look, self.texel_count = look, region.width * region.height
        self._region = region
        x, y = np.arange(region.width) * region.lattice.pitch, np.arange(region.height)[:, None]
        hues = visible_on(look.background, gradient(look.palette, tints(x, y)))
        self._lit = (np.array(look.color) if look.coloring == "single" else hues) - np.array(look.background)
        self._source = next(revisions)
        self._warmth = np.zeros((region.height, region.width), np.uint8)

    def observe(self, universe: Readable, generations: int = 1, ago: float = 0) -> None:
        region, hottest = self._region, len(TRAIL) - 1
        cells = region.drawn(universe.read(region.unwrapped.frame))
        cooled = np.clip(self._warmth, 1, hottest - 1) - 1 if self.look.trails else 0
        self._warmth = np.where(cells, hottest - (cells > 1), cooled).astype(np.uint8)
        colors = packed(np.array(self.look.background) + self._lit * np.take(TRAIL, self._warmth)[..., None])
        texels = np.pad(colors | FULL_SIZE << SIZE_SHIFT, 1, constant_values=pixel_of(self.look.background))
        self._records = Records.of_texels(texels, self._source)

    def aim(self, camera: Camera, area: Box, ahead: Ahead | None = None) -> None:
        size, (rows, columns) = round(camera.zoom), self._warmth.shape
        form = FORMS["rounded" if FORMS[self.look.form].flows else self.look.form]
        self._shape = shape_of(form, SQUARE, size, aligned=True)
        left, top = area.left + (area.width - columns * size) // 2, area.top + (area.height - rows * size) // 2
        self._board = Box(left, top, columns * size, rows * size)
        corner = size + self._shape.offset  # The texels have a border of one.
        self._place = Placement(left - corner, top - corner, size, size)

    def advance(self, seconds: float, speed: float) -> None:
        """Nothing changes between generations."""

    def forget(self) -> None:
        """It is too small for that to matter."""

    def layers(self, opacity: float = 1, fading: float = 0) -> list[CellLayer]:
        window = Box(0, 0, self._region.width + 2, self._region.height + 2)
        layer = CellLayer(self._records, window, self._place, SQUARE, self._shape, self.look.background, self._board)
        return [replace(layer, aligned=True, opacity=opacity, fading=fading)]
