"""A window's OpenGL context, and whether its driver is fit to draw the show."""

import ctypes
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import moderngl
import numpy as np
import pygame

from lifesaver.engine.cells import Box
from lifesaver.errors import LifesaverError
from lifesaver.hosts.sdl.video import sdl_library, sdl_window, start_video
from lifesaver.paint.forms import FORMS, shape_of
from lifesaver.paint.gpu.canvas import GpuCanvas
from lifesaver.paint.layers import FULL_SIZE, SIZE_SHIFT, CellLayer, Layer, Placement, Records
from lifesaver.rules.lattice import SQUARE

SOFTWARE_DRIVERS = "llvmpipe|softpipe|swrast|swiftshader|software|gdi generic|microsoft basic render"
ERROR_FLAGS = 8  # OpenGL keeps one for each kind of error, and gives them up one by one.
TEST_CELL = 8
TEST_COLORS = np.array([[0xFF0000, 0x00FF00, 0x0000FF], [0x808080, 0x102030, 0xFFFFFF], [0, 0xC06010, 0]], np.uint32)


def ask_for_opengl() -> None:
    """Say what kind of context the next windows are to have."""
    wanted = {
        pygame.GL_CONTEXT_MAJOR_VERSION: 3,
        pygame.GL_CONTEXT_MINOR_VERSION: 3,
        pygame.GL_CONTEXT_PROFILE_MASK: pygame.GL_CONTEXT_PROFILE_CORE,
        pygame.GL_CONTEXT_FLAGS: pygame.GL_CONTEXT_FORWARD_COMPATIBLE_FLAG,  # macOS gives 3.3 in no other way.
        pygame.GL_DEPTH_SIZE: 0,
        **dict.fromkeys((pygame.GL_RED_SIZE, pygame.GL_GREEN_SIZE, pygame.GL_BLUE_SIZE), 8),
    }
    for attribute, value in wanted.items():
        pygame.display.gl_set_attribute(attribute, value)


class _Loader:
    """It finds GL's functions through SDL. moderngl's own way needs libGL.so from a development package."""

    def __init__(self, sdl: ctypes.CDLL) -> None:
        self._sdl = sdl

    def load_opengl_function(self, name: str) -> int:
        return int(self._sdl.SDL_GL_GetProcAddress(name.encode()) or 0)

    def release(self) -> None:
        pass


class GlContext:
    """OpenGL on a window that was opened for it."""

    def __init__(self, window: pygame.Window) -> None:
        sdl = sdl_library()
        if not sdl:
            raise LifesaverError("SDL's library cannot be found")
        self._sdl, self._window = sdl, sdl_window(window)
        # pygame makes a context for each window, but only the newest can be found.
        is_current = sdl.SDL_GL_GetCurrentWindow() == self._window.value
        self._is_own = not is_current
        self._context = ctypes.c_void_p(
            sdl.SDL_GL_GetCurrentContext() if is_current else sdl.SDL_GL_CreateContext(self._window)
        )
        self.make_current()
        moderngl.init_context(_Loader(sdl))
        self._gl = moderngl.get_context()
        self.driver = str(self._gl.info["GL_RENDERER"])
        for _ in range(ERROR_FLAGS):  # moderngl has asked for values of OpenGL 4, which a good 3.3 driver refuses.
            if self._gl.error == "GL_NO_ERROR":
                break
        self._canvas: GpuCanvas | None = None
        self._size = 0, 0
        self._width, self._height = (ctypes.c_int * 1)(), (ctypes.c_int * 1)()

    def make_current(self) -> None:
        if not self._context or self._sdl.SDL_GL_MakeCurrent(self._window, self._context):
            raise LifesaverError(f"there is no OpenGL context ({pygame.get_error()})")

    @property
    def canvas(self) -> GpuCanvas:
        self._canvas = self._canvas or GpuCanvas(self._gl)
        return self._canvas

    def check(self, *, strict: bool) -> None:
        """Raises if the driver has failed. If `strict`, it must be a GPU's, and draw a test frame right."""
        if strict and re.search(SOFTWARE_DRIVERS, self.driver, re.IGNORECASE):
            raise LifesaverError(f"{self.driver} is a software driver")
        canvas = self.canvas
        if strict and not _draws_right(canvas):
            raise LifesaverError(f"{self.driver} drew the test frame wrongly")
        if (error := self._gl.error) != "GL_NO_ERROR":
            raise LifesaverError(f"{self.driver} reported {error}")

    def wait_for_display(self, waits: bool) -> None:
        self._sdl.SDL_GL_SetSwapInterval(int(waits))

    def refresh_rate(self) -> int:
        mode = (ctypes.c_int * 8)()  # An SDL_DisplayMode: the format, the width, the height, then the rate or 0.
        self._sdl.SDL_GetCurrentDisplayMode(self._sdl.SDL_GetWindowDisplayIndex(self._window), mode)
        return mode[3] or 60

    def new_timer_query(self) -> moderngl.Query:
        return self._gl.query(time=True)

    def drawable_size(self) -> tuple[int, int]:
        self._sdl.SDL_GL_GetDrawableSize(self._window, self._width, self._height)
        return self._width[0], self._height[0]

    def draw(self, layers: Sequence[Layer], size: tuple[int, int]) -> None:
        self.make_current()
        if size != self._size:
            self._size = size
            self._gl.screen.viewport = self._gl.screen.scissor = 0, 0, *size
        self.canvas.draw(layers, self._gl.screen, size)

    def draw_later(self, seconds: float) -> None:
        self.make_current()
        self.canvas.draw_later(seconds)

    def show(self) -> None:
        self._sdl.SDL_GL_SwapWindow(self._window)

    def close(self) -> None:
        if self._is_own:
            self._sdl.SDL_GL_DeleteContext(self._context)


@contextmanager
def hidden_context() -> Iterator[GlContext]:
    start_video()
    ask_for_opengl()
    window = pygame.Window("Trying OpenGL", (64, 64), hidden=True, opengl=True)
    try:
        yield GlContext(window)
    finally:
        window.destroy()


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
