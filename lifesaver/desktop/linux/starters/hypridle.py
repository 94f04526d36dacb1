"""Hyprland's idle daemon, which starts the saver once the user has given it a listener."""

import re
import shlex
import shutil
from collections.abc import Iterator
from pathlib import Path

import platformdirs

from lifesaver.desktop.findings import Finding
from lifesaver.desktop.linux import running
from lifesaver.desktop.linux.config_lines import config_lines

_STARTS_SAVER = re.compile(r"on-timeout\s*=.*lifesaver", re.IGNORECASE)
_HIDES_SAVER = re.compile(r"on-timeout\s*=.*(?:hyprlock|swaylock|lock-session|dpms\W+(?:off|action)|suspend)")
_AT_LOGIN = "have it start at login, with `exec-once = hypridle` in hyprland.conf"


def config_file() -> Path:
    return platformdirs.user_config_path() / "hypr/hypridle.conf"


def is_in_use() -> bool:
    return bool(shutil.which("hypridle")) and config_file().exists()


def file_with_listener() -> Path | None:
    return next((path for path, line in config_lines(config_file()) if _STARTS_SAVER.match(line)), None)


def _first_timeout(action: re.Pattern[str]) -> int | None:
    """Of the listeners that do that."""
    text = "\n".join(line for _path, line in config_lines(config_file()))
    listeners = filter(action.search, re.findall(r"^listener\s*\{.*?^\}", text, re.MULTILINE | re.DOTALL))
    timeouts = (re.search(r"^timeout\s*=\s*(\d{1,9})", each, re.MULTILINE) for each in listeners)
    return min((int(timeout[1]) for timeout in timeouts if timeout), default=None)


def _add_listener(wrapper: Path, seconds: int) -> str:
    command = shlex.quote(str(wrapper)).replace("#", "##")  # A single one would start a comment.
    listener = f"listener {{\n    timeout = {seconds}\n    on-timeout = {command} /s\n}}"
    return f"these lines to {config_file()}, and restart hypridle:\n\n{listener}\n"


def steps(wrapper: Path, seconds: int) -> Iterator[str]:
    if not file_with_listener():
        yield f"Add {_add_listener(wrapper, seconds)}"
    if not running.is_running("hypridle"):
        yield f"hypridle is not running. Install it if need be, and {_AT_LOGIN}."
    yield "To have the saver wait for gamepads and fullscreen windows too, run `lifesaver install --watcher` instead."


def findings(wrapper: Path, seconds: int) -> Iterator[Finding]:
    start, end = _first_timeout(_STARTS_SAVER), _first_timeout(_HIDES_SAVER)
    if not (path := file_with_listener()):
        yield Finding("Desktop", "hypridle has no listener for Lifesaver", f"add {_add_listener(wrapper, seconds)}")
    elif start and end and end <= start:
        fact = f"hypridle locks or blanks the screen after {end} s, and starts the saver only after {start} s"
        yield Finding("Desktop", fact, f"give the saver the shorter timeout in {path}")
    else:
        yield Finding("Desktop", f"{path} has a listener for Lifesaver")
    if running.is_running("hypridle"):
        yield Finding("Desktop", "hypridle is running")
    else:
        yield Finding("Desktop", "hypridle is not running, so no saver will start", _AT_LOGIN)
