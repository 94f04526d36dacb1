"""`lifesaver watch` on macOS."""

import ctypes
import re

from lifesaver.desktop.macos.tools import output_of
from lifesaver.desktop.watcher import IdleClock, Watcher
from lifesaver.errors import LifesaverError, reason

CORE_GRAPHICS = "/System/Library/Frameworks/CoreGraphics.framework/CoreGraphics"
COMBINED_SESSION_STATE = 0  # Unlike the hardware's state, it counts input over screen sharing too.
ANY_INPUT_EVENT = 0xFFFFFFFF
ON_CONSOLE, LOCKED = '"kCGSSessionOnConsoleKey"=Yes', '"CGSSessionScreenIsLocked"=Yes'


class QuartzClock(IdleClock):
    def __init__(self) -> None:
        try:
            self._seconds_since = ctypes.CDLL(CORE_GRAPHICS).CGEventSourceSecondsSinceLastEventType
        except (OSError, AttributeError) as error:
            raise LifesaverError(
                f"CoreGraphics cannot tell the idle time: {reason(error)}; choose Lifesaver in System Settings instead"
            ) from error
        self._seconds_since.argtypes = [ctypes.c_int32, ctypes.c_uint32]
        self._seconds_since.restype = ctypes.c_double

    def idle_seconds(self) -> float:
        return float(self._seconds_since(COMBINED_SESSION_STATE, ANY_INPUT_EVENT))

    def is_inhibited(self) -> bool:
        return _is_display_kept_awake() or _is_locked()


def _is_display_kept_awake() -> bool:
    """As video players and calls ask."""
    assertions = output_of("pmset", "-g", "assertions")
    return bool(re.search(r"^\s*PreventUserIdleDisplaySleep\s+[1-9]", assertions, re.MULTILINE))


def _is_locked() -> bool:
    """Each user who is logged in has a session, and those that are switched away from are locked too."""
    sessions = re.findall(r"\{[^{}\n]*\}", output_of("ioreg", "-n", "Root", "-d1"))
    return any(ON_CONSOLE in session and LOCKED in session for session in sessions)


def watch(watcher: Watcher) -> None:
    watcher.follow(QuartzClock())
