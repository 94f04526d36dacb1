"""Starting SDL's video, and drawing straight into a window's pixels."""

import ctypes
import os
import sys
from contextlib import suppress
from functools import cache

import numpy as np
import pygame

from lifesaver.errors import no_display
from lifesaver.hosts.screen import PixelScreen, Screen
from lifesaver.paint.pixels import Damage, Pixels
from lifesaver.system.processes import end_now

_CANVAS_MASKS = (0xFF0000, 0xFF00, 0xFF, 0)
_HIDDEN_OR_MINIMIZED = 0x48
_VIDEO = 0x20
_XLIB = "libX11.so.6"  # SDL and the graphics driver use it.
_IGNORE_ERROR = ctypes.CFUNCTYPE(ctypes.c_int)(lambda: 0)
_END_QUIETLY = ctypes.CFUNCTYPE(ctypes.c_int)(end_now)
_RETURNING_POINTERS = [
    "GetWindowFromID",
    "GL_GetProcAddress",
    "GL_GetCurrentWindow",
    "GL_GetCurrentContext",
    "GL_CreateContext",
]


def start_video() -> None:
    os.environ["SDL_VIDEO_ALLOW_SCREENSAVER"] = "1"  # Else SDL keeps the display from ever sleeping.
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
    os.environ.setdefault("SDL_VIDEO_X11_WMCLASS", "lifesaver")
    os.environ.setdefault("SDL_VIDEO_WAYLAND_WMCLASS", "lifesaver")
    os.environ.setdefault("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")  # Else the click that focuses a window is lost.
    if sys.platform not in ("win32", "darwin") and not os.environ.get("SDL_VIDEODRIVER"):
        if not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
            raise no_display()
        os.environ["SDL_VIDEODRIVER"] = "wayland,x11" if os.environ.get("WAYLAND_DISPLAY") else "x11"
        if not os.path.exists(os.path.join(os.environ.get("XDG_RUNTIME_DIR", ""), "bus")):  # noqa: PTH110, PTH118
            os.environ.setdefault("DBUS_SESSION_BUS_ADDRESS", "disabled:")  # Else SDL leaves a dbus-daemon behind.
    if sdl := sdl_library():
        sdl.SDL_InitSubSystem(_VIDEO)  # Unlike pygame's call, which then has little to do, it lets other threads run.
    try:
        pygame.display.init()
    except pygame.error as error:
        raise no_display() from error
    if pygame.display.get_driver() == "x11":
        # A broken graphics driver causes errors, and the handlers of Xlib and of SDL end the process at the first.
        ctypes.CDLL(_XLIB).XSetErrorHandler(_IGNORE_ERROR)
        # Software GL, which SDL may pick, costs thirty times the CPU. Wayland cannot do without it.
        os.environ["SDL_FRAMEBUFFER_ACCELERATION"] = "0"


def end_quietly_with_x_server() -> None:
    ctypes.CDLL(_XLIB).XSetIOErrorHandler(_END_QUIETLY)


@cache
def sdl_library() -> ctypes.CDLL | None:
    """The SDL that pygame has loaded, for the calls that pygame.Window lacks."""
    with suppress(OSError, AttributeError):
        library = ctypes.CDLL("SDL2.dll" if sys.platform == "win32" else pygame.display.__file__)
        for name in _RETURNING_POINTERS:
            getattr(library, f"SDL_{name}").restype = ctypes.c_void_p
        library.SDL_GetWindowFlags.argtypes = (ctypes.c_void_p,)
        library.SDL_UpdateWindowSurfaceRects.argtypes = ctypes.c_void_p, ctypes.c_void_p, ctypes.c_int
        return library
    return None


def sdl_window(window: pygame.Window) -> ctypes.c_void_p:
    sdl = sdl_library()
    assert sdl
    return ctypes.c_void_p(sdl.SDL_GetWindowFromID(window.id))


def native_handle(window: pygame.Window) -> int:
    """The window's HWND or X window, which older releases of pygame-ce do not tell."""
    sdl = sdl_library()
    assert sdl
    info = (ctypes.c_void_p * 16)()  # An SDL_SysWMinfo: our version of SDL, the kind of system, then its handles.
    sdl.SDL_GetVersion(info)
    sdl.SDL_GetWindowWMInfo(sdl_window(window), info)
    return int(info[1 if sys.platform == "win32" else 2] or 0)


def pixels_of(surface: pygame.Surface) -> Pixels:
    """The surface's own memory. Unlike surfarray, this leaves the surface unlocked."""
    width, height = surface.get_size()
    memory = (ctypes.c_uint32 * (width * height)).from_address(surface._pixels_address)
    return np.frombuffer(memoryview(memory), np.uint32).reshape(height, width)


class WindowScreen(Screen):
    is_lost = False  # Whether it can draw no more, so that the host must open its windows again.

    def __init__(self, window: pygame.Window) -> None:
        self.window = window

    def invalidate(self) -> None:
        """The window's pixels may have been lost."""

    def is_seen(self) -> bool:
        sdl = sdl_library()
        return not (sdl and sdl.SDL_GetWindowFlags(sdl_window(self.window)) & _HIDDEN_OR_MINIMIZED)

    def close(self) -> None:
        self.window.destroy()


class SoftwareWindowScreen(PixelScreen, WindowScreen):
    def __init__(self, window: pygame.Window) -> None:
        super().__init__(window)
        self._identity: object = None
        self.pixels().fill(0)  # Its pages are mapped now, while the show is still loading in another thread.

    def invalidate(self) -> None:
        self._identity = None

    def pixels(self) -> Pixels:
        # SDL frees the surface when the window changes size, so it is asked for at every frame.
        surface = self.window.get_surface()
        identity = surface._pixels_address, surface.get_size()
        if identity != self._identity:
            self._identity = identity
            direct = surface.get_masks() == _CANVAS_MASKS and surface.get_pitch() == 4 * surface.get_width()
            self._converted = None if direct else pygame.Surface(surface.get_size(), 0, 32, _CANVAS_MASKS)
            self._pixels = pixels_of(self._converted or surface)
        return self._pixels

    def present(self, changed: Damage) -> None:
        if not len(changed):
            return
        if self._converted:
            self.window.get_surface().blits([(self._converted, box[:2], box) for box in changed.tolist()])
        if sdl := sdl_library():
            sdl.SDL_UpdateWindowSurfaceRects(sdl_window(self.window), changed.ctypes.data, len(changed))
        else:
            self.window.flip()


REDRAW_EVENTS = (pygame.WINDOWEXPOSED, pygame.WINDOWSIZECHANGED)
