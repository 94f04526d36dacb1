"""`lifesaver watch` on Linux, and what `doctor` says of it."""

import fcntl
import glob
import os
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial
from pathlib import Path

from lifesaver.desktop.findings import Finding
from lifesaver.desktop.linux import running
from lifesaver.desktop.linux.idle.idle_sources import SessionEndedError, SourceLostError, find_idle_source
from lifesaver.desktop.linux.idle.inhibitors import Inhibitors
from lifesaver.desktop.record import InstallRecord
from lifesaver.desktop.watcher import FIRST_RETRY_SECONDS, LONGEST_SLEEP, STOP_SECONDS, Watcher
from lifesaver.errors import LifesaverError
from lifesaver.system import places
from lifesaver.system.log import log

assert sys.platform != "win32"


def watch(watcher: Watcher) -> None:
    with _as_only_watcher(), suppress(SessionEndedError), closing(Inhibitors()) as inhibitors:
        source = find_idle_source(inhibitors)
        delay = FIRST_RETRY_SECONDS
        while True:
            started = time.monotonic()
            try:
                source.drive(watcher)
            except SourceLostError as error:
                if time.monotonic() - started > LONGEST_SLEEP:
                    delay = FIRST_RETRY_SECONDS
                if delay == FIRST_RETRY_SECONDS:  # Once for a run of failures.
                    log.warning("%s; trying again", error)
            watcher.stop_saver()
            time.sleep(delay)
            delay = min(2 * delay, LONGEST_SLEEP)
            with suppress(LifesaverError):  # The old source may yet come back.
                source = find_idle_source(inhibitors)


def _lock_file() -> Path:
    """A watcher holds it locked, and removes it at an orderly end."""
    screen = os.environ.get("WAYLAND_DISPLAY") or os.environ.get("DISPLAY") or ""
    return places.log_file().with_name(f"watch-{os.uname().nodename}-{screen.replace('/', '_')}.lock")


@contextmanager
def _as_only_watcher() -> Iterator[None]:
    path = _lock_file()
    with ExitStack() as cleanup:
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            lock = cleanup.enter_context(path.open("ab"))
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError as error:
            raise LifesaverError("`lifesaver watch` is already running on this display; one is enough") from error
        except OSError:
            pass  # Two watchers are better than none.
        try:
            yield
        except (SystemExit, KeyboardInterrupt):
            _remove(path)
            raise
        _remove(path)


def _remove(path: Path) -> None:
    with suppress(OSError):
        path.unlink()


def holds_the_lock(pid: int) -> bool:
    """Unlike a try for the lock, this cannot keep a watcher that is just starting from getting it."""
    return str(_lock_file().resolve()) in running.Process(pid, []).open_files()


def stop_watchers(record: InstallRecord) -> None:
    """The user's own, on every display. Each ends its saver."""
    locks = {str(path.resolve()) for path in _lock_file().parent.glob("watch-*.lock")}
    for process in running.own_processes():
        if "watch" in process.command and locks & process.open_files():
            record.do("stop the watcher", partial(_stop, process))
    if not record.dry_run:
        for path in _lock_file().parent.glob(f"watch-{glob.escape(os.uname().nodename)}-*.lock"):
            _remove(path)


def _stop(process: running.Process) -> None:
    with suppress(ProcessLookupError):
        os.kill(process.pid, signal.SIGTERM)
        os.kill(process.pid, signal.SIGCONT)  # It may have been stopped in its terminal.
        deadline = time.monotonic() + 2 * STOP_SECONDS
        while process.open_files():
            if time.monotonic() > deadline:
                os.kill(process.pid, signal.SIGKILL)
                return
            time.sleep(0.05)


def source_finding() -> Finding:
    """Try the way that the watcher would take."""
    try:
        with closing(Inhibitors()) as inhibitors:
            source = find_idle_source(inhibitors)
            source.check()
    except LifesaverError as error:
        return Finding.of_error("Watcher", error)
    return Finding("Watcher", f"{source.name} tells the idle time")


def process_finding(start_command: str) -> Finding:
    remedy = f"run `{start_command} &`"
    try:
        with _lock_file().open("rb") as lock:
            fcntl.flock(lock, fcntl.LOCK_SH | fcntl.LOCK_NB)
    except BlockingIOError:
        return Finding("Watcher", "it is running")
    except OSError:
        return Finding("Watcher", "it is not running, so no saver will start", remedy)
    return Finding("Watcher", f"it has died, and {places.log_file()} may say why", remedy)
