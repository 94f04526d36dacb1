"""Choosing a pattern to stamp, from a list with pictures that opens on the basics."""

import tkinter as tk
from collections.abc import Callable
from dataclasses import replace
from tkinter import ttk

from lifesaver.editing.files.pictures import thumbnail
from lifesaver.editing.stamps import FIRST, matching, stamps
from lifesaver.patterns.gallery import GalleryEntry
from lifesaver.patterns.line_puffer import WIDTHS, parse_width
from lifesaver.patterns.pattern import Pattern
from lifesaver.ui.photos import put_pixels
from lifesaver.ui.prompts import FormPrompt, Prompt
from lifesaver.ui.toolkit import Timer, px

PICTURE_WIDTH, PICTURE_HEIGHT = 84, 40


class StampPicker(Prompt):
    def __init__(
        self, owner: tk.Misc, picked: Callable[[Pattern], object], corner: tuple[int, int] | None = None
    ) -> None:
        super().__init__(owner, "Stamp a pattern", "Type to search. Then click the board to put it down.")
        self._picked, self._entries = picked, stamps()
        self._query = tk.StringVar(self)
        self._pictures: dict[str, tk.PhotoImage] = {}
        self._blank = tk.PhotoImage(master=self, width=px(self, PICTURE_WIDTH), height=px(self, PICTURE_HEIGHT))
        self._painter = Timer(self, self._draw_next_picture)
        self.search = ttk.Entry(self.body, textvariable=self._query)
        self.search.pack(fill="x", pady=(0, px(self, 8)))
        self._build_list()
        self._about = ttk.Label(self.body, style="Help.TLabel", width=1)
        self._about.pack(fill="x", pady=(px(self, 6), 0))
        self.add_button("Stamp", self._pick)
        self.add_button("Cancel", self.destroy)
        self._query.trace_add("write", lambda *_: self._fill())
        self.search.bind("<Down>", lambda _: self._choose(self.tree.next(self.tree.focus())))
        self.search.bind("<Up>", lambda _: self._choose(self.tree.prev(self.tree.focus())))
        self._fill()
        self.present(self.search, corner)

    def _build_list(self) -> None:
        def scrolled(first: float, last: float) -> None:
            bar.set(first, last)
            self._painter.start(1)

        ttk.Style(self).configure("Stamps.Treeview", rowheight=px(self, PICTURE_HEIGHT + 4))
        frame = ttk.Frame(self.body)
        frame.pack()
        self.tree = ttk.Treeview(frame, style="Stamps.Treeview", columns=("name", "kind"), show="tree")
        self.tree.configure(selectmode="browse", height=len(FIRST), yscrollcommand=scrolled)
        for column, width in ("#0", PICTURE_WIDTH + 30), ("name", 290), ("kind", 100):
            self.tree.column(column, width=px(self, width))
        bar = ttk.Scrollbar(frame, command=self.tree.yview)
        bar.pack(side="right", fill="y")
        self.tree.pack()
        self.tree.bind("<<TreeviewSelect>>", lambda _: self._describe())
        self.tree.bind("<Double-1>", lambda _: self._pick())

    def _fill(self) -> None:
        self.tree.delete(*self.tree.get_children())
        for index in matching(self._entries, self._query.get()):
            entry, picture = self._entries[index], self._pictures.get(str(index), self._blank)
            self.tree.insert("", "end", str(index), image=picture, values=(entry.name, entry.kind))
        self._choose(next(iter(self.tree.get_children()), ""))
        self._describe()
        self._painter.start(1)

    def _choose(self, row: str) -> None:
        if row:
            self.tree.selection_set(row)
            self.tree.focus(row)
            self.tree.see(row)

    def _draw_next_picture(self) -> None:
        """Only rows in view get one, and one at a time, so that typing never waits."""
        rows = self.tree.get_children()
        top = int(self.tree.yview()[0] * len(rows))
        waiting = [row for row in rows[top : top + len(FIRST) + 1] if row not in self._pictures]
        if waiting:
            row = waiting[0]
            self._pictures[row] = tk.PhotoImage(master=self)
            pattern = self._entries[int(row)].pattern()
            put_pixels(self._pictures[row], thumbnail(pattern, self._blank.width(), self._blank.height()))
            self.tree.item(row, image=self._pictures[row])
            self._painter.start(1)

    def _describe(self) -> None:
        descriptions = [self._entries[int(row)].description for row in self.tree.selection()]
        self._about.configure(text=descriptions[0] if descriptions else "No pattern has those words.")

    def _pick(self) -> None:
        for row in self.tree.selection():
            self.destroy()
            entry = self._entries[int(row)]
            if entry.widths:
                self._ask_width(entry)
            else:
                self._picked(entry.pattern())

    def _ask_width(self, entry: GalleryEntry) -> None:
        question = f"The width is the length of the line that it sheds, up to {WIDTHS[-1]:,} cells."
        field = "Width", entry.widths[0], parse_width
        FormPrompt(
            self._owner,
            entry.name,
            question,
            [field],
            lambda width: self._picked(replace(entry, width=width).pattern()),
        )
