"""The LaunchAgent that runs `lifesaver watch` in the user's session."""

import os
import plistlib
import sys
from collections.abc import Sequence
from pathlib import Path

from lifesaver.desktop.macos.bundles import moved_folders
from lifesaver.desktop.macos.tools import output_of, run_tool, succeeds
from lifesaver.desktop.record import InstallRecord
from lifesaver.errors import LifesaverError
from lifesaver.system.log import log

LABEL = "app.lifesaver.watch"


def path() -> Path:
    return Path.home() / "Library/LaunchAgents" / f"{LABEL}.plist"


def _session() -> str:
    if sys.platform == "win32":  # Only for mypy, which checks this module for Windows too.
        raise NotImplementedError
    return f"gui/{os.getuid()}"


def is_loaded() -> bool:
    return succeeds("launchctl", "print", f"{_session()}/{LABEL}")


def is_running() -> bool:
    return "state = running" in output_of("launchctl", "print", f"{_session()}/{LABEL}")


def install(record: InstallRecord, lifesaver: Sequence[str]) -> None:
    agent = {
        "Label": LABEL,
        "ProgramArguments": [*lifesaver, "watch"],
        "EnvironmentVariables": moved_folders(),
        "RunAtLoad": True,
        "KeepAlive": {"Crashed": True},  # One that cannot start would otherwise be retried all day.
        "LimitLoadToSessionType": "Aqua",
        "ProcessType": "Interactive",  # The saver is its child, and would be throttled along with it.
    }
    content = plistlib.dumps(agent)
    if is_loaded() and path().is_file() and path().read_bytes() == content and str(path()) in record.files:
        return
    stop(record)
    if str(path()) not in record.files:
        record.files[str(path())] = None  # A file of this name is ours, and not one to restore.
        record.note_folders(path().parent)
        record.save()
    record.put(path(), content)
    try:
        record.do("start the watcher", lambda: run_tool("launchctl", "bootstrap", _session(), path()))
    except LifesaverError as error:  # As over ssh, with nobody logged in.
        log.warning("%s; the watcher will start at your next login", error)


def stop(record: InstallRecord) -> None:
    if is_loaded():
        record.do("stop the watcher", lambda: succeeds("launchctl", "bootout", f"{_session()}/{LABEL}"))
