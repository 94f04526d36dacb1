"""Telling a new press from a key that has been down since the start, such as the hotkey that started the saver."""

import sys
from collections.abc import Callable, Sequence

import pygame

from lifesaver.system.xserver import XServer

_MODIFIERS = range(pygame.KSCAN_LCTRL, pygame.KSCAN_RGUI + 1)


def _keys_down_probe() -> Callable[[], set[int]]:
    """Wayland cannot be asked, but there a key that was down before the window came does not repeat."""
    if sys.platform == "win32":
        from lifesaver.hosts.windows.fullscreen import keys_down

        return keys_down
    return XServer().keys_down if pygame.display.get_driver() == "x11" else set


class HeldKeys:
    """SDL takes the first repeat of such a key for a press, and reports each held modifier when the focus comes."""

    def __init__(self) -> None:
        self._keys_down = _keys_down_probe()
        self.held = self._keys_down()  # In the system's own codes, which SDL does not tell.

    def new_presses(self, events: Sequence[pygame.Event]) -> list[pygame.Event]:
        """Call it with every batch of events."""
        if not (events or self.held):
            return []
        kinds = {event.type for event in events}
        presses = [event for event in events if event.type == pygame.KEYDOWN]
        if pygame.WINDOWFOCUSGAINED in kinds:
            presses = [event for event in presses if event.scancode not in _MODIFIERS]
        if not self.held:
            return presses
        held, down = self.held, self._keys_down()
        self.held = held & down
        if down - held:
            return presses
        if held - down or pygame.WINDOWFOCUSLOST in kinds:
            return []
        released = {event.scancode for event in events if event.type == pygame.KEYUP}
        return [event for event in presses if event.scancode in released]  # Tapped between two looks.
