"""What a canvas is given to draw: cell images and overlays, one over another."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from lifesaver.engine.cells import Box
from lifesaver.paint.arithmetic import Bytes, Colors
from lifesaver.paint.color.colors import Rgb
from lifesaver.paint.forms import DENSITY_SHAPE, Shape
from lifesaver.rules.lattice import SQUARE, Lattice

# A texel is 0xSSRRGGBB: a cell's color now, its size from 0 to FULL_SIZE, and whether it is hollow.
SIZE_SHIFT, FULL_SIZE, HOLLOW_SHIFT = 24, 127, 31

# A glow texel has ten bits each of red, green and blue: how much light it adds, which may be negative.
GLOW_ZERO, GLOW_STEPS = 512, 4
NO_GLOW = GLOW_ZERO << 20 | GLOW_ZERO << 10 | GLOW_ZERO


class Placement(NamedTuple):
    """The pixel at which an image's corner lies, and the width and height of a texel in pixels."""

    left: float
    top: float
    across: float
    down: float

    def scaled(self, factor: float) -> "Placement":
        return Placement(*(factor * length for length in self))


class Texture(NamedTuple):
    texels: Colors  # Indexed [row, column].
    place: Placement
    revision: int = 0  # Unless it is 0, textures of one revision have the same texels.

    def moved(self, dx: int, dy: int) -> "Texture":
        return self._replace(place=self.place._replace(left=self.place.left + dx, top=self.place.top + dy))

    def is_newer_than(self, revision: int) -> bool:
        return not self.revision or self.revision != revision


@dataclass(frozen=True, eq=False)
class CellLayer:
    """Cells within `area`, and the background everywhere else. The first column of `cells` is an even one."""

    cells: Texture
    glow: Texture | None
    lattice: Lattice
    shape: Shape
    background: Rgb
    area: Box
    aligned: bool = False  # Whether every pixel counts, so that a canvas may not draw it at a lower resolution.
    opacity: float = 1
    transparent: bool = False  # Whether the layers below show where this one has only its background.

    @property
    def layout(self) -> tuple[object, ...]:
        """Equal for two opaque layers that differ in their texels alone."""
        cells = self.cells.texels.shape, self.cells.place
        glow = self.glow and (self.glow.texels.shape, self.glow.place)
        return cells, glow, self.lattice, self.shape, self.background, self.area, self.aligned

    def moved(self, dx: int, dy: int) -> "CellLayer":
        glow = self.glow and self.glow.moved(dx, dy)
        return replace(self, cells=self.cells.moved(dx, dy), glow=glow, area=self.area.moved(dx, dy))


@dataclass(frozen=True, eq=False)
class Overlay:
    """One color through a mask, which runs from 0 to 255 and must not change once it has been drawn."""

    mask: Bytes
    left: int
    top: int
    color: Rgb
    opacity: float = 1

    @property
    def box(self) -> Box:
        return Box(self.left, self.top, self.mask.shape[1], self.mask.shape[0])

    def moved(self, dx: int, dy: int) -> "Overlay":
        return replace(self, left=self.left + dx, top=self.top + dy)

    def faded(self, opacity: float) -> "Overlay":
        return replace(self, opacity=self.opacity * opacity)


Layer = CellLayer | Overlay


def blank_layer(background: Rgb) -> CellLayer:
    nothing = Texture(np.zeros((3, 3), np.uint32), Placement(0, 0, 1, 1))
    return CellLayer(nothing, None, SQUARE, DENSITY_SHAPE, background, Box(0, 0, 0, 0))
