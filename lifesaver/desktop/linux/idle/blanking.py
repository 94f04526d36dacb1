"""When the desktop locks or blanks the screen, after which the watcher starts no saver."""

import configparser
import re
from collections.abc import Iterator
from contextlib import suppress

import platformdirs

from lifesaver.desktop.findings import Finding
from lifesaver.desktop.linux.session import DesktopSession
from lifesaver.system.processes import output_of

_IDLE_SCHEMAS = {"gnome": "org.gnome.desktop.session", "x-cinnamon": "org.cinnamon.desktop.session"}
KDE_LOCK_MINUTES = 5


def _timeouts(session: DesktopSession) -> Iterator[float]:
    """In seconds, where 0 is never."""
    for name, schema in _IDLE_SCHEMAS.items():
        if session.is_any(name):
            yield from map(int, re.findall(r"\d+$", output_of("gsettings", "get", schema, "idle-delay") or ""))
    if session.is_any("kde"):
        with suppress(configparser.Error, ValueError):
            locker = configparser.ConfigParser(strict=False, interpolation=None)
            locker.read(platformdirs.user_config_path() / "kscreenlockerrc", "utf-8")
            if locker.getboolean("Daemon", "Autolock", fallback=True):
                yield 60 * locker.getfloat("Daemon", "Timeout", fallback=KDE_LOCK_MINUTES)
    if not session.wayland:
        server = output_of("xset", "q") or ""
        timers = "timeout|Standby|Suspend|Off" if "DPMS is Enabled" in server else "timeout"
        yield from map(int, re.findall(rf"\b(?:{timers}): +(\d+)", server))


def findings(session: DesktopSession, idle_seconds: int) -> Iterator[Finding]:
    first = min(filter(None, _timeouts(session)), default=None)
    if first and first <= idle_seconds:
        fact = f"the screen is locked or blanked after {first:g} s, and the saver would start after {idle_seconds} s"
        yield Finding("Watcher", fact, "in Lifesaver Settings, set a shorter wait")
