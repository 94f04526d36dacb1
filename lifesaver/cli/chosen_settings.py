"""The settings that the arguments choose."""

from argparse import Namespace
from typing import TYPE_CHECKING

from lifesaver.settings.layers import load_settings
from lifesaver.settings.schema import SCHEMA, Layer, Settings
from lifesaver.system import places
from lifesaver.system.log import log

if TYPE_CHECKING:
    from lifesaver.show.scene import SkipEntry


def _later_layers(arguments: Namespace) -> list[Layer]:
    flags = {name: value for name, value in vars(arguments).items() if name in SCHEMA}
    return [arguments.preset.values, flags] if "preset" in arguments else [flags]


def settings_and_warnings(arguments: Namespace) -> tuple[Settings, list[str]]:
    settings, warnings = load_settings(vars(arguments).get("config"), *_later_layers(arguments))
    for warning in warnings:
        log.warning("%s", warning)
    return settings, warnings


def save_skip(arguments: Namespace, entry: "SkipEntry") -> None:
    """Add it to the list in the INI as that is now, and change nothing else."""
    from lifesaver.settings.saving import save_changes

    after = Settings().overlaid({entry.setting: (entry.name,)})
    save_changes(Settings(), after, vars(arguments).get("config") or places.settings_file())
