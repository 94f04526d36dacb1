"""Lifesaver's entry in the user's ~/.xscreensaver.

An entry is Lifesaver's only if the program that it runs is the wrapper that `install` wrote. A name proves nothing.
"""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from lifesaver.desktop.findings import Finding
from lifesaver.desktop.linux.starters import xscreensaver_file
from lifesaver.desktop.linux.starters.xscreensaver_file import HackEntry
from lifesaver.desktop.record import InstallRecord, digest
from lifesaver.errors import LifesaverError, reason
from lifesaver.system.files import write_atomically
from lifesaver.system.processes import output_of

SYSTEM_HACK = Path("/usr/libexec/xscreensaver/lifesaver")
USUAL_TIMEOUT = 600
SELECT = "run `lifesaver install --select`, or choose it in xscreensaver-settings"


def dot_file() -> Path:
    return Path.home() / ".xscreensaver"


def _read() -> str | None:
    path = dot_file()
    try:
        if not path.exists():
            return None
        if not path.is_file():
            raise OSError("it is not a file")
        return path.read_bytes().decode(errors="surrogateescape")
    except OSError as error:
        raise LifesaverError(f"cannot read {path}: {reason(error)}; mend it or move it away") from error


def _encoded(text: str) -> bytes:
    return text.encode(errors="surrogateescape")


def _entries_that_run(text: str, wrapper: Path) -> list[HackEntry]:
    """A user's own line may run it too, and so may the stock list where Lifesaver is installed for all users."""
    programs = {str(wrapper)}
    if SYSTEM_HACK.exists():
        programs |= {str(SYSTEM_HACK), SYSTEM_HACK.name}
    return [entry for entry in xscreensaver_file.entries(text) if entry.program in programs]


def _added_entry(text: str, before: str, wrapper: Path) -> HackEntry | None:
    """The entry that `install` added to `before`. xscreensaver-settings may have dropped its label and added flags."""
    earlier = [entry.words for entry in xscreensaver_file.entries(before)]
    added = [entry for entry in xscreensaver_file.entries(text) if entry.words not in earlier]
    labels = None, xscreensaver_file.LABEL
    candidates = [entry for entry in added if entry.program == str(wrapper) and entry.label in labels]
    # If the user has made copies with other flags, the plainest is the one that was added.
    return min(candidates, key=lambda entry: (entry.label is None, len(entry.words)), default=None)


def is_only_saver(wrapper: Path, text: str | None = None) -> bool:
    """In this text, or else in the file as it is."""
    text = text or _read() or ""
    return any(xscreensaver_file.is_only_saver(text, entry) for entry in _entries_that_run(text, wrapper))


def timeout() -> int:
    """In seconds. The file has H:MM:SS, or minutes alone."""
    spelled = xscreensaver_file.value_of(_read() or "", "timeout") or ""
    if not re.fullmatch("[0-9]{1,5}(:[0-9]{1,2}){0,2}", spelled):
        return USUAL_TIMEOUT
    parts = [int(part) for part in spelled.split(":")]
    return 60 * parts[0] if len(parts) == 1 else sum(part * 60**place for place, part in enumerate(parts[::-1]))


def set_timeout(seconds: int) -> None:
    spelled = f"{seconds // 3600}:{seconds // 60 % 60:02}:{seconds % 60:02}"
    write_atomically(dot_file(), _encoded(xscreensaver_file.with_value(_read() or "", "timeout", spelled)))


def install(record: InstallRecord, wrapper: Path, select: bool) -> None:
    old = _read()
    new = xscreensaver_file.with_programs(old or "")
    if not _entries_that_run(new, wrapper):
        new = xscreensaver_file.with_entry(new, wrapper)
    if (old is None or select) and not is_only_saver(wrapper, new):
        new = xscreensaver_file.with_only_saver(new, _entries_that_run(new, wrapper)[0])
    if new == old:
        return
    before = _undone(record, old, wrapper) if old is not None else None
    record.remember(xscreensaver={"before": before, "digest": digest(_encoded(new))})
    verb = "select Lifesaver in" if is_only_saver(wrapper, new) else "add Lifesaver to"
    record.do(f"{verb} {dot_file()}", lambda: write_atomically(dot_file(), _encoded(new)))


def uninstall(record: InstallRecord, wrapper: Path) -> None:
    if "xscreensaver" not in record.facts or (text := _read()) is None:
        return
    new = _undone(record, text, wrapper)
    if new is None:
        # Only the file is ours, if the user has made a link to it.
        record.do(f"remove {dot_file()}", Path(os.path.realpath(dot_file())).unlink)
    elif new != text:
        record.do(f"take Lifesaver out of {dot_file()}", lambda: write_atomically(dot_file(), _encoded(new)))


def _undone(record: InstallRecord, text: str, wrapper: Path) -> str | None:
    """The text without what `install` did to it, or None if there would be no file."""
    known = record.facts.get("xscreensaver")
    if not known:
        return text
    before: str | None = known["before"]
    if digest(_encoded(text)) == known["digest"]:
        return before
    entry = _added_entry(text, before or "", wrapper)
    if not entry:
        return text
    new = xscreensaver_file.without_entry(text, entry)
    if xscreensaver_file.selected_entry(text) == entry:
        new = xscreensaver_file.with_value(new, "selected", _earlier_selection(new, before or ""))
    if xscreensaver_file.is_only_saver(text, entry):
        new = xscreensaver_file.with_value(new, "mode", xscreensaver_file.value_of(before or "", "mode"))
    return new


def _earlier_selection(text: str, before: str) -> str | None:
    """The value of `selected` that chooses the same hack as it did before, wherever that now stands in the list."""
    earlier = xscreensaver_file.selected_entry(before)
    if not earlier:
        return xscreensaver_file.value_of(before, "selected")
    listed = xscreensaver_file.entries(text)
    same = [entry for entry in listed if entry.words == earlier.words]
    similar = [entry for entry in listed if entry.program == earlier.program]
    return next((str(entry.index) for entry in same + similar), "-1")


def findings(wrapper: Path) -> Iterator[Finding]:
    text = xscreensaver_file.with_programs(_read() or "")
    # xscreensaver adds to the user's list whatever is new in the stock one.
    stock = xscreensaver_file.with_programs("")
    listed = _entries_that_run(text, wrapper) or _entries_that_run(stock, wrapper)
    if not listed:
        yield Finding("Desktop", f"{dot_file()} does not list Lifesaver", "run `lifesaver install`")
    elif is_only_saver(wrapper, text):
        yield Finding("Desktop", "Lifesaver is xscreensaver's only saver")
    elif xscreensaver_file.value_of(text, "mode") in ("one", "blank", "off"):
        yield Finding("Desktop", "xscreensaver lists Lifesaver, but is set to show something else", SELECT)
    elif not any(entry.is_enabled for entry in listed):
        yield Finding("Desktop", "xscreensaver lists Lifesaver, but it is turned off there", SELECT)
    else:
        yield Finding("Desktop", "Lifesaver is among xscreensaver's savers")


def daemon_finding() -> Finding:
    if output_of("xscreensaver-command", "-version") is None:
        remedy = "have `xscreensaver --no-splash` run at login, or run `lifesaver install --watcher`"
        return Finding("Desktop", "xscreensaver is not running, so no saver will start", remedy)
    return Finding("Desktop", "xscreensaver is running")
