"""The built-in ecosystems and the user's."""

import os
from contextlib import suppress
from pathlib import Path

from lifesaver.ecosystem.files.reading import ABOUT
from lifesaver.ecosystem.files.tables import find_file, read_text
from lifesaver.errors import LifesaverError, reason
from lifesaver.system import places
from lifesaver.system.log import log

LARGEST_ABOUT, LONGEST_ABOUT = 2**20, 2000  # Bytes of the file, and the letters of it that are shown.


def built_in_ecosystems() -> dict[str, Path]:
    return {folder.name: folder for folder in sorted((places.shipped("config") / "ecosystems").iterdir())}


def added_ecosystems_folder() -> Path:
    """Where the lab's "Add to my screensaver" puts them."""
    return places.user_data() / "ecosystems"


def all_ecosystems(ecosystem_folder: str) -> dict[str, Path]:
    """By name. The user's folder is one ecosystem, or holds one in each of its own folders."""
    own = _ecosystems_in(added_ecosystems_folder()) if added_ecosystems_folder().is_dir() else []
    if ecosystem_folder:
        own += _ecosystems_in(Path(os.path.expanduser(ecosystem_folder)))  # noqa: PTH111 (never raises)
    found = built_in_ecosystems()
    for folder in dict.fromkeys(own):
        name = folder.name
        while name in found:
            name += " (yours)"
        found[name] = folder
    return found


def _ecosystems_in(root: Path) -> list[Path]:
    try:
        return [root] if _has_fate(root) else [folder for folder in sorted(root.iterdir()) if _has_fate(folder)]
    except OSError as error:
        log.warning("passing over %s: %s", root, reason(error))
        return []


def _has_fate(folder: Path) -> bool:
    with suppress(OSError):
        return any(path.name.lower() == "fate.csv" for path in folder.iterdir())
    return False


def about(folder: Path) -> str:
    """The words in the folder's About.txt, if it has one."""
    with suppress(OSError, LifesaverError):
        path = find_file(folder, ABOUT) or folder / ABOUT
        if path.stat().st_size <= LARGEST_ABOUT:
            return " ".join(read_text(path)[:LONGEST_ABOUT].split())
    return ""
