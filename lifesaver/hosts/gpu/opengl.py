"""Whether an OpenGL driver is fit to draw the show."""

import moderngl
import numpy as np

from lifesaver.engine.cells import Box
from lifesaver.errors import LifesaverError
from lifesaver.hosts.gpu.renderer import objection_to
from lifesaver.paint.forms import FORMS, shape_of
from lifesaver.paint.gpu.canvas import GpuCanvas
from lifesaver.paint.layers import FULL_SIZE, SIZE_SHIFT, CellLayer, Placement, Records
from lifesaver.rules.lattice import SQUARE

ERROR_FLAGS = 8  # OpenGL keeps one for each kind of error, and gives them up one by one.
TEST_CELL = 8
TEST_COLORS = np.array([[0xFF0000, 0x00FF00, 0x0000FF], [0x808080, 0x102030, 0xFFFFFF], [0, 0xC06010, 0]], np.uint32)


class Driver:
    """An OpenGL context, and the canvas that draws with it."""

    def __init__(self, gl: moderngl.Context) -> None:
        self._gl = gl
        self.name = str(self._gl.info["GL_RENDERER"])
        for _ in range(ERROR_FLAGS):  # moderngl has asked for values of OpenGL 4, which a good 3.3 driver refuses.
            if self._gl.error == "GL_NO_ERROR":
                break
        self._canvas: GpuCanvas | None = None

    @property
    def canvas(self) -> GpuCanvas:
        self._canvas = self._canvas or GpuCanvas(self._gl)
        return self._canvas

    def check(self, *, strict: bool) -> None:
        """Raises if the driver has failed. If `strict`, it must be a GPU's, and draw a test frame right."""
        if strict and (objection := objection_to(self.name)):
            raise LifesaverError(objection)
        canvas = self.canvas
        if strict and not _draws_right(canvas):
            raise LifesaverError(f"{self.name} drew the test frame wrongly")
        if (error := self._gl.error) != "GL_NO_ERROR":
            raise LifesaverError(f"{self.name} reported {error}")


def _draws_right(canvas: GpuCanvas) -> bool:
    side = TEST_CELL * len(TEST_COLORS)
    records, place = (
        Records.of_texels(TEST_COLORS | np.uint32(FULL_SIZE << SIZE_SHIFT)),
        Placement(0, 0, TEST_CELL, TEST_CELL),
    )
    shape = shape_of(FORMS["circle"], SQUARE, TEST_CELL)
    picture = canvas.picture(
        [CellLayer(records, Box(0, 0, 3, 3), place, SQUARE, shape, (0, 0, 0), Box(0, 0, side, side))], (side, side)
    )
    middles = picture[TEST_CELL // 2 :: TEST_CELL, TEST_CELL // 2 :: TEST_CELL]
    corners = picture[::TEST_CELL, ::TEST_CELL]
    return np.array_equal(middles, TEST_COLORS) and not corners.any()
