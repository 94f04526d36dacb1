"""Whether MATE's or Xfce's screensaver program will start Lifesaver."""

from collections.abc import Iterator
from contextlib import closing
from typing import NamedTuple

from lifesaver.desktop.findings import Finding
from lifesaver.system.bus import Bus, Service
from lifesaver.system.processes import output_of

THEME = "screensavers-lifesaver"


class _Host(NamedTuple):
    service: Service
    reader: tuple[str, ...]  # The command that prints a setting.
    switches: tuple[str, ...]
    mode: str
    blank_mode: str
    random_mode: str
    themes: str


HOSTS = {
    "mate-screensaver": _Host(
        Service("org.mate.ScreenSaver"), ("gsettings", "get", "org.mate.screensaver"),
        ("idle-activation-enabled",), "mode", "'blank-only'", "'random'", "themes",
    ),
    "xfce4-screensaver": _Host(
        Service("org.xfce.ScreenSaver"), ("xfconf-query", "--channel", "xfce4-screensaver", "--property"),
        ("/saver/enabled", "/saver/idle-activation/enabled"), "/saver/mode", "0", "1", "/saver/themes/list",
    ),
}  # fmt: skip


def findings(name: str) -> Iterator[Finding]:
    host = HOSTS[name]
    mode, themes = output_of(*host.reader, host.mode), output_of(*host.reader, host.themes) or ""
    if any(output_of(*host.reader, switch) == "false" for switch in host.switches):
        yield Finding("Desktop", f"{name} is set not to start when you are idle", "turn that on in Screensaver")
    elif mode == host.blank_mode or (THEME not in themes and (themes or mode != host.random_mode)):
        yield Finding("Desktop", f"{name} is set to show something else", "choose Lifesaver in Screensaver")
    else:
        yield Finding("Desktop", f"{name} is set to show Lifesaver")
    with closing(Bus()) as bus:
        if not bus.is_running(host.service):
            remedy = f"run `{name} &`, and turn it on among the startup applications"
            yield Finding("Desktop", f"{name} is not running, so no saver will start", remedy)
