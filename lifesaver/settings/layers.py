"""The settings in force: the defaults, then the INI, then a preset, then flags."""

from dataclasses import dataclass, replace
from pathlib import Path

from lifesaver.errors import LifesaverError
from lifesaver.settings.ini import Reading, parse_ini, read_text
from lifesaver.settings.schema import Layer, Settings
from lifesaver.system import places


@dataclass(frozen=True)
class Preset:
    name: str
    title: str
    description: str
    values: Layer


def preset_names() -> list[str]:
    return sorted(path.stem for path in (places.shipped("config") / "presets").glob("*.ini"))


def load_preset(name: str) -> Preset:
    """A preset is an INI whose first line reads `; Title: description`."""
    key = "-".join(name.lower().replace("&", " and ").replace("_", " ").split())
    if key not in preset_names():
        raise LifesaverError(f"there is no preset {name!r}; choose one of {', '.join(preset_names())}")
    text = read_text(places.shipped("config") / "presets" / f"{key}.ini")
    title, _, description = text.partition("\n")[0].removeprefix("; ").partition(": ")
    return Preset(key, title, description, parse_ini(text, key).values)


def read_ini(config: Path | None) -> Reading:
    """Never fails: an unreadable file gives a warning and no values."""
    path = config or places.settings_file()
    try:
        return parse_ini(read_text(path), str(path))
    except FileNotFoundError:
        trouble = [f"{path}: there is no such file"] if config else []
    except LifesaverError as error:
        trouble = [str(error)]
    return Reading(str(path), warnings=[f"{text}; using the default settings" for text in trouble])


def load_settings(config: Path | None = None, *later: Layer) -> tuple[Settings, list[str]]:
    """The settings, and warnings about what was ignored."""
    reading = read_ini(config)
    settings = Settings().overlaid(reading.values)
    for layer in later:
        settings = settings.overlaid(layer)
    most = len(settings.rule.grid.neighbors)
    if (settings.birth or 0) > most:
        message = f"birth = {settings.birth} is ignored: a cell on this grid has only {most} neighbors"
        if any("birth" in layer for layer in later):
            reading.warnings.append(message)
        else:
            reading.warn(reading.lines["birth"], message)
        settings = replace(settings, birth=None)
    if (settings.lonely, settings.crowd) != (None, None) and not settings.life_rule.survival:
        reading.warnings.append(f"lonely is above crowd, so no cell survives: the rule is {settings.life_rule}")
    return settings, reading.warnings
