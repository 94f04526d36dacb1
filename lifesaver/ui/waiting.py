"""Slow work that a window must wait for. The window goes on drawing meanwhile, but takes no commands."""

import threading
import tkinter as tk
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import TypeVar

from lifesaver.editing.cancelling import CancelledError, Check
from lifesaver.ui.prompts import Prompt
from lifesaver.ui.toolkit import BackgroundTask, Timer

T = TypeVar("T")

INSTANT_SECONDS = 0.025  # Work that is done by then is finished on the spot.
NOTE_MILLISECONDS = 300


class Waiter:
    def __init__(self, window: tk.Misc, before: Callable[[], object]) -> None:
        """`before` is called ahead of any work."""
        self._window, self._before, self._task = window, before, BackgroundTask(window)
        self._late = Timer(window, self._show_note)
        self._note: Prompt | None = None
        self._text = ""
        self._cancelled: threading.Event | None = None

    @property
    def busy(self) -> bool:
        return self._task.busy

    def run(
        self, text: str, work: Callable[[], T], then: Callable[[T], object], cancelled: threading.Event | None = None
    ) -> None:
        def finish(result: Future[T]) -> None:
            self._remove_note()
            then(result.result())

        self._before()
        self._text, self._cancelled = text, cancelled
        self._late.start(NOTE_MILLISECONDS)
        self._task.run(work, finish, wait=INSTANT_SECONDS)

    def run_cancellable(self, text: str, work: Callable[[Check], T], then: Callable[[T], object]) -> None:
        """The window carries on at once after a cancel, so the work must share nothing with it that can change."""
        cancelled = threading.Event()

        def check() -> None:
            if cancelled.is_set():
                raise CancelledError

        self.run(text, partial(work, check), then, cancelled)

    def _show_note(self) -> None:
        self._remove_note()
        note = self._note = Prompt(self._window, "Lifesaver", self._text)
        note.add_button("Cancel", self._cancel)
        note.default_button.state(["!disabled" if self._cancelled else "disabled"])
        note.bind("<Escape>", lambda _: note.default_button.invoke())
        note.protocol("WM_DELETE_WINDOW", note.default_button.invoke)
        note.present(note.default_button)

    def _remove_note(self) -> None:
        self._late.cancel()
        if self._note:
            self._note.destroy()
        self._note = None

    def _cancel(self) -> None:
        assert self._cancelled
        self._cancelled.set()
        self._task.cancel()
        self._remove_note()
