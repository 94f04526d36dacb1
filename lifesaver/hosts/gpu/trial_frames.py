"""Small frames whose pictures are known, by which a driver is judged."""

from dataclasses import replace

import numpy as np

from lifesaver.engine.cells import Box
from lifesaver.paint.camera import Camera
from lifesaver.paint.depth.slant import Slant, Solids, Towers
from lifesaver.paint.depth.view import view_of
from lifesaver.paint.forms import FORMS, shape_of
from lifesaver.paint.gpu.canvas import GpuCanvas
from lifesaver.paint.layers import FULL_SIZE, SIZE_SHIFT, CellLayer, Placement, Records
from lifesaver.paint.pixels import as_rgb
from lifesaver.rules.lattice import SQUARE

CELL = 8
COLORS = np.array([[0xFF0000, 0x00FF00, 0x0000FF], [0x808080, 0x102030, 0xFFFFFF], [0, 0xC06010, 0]], np.uint32)
AREA = Box(0, 0, 3 * CELL, 3 * CELL)
LIT, DARK = 90, 45  # Of 255.


def _layer(colors: np.typing.NDArray[np.uint32]) -> CellLayer:
    records = Records.of_texels(colors | np.uint32(FULL_SIZE << SIZE_SHIFT))
    shape = shape_of(FORMS["circle"], SQUARE, CELL)
    return CellLayer(records, Box(0, 0, 3, 3), Placement(0, 0, CELL, CELL), SQUARE, shape, (0, 0, 0), AREA)


def draws_flat_cells(canvas: GpuCanvas) -> bool:
    picture = canvas.picture([_layer(COLORS)], AREA[2:])
    return np.array_equal(picture[CELL // 2 :: CELL, CELL // 2 :: CELL], COLORS) and not picture[::CELL, ::CELL].any()


def draws_depth(canvas: GpuCanvas) -> bool:
    """A green block, a green drop and a green tower must each be in the middle of a dark picture."""
    view = view_of(Camera(1.5, 1.5, CELL, tilt=0.2, relief=1), AREA)
    relief = Slant(view, (0,) * 16, FORMS["solid"], "#00ff00", Solids(np.array([[1, 1]], np.int16), 1))
    living, ended = np.array([[1, 1, 1, 9]], np.int16), np.zeros((1, 4), np.int16)
    towers = relief._replace(solids=None, towers=Towers(living, ended, 0, Box(0, 0, 3, 3), 2, 0, 0, 9, 1))
    for slant in relief, relief._replace(form=FORMS["liquid"]), towers:
        layer = replace(_layer(np.pad(COLORS[:1, 1:2], 1)), slant=slant)
        picture = as_rgb(canvas.picture([layer], AREA[2:]))
        red, green, _ = picture[AREA.height // 2, AREA.width // 2].tolist()
        if green < max(LIT, 1.3 * red) or picture[0, 0].max() > DARK:
            return False
    return True
