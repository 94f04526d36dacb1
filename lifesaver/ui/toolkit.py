"""Small tools for any Tk window: sizes, timers and work in the background."""

import tkinter as tk
from collections.abc import Callable
from concurrent import futures
from concurrent.futures import Future
from tkinter import font
from typing import Any, TypeVar

from lifesaver.system.background import in_background
from lifesaver.ui.theme import ThemedRoot

T = TypeVar("T")
ARROWS = {"Left": (-1, 0), "Right": (1, 0), "Up": (0, -1), "Down": (0, 1)}


def app_of(widget: tk.Misc) -> ThemedRoot:
    root = widget.nametowidget(".")
    assert isinstance(root, ThemedRoot)
    return root


def px(widget: tk.Misc, length: float) -> int:
    return round(length * app_of(widget).zoom)


def sentence(message: str) -> str:
    capitalized = message[:1].upper() + message[1:]
    return capitalized if message.endswith("?") else capitalized.rstrip(".") + "."


def shortened(text: str, face: font.Font, width: int) -> str:
    text = text[:200]
    while len(text) > 1 and (measured := face.measure(text)) > width:
        text = text[: min(len(text) * width // measured, len(text) - 2)].rstrip() + "…"
    return text


def center(window: tk.Tk | tk.Toplevel, over: tk.Misc | None = None, size: tuple[int, int] | None = None) -> None:
    """Show a window in the middle of another, or of the screen. Without a `size`, it has the one it asks for."""
    window.update_idletasks()
    if over:
        x = over.winfo_rootx() + over.winfo_width() // 2
        y = over.winfo_rooty() + over.winfo_height() // 2
    else:
        height = window.winfo_screenheight()
        x = min(window.winfo_screenwidth(), height * 2) // 2  # X11 reports two monitors as one wide screen.
        y = height // 2 - px(window, 20)
    width, height = size or (window.winfo_reqwidth(), window.winfo_reqheight())
    left, top = x - width // 2, y - height // 2
    if not over:  # The other window may be on a monitor with negative coordinates.
        left, top = max(left, 0), max(top, 0)
    if size:
        window.geometry(f"{width}x{height}")
    window.geometry(f"+{left}+{top}")
    window.deiconify()


def on_destroy(widget: tk.Misc, action: Callable[[], object]) -> None:
    """A window hears of its children's ends too, which do not count."""
    widget.bind("<Destroy>", lambda event: action() if event.widget is widget else None, add=True)


class Timer:
    """A callback that is pending at most once, and never outlives its widget."""

    def __init__(self, widget: tk.Misc, callback: Callable[[], object]) -> None:
        self._widget, self._callback = widget, callback
        self._pending: str | None = None
        self._is_over = False
        on_destroy(widget, self._end)

    def _end(self) -> None:
        self.cancel()
        self._is_over = True

    def start(self, milliseconds: float) -> None:
        self.cancel()
        if not self._is_over:
            self._pending = self._widget.after(max(round(milliseconds), 1), self._fire)

    def start_unless_pending(self, milliseconds: float) -> None:
        if not self._pending:
            self.start(milliseconds)

    def cancel(self) -> None:
        if self._pending:
            self._widget.after_cancel(self._pending)
        self._pending = None

    def _fire(self) -> None:
        self._pending = None
        self._callback()


class BackgroundTask:
    """Slow work in a thread, whose result comes back on Tk's. Only the newest work's result is delivered."""

    def __init__(self, widget: tk.Misc) -> None:
        self._timer = Timer(widget, self._deliver)
        self._waiting: tuple[Future[Any], Callable[[Future[Any]], object]] | None = None

    @property
    def busy(self) -> bool:
        return self._waiting is not None

    def run(self, work: Callable[[], T], then: Callable[[Future[T]], object], wait: float = 0) -> None:
        """If the work is done within `wait` seconds, its result is delivered before this returns."""
        result = in_background(work)
        self._waiting = result, then
        self._timer.start(5)
        if wait:
            futures.wait([result], wait)
            self._deliver()

    def cancel(self) -> None:
        """The work runs to its end, and its result is dropped."""
        self._waiting = None

    def _deliver(self) -> None:
        if not self._waiting:
            return
        result, then = self._waiting
        if result.done():
            self._waiting = None
            then(result)
        else:
            self._timer.start(20)
