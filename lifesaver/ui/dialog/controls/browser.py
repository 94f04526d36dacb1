"""A searchable list of things that can take part in the show, each with a tick."""

import time
import tkinter as tk
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from functools import partial
from tkinter import font, ttk

from lifesaver.ui.dialog.controls.fields import Field, Page
from lifesaver.ui.dialog.controls.frames import HidingScrollbar, theme_color
from lifesaver.ui.dialog.side_panel import Selection
from lifesaver.ui.theme import BODY_FONT
from lifesaver.ui.toolkit import BackgroundTask, px

MOST_ROWS = 1000  # Tk fills a longer list too slowly for search as you type.
CHECK_SECONDS = 0.3  # How often the list is brought up to date while files are being checked.
TICKED, UNTICKED, BROKEN = "☑", "☐", "✕"


@dataclass
class Item:
    """`key` is its name in the setting. `check` reads it, and gives the reason if it cannot run."""

    key: str
    about: str
    load: Callable[[], Selection]
    check: Callable[[], str] | None = None
    fault: str = ""

    @property
    def note(self) -> str:
        return f"Cannot run: {self.fault}" if self.fault else self.about

    def matches(self, words: Sequence[str]) -> bool:
        text = f"{self.key} {self.note}".casefold()
        return all(word in text for word in words)


def _faults_of_the_first(items: Sequence[Item]) -> list[str]:
    faults, deadline = [], time.monotonic() + CHECK_SECONDS
    for item in items:
        faults.append(item.check() if item.check else "")
        if time.monotonic() > deadline:
            break
    return faults


class Browser(Field):
    """The control for a setting that lists the names to leave out."""

    def __init__(self, page: Page, name: str) -> None:
        super().__init__(page, name, "Search")
        self._side, self._checker = page.side, BackgroundTask(self)
        self._items: Sequence[Item] | None = None
        self._found: list[Item] = []
        self._unchecked: list[Item] = []
        self._query = tk.StringVar(self)
        self._query.trace_add("write", lambda *_: self._fill())
        self.focus_target = self.search = ttk.Entry(self.controls, textvariable=self._query, width=10)
        self.search.pack(side="left", fill="x", expand=True)
        self.search.bind("<Return>", self._go_to_list)
        self.search.bind("<Down>", self._go_to_list)
        self.all = ttk.Button(self.controls, text="Tick all", command=lambda: self._tick(self._found, True))
        self.none = ttk.Button(self.controls, text="Untick all", command=lambda: self._tick(self._found, False))
        for button in self.all, self.none:
            button.pack(side="left", padx=(px(self, 6), 0))
        self._build_list().grid(row=1, column=0, columnspan=2, sticky="nsew", pady=(px(self, 8), px(self, 2)))
        self.note.grid(row=2, column=0, columnspan=2)
        self.rowconfigure(1, weight=1)
        self.pack_configure(fill="both", expand=True, pady=0)

    def _build_list(self) -> ttk.Frame:
        holder = ttk.Frame(self)
        holder.rowconfigure(0, weight=1)
        holder.columnconfigure(0, weight=1)
        self.tree = tree = ttk.Treeview(
            holder, columns=("tick", "name", "note"), show="", selectmode="browse", height=4
        )
        tree.column("tick", width=px(self, 30), stretch=False, anchor="center")
        tree.tag_configure("broken", foreground=theme_color(self, "foreground", "Error.TLabel"))
        down = HidingScrollbar(holder, command=tree.yview, takefocus=0)
        across = HidingScrollbar(holder, command=tree.xview, takefocus=0, orient="horizontal")
        tree.configure(yscrollcommand=down.set, xscrollcommand=across.set)
        tree.grid(row=0, column=0, sticky="nsew")
        down.grid(row=0, column=1, sticky="ns")
        across.grid(row=1, column=0, sticky="ew")
        tree.bind("<<TreeviewSelect>>", self._selection_changed)
        tree.bind("<space>", lambda _: self._toggle(self._selected()))
        tree.bind("<Button-1>", self._clicked)
        tree.bind("<FocusIn>", self._focused)
        return holder

    def set_items(self, items: Sequence[Item]) -> None:
        self._items = items
        self._unchecked = [item for item in items if item.check]
        self._fill()
        self._check_more()

    def _check_more(self) -> None:
        self._checker.cancel()
        if self._unchecked:
            self._checker.run(partial(_faults_of_the_first, self._unchecked), self._checked)

    def _checked(self, result: Future[list[str]]) -> None:
        faults = result.result()
        for item, fault in zip(self._unchecked, faults, strict=False):
            item.fault = fault
        self._unchecked = self._unchecked[len(faults) :]
        if any(faults) and self._query.get():  # The reasons are searched too.
            self._fill()
        elif any(faults):
            self.refresh()
        self.refresh_note()
        self._check_more()

    def _fill(self) -> None:
        words = self._query.get().casefold().split()
        self._found = [item for item in self._items or () if item.matches(words)]
        self.tree.delete(*self.tree.get_children())
        for index in range(min(len(self._found), MOST_ROWS)):
            self.tree.insert("", "end", index)
        self.refresh()

    def refresh(self) -> None:
        super().refresh()
        skipped, listed = self._skipped(), self._found[:MOST_ROWS]
        for index, item in enumerate(listed):
            tick = BROKEN if item.fault else UNTICKED if item.key.casefold() in skipped else TICKED
            # Tkinter's own quoting of `values` mangles backslashes and braces.
            options = "-values", (tick, item.key, item.note), "-tags", "broken" if item.fault else ""
            self.tree.tk.call(self.tree, "item", index, *options)
        self._fit_column("name", [item.key for item in listed], stretch=False)
        self._fit_column("note", [item.note for item in listed], stretch=True)

    def _fit_column(self, column: str, texts: list[str], *, stretch: bool) -> None:
        """Nothing is cut short: what does not fit can be scrolled to."""
        longest = sorted(texts, key=lambda text: len(text.encode(errors="replace")))[-40:]
        width = max(map(font.nametofont(BODY_FONT, self).measure, longest), default=0) + px(self, 20)
        if width != self.tree.column(column, "minwidth"):
            self.tree.column(column, width=width, minwidth=width, stretch=stretch)

    def _selected(self) -> list[Item]:
        return [self._found[int(row)] for row in self.tree.selection()]

    def _selection_changed(self, _: object) -> None:
        for item in self._selected():
            self._side.select(item.load)

    def _go_to_list(self, _: object) -> str:
        self.tree.focus_set()
        return "break"

    def _focused(self, _: object) -> None:
        """The arrow keys do nothing until some row has the focus."""
        if self._found and not self.tree.focus():
            self.tree.focus("0")
            self.tree.selection_set("0")

    def _clicked(self, event: "tk.Event[ttk.Treeview]") -> None:
        if self.tree.identify_column(event.x) == "#1" and (row := self.tree.identify_row(event.y)):
            self._toggle([self._found[int(row)]])

    def _skipped(self) -> dict[str, str]:
        return {key.casefold(): key for key in self.draft.settings.value_of(self.setting.name)}

    def _toggle(self, items: Sequence[Item]) -> None:
        skipped = self._skipped()
        self._tick(items, all(item.key.casefold() in skipped for item in items))

    def _tick(self, items: Sequence[Item], taking_part: bool) -> None:
        changed = {item.key.casefold(): item.key for item in items if not item.fault}
        skipped = self._skipped() | changed
        keys = [key for folded, key in skipped.items() if not (taking_part and folded in changed)]
        self.variable.set(self.setting.kind.format(tuple(keys)))

    def help(self) -> str:
        if self._items is None:
            return "Looking…"
        skipped = self._skipped()
        broken = sum(bool(item.fault) for item in self._items)
        ticked = sum(not item.fault and item.key.casefold() not in skipped for item in self._items)
        count = f"{ticked:,} of {len(self._items):,}"
        parts = [
            f"{count} are ticked; {len(self._unchecked):,} still to check."
            if self._unchecked
            else f"{count} take part."
        ]
        if broken:
            parts.append(f"{broken:,} cannot run; search for “cannot” to list them.")
        if len(self._found) > MOST_ROWS:
            parts.append(f"Search to see beyond the first {MOST_ROWS:,}.")
        return " ".join(parts)
