"""The user's own presets: one INI for each in their folder, named as the preset is."""

import re
from pathlib import Path

from lifesaver.errors import LifesaverError, reason
from lifesaver.settings.ini import format_ini
from lifesaver.settings.layers import load_preset, own_preset_files, preset_key, preset_names
from lifesaver.settings.schema import Settings
from lifesaver.system import places
from lifesaver.system.files import write_atomically

LONGEST_NAME = 60
_ALSO_SAVED = ("color", "background", "cell_size")  # The built-in presets leave these to the user.


def parse_preset_name(text: str) -> str:
    """A name that is a file's name on every system, since presets are sent to friends."""
    name = " ".join(text.split())
    if not 0 < len(name) <= LONGEST_NAME:
        raise LifesaverError(f"should have 1 to {LONGEST_NAME} characters")
    if re.search(r'[<>:"/\\|?*\x00-\x1f\ud800-\udfff]|^\.', name):
        raise LifesaverError('should not start with a dot or hold any of < > : " / \\ | ? *')
    if re.match(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", name, re.IGNORECASE):
        raise LifesaverError(f"Windows allows no file to be named {name}; choose another name")
    if preset_key(name) in preset_names():
        raise LifesaverError(f"{name} is the name of a built-in look; choose another")
    return name


def own_preset_file(name: str) -> Path | None:
    return next((path for path in own_preset_files() if preset_key(path.stem) == preset_key(name)), None)


def save_preset(name: str, settings: Settings) -> Path:
    """A preset holds the look, and none of the user's words or folders."""
    saved = {*load_preset("default").values, *_ALSO_SAVED} - {"presets"}
    heading = "; A look for Lifesaver. Give this file to `lifesaver --preset`, or put it in your presets folder."
    path = own_preset_file(name) or places.user_presets() / f"{name}.ini"
    write_atomically(path, f"{heading}\n\n{format_ini(settings, saved)}".encode())
    return path


def rename_preset(path: Path, name: str) -> None:
    if own_preset_file(name) not in (None, path):
        raise LifesaverError(f"you already have a look named {name}")
    try:
        path.rename(path.with_name(f"{name}.ini"))
    except OSError as error:
        raise LifesaverError(f"cannot rename {path}: {reason(error)}") from error


def delete_preset(path: Path) -> None:
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise LifesaverError(f"cannot delete {path}: {reason(error)}") from error
