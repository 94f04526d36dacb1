"""Where the watcher learns how long the user has been idle: from Mutter, from swayidle or from the X server."""

import math
import os
import select
import shutil
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress

from lifesaver.desktop.linux.idle import active_window
from lifesaver.desktop.linux.idle.inhibitors import Inhibitors
from lifesaver.desktop.linux.session import DesktopSession
from lifesaver.desktop.watcher import INPUT_CHECK_SECONDS, LONGEST_SLEEP, IdleClock, Watcher
from lifesaver.errors import LifesaverError, reason
from lifesaver.system import shell, xserver
from lifesaver.system.bus import DAEMON
from lifesaver.system.log import log
from lifesaver.system.wayland import Compositor

_IDLE, _ACTIVE = b"I", b"A"  # What swayidle is made to print.
SWAYIDLE_TRIAL_SECONDS = 0.5


class SourceLostError(LifesaverError):
    """The source has stopped answering, but the session goes on."""


class SessionEndedError(Exception):
    pass


class IdleSource(IdleClock):
    name: str

    def __init__(self, inhibitors: Inhibitors) -> None:
        self._inhibitors = inhibitors

    def check(self) -> None:
        """Raise a LifesaverError for whatever would keep it from working in full."""

    def drive(self, watcher: Watcher) -> None:
        """Start and end the saver, until a SourceLostError or a SessionEndedError."""
        watcher.follow(self)

    def is_inhibited(self) -> bool:
        return self._inhibitors.any()

    def is_fullscreen(self) -> bool:
        return active_window.is_fullscreen()

    def is_input_held(self) -> bool:
        with suppress(LifesaverError), closing(xserver.XServer()) as server:
            return server.is_keyboard_grabbed() or server.is_pointer_grabbed()
        return False

    def input_checks(self) -> Iterator[bool]:
        for has_input in self._keyboard_and_mouse_checks():
            yield self._inhibitors.gamepads.were_used() or has_input

    def _keyboard_and_mouse_checks(self) -> Iterator[bool]:
        return super().input_checks()


def find_idle_source(inhibitors: Inhibitors) -> IdleSource:
    """The first that answers. Xwayland is not asked, since it sees only the input of X programs."""
    if shell.mutter_idle_seconds(inhibitors.session_bus) is not None:
        return Mutter(inhibitors)
    if _compositor_answers():
        return Swayidle(inhibitors)
    return X11(inhibitors)


def _compositor_answers() -> bool:
    if DesktopSession.current().wayland:
        with suppress(OSError), closing(Compositor(timeout=LONGEST_SLEEP)):
            return True
    return False


class Mutter(IdleSource):
    name = "Mutter"

    def idle_seconds(self) -> float:
        seconds = shell.mutter_idle_seconds(self._inhibitors.session_bus)
        if seconds is not None:
            return seconds
        if self._inhibitors.session_bus.ask(DAEMON, "GetId") is None:
            raise SessionEndedError
        raise SourceLostError("Mutter has stopped telling the idle time")


class X11(IdleSource):
    name = "the X server"

    def __init__(self, inhibitors: Inhibitors) -> None:
        super().__init__(inhibitors)
        try:
            self._server = xserver.XServer()
        except LifesaverError as error:
            raise LifesaverError("no desktop answers; run `lifesaver watch` in a desktop session") from error
        if self._server.idle_seconds() is None:
            raise LifesaverError("the X server cannot tell the idle time; turn on its extension MIT-SCREEN-SAVER")

    def check(self) -> None:
        if not self._server.has(xserver.RESOURCES):
            raise LifesaverError("the saver may start over a video; turn on the X server's extension X-Resource")

    def drive(self, watcher: Watcher) -> None:
        try:
            self.check()
        except LifesaverError as error:
            log.warning("%s", error)
        self._inhibitors.hear_browsers()
        watcher.follow(self)

    def idle_seconds(self) -> float:
        seconds = self._server.idle_seconds()
        if seconds is None:
            raise SessionEndedError
        return seconds

    def is_inhibited(self) -> bool:
        return self._server.is_saver_suspended() or self._server.is_display_asleep() or super().is_inhibited()


class Swayidle(IdleSource):
    """swayidle tells when a time has passed, not how much. The compositor allows for its own windows' inhibitors."""

    name = "swayidle"

    def __init__(self, inhibitors: Inhibitors) -> None:
        if not shutil.which("swayidle"):
            raise LifesaverError("this desktop tells the idle time only to swayidle; install the package swayidle")
        super().__init__(inhibitors)
        self._running = ExitStack()
        self._process: subprocess.Popen[bytes] | None = None
        self._is_idle = False

    def check(self) -> None:
        with _swayidle(LONGEST_SLEEP, subprocess.PIPE) as process, suppress(subprocess.TimeoutExpired):
            _, complaint = process.communicate(timeout=SWAYIDLE_TRIAL_SECONDS)
            said = " ".join(complaint.decode(errors="replace").split()) or f"status {process.returncode}"
            raise LifesaverError(f"swayidle ends at once ({said}); install one that works with this compositor")

    def drive(self, watcher: Watcher) -> None:
        self._inhibitors.hear_browsers()
        try:
            watcher.follow(self)
        finally:
            self._stop()

    def _stop(self) -> None:
        self._running.close()
        self._process, self._is_idle = None, False

    def restart(self, limit: float) -> None:
        self._stop()
        self._process = self._running.enter_context(_swayidle(limit))

    def idle_seconds(self) -> float:
        self._read_news(0)
        return math.inf if self._is_idle else 0

    def sleep(self, seconds: float) -> None:
        self._read_news(seconds)

    def _keyboard_and_mouse_checks(self) -> Iterator[bool]:
        while self._process:
            has_input = _ACTIVE in self._read_news(INPUT_CHECK_SECONDS)
            if has_input and sys.platform != "win32":
                # That may be a bumped desk. Only once idle again does swayidle tell of more input.
                self._process.send_signal(signal.SIGUSR1)
            yield has_input

    def _read_news(self, timeout: float) -> bytes:
        """What swayidle has printed, or prints within the time."""
        if not (self._process and self._process.stdout and select.select([self._process.stdout], [], [], timeout)[0]):
            return b""
        if news := self._process.stdout.read(1024):
            self._is_idle = news.endswith(_IDLE)
            return news
        if not _compositor_answers():
            raise SessionEndedError
        raise SourceLostError(f"swayidle has ended with status {self._process.wait()}")


@contextmanager
def _swayidle(seconds: float, stderr: int | None = None) -> Iterator["subprocess.Popen[bytes]"]:
    # -C keeps the user's own swayidle commands, such as their locker, from being run a second time.
    command = ["swayidle", "-w", "-C", os.devnull]
    command += ["timeout", f"{seconds:.0f}", f"printf {_IDLE.decode()}", "resume", f"printf {_ACTIVE.decode()}"]
    try:
        process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=stderr, bufsize=0)
    except OSError as error:
        raise SourceLostError(f"cannot run swayidle: {reason(error)}; install it again") from error
    with process:
        try:
            yield process
        finally:
            process.kill()
