"""Whether the machine is on battery, and whether its display is asleep. What cannot be told counts as no."""

import ctypes
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from lifesaver.errors import LifesaverError

POWER_SUPPLIES = Path("/sys/class/power_supply")


def on_battery() -> bool:
    if sys.platform == "linux":
        # A wireless mouse's battery is listed too, with the scope "Device".
        supplies = POWER_SUPPLIES.glob("*")
        return any(_says(s / "status", "Discharging") and not _says(s / "scope", "Device") for s in supplies)
    else:  # noqa: RET505 (mypy follows platform checks only through else)
        import pygame.system

        state = pygame.system.get_power_state()
        return bool(state and state.on_battery)


def _says(path: Path, word: str) -> bool:
    with suppress(OSError):
        return path.read_text().strip() == word
    return False


def display_sleep_probe() -> Callable[[], bool]:
    with suppress(OSError, AttributeError, LifesaverError):
        if sys.platform == "win32":
            return _WindowsDisplay().is_asleep
        elif sys.platform == "darwin":  # noqa: RET505
            graphics = ctypes.CDLL("/System/Library/Frameworks/CoreGraphics.framework/CoreGraphics")
            return lambda: bool(graphics.CGDisplayIsAsleep(graphics.CGMainDisplayID()))
        elif os.environ.get("DISPLAY") and not os.environ.get("WAYLAND_DISPLAY"):
            from lifesaver.system.xlib import Connection

            return Connection().is_display_asleep
    return lambda: False


if sys.platform == "win32":

    class _WindowsDisplay:
        """Windows cannot be asked; it calls back with the state now and at each change."""

        CONSOLE_DISPLAY_STATE = bytes.fromhex("5695e66f 4a70 a047 8f24 c28d936fda47")  # GUID 6fe69556-704a-47a0-...
        NOTIFY_BY_CALLBACK = 2
        STATE_OFFSET = 20  # In POWERBROADCAST_SETTING, after a GUID and a length.

        def __init__(self) -> None:
            self._asleep = False
            kind = ctypes.WINFUNCTYPE(ctypes.c_ulong, ctypes.c_void_p, ctypes.c_ulong, ctypes.c_void_p)
            self._callback = kind(self._changed)
            self._recipient = (ctypes.c_void_p * 2)(ctypes.cast(self._callback, ctypes.c_void_p), None)
            ctypes.WinDLL("powrprof").PowerSettingRegisterNotification(
                self.CONSOLE_DISPLAY_STATE, self.NOTIFY_BY_CALLBACK, self._recipient, ctypes.byref(ctypes.c_void_p())
            )

        def _changed(self, _context: int, _kind: int, setting: int) -> int:
            self._asleep = ctypes.c_ubyte.from_address(setting + self.STATE_OFFSET).value == 0
            return 0

        def is_asleep(self) -> bool:
            return self._asleep
