"""Taking turns: nothing returns until the rest have been shown, in this start or in earlier ones."""

import json
import os
import threading
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import numpy as np

from lifesaver.show.playlist.openings import Openings

T = TypeVar("T")

MOST_REMEMBERED = 5000  # In each group, which keeps the file small.

_LOCK = threading.RLock()  # Each monitor has a show of its own, and they share the file.


class TooBusyError(Exception):
    """A calm scene was asked for, and this kind has only busy ones due."""


class NotReadyError(Exception):
    """This kind has nothing to show yet, and may have once `is_ready` says so."""

    def __init__(self, is_ready: Callable[[], bool]) -> None:
        super().__init__()
        self.is_ready = is_ready


class ShowHistory:
    """The names that each group has shown, oldest first. Without a path, it lasts for this start only."""

    def __init__(self, path: Path | None = None, openings: Openings | None = None, screen: int = 0) -> None:
        self._path, self._openings, self._screen = path, openings or Openings(), screen
        self._opened: set[str] = set()
        self._groups: dict[str, list[str]] = {}

    def first_of(self, group: str, choices: Iterable[T]) -> T:
        """But on the group's first turn, it passes over those with which other monitors opened."""
        if group in self._opened:
            return next(iter(choices))
        self._opened.add(group)
        return self.unlike_other_monitors(group, choices)

    def unlike_other_monitors(self, group: str, choices: Iterable[T]) -> T:
        return self._openings.claim(self._screen, group, choices)

    def shown(self, group: str) -> list[str]:
        with _LOCK:
            self._load()
            return self._groups.get(group, [])

    def record(self, group: str, name: str) -> None:
        with _LOCK:
            self._load()
            others = [other for other in self._groups.get(group, []) if other != name]
            self._groups[group] = [*others, name][-MOST_REMEMBERED:]
            self._save()

    def _load(self) -> None:
        if self._path and os.path.isfile(self._path):  # noqa: PTH113 (never raises)
            with suppress(OSError, ValueError, TypeError, AttributeError, RecursionError):
                stored = json.loads(self._path.read_bytes())
                self._groups = {group: [str(name) for name in names] for group, names in stored.items()}

    def _save(self) -> None:
        """It does not wait for the disk, as `write_atomically` does, since a first frame may be waiting."""
        if not self._path:
            return
        draft = self._path.with_suffix(f".{os.getpid()}.tmp")
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            draft.write_text(json.dumps(self._groups), "ascii")
            draft.replace(self._path)
        except OSError:
            self._path = None
            with suppress(OSError):
                draft.unlink()


class Rotation:
    """The turns of one group, such as the gallery."""

    def __init__(self, group: str, history: ShowHistory, random: np.random.Generator) -> None:
        self._group = group
        self._history = history
        self._random = random

    def due(self, names: Collection[str]) -> list[str]:
        """Those that were never shown, in a random order, or else the one that was shown longest ago."""
        shown = [name for name in self._history.shown(self._group) if name in names]
        known = set(shown)
        unseen = [name for name in names if name not in known]
        self._random.shuffle(unseen)
        return unseen or shown[:1]

    def queue(self, names: Collection[str]) -> Iterator[str]:
        """All of them, those that are due first. One that another monitor has just taken from its queue must wait."""
        shown = [name for name in self._history.shown(self._group) if name in names]
        waiting = dict.fromkeys([*self.due(names), *shown])
        while waiting:
            name = self._history.unlike_other_monitors(self._group, waiting)
            del waiting[name]
            yield name

    def record(self, name: str) -> None:
        self._history.record(self._group, name)

    def take(self, busy_by_name: Mapping[str, bool], *, calm: bool, prefer: Collection[str] = ()) -> str:
        """The next name, whose turn is then over. If it must be `calm` and none that is due is, nothing is taken."""
        with _LOCK:
            due = [name for name in self.due(busy_by_name) if not (calm and busy_by_name[name])]
            if not due:
                raise TooBusyError
            name = self._history.first_of(self._group, sorted(due, key=lambda name: name not in prefer))
            self.record(name)
            return name


def shuffled_forever(items: Sequence[T], random: np.random.Generator) -> Iterator[T]:
    """Every item once before any comes again, and none twice in a row if there is another."""
    last = None
    while items:
        order = random.permutation(len(items)).tolist()
        if order[0] == last:
            order.reverse()
        yield from (items[i] for i in order)
        last = order[-1]
