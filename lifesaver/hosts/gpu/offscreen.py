"""The GPU canvas with no window, whose pictures are read back: for files, the macOS pipe and the dialog."""

from collections.abc import Sequence

import moderngl
import numpy as np
from numpy.typing import NDArray

from lifesaver.hosts.gpu.opengl import Driver
from lifesaver.hosts.gpu.standalone import standalone_context
from lifesaver.paint.layers import Layer
from lifesaver.paint.pixels import Pixels


class Offscreen(Driver):
    """Each call raises if the driver has failed, or has no room for that size."""

    def __init__(self, *, strict: bool) -> None:
        """If `strict`, the driver must be one that the saver would take under `auto`."""
        super().__init__(standalone_context())
        self.check(strict=strict)
        self._target: moderngl.Framebuffer | None = None

    def draw(self, layers: Sequence[Layer], size: tuple[int, int]) -> None:
        if not self._target or self._target.size != size:
            old, self._target = self._target, self._gl.framebuffer(self._gl.renderbuffer(size))
            self._target.use()  # moderngl would go back to the old one, even once that is released.
            for unused in (*old.color_attachments, old) if old else ():
                unused.release()
            self._rows = np.empty(size[::-1], "<u4")
        self.canvas.draw(layers, self._target, size)

    def rgba(self) -> NDArray[np.uint32]:
        """What was last drawn, as a byte each of red, green, blue and 255."""
        assert self._target
        self._target.read_into(self._rows, components=4)
        self.check(strict=False)
        return self._rows[::-1] | np.uint32(0xFF000000)

    def picture(self, layers: Sequence[Layer], size: tuple[int, int]) -> Pixels:
        self.draw(layers, size)
        return self.rgba().byteswap(inplace=True) >> np.uint32(8)

    def close(self) -> None:
        self._gl.release()
