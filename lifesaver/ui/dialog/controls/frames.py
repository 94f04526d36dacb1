"""What every page is made of: a frame that scrolls when the window is small, and labelled rows."""

import math
import tkinter as tk
from collections.abc import Callable
from tkinter import ttk

from lifesaver.ui.theme import STRONG_FONT
from lifesaver.ui.toolkit import app_of, px

LABEL_WIDTH, ROW_HEIGHT = 108, 30
ROW_GAP, TIGHT_ROW_GAP, TALL_SCREEN = 5, 3, 776
GUTTER = 16  # It is always kept for the scrollbar, so that nothing shifts when that appears.
_OWN_WHEEL = (ttk.Combobox, ttk.Spinbox)


def theme_color(widget: tk.Misc, option: str, style: str = ".") -> str:
    return str(ttk.Style(widget).lookup(style, option))


def accent_color(widget: tk.Misc) -> str:
    theme = "dark" if app_of(widget).dark else "light"
    return str(widget.tk.call("set", f"ttk::theme::sv_{theme}::colors(-accent)"))


class Paragraph(ttk.Label):
    """Text that wraps at whatever width it is given."""

    def __init__(self, parent: tk.Misc, text: str = "", style: str = "Help.TLabel") -> None:
        super().__init__(parent, text=text, style=style, width=1, wraplength=px(parent, 460))
        self.bind("<Configure>", lambda event: self.configure(wraplength=max(event.width, px(self, 100))))


class HidingScrollbar(ttk.Scrollbar):
    """A scrollbar that shows only when there is something to scroll. Place it with `grid`."""

    def set(self, first: float | str, last: float | str) -> None:
        if float(last) - float(first) < 1:
            self.grid()
        else:
            self.grid_remove()
        super().set(first, last)


class ScrollingFrame(ttk.Frame):
    """Fill `body`. It is as wide as the frame, and at least as tall unless `limit_growth` says otherwise."""

    def __init__(self, parent: tk.Misc, least_height: int = 1) -> None:
        super().__init__(parent)
        self._view = view = tk.Canvas(self, width=1, height=least_height, highlightthickness=0, takefocus=0)
        scrollbar = HidingScrollbar(self, command=view.yview, takefocus=0)
        view.configure(background=theme_color(self, "background"), yscrollcommand=scrollbar.set, yscrollincrement=1)
        view.grid(row=0, column=0, sticky="nsew")
        scrollbar.grid(row=0, column=1, sticky="nse")
        self.rowconfigure(0, weight=1)
        self.columnconfigure(0, weight=1)
        self.columnconfigure(1, minsize=px(self, GUTTER))

        self._sheet = ttk.Frame(view)
        self._sheet.columnconfigure(0, weight=1)
        self._item = view.create_window(0, 0, window=self._sheet, anchor="nw")
        self.body = ttk.Frame(self._sheet)
        self.body.grid(sticky="nsew")
        self._most_growth = math.inf

        view.bind("<Configure>", self._resized)
        self._sheet.bind("<Configure>", lambda event: view.configure(scrollregion=(0, 0, event.width, event.height)))
        window = self.winfo_toplevel()
        window.bind("<FocusIn>", self._reveal, add=True)
        for wheel in "<MouseWheel>", "<Button-4>", "<Button-5>":
            window.bind(wheel, self._wheel_turned, add=True)

    @property
    def overflows(self) -> bool:
        return self._sheet.winfo_height() > self._view.winfo_height()

    def _resized(self, event: "tk.Event[tk.Canvas]") -> None:
        self._view.itemconfigure(self._item, width=event.width)
        self._stretch_body()

    def limit_growth(self, height: int) -> None:
        """The body gets no more than this beyond the height that it asks for."""
        self._most_growth = height
        self._stretch_body()

    def _stretch_body(self) -> None:
        height = min(self._view.winfo_height(), self.body.winfo_reqheight() + self._most_growth)
        self._sheet.rowconfigure(0, minsize=height, weight=1)

    def _scrolls(self, widget: object) -> bool:
        return f"{widget}.".startswith(f"{self._view}.") and self.overflows

    def _reveal(self, event: "tk.Event[tk.Misc]") -> None:
        """The control that the keyboard reaches comes into view."""
        if not self._scrolls(event.widget) or event.widget is not self.focus_get():
            return
        margin = px(self, 6)
        top = event.widget.winfo_rooty() - self._view.winfo_rooty()
        past_bottom = top + event.widget.winfo_height() - self._view.winfo_height()
        if top < 0:
            self._view.yview_scroll(top - margin, "units")
        elif past_bottom > 0:
            self._view.yview_scroll(min(past_bottom + margin, top), "units")

    def _wheel_turned(self, event: "tk.Event[tk.Misc]") -> None:
        if self._scrolls(event.widget) and not isinstance(event.widget, _OWN_WHEEL):
            is_up = event.num == 4 or event.delta > 0
            self._view.yview_scroll(px(self, -30 if is_up else 30), "units")


def heading(parent: tk.Misc, title: str) -> None:
    bar = ttk.Frame(parent)
    bar.pack(fill="x", pady=(px(parent, 7) if parent.pack_slaves() else 0, px(parent, 5)))
    ttk.Label(bar, text=title, font=STRONG_FONT).pack(side="left")
    ttk.Separator(bar).pack(side="left", fill="x", expand=True, padx=(px(parent, 10), 0))


class LabelledRow(ttk.Frame):
    """A label, and `controls` beside it. Its note is read under the preview, so the row never changes its size.

    A dot marks a warning or an error.
    """

    def __init__(self, parent: tk.Misc, label: str, note: str = "") -> None:
        super().__init__(parent)
        self.columnconfigure(0, minsize=px(self, LABEL_WIDTH))
        self.columnconfigure(1, weight=1)
        self.rowconfigure(0, minsize=px(self, ROW_HEIGHT))
        self.label = ttk.Label(self, text=label)
        self.label.grid(row=0, column=0, sticky="nw", pady=(px(self, 5), 0))
        self.marker = ttk.Label(self)
        self.marker.place(in_=self.label, relx=1, rely=0.5, x=px(self, 3), anchor="w")
        self.controls = ttk.Frame(self)
        self.controls.grid(row=0, column=1, sticky="ew")
        self.note, self.tone = note, "Help"
        self.on_note: Callable[[LabelledRow], object] = lambda _: None
        self._line: Paragraph | None = None
        self.show()

    @property
    def shows_note(self) -> bool:
        return self._line is not None

    def keep_room_for_note(self, lines: int, column: int = 1) -> None:
        """For a note that must be seen without asking."""
        room = ttk.Frame(self, height=px(self, 15 * lines + 3))
        room.grid(row=2, column=column, columnspan=2 - column, sticky="ew")
        self._line = Paragraph(room)
        self._line.configure(anchor="nw")
        self._line.place(x=px(self, 2), y=px(self, 2), relwidth=1, relheight=1)

    def show(self, before: tk.Widget | None = None) -> None:
        is_tall = self.winfo_screenheight() >= px(self, TALL_SCREEN)
        self.pack(fill="x", pady=(0, px(self, ROW_GAP if is_tall else TIGHT_ROW_GAP)))
        if before:
            self.pack_configure(before=before)

    def set_note(self, text: str, tone: str = "Help") -> None:
        if (text, tone) == (self.note, self.tone):
            return
        self.note, self.tone = text, tone
        self.marker.configure(text="●" if text and tone != "Help" else "", style=f"{tone}.TLabel")
        if self._line:
            self._line.configure(text=text, style=f"{tone}.TLabel")
        self.on_note(self)
