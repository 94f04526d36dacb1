"""Whether the watcher starts at login: by its autostart file, or by a line in the config of a bare window manager."""

import re
import shlex
from contextlib import closing
from pathlib import Path

import platformdirs

from lifesaver.desktop.findings import Finding
from lifesaver.desktop.linux.config_lines import config_lines
from lifesaver.desktop.linux.session import DesktopSession
from lifesaver.system.bus import Bus, Service

_WITH_AUTOSTART = (
    "budgie", "cosmic", "dde", "deepin", "gnome", "kde", "lxde", "lxqt", "mate", "pantheon", "ukui", "unity",
    "x-cinnamon", "xfce",
)  # fmt: skip
# Below the config folder, with the line that runs a command there.
_CONFIGS = {
    "sway": ("sway/config", "exec {}"),
    "i3": ("i3/config", "exec --no-startup-id {}"),
    "hyprland": ("hypr/hyprland.conf", "exec-once = {}"),
    "labwc": ("labwc/autostart", "{} &"),
    "river": ("river/init", "{} &"),
    "openbox": ("openbox/autostart", "{} &"),
    "bspwm": ("bspwm/bspwmrc", "{} &"),
}
_SESSION_SCRIPTS = ".xinitrc", ".xsession", ".xsessionrc", ".xprofile", ".i3/config", ".sway/config"
_STARTS_WATCHER = re.compile(r"lifesaver\W+watch\b")
_RUNS_AUTOSTART = re.compile(r"\bdex(?:-autostart)?\s.*(?:-a|--autostart)")
_TURNED_OFF = re.compile(r"Hidden\s*=\s*true|X-(?:GNOME|MATE)-Autostart-enabled\s*=\s*false")
_AUTOSTART_TARGET = Service(
    "org.freedesktop.systemd1",
    "/org/freedesktop/systemd1/unit/xdg_2ddesktop_2dautostart_2etarget",
    "org.freedesktop.systemd1.Unit",
)


def autostart_file() -> Path:
    return platformdirs.user_config_path() / "autostart" / "lifesaver-watch.desktop"


def _known_config(session: DesktopSession) -> tuple[str, str] | None:
    return next((config for name, config in _CONFIGS.items() if session.is_any(name)), None)


def _file_with(session: DesktopSession, wanted: re.Pattern[str]) -> Path | None:
    known = _known_config(session)
    files = [platformdirs.user_config_path() / name for name, _line in ([known] if known else _CONFIGS.values())]
    files += [Path.home() / name for name in _SESSION_SCRIPTS]
    return next((path for file in files for path, line in config_lines(file) if wanted.search(line)), None)


def file_that_starts_watcher(session: DesktopSession) -> Path | None:
    return _file_with(session, _STARTS_WATCHER)


def runs_autostart_files(session: DesktopSession) -> bool:
    if session.is_any(*_WITH_AUTOSTART) or _file_with(session, _RUNS_AUTOSTART):
        return True
    with closing(Bus()) as bus:  # As under uwsm.
        return bool(bus.get(_AUTOSTART_TARGET, "ActiveState") == "active")


def advice(session: DesktopSession, command: str) -> str:
    if known := _known_config(session):
        name, line = known
        return f"put `{line.format(command)}` in {shlex.quote(str(platformdirs.user_config_path() / name))}"
    return f"have your desktop run `{command}` at login, as with a line in ~/.xprofile that ends in `&`"


def finding(session: DesktopSession, command: str) -> Finding:
    if path := file_that_starts_watcher(session):
        return Finding("Watcher", f"{path} starts it at login")
    if not autostart_file().exists():
        return Finding("Watcher", "it does not start at login", "run `lifesaver install`")
    if any(_TURNED_OFF.fullmatch(line) for _path, line in config_lines(autostart_file())):
        return Finding("Watcher", "its start at login is turned off", "turn it on among the startup applications")
    if runs_autostart_files(session):
        return Finding("Watcher", "it starts at login")
    if _known_config(session):
        return Finding("Watcher", "this desktop does not start it at login", advice(session, command))
    return Finding("Watcher", f"it starts at login only if this desktop runs {autostart_file()}")
