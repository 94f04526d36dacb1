"""The user's own patterns: every file below a folder or in a zip, listed without being read."""

import os
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import IO

from lifesaver.errors import LifesaverError, reason
from lifesaver.patterns.files import MAX_ZIP_ENTRIES, PatternFile, may_be_pattern, patterns_in
from lifesaver.patterns.formats.limits import MIB
from lifesaver.patterns.pattern import Pattern
from lifesaver.system import places
from lifesaver.system.files import NO_WAIT
from lifesaver.system.log import log

LARGEST_FILE = 16 * MIB  # A larger one takes more memory to read than a screensaver should.


def user_collection(pattern_folder: str) -> dict[str, PatternFile]:
    """The files in the user's data folder and in `pattern_folder`, by their paths within those."""
    return dict(user_files(pattern_folder))


def user_files(pattern_folder: str) -> Iterator[tuple[str, PatternFile]]:
    """The items of `user_collection`, each as soon as it is found."""
    keys = set()
    for root in _roots(pattern_folder):
        for file in islice(_files_below(root), MAX_ZIP_ENTRIES):
            within_root = file.label.removeprefix(str(root)).replace(os.sep, "/").lstrip("/")
            key = within_root or root.name
            if key in keys:
                key = file.label
            keys.add(key)
            yield key, file


def read_for_show(file: PatternFile) -> Pattern:
    """The file's pattern, or an error that says why the saver cannot show it."""
    pattern = file.read_named(LARGEST_FILE)
    if not pattern.population:
        raise LifesaverError("; ".join([f"{file.label}: it has no live cells", *pattern.warnings]))
    return pattern


def why_not_shown(file: PatternFile) -> str:
    """Nothing, if the saver can show the file. It reads the file to find out."""
    try:
        read_for_show(file)
    except LifesaverError as error:
        return file.cause(error)
    return ""


def _roots(pattern_folder: str) -> list[Path]:
    # The functions of os.path never raise, where those of Path do.
    roots = []
    if os.path.isdir(places.user_patterns()):  # noqa: PTH112
        roots.append(places.user_patterns())
    chosen = Path(os.path.expanduser(pattern_folder))  # noqa: PTH111
    if pattern_folder and chosen not in roots:
        try:
            chosen.stat()
            roots.append(chosen)
        except (OSError, ValueError) as error:
            log.warning("passing over %s: %s", chosen, reason(error))
    return roots


def _files_below(root: Path) -> Iterator[PatternFile]:
    if not os.path.isdir(root):  # noqa: PTH112
        yield from _files_at(root, may_be_zip=True)
        return
    for folder, subfolders, names in os.walk(root, onerror=_log_unlisted):
        subfolders[:] = sorted(name for name in subfolders if may_be_pattern(name + "/"))
        for name in sorted(filter(may_be_pattern, names)):
            yield from _files_at(Path(folder, name), may_be_zip=name.lower().endswith(".zip"))


def _log_unlisted(error: OSError) -> None:
    log.warning("passing over %s: %s", error.filename, reason(error))


def _files_at(path: Path, *, may_be_zip: bool) -> list[PatternFile]:
    if not os.path.isfile(path):  # noqa: PTH113
        return [_unreadable(path, "it is a pipe, a device or a broken link")]  # To open a pipe would block for ever.
    file = PatternFile.at(path)
    try:
        return patterns_in(path, NO_WAIT) if may_be_zip else [file]
    except LifesaverError as error:
        return [_unreadable(path, file.cause(error))]


def _unreadable(path: Path, cause: str) -> PatternFile:
    """Such a file stays in the list, so that the dialog and the log can say what is wrong with it."""

    def refuse() -> IO[bytes]:
        raise LifesaverError(cause)

    return PatternFile(str(path), refuse)
