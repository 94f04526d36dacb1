"""Asking the user something, in windows that look like the rest."""

import tkinter as tk
from collections.abc import Callable, Sequence
from functools import partial
from tkinter import ttk
from typing import Any

from lifesaver.errors import LifesaverError
from lifesaver.ui.about import Sheet
from lifesaver.ui.toolkit import px, sentence


class Prompt(Sheet):
    """It holds the keyboard and the mouse until it is answered, and then calls back. Nothing waits for it."""

    def __init__(self, owner: tk.Misc, title: str, question: str) -> None:
        super().__init__(owner, title)
        ttk.Label(self.body, text=question, wraplength=px(self, 420)).pack(anchor="w", pady=(0, px(self, 8)))
        self.bar = ttk.Frame(self.body)
        self.bar.pack(side="bottom", anchor="e", pady=(px(self, 10), 0))
        self.buttons: dict[str, ttk.Button] = {}
        self.bind("<Map>", lambda event: self.grab_set() if event.widget is self else None)
        self.bind("<Return>", self._entered)

    def add_button(self, title: str, command: Callable[[], object]) -> None:
        style = "TButton" if self.buttons else "Accent.TButton"
        self.buttons[title] = ttk.Button(self.bar, text=title, command=command, style=style, width=-9)
        self.buttons[title].pack(side="left", padx=(px(self, 8), 0))

    def _entered(self, event: "tk.Event[tk.Misc]") -> None:
        (event.widget if isinstance(event.widget, ttk.Button) else next(iter(self.buttons.values()))).invoke()


class Question(Prompt):
    """Without answers it is a message."""

    def __init__(self, owner: tk.Misc, question: str, answers: dict[str, Callable[[], object]] | None = None) -> None:
        super().__init__(owner, "Lifesaver", question)
        for title, action in (answers or {}).items():
            self.add_button(title, partial(self._answered, action))
        self.add_button("Cancel" if answers else "OK", self.destroy)
        self.present(next(iter(self.buttons.values())))

    def _answered(self, action: Callable[[], object]) -> None:
        self.destroy()
        action()


class Form(Prompt):
    """Each field is a label, a starting text and a parser. It stays open, and says why, until `accept` succeeds."""

    def __init__(
        self,
        owner: tk.Misc,
        title: str,
        question: str,
        fields: Sequence[tuple[str, object, Callable[[str], Any]]],
        accept: Callable[..., object],
    ) -> None:
        super().__init__(owner, title, question)
        self._fields, self._accept = fields, accept
        self.entries = []
        for label, text, _ in fields:
            row = ttk.Frame(self.body)
            row.pack(fill="x", pady=px(self, 3))
            ttk.Label(row, text=label, width=12).pack(side="left")
            self.entries.append(ttk.Entry(row, width=30))
            self.entries[-1].insert(0, str(text))
            self.entries[-1].pack(side="left", fill="x", expand=True)
        self.error = ttk.Label(self.body, style="Error.TLabel", wraplength=px(self, 420))
        self.error.pack(anchor="w")
        self.add_button("OK", self._submit)
        self.add_button("Cancel", self.destroy)
        self.entries[0].select_range(0, "end")
        self.present(self.entries[0])

    def _submit(self) -> None:
        try:
            pairs = zip(self._fields, self.entries, strict=True)
            self._accept(*(parsed(label, entry.get(), parse) for (label, _, parse), entry in pairs))
        except LifesaverError as error:
            self.error.configure(text=sentence(str(error)))
        else:
            self.destroy()


def parsed(label: str, text: str, parse: Callable[[str], Any]) -> Any:
    try:
        return parse(text)
    except LifesaverError as error:
        raise LifesaverError(f"{label} {error}" if str(error).startswith("should") else str(error)) from error
