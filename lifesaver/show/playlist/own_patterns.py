"""The user's patterns, listed and read in the background, so that no folder can hold up the show."""

from concurrent.futures import wait

from lifesaver.errors import LifesaverError
from lifesaver.patterns.collection import read_for_show, user_files
from lifesaver.patterns.files import PatternFile
from lifesaver.patterns.pattern import Pattern
from lifesaver.show.playlist.rotation import Rotation
from lifesaver.system.background import in_background, timer
from lifesaver.system.log import log

PATIENCE = 0.04  # Seconds. An ordinary folder is listed and read in less.
LISTING_SECONDS = 2.0  # After this long, a slow folder's turn goes to a file that was found so far.
TRIES_PER_TURN = 50


class OwnPatterns:
    """It keeps one pattern read and ready. A show that `may_wait` for it is the same every time."""

    def __init__(self, folder: str, skipped: frozenset[str], rotation: Rotation, *, may_wait: bool) -> None:
        self._listing = user_files(folder)
        self._files: dict[str, PatternFile] = {}
        self._skipped = skipped
        self._rotation = rotation
        self._may_wait = may_wait
        self.is_empty = False  # Known only once the whole folder has been listed.
        self._next = in_background(self._prepare)

    @property
    def count(self) -> int:
        """Of the files found so far, less those that could not be read."""
        return len(self._files)

    def is_ready(self) -> bool:
        return self._next.done()

    def take(self) -> Pattern | None:
        """The next pattern, if one is ready."""
        wait([self._next], None if self._may_wait else PATIENCE)
        if not self._next.done():
            return None
        try:
            found = self._next.result()
            if found is None:
                return None
            key, pattern = found
            self._rotation.record(key)
            return pattern
        finally:
            self._next = in_background(self._prepare)

    def _prepare(self) -> tuple[str, Pattern] | None:
        is_listed = self._list_more()
        found = self._read_next()
        self.is_empty = is_listed and not self._files
        return found

    def _list_more(self) -> bool:
        """It says whether it reached the end."""
        is_time_up = timer(LISTING_SECONDS)
        for key, file in self._listing:
            if key.casefold() not in self._skipped:
                self._files[key] = file
            if self._files and not self._may_wait and is_time_up():
                return False
        return True

    def _read_next(self) -> tuple[str, Pattern] | None:
        due: list[str] = []
        for _ in range(TRIES_PER_TURN):
            due = due or self._rotation.due(self._files)
            if not due:
                break
            key = due.pop()
            file = self._files[key]
            try:
                pattern = read_for_show(file)
            except LifesaverError as error:
                log.warning("passing over %s", file.blamed(error))
                del self._files[key]
                continue
            for warning in pattern.warnings:
                log.warning("%s: %s", file.label, warning)
            return key, pattern
        return None
