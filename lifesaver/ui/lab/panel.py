"""What the lab's panels are made of."""

import tkinter as tk
from collections.abc import Callable, Sequence
from functools import partial
from tkinter import ttk
from typing import TYPE_CHECKING, Any

from lifesaver.ecosystem.conditions import Conditions
from lifesaver.errors import LifesaverError
from lifesaver.ui.prompts import parsed
from lifesaver.ui.toolkit import px, sentence

if TYPE_CHECKING:
    from lifesaver.ui.lab.window import Lab

WIDTH = 320


class Panel(ttk.Frame):
    """Rows of labelled inputs. `part` names the file that its Load button reads."""

    title: str
    intro: str
    part: str | None = None

    def __init__(self, parent: tk.Misc, lab: "Lab") -> None:
        super().__init__(parent)
        self.lab = lab
        self.inputs: dict[str, Any] = {}
        self.buttons: dict[str, ttk.Button | ttk.Checkbutton] = {}
        self.note(self.intro).pack(fill="x", pady=(0, px(self, 6)))
        self.build()
        self.error = self.note("", "Error")
        self.error.pack(fill="x", pady=(px(self, 4), 0))
        if self.part:
            load = self._button(self, f"Load {self.part}.csv from a folder…", partial(lab.files.ask_part, self.part))
            load.pack(side="bottom", fill="x")

    @property
    def conditions(self) -> Conditions:
        return self.lab.session.world.conditions

    def build(self) -> None:
        raise NotImplementedError

    def show(self) -> None:
        """Bring the inputs into step with the conditions."""

    def guarded(self, action: Callable[[], object]) -> Callable[..., None]:
        """What is wrong is said in the panel, and changes nothing."""

        def run(*_: object) -> None:
            try:
                self.error.configure(text="")
                action()
            except LifesaverError as error:
                self.error.configure(text=sentence(str(error)))

        return run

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

    def entries(self, label: str, enter: Callable[[], object] | None = None, **starts: object) -> None:
        row = self.row(label)
        for name, start in starts.items():
            self._place(name, entry := ttk.Entry(row, width=3))
            entry.insert(0, str(start))
            if enter:
                entry.bind("<Return>", self.guarded(enter))

    def menus(self, label: str, chosen: Callable[[], object] | None = None, **options: Sequence[str]) -> None:
        row = self.row(label)
        for name, values in options.items():
            self._place(name, menu := ttk.Combobox(row, state="readonly", width=3))
            self.offer(name, values)
            if chosen:
                menu.bind("<<ComboboxSelected>>", self.guarded(chosen))

    def offer(self, name: str, values: Sequence[str]) -> None:
        """The choice stays where it was, as far as it can."""
        menu = self.inputs[name]
        index = max(menu.current(), 0)
        menu.tk.call(menu, "configure", "-values", tuple(values))  # Tkinter's own quoting mangles some names.
        if values:
            menu.current(min(index, len(values) - 1))

    def switch(self, label: str, name: str, toggled: Callable[[], object] | None = None) -> None:
        self.inputs[name] = value = tk.BooleanVar(self)
        command = self.guarded(toggled) if toggled else ""
        self.buttons[label] = box = ttk.Checkbutton(
            self.row(label), style="Switch.TCheckbutton", variable=value, command=command
        )
        box.pack(side="left", pady=px(self, 3))

    def _button(self, parent: tk.Misc, title: str, action: Callable[[], object]) -> ttk.Widget:
        self.buttons[title] = ttk.Button(parent, text=title, command=self.guarded(action), width=-2)
        return self.buttons[title]

    def actions(self, actions: dict[str, Callable[[], object]]) -> None:
        row = self.row()
        for title, action in actions.items():
            self._button(row, title, action).pack(
                side="left", fill="x", expand=True, padx=px(self, 1), pady=px(self, 2)
            )

    def listing(self, rows: int) -> ttk.Treeview:
        tree = ttk.Treeview(self, show="tree", selectmode="browse", height=rows)
        tree.column("#0", width=px(self, WIDTH - 20))
        tree.pack(fill="x", pady=px(self, 2))
        return tree

    def value(self, name: str, parse: Callable[[str], Any]) -> Any:
        return parsed(name.replace("_", " "), self.inputs[name].get(), parse)

    def put(self, **texts: object) -> None:
        for name, text in texts.items():
            self.inputs[name].delete(0, "end")
            self.inputs[name].insert(0, str(text))

    def species_names(self) -> list[str]:
        return [species.name for species in self.conditions.species]
