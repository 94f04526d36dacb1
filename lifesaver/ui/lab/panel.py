"""What the lab's panels are made of."""

import tkinter as tk
from collections.abc import Callable, Sequence
from functools import partial
from tkinter import ttk
from typing import Any

from lifesaver.ecosystem.conditions import Conditions
from lifesaver.editing.lab_session import LabSession, Moves
from lifesaver.errors import LifesaverError
from lifesaver.ui.prompts import Action, Question, parsed
from lifesaver.ui.toolkit import px, sentence

WIDTH = 320


def change_or_ask(
    owner: tk.Misc, session: LabSession, conditions: Conditions, moves: Moves | None, then: Action
) -> bool:
    """Ask first if the change would drop any of the user's work, and return False then.

    `then` is called once the change is made.
    """

    def change() -> None:
        session.change(conditions, moves)
        then()

    if losses := session.losses(conditions, moves):
        session.set_running(False)
        Question(owner, f"This change would drop {' and '.join(losses)}.", {"Change anyway": change})
    else:
        change()
    return not losses


class Panel(ttk.Frame):
    """Rows of labelled inputs. `part` names the file that its Load button reads."""

    title: str
    intro: str
    part: str | None = None

    def __init__(self, parent: tk.Misc, session: LabSession, load_part: Callable[[str], object]) -> None:
        super().__init__(parent)
        self.session = session
        self.inputs: dict[str, Any] = {}
        self.buttons: dict[str, ttk.Button | ttk.Checkbutton] = {}
        self._shown: dict[str, object] = {}  # What `put` last put in each input.
        self._has_asked = False
        self.note(self.intro).pack(fill="x", pady=(0, px(self, 6)))
        self.build()
        self.error = self.note("", "Error")
        self.error.pack(fill="x", pady=(px(self, 4), 0))
        if self.part:
            load = self._button(self, f"Load {self.part}.csv from a folder…", partial(load_part, self.part))
            load.pack(side="bottom", fill="x")

    @property
    def conditions(self) -> Conditions:
        return self.session.conditions

    def build(self) -> None:
        raise NotImplementedError

    def show(self) -> None:
        """Bring the inputs into step with the conditions."""

    def apply(self) -> None:
        """Take what is typed."""

    @property
    def has_typed(self) -> bool:
        """Whether an input holds something that has not been applied."""
        return any(self.inputs[name].get() != shown for name, shown in self._shown.items())

    def apply_typed(self) -> bool:
        """False if what is typed is wrong. It then stays, and the panel says why."""
        return not self.has_typed or self.attempt(self.apply)

    def drop_typed(self) -> None:
        self._shown.clear()
        self.show()

    def attempt(self, action: Action) -> bool:
        """What is wrong is said in the panel, and changes nothing. False then, and while a question is open."""
        self.error.configure(text="")
        self._has_asked = False
        try:
            action()
        except LifesaverError as error:
            self.error.configure(text=sentence(str(error)))
            return False
        return not self._has_asked

    def change(self, conditions: Conditions) -> None:
        """The inputs then show what was made of their text."""
        if not change_or_ask(self, self.session, conditions, None, then=self.drop_typed):
            self._has_asked = True
            self.drop_typed()

    def note(self, text: str, tone: str = "Help") -> ttk.Label:
        return ttk.Label(self, text=text, style=f"{tone}.TLabel", wraplength=px(self, WIDTH))

    def row(self, label: str = "") -> ttk.Frame:
        row = ttk.Frame(self)
        row.pack(fill="x", pady=px(self, 2))
        if label:
            ttk.Label(row, text=label, width=12).pack(side="left")
        return row

    def _place(self, name: str, widget: ttk.Widget) -> None:
        self.inputs[name] = widget
        widget.pack(side="left", fill="x", expand=True, padx=px(self, 1))

    def entries(self, label: str, enter: Action | None = None, **starts: object) -> None:
        row = self.row(label)
        for name, start in starts.items():
            entry = ttk.Entry(row, width=3)
            entry.insert(0, str(start))
            self._place(name, entry)
            if enter:
                entry.bind("<Return>", lambda _: self.attempt(enter))

    def menus(self, label: str, chosen: Action | None = None, **options: Sequence[str]) -> None:
        row = self.row(label)
        for name, values in options.items():
            menu = ttk.Combobox(row, state="readonly", width=3)
            self._place(name, menu)
            self.offer(name, values)
            if chosen:
                menu.bind("<<ComboboxSelected>>", lambda _: self.attempt(chosen))

    def offer(self, name: str, values: Sequence[str]) -> None:
        """The choice stays where it was, as far as it can."""
        menu = self.inputs[name]
        index = max(menu.current(), 0)
        menu.tk.call(menu, "configure", "-values", tuple(values))  # Tkinter's own quoting mangles some names.
        if values:
            menu.current(min(index, len(values) - 1))

    def switch(self, label: str, name: str, toggled: Action | None = None) -> None:
        self.inputs[name] = tk.BooleanVar(self)
        box = ttk.Checkbutton(self.row(label), style="Switch.TCheckbutton", variable=self.inputs[name])
        box.pack(side="left", pady=px(self, 3))
        self.buttons[label] = box
        if toggled:
            box.configure(command=partial(self.attempt, toggled))

    def _button(self, parent: tk.Misc, title: str, action: Action) -> ttk.Widget:
        self.buttons[title] = ttk.Button(parent, text=title, command=partial(self.attempt, action), width=-2)
        return self.buttons[title]

    def actions(self, actions: dict[str, Action]) -> None:
        row = self.row()
        for title, action in actions.items():
            button = self._button(row, title, action)
            button.pack(side="left", fill="x", expand=True, padx=px(self, 1), pady=px(self, 2))

    def listing(self, rows: int) -> ttk.Treeview:
        tree = ttk.Treeview(self, show="tree", selectmode="browse", height=rows)
        tree.column("#0", width=px(self, WIDTH - 20))
        tree.pack(fill="x", pady=px(self, 2))
        return tree

    def value(self, name: str, parse: Callable[[str], Any]) -> Any:
        return parsed(name.replace("_", " "), self.inputs[name].get(), parse)

    def put(self, **values: object) -> None:
        """An input whose value is as it was keeps whatever has been typed over it."""
        for name, value in values.items():
            shown = value if isinstance(value, bool) else str(value)
            if self._shown.get(name) != shown:
                self._shown[name] = shown
                self.type_in(name, shown)

    def type_in(self, name: str, value: object) -> None:
        field = self.inputs[name]
        if isinstance(field, ttk.Combobox | tk.Variable):
            field.set(value)
        else:
            field.delete(0, "end")
            field.insert(0, value)

    def species_names(self) -> list[str]:
        return [species.name for species in self.conditions.species]
