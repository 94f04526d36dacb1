"""Hearing the user on X11, whoever has the focus or holds a grab."""

import math
import struct
import threading
import time
from collections import deque
from collections.abc import Sequence

from lifesaver.hosts.remote import Command, Remote
from lifesaver.hosts.x11.focus import CLIENT_MESSAGE, GRAB_CHECK_SECONDS, SEND_EVENT, keep_focus
from lifesaver.system.xcb import Request
from lifesaver.system.xserver import XServer

FIGHT_ROUNDS, FIGHT_SECONDS = 50, 2.0  # A program that takes the focus so often will get the keys, so it must be seen.

_XI_VERSION = Request(47, "HH", "7xHH", b"XInputExtension")
_XI_SELECT_EVENTS = Request(46, "IH2xHHI", "", b"XInputExtension")
_KEYBOARD_MAPPING = Request(101, "3xBB2x", "")
_GENERIC_EVENT, _MASTER_DEVICES = 35, 1
_KEY_PRESS, _KEY_RELEASE, _BUTTON_PRESS, _MOTION, _TOUCH = _RAW_EVENTS = 13, 14, 15, 17, 22
_RAW_TOUCH_UPDATE_AND_END = 23, 24  # The server refuses a request for only some of the touch events.
_RAW_EVENT = struct.Struct("=8xH6xI")
_LEAVE_EVENTS, _SUBSTRUCTURE_EVENTS, _FOCUS_EVENTS = 1 << 5, 1 << 19, 1 << 21

# By keysym, as hosts/sdl/keys.py has them: the arrows, and XF86Audio's keys.
_COMMANDS = {
    0xFF51: Command.HELP,
    0xFF52: Command.PAUSE,
    0xFF53: Command.NEXT,
    0xFF54: Command.LEAVE_OUT,
    0x1008FF14: Command.PAUSE,
    0x1008FF31: Command.PAUSE,
    0x1008FF17: Command.NEXT,
    **dict.fromkeys((0x1008FF11, 0x1008FF12, 0x1008FF13, 0x1008FF15, 0x1008FF16), Command.NOTHING),
}
_STEERING_SECONDS = 0.5  # For so long, a key that steered explains why the idle time is short.


class X11Input:
    """A thread sleeps until the server has news, since the focus must be back before the next key can follow it."""

    def __init__(self, remote: Remote | None, *, keeps_focus: bool) -> None:
        self._server = server = XServer()
        self._remote, self._keeps_focus = remote, keeps_focus
        self._steering: set[int] = set()  # The keys that steer and are down.
        self._steered_at = -math.inf
        self._windows: Sequence[int] = []
        self._rounds: deque[float] = deque(maxlen=FIGHT_ROUNDS)
        self._idle_seconds = 0.0
        self.is_user_back = False
        self.pointer: tuple[int, int] | None = None  # Where it was when last there was news.
        version = server.ask(_XI_VERSION, 2, 2)
        mask = sum(1 << kind for kind in (*_RAW_EVENTS, *_RAW_TOUCH_UPDATE_AND_END))
        self.hears_keys = bool(version and server.tell(_XI_SELECT_EVENTS, server.root, 1, _MASTER_DEVICES, 1, mask))
        self._held_keys = server.keys_down()
        server.select_events(server.root, _SUBSTRUCTURE_EVENTS)
        threading.Thread(target=self._listen, daemon=True).start()

    def follow(self, windows: Sequence[int]) -> None:
        """A grab shows as the loss of the focus or of the pointer."""
        for window in windows:
            self._server.select_events(window, _FOCUS_EVENTS | _LEAVE_EVENTS)
        self._windows, self.pointer = windows, None
        self._server.tell(SEND_EVENT, self._server.unmapped_window, 0, *CLIENT_MESSAGE, 0, 0, 0)  # It wakes the thread.

    def was_steered(self, within: float) -> bool:
        return bool(self._steering) or time.monotonic() - self._steered_at < within

    def _listen(self) -> None:
        server, is_settled = self._server, True
        while not (self.is_user_back or server.is_gone()):
            events = server.events(wait=is_settled)
            if any(self._is_press(event) for event in events if event[0] == _GENERIC_EVENT):
                self.is_user_back = True
            elif self._windows:
                is_settled = self._look()
                if not (is_settled or events):
                    time.sleep(GRAB_CHECK_SECONDS)

    def _is_press(self, event: bytes) -> bool:
        kind, key = _RAW_EVENT.unpack_from(event)
        if kind == _KEY_RELEASE:
            self._held_keys.discard(key)
        if kind in (_KEY_PRESS, _KEY_RELEASE) and key not in self._held_keys and self._steers(kind, key):
            return False
        return kind in (_BUTTON_PRESS, _TOUCH) or (kind == _KEY_PRESS and key not in self._held_keys)

    def _steers(self, kind: int, key: int) -> bool:
        reply = self._remote and self._server.ask(_KEYBOARD_MAPPING, key, 1)
        command = reply and _COMMANDS.get(*struct.unpack_from("=I", reply[-1]))
        if not (self._remote and command):
            return False
        self._steered_at = time.monotonic()
        if kind == _KEY_RELEASE:
            self._steering.discard(key)
        elif key not in self._steering:
            self._steering.add(key)
            self._remote.commands.append(command)
        return True

    def _look(self) -> bool:
        """Says whether all input comes to our windows, so that the next change will bring an event."""
        server = self._server
        if self._keeps_focus and keep_focus(server, self._windows):
            self._rounds.append(time.monotonic())
            if len(self._rounds) == FIGHT_ROUNDS and time.monotonic() - self._rounds[0] < FIGHT_SECONDS:
                self.is_user_back = True
        self.pointer = server.pointer()
        if server.is_keyboard_grabbed() or server.is_pointer_grabbed():
            # A grab may freeze a device or pin the pointer. Then only the idle time tells of input.
            earlier, self._idle_seconds = self._idle_seconds, server.idle_seconds() or 0.0
            is_excused = self._held_keys or self.was_steered(_STEERING_SECONDS)
            self.is_user_back |= self._idle_seconds < earlier and not is_excused
            return False
        self._idle_seconds = 0.0
        return not self._keeps_focus or server.focus() in self._windows
