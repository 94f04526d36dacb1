"""Whether the window that has the focus is fullscreen."""

import os
from contextlib import closing, suppress

from lifesaver.desktop.linux.session import Session
from lifesaver.errors import LifesaverError
from lifesaver.system.wayland import Compositor
from lifesaver.system.xserver import XServer

_TOPLEVELS = "zwlr_foreign_toplevel_manager_v1"
_TOPLEVEL_EVENT, _STATE_EVENT = 0, 4
_ACTIVATED, _FULLSCREEN = 2, 3


def is_fullscreen() -> bool:
    """GNOME and KDE tell only of X programs, which most games are."""
    if Session.current().wayland:
        with suppress(OSError), closing(Compositor()) as compositor:
            if compositor.offers(_TOPLEVELS):
                return _on_wayland(compositor)
    if os.environ.get("DISPLAY"):
        with suppress(LifesaverError), closing(XServer()) as server:
            return _on_x11(server)
    return False


def _on_wayland(compositor: Compositor) -> bool:
    managers = compositor.bind(_TOPLEVELS, 2)
    compositor.wait_for_answers()
    announcements = [event for each in managers for event in compositor.events[each] if event.opcode == _TOPLEVEL_EVENT]
    for window in (event.integer() & 0xFFFFFFFF for event in announcements):
        states = [event.body[4:] for event in compositor.events[window] if event.opcode == _STATE_EVENT]
        if states and {_ACTIVATED, _FULLSCREEN} <= set(_words(states[-1])):
            return True
    return False


def _on_x11(server: XServer) -> bool:
    active = _words(server.get_property(server.root, "_NET_ACTIVE_WINDOW"))[:1]
    states = [state for window in active for state in _words(server.get_property(window, "_NET_WM_STATE"))]
    return server.atom("_NET_WM_STATE_FULLSCREEN") in states


def _words(data: bytes) -> list[int]:
    return list(memoryview(data).cast("I"))
