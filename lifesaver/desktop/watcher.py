"""Running the saver whenever the user is idle."""

import subprocess
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

from lifesaver.system.processes import own_command

LONGEST_SLEEP = 30  # Changed settings and new inhibitors are noticed this often.
RETURN_CHECK = 1.0


class IdleClock(Protocol):
    def idle_seconds(self) -> float: ...

    def is_inhibited(self) -> bool:
        """Whether something, such as a video, asks that the screen be left alone."""


@dataclass
class Watcher:
    """`patience` gives the idle time to wait for. It is asked again and again, since the INI may change."""

    patience: Callable[[], float]
    saver_flags: Sequence[str] = ()
    _saver: "subprocess.Popen[bytes] | None" = None

    def start_saver(self) -> None:
        self.stop_saver()
        self._saver = subprocess.Popen([*own_command(), "/s", *self.saver_flags], stdin=subprocess.DEVNULL)

    def stop_saver(self) -> None:
        if self._saver:
            self._saver.terminate()
            self._saver.wait()
        self._saver = None

    def follow(self, clock: IdleClock) -> None:
        """Sleep for as long as the user cannot yet have been idle enough, so that waiting costs nothing."""
        quiet_since = time.monotonic()
        while True:
            patience = self.patience()
            if clock.is_inhibited():
                quiet_since = time.monotonic()
            remaining = patience - min(clock.idle_seconds(), time.monotonic() - quiet_since)
            if remaining > 0:
                time.sleep(min(remaining + 0.05, LONGEST_SLEEP))
            else:
                self._show_until_return(clock)
                quiet_since = time.monotonic()

    def _show_until_return(self, clock: IdleClock) -> None:
        """The saver ends itself on input, unless the desktop has denied it the keyboard."""
        self.start_saver()
        idle = 0.0
        while self._saver and self._saver.poll() is None and idle <= (idle := clock.idle_seconds()):
            time.sleep(RETURN_CHECK)
        self.stop_saver()
