"""The settings in force: the defaults, then the INI, then a preset, then flags."""

import os
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from lifesaver.errors import LifesaverError
from lifesaver.rules.tables.shelves import use_rule_folder
from lifesaver.rules.variants import counts_in
from lifesaver.settings.ini import Reading, parse_ini, read_text
from lifesaver.settings.schema import RULE_NUMBERS, Layer, Settings
from lifesaver.system import places
from lifesaver.system.files import NO_WAIT, SHORT_WAIT
from lifesaver.system.log import log


class Preset(NamedTuple):
    """`path` is the file of one that is not built in."""

    name: str
    title: str
    description: str
    values: Layer
    path: Path | None = None


def preset_names() -> list[str]:
    """The built-in presets."""
    return sorted(path.stem for path in (places.shipped("config") / "presets").glob("*.ini"))


def own_preset_files() -> list[Path]:
    try:
        paths = [path for path in places.user_presets().iterdir() if path.suffix.lower() == ".ini"]
    except OSError:
        return []
    return sorted((path for path in paths if not path.name.startswith(".")), key=lambda path: path.name.casefold())


def preset_key(name: str) -> str:
    """What the spellings of one name have in common."""
    return "-".join(name.casefold().replace("&", " and ").replace("_", " ").split())


def load_preset(name: str) -> Preset:
    """The built-in preset of this name, or else the user's own, or else the INI at this path."""
    key = preset_key(name)
    if key in preset_names():
        text = read_text(places.shipped("config") / "presets" / f"{key}.ini")
        title, description = _heading(text)
        return Preset(key, title, description, _preset_values(text, key))
    own = own_preset_files()
    exact = [path for path in own if path.stem == name]
    named = exact or [path for path in own if preset_key(path.stem) == key]
    path = named[0] if named else Path(os.path.expanduser(name))  # noqa: PTH111 (never raises)
    try:
        return read_preset(path, NO_WAIT if named else SHORT_WAIT)
    except FileNotFoundError:
        known = ", ".join([*preset_names(), *(path.stem for path in own)])
        raise LifesaverError(f"there is no preset {name!r}; choose one of {known}, or an INI file") from None


def read_preset(path: Path, wait: float = NO_WAIT) -> Preset:
    """A preset of the user's, which has the name of its file."""
    text = read_text(path, wait)
    return Preset(path.stem, path.stem, _heading(text)[1], _preset_values(text, str(path)), path)


def _heading(text: str) -> tuple[str, str]:
    """A preset's first line may read `; Title: description`."""
    line = text.partition("\n")[0]
    title, _, description = line.removeprefix("; ").partition(": ")
    return (title, description) if line.startswith("; ") else ("", "")


def _preset_values(text: str, label: str) -> Layer:
    reading = parse_ini(text, label)
    for warning in reading.warnings:
        log.warning("%s", warning)
    if not reading.values:
        raise LifesaverError(f"{label} is not a preset: it holds no settings")
    return {**reading.values, "presets": ()}  # To choose one preset is to stop the turns.


def settings_in_turn(settings: Settings) -> list[Settings]:
    """The settings under each of the presets that take turns, or just the settings if none does."""
    turns = []
    for name in settings.presets:
        try:
            turns.append(settings.overlaid(load_preset(name).values).overlaid(settings.flags))
        except LifesaverError as error:
            log.warning("passing over a preset: %s", error)
    return turns or [settings]


def read_ini(config: Path | None) -> Reading:
    """Never fails: an unreadable file gives a warning and no values."""
    path = config or places.settings_file()
    try:
        return parse_ini(read_text(path, SHORT_WAIT if config else NO_WAIT), str(path))
    except FileNotFoundError:
        trouble = [f"{path}: there is no such file"] if config else []
    except LifesaverError as error:
        trouble = [str(error)]
    return Reading(str(path), warnings=[f"{text}; using the default settings" for text in trouble])


def load_settings(config: Path | None = None, *later: Layer) -> tuple[Settings, list[str]]:
    """The settings, and warnings about what was ignored. The last of the later layers is the flags."""
    settings, warnings = _layered(read_ini(config), *later)
    use_rule_folder(settings.rule_folder)
    return settings, warnings


def settings_in(text: str) -> Settings:
    """What an INI alone amounts to."""
    return _layered(parse_ini(text, ""))[0]


def _layered(reading: Reading, *later: Layer) -> tuple[Settings, list[str]]:
    settings = Settings(flags=later[-1] if later else {}).overlaid(reading.values)
    for layer in later:
        settings = settings.overlaid(layer)
    most = len(settings.rule.neighborhood.offsets)
    if (settings.birth or 0) > most:
        message = f"birth = {settings.birth} is ignored: a cell on this grid has only {most} neighbors"
        if any("birth" in layer for layer in later):
            reading.warnings.append(message)
        else:
            reading.warn(reading.lines["birth"], message)
        settings = replace(settings, birth=None)
    counts = counts_in(settings.life_rule)
    if counts is None and any(getattr(settings, name) is not None for name in RULE_NUMBERS):
        reading.warnings.append(f"lonely, birth and crowd are ignored: they cannot change the rule {settings.rule}")
    elif counts and not counts[1] and (settings.lonely, settings.crowd) != (None, None):
        reading.warnings.append(f"lonely is above crowd, so no cell survives: the rule is {settings.life_rule}")
    return settings, reading.warnings
