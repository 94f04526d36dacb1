"""Which monitors there are, where they lie, and which is the primary one."""

import ctypes
from contextlib import closing, suppress
from functools import lru_cache
from typing import NamedTuple

import pygame

from lifesaver.engine.cells import Box
from lifesaver.hosts.sdl.video import sdl_library, start_video
from lifesaver.system import shell, wayland
from lifesaver.system.bus import Bus
from lifesaver.system.xserver import XServer

_CENTERED_ON_MONITOR = 0x2FFF0000


class Monitor(NamedTuple):
    box: Box
    position: tuple[int, int]  # What puts a window of SDL's on it.

    @property
    def size(self) -> tuple[int, int]:
        return self.box.width, self.box.height


class Layout(NamedTuple):
    monitors: list[Monitor]  # The primary one comes first.
    changed_at: int = 0  # It tells of a monitor that was switched off and on between two looks.


def find_monitors(x_server: XServer | None) -> Layout:
    """On X11, SDL misses a monitor that is newly lit, so the server is asked."""
    found = x_server.monitors() if x_server else None
    if found and found.boxes:
        boxes = [Box(*box) for box in dict.fromkeys(found.boxes)]  # Mirrored monitors share one window.
        return Layout([Monitor(box, (box.left, box.top)) for box in boxes], found.changed_at)
    return Layout(_primary_first(_monitors_of_sdl()))


def monitor_boxes() -> list[Box]:
    start_video()
    return [
        monitor.box for monitor in find_monitors(XServer() if pygame.display.get_driver() == "x11" else None).monitors
    ]


def _monitors_of_sdl() -> list[Monitor]:
    sdl = sdl_library()
    monitors = []
    for number, size in enumerate(pygame.display.get_desktop_sizes()):
        bounds = (ctypes.c_int * 4)(0, 0, *size)
        if sdl:
            sdl.SDL_GetDisplayBounds(number, bounds)
        position = _CENTERED_ON_MONITOR | number
        monitors.append(Monitor(Box(*bounds), (position, position)))
    return monitors


def _primary_first(monitors: list[Monitor]) -> list[Monitor]:
    """SDL puts it first, except on Wayland."""
    if len(monitors) < 2 or pygame.display.get_driver() != "wayland":
        return monitors
    corner = _wayland_primary_corner(tuple(monitors))
    return sorted(monitors, key=lambda monitor: (monitor.box.left, monitor.box.top) != corner)


@lru_cache(maxsize=1)
def _wayland_primary_corner(_monitors: tuple[Monitor, ...]) -> tuple[int, int] | None:
    """The desktop is asked again only when the monitors have changed."""
    with suppress(OSError), closing(wayland.Compositor()) as compositor:
        if corner := wayland.kde_primary_corner(compositor):
            return corner
    with closing(Bus()) as bus:
        return shell.mutter_primary_corner(bus)
