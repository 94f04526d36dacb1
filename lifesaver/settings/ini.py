"""The INI dialect. configparser will not do: it gives up on the whole file for one untidy line."""

import re
import textwrap
from collections.abc import Container, Iterable
from pathlib import Path
from typing import Any, NamedTuple

from lifesaver.errors import LifesaverError, reason
from lifesaver.rules.tables.shelves import user_folders, with_user_folders
from lifesaver.rules.variants import numbers_in
from lifesaver.settings.kinds import Monitors, Palette, Text
from lifesaver.settings.schema import RULE_NUMBERS, SCHEMA, SECTIONS, Setting, Settings
from lifesaver.system.files import NO_WAIT, EncodingError, decode, open_user_file

MAX_BYTES = 2**20
MOST_WARNINGS = 30

_SECTION = re.compile(r"\[([^]]*)]\s*([;#].*)?")
_ASSIGNMENT = re.compile(r"([^=:]+)[=:]\s*(.*)")
_QUOTED = re.compile(r"""("(?:[^"]|"")*"|'(?:[^']|'')*'|“[^”]*”|‘[^’]*’)\s*(?:[;#]|$)""")  # noqa: RUF001
_ALIASES = {"colour": "color", "colouring": "coloring"}


class NotAnIniError(LifesaverError):
    """The file can be read, but what it holds is of no use."""


class Entry(NamedTuple):
    """A line that assigns a value. `start` and `end` locate the value in the line."""

    name: str
    text: str
    start: int
    end: int


class Reading:
    """What a file sets, on which lines, and what is wrong with it."""

    def __init__(self, label: str, warnings: Iterable[str] = ()) -> None:
        self.label = label
        self.values: dict[str, Any] = {}
        self.lines: dict[str, int] = {}
        self.warnings = list(warnings)

    def warn(self, line: int, message: str) -> None:
        if len(self.warnings) < MOST_WARNINGS:
            self.warnings.append(f"{self.label}, line {line}: {message}")


def section_of(line: str) -> str | None:
    header = _SECTION.fullmatch(line.strip())
    return header[1].strip().lower() if header else None


def is_remark(line: str) -> bool:
    return not line.strip() or line.lstrip().startswith((";", "#", "//"))


def entry_of(line: str) -> Entry | None:
    match = None if is_remark(line) or section_of(line) is not None else _ASSIGNMENT.fullmatch(line)
    if not match:
        return None
    name = "_".join(re.findall(r"[^\s_-]+", match[1].strip().strip("\"'").lower()))
    name, rest, start = _ALIASES.get(name, name), match[2], match.start(2)
    if quoted := _QUOTED.match(rest):
        quote = quoted[1][-1]
        return Entry(name, quoted[1][1:-1].replace(2 * quote, quote), start, start + len(quoted[1]))
    text = re.split(_comment_start(SCHEMA.get(name), rest), rest, maxsplit=1)[0].rstrip()
    return Entry(name, text, start, start + len(text))


def _comment_start(setting: Setting | None, value: str) -> str:
    """Words may hold "#1" or "a;b", a color starts with #, and a list may have ; between its items."""
    if setting and isinstance(setting.kind, Text):
        return r"(?:^|\s)(?:;|#(?:\s|$))"
    if setting and (isinstance(setting.default, tuple) or isinstance(setting.kind, Palette | Monitors)):
        for start in r"\Z", r"\s(?:;|#\s|//)", r"(?<![,\s])\s+#", ";":
            if setting.kind.accepts(re.split(start, value, maxsplit=1)[0]):
                return start
        if isinstance(setting.kind, Palette) and "," in value:  # So that the warning names the wrong color.
            return r";|\s#\s"
    return r";|(?<=.)#|^#\s|\s//"


def parse_ini(text: str, label: str) -> Reading:
    reading = Reading(label)
    lines = text.split("\n")
    entries = list(map(entry_of, lines))
    rule_folders = [entry.text for entry in entries if entry and entry.name == "rule_folder"]
    with with_user_folders(*user_folders(), *rule_folders[-1:]):  # The rule may stand above its folder.
        for number, (line, entry) in enumerate(zip(lines, entries, strict=True), 1):
            if entry:
                _take(reading, number, entry)
            elif not is_remark(line) and section_of(line) is None:
                reading.warn(number, f"{line.strip()[:40]!r} is ignored: it should read name = value")
    return reading


def _take(reading: Reading, number: int, entry: Entry) -> None:
    setting = SCHEMA.get(entry.name)
    if setting is None:
        if len(reading.warnings) < MOST_WARNINGS:
            import difflib

            close = difflib.get_close_matches(entry.name[:40], SCHEMA, n=1)
            hint = f"; did you mean {close[0]}?" if close else ""
            reading.warn(number, f"{entry.name[:40]!r} is ignored: there is no such setting{hint}")
        return
    reading.values.pop(entry.name, None)
    if not entry.text and entry.name in RULE_NUMBERS:
        return
    try:
        reading.values[entry.name] = setting.kind.parse(entry.text)
        reading.lines[entry.name] = number
    except LifesaverError as error:
        reading.warn(number, f"{entry.name} = {entry.text[:40]!r} is ignored: {error}")


def read_text(path: Path, wait: float = NO_WAIT) -> str:
    """The file's text. Raises FileNotFoundError if there is none, and LifesaverError if it is unreadable."""
    try:
        with open_user_file(path, wait) as file:
            data = file.read(MAX_BYTES + 1)
    except FileNotFoundError:
        raise
    except OSError as error:
        raise LifesaverError(f"{path}: {reason(error)}") from error
    if len(data) > MAX_BYTES:
        raise NotAnIniError(f"{path}: its size is past the limit of 1 MiB for an INI")
    try:
        text = decode(data)
    except EncodingError as error:
        raise NotAnIniError(f"{path}: {error}") from error
    if "\0" in text:
        raise NotAnIniError(f"{path}: it is not a text file")
    return text


def spelled(setting: Setting, value: Any) -> str:
    """A value as it stands in a file, in quotes if it would otherwise read back as something else."""
    text = setting.kind.format(value)
    plain = entry_of(f"{setting.name} = {text} ; comment")
    is_safe = plain and plain.text == text and text[:1] not in ("'", '"')
    return text if is_safe or not text else '"' + text.replace('"', '""') + '"'


def format_ini(settings: Settings, names: Container[str] = SCHEMA, *, commented: bool = False) -> str:
    lines = []
    for section in SECTIONS:
        lines += ["", f"[{section}]"]
        for setting in (s for s in SCHEMA.values() if s.section == section and s.name in names):
            value = settings.value_of(setting.name)
            if commented:
                lines += ["", *textwrap.wrap(_explanation(setting), 100, initial_indent="; ", subsequent_indent="; ")]
            if value is not None or setting.name not in RULE_NUMBERS:
                lines.append(f"{setting.name} = {spelled(setting, value)}".rstrip())
            elif commented:
                classic = dict(zip(RULE_NUMBERS, numbers_in(settings.life_rule) or "???", strict=True))
                lines.append(f"; {setting.name} = {classic[setting.name]}")
    return "\n".join(lines[1:]) + "\n"


def _explanation(setting: Setting) -> str:
    return setting.help if isinstance(setting.kind, Text) else f"{setting.help} Values: {setting.kind.allowed}."
