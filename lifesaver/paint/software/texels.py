"""A layer's texels and their glow, shaded from its records."""

import numpy as np

from lifesaver.jit import helper, kernel
from lifesaver.paint.arithmetic import HALF, Colors, F, color_of
from lifesaver.paint.glow import finest_level, widest_blur
from lifesaver.paint.layers import FULL_SIZE, HOLLOW_SHIFT, SIZE_SHIFT, STATE_SHIFT, CellLayer, Placement, Shading
from lifesaver.paint.pixels import pixel_of
from lifesaver.paint.shading import RUN, Planes, are_dark, lit_cell, planes_of
from lifesaver.paint.software.glow import Glow

GLOW_BEAT = 60  # Milliseconds. The glow changes too gently to need every frame.


@helper
def shaded_texel(planes: Planes, i: int, shading: Shading) -> int:
    red, green, blue, size, _ = lit_cell(planes, i, shading)
    hollow = planes.words[planes.color + i] & 1 << HOLLOW_SHIFT if planes.words[planes.timing + i] >> STATE_SHIFT else 0
    texel = color_of(red + HALF, green + HALF, blue + HALF) | np.int32(size * F(FULL_SIZE) + HALF) << SIZE_SHIFT
    return int(texel | hollow)


@kernel
def shade_cells(texels: Colors, planes: Planes, shading: Shading) -> None:
    assert len(texels) >= planes.columns * planes.rows
    assert len(planes.words) >= planes.before + (planes.rows - 1) * planes.stride + planes.columns
    for row in range(planes.rows):
        for first in range(0, planes.columns, RUN):
            source, target = row * planes.stride + first, row * planes.columns + first
            count = min(planes.columns - first, RUN)
            if are_dark(planes, source, count, shading):
                for i in range(count):
                    texels[target + i] = planes.background
            else:
                for i in range(count):
                    texels[target + i] = shaded_texel(planes, source + i, shading)


class Texels:
    """Those of one image. They are made again only if what they follow from has changed."""

    def __init__(self) -> None:
        self.cells = self.glow = np.zeros((0, 0), np.uint32)
        self._blur, self._glow_side = Glow(), 1
        self._shaded: object = None
        self._blurred: tuple[object, object, float] = None, None, 0

    def update(self, layer: CellLayer) -> None:
        records, window, now = layer.records, layer.window, float(layer.shading.now)
        self.place = layer.place.from_texel(window.left, window.top)
        shaded = records.revision, window, layer.shading
        if shaded != self._shaded:
            self._shaded = shaded
            if self.cells.shape != (window.height, window.width):
                self.cells = np.empty((window.height, window.width), np.uint32)
            if len(records.planes) == 1:
                self.cells[:] = records.planes[0][window.slices]
            else:
                shade_cells(self.cells, planes_of(layer), layer.shading)
        layout, source = (
            (window, widest_blur(self.place.down), finest_level(self.place.down)),
            (shaded, layer.glow, self.place.down),
        )
        is_due = source != self._blurred[1] and not 0 < now - self._blurred[2] < GLOW_BEAT
        if layer.glow and (is_due or layout != self._blurred[0]):
            self._blurred = layout, source, now
            self.glow, self._glow_side = self._blur.of(
                self.cells, self.place.down, pixel_of(layer.background), layer.glow
            )
        left, top, across, down = self.place
        self.glow_place = Placement(
            left, top - down * layer.lattice.stagger / 2, across * self._glow_side, down * self._glow_side
        )
