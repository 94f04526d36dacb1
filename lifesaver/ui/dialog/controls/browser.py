"""Searchable pictures of things that can take part in the show, each with a tick."""

import time
import tkinter as tk
from collections.abc import Sequence
from concurrent.futures import Future
from functools import partial
from tkinter import ttk

from lifesaver.ui.dialog.controls.fields import Field, Page
from lifesaver.ui.dialog.controls.frames import GUTTER, HidingScrollbar
from lifesaver.ui.dialog.controls.picture_grid import Item, PictureGrid
from lifesaver.ui.theme import SMALL_BUTTON
from lifesaver.ui.toolkit import BackgroundTask, px

CHECK_SECONDS = 0.3  # How often the pictures are brought up to date while files are being checked.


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
            button.configure(style=SMALL_BUTTON)
            button.pack(side="left", fill="y", padx=(px(self, 6), 0))
        self.columnconfigure(0, minsize=px(self, 64))
        self._build_pictures().grid(row=1, column=0, columnspan=2, sticky="nsew", pady=(px(self, 8), px(self, 2)))
        self.keep_room_for_note(1, column=0)
        self.rowconfigure(1, weight=1)

    def _build_pictures(self) -> ttk.Frame:
        holder = ttk.Frame(self)
        holder.rowconfigure(0, weight=1)
        holder.columnconfigure(0, weight=1)
        holder.columnconfigure(1, minsize=px(self, GUTTER))
        self.pictures = PictureGrid(holder, lambda item: self._side.select(item.load), self._toggle)
        scrollbar = HidingScrollbar(holder, command=self.pictures.yview, takefocus=0)

        def scrolled(first: float, last: float) -> None:
            scrollbar.set(first, last)
            self.pictures.redraw()

        self.pictures.configure(yscrollcommand=scrolled)
        self.pictures.grid(row=0, column=0, sticky="nsew")
        scrollbar.grid(row=0, column=1, sticky="nse")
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
        self.refresh()

    def refresh(self) -> None:
        super().refresh()
        self.pictures.show(self._found, self._skipped())

    def _go_to_list(self, _: object) -> str:
        self.pictures.focus_set()
        return "break"

    def _skipped(self) -> dict[str, str]:
        return {key.casefold(): key for key in self.draft.settings.value_of(self.setting.name)}

    def _toggle(self, item: Item) -> None:
        self._tick([item], item.key.casefold() in self._skipped())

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
        if not self._found:
            parts.append("None matches the search.")
        return " ".join(parts)
