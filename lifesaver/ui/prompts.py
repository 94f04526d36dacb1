"""Asking the user something, in windows that look like the rest."""

import tkinter as tk
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from tkinter import ttk
from typing import Any

from lifesaver.errors import LifesaverError
from lifesaver.ui.toolkit import app_of, center, px, sentence

Action = Callable[[], object]
FormField = tuple[str, object, Callable[[str], Any]]  # A label, a starting text and a parser.


class Popup(tk.Toplevel):
    """A small window that stays above the one it belongs to. Fill `body`, then call `present`."""

    def __init__(self, owner: tk.Misc, title: str) -> None:
        super().__init__(owner)
        self.withdraw()
        self.title(title)
        self.resizable(False, False)
        self._owner = owner.winfo_toplevel()
        self.body = ttk.Frame(self, padding=px(self, 20))
        self.body.pack(fill="both", expand=True)
        self.bind("<Escape>", lambda _: self.destroy())

    def present(self, focus: tk.Misc, corner: tuple[int, int] | None = None, over: tk.Misc | None = None) -> None:
        """In the middle of `over` or of its owner, or as near to `corner` as keeps it over its owner."""
        is_shown = self._owner.winfo_viewable()
        if is_shown:  # What belongs to a hidden window is hidden with it.
            self.transient(self._owner)
        if app_of(self).attributes("-topmost"):  # Else the icon would cover it.
            self.attributes("-topmost", True)
        is_roomy = is_shown and self._owner.winfo_width() > px(self, 300)
        if corner:
            self.update_idletasks()
            left = min(corner[0], self._owner.winfo_rootx() + self._owner.winfo_width() - self.winfo_reqwidth())
            top = min(corner[1], self._owner.winfo_rooty() + self._owner.winfo_height() - self.winfo_reqheight())
            self.geometry(f"+{left}+{top}")
            self.deiconify()
        else:
            center(self, over or (self._owner if is_roomy else None))
        focus.focus_force()


class Prompt(Popup):
    """A prompt holds the keyboard and the mouse until it is answered, and then calls back. Nothing waits for it."""

    def __init__(self, owner: tk.Misc, title: str, question: str) -> None:
        super().__init__(owner, title)
        self.question = ttk.Label(self.body, text=question, wraplength=px(self, 420))
        self.question.pack(anchor="w", pady=(0, px(self, 8)))
        self.bar = ttk.Frame(self.body)
        self.bar.pack(side="bottom", anchor="e", pady=(px(self, 10), 0))
        self.buttons: dict[str, ttk.Button] = {}
        self.bind("<Map>", lambda event: self.grab_set() if event.widget is self else None)
        self.bind("<Return>", self._entered)
        self.bind("<ButtonRelease>", self._clicked)

    def _clicked(self, event: "tk.Event[tk.Misc]") -> None:
        """The grab brings here a click on the window behind, to which a window manager has given the keys."""
        if event.widget is self:
            last_focus = self.focus_lastfor() or self
            last_focus.focus_force()

    @property
    def default_button(self) -> ttk.Button:
        return next(iter(self.buttons.values()))

    def add_button(self, title: str, command: Action) -> None:
        style = "TButton" if self.buttons else "Accent.TButton"
        self.buttons[title] = ttk.Button(self.bar, text=title, command=command, style=style, width=-9)
        self.buttons[title].pack(side="left", padx=(px(self, 8), 0))

    def _entered(self, event: "tk.Event[tk.Misc]") -> None:
        button = event.widget if isinstance(event.widget, ttk.Button) else self.default_button
        button.invoke()


class Question(Prompt):
    """A question without answers is a message."""

    def __init__(self, owner: tk.Misc, question: str, answers: Mapping[str, Action] | None = None) -> None:
        super().__init__(owner, "Lifesaver", question)
        for title, action in (answers or {}).items():
            self.add_button(title, partial(self._answered, action))
        self.add_button("Cancel" if answers else "OK", self.destroy)
        self.present(self.default_button)

    def _answered(self, action: Action) -> None:
        self.destroy()
        action()


def confirm(owner: tk.Misc, warnings: Sequence[str], answers: Mapping[str, Action]) -> None:
    """The last answer goes ahead. With no warnings, it is taken without asking."""
    if warnings:
        Question(owner, "\n\n".join(warnings), answers)
    else:
        list(answers.values())[-1]()


class FormPrompt(Prompt):
    """A form stays open, and says why, until every field parses and `accept` takes their values."""

    def __init__(
        self, owner: tk.Misc, title: str, question: str, fields: Sequence[FormField], accept: Callable[..., object]
    ) -> None:
        super().__init__(owner, title, question)
        self._fields, self._accept = fields, accept
        self.entries = [self._add_entry(label, text) for label, text, _ in fields]
        self.error = ttk.Label(self.body, style="Error.TLabel", wraplength=px(self, 420))
        self.error.pack(anchor="w")
        self.add_button("OK", self._submit)
        self.add_button("Cancel", self.destroy)
        self.entries[0].select_range(0, "end")
        self.present(self.entries[0])

    def _add_entry(self, label: str, text: object) -> ttk.Entry:
        row = ttk.Frame(self.body)
        row.pack(fill="x", pady=px(self, 3))
        ttk.Label(row, text=label, width=12).pack(side="left")
        entry = ttk.Entry(row, width=30)
        entry.insert(0, str(text))
        entry.pack(side="left", fill="x", expand=True)
        return entry

    def _submit(self) -> None:
        try:
            pairs = zip(self._fields, self.entries, strict=True)
            values = [parsed(label, entry.get(), parse) for (label, _, parse), entry in pairs]
            self._accept(*values)
        except LifesaverError as error:
            self.error.configure(text=sentence(str(error)))
        else:
            self.destroy()


def parsed(label: str, text: str, parse: Callable[[str], Any]) -> Any:
    """An error that says only what the value should be gets the label in front."""
    try:
        return parse(text)
    except LifesaverError as error:
        if str(error).startswith("should"):
            raise LifesaverError(f"{label} {error}") from error
        raise
