"""How long the user has been idle, from Mutter, from swayidle or from the X server."""

import fcntl
import os
import select
import shutil
import subprocess
import sys
from contextlib import suppress
from typing import Any

from lifesaver.desktop.linux.session import Session
from lifesaver.desktop.watcher import LONGEST_SLEEP, Watcher
from lifesaver.errors import LifesaverError
from lifesaver.system import places
from lifesaver.system.xlib import Connection

assert sys.platform != "win32"

MUTTER = ("org.gnome.Mutter.IdleMonitor", "/org/gnome/Mutter/IdleMonitor/Core")
INHIBITS_IDLE = 8


class Bus:
    """Questions on D-Bus, to which None is the answer when no one is there."""

    def __init__(self, kind: str) -> None:
        from jeepney.io.blocking import open_dbus_connection

        self._connection = None
        with suppress(OSError, KeyError, RuntimeError, ValueError):
            self._connection = open_dbus_connection(kind)

    def ask(self, name: str, path: str, method: str, signature: str = "", *body: object) -> Any:
        """A `method` without an interface of its own belongs to the one called `name`."""
        from jeepney import DBusAddress, MessageFlag, MessageType, new_method_call

        if not self._connection:
            return None
        interface, _, member = method.rpartition(".")
        call = new_method_call(DBusAddress(path, name, interface or name), member, signature or None, body)
        call.header.flags |= MessageFlag.no_auto_start
        try:
            reply = self._connection.send_and_get_reply(call, timeout=5)
        except OSError:
            return None
        return reply.body[0] if reply.header.message_type is MessageType.method_return else None


class Inhibitors:
    """The places where desktops keep the requests of video players and presentations."""

    def __init__(self) -> None:
        self.session, self._system = Bus("SESSION"), Bus("SYSTEM")

    def any(self) -> bool:
        login = "org.freedesktop.login1"
        blocked = self._system.ask(
            login,
            "/org/freedesktop/login1",
            "org.freedesktop.DBus.Properties.Get",
            "ss",
            f"{login}.Manager",
            "BlockInhibited",
        )
        power = "org.freedesktop.PowerManagement"
        return bool(
            (blocked and "idle" in blocked[1].split(":"))
            or self.session.ask(
                "org.gnome.SessionManager", "/org/gnome/SessionManager", "IsInhibited", "u", INHIBITS_IDLE
            )
            or self.session.ask(power, "/org/freedesktop/PowerManagement/Inhibit", f"{power}.Inhibit.HasInhibit")
        )


class MutterClock:
    def __init__(self, inhibitors: Inhibitors) -> None:
        self._bus, self.is_inhibited = inhibitors.session, inhibitors.any

    def idle_seconds(self) -> float:
        milliseconds = self._bus.ask(*MUTTER, "GetIdletime")
        if milliseconds is None and self._bus.ask("org.freedesktop.DBus", "/org/freedesktop/DBus", "GetId") is None:
            raise SystemExit(0)  # The session is over. Had only the shell gone, it would be back.
        return float(milliseconds or 0) / 1000


class X11Clock:
    def __init__(self, inhibitors: Inhibitors) -> None:
        self._inhibitors, self._x11 = inhibitors, Connection()
        self._x11.take_errors()
        self.idle_seconds = self._x11.idle_seconds

    def is_inhibited(self) -> bool:
        with suppress(LifesaverError):  # Without libXRes, only the players that use D-Bus are seen.
            if self._x11.is_saver_suspended():
                return True
        return self._inhibitors.any()


def watch(watcher: Watcher) -> None:
    _be_the_only_watcher()
    session, inhibitors = Session.current(), Inhibitors()
    has_mutter = inhibitors.session.ask(*MUTTER, "GetIdletime") is not None
    if has_mutter or (session.wayland and not session.needs_swayidle):
        watcher.follow(MutterClock(inhibitors))
    elif session.wayland:
        while _follow_swayidle(watcher, inhibitors):
            pass
    else:
        watcher.follow(X11Clock(inhibitors))


def _be_the_only_watcher() -> None:
    screen = os.environ.get("WAYLAND_DISPLAY") or os.environ.get("DISPLAY") or ""
    path = places.log_file().with_name(f"watch-{os.uname().nodename}-{screen.replace('/', '_')}.lock")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        fcntl.flock(os.open(path, os.O_CREAT | os.O_WRONLY, 0o600), fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError as error:
        raise LifesaverError("`lifesaver watch` is already running on this display; one is enough") from error
    except OSError:
        pass  # Two watchers are better than none.


def _follow_swayidle(watcher: Watcher, inhibitors: Inhibitors) -> bool:
    """The compositor allows for its own inhibitors. Returns whether to start over, and False when it has gone."""
    if not shutil.which("swayidle"):
        raise LifesaverError("this desktop tells the idle time only to swayidle; install the package swayidle")
    patience = watcher.patience()
    # -C keeps the user's own swayidle commands, such as their locker, from being run a second time.
    command = ["swayidle", "-w", "-C", os.devnull, "timeout", f"{patience:.0f}", "printf I", "resume", "printf A"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, bufsize=0) as swayidle:
        assert swayidle.stdout
        try:
            idle = False
            while idle or watcher.patience() == patience:
                if not select.select([swayidle.stdout], [], [], LONGEST_SLEEP)[0]:
                    continue
                if not (news := swayidle.stdout.read(1)):
                    return False
                idle = news == b"I"
                if not idle:
                    watcher.stop_saver()
                elif inhibitors.any():
                    break
                else:
                    watcher.start_saver()
            return True
        finally:
            swayidle.terminate()
