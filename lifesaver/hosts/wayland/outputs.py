"""Full-screen windows on Wayland, and telling whether the compositor shows them."""

import time
from collections.abc import Sequence
from contextlib import closing, suppress
from functools import cache

import pygame

from lifesaver.hosts.sdl.monitors import Monitor
from lifesaver.hosts.sdl.video import native_handle
from lifesaver.system.wayland import CALLBACK, Compositor, Interface, Proxy

POLLS_BEFORE_FULLSCREEN = 3
FRAME_REQUEST_SECONDS = 1.0
FRAME_TIMEOUT = 1.0
_SURFACE = Interface("wl_surface", 1, "destroy attach damage frame set_opaque_region set_input_region commit")


class WaylandWindows:
    """A window over each monitor."""

    def __init__(self, monitors: Sequence[Monitor], opengl: bool) -> None:
        self._polls = 0
        self._not_yet_fullscreen: list[tuple[pygame.Window, Monitor]] = []
        # sway 1.7 can crash on a window that is fullscreen from its start. GNOME misplaces one that is not.
        if _is_wlroots():
            self.windows = [_plain_window(monitor, opengl) for monitor in monitors]
            self._not_yet_fullscreen = list(zip(self.windows, monitors, strict=True))
        else:
            self.windows = [_fullscreen_window(monitor, opengl) for monitor in monitors]
        self._frames = [FrameRequest(window) for window in self.windows]

    def poll(self) -> None:
        self._polls += 1
        while self._not_yet_fullscreen and self._polls >= POLLS_BEFORE_FULLSCREEN:
            window, monitor = self._not_yet_fullscreen.pop()
            window.position = monitor.position  # It is by its position that SDL picks the window's monitor.
            window.set_fullscreen(True)
        for frame in self._frames:
            frame.renew()

    def is_seen(self) -> bool:
        return not all(frame.is_overdue() for frame in self._frames)


@cache
def _is_wlroots() -> bool:
    with suppress(OSError), closing(Compositor()) as compositor:
        return compositor.offers("zwlr_output_manager_v1")
    return False


def _fullscreen_window(monitor: Monitor, opengl: bool) -> pygame.Window:
    return pygame.Window("Lifesaver", monitor.size, monitor.position, fullscreen_desktop=True, opengl=opengl)


def _plain_window(monitor: Monitor, opengl: bool) -> pygame.Window:
    window = pygame.Window("Lifesaver", monitor.size, monitor.position, hidden=True, borderless=True, opengl=opengl)
    if not opengl:
        window.get_surface()
    window.show()
    window.flip()
    return window


class FrameRequest:
    """Asks to be told when it is a good time to draw.

    A compositor does not answer while the window is hidden, be it by a lock screen or because the display is off.
    """

    def __init__(self, window: pygame.Window) -> None:
        self._window = window
        self._surface: Proxy | None = None
        self._callback: Proxy | None = None
        self._asked_at = time.monotonic()

    def _waited(self) -> float:
        return time.monotonic() - self._asked_at

    def _is_answered(self) -> bool:
        return not self._callback or bool(self._callback.events["done"])

    def is_overdue(self) -> bool:
        return not self._is_answered() and self._waited() > FRAME_TIMEOUT

    def renew(self) -> None:
        if not self._is_answered() or self._waited() < FRAME_REQUEST_SECONDS:
            return
        if self._surface:
            self._surface.forget()
        self._surface = Proxy(native_handle(self._window), _SURFACE)
        self._callback = self._surface.create("frame", CALLBACK)
        self._surface.request("commit")  # A still picture commits nothing itself.
        self._asked_at = time.monotonic()
