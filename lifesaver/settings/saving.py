"""Saving into the user's INI: only what the user changed, onto the file as it now is."""

import re
from dataclasses import replace
from pathlib import Path
from typing import Any

from lifesaver.errors import LifesaverError
from lifesaver.settings.ini import MAX_BYTES, NotAnIniError, entry_of, format_ini, read_text, section_of, spelled
from lifesaver.settings.kinds import Choices, Names
from lifesaver.settings.layers import settings_in
from lifesaver.settings.schema import RULE_NUMBERS, SCHEMA, Setting, Settings
from lifesaver.system.files import back_up, back_up_if_mixed, write_atomically

_SAVED_NAMES = [name for name in SCHEMA if name not in RULE_NUMBERS]


def changed_names(before: Settings, after: Settings) -> list[str]:
    return [name for name in _SAVED_NAMES if before.value_of(name) != after.value_of(name)]


def merged(before: Settings, after: Settings, current: Settings) -> Settings:
    """`current`, with the changes that lead from `before` to `after`."""
    values = {
        name: _merged_value(SCHEMA[name], before.value_of(name), after.value_of(name), current.value_of(name))
        for name in changed_names(before, after)
    }
    return replace(current.overlaid({"rule": current.life_rule}), **values)


def _merged_value(setting: Setting, before: Any, after: Any, current: Any) -> Any:
    """In a list, each tick is a change of its own."""
    if current == before or not isinstance(setting.kind, Names | Choices):
        return after
    added, removed = set(after) - set(before), set(before) - set(after)
    wanted = (set(current) | added) - removed
    if isinstance(setting.kind, Names):
        return tuple(name for name in dict.fromkeys((*current, *after)) if name in wanted)
    return tuple(option for option in setting.kind.options if option in wanted) or after


def save_changes(before: Settings, after: Settings, path: Path) -> Path | None:
    """Returns where the old file was copied to, if not all of it could be kept."""
    try:
        text, needs_backup = read_text(path), False
    except FileNotFoundError:
        text, needs_backup = "", False
    except NotAnIniError:
        text, needs_backup = "", True
    new_text = updated(text or _template(), merged(before, after, settings_in(text)))
    if new_text == text:
        return None
    data = new_text.encode()
    if len(data) > MAX_BYTES:
        raise LifesaverError(f"{path} would pass the limit of 1 MiB for an INI; shorten it or skip fewer patterns")
    backup = back_up(path) if needs_backup else back_up_if_mixed(path, MAX_BYTES)
    write_atomically(path, data)
    return backup


def _template() -> str:
    """Defaults stay commented out, so that they follow later releases."""
    return re.sub(r"(?m)^(?=[a-z])", "; ", format_ini(Settings(), commented=True))


def updated(text: str, settings: Settings) -> str:
    """The text with as few lines changed as it takes to read as these settings."""
    lines = text.removesuffix("\n").split("\n")
    for name in changed_names(settings_in(text), settings):
        if name == "rule":
            lines = [kept for line in lines for kept in _without_rule_numbers(line)]
        _assign(lines, SCHEMA[name], spelled(SCHEMA[name], settings.value_of(name)))
    return "\n".join(lines) + "\n"


def _assign(lines: list[str], setting: Setting, value: str) -> None:
    for index in reversed(range(len(lines))):
        entry = entry_of(lines[index])
        if entry and entry.name == setting.name:
            before, comment = lines[index][: entry.start], lines[index][entry.end :]
            lines[index] = _joined(before + value, comment)
            return
    _add(lines, setting, f"{setting.name} = {value}".rstrip())


def _joined(assignment: str, comment: str) -> str:
    if not comment.strip():
        return assignment.rstrip()
    # After words or a list, only a spaced ; is sure to start a comment.
    return assignment + (comment if re.match(r"\s+(;|# )", comment) else f" ; {comment.strip().removeprefix(';')}")


def _without_rule_numbers(line: str) -> list[str]:
    """lonely, birth and crowd would override the rule that is being saved. A comment beside one stays."""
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
