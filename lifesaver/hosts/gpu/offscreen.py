"""An OpenGL context with no window, whose pictures are read back: for files, the macOS pipe and the dialog."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

import moderngl

from lifesaver.errors import LifesaverError
from lifesaver.hosts.gpu.opengl import Driver
from lifesaver.paint.layers import Layer
from lifesaver.paint.pixels import Pixels

MOST_DEVICES = 8
# The names without a version belong to development packages. libGL needs X11's libraries, and libOpenGL does not.
GL_LIBRARIES = "libOpenGL.so.0", "libGL.so.1"


class Offscreen:
    def __init__(self, driver: Driver) -> None:
        self.driver = driver

    def picture(self, layers: Sequence[Layer], size: tuple[int, int]) -> Pixels:
        """Raises if the driver has failed, or has no room for that size."""
        pixels = self.driver.canvas.picture(layers, size)
        self.driver.check(strict=False)
        return pixels


def _standalone_context() -> moderngl.Context:
    if sys.platform != "linux":
        return moderngl.create_context(standalone=True)  # Through CGL or WGL.
    for device in range(MOST_DEVICES):  # EGL lists the GPUs before the software driver, even those that it cannot open.
        for library in GL_LIBRARIES:
            with suppress(Exception):
                wanted: dict[str, Any] = {"backend": "egl", "libegl": "libEGL.so.1", "libgl": library}
                return moderngl.create_context(standalone=True, **wanted | {"device_index": device})
    raise LifesaverError("EGL has no driver for OpenGL 3.3")


@contextmanager
def offscreen(*, strict: bool) -> Iterator[Offscreen]:
    """Raises if there is no driver or, if `strict`, none that the saver would take."""
    gl = _standalone_context()
    try:
        driver = Driver(gl)
        driver.check(strict=strict)
        yield Offscreen(driver)
    finally:
        gl.release()
