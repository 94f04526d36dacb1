"""`install`, `uninstall` and `doctor` on Linux."""

import hashlib
import shlex
import shutil
import stat
import sys
from collections.abc import Iterator
from pathlib import Path

import platformdirs

from lifesaver.desktop.findings import Finding
from lifesaver.desktop.ledger import Ledger, Wishes
from lifesaver.desktop.linux import host_files, xscreensaver_file
from lifesaver.desktop.linux.session import Session
from lifesaver.system import places
from lifesaver.system.files import write_atomically

SYSTEM_HACK = "libexec/xscreensaver/lifesaver"
AS_ROOT = f"sudo {shlex.quote(sys.executable)} -m lifesaver install --system"


def _dot_file() -> Path:
    return Path.home() / ".xscreensaver"


def _dot_text() -> str | None:
    return _dot_file().read_bytes().decode(errors="surrogateescape") if _dot_file().exists() else None


def _write_dot_file(text: str) -> None:
    write_atomically(_dot_file(), text.encode(errors="surrogateescape"))


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="surrogateescape")).hexdigest()


def _autostart_file() -> Path:
    return platformdirs.user_config_path() / "autostart" / "lifesaver-watch.desktop"


def _put_launchers(ledger: Ledger, share: Path, wrapper: Path, icon: Path) -> None:
    ledger.put(wrapper, host_files.wrapper(), executable=True)
    ledger.put(icon, host_files.icon())
    for name in "lifesaver-settings.desktop", "lifesaver-editor.desktop":
        ledger.put(share / "applications" / name, host_files.desktop_entry(name, wrapper, icon))


def install(ledger: Ledger, wishes: Wishes) -> list[str]:
    if wishes.prefix:
        return _install_for_all(ledger, wishes.prefix)
    session = Session.current()
    starter = "watcher" if wishes.watcher else session.starter
    print(f"This is {session}; {'`lifesaver watch`' if starter == 'watcher' else starter} will start the saver.")
    wrapper, icon = places.user_data() / "bin" / "lifesaver", places.user_data() / "lifesaver.png"
    _put_launchers(ledger, platformdirs.user_data_path(), wrapper, icon)
    if shutil.which("xscreensaver") or _dot_file().exists() or wishes.select:
        _add_to_xscreensaver(ledger, wrapper, wishes.select)
    if starter == "watcher":
        ledger.put(_autostart_file(), host_files.desktop_entry(_autostart_file().name, wrapper, icon))
        return _steps_for_watcher(session, wrapper)
    if starter == "xscreensaver":
        is_selected = xscreensaver_file.is_selected(_dot_text() or "")
        return [
            "Open xscreensaver-settings to see Lifesaver and set the idle time; `xscreensaver` must run at login.",
            *["To make it the only saver there, run `lifesaver install --select`."] * (not is_selected),
            f"To give the Settings button there its controls, run `{AS_ROOT}`.",
        ]
    return [f"{starter} runs only savers in system folders: run `{AS_ROOT}`.", "Then choose Lifesaver in Screensaver."]


def _steps_for_watcher(session: Session, wrapper: Path) -> list[str]:
    watch = f"{shlex.quote(str(wrapper))} watch"
    steps = [f"Log in again, or start it now with `{watch} &`."]
    if session.is_any("sway") or not session.names:
        steps = [
            f"If your desktop ignores autostart files, as sway and i3 do, put `exec {watch}` in its config.",
            *steps,
        ]
    if session.needs_swayidle and not shutil.which("swayidle"):
        steps.insert(0, "Install the package swayidle.")
    return [
        *steps,
        "In Lifesaver Settings, set Start after to less than the time at which the desktop blanks the screen.",
        "Lifesaver does not lock the screen. Keep your desktop's lock turned on.",
    ]


def _add_to_xscreensaver(ledger: Ledger, wrapper: Path, select: bool) -> None:
    old = _dot_text()
    new = xscreensaver_file.with_entry(old or "", wrapper)
    if old is None or select:
        new = xscreensaver_file.with_ours_selected(new)
    if new == old:
        return
    known = ledger.facts.get("xscreensaver")
    # Once the user has changed the file, the copy from before the first install is out of date.
    before = old if not known else known["before"]
    untouched = not known or known["digest"] == _digest(old or "")
    ledger.remember(xscreensaver={"before": before, "digest": _digest(new) if untouched else ""})
    verb = "select Lifesaver in" if xscreensaver_file.is_selected(new) else "add Lifesaver to"
    ledger.do(f"{verb} {_dot_file()}", lambda: _write_dot_file(new))


def _install_for_all(ledger: Ledger, prefix: Path) -> list[str]:
    wrapper, share = prefix / SYSTEM_HACK, prefix / "share"
    icon = share / "icons/hicolor/128x128/apps/lifesaver.png"
    _put_launchers(ledger, share, wrapper, icon)
    ledger.put(prefix / "libexec/xsecurelock/saver_lifesaver", host_files.wrapper(), executable=True)
    ledger.put(share / "xscreensaver/config/lifesaver.xml", host_files.controls_xml())
    entry = host_files.desktop_entry("lifesaver-saver.desktop", wrapper, icon)
    ledger.put(share / "applications/screensavers/lifesaver.desktop", entry)
    ledger.put(share / "man/man6/lifesaver.6", host_files.man_page())
    steps = [
        "MATE, Xfce: choose Lifesaver in Screensaver.",
        "xscreensaver: each user runs `lifesaver install`.",
        "xsecurelock: set XSECURELOCK_SAVER=saver_lifesaver.",
    ]
    folders = {*Path(sys.executable).resolve().parents, *places.PACKAGE.parents}
    if private := sorted(folder for folder in folders if not folder.stat().st_mode & stat.S_IXOTH):
        steps.append(
            f"The saver runs from below {private[0]}, which only its owner may enter; others need a copy in /opt."
        )
    return steps


def uninstall(ledger: Ledger) -> None:
    known, text = ledger.facts.get("xscreensaver"), _dot_text()
    if not known or text is None:
        return
    before = known["before"]
    if _digest(text) == known["digest"] and before is None:
        ledger.do(f"remove {_dot_file()}", _dot_file().unlink)
        return
    new = before if _digest(text) == known["digest"] else _without_ours(text, before or "")
    if new != text:
        ledger.do(f"take Lifesaver out of {_dot_file()}", lambda: _write_dot_file(new))


def _without_ours(text: str, before: str) -> str:
    new = xscreensaver_file.without_entry(text)
    if xscreensaver_file.is_selected(text):
        for name, default in ("mode", "random"), ("selected", "-1"):
            new = xscreensaver_file.with_value(new, name, xscreensaver_file.value_of(before, name) or default)
    return new


def findings(ledger: Ledger) -> Iterator[Finding]:
    session = Session.current()
    starter = "watcher" if str(_autostart_file()) in ledger.files else session.starter
    yield Finding(
        "Desktop", f"{session}, where {'`lifesaver watch`' if starter == 'watcher' else starter} starts savers"
    )
    if starter == "watcher":
        if not _autostart_file().exists():
            yield Finding("Desktop", "the watcher does not start at login", "run `lifesaver install`")
        if session.needs_swayidle and not shutil.which("swayidle"):
            yield Finding("Desktop", "the watcher needs swayidle here", "install the package swayidle")
    elif starter == "xscreensaver":
        if xscreensaver_file.index_of_ours(_dot_text() or "") is None:
            yield Finding("Desktop", f"{_dot_file()} does not list Lifesaver", "run `lifesaver install`")
    elif not Path("/usr", SYSTEM_HACK).exists():
        yield Finding("Desktop", f"{starter} does not list Lifesaver", f"run `{AS_ROOT}`")
