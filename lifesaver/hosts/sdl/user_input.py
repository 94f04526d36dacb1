"""Telling that the user is back at the full-screen saver."""

import math
import os
import signal
import sys
import time
from collections.abc import Sequence
from contextlib import closing

import pygame

from lifesaver.hosts.remote import Remote
from lifesaver.hosts.sdl.held_keys import HeldKeys
from lifesaver.hosts.sdl.keys import FULLSCREEN_KEYS
from lifesaver.hosts.sdl.video import native_handle
from lifesaver.hosts.x11.raw_input import X11Input
from lifesaver.system import shell
from lifesaver.system.bus import Bus

REAL_MOVEMENT = 6  # Pixels from where the pointer began. A bumped desk stays within it.
REPORT_DELAY = 3.0  # The watcher reports input within this many seconds.
SETTLING_SECONDS = 0.5
_ENDING_EVENTS = (pygame.QUIT, pygame.WINDOWCLOSE, pygame.MOUSEBUTTONDOWN, pygame.MOUSEWHEEL, pygame.FINGERDOWN)


class UserInput:
    """A desktop may give input to another window, so the watcher reports all that it notices, with SIGUSR1."""

    def __init__(self, remote: Remote | None) -> None:
        """With a `remote`, arrow and media keys go to that."""
        self._remote = remote
        self._steering: set[int] = set()  # Those of them that are down.
        driver = pygame.display.get_driver()
        self._is_xwayland = driver == "x11" and bool(os.environ.get("WAYLAND_DISPLAY"))
        # Wayland tells a program where the pointer is only within its own windows.
        self._sees_desktop = driver != "wayland" and not self._is_xwayland
        self._keys = HeldKeys()
        self._x11 = X11Input(remote, keeps_focus=not self._is_xwayland) if driver == "x11" else None
        self._shown_at = time.monotonic()
        self._starts: dict[object, tuple[int, int]] = {}
        self._excused_at = -math.inf  # When there last was input that does not count.
        self._is_reported = False
        if sys.platform != "win32":
            signal.signal(signal.SIGUSR1, self._note_report)

    def _note_report(self, *_: object) -> None:
        self._is_reported = True

    def follow(self, windows: Sequence[pygame.Window]) -> None:
        """Movement counts from where the pointer is now. A new window under it brings a false motion event."""
        if self._x11:
            self._x11.follow([native_handle(window) for window in windows])
        self._starts = {None: pygame.mouse.get_pos(desktop=True)} if self._sees_desktop else {}
        self._shown_at = time.monotonic()

    def is_user_back(self, events: Sequence[pygame.Event]) -> bool:
        if self._is_key_pressed(events) or (self._x11 and self._has_x11_heard(self._x11)):
            return True
        for event in events:
            if event.type in _ENDING_EVENTS:
                return True
            if event.type == pygame.MOUSEMOTION and self._has_really_moved(*self._pointer_at(event)):
                return True
        is_reported, self._is_reported = self._is_reported, False
        return is_reported and not self._is_report_excused()

    def _is_key_pressed(self, events: Sequence[pygame.Event]) -> bool:
        released = {event.key for event in events if event.type == pygame.KEYUP}
        presses = [press.key for press in self._keys.new_presses(events)]
        if self._x11 and self._x11.hears_keys:
            presses = []
        steering = [key for key in presses if self._remote and key in FULLSCREEN_KEYS]
        if self._remote:
            self._remote.commands.extend(FULLSCREEN_KEYS[key] for key in steering)
        self._steering = self._steering.union(steering) - released
        if self._keys.held or released or self._steering:
            self._excused_at = time.monotonic()
        return len(presses) > len(steering)

    def _has_x11_heard(self, x11: X11Input) -> bool:
        pointer, x11.pointer = x11.pointer, None
        if self._sees_desktop and pointer and pointer != self._starts[None] and self._has_really_moved(None, pointer):
            return True
        return x11.is_user_back

    def _has_really_moved(self, place: object, position: tuple[int, int]) -> bool:
        self._excused_at = time.monotonic()
        start = self._starts.setdefault(place, position)
        if math.dist(position, start) <= REAL_MOVEMENT:
            return False
        if self._is_xwayland and self._is_untouched():
            self._starts[place] = position  # Xwayland first tells where it last saw the pointer, then where it is.
            return False
        return True

    def _pointer_at(self, event: pygame.Event) -> tuple[object, tuple[int, int]]:
        """What its position is measured in, which is None for the whole desktop, and that position."""
        if self._sees_desktop:
            return None, pygame.mouse.get_pos(desktop=True)
        window = event.window
        return (window.id, window.size) if window else None, event.pos

    def _is_untouched(self) -> bool:
        """Whether there has been no input since the windows opened."""
        age = time.monotonic() - self._shown_at
        with closing(Bus()) as bus:
            return age < max(shell.mutter_idle_seconds(bus) or 0, SETTLING_SECONDS)

    def _is_report_excused(self) -> bool:
        """A small movement or a held key explains the report, and no key can have gone elsewhere."""
        if self._x11 and self._x11.was_steered(REPORT_DELAY) and not self._is_xwayland:
            return True  # A desktop grabs the media keys, and the focus with them. Any other key would be heard.
        return time.monotonic() - self._excused_at < REPORT_DELAY and pygame.key.get_focused()
