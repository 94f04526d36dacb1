"""The software canvas. It draws into a buffer without knowing whose, and redraws only what changed."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import zip_longest

import numpy as np

from lifesaver.jit import kernels_ready
from lifesaver.paint.color.colors import is_light
from lifesaver.paint.forms import SQUARE_OUTLINE, stamp
from lifesaver.paint.layers import GLOW_STEPS, CellLayer, Layer, Overlay, Placement, Texture
from lifesaver.paint.pixels import Damage, Pixels, damage, pixel_of, whole, within_rows
from lifesaver.paint.software.boxes import draw_boxes, lay_mask
from lifesaver.paint.software.damage import DirtyTiles
from lifesaver.paint.software.tables import new_scratch

MOST_SHARP_PIXELS = 2560 * 1600  # A larger picture is drawn at half size and doubled.
MOST_PIXELS_IN_A_BAND = 2**22  # More would take so long to draw that a key could go unheard.
GLOW_TOLERANCE = 3 * GLOW_STEPS // 2  # A smaller change in the glow cannot be seen, and is not drawn.

_NO_GLOW = Texture(np.zeros((1, 1), np.uint32), Placement(0, 0, 1, 1))


class SoftwareCanvas:
    def __init__(self, pixels: Pixels, *, may_halve: bool = False) -> None:
        """The canvas counts on the pixels staying as it leaves them."""
        self.pixels = pixels
        height, width = pixels.shape
        self._halves = may_halve and pixels.size > MOST_SHARP_PIXELS and width % 2 == height % 2 == 0
        self._whole = damage([whole(pixels)])
        self._dirty = DirtyTiles(width, height, 2 if self._halves else 1)
        self._shown: CellLayer | None = None
        self._glow_revision = 0
        self._overlays: list[Overlay] = []
        self._scratch = new_scratch()

    def draw(self, layers: Sequence[Layer], may_go_on: Callable[[], bool] = lambda: True) -> Damage:
        """The first layer is one of cells, and opaque. Returns the boxes that changed.

        Between the bands of a large picture it asks whether it `may_go_on`. If not, there is nothing to show.
        """
        first, *rest = layers
        assert isinstance(first, CellLayer)
        if not kernels_ready():
            _draw_without_kernels(self.pixels, first)
            return self._whole
        overlays = [layer for layer in rest if isinstance(layer, Overlay)]
        is_alone = len(overlays) == len(rest)
        if is_alone and self._shown and first.layout == self._shown.layout:
            boxes = self._changes(first, self._shown, overlays)
            first = self._shown
        else:
            boxes = self._whole
            self._shown = None  # So that two copies are never held at once.
            if is_alone:
                self._shown = _copied(first)
        self._overlays = overlays
        for number, band in enumerate(self._bands(boxes)):
            if number and not may_go_on():
                self._shown = None
                return damage()
            self._draw_layers([first, *rest], band)
        return boxes

    def _bands(self, boxes: Damage) -> list[Damage]:
        if self.pixels.size <= MOST_PIXELS_IN_A_BAND:
            return [boxes]
        height, width = self.pixels.shape
        rows = max(MOST_PIXELS_IN_A_BAND // width // 2, 1) * 2  # Even, for a picture that is doubled.
        return [within_rows(boxes, top, top + rows) for top in range(0, height, rows)]

    def _draw_layers(self, layers: Sequence[Layer], boxes: Damage) -> None:
        for layer in layers:
            if isinstance(layer, Overlay):
                self._lay(layer, boxes)
            elif len(boxes):
                self._draw_cells(layer, boxes)

    def _changes(self, layer: CellLayer, shown: CellLayer, overlays: Sequence[Overlay]) -> Damage:
        """Brings `shown` up to date too."""
        reach = 1 if layer.shape.method < SQUARE_OUTLINE else 0
        stagger = layer.lattice.stagger
        self._dirty.mark_changes(layer.cells, shown.cells.texels, (reach + stagger, reach + stagger))
        if layer.glow and shown.glow and layer.glow.is_newer_than(self._glow_revision):
            self._glow_revision = layer.glow.revision
            self._dirty.mark_changes(layer.glow, shown.glow.texels, (0.5, 0.5), GLOW_TOLERANCE)
        for old, new in zip_longest(self._overlays, overlays):
            if not (old and new and _appearance(old) == _appearance(new)):
                for overlay in filter(None, (old, new)):
                    self._dirty.mark(overlay.box)
        return self._dirty.take()

    def _draw_cells(self, layer: CellLayer, boxes: Damage) -> None:
        scale = 2 if self._halves and not layer.aligned else 1
        cells, glow, shape, area = layer.cells, layer.glow or _NO_GLOW, layer.shape, layer.area
        background = pixel_of(layer.background)
        skip = background if layer.transparent else -1
        body, cell_tables, haze, ints, line = self._scratch
        glow_rows, glow_columns = glow.texels.shape if layer.glow else (0, 0)
        rows, columns = cells.texels.shape
        draw_boxes(
            self.pixels, boxes, cells.texels, glow.texels, body, cell_tables, haze, ints, line,
            len(boxes), self.pixels.shape[1], scale, round(256 * layer.opacity), skip,
            area.left // scale, area.top // scale, area.right // scale, area.bottom // scale,
            columns, rows, *cells.place.scaled(1 / scale),
            glow_columns, glow_rows, *glow.place.scaled(1 / scale),
            shape.method, shape.reach / scale, shape.corner, shape.wall / scale, shape.hollow, shape.area, shape.fill,
            1 + layer.lattice.staggered, background, is_light(layer.background),
        )  # fmt: skip

    def _lay(self, overlay: Overlay, boxes: Damage) -> None:
        lay_mask(
            self.pixels, boxes, overlay.mask, len(boxes), self.pixels.shape[1],
            *overlay.box, pixel_of(overlay.color), round(256 * overlay.opacity),
        )  # fmt: skip


def _appearance(overlay: Overlay) -> tuple[object, ...]:
    return id(overlay.mask), overlay.box, overlay.color, round(256 * overlay.opacity)


def _copied(layer: CellLayer) -> CellLayer:
    cells = Texture(layer.cells.texels.copy(), layer.cells.place)
    glow = layer.glow and Texture(layer.glow.texels.copy(), layer.glow.place)
    return replace(layer, cells=cells, glow=glow)


def _draw_without_kernels(pixels: Pixels, layer: CellLayer) -> None:
    """It serves the plain soup alone: whole squares that lie on whole pixels, with no glow."""
    pixels.fill(pixel_of(layer.background))
    seen = layer.area.overlap(whole(pixels))
    if not seen:
        return
    texels, place = layer.cells.texels, layer.cells.place
    size = round(place.down)
    columns, within = np.divmod(np.arange(seen.left, seen.right) - round(place.left + layer.shape.offset), size)
    stencil = stamp(layer.shape, size)[:, within] > 0.43
    colors = texels[:, columns] & 0xFFFFFF
    top = round(place.top + layer.shape.offset)
    for y in range(seen.top, min(seen.top + size, seen.bottom)):
        first, line = divmod(y - top, size)
        lines = pixels[y : seen.bottom : size, seen.left : seen.right]
        np.copyto(lines, colors[first : first + len(lines)], where=stencil[line])
