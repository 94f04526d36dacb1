"""An OpenGL window inside a host's X window, whose own visual may not suit OpenGL."""

import pygame

from lifesaver.errors import LifesaverError
from lifesaver.hosts.gpu.renderer import Renderer
from lifesaver.hosts.sdl.video import REDRAW_EVENTS, end_quietly_with_x_server, native_handle, start_video
from lifesaver.hosts.sdl.window_screens import GpuWindowScreen, gpu_screens
from lifesaver.system.xcb import Request
from lifesaver.system.xserver import XServer

_REPARENT = Request(7, "3xII4x")
_MAP = Request(8, "3xI")
_UNMAP = Request(10, "3xI")
_RESIZE = Request(12, "3xIH2xII")
_WIDTH_AND_HEIGHT = 0xC


class GpuChild:
    def __init__(self, server: XServer, screen: GpuWindowScreen, parent: int) -> None:
        self._server, self.screen = server, screen
        self._window = native_handle(screen.window)
        server.queue(_REPARENT, self._window, parent)
        server.tell(_MAP, self._window)

    def follow(self, size: tuple[int, int]) -> bool:
        """Keep to the parent's size, and say whether it can still draw."""
        if any(event.type in REDRAW_EVENTS for event in pygame.event.get()):  # Input is the host's business.
            self.screen.invalidate()
        if self.screen.is_lost:
            # SDL would wait for ever to destroy a window that went with its parent, so it is only hidden.
            self._server.queue(_UNMAP, self._window)
            return False
        if size != self.screen.fixed_size:
            self.screen.fixed_size = size
            self._server.tell(_RESIZE, self._window, _WIDTH_AND_HEIGHT, *size)
        return True


def gpu_child(server: XServer, parent: int, size: tuple[int, int], renderer: Renderer) -> GpuChild | None:
    def new_windows(opengl: bool) -> list[pygame.Window]:
        return [pygame.Window("Lifesaver", size, borderless=True, resizable=True, hidden=True, opengl=opengl)]

    try:
        start_video()
    except LifesaverError as error:
        renderer.give_up(str(error))
        return None
    end_quietly_with_x_server()
    screens = gpu_screens(new_windows, renderer)
    if not screens:
        return None
    pygame.mouse.set_visible(False)
    return GpuChild(server, screens[0], parent)
