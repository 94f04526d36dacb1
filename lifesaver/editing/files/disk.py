"""Noticing that a file has changed on disk since it was read or written here."""

import hashlib
from collections.abc import Iterable
from pathlib import Path


def _version(path: Path) -> bytes | None:
    """By content, since a time stamp can stay while the content changes, and the reverse. None if there is no file."""
    try:
        if not path.is_file():
            return None
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").digest()
    except OSError:
        return b"unreadable"


class KnownFiles:
    def __init__(self, paths: Iterable[Path] = ()) -> None:
        """Make it before reading the files, so that a change in between is noticed too."""
        self._versions: dict[Path, bytes | None] = {}
        self.remember(paths)

    def remember(self, paths: Iterable[Path]) -> None:
        self._versions |= {path.resolve(): _version(path) for path in paths}

    def has_seen(self, path: Path) -> bool:
        return path.resolve() in self._versions

    def would_lose(self, path: Path) -> bool:
        """Whether the file holds something other than what was last seen here."""
        return _version(path) not in (None, self._versions.get(path.resolve()))
