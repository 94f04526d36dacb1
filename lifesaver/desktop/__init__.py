"""Being a desktop's screensaver: installing, diagnosing, and watching for idleness where the desktop does not."""

import importlib
import sys
from collections.abc import Iterator
from typing import Protocol

from lifesaver.desktop.findings import Finding
from lifesaver.desktop.record import InstallOptions, InstallRecord
from lifesaver.desktop.standing import Standing
from lifesaver.desktop.watcher import Watcher


class Platform(Protocol):
    """What each of the modules `linux`, `windows` and `macos` offers."""

    def install(self, record: InstallRecord, options: InstallOptions) -> list[str]:
        """Returns what the user should do next."""

    def uninstall(self, record: InstallRecord) -> None:
        """Undo all but the record's files and folders, which the caller then removes."""

    def findings(self, record: InstallRecord) -> Iterator[Finding]: ...

    def standing(self, record: InstallRecord) -> Standing: ...

    def turn_on(self, record: InstallRecord) -> None:
        """Install, select Lifesaver, and start whatever has to run."""

    def turn_off(self, record: InstallRecord) -> None:
        """Undo that, but keep the launchers, which lead back to the dialog."""

    def set_wait(self, seconds: int) -> None:
        """Set the system's own timer, if `standing` tells of one."""

    def watch(self, watcher: Watcher) -> None:
        """Run until the session ends."""


def this_platform() -> Platform:
    name = {"win32": "windows", "darwin": "macos"}.get(sys.platform, "linux")
    return importlib.import_module(f"lifesaver.desktop.{name}")
