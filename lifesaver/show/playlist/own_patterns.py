"""The user's patterns, listed and read in the background, so that no folder can hold up the show."""

from itertools import islice

from lifesaver.errors import LifesaverError
from lifesaver.patterns.collection import read_for_show, user_files
from lifesaver.patterns.files import PatternFile
from lifesaver.patterns.pattern import Pattern
from lifesaver.show.playlist.rotation import Rotation
from lifesaver.system.background import Worker
from lifesaver.system.log import log

FILES_PER_TURN = 2000  # A larger folder is listed bit by bit, so that its first turn comes soon.
TRIES_PER_TURN = 50


class OwnPatterns:
    """The worker keeps one pattern read and ready."""

    def __init__(self, folder: str, skipped: frozenset[str], rotation: Rotation, worker: Worker) -> None:
        self._listing = user_files(folder)
        self._files: dict[str, PatternFile] = {}
        self._skipped = skipped
        self._rotation = rotation
        self._worker = worker
        self.is_empty = False  # Known only once the whole folder has been listed.
        self._next = self._worker(self._prepare)

    @property
    def count(self) -> int:
        """Of the files found so far, less those that could not be read."""
        return len(self._files)

    def is_ready(self) -> bool:
        return self._next.done()

    def take(self) -> tuple[str, Pattern] | None:
        """The next pattern and its path within the folder, if one is ready."""
        if not self._next.done():
            return None
        try:
            if found := self._next.result():
                self._rotation.record(found[0])
            return found
        finally:
            self._next = self._worker(self._prepare)

    def _prepare(self) -> tuple[str, Pattern] | None:
        listed = list(islice(self._listing, FILES_PER_TURN))
        self._files |= {key: file for key, file in listed if key.casefold() not in self._skipped}
        found = self._read_next()
        self.is_empty = len(listed) < FILES_PER_TURN and not self._files
        return found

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
