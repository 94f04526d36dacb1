"""The reasons for which the saver must not start: those that programs and desktops give on D-Bus, and gamepads."""

import threading

from lifesaver.desktop.linux.idle.gamepads import Gamepads
from lifesaver.desktop.linux.idle.inhibit_monitor import InhibitMonitor
from lifesaver.desktop.linux.idle.inhibit_service import InhibitService
from lifesaver.desktop.linux.starters.desktop_hosts import HOSTS
from lifesaver.system import shell
from lifesaver.system.bus import LOGIN_MANAGER, Bus, Service

TIMEOUT = 5.0
_LOGIN = LOGIN_MANAGER.name
_LOGIN_SESSION = Service(_LOGIN, "/org/freedesktop/login1/session/auto", f"{_LOGIN}.Session")
_GNOME_SESSION = Service("org.gnome.SessionManager")
_GNOME_IDLE = 8
_KDE_POWER = Service("org.kde.Solid.PowerManagement.PolicyAgent")
_KDE_SCREEN_SETTINGS = 4
_POWER = "org.freedesktop.PowerManagement"
_POWER_MANAGER = Service(_POWER, "/org/freedesktop/PowerManagement/Inhibit", f"{_POWER}.Inhibit")


class Inhibitors:
    def __init__(self) -> None:
        self.session_bus = Bus("SESSION", TIMEOUT)
        self._system_bus = Bus("SYSTEM", TIMEOUT)
        self.gamepads = Gamepads()
        self._listeners: list[InhibitService | InhibitMonitor] = []

    def hear_browsers(self) -> None:
        """Browsers call org.freedesktop.ScreenSaver, whose owner, if it has one, cannot be asked about that."""
        if not self._listeners:
            self._listeners = [InhibitService(), InhibitMonitor()]
            for listener in self._listeners:
                threading.Thread(target=listener.run, daemon=True).start()

    def close(self) -> None:
        self.session_bus.close()
        self._system_bus.close()

    def any(self) -> bool:
        return self.gamepads.were_used() or self._is_screen_wanted() or self._is_screen_hidden()

    def _is_screen_wanted(self) -> bool:
        """By a video or a presentation."""
        blocked = self._system_bus.get(LOGIN_MANAGER, "BlockInhibited") or ""
        if "idle" in blocked.split(":") or self.session_bus.ask(_GNOME_SESSION, "IsInhibited", "u", _GNOME_IDLE):
            return True
        on_kde = self.session_bus.ask(_KDE_POWER, "HasInhibition", "u", _KDE_SCREEN_SETTINGS)
        if on_kde is not None:
            return bool(on_kde)  # To the next question KDE says yes for music and downloads too.
        if any(listener.holders for listener in self._listeners):
            return True
        return bool(self.session_bus.ask(_POWER_MANAGER, "HasInhibit"))

    def _is_screen_hidden(self) -> bool:
        return (
            shell.hides_windows(self.session_bus)
            or any(self.session_bus.ask(host.service, "GetActive") for host in HOSTS.values())
            or bool(self._system_bus.get(_LOGIN_SESSION, "LockedHint"))
        )
