"""A searchable list of things that can take part in the show, each with a tick."""

import tkinter as tk
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from tkinter import ttk

from lifesaver.show.playlist import Program
from lifesaver.ui.dialog.draft import Draft
from lifesaver.ui.dialog.fields import Field
from lifesaver.ui.toolkit import px

MOST_ROWS = 1000  # Tk fills a longer list too slowly for search as you type.
TICKED, UNTICKED = "☑", "☐"


@dataclass(frozen=True)
class Item:
    """`key` is its name in the setting. `load` gives a program that shows it alone, and words about it."""

    key: str
    columns: tuple[str, ...]
    load: Callable[[Program], tuple[Program, str]]

    def matches(self, words: Sequence[str]) -> bool:
        text = " ".join((self.key, *self.columns)).casefold()
        return all(word in text for word in words)


class Browser(Field):
    """The control for a setting that lists the names to leave out."""

    def __init__(
        self, parent: tk.Misc, draft: Draft, name: str, headings: Sequence[str], on_select: Callable[[Item], object]
    ) -> None:
        super().__init__(parent, draft, name, "Search")
        self._items: Sequence[Item] = []
        self._found: list[Item] = []
        self._query = tk.StringVar(self)
        self._query.trace_add("write", lambda *_: self._fill())
        self.focus_target = self.search = ttk.Entry(self.controls, textvariable=self._query)
        self.search.pack(side="left", fill="x", expand=True)
        self.all = ttk.Button(self.controls, text="All", command=lambda: self._tick(self._found, True))
        self.none = ttk.Button(self.controls, text="None", command=lambda: self._tick(self._found, False))
        for button in self.all, self.none:
            button.pack(side="left", padx=(px(self, 6), 0))

        holder = ttk.Frame(self)
        holder.grid(row=1, column=0, columnspan=2, sticky="nsew", pady=(px(self, 8), px(self, 4)))
        self.rowconfigure(1, weight=1)
        self.note.grid(row=2, column=0, columnspan=2)
        self.tree = ttk.Treeview(holder, columns=("tick", *headings), show="headings", selectmode="browse", height=4)
        self.tree.column("tick", width=px(self, 34), stretch=False, anchor="center")
        for index, heading in enumerate(headings):
            self.tree.heading(heading, text=heading, anchor="w")
            self.tree.column(heading, width=px(self, 70 if index == 1 else 215))
        scrollbar = ttk.Scrollbar(holder, command=self.tree.yview)
        self.tree.configure(yscrollcommand=scrollbar.set)
        scrollbar.pack(side="right", fill="y")
        self.tree.pack(fill="both", expand=True)
        self.tree.bind("<<TreeviewSelect>>", lambda _: [on_select(item) for item in self._selected()])
        self.tree.bind("<space>", lambda _: self._toggle(self._selected()))
        self.tree.bind("<Button-1>", self._clicked)
        self.tree.bind("<FocusIn>", self._focused)

    def show(self, items: Sequence[Item]) -> None:
        self._items = items
        self._fill()

    def _fill(self) -> None:
        words = self._query.get().casefold().split()
        self._found = [item for item in self._items if item.matches(words)]
        self.tree.delete(*self.tree.get_children())
        for index, item in enumerate(self._found[:MOST_ROWS]):
            # Tkinter's own quoting of `values` mangles backslashes and braces.
            self.tree.tk.call(self.tree, "insert", "", "end", "-id", index, "-values", ("", *item.columns))
        self.refresh()

    def _selected(self) -> list[Item]:
        return [self._found[int(row)] for row in self.tree.selection()]

    def _focused(self, _: object) -> None:
        """The arrow keys do nothing until some row has the focus."""
        if self._found and not self.tree.focus():
            self.tree.focus("0")
            self.tree.selection_set("0")

    def _clicked(self, event: "tk.Event[ttk.Treeview]") -> None:
        if self.tree.identify_column(event.x) == "#1" and (row := self.tree.identify_row(event.y)):
            self._toggle([self._found[int(row)]])

    def _skipped(self) -> dict[str, str]:
        return {key.casefold(): key for key in getattr(self.draft.settings, self.setting.name)}

    def _toggle(self, items: Sequence[Item]) -> None:
        self._tick(items, all(item.key.casefold() in self._skipped() for item in items))

    def _tick(self, items: Sequence[Item], taking_part: bool) -> None:
        skipped, changed = self._skipped(), {item.key.casefold(): item.key for item in items}
        keys = [key for folded, key in (skipped | changed).items() if not (taking_part and folded in changed)]
        self.variable.set(self.setting.kind.format(tuple(keys)))

    def refresh(self) -> None:
        super().refresh()
        skipped = self._skipped()
        for index, item in enumerate(self._found[:MOST_ROWS]):
            self.tree.set(index, "tick", UNTICKED if item.key.casefold() in skipped else TICKED)

    def help(self) -> str:
        skipped = self._skipped()
        count = sum(item.key.casefold() not in skipped for item in self._items)
        more = f" Search to see beyond the first {MOST_ROWS:,}." if len(self._found) > MOST_ROWS else ""
        return f"{count:,} of {len(self._items):,} take part. Click a box, or press Space.{more}"
