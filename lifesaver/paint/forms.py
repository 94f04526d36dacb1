"""The forms of a cell, and how the software canvas draws them. gpu/shaders/forms.glsl has the same for the GPU."""

import math
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lifesaver.jit import helper
from lifesaver.paint.arithmetic import HALF, ZERO, F, larger, smaller, unit
from lifesaver.rules.lattice import Lattice

# How a cell is drawn. An outline is a distance function. The fields add up the cells near each pixel.
LIQUID_FIELD, AVERAGE_FIELD, SQUARE_OUTLINE, HEXAGON_OUTLINE, DIAMOND_OUTLINE = range(5)
NONE_HOLLOW, SOME_HOLLOW, ALL_HOLLOW = range(3)  # With SOME_HOLLOW, each texel says whether it is.

SMALLEST_OUTLINE = 4  # Pixels. Smaller outlines would shimmer while the zoom changes.
SMALLEST_ALIGNED_OUTLINE = 3
SMALLEST_ALIGNED_GAP = 6  # Pixels. In a smaller cell, a whole pixel of gap would take most of the light.
LIQUID_SURFACE = 0.33  # The field's value at the edge of the liquid. A lone cell peaks at 0.56.
LIQUID_MIST = 0.3  # How much of its field shows outside the liquid.
LIQUID_RIM = 2.1  # How much more shows where it is shallow, which keeps its color even.
LIQUID_SWELLING = 1.3  # About how much more than their own places cells cover, as the liquid fills the gaps.


class Form(NamedTuple):
    corner: float = 0  # The radius of a corner, as a share of half the cell's width.
    hollow: bool = False
    outline: int = SQUARE_OUTLINE  # On hexagons, a square becomes a hexagon.

    @property
    def flows(self) -> bool:
        return self.outline == LIQUID_FIELD


FORMS = {
    "solid": Form(),
    "outlined": Form(hollow=True),
    "rounded": Form(corner=0.55),
    "circle": Form(corner=1),
    "diamond": Form(outline=DIAMOND_OUTLINE),
    "liquid": Form(outline=LIQUID_FIELD),
}


@helper
def square_distance(x: F, y: F, reach: F, corner: F) -> F:
    radius = larger(reach * corner, HALF)
    across, down = x - reach + radius, y - reach + radius
    beyond = F(math.sqrt(larger(across, ZERO) ** 2 + larger(down, ZERO) ** 2))
    return F(beyond + smaller(larger(across, down), ZERO) - radius)


@helper
def hexagon_distance(x: F, y: F, reach: F, corner: F) -> F:
    """Its corners are trimmed by one circle, where a square has four."""
    sides = larger(y, F(0.8660254) * x + HALF * y) - reach
    return larger(sides, F(math.sqrt(x * x + y * y)) - reach * (F(1.3) - F(0.27) * F(math.sqrt(corner))))


@helper
def diamond_distance(x: F, y: F, reach: F) -> F:
    return F((x + y - reach) * F(0.7071068))


@helper
def outside_by(method: int, x: F, y: F, reach: F, corner: F) -> F:
    """For a point that is so far from a cell's middle. `reach` is half the cell's height."""
    if method == HEXAGON_OUTLINE:
        return hexagon_distance(x, y, reach, corner)
    if method == DIAMOND_OUTLINE:
        return diamond_distance(x, y, reach)
    return square_distance(x, y, reach, corner)


@helper
def coverage(method: int, x: F, y: F, reach: F, corner: F) -> F:
    """How much a cell covers of the pixel there."""
    return unit(HALF - outside_by(method, x, y, reach, corner))


class CellShape(NamedTuple):
    """A form at one zoom, in the numbers that a canvas draws it by. Lengths are in pixels."""

    method: int
    reach: float = 0
    corner: float = 0
    wall: float = 0
    hollow: int = NONE_HOLLOW
    offset: float = 0  # How far cells are moved left and up, so that a gap of one pixel is one sharp pixel.
    area: float = 1  # The share of its place that a whole cell's outline holds.
    fill: float = 1  # For AVERAGE_FIELD, how far cells have spread from that share to the whole place.


DENSITY_SHAPE = CellShape(AVERAGE_FIELD)


def shape_of(
    form: Form, lattice: Lattice, zoom: float, *, aligned: bool = False, some_hollow: bool = False
) -> CellShape:
    """An `aligned` camera keeps to whole pixels, so gaps can be whole pixels too."""
    smallest = SMALLEST_ALIGNED_OUTLINE if aligned else SMALLEST_OUTLINE
    if form.flows and zoom >= SMALLEST_ALIGNED_OUTLINE:
        return CellShape(LIQUID_FIELD)
    size = max(zoom, smallest)
    gap = _gap(size, aligned=aligned)
    reach = (size - gap) / 2
    wall = max(round(size / 8) if aligned else size / 8, 1)
    hole = max(reach - wall, 0) if form.hollow else 0
    area = 1 if form.flows else _area(form) * 4 * (reach**2 - hole**2) / size**2
    if zoom < smallest:
        fill = 1 if aligned else min((smallest - zoom) / 2, 1)
        return CellShape(AVERAGE_FIELD, area=area, fill=fill)
    method = HEXAGON_OUTLINE if lattice.staggered and form.outline == SQUARE_OUTLINE else form.outline
    offset = (1 - abs(gap % 2 - 1)) / 2
    hollow = ALL_HOLLOW if form.hollow else SOME_HOLLOW if some_hollow else NONE_HOLLOW
    return CellShape(method, reach, form.corner, wall, hollow, offset, area, fill=0)


def _gap(zoom: float, *, aligned: bool) -> float:
    if aligned and zoom < SMALLEST_ALIGNED_GAP:
        return 0
    if aligned:
        return max(round(zoom / 11), 1)
    return max(zoom / 12, 1)


@cache
def _area(form: Form) -> float:
    """The share of the square around it that the form's outline holds."""
    return float(stamp(CellShape(form.outline, 5.5, form.corner), 11).mean())


def stamp(shape: CellShape, size: int) -> NDArray[np.float64]:
    """The coverage of one whole cell, computed without a kernel."""
    if shape.method < SQUARE_OUTLINE:
        return np.ones((size, size))
    offsets = [F(abs(pixel + 0.5 + shape.offset - size / 2)) for pixel in range(size)]

    def filled(reach: float) -> NDArray[np.float64]:
        return np.array(
            [[coverage(shape.method, x, y, F(reach), F(shape.corner)) for x in offsets] for y in offsets], float
        )

    return filled(shape.reach) - filled(shape.reach - shape.wall) if shape.hollow == ALL_HOLLOW else filled(shape.reach)
