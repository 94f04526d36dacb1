"""The saver proper: a window over every monitor, until the user is back."""

import os
import sys
import time
from collections.abc import Sequence
from functools import partial

import pygame

from lifesaver.hosts.gpu.renderer import Renderer
from lifesaver.hosts.monitor_choice import with_a_show
from lifesaver.hosts.remote import Remote
from lifesaver.hosts.screen import Screen
from lifesaver.hosts.sdl.monitors import Layout, Monitor, find_monitors
from lifesaver.hosts.sdl.user_input import UserInput
from lifesaver.hosts.sdl.video import REDRAW_EVENTS, WindowScreen, native_handle, start_video
from lifesaver.hosts.sdl.window_screens import open_screens
from lifesaver.hosts.span import SpanScreen
from lifesaver.hosts.wayland.gnome import prepare_gnome
from lifesaver.hosts.wayland.outputs import WaylandWindows
from lifesaver.hosts.x11.focus import wait_for_grabs_to_end
from lifesaver.paint.layers import blank_layer
from lifesaver.system.xserver import XServer

if sys.platform == "win32":
    from lifesaver.hosts.windows.fullscreen import Foreground, show_as_saver

MONITOR_CHECK_SECONDS = 1.0


class FullscreenHost:
    def __init__(self, monitors: str | tuple[int, ...], renderer: Renderer, remote: Remote | None = None) -> None:
        if sys.platform == "linux":
            prepare_gnome()
        os.environ.setdefault("SDL_VIDEO_MAC_FULLSCREEN_SPACES", "0")  # Else each window slides to a Space of its own.
        os.environ.setdefault("SDL_VIDEO_WAYLAND_ALLOW_LIBDECOR", "0")  # A full screen has no frame to draw.
        start_video()
        self._mode, self._renderer = monitors, renderer
        self._x_server = XServer() if pygame.display.get_driver() == "x11" else None
        if self._x_server:
            wait_for_grabs_to_end(self._x_server)
        self._windows: Sequence[WindowScreen] = []
        self.screens: Sequence[Screen] = []
        self._wayland: WaylandWindows | None = None
        self._input = UserInput(remote)
        self._cover(find_monitors(self._x_server))
        if self._x_server:
            wait_for_grabs_to_end(self._x_server, patience=0)  # A locker may have come while the windows were opening.
        if sys.platform == "win32":
            self._foreground = Foreground()

    def _cover(self, layout: Layout) -> None:
        old_windows = self._windows
        self._layout = layout
        self._windows = open_screens(partial(self._new_windows, layout.monitors), self._renderer)
        for screen in old_windows:
            screen.close()
        boxes = [monitor.box for monitor in layout.monitors]
        shows = with_a_show(self._mode, boxes)
        self._unused = [window for window, has_show in zip(self._windows, shows, strict=True) if not has_show]
        if self._mode == "span" and len(self._windows) > 1:
            self.screens = [SpanScreen(self._windows, boxes)]
        else:
            self.screens = [window for window in self._windows if window not in self._unused]
        self._blank_unused()
        # Wayland gives a new window the keyboard, and GNOME answers a request for it with an "is ready" banner.
        if self._windows and not self._wayland:
            self._windows[0].window.focus()
        pygame.mouse.set_visible(False)
        self._input.follow([screen.window for screen in self._windows])
        self._next_check = time.monotonic() + MONITOR_CHECK_SECONDS

    def _new_windows(self, monitors: Sequence[Monitor], opengl: bool) -> list[pygame.Window]:
        if pygame.display.get_driver() == "wayland":
            self._wayland = WaylandWindows(monitors, opengl)
            return self._wayland.windows
        if self._x_server:
            return [_new_x11_window(self._x_server, monitor, opengl) for monitor in monitors]
        return [_new_window(monitor, opengl) for monitor in monitors]

    def _blank_unused(self) -> None:
        for screen in self._unused:
            screen.draw([blank_layer((0, 0, 0))], lambda: True)

    def is_seen(self) -> bool:
        if self._wayland:
            return self._wayland.is_seen()
        return any(screen.is_seen() for screen in self._windows)

    def poll(self) -> bool:
        events = pygame.event.get()
        if self._input.is_user_back(events):
            return False
        if any(event.type in (*REDRAW_EVENTS, pygame.WINDOWMOVED) for event in events):
            for screen in self._windows:
                screen.invalidate()
            self._blank_unused()
        if sys.platform == "win32" and self._foreground.is_lost():
            return False
        if self._wayland:
            self._wayland.poll()
        if any(screen.is_lost for screen in self._windows) and self._may_open_windows():
            self._cover(self._layout)
        if time.monotonic() >= self._next_check:
            self._follow_monitors()
        return True

    def _follow_monitors(self) -> None:
        self._next_check = time.monotonic() + MONITOR_CHECK_SECONDS
        layout = find_monitors(self._x_server)
        # While no monitor is on, the windows stay, to hear the user's return.
        if layout.monitors and layout != self._layout and self._may_open_windows():
            self._cover(layout)

    def _may_open_windows(self) -> bool:
        """A new one could lie over a locker."""
        return not (self._x_server and self._x_server.is_keyboard_grabbed())


def _new_x11_window(server: XServer, monitor: Monitor, opengl: bool) -> pygame.Window:
    """SDL's own way to a full screen waits a tenth of a second for the window's size to change."""
    window = pygame.Window(
        "Lifesaver", monitor.size, monitor.position, borderless=True, resizable=True, hidden=True, opengl=opengl
    )
    states = [server.atom("_NET_WM_STATE_FULLSCREEN"), server.atom("_NET_WM_STATE_ABOVE")]
    server.set_property(native_handle(window), "_NET_WM_STATE", "ATOM", states)
    window.show()
    return window


def _new_window(monitor: Monitor, opengl: bool) -> pygame.Window:
    hidden = sys.platform == "win32"
    window = pygame.Window(
        "Lifesaver",
        monitor.size,
        monitor.position,
        fullscreen_desktop=True,
        always_on_top=True,
        hidden=hidden,
        opengl=opengl,
    )
    if sys.platform == "win32":
        show_as_saver(window)
    return window
