"""The GPU canvas with no window, whose pictures are read back: for files, the macOS pipe and the dialog."""

from collections.abc import Sequence

from lifesaver.hosts.gpu.opengl import Driver
from lifesaver.hosts.gpu.standalone import standalone_context
from lifesaver.paint.arithmetic import Colors
from lifesaver.paint.layers import Layer
from lifesaver.paint.pixels import Pixels


class Offscreen(Driver):
    """Each call raises if the driver has failed, or has no room for that size."""

    def __init__(self, *, strict: bool) -> None:
        """If `strict`, the driver must be one that the saver would take under `auto`."""
        super().__init__(standalone_context())
        self.check(strict=strict)

    def rgba(self) -> Colors:
        return self._checked(self.canvas.rgba())

    def picture(self, layers: Sequence[Layer], size: tuple[int, int]) -> Pixels:
        return self._checked(self.canvas.picture(layers, size))

    def _checked(self, pixels: Colors) -> Colors:
        self.check(strict=False)
        return pixels

    def close(self) -> None:
        self._gl.release()
