"""The dialog's switch on Linux. It uses xscreensaver where that runs, and the watcher everywhere else."""

import subprocess
import sys
import time
from collections.abc import Iterable
from pathlib import Path

from lifesaver.desktop.findings import Finding
from lifesaver.desktop.linux import login, setup
from lifesaver.desktop.linux.idle import watching
from lifesaver.desktop.linux.session import DesktopSession
from lifesaver.desktop.linux.starters import desktop_hosts, hypridle, xscreensaver
from lifesaver.desktop.record import InstallOptions, InstallRecord
from lifesaver.desktop.standing import Standing, first_problem
from lifesaver.errors import LifesaverError
from lifesaver.system import places
from lifesaver.system.processes import own_command

assert sys.platform != "win32"

START_SECONDS = 20


def _is_well(findings: Iterable[Finding]) -> bool:
    return not first_problem(findings)


def _is_watching() -> bool:
    return _is_well([watching.process_finding("")])


def _has_xscreensaver() -> bool:
    return DesktopSession.current().starter == "xscreensaver" and _is_well([xscreensaver.daemon_finding()])


def standing(record: InstallRecord) -> Standing:
    starter = DesktopSession.current().starter
    if _is_watching():
        return Standing(True, note=first_problem(setup.watcher_findings(DesktopSession.current())))
    if _has_xscreensaver():
        return Standing(xscreensaver.is_only_saver(setup.user_wrapper()), xscreensaver.timeout())
    if starter == "hypridle" and (path := hypridle.file_with_listener()):
        return Standing(True, note=f"hypridle starts it, after the wait in {path}", is_ours_to_change=False)
    if (
        starter in desktop_hosts.HOSTS
        and xscreensaver.SYSTEM_HACK.exists()
        and _is_well(desktop_hosts.findings(starter))
    ):
        return Standing(True, note="its wait is set in your desktop's Screensaver settings", is_ours_to_change=False)
    return Standing(False)


def turn_on(record: InstallRecord) -> None:
    if _has_xscreensaver():
        setup.install(record, InstallOptions(select=True))
        return
    if (source := watching.source_finding()).remedy:
        raise LifesaverError(first_problem([source]))
    setup.install(record, InstallOptions(watcher=True))
    if not _is_watching():
        record.do("start the watcher", _start_watcher)


def _start_watcher() -> None:
    """In a session of its own, so that it outlives the dialog and its terminal."""
    nothing = subprocess.DEVNULL
    command = [*own_command(), "watch"]
    child = subprocess.Popen(
        command, stdin=nothing, stdout=nothing, stderr=nothing, start_new_session=True, cwd=Path.home()
    )
    deadline = time.monotonic() + START_SECONDS
    while not watching.holds_the_lock(child.pid):
        if child.poll() is not None or time.monotonic() > deadline:
            raise LifesaverError(f"the watcher did not start; {places.log_file()} may say why")
        time.sleep(0.1)


def turn_off(record: InstallRecord) -> None:
    watching.stop_watchers(record)
    xscreensaver.uninstall(record, setup.user_wrapper())
    record.take_back(login.autostart_file())
    if path := login.file_that_starts_watcher(DesktopSession.current()):
        raise LifesaverError(f"it is off until you log in again; take the line for Lifesaver out of {path}")
    if _has_xscreensaver() and xscreensaver.is_only_saver(setup.user_wrapper()):
        raise LifesaverError("you chose Lifesaver in xscreensaver-settings; choose another saver there")


def set_wait(seconds: int) -> None:
    xscreensaver.set_timeout(seconds)
