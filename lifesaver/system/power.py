"""Whether the machine is on battery, and whether its screen can be seen. What cannot be told counts as no."""

import ctypes
import os
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from lifesaver.errors import LifesaverError

POWER_SUPPLIES = Path("/sys/class/power_supply")
DESKTOP_CHECK_SECONDS = 1.0


def on_battery() -> bool:
    if sys.platform == "linux":
        supplies = list(POWER_SUPPLIES.glob("*"))
        is_plugged_in = any(_read(each / "type") == "Mains" and _read(each / "online") == "1" for each in supplies)
        return not is_plugged_in and any(map(_is_draining_battery, supplies))
    else:  # noqa: RET505 (mypy follows platform checks only through else)
        import pygame.system

        state = pygame.system.get_power_state()
        return bool(state and state.on_battery)


def _is_draining_battery(supply: Path) -> bool:
    """A wireless mouse's battery discharges too, and so does a USB-C port that powers an accessory."""
    is_port = _read(supply / "type").startswith(("USB", "Wireless"))
    return _read(supply / "status") == "Discharging" and _read(supply / "scope") != "Device" and not is_port


def _read(path: Path) -> str:
    with suppress(OSError):
        return path.read_text().strip()
    return ""


def display_sleep_probe() -> Callable[[], bool]:
    """A quick test of whether the display is off, or on Linux whether a lock screen covers it."""
    with suppress(OSError, AttributeError, LifesaverError):
        if sys.platform == "win32":
            return _WindowsDisplay().is_asleep
        elif sys.platform == "darwin":  # noqa: RET505
            graphics = ctypes.CDLL("/System/Library/Frameworks/CoreGraphics.framework/CoreGraphics")
            return lambda: bool(graphics.CGDisplayIsAsleep(graphics.CGMainDisplayID()))
        else:
            return _LinuxDisplay().is_hidden
    return lambda: False


class _LinuxDisplay:
    """The desktop may be slow to answer, so a thread asks it, from the first look on."""

    def __init__(self) -> None:
        self._is_hidden = False
        self._thread: threading.Thread | None = None

    def is_hidden(self) -> bool:
        if not self._thread:
            self._thread = threading.Thread(target=self._keep_asking, daemon=True)
            self._thread.start()
        return self._is_hidden

    def _keep_asking(self) -> None:
        from lifesaver.system import shell
        from lifesaver.system.bus import Bus
        from lifesaver.system.xserver import XServer

        bus = Bus()
        server = None
        if not os.environ.get("WAYLAND_DISPLAY"):
            with suppress(LifesaverError):
                server = XServer()
        while True:
            self._is_hidden = bool(server and server.is_display_asleep()) or shell.hides_windows(bus)
            time.sleep(DESKTOP_CHECK_SECONDS)


if sys.platform == "win32":
    from uuid import UUID

    class _WindowsDisplay:
        """Windows cannot be asked; it calls back with the state now and at each change."""

        # The session's display and not the console's, which is off while the user works through Remote Desktop.
        SESSION_DISPLAY_STATUS = UUID("2B84C20E-AD23-4ddf-93DB-05FFBD7EFCA5").bytes_le
        NOTIFY_BY_CALLBACK = 2
        STATE_OFFSET = 20  # In POWERBROADCAST_SETTING, after a GUID and a length.

        def __init__(self) -> None:
            self._asleep = False
            kind = ctypes.WINFUNCTYPE(ctypes.c_ulong, ctypes.c_void_p, ctypes.c_ulong, ctypes.c_void_p)
            self._callback = kind(self._changed)
            self._recipient = (ctypes.c_void_p * 2)(ctypes.cast(self._callback, ctypes.c_void_p), None)
            ctypes.WinDLL("powrprof").PowerSettingRegisterNotification(
                self.SESSION_DISPLAY_STATUS, self.NOTIFY_BY_CALLBACK, self._recipient, ctypes.byref(ctypes.c_void_p())
            )

        def _changed(self, _context: int, _kind: int, setting: int) -> int:
            self._asleep = ctypes.c_ubyte.from_address(setting + self.STATE_OFFSET).value == 0
            return 0

        def is_asleep(self) -> bool:
            return self._asleep
