"""An OpenGL context with no window. This imports little, since a starting saver waits for `print_driver_name`."""

import os
import sys
from contextlib import suppress
from typing import Any, NoReturn

import moderngl

from lifesaver.errors import LifesaverError

MOST_DEVICES = 8

# A library's name without a version belongs to a development package. libOpenGL, unlike libGL, needs no X11.
# EGL lists the GPUs before the software driver, even those that it cannot open.
_EGL: list[dict[str, Any]] = [
    {"backend": "egl", "libegl": "libEGL.so.1", "libgl": library, "device_index": device}
    for device in range(MOST_DEVICES)
    for library in ("libOpenGL.so.0", "libGL.so.1")
]
_GLX: list[dict[str, Any]] = [{"libgl": "libGL.so.1", "libx11": "libX11.so.6"}]
_CGL_OR_WGL: list[dict[str, Any]] = [{}]


def standalone_context(*, like_a_window: bool = False) -> moderngl.Context:
    """An X server may give its windows another driver than the machine's best."""
    glx = _GLX if os.environ.get("DISPLAY") else []
    on_linux = glx if like_a_window and glx and not os.environ.get("WAYLAND_DISPLAY") else _EGL + glx
    for way in on_linux if sys.platform == "linux" else _CGL_OR_WGL:
        with suppress(Exception):
            return moderngl.create_context(standalone=True, **way)
    raise LifesaverError("there is no driver for OpenGL 3.3")


def print_driver_name() -> NoReturn:
    """It prints nothing if there is no driver."""
    with suppress(LifesaverError):
        os.write(1, str(standalone_context(like_a_window=True).info["GL_RENDERER"]).encode())
    os._exit(0)  # A driver may crash as it is unloaded, which the saver never does to it.
