"""The built-in ecosystems and the user's."""

import os
from contextlib import suppress
from pathlib import Path

from lifesaver.errors import reason
from lifesaver.system import places
from lifesaver.system.files import decode
from lifesaver.system.log import log


def built_in_ecosystems() -> dict[str, Path]:
    return {folder.name: folder for folder in sorted((places.shipped("config") / "ecosystems").iterdir())}


def all_ecosystems(ecosystem_folder: str) -> dict[str, Path]:
    """By name. The user's folder is one ecosystem, or holds one in each of its own folders."""
    found = built_in_ecosystems()
    if ecosystem_folder:
        root = Path(os.path.expanduser(ecosystem_folder))  # noqa: PTH111 (never raises)
        try:
            own = [root] if _has_fate(root) else [each for each in sorted(root.iterdir()) if _has_fate(each)]
        except OSError as error:
            own = []
            log.warning("passing over %s: %s", root, reason(error))
        found |= {f"{folder.name} (yours)" if folder.name in found else folder.name: folder for folder in own}
    return found


def _has_fate(folder: Path) -> bool:
    with suppress(OSError):
        return any(path.name.lower() == "fate.csv" for path in folder.iterdir())
    return False


def about(folder: Path) -> str:
    """The words in the folder's About.txt, if it has one."""
    with suppress(OSError), (folder / "About.txt").open("rb") as file:
        return " ".join(decode(file.read(2000)).split())
    return ""
