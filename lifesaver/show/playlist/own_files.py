"""The user's patterns or pictures, listed and read in the background, so that no folder can hold up the show."""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import Generic, TypeVar

from lifesaver.errors import LifesaverError
from lifesaver.show.playlist.rotation import Rotation
from lifesaver.system.background import Worker
from lifesaver.system.log import log

File = TypeVar("File")
Content = TypeVar("Content")

FILES_PER_TURN = 2000  # A larger folder is listed bit by bit, so that its first turn comes soon.
TRIES_PER_TURN = 50


class OwnFiles(Generic[File, Content]):
    """The worker keeps one file read and ready."""

    def __init__(
        self, listing: Iterator[tuple[str, File]], read: Callable[[File], Content], rotation: Rotation, worker: Worker
    ) -> None:
        """The `listing` has each file with its path within the folder. An error of `read` names the file."""
        self._listing, self._read, self._rotation, self._worker = listing, read, rotation, worker
        self._files: dict[str, File] = {}
        self.is_empty = False  # Known only once the whole folder has been listed.
        self._next = self._worker(self._prepare)

    @property
    def count(self) -> int:
        """Of the files found so far, less those that could not be read."""
        return len(self._files)

    def is_ready(self) -> bool:
        return self._next.done()

    def take(self) -> tuple[str, Content] | None:
        """The next file's path and content, if one is ready."""
        if not self._next.done():
            return None
        try:
            if found := self._next.result():
                self._rotation.record(found[0])
            return found
        finally:
            self._next = self._worker(self._prepare)

    def _prepare(self) -> tuple[str, Content] | None:
        listed = list(islice(self._listing, FILES_PER_TURN))
        self._files.update(listed)
        found = self._read_next()
        self.is_empty = len(listed) < FILES_PER_TURN and not self._files
        return found

    def _read_next(self) -> tuple[str, Content] | None:
        for key in islice(self._rotation.queue(self._files), TRIES_PER_TURN):
            try:
                return key, self._read(self._files[key])
            except LifesaverError as error:
                log.warning("passing over %s", error)
                del self._files[key]
        return None
