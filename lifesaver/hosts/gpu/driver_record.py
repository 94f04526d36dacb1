"""What earlier starts have learned of the graphics driver: whether it is fit for use, and whether it crashes."""

import hashlib
import os
import re
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import IO

from lifesaver import __version__
from lifesaver.errors import LifesaverError
from lifesaver.system import places
from lifesaver.system.files import write_atomically

VERDICT_SECONDS = 24 * 3600  # A user may install a better driver, and nothing tells of that.
LONGEST_START = 60  # Seconds. An older marker's process id may have gone to another program.
_DRIVER_VARIABLES = re.compile("LIBGL|MESA|GALLIUM|__GL|__EGL|DRI_|force_gl|SESSIONNAME|.*DISPLAY$")


def _verdict_file() -> Path:
    """One for each set of things that choose a driver."""
    variables = sorted(item for item in os.environ.items() if _DRIVER_VARIABLES.match(item[0]))
    devices = sorted(Path("/dev/dri").glob("*"))
    key = hashlib.sha256(ascii((__version__, variables, devices)).encode()).hexdigest()[:16]
    return places.driver_verdicts() / key


def remembered_verdict() -> str | None:
    """Why the driver is unfit, or "" if it is fit, or None if that is not known."""
    with suppress(OSError, UnicodeError):
        path = _verdict_file()
        if 0 <= time.time() - path.stat().st_mtime < VERDICT_SECONDS:
            return path.read_text("utf-8")
    return None


def remember_verdict(objection: str) -> None:
    with suppress(LifesaverError):  # Then the driver is tried again at the next start.
        write_atomically(_verdict_file(), objection.encode(errors="replace"))


class CrashMarker:
    """A file that exists from before the first call into the driver until it has proved itself.

    Each process has its own, since a host may start a saver for each monitor at once.
    """

    def __init__(self) -> None:
        self._folder = places.crash_markers()
        self._path = self._folder / f"{__version__}-{os.getpid()}"
        self._file: IO[bytes] | None = None

    def crashes(self) -> list[Path]:
        """The markers that this version's processes have left behind since the last good start."""
        with suppress(OSError):
            return [path for path in self._folder.glob(f"{__version__}-*") if not _is_held(path)]
        return []

    def leave(self) -> None:
        with suppress(OSError):
            self._folder.mkdir(parents=True, exist_ok=True)
            self._file = self._file or self._path.open("wb")

    def clear(self) -> None:
        """If the marker was left, this start has not crashed, and so ends any run of crashes."""
        if self._file:
            self._file.close()
            self._file = None
            self.forget_crashes()

    def forget_crashes(self) -> None:
        with suppress(OSError):
            for path in list(self._folder.iterdir()):
                if path == self._path or not _is_held(path):
                    path.unlink(missing_ok=True)


def _is_held(marker: Path) -> bool:
    """Whether the process that left it is still starting."""
    try:
        if sys.platform == "win32":
            marker.rename(marker)  # Windows refuses that while the file is open.
            return False
        else:  # noqa: RET505 (mypy follows platform checks only through else)
            os.kill(int(marker.name.rpartition("-")[2]), 0)
            return time.time() - marker.stat().st_mtime < LONGEST_START
    except PermissionError:
        return sys.platform == "win32"
    except (OSError, ValueError, OverflowError):
        return False
