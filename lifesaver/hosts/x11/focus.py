"""Keeping X11's keyboard on the saver's windows, without a grab and without getting in a locker's way."""

import time
from collections.abc import Sequence

from lifesaver.errors import DeclinedError
from lifesaver.system.xcb import Request
from lifesaver.system.xserver import XServer

GRAB_PATIENCE = 3.0  # Seconds. A hotkey that starts the saver holds the keyboard until it is let go.
GRAB_CHECK_SECONDS = 0.05

SEND_EVENT = Request(25, "3xIIBB2xIII16x")
_STACK = Request(12, "3xIH2xII")
_SET_FOCUS = Request(42, "B2xI4x")
CLIENT_MESSAGE = 33, 32  # The event's kind, and the bits in each of its values.
_SUBSTRUCTURE_NOTIFY, _SUBSTRUCTURE_REDIRECT = 1 << 19, 1 << 20
_SIBLING_AND_MODE, _BELOW, _REVERT_TO_POINTER_ROOT, _FROM_PAGER = 0x60, 1, 1, 2


def wait_for_grabs_to_end(server: XServer, patience: float = GRAB_PATIENCE) -> None:
    """Whoever holds one would get the user's input unseen, and may be a locker, which must not be covered."""
    deadline = time.monotonic() + patience
    while (has_keyboard := server.is_keyboard_grabbed()) or server.is_pointer_grabbed():
        if time.monotonic() >= deadline:
            raise DeclinedError(
                f"not starting, since another program holds the {'keyboard' if has_keyboard else 'pointer'}; "
                "it may be a screen locker, an open menu or a remote desktop"
            )
        time.sleep(GRAB_CHECK_SECONDS)


def keep_focus(server: XServer, windows: Sequence[int]) -> bool:
    """Take the focus back from any window but a locker's. Says whether it had to be taken."""
    if server.is_keyboard_grabbed():
        return False
    is_managed = server.attributes(server.root).selected_events & _SUBSTRUCTURE_REDIRECT
    if not is_managed:
        _lower_newcomers(server, windows)
    focus = server.focus()
    if focus in windows or _is_unmanaged_above(server, _top_level(server, focus), _top_level(server, windows[0])):
        return False
    server.tell(_SET_FOCUS, _REVERT_TO_POINTER_ROOT, windows[0])
    if is_managed:  # Some window managers would undo a change that they did not make.
        message = *CLIENT_MESSAGE, windows[0], server.atom("_NET_ACTIVE_WINDOW"), _FROM_PAGER
        server.tell(SEND_EVENT, server.root, _SUBSTRUCTURE_NOTIFY | _SUBSTRUCTURE_REDIRECT, *message)
    return True


def _lower_newcomers(server: XServer, windows: Sequence[int]) -> None:
    """Raising our own windows could cover a locker that has not yet taken its grab."""
    lowest = None
    for window in server.children(server.root):
        if window in windows:
            lowest = lowest or window
        elif lowest and (facts := server.attributes(window)).is_viewable and not facts.is_override_redirect:
            server.queue(_STACK, window, _SIBLING_AND_MODE, lowest, _BELOW)


def _is_unmanaged_above(server: XServer, window: int, ours: int) -> bool:
    stack = server.children(server.root)
    is_above = window in stack and ours in stack[: stack.index(window)]
    return is_above and server.attributes(window).is_override_redirect


def _top_level(server: XServer, window: int) -> int:
    while (parent := server.parent(window)) not in (0, server.root):
        window = parent
    return window
