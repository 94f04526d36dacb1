"""Saving settings into the user's INI, changing nothing in it but the values that differ."""

import re
import shutil
from itertools import count
from pathlib import Path

from lifesaver.errors import LifesaverError, reason
from lifesaver.settings.ini import MAX_BYTES, entry_of, format_ini, parse_ini, read_text, section_of, spelled
from lifesaver.settings.schema import RULE_NUMBERS, SCHEMA, Setting, Settings
from lifesaver.system.files import write_atomically


def save_settings(settings: Settings, path: Path) -> Path | None:
    """Returns where the old file was backed up, if it was unreadable."""
    backup = None
    try:
        text = read_text(path)
    except FileNotFoundError:
        text = _template()
    except LifesaverError:
        text, backup = _template(), _back_up(path)
    data = updated(text, settings).encode()
    if len(data) > MAX_BYTES:
        raise LifesaverError(f"{path} would pass the limit of 1 MiB for an INI; shorten it or skip fewer patterns")
    write_atomically(path, data)
    return backup


def _template() -> str:
    """Defaults stay commented out, so that they follow later releases."""
    return re.sub(r"(?m)^(?=[a-z])", "; ", format_ini(Settings(), commented=True))


def _back_up(path: Path) -> Path:
    try:
        names = (path.with_name(f"{path.name}.bak{number or ''}") for number in count())
        return Path(shutil.copy2(path, next(name for name in names if not name.exists())))
    except OSError as error:
        raise LifesaverError(f"cannot back up {path}, which is unreadable: {reason(error)}; move it away") from error


def updated(text: str, settings: Settings) -> str:
    lines = [kept for line in text.removesuffix("\n").split("\n") for kept in _without_rule_numbers(line)]
    in_file = parse_ini("\n".join(lines), "").values
    places = {entry.name: (index, entry) for index, line in enumerate(lines) if (entry := entry_of(line))}
    missing = []
    for setting in (s for s in SCHEMA.values() if s.name not in RULE_NUMBERS):
        value = settings.life_rule if setting.name == "rule" else getattr(settings, setting.name)
        if setting.name not in places:
            missing += [(setting, value)] * (value != setting.default)
        elif setting.name not in in_file or in_file[setting.name] != value:
            index, entry = places[setting.name]
            before, comment = lines[index][: entry.start], lines[index][entry.end :]
            lines[index] = _joined(before + spelled(setting, value), comment)
    for setting, value in missing:
        _add(lines, setting, f"{setting.name} = {spelled(setting, value)}".rstrip())
    return "\n".join(lines) + "\n"


def _joined(assignment: str, comment: str) -> str:
    if not comment.strip():
        return assignment.rstrip()
    # After words or a list, only a spaced ; is sure to start a comment.
    return assignment + (comment if re.match(r"\s+(;|# )", comment) else f" ; {comment.strip().removeprefix(';')}")


def _without_rule_numbers(line: str) -> list[str]:
    """They would override the rule that is being saved. A comment beside one stays."""
    entry = entry_of(line)
    if not entry or entry.name not in RULE_NUMBERS:
        return [line]
    comment = line[entry.end :].strip()
    return [comment] if comment else []


def _add(lines: list[str], setting: Setting, assignment: str) -> None:
    """Below its commented-out default, or else at the end of its section."""
    section, below = None, None
    for index, line in enumerate(lines):
        section = section_of(line) or section
        if line.startswith(f"; {setting.name} ="):
            below = index
            break
        if section == setting.section and (section_of(line) or entry_of(line)):
            below = index
    if below is None:
        lines += ["", f"[{setting.section}]", assignment]
    else:
        lines.insert(below + 1, assignment)
