"""What a canvas is given to draw: cell images and overlays, one over another. Equal layers make equal pictures."""

from dataclasses import dataclass, field, replace
from itertools import count
from typing import NamedTuple

import numpy as np

from lifesaver.engine.cells import Box
from lifesaver.paint.arithmetic import Bytes, Colors, F, Floats
from lifesaver.paint.color.colors import Rgb
from lifesaver.paint.depth.slant import Slant
from lifesaver.paint.forms import DENSITY_SHAPE, CellShape
from lifesaver.rules.lattice import SQUARE, Lattice

# A texel is 0xSSRRGGBB: a color, a size from 0 to FULL_SIZE, and whether the cell is hollow.
SIZE_SHIFT, FULL_SIZE, HOLLOW_SHIFT = 24, 127, 31
# A cell's timing is 0xSSAATTTT: its state, its age, and the millisecond at which it was last born or died.
STATE_SHIFT, AGE_SHIFT, SINCE = 24, 16, 0xFFFF

revisions = count(1)


class Placement(NamedTuple):
    """The pixel at which an image's corner lies, and the width and height of a texel in pixels."""

    left: float
    top: float
    across: float
    down: float

    def scaled(self, factor: float) -> "Placement":
        return Placement(*(factor * length for length in self))

    def from_texel(self, column: int, row: int) -> "Placement":
        return Placement(self.left + column * self.across, self.top + row * self.down, self.across, self.down)


AT_REST = Placement(0, 0, 0, 0)


@dataclass(frozen=True)
class Records:
    """What is known of each cell. It changes at most once a generation, and the cell's light at any time follows.

    The planes are its timing, its texel when fully lit, and perhaps the texel that it is turning from. One plane
    alone holds texels that need no shading. The first column is an even one.
    """

    planes: Colors = field(compare=False)  # Indexed [plane, row, column].
    revision: int
    source: int  # The same for all revisions of one image, so that a canvas can keep what it has made for that.

    @classmethod
    def of_texels(cls, texels: Colors, source: int = 0) -> "Records":
        return cls(texels[None], next(revisions), source or next(revisions))


class Shading(NamedTuple):
    """How records become texels. Times are in milliseconds."""

    now: F | float = 0
    stepped: F | float = 0  # When the last generation came,
    beat: F | float = 1  # and how long it is to the next.
    turning: F | float = 1  # How long a color takes to turn into another.
    ease: F | float = 1
    trail: F | float = 1
    paleness: F | float = 0  # Of the newborn.
    dimming: F | float = 0  # How much light the oldest have lost.
    ember_size: F | float = 0
    highlight: F | float = 255  # What the newborn pale toward.
    front: F | float = 1  # The exposure of cells that are new,
    body: F | float = 1  # and that of the rest.


@dataclass(slots=True)
class CellLayer:
    """Cells within `area`, and the background everywhere else."""

    records: Records
    window: Box  # The part of the records that is seen, or lights what is.
    place: Placement  # Of the records.
    lattice: Lattice
    shape: CellShape
    background: Rgb
    area: Box
    shading: Shading = Shading()
    glow: float = 0  # Its gain.
    aligned: bool = False  # Whether every pixel counts, so that a canvas may not draw it at a lower resolution.
    opacity: float = 1
    transparent: bool = False  # Whether the layers below show where this one has only its background.
    drift: Placement = AT_REST  # How the place
    fading: float = 0  # and the opacity change in a second, for a canvas that draws frames in between.
    slant: Slant | None = None  # A canvas without a GPU draws the layer flat all the same.
    measures: Floats | None = field(default=None, init=False, compare=False)  # Of its brightness, once they are known.

    def moved(self, dx: int, dy: int) -> "CellLayer":
        place = self.place._replace(left=self.place.left + dx, top=self.place.top + dy)
        return replace(self, place=place, area=self.area.moved(dx, dy))


@dataclass(frozen=True, eq=False)
class Overlay:
    """One color through a mask, which runs from 0 to 255 and must not change once it has been drawn."""

    mask: Bytes
    left: int
    top: int
    color: Rgb
    opacity: float = 1
    fading: float = 0  # As for a CellLayer.

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Overlay) or other.mask is not self.mask:
            return False
        return self._manner == other._manner

    @property
    def _manner(self) -> object:
        return self.left, self.top, self.color, self.opacity, self.fading

    @property
    def box(self) -> Box:
        return Box(self.left, self.top, self.mask.shape[1], self.mask.shape[0])

    def moved(self, dx: int, dy: int) -> "Overlay":
        return replace(self, left=self.left + dx, top=self.top + dy)

    def faded(self, opacity: float) -> "Overlay":
        return self if opacity == 1 else replace(self, opacity=self.opacity * opacity, fading=self.fading * opacity)


class Dimmer(NamedTuple):
    """Only as the last layer. It leaves that share of every pixel's light."""

    level: float

    def moved(self, dx: int, dy: int) -> "Dimmer":
        return self


Layer = CellLayer | Overlay | Dimmer

_NOTHING = Records.of_texels(np.zeros((3, 3), np.uint32))


def blank_layer(background: Rgb) -> CellLayer:
    return CellLayer(
        _NOTHING, Box(0, 0, 3, 3), Placement(0, 0, 1, 1), SQUARE, DENSITY_SHAPE, background, Box(0, 0, 0, 0)
    )
