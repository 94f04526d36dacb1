"""`install`, `uninstall` and `doctor` on Windows."""

import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from importlib import metadata
from pathlib import Path

from lifesaver.desktop.findings import Finding
from lifesaver.desktop.record import InstallOptions, InstallRecord
from lifesaver.desktop.standing import Standing, first_problem
from lifesaver.desktop.windows import control_panel
from lifesaver.errors import LifesaverError
from lifesaver.system import places

assert sys.platform == "win32"

SAVER, ACTIVE, TIMEOUT = control_panel.SAVER, control_panel.ACTIVE, control_panel.TIMEOUT
SAVER_NAME, LAUNCHER_NAME = "Lifesaver.scr", "lifesaverw.exe"
USUAL_TIMEOUT = "600"


def _saver_file(record: InstallRecord) -> Path:
    if getattr(sys, "frozen", False):
        saver = Path(sys.executable).with_name(SAVER_NAME)
        if not saver.is_file():
            raise LifesaverError(f"{saver} is gone; run Lifesaver-Setup.exe again")
    else:
        saver = places.user_data() / SAVER_NAME
        record.put(saver, _launcher().read_bytes())
    return saver


def _launcher() -> Path:
    """pip's launcher is a saver but for its name: it has no console, knows its Python, and ends it when killed."""
    with suppress(metadata.PackageNotFoundError):
        for file in metadata.files("lifesaver") or []:
            if file.name == LAUNCHER_NAME and Path(file.locate()).is_file():
                return Path(file.locate())
    raise LifesaverError(f"this Python has no {LAUNCHER_NAME} to make the saver from; install Lifesaver with pip")


def _is_same_file(one: str | None, other: str | None) -> bool:
    """Screen Saver Settings respells the path when it saves, and the file may be gone."""
    return bool(one and other and Path(os.path.realpath(one)) == Path(os.path.realpath(other)))


def _is_selected(record: InstallRecord) -> bool:
    return _is_same_file(control_panel.read()[SAVER], record.facts.get("written", {}).get(SAVER))


def install(record: InstallRecord, options: InstallOptions) -> list[str]:
    if options.watcher:
        raise LifesaverError("Windows starts the saver by itself and needs no watcher; leave out --watcher")
    _select(record, _saver_file(record))
    if not (sys.stdout or record.dry_run):  # Started from the Start menu, where nothing else shows that it worked.
        control_panel.show()
    return [
        *(f"Note that {finding.fact}; {finding.remedy}." for finding in _policy_findings()),
        "Set the waiting time and the lock in Screen Saver Settings: `control desk.cpl,,@screensaver`.",
        "That list forgets Lifesaver once you choose another saver; `lifesaver install` brings it back.",
    ]


def _select(record: InstallRecord, saver: Path) -> None:
    now = control_panel.read()
    changes: dict[str, str] = {}
    if not _is_same_file(now[SAVER], str(saver)):
        # Screen Saver Settings stores short paths too. The file keeps its long name, for the list to show.
        changes[SAVER] = str(control_panel.short_path(saver.parent) / saver.name)
    if now[ACTIVE] != "1":
        changes[ACTIVE] = "1"
    if not control_panel.number(now[TIMEOUT]):
        changes[TIMEOUT] = USUAL_TIMEOUT
    before = {name: now[name] for name in changes}
    written = {SAVER: now[SAVER], **changes}
    if _is_selected(record):  # An upgrade: what is to come back is still what was there before the first install.
        before |= record.facts["before"]
        written = record.facts["written"] | written
    record.remember(before={SAVER: None, **before}, written=written)
    if changes:
        record.do(f"select {saver} as the screen saver", lambda: control_panel.write(changes))
    _turn_on_in_session(record, {**now, **changes})


def _turn_on_in_session(record: InstallRecord, values: control_panel.Values) -> None:
    if not control_panel.is_on_in_session():
        record.do("turn screen savers on for this session", lambda: control_panel.tell_session(values))
    elif not record.dry_run:  # Some versions of Windows answer "on" whatever the state is.
        control_panel.tell_session(values)


def uninstall(record: InstallRecord) -> None:
    """What the user has chosen since stays as it is."""
    if _is_selected(record):
        now = control_panel.read()
        before, written = record.facts["before"], record.facts["written"]
        undone = {name: value for name, value in before.items() if name == SAVER or now[name] == written[name]}
        what = f"select {before[SAVER]} again" if before[SAVER] else "select no screen saver, as before"
        record.do(what, lambda: control_panel.write(undone))


def _policy_findings() -> Iterator[Finding]:
    policy = control_panel.read(control_panel.POLICY_KEY)
    if policy[ACTIVE] == "0" or policy[TIMEOUT] == "0":
        yield Finding("Desktop", "a group policy turns screen savers off", "ask your administrator")
    elif policy[SAVER] and not _is_same_file(policy[SAVER], control_panel.read()[SAVER]):
        yield Finding("Desktop", f"a group policy selects {policy[SAVER]}", "ask your administrator")


def findings(record: InstallRecord) -> Iterator[Finding]:
    now = control_panel.read()
    remedy = "run `lifesaver install`"
    seconds = control_panel.number(now[TIMEOUT])
    if not _is_selected(record):
        yield Finding("Desktop", f"the selected screen saver is {now[SAVER] or 'none'}", remedy)
    elif not Path(now[SAVER] or "").is_file():
        yield Finding("Desktop", f"the selected screen saver, {now[SAVER]}, is gone", remedy)
    elif now[ACTIVE] != "1" or not seconds:
        yield Finding("Desktop", "screen savers are turned off", remedy)
    elif not control_panel.is_on_in_session():
        yield Finding("Desktop", "a program has turned screen savers off for this session", remedy)
    else:
        yield Finding("Desktop", f"Windows starts {now[SAVER]} after {seconds} idle seconds")
    yield from _policy_findings()


def standing(record: InstallRecord) -> Standing:
    is_on = not next(findings(record)).remedy
    seconds = control_panel.number(control_panel.read()[TIMEOUT]) or int(USUAL_TIMEOUT)
    return Standing(is_on, seconds, first_problem(_policy_findings()))


def turn_on(record: InstallRecord) -> None:
    _select(record, _saver_file(record))


def turn_off(record: InstallRecord) -> None:
    uninstall(record)


def set_wait(seconds: int) -> None:
    control_panel.write({TIMEOUT: str(seconds)})
