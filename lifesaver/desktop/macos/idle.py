"""`lifesaver watch` on macOS."""

import ctypes
import re
from contextlib import suppress

from lifesaver.desktop.macos.tools import run_tool
from lifesaver.desktop.watcher import Watcher
from lifesaver.errors import LifesaverError, reason

CORE_GRAPHICS = "/System/Library/Frameworks/CoreGraphics.framework/CoreGraphics"
COMBINED_SESSION_STATE = 0  # Unlike the hardware's state, it counts input over screen sharing too.
ANY_INPUT_EVENT = 0xFFFFFFFF


class QuartzClock:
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
        """Video players and calls assert that the display must stay awake."""
        with suppress(LifesaverError):
            assertions = run_tool("pmset", "-g", "assertions")
            return bool(re.search(r"^\s*PreventUserIdleDisplaySleep\s+[1-9]", assertions, re.MULTILINE))
        return False


def watch(watcher: Watcher) -> None:
    watcher.follow(QuartzClock())
