"""The start and the end of a program whose windows need the kernels."""

import tkinter as tk
from collections.abc import Callable
from tkinter import ttk

from lifesaver.jit import kernels_failed, kernels_ready, prepare_kernels
from lifesaver.ui.about import Sheet
from lifesaver.ui.toolkit import App, Timer


def when_kernels_are_ready(app: App, start: Callable[[], object]) -> None:
    """On the first run ever, a note stands in for the window meanwhile."""
    prepare_kernels(wait=False)
    if not kernels_ready():
        note, done = Sheet(app, "Lifesaver"), tk.BooleanVar(app)
        ttk.Label(note.body, text="Compiling the Life engine for this computer. This happens once.").pack()
        timer = Timer(app, lambda: done.set(True) if kernels_ready() or kernels_failed() else timer.start(100))
        timer.start(100)
        note.present(note)
        app.wait_variable(done)
        note.destroy()
    prepare_kernels(wait=True)
    start()


def run_until_windows_close(app: App) -> None:
    timer = Timer(app, lambda: None if any(isinstance(w, tk.Toplevel) for w in app.winfo_children()) else app.destroy())
    app.bind_class("Lifesaver", "<Destroy>", lambda event: None if event.widget is app else timer.start(0), add=True)
    app.mainloop()
