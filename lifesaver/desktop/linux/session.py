"""Which desktop this is, and what can start a screensaver on it."""

import os
import shutil
from dataclasses import dataclass
from typing import Literal, Self

Starter = Literal["xscreensaver", "mate-screensaver", "xfce4-screensaver", "hypridle", "watcher"]

_OWN_HOSTS: dict[str, Starter] = {"mate": "mate-screensaver", "xfce": "xfce4-screensaver"}
_WITHOUT_HOST = {"gnome", "kde", "x-cinnamon", "sway"}
_SOCKETS = {"SWAYSOCK": "sway", "HYPRLAND_INSTANCE_SIGNATURE": "Hyprland", "I3SOCK": "i3"}


@dataclass(frozen=True)
class DesktopSession:
    names: tuple[str, ...]
    wayland: bool

    @classmethod
    def current(cls) -> Self:
        by_socket = (name for variable, name in _SOCKETS.items() if variable in os.environ)
        names = os.environ.get("XDG_CURRENT_DESKTOP") or next(by_socket, "")
        wayland = bool(os.environ.get("WAYLAND_DISPLAY")) or os.environ.get("XDG_SESSION_TYPE") == "wayland"
        return cls(tuple(filter(None, names.split(":"))), wayland)

    @property
    def has_display(self) -> bool:
        return self.wayland or bool(os.environ.get("DISPLAY"))

    def __str__(self) -> str:
        name = self.names[-1] if self.names else "an unnamed desktop"
        if not self.has_display:
            return f"{name} (no display)"
        return f"{name} ({'Wayland' if self.wayland else 'X11'})"

    def is_any(self, *names: str) -> bool:
        return any(name.lower() in names for name in self.names)

    @property
    def starter(self) -> Starter:
        if self.is_any("hyprland"):
            return "hypridle"
        if self.wayland or self.is_any(*_WITHOUT_HOST):
            return "watcher"
        for name, host in _OWN_HOSTS.items():
            if self.is_any(name) and shutil.which(host):
                return host
        return "xscreensaver" if shutil.which("xscreensaver") else "watcher"
