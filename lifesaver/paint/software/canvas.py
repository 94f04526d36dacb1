"""The software canvas. It draws into a buffer without knowing whose, and redraws only what changed."""

import math
from collections.abc import Callable, Sequence
from itertools import zip_longest

import numpy as np

from lifesaver.jit import kernels_ready
from lifesaver.paint.color.colors import Rgb, is_light
from lifesaver.paint.forms import SQUARE_OUTLINE, stamp
from lifesaver.paint.layers import CellLayer, Dimmer, Layer, Overlay
from lifesaver.paint.pixels import Damage, Pixels, damage, pixel_of, whole, within_rows
from lifesaver.paint.software.boxes import Target, draw_boxes, lay_mask
from lifesaver.paint.software.damage import DirtyTiles
from lifesaver.paint.software.glow import GLOW_STEPS
from lifesaver.paint.software.rows import Grid, Style, Tile, new_scratch
from lifesaver.paint.software.texels import Texels

MOST_SHARP_PIXELS = 2560 * 1600  # A larger picture is drawn at half size and doubled.
MOST_SHARP_IN_A_ZOOM = 1600 * 900  # So is one larger than this, while it zooms too fast for the eye to tell.
QUICK_ZOOM = 12  # Pixels by which a zoom moves its corners in a frame.
SMALLEST_HALVED_OUTLINE = 6  # Pixels. Smaller ones would shimmer at half size.
MOST_PIXELS_IN_A_BAND = 2**22  # More would take so long to draw that a key could go unheard.
MOST_COMPARED = 2**22  # Texels. A copy of more takes much memory, and cells so small change everywhere.
GLOW_TOLERANCE = 3 * GLOW_STEPS // 2  # A smaller change in the glow cannot be seen, and is not drawn.


class SoftwareCanvas:
    def __init__(self, pixels: Pixels, *, may_halve: bool = False) -> None:
        """The canvas counts on the pixels staying as it leaves them."""
        self.pixels = pixels
        height, width = pixels.shape
        self._may_halve = may_halve and width % 2 == height % 2 == 0
        self._is_halved_for_zoom = False
        self._whole = damage([whole(pixels)])
        self._dirty = DirtyTiles(width, height)
        self._layers: Sequence[Layer] = ()  # Those that the pixels show.
        self._texels: dict[int, Texels] = {}  # By the source of their records.
        self._layout: object = None  # Of a lone layer of cells,
        self._shown: tuple[Pixels, ...] = ()  # and its texels and glow as they were drawn.
        self._scratch = new_scratch()
        self._stamped: object = None
        self._light = 256  # Each layer is dimmed as it is written, which spares a pass over the picture.

    def draw(self, layers: Sequence[Layer], may_go_on: Callable[[], bool] = lambda: True) -> Damage:
        """The first layer is one of cells, and opaque. Returns the boxes that changed.

        Between the bands of a large picture it asks whether it `may_go_on`. If not, there is nothing to show.
        """
        if layers == self._layers and not self._is_halved_for_zoom:
            return damage()
        cell_layers = [layer for layer in layers if isinstance(layer, CellLayer)]
        self._light = round(256 * layers[-1].level) if isinstance(layers[-1], Dimmer) else 256
        if not kernels_ready():
            _draw_without_kernels(self.pixels, cell_layers[-1], self._light)
            self._layers, self._layout = layers, None
            return self._whole
        self._texels = {each.records.source: self._texels.get(each.records.source) or Texels() for each in cell_layers}
        for layer in cell_layers:
            self._texels[layer.records.source].update(layer)
        may_halve = self._may_halve and self.pixels.size > MOST_SHARP_IN_A_ZOOM and len(cell_layers) == 1
        self._is_halved_for_zoom = may_halve and bool(self._layers) and _zooms_quickly(self._layers[0], cell_layers[0])
        boxes = self._changes(cell_layers, layers)
        self._layers = ()
        for number, band in enumerate(self._bands(boxes)):
            if number and not may_go_on():
                self._layout = None
                return damage()
            for each in layers if len(band) else ():
                if isinstance(each, Overlay):
                    self._lay(each, band)
                elif isinstance(each, CellLayer):
                    self._draw_cells(each, band)
        self._layers = layers
        return boxes

    def _bands(self, boxes: Damage) -> list[Damage]:
        if self.pixels.size <= MOST_PIXELS_IN_A_BAND:
            return [boxes]
        height, width = self.pixels.shape
        rows = max(MOST_PIXELS_IN_A_BAND // width // 2, 1) * 2  # Even, for a picture that is doubled.
        return [within_rows(boxes, top, top + rows) for top in range(0, height, rows)]

    def _changes(self, cell_layers: Sequence[CellLayer], layers: Sequence[Layer]) -> Damage:
        """Brings what is shown up to date too."""
        layer, texels = cell_layers[0], self._texels[cell_layers[0].records.source]
        sizes = texels.cells.shape, texels.glow.shape if layer.glow else None
        layout = sizes, texels.place, layer.lattice, layer.shape, layer.background, layer.area, layer.aligned
        was, self._layout = (
            self._layout,
            (layout, self._light, self._is_halved_for_zoom) if len(cell_layers) == 1 else None,
        )
        if self._layout != was or not self._layout or texels.cells.size > MOST_COMPARED:
            self._shown = ()
            return self._whole
        if not self._shown:  # Only now, since a camera that moves would have no use for the copies.
            self._shown = texels.cells.copy(), texels.glow.copy()
            return self._whole
        spread = (layer.shape.method < SQUARE_OUTLINE) + layer.lattice.stagger
        self._dirty.mark_changes(texels.cells, self._shown[0], texels.place, spread)
        if layer.glow:
            self._dirty.mark_changes(texels.glow, self._shown[1], texels.glow_place, 0.5, GLOW_TOLERANCE)
        for old, new in zip_longest(self._layers[1:], layers[1:]):
            for overlay in (old, new) if old != new else ():
                if isinstance(overlay, Overlay):
                    self._dirty.mark(overlay.box)
        return self._dirty.take()

    def _draw_cells(self, layer: CellLayer, boxes: Damage) -> None:
        is_coarse = self._is_halved_for_zoom or (self._may_halve and self.pixels.size > MOST_SHARP_PIXELS)
        scale = 2 if is_coarse and not layer.aligned else 1
        texels, shape, background = self._texels[layer.records.source], layer.shape, pixel_of(layer.background)
        cells, glow = self._shown or (texels.cells, texels.glow)
        style = Style(
            shape.method, shape.reach / scale, shape.corner, shape.wall / scale, shape.hollow, shape.area, shape.fill,
            1 + layer.lattice.staggered, background, is_light(layer.background),
        )  # fmt: skip
        if style != self._stamped:
            self._stamped = style
            self._scratch.known_stamps.fill(0)
        target = Target(
            self.pixels,
            self.pixels.shape[1],
            scale,
            round(256 * layer.opacity),
            _dimmed(layer.background, self._light) if layer.transparent else -1,
            self._light,
        )
        draw_boxes(
            target, boxes, Tile(*(length // scale for length in layer.area)),
            Grid(cells, cells.shape[1], cells.shape[0], *texels.place.scaled(1 / scale)),
            Grid(glow, glow.shape[1], glow.shape[0] if layer.glow else 0, *texels.glow_place.scaled(1 / scale)),
            style, self._scratch,
        )  # fmt: skip

    def _lay(self, overlay: Overlay, boxes: Damage) -> None:
        target = Target(self.pixels, self.pixels.shape[1], 1, round(256 * overlay.opacity), -1)
        lay_mask(target, boxes, overlay.mask, Tile(*overlay.box), _dimmed(overlay.color, self._light))


def _zooms_quickly(before: Layer, now: CellLayer) -> bool:
    if not isinstance(before, CellLayer) or before.records.source != now.records.source:
        return False
    if now.shape.method >= SQUARE_OUTLINE and now.place.down < SMALLEST_HALVED_OUTLINE:
        return False
    return abs(now.place.down / before.place.down - 1) * math.hypot(*now.area[2:]) / 2 > QUICK_ZOOM


def _dimmed(color: Rgb, light: int) -> int:
    red, green, blue = color
    return pixel_of((red * light >> 8, green * light >> 8, blue * light >> 8))


def _draw_without_kernels(pixels: Pixels, layer: CellLayer, light: int) -> None:
    """It serves the plain soup alone: whole squares that lie on whole pixels, with no glow."""
    pixels.fill(_dimmed(layer.background, light))
    seen = layer.area.overlap(whole(pixels))
    if not seen:
        return
    texels, place = layer.records.planes[0], layer.place
    size = round(place.down)
    columns, within = np.divmod(np.arange(seen.left, seen.right) - round(place.left + layer.shape.offset), size)
    stencil = stamp(layer.shape, size)[:, within] > 0.43
    colors = ((texels & 0xFF00FF) * light >> 8 & 0xFF00FF | (texels & 0xFF00) * light >> 8 & 0xFF00)[:, columns]
    top = round(place.top + layer.shape.offset)
    for y in range(seen.top, min(seen.top + size, seen.bottom)):
        first, line = divmod(y - top, size)
        lines = pixels[y : seen.bottom : size, seen.left : seen.right]
        np.copyto(lines, colors[first : first + len(lines)], where=stencil[line])
