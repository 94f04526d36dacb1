"""Allowing for the habits of xscreensaver and its kin."""

import os
import signal
import sys
import time
from contextlib import suppress
from pathlib import Path

assert sys.platform != "win32"

_STRIPPING_HOSTS = ("mate-screensav", "xfce4-screensav")  # The kernel shortens a process's name.
_TIME_AND_LANGUAGE = (b"TZ", b"TZDIR", b"LANG", b"LANGUAGE", b"LOCPATH")


def adapt_to_host() -> None:
    signal.signal(signal.SIGUSR1, signal.SIG_IGN)  # xsecurelock's request to reset.
    with suppress(OSError):
        _restore_environment(Path(f"/proc/{os.getppid()}"))
    time.tzset()


def _restore_environment(host: Path) -> None:
    """MATE strips the time zone, the locale and the way to the settings, but still has them itself."""
    is_stripping = (host / "comm").read_text(errors="replace").startswith(_STRIPPING_HOSTS)
    for entry in (host / "environ").read_bytes().split(b"\0"):
        name, _, value = entry.partition(b"=")
        is_regional = name in _TIME_AND_LANGUAGE or name.startswith(b"LC_")
        is_folder = name.startswith(b"XDG_") and name.endswith(b"_HOME")
        if is_regional or (is_folder and is_stripping):
            os.environb.setdefault(name, value)
