"""A window whose work can be saved, and which never closes on unsaved work without asking."""

import tkinter as tk
from functools import partial

from lifesaver.ui.prompts import Action, Question


def nothing() -> None:
    pass


class DocumentWindow(tk.Toplevel):
    noun: str

    def __init__(self, owner: tk.Misc) -> None:
        super().__init__(owner, class_="Lifesaver")
        self.protocol("WM_DELETE_WINDOW", self.close)

    @property
    def unsaved(self) -> bool:
        raise NotImplementedError

    def save(self, then: Action = nothing) -> None:
        """Saving may ask questions, so `then` is called once the work is on disk, and not at all if it never is."""
        raise NotImplementedError

    def after_keeping_work(self, action: Action) -> None:
        if self.unsaved:
            self.deiconify()
            answers: dict[str, Action] = {"Save": partial(self.save, action), "Don't save": action}
            Question(self, f"Save the changes to this {self.noun}?", answers)
        else:
            action()

    def close(self) -> None:
        self.after_keeping_work(self.destroy)
