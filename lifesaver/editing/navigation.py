"""Moving a camera as an editor does: by steps of zoom, and with cells found under the pointer."""

import math

import numpy as np

from lifesaver.engine.cells import Box
from lifesaver.paint.camera import Camera
from lifesaver.rules.lattice import Cell, Lattice, Point, Rect

FURTHEST_LEVEL = 100
ZOOMS = (*(2.0**-level for level in range(FURTHEST_LEVEL, 0, -1)), 1, 2, 3, 4, 5, 6, 8, 10, 12, 16, 20, 24, 32, 48, 64)


def zoomed(camera: Camera, steps: int, about: Point) -> Camera:
    """`about` is a point of the plane, which stays at its pixel."""
    index = min(max(ZOOMS.index(camera.zoom) + steps, 0), len(ZOOMS) - 1)
    return camera.zoomed(ZOOMS[index], about)


def fitted(rect: Rect, area: Box, largest: float) -> Camera:
    camera = Camera.fitting(rect, area, largest)
    return camera._replace(zoom=max((zoom for zoom in ZOOMS if zoom <= camera.zoom), default=ZOOMS[0]))


def shows(camera: Camera, area: Box, rect: Rect) -> bool:
    view = camera.view(area)
    return view.left <= rect.left and view.top <= rect.top and view.right >= rect.right and view.bottom >= rect.bottom


def cells_along(lattice: Lattice, start: Point, end: Point) -> list[Cell]:
    """Every cell between two points of the plane, however far the pointer jumped."""
    steps = max(math.ceil(4 * math.dist(start, end)), 1)
    points = np.linspace(start, end, steps + 1).tolist()
    return list(dict.fromkeys(lattice.cell_at((x, y)) for x, y in points))


def scale_in_words(zoom: float) -> str:
    if zoom >= 1:
        return f"{zoom:g} pixel{'s' if zoom > 1 else ''} a cell"
    level = -round(math.log2(zoom))
    return f"{2**level:,} cells a pixel" if level < 14 else f"2^{level} cells a pixel"
