"""Adding Lifesaver to the text of ~/.xscreensaver and taking it out, with all else left as it is."""

import re
import shlex
from contextlib import suppress
from pathlib import Path

STOCK_LISTS = ("/etc/X11/app-defaults/XScreenSaver", "/usr/share/X11/app-defaults/XScreenSaver")
END = "\\n\\\n"  # A written \n ends an entry, and a backslash continues the line.

_PROGRAMS = re.compile(r"^(?:[\w]*[*.])?programs[ \t]*:((?:.*\\\r?\n)*.*)", re.MULTILINE | re.IGNORECASE)
_OURS = re.compile(r'"Lifesaver"|(^|[\s/])lifesaver([\s\'"]|$)')


def _entries(text: str) -> list[re.Match[str]]:
    programs = _PROGRAMS.search(text)
    entry = re.compile(r"(?:(?!\\n).)+(?:\\n(?:\\\r?\n)?)?", re.DOTALL)
    found = entry.finditer(text, *programs.span(1)) if programs else iter(())
    return [match for match in found if match[0].replace("\\n", "").strip("\\ \t\r\n")]


def index_of_ours(text: str) -> int | None:
    return next((i for i, entry in enumerate(_entries(text)) if _OURS.search(entry[0].replace("\\n", " "))), None)


def _stock_programs() -> str:
    for path in STOCK_LISTS:
        with suppress(OSError):
            if programs := _PROGRAMS.search(Path(path).read_text("utf-8", "surrogateescape")):
                return programs[1]
    return ""


def with_entry(text: str, wrapper: Path) -> str:
    """It goes last, since the file's `selected` counts entries."""
    quoted = shlex.quote(str(wrapper))
    # xscreensaver looks for the first word as it stands, so a quoted path needs a plain word before it.
    command = f"{quoted if quoted == str(wrapper) else f'env {quoted}'} --root"
    if index_of_ours(text) is not None:
        return text
    if not _PROGRAMS.search(text):
        text += "\n" * (text[-1:] not in ("", "\n")) + f"programs:{_stock_programs()}\n"
    programs = _PROGRAMS.search(text)
    assert programs
    listed = programs[1]
    if not listed.endswith(("\\\n", "\\\r\n")):
        listed = listed.rstrip() + ("\\\n" if listed.rstrip().endswith("\\n") or not listed.strip() else f" {END}")
    rest = text[programs.end() :] or "\n"
    return f'{text[: programs.start(1)]}{listed}\t\t"Lifesaver"\t{command}\t{END}{rest}'


def without_entry(text: str) -> str:
    index = index_of_ours(text)
    if index is None:
        return text
    entry = _entries(text)[index]
    # The first entry holds the backslash that continues `programs:`.
    lead = re.match(r"[ \t]*\\\r?\n", entry[0]) if entry[0].endswith("\n") else None
    text = text[: entry.start() + (lead.end() if lead else 0)] + text[entry.end() :]
    selected = value_of(text, "selected") or ""
    return (
        with_value(text, "selected", str(int(selected) - 1)) if selected.isdecimal() and int(selected) > index else text
    )


def _setting(name: str) -> re.Pattern[str]:
    return re.compile(rf"^({name}[ \t]*:[ \t]*)(\S*)", re.MULTILINE | re.IGNORECASE)


def value_of(text: str, name: str) -> str | None:
    found = _setting(name).search(text)
    return found[2] if found else None


def with_value(text: str, name: str, value: str) -> str:
    changed, count = _setting(name).subn(lambda match: match[1] + value, text)
    return changed if count else f"{name}:\t\t{value}\n{text}"


def is_selected(text: str) -> bool:
    return value_of(text, "mode") == "one" and value_of(text, "selected") == str(index_of_ours(text))


def with_ours_selected(text: str) -> str:
    return with_value(with_value(text, "selected", str(index_of_ours(text))), "mode", "one")
