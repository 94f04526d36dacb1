"""The one place where the dialog speaks, so that no row has to grow for a hint."""

import tkinter as tk
from tkinter import font, ttk

from lifesaver.ui.dialog.controls.frames import HidingScrollbar, LabelledRow, theme_color
from lifesaver.ui.theme import SMALL_FONT
from lifesaver.ui.toolkit import px


class Messages(ttk.Frame):
    """What was said last, or else the note of the row that has the pointer or the keyboard."""

    def __init__(self, parent: tk.Misc) -> None:
        super().__init__(parent)
        self.rowconfigure(0, weight=1)
        self.columnconfigure(0, weight=1)
        self._font = font.nametofont(SMALL_FONT, self).copy()
        self._font.configure(size=-px(self, 13))
        self.text = tk.Text(self, font=self._font, wrap="word", width=1, height=1, state="disabled", takefocus=0)
        scrollbar = HidingScrollbar(self, command=self.text.yview, takefocus=0)
        self.text.configure(borderwidth=0, highlightthickness=0, spacing2=px(self, 3), spacing3=px(self, 6), padx=0)
        self.text.configure(background=theme_color(self, "background"), yscrollcommand=scrollbar.set, cursor="")
        self.text.tag_configure("topic", foreground=theme_color(self, "foreground"))
        self.text.grid(row=0, column=0, sticky="nsew")
        scrollbar.grid(row=0, column=1, sticky="ns")
        self._said, self.tone, self._is_news = "", "Help", False
        self._row: LabelledRow | None = None
        for arrival in "<Enter>", "<FocusIn>":
            self.winfo_toplevel().bind(arrival, self._arrived, add=True)

    def say(self, text: str, tone: str, *, is_news: bool = True) -> None:
        """News goes before the row's note, until that changes."""
        self._said, self.tone, self._is_news = text, tone, is_news
        self._show()

    def forget_row(self) -> None:
        self._row = None

    def _arrived(self, event: "tk.Event[tk.Misc]") -> None:
        widget: object = event.widget
        while isinstance(widget, tk.Misc) and not isinstance(widget, LabelledRow):
            widget = widget.master
        if isinstance(widget, LabelledRow) and widget is not self._row:
            self._row = widget
            widget.on_note = self._noted
            self._noted(widget)
        elif event.widget is self.text and self.tone != "Help":  # A long warning is scrolled from here.
            self.forget_row()
            self._show()

    def _noted(self, row: LabelledRow) -> None:
        if row is self._row:
            self._is_news = False
            self._show()

    def _show(self) -> None:
        row = None if self._is_news else self._row
        topic, text, tone = "", self._said, self.tone
        if row and row.note and not row.shows_note:
            topic, text, tone = f"{row.label['text']}: ", row.note, row.tone
        self.text.configure(state="normal", foreground=theme_color(self, "foreground", f"{tone}.TLabel"))
        self.text.replace("1.0", "end", topic, "topic", text)
        self.text.configure(state="disabled", takefocus=self.tone != "Help")
