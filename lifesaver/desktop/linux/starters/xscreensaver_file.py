"""Reading and editing the text of ~/.xscreensaver, with all that an edit does not concern left as it is."""

import re
import shlex
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

STOCK_LISTS = ("/etc/X11/app-defaults/XScreenSaver", "/usr/share/X11/app-defaults/XScreenSaver")
LABEL = "Lifesaver"
END = "\\n\\\n"  # A written \n ends an entry, and a backslash continues the line.

_CONTINUATION = re.compile(r"\\\r?\n")
_LINE = re.compile(r"(?:.*\\\r?\n)*.*\n?")
_SETTING = re.compile(r"[ \t]*(?:\w*[*.])?(?P<name>\w+)[ \t]*:(?P<value>.*?)\n?", re.DOTALL)
_ENTRY = re.compile(r"(?:(?!\\n).)+(?:\\n(?:[ \t]*\\\r?\n)?)?", re.DOTALL)
_ENTRY_PARTS = re.compile(r'(?P<off>-)?\s*(?:[\w-]+:)?\s*(?:"(?P<label>[^"]*)")?\s*(?P<command>.*)', re.DOTALL)


@dataclass(frozen=True)
class HackEntry:
    """One entry in the list of programs, from `start` to `end` in the text."""

    index: int
    start: int
    end: int
    is_enabled: bool
    label: str | None
    words: tuple[str, ...]

    @property
    def program(self) -> str:
        words = self.words[1:] if self.words[:1] == ("env",) else self.words
        return words[0] if words else ""


def _setting(text: str, name: str) -> re.Match[str] | None:
    """The last line that sets `name`, since that is the one that counts."""
    found = None
    for line in _LINE.finditer(text):
        setting = _SETTING.fullmatch(text, *line.span())
        if setting and setting["name"].lower() == name:
            found = setting
    return found


def value_of(text: str, name: str) -> str | None:
    setting = _setting(text, name)
    return setting["value"].strip() if setting else None


def with_value(text: str, name: str, value: str | None) -> str:
    """None takes the setting out."""
    setting = _setting(text, name)
    if not setting:
        return text if value is None else f"{name}:\t\t{value}\n{text}"
    if value is None:
        return text[: setting.start()] + text[setting.end() :]
    spaced_value = re.sub(r"\S+|$", lambda _: value, setting["value"], count=1)  # A backslash in it is no escape.
    return text[: setting.start("value")] + spaced_value + text[setting.end("value") :]


def entries(text: str) -> list[HackEntry]:
    programs = _setting(text, "programs")
    if not programs:
        return []
    found: list[HackEntry] = []
    for match in _ENTRY.finditer(text, *programs.span("value")):
        line = _CONTINUATION.sub("", match[0]).strip().removesuffix("\\n")
        if line.strip("\\ \t") and (parts := _ENTRY_PARTS.fullmatch(line)):
            found.append(
                HackEntry(len(found), *match.span(), not parts["off"], parts["label"], _words(parts["command"]))
            )
    return found


def _words(command: str) -> tuple[str, ...]:
    try:
        return tuple(shlex.split(command))
    except ValueError:  # A quotation mark is not closed.
        return tuple(command.split())


def selected_entry(text: str) -> HackEntry | None:
    """The hack that `mode: one` would show."""
    selected = value_of(text, "selected")
    return next((entry for entry in entries(text) if str(entry.index) == selected), None)


def is_only_saver(text: str, entry: HackEntry) -> bool:
    return value_of(text, "mode") == "one" and selected_entry(text) == entry


def with_only_saver(text: str, entry: HackEntry) -> str:
    text = with_value(text, "selected", str(entry.index))
    return with_value(text, "mode", "one")


def _stock_programs() -> str:
    for path in STOCK_LISTS:
        with suppress(OSError):
            if programs := _setting(Path(path).read_text("utf-8", "surrogateescape"), "programs"):
                return programs["value"]
    return ""


def with_programs(text: str) -> str:
    """A file without a list of programs gets the stock list, which is what xscreensaver would use."""
    if _setting(text, "programs"):
        return text
    if text and not text.endswith("\n"):
        text += "\n"
    if text.endswith(("\\\n", "\\\r\n")):
        text += "\n"  # Else the last line would continue into the new one.
    return f"{text}programs:{_stock_programs()}\n"


def with_entry(text: str, program: Path) -> str:
    """The new entry goes last, since the file's `selected` counts entries."""
    command = shlex.quote(str(program))
    if command != str(program):
        command = f"env {command}"  # xscreensaver looks for the first word as it stands, quotation marks and all.
    text = with_programs(text)
    programs = _setting(text, "programs")
    assert programs
    head = text[: programs.start("value")]
    tail = text[programs.end("value") :] or "\n"
    return f'{head}{_ready_for_more(programs["value"])}\t\t"{LABEL}"\t{command} --root\t{END}{tail}'


def _ready_for_more(listed: str) -> str:
    """The list with its last entry ended and its last line continued."""
    content = _CONTINUATION.sub("", listed).rstrip("\\ \t\r")
    is_ended = not content or content.endswith("\\n")
    if is_ended and listed.endswith(("\\\n", "\\\r\n")):
        return listed
    listed = listed.rstrip("\\ \t\r\n")
    return listed + ("\\\n" if is_ended else f" {END}")


def without_entry(text: str, entry: HackEntry) -> str:
    selected = selected_entry(text)
    written = text[entry.start : entry.end]
    start = entry.start
    if written.endswith("\n") and (lead := re.match(r"[ \t]*\\\r?\n", written)):
        start += lead.end()  # The first entry holds the backslash that continues `programs:`.
    text = text[:start] + text[entry.end :]
    if selected and selected.index > entry.index:
        text = with_value(text, "selected", str(selected.index - 1))
    return text
