"""The user's own patterns: every file below a folder or in a zip, listed without being read."""

import os
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from lifesaver.errors import LifesaverError, reason
from lifesaver.patterns.files import MAX_ZIP_ENTRIES, PatternFile, may_be_pattern, patterns_in
from lifesaver.system import places
from lifesaver.system.log import log


def user_collection(pattern_folder: str) -> dict[str, PatternFile]:
    """The files in the user's data folder and in `pattern_folder`, by their paths within those."""
    roots = [places.user_patterns()] if os.path.isdir(places.user_patterns()) else []  # noqa: PTH112 (never raises)
    if pattern_folder:
        roots.append(Path(os.path.expanduser(pattern_folder)))  # noqa: PTH111 (never raises)
    found: dict[str, PatternFile] = {}
    for root in dict.fromkeys(roots):
        for file in islice(_files_below(root), MAX_ZIP_ENTRIES):
            key = file.label.removeprefix(str(root)).replace(os.sep, "/").lstrip("/") or root.name
            found[file.label if key in found else key] = file
    return found


def _files_below(root: Path) -> Iterator[PatternFile]:
    if not os.path.isdir(root):  # noqa: PTH112
        yield from _entries(root)
        return
    for folder, subfolders, names in os.walk(root):
        subfolders[:] = sorted(name for name in subfolders if may_be_pattern(name + "/"))
        for path in (Path(folder, name) for name in sorted(names) if may_be_pattern(name)):
            if path.suffix.lower() == ".zip":
                yield from _entries(path)
            elif os.path.isfile(path):  # noqa: PTH113 (opening a pipe would block for ever)
                yield PatternFile.at(path)


def _entries(path: Path) -> list[PatternFile]:
    try:
        path.stat()
        return patterns_in(path)
    except OSError as error:
        log.warning("passing over %s: %s", path, reason(error))
    except LifesaverError as error:
        log.warning("passing over %s", error)
    return []
