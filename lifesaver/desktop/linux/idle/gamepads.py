"""Whether a gamepad is in use, which neither the X server nor a Wayland compositor counts as input.

Only devices with a joystick's or a gamepad's buttons are opened, and of their events only the fact of use is kept.
"""

import fcntl
import struct
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

DEVICES, DESCRIPTIONS = Path("/dev/input"), Path("/sys/class/input")
SEARCH_SECONDS = 2.0
REAL_MOVEMENT = 0.15  # Of an axis's range. A worn stick jitters by less.
EVENT = struct.Struct("llHHi")  # A time, a type, a code and a value.
AXIS = struct.Struct("6i")  # Its value, its least and greatest value, and more.
BUTTON_EVENT, AXIS_EVENT = 1, 3
_ASK_AXIS = 0x80184540  # EVIOCGABS(0).
_GAME_BUTTONS = (1 << 0x140) - (1 << 0x120)  # From BTN_JOYSTICK to BTN_THUMBR.
_LETTER_A = 1 << 30
_WORD_BITS = 8 * struct.calcsize("l")


class Gamepads:
    def __init__(self) -> None:
        self._was_used = False
        self._readers: dict[str, threading.Thread] = {}
        self._searched_at: float | None = None

    def were_used(self) -> bool:
        """Since the last call. One that was switched on meanwhile counts, since its events were not seen."""
        if self._searched_at is None or time.monotonic() - self._searched_at > SEARCH_SECONDS:
            if self._open_new() and self._searched_at is not None:
                self._was_used = True
            self._searched_at = time.monotonic()
        if not self._was_used:
            return False
        self._was_used = False
        return True

    def _open_new(self) -> bool:
        self._readers = {name: reader for name, reader in self._readers.items() if reader.is_alive()}
        known = len(self._readers)
        for path in DEVICES.glob("event*"):
            with suppress(OSError, ValueError):
                if path.name not in self._readers and _is_gamepad(path.name):
                    reader = threading.Thread(target=self._read, args=[path.open("rb", buffering=0)], daemon=True)
                    self._readers[path.name] = reader
                    reader.start()
        return len(self._readers) > known

    def _read(self, device: BinaryIO) -> None:
        """Until it is unplugged."""
        rests: dict[int, int] = {}  # Where each axis was after its last real movement.
        with suppress(OSError), device:
            while events := device.read(64 * EVENT.size):
                for *_time, kind, code, value in EVENT.iter_unpack(events):
                    if kind == BUTTON_EVENT:
                        self._was_used = True
                    elif kind == AXIS_EVENT and abs(value - rests.setdefault(code, value)) > _slack(device, code):
                        rests[code], self._was_used = value, True


def _is_gamepad(name: str) -> bool:
    """Some keyboards claim every button there is."""
    words = (DESCRIPTIONS / name / "device/capabilities/key").read_text().split()
    keys = sum(int(word, 16) << _WORD_BITS * place for place, word in enumerate(reversed(words)))
    return bool(keys & _GAME_BUTTONS) and not keys & _LETTER_A


def _slack(device: BinaryIO, axis: int) -> float:
    if sys.platform == "win32":  # Only for mypy, which checks this module for Windows too.
        raise NotImplementedError
    _value, least, greatest, *_ = AXIS.unpack(fcntl.ioctl(device, _ASK_AXIS + axis, bytes(AXIS.size)))
    return float(REAL_MOVEMENT * (greatest - least))
