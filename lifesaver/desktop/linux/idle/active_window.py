"""Whether the window that has the focus is fullscreen."""

import os
from contextlib import closing, suppress

from lifesaver.desktop.linux.session import DesktopSession
from lifesaver.errors import LifesaverError
from lifesaver.system.wayland import Compositor, Interface
from lifesaver.system.xserver import XServer

_TOPLEVEL = Interface(
    "zwlr_foreign_toplevel_handle_v1", 2, events="title:s app_id:s output_enter:o output_leave:o state:a done closed"
)
_TOPLEVELS = Interface("zwlr_foreign_toplevel_manager_v1", 2, events="toplevel:n finished", creates=_TOPLEVEL)
_ACTIVATED, _FULLSCREEN = 2, 3


def is_fullscreen() -> bool:
    """GNOME and KDE tell only of X programs, which most games are."""
    if DesktopSession.current().wayland:
        with suppress(OSError), closing(Compositor()) as compositor:
            if compositor.offers(_TOPLEVELS.name):
                return _on_wayland(compositor)
    if os.environ.get("DISPLAY"):
        with suppress(LifesaverError), closing(XServer()) as server:
            return _on_x11(server)
    return False


def _on_wayland(compositor: Compositor) -> bool:
    managers = compositor.bind(_TOPLEVELS)
    compositor.wait_for_answers()
    windows = [window for manager in managers for (window,) in manager.events["toplevel"]]
    return any(
        {_ACTIVATED, _FULLSCREEN} <= set(state) for window in windows for (state,) in window.events["state"][-1:]
    )


def _on_x11(server: XServer) -> bool:
    active = _words(server.get_property(server.root, "_NET_ACTIVE_WINDOW"))[:1]
    states = [state for window in active for state in _words(server.get_property(window, "_NET_WM_STATE"))]
    return server.atom("_NET_WM_STATE_FULLSCREEN") in states


def _words(data: bytes) -> list[int]:
    return list(memoryview(data).cast("I"))
