"""A window's OpenGL context."""

import ctypes
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager

import moderngl
import pygame

from lifesaver.errors import LifesaverError
from lifesaver.hosts.gpu.opengl import Driver
from lifesaver.hosts.sdl.video import sdl_library, sdl_window, start_video
from lifesaver.paint.layers import Layer


@contextmanager
def asking_for_opengl() -> Iterator[None]:
    """For the windows that are opened within."""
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
    with ExitStack() as stack:
        # The first window would load the driver too, but would hold up other threads meanwhile.
        if (sdl := sdl_library()) and sdl.SDL_GL_LoadLibrary(None) == 0:
            stack.callback(sdl.SDL_GL_UnloadLibrary)
        yield


class _Loader:
    """It finds GL's functions through SDL. moderngl's own way needs libGL.so from a development package."""

    def __init__(self, sdl: ctypes.CDLL) -> None:
        self._sdl = sdl

    def load_opengl_function(self, name: str) -> int:
        return int(self._sdl.SDL_GL_GetProcAddress(name.encode()) or 0)

    def release(self) -> None:
        pass


class GlContext(Driver):
    """OpenGL on a window that was opened for it."""

    _current: ctypes.c_void_p | None = None  # To ask SDL would cost a twentieth of a frame.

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
        super().__init__(moderngl.get_context())
        self._size = 0, 0
        self._width, self._height = (ctypes.c_int * 1)(), (ctypes.c_int * 1)()

    def make_current(self) -> None:
        if not self._context or self._sdl.SDL_GL_MakeCurrent(self._window, self._context):
            raise LifesaverError(f"there is no OpenGL context ({pygame.get_error()})")
        GlContext._current = self._context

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
        if GlContext._current is not self._context:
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
    with asking_for_opengl():
        window = pygame.Window("Trying OpenGL", (64, 64), hidden=True, opengl=True)
    try:
        yield GlContext(window)
    finally:
        window.destroy()
