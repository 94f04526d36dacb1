"""Running the saver whenever the user is idle."""

import signal
import subprocess
import sys
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence

from lifesaver.errors import DeclinedError
from lifesaver.system.log import log
from lifesaver.system.processes import own_command

LONGEST_SLEEP = 30  # Changed settings and new inhibitors are noticed this often.
INPUT_CHECK_SECONDS = 0.1
STOP_SECONDS = 5.0
FIRST_RETRY_SECONDS = 1
HELD_CHECK_SECONDS = 4


class IdleClock(ABC):
    @abstractmethod
    def idle_seconds(self) -> float: ...

    @abstractmethod
    def is_inhibited(self) -> bool:
        """Whether the saver must wait, as for a video or behind the lock screen."""

    def is_fullscreen(self) -> bool:
        """Whether the active window is, as a game's. It is asked only when the saver is due."""
        return False

    def is_input_held(self) -> bool:
        """Whether the saver would decline to start."""
        return False

    def restart(self, limit: float) -> None:  # noqa: B027 (only a clock that works as a timer needs it)
        """The user has to be idle for `limit` seconds from now."""

    def sleep(self, seconds: float) -> None:
        time.sleep(seconds)

    def input_checks(self) -> Iterator[bool]:
        """Every INPUT_CHECK_SECONDS, whether there has been input since the check before."""
        idle = self.idle_seconds()
        while True:
            time.sleep(INPUT_CHECK_SECONDS)
            earlier_idle, idle = idle, self.idle_seconds()
            yield idle < max(earlier_idle, INPUT_CHECK_SECONDS)


class Watcher:
    def __init__(self, idle_limit: Callable[[], float], saver_flags: Sequence[str] = ()) -> None:
        """`idle_limit` gives the seconds to wait for. It is asked again and again, since the INI may change."""
        self._idle_limit = idle_limit
        self._saver_flags = saver_flags
        self._saver: subprocess.Popen[bytes] | None = None

    def stop_saver(self) -> None:
        if not self._saver:
            return
        self._saver.terminate()
        try:
            self._saver.wait(STOP_SECONDS)
        except subprocess.TimeoutExpired:
            self._saver.kill()
            self._saver.wait()
        self._saver = None

    def follow(self, clock: IdleClock) -> None:
        while True:
            self._wait_until_idle(clock)
            delay = FIRST_RETRY_SECONDS
            while self._show_until_return(clock) == DeclinedError.status and self._wait_for_free_input(clock, delay):
                delay = min(2 * delay, LONGEST_SLEEP)

    def _wait_until_idle(self, clock: IdleClock) -> None:
        """Sleep for as long as the user cannot yet have been idle enough, so that waiting costs nothing."""
        counted_limit, allowed_since = None, time.monotonic()
        while True:
            limit = self._idle_limit()
            idle = min(clock.idle_seconds(), time.monotonic() - allowed_since)
            if clock.is_inhibited() or (idle >= limit and clock.is_fullscreen()):
                counted_limit, allowed_since, idle = None, time.monotonic(), 0
            if idle >= limit:
                return
            if limit != counted_limit:
                clock.restart(counted_limit := limit)
            clock.sleep(min(limit - idle + 0.05, LONGEST_SLEEP))

    def _wait_for_free_input(self, clock: IdleClock, delay: float) -> bool:
        """False if the saver is no longer due. A locker may hold the input all night, and each start logs why."""
        since = time.monotonic()
        while True:
            time.sleep(delay)
            if clock.idle_seconds() < time.monotonic() - since or clock.is_inhibited():
                return False
            if not clock.is_input_held():
                return True
            delay = min(2 * delay, HELD_CHECK_SECONDS)

    def _show_until_return(self, clock: IdleClock) -> int:
        """The saver's exit status."""
        self._saver = saver = subprocess.Popen([*own_command(), "/s", *self._saver_flags], stdin=subprocess.DEVNULL)
        checks = clock.input_checks()
        while (status := saver.poll()) is None:
            if next(checks) and sys.platform != "win32":
                # The saver ends, unless it saw that the mouse was only bumped. One that is still starting ends too.
                saver.send_signal(signal.SIGUSR1)
        self._saver = None
        if status > 0 and status != DeclinedError.status:
            log.warning("the saver failed with status %d", status)
        return status
