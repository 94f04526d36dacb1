"""Choosing a gallery pattern to stamp."""

import tkinter as tk
from collections.abc import Callable
from tkinter import ttk

from lifesaver.patterns.gallery import gallery
from lifesaver.patterns.pattern import Pattern
from lifesaver.ui.prompts import Prompt
from lifesaver.ui.toolkit import px


class GalleryPicker(Prompt):
    def __init__(self, owner: tk.Misc, picked: Callable[[Pattern], object]) -> None:
        super().__init__(owner, "Stamp a pattern", "Type to search. Then click the board to put it down.")
        self._picked, self._query = picked, tk.StringVar(self)
        self.search = ttk.Entry(self.body, textvariable=self._query)
        self.search.pack(fill="x", pady=(0, px(self, 8)))
        self.tree = ttk.Treeview(self.body, columns=("name", "kind"), show="", selectmode="browse", height=12)
        self.tree.column("name", width=px(self, 300))
        self.tree.column("kind", width=px(self, 120))
        self.tree.pack()
        self._about = ttk.Label(self.body, style="Help.TLabel", width=1)
        self._about.pack(fill="x", pady=(px(self, 6), 0))
        self.add_button("Stamp", self._pick)
        self.add_button("Cancel", self.destroy)
        self._query.trace_add("write", lambda *_: self._fill())
        self.tree.bind("<<TreeviewSelect>>", self._describe)
        self.tree.bind("<Double-1>", lambda _: self._pick())
        self.search.bind("<Down>", lambda _: self.tree.focus_set())
        self._fill()
        self.present(self.search)

    def _fill(self) -> None:
        self.tree.delete(*self.tree.get_children())
        for index, exhibit in enumerate(gallery()):
            if all(word in f"{exhibit.name} {exhibit.kind}".lower() for word in self._query.get().lower().split()):
                self.tree.insert("", "end", str(index), values=(exhibit.name, exhibit.kind))
        for first in self.tree.get_children()[:1]:
            self.tree.selection_set(first)
            self.tree.focus(first)

    def _describe(self, _: object) -> None:
        self._about.configure(text="".join(gallery()[int(row)].description for row in self.tree.selection()))

    def _pick(self) -> None:
        for row in self.tree.selection():
            self.destroy()
            self._picked(gallery()[int(row)].pattern())
