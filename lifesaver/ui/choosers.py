"""The system's own file chooser. Tk has it on Windows and macOS; on Linux it is the portal's, zenity or kdialog."""

import os
import shutil
import subprocess
import threading
import tkinter as tk
from collections.abc import Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path
from tkinter import filedialog
from typing import Any, Literal
from urllib.parse import unquote_to_bytes, urlsplit

from lifesaver.system.bus import DAEMON, Service, connect
from lifesaver.ui.toolkit import BackgroundTask, app_of, on_destroy

PORTAL = Service(
    "org.freedesktop.portal.Desktop", "/org/freedesktop/portal/desktop", "org.freedesktop.portal.FileChooser"
)
PORTAL_START_SECONDS, CHECK_SECONDS = 5, 0.1
CANCELLED = ""

Kinds = Sequence[tuple[str, str]]  # A title, and its endings with spaces between.


@dataclass(frozen=True)
class Wish:
    action: Literal["open", "save", "folder"]
    title: str
    kinds: Kinds = ()
    name: str = ""  # To save under.
    folder: Path | None = None

    @property
    def start(self) -> Path:
        return self.folder if self.folder and os.path.isdir(self.folder) else Path.home()  # noqa: PTH112 (never raises)

    @property
    def globs(self) -> list[tuple[str, list[str]]]:
        return [
            (title, [f"*{each}" for ending in endings.split() for each in (ending, ending.upper())])
            for title, endings in self.kinds
        ]


def choose(owner: tk.Misc, wish: Wish) -> Path | None:
    """The windows go on drawing meanwhile, but take no input."""
    chosen = _from_the_desktop(owner, wish) if app_of(owner).windowing_system == "x11" else None
    if chosen is None:
        chosen = _from_tk(owner, wish)
    return Path(chosen) if chosen else None


def _from_tk(owner: tk.Misc, wish: Wish) -> str:
    options: dict[str, Any] = {"parent": owner, "title": wish.title, "initialdir": wish.start}
    if wish.action == "folder":
        return filedialog.askdirectory(**options) or CANCELLED
    options["filetypes"] = [(title, [glob[1:] for glob in globs]) for title, globs in wish.globs]
    if wish.action == "open":
        return filedialog.askopenfilename(**options) or CANCELLED
    options |= {"initialfile": wish.name, "defaultextension": Path(wish.name).suffix}
    return filedialog.asksaveasfilename(**options) or CANCELLED


def _from_the_desktop(owner: tk.Misc, wish: Wish) -> str | None:
    """None if the desktop has no chooser."""
    window = owner.winfo_toplevel()
    handle, answers = int(window.frame(), 16), []
    abandoned, done = threading.Event(), tk.BooleanVar(window)
    blocker = tk.Frame(window)  # Its grab keeps the mouse and the keys from every other widget.
    blocker.place(x=-1, y=-1, width=1, height=1)
    focus = window.focus_lastfor()
    window.update_idletasks()
    with suppress(tk.TclError):
        blocker.grab_set()
    blocker.focus_set()
    blocker.bindtags((str(blocker),))

    def ask() -> str | None:
        chosen = _from_the_portal(wish, handle, abandoned)
        return _from_a_program(wish, handle, abandoned) if chosen is None else chosen

    def end() -> None:
        abandoned.set()
        done.set(True)

    def take(answer: Any) -> None:
        answers.append(answer)
        blocker.destroy()
        if focus and focus.winfo_exists():
            focus.focus_set()

    on_destroy(blocker, end)
    BackgroundTask(blocker).run(ask, take)
    window.wait_variable(done)
    return answers[0].result() if answers else CANCELLED


def _portal_options(wish: Wish) -> dict[str, tuple[str, object]]:
    options: dict[str, tuple[str, object]] = {"current_folder": ("ay", os.fsencode(wish.start) + b"\0")}
    if wish.kinds:
        options["filters"] = "a(sa(us))", [(title, [(0, glob) for glob in globs]) for title, globs in wish.globs]
    if wish.action == "save":
        return {**options, "current_name": ("s", wish.name)}
    return {**options, "directory": ("b", wish.action == "folder")}


def _from_the_portal(wish: Wish, window: int, abandoned: threading.Event) -> str | None:
    if not (connection := connect("SESSION")):
        return None
    from jeepney import HeaderFields, MatchRule, MessageType, new_method_call

    responses = MatchRule(type="signal", interface="org.freedesktop.portal.Request", member="Response")
    method = "SaveFile" if wish.action == "save" else "OpenFile"
    call = new_method_call(PORTAL.address(), method, "ssa{sv}", (f"x11:{window:x}", wish.title, _portal_options(wish)))
    with closing(connection), suppress(OSError), connection.filter(responses) as heard:
        connection.send_and_get_reply(new_method_call(DAEMON.address(), "AddMatch", "s", (responses.serialise(),)))
        reply = connection.send_and_get_reply(call, timeout=PORTAL_START_SECONDS)
        if reply.header.message_type is not MessageType.method_return:
            return None
        portal = reply.header.fields[HeaderFields.sender]
        is_there = new_method_call(DAEMON.address(), "NameHasOwner", "s", (portal,))
        while not abandoned.is_set():
            try:
                response = connection.recv_until_filtered(heard, timeout=10 * CHECK_SECONDS)
            except TimeoutError:
                if not connection.send_and_get_reply(is_there).body[0]:
                    return None
                continue
            if response.header.fields[HeaderFields.path] == reply.body[0]:
                # Some portals answer a closed window as they do a failure, so both count as a cancel.
                status, results = response.body
                uris = results.get("uris", ("as", []))[1] if status == 0 else []
                return os.fsdecode(unquote_to_bytes(urlsplit(uris[0]).path)) if uris else CANCELLED
        return CANCELLED
    return None


def _commands(wish: Wish, window: int) -> list[list[str]]:
    start = f"{wish.start}/{wish.name}"
    zenity = ["zenity", "--file-selection", f"--title={wish.title}", f"--filename={start}"]
    zenity += {"open": [], "save": ["--save", "--confirm-overwrite"], "folder": ["--directory"]}[wish.action]
    zenity += [f"--file-filter={title} | {' '.join(globs)}" for title, globs in wish.globs]
    action = {"open": "--getopenfilename", "save": "--getsavefilename", "folder": "--getexistingdirectory"}[wish.action]
    kdialog = ["kdialog", "--attach", str(window), "--title", wish.title, action, start]
    if wish.kinds:
        kdialog.append("\n".join(f"{title} ({' '.join(globs)})" for title, globs in wish.globs))
    commands = [kdialog, zenity] if "KDE" in os.environ.get("XDG_CURRENT_DESKTOP", "") else [zenity, kdialog]
    return [command for command in commands if shutil.which(command[0])]


def _from_a_program(wish: Wish, window: int, abandoned: threading.Event) -> str | None:
    nothing = subprocess.DEVNULL
    for command in _commands(wish, window):
        with (
            suppress(OSError),
            subprocess.Popen(command, stdin=nothing, stdout=subprocess.PIPE, stderr=nothing) as child,
        ):
            while child.poll() is None:
                if abandoned.wait(CHECK_SECONDS):
                    child.kill()
                    return CANCELLED
            if child.returncode in (0, 1):  # Both programs answer a cancel with 1.
                return os.fsdecode(child.communicate()[0]).removesuffix("\n")
    return None
