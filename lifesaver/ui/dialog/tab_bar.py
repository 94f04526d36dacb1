"""The row of page titles. Unlike a notebook's tabs, it lets a page be built when it is first wanted."""

import tkinter as tk
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from tkinter import ttk

from lifesaver.ui.dialog.controls.frames import accent_color, theme_color
from lifesaver.ui.toolkit import px


class TabBar(ttk.Frame):
    def __init__(self, parent: tk.Misc, titles: Sequence[str], on_select: Callable[[str], object]) -> None:
        super().__init__(parent)
        self._on_select = on_select
        self.current = ""
        self.buttons: dict[str, ttk.Button] = {}
        self._underlines: dict[str, tk.Frame] = {}
        for title in titles:
            self._add(title)
        window = self.winfo_toplevel()
        for step, keys in (1, ("Tab", "Next")), (-1, ("Shift-Tab", "Prior")):
            for key in keys:
                window.bind(f"<Control-{key}>", partial(self._step, step))
        with suppress(tk.TclError):  # X11's name for Shift+Tab, which other systems do not know.
            window.bind("<Control-ISO_Left_Tab>", partial(self._step, -1))

    def _add(self, title: str) -> None:
        tab = ttk.Frame(self)
        tab.pack(side="left")
        button = ttk.Button(tab, text=title, style="Toolbutton", width=0, command=partial(self.select, title))
        button.configure(padding=(px(self, 11), px(self, 4)))
        button.pack()
        button.bind("<Left>", partial(self._step, -1))
        button.bind("<Right>", partial(self._step, 1))
        self.buttons[title] = button
        self._underlines[title] = tk.Frame(tab, height=px(self, 3))
        self._underlines[title].pack(fill="x", padx=px(self, 10))

    def select(self, title: str) -> None:
        self.current = title
        for each, button in self.buttons.items():
            is_current = each == title
            button.configure(takefocus=is_current)
            color = accent_color(self) if is_current else theme_color(self, "background")
            self._underlines[each].configure(background=color)
        self.focus_set()  # The button would wear a ring, which only the keyboard needs.
        self._on_select(title)

    def _step(self, step: int, _: object) -> str:
        titles = list(self.buttons)
        self.select(titles[(titles.index(self.current) + step) % len(titles)])
        self.buttons[self.current].focus_set()
        return "break"
