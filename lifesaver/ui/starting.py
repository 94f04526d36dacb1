"""The start and the end of a program whose windows need the kernels."""

import tkinter as tk
from collections.abc import Callable
from tkinter import ttk

from lifesaver.jit import kernels_failed, kernels_ready, prepare_kernels
from lifesaver.ui.app import App
from lifesaver.ui.prompts import Popup
from lifesaver.ui.toolkit import Timer


def when_kernels_are_ready(app: App, start: Callable[[], object]) -> None:
    prepare_kernels(wait=False)
    if not kernels_ready():
        _show_note_while_compiling(app)
    prepare_kernels(wait=True)
    start()


def _show_note_while_compiling(app: App) -> None:
    note, tick = Popup(app, "Lifesaver"), tk.BooleanVar(app)
    ttk.Label(note.body, text="Compiling the Life engine for this computer. This happens once.").pack()
    note.present(note)
    while not (kernels_ready() or kernels_failed()):
        app.after(100, tick.set, True)
        app.wait_variable(tick)
    note.destroy()


def run_until_windows_close(app: App) -> None:
    def end_if_none_is_left() -> None:
        if not any(isinstance(child, tk.Toplevel) for child in app.winfo_children()):
            app.destroy()

    def destroyed(event: "tk.Event[tk.Misc]") -> None:
        if event.widget is not app:
            timer.start(0)

    timer = Timer(app, end_if_none_is_left)
    app.bind_class("Lifesaver", "<Destroy>", destroyed, add=True)
    app.mainloop()
