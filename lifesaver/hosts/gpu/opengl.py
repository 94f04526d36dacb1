"""Whether an OpenGL driver is fit to draw the show."""

from functools import cached_property

import moderngl

from lifesaver.errors import LifesaverError
from lifesaver.hosts.gpu.renderer import objection_to
from lifesaver.hosts.gpu.trial_frames import draws_depth, draws_flat_cells
from lifesaver.paint.gpu.canvas import GpuCanvas

ERROR_FLAGS = 8  # OpenGL keeps one for each kind of error, and gives them up one by one.


class Driver:
    """An OpenGL context, and the canvas that draws with it."""

    def __init__(self, gl: moderngl.Context) -> None:
        self._gl = gl
        self.name = str(self._gl.info["GL_RENDERER"])
        for _ in range(ERROR_FLAGS):  # moderngl has asked for values of OpenGL 4, which a good 3.3 driver refuses.
            if self._gl.error == "GL_NO_ERROR":
                break

    @cached_property
    def canvas(self) -> GpuCanvas:
        return GpuCanvas(self._gl)

    def check(self, *, strict: bool, depth: bool = True) -> None:
        """Raises if the driver has failed. If `strict`, it must be a GPU's, and draw the test frames right."""
        if strict and (objection := objection_to(self.name)):
            raise LifesaverError(objection)
        canvas = self.canvas
        if strict and not (draws_flat_cells(canvas) and (not depth or draws_depth(canvas))):
            raise LifesaverError(f"{self.name} drew the test frame wrongly")
        if (error := self._gl.error) != "GL_NO_ERROR":
            raise LifesaverError(f"{self.name} reported {error}")
