"""The dialog's window: its pages, the panel beside them, and its buttons."""

import importlib
import tkinter as tk
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from tkinter import ttk

from lifesaver.errors import LifesaverError, reason
from lifesaver.settings.schema import Settings
from lifesaver.ui.about import About
from lifesaver.ui.app import App
from lifesaver.ui.dialog.controls.fields import Page
from lifesaver.ui.dialog.controls.frames import GUTTER
from lifesaver.ui.dialog.draft import Draft
from lifesaver.ui.dialog.pages.plain import HomePage
from lifesaver.ui.dialog.side_panel import SidePanel
from lifesaver.ui.dialog.tab_bar import TabBar
from lifesaver.ui.toolkit import center, px

# Each title's module in `pages`, which has a class of that name and is imported when it is first wanted.
PAGES = {"Home": "plain", "Style": "plain", "Scenes": "plain", "Library": "library", "Rule": "rule", "Screen": "plain"}

# In pixels at a scale of 1.
ROOM_NEEDED = (1000, 560)
BEST_SIZE, LEAST_SIZE = (1340, 700), (960, 420)
DESKTOP_TAKES = (20, 76)  # A window's frame and a task bar.
LEAST_PAGE_WIDTH, SIDE_WIDTH = 540, 420


class SettingsDialog(ttk.Frame):
    def __init__(self, app: App, path: Path, settings: Settings, warnings: Sequence[str] = ()) -> None:
        super().__init__(app, padding=(px(app, 16), px(app, 6), px(app, 16), px(app, 12)))
        self._app = app
        self.draft = Draft(path, settings)
        self._notices = _notices(self.draft, warnings)
        self.pages: dict[str, Page] = {}
        self.buttons: dict[str, ttk.Button] = {}
        app.title("Lifesaver Settings")

        # They are made in the order in which the Tab key visits them.
        self.tabs = TabBar(self, list(PAGES), self._show_page)
        self._page_holder = ttk.Frame(self)
        self.side = SidePanel(self, self.draft, self._is_valid)
        self.tabs.grid(row=0, column=0, sticky="ew")
        ttk.Separator(self).grid(row=1, column=0, sticky="ew", padx=(0, px(self, GUTTER + 8)), pady=(0, px(self, 10)))
        self._page_holder.grid(row=2, column=0, sticky="nsew", padx=(0, px(self, 8)))
        self.side.grid(row=0, column=1, rowspan=3, sticky="nsew", pady=(px(self, 10), 0))
        self.side.configure(width=px(self, SIDE_WIDTH))
        self._build_buttons().grid(row=3, column=0, columnspan=2, sticky="ew", pady=(px(self, 8), 0))
        self.side.grid_propagate(False)
        self.rowconfigure(2, weight=1)
        self.columnconfigure(0, weight=1, minsize=px(self, LEAST_PAGE_WIDTH))
        self.columnconfigure(1, weight=7)
        self.pack(fill="both", expand=True)

        for key in "<Return>", "<KP_Enter>":
            app.bind(key, self._entered)
        app.bind("<Escape>", lambda _: app.destroy())
        app.bind("<Alt-f>", lambda _: self.side.try_button.invoke())
        for coming_back in "<FocusIn>", "<Enter>":
            app.bind(coming_back, lambda event: self.draft.follow_file() if event.widget is app else None, add=True)
        self.tabs.select("Home")

    @property
    def _home(self) -> HomePage:
        home = self.pages["Home"]
        assert isinstance(home, HomePage)
        return home

    def present(self) -> None:
        """Show the window, as large as suits it and the screen."""
        screen = self.winfo_screenwidth(), self.winfo_screenheight()
        room = [side - px(self, taken) for side, taken in zip(screen, DESKTOP_TAKES, strict=True)]
        width, height = (min(px(self, best), most) for best, most in zip(BEST_SIZE, room, strict=True))
        self._app.minsize(min(px(self, LEAST_SIZE[0]), width), min(px(self, LEAST_SIZE[1]), height))
        center(self._app, size=(width, height))

    def _show_page(self, title: str) -> None:
        """A page is built when it is first wanted, so that the window opens sooner."""
        kind: type[Page] = getattr(importlib.import_module(f"lifesaver.ui.dialog.pages.{PAGES[title]}"), f"{title}Page")
        if self._notices and kind is HomePage:
            self.side.begin_page(self._notices, "Warning")
        else:
            self.side.begin_page(kind.introduction, "Help")
        if title not in self.pages:
            self.pages[title] = kind(self._page_holder, self.draft, self.side)
        for page in self.pages.values():
            page.place_forget()
        self.pages[title].place(relwidth=1, relheight=1)
        self.update_idletasks()  # Before the page's background work can delay it.

    def _build_buttons(self) -> ttk.Frame:
        bar = ttk.Frame(self)
        gap = px(self, 8)
        self._button(bar, "About", partial(About, self), "b").pack(side="left")
        self._button(bar, "Reset to defaults", self.draft.reset, "r").pack(side="left", padx=gap)
        ttk.Frame(bar).pack(side="left", expand=True)
        self._button(bar, "OK", self.accept).pack(side="left")
        self._button(bar, "Cancel", self._app.destroy).pack(side="left", padx=gap)
        self._button(bar, "Apply", self.apply, "a").pack(side="left")
        self.buttons["OK"].configure(style="Accent.TButton", default="active")
        return bar

    def _button(self, parent: tk.Misc, title: str, command: Callable[[], object], key: str = "") -> ttk.Button:
        button = self.buttons[title] = ttk.Button(parent, text=title, command=command, width=-9)
        if key:
            button.configure(underline=title.lower().index(key))
            self._app.bind(f"<Alt-{key}>", lambda _: button.invoke())
        return button

    def _entered(self, event: "tk.Event[tk.Misc]") -> None:
        if isinstance(event.widget, ttk.Button) and event.widget not in self.tabs.buttons.values():
            event.widget.invoke()
        else:
            self.accept()

    def _is_valid(self) -> bool:
        """Leads the user to the first wrong value, if there is one."""
        for title, page in self.pages.items():
            for name, field in page.fields.items():
                if name in self.draft.errors:
                    self.tabs.select(title)
                    field.focus_target.focus_set()
                    self.side.say(f"First correct “{field.label['text']}”. {field.note}", "Error")
                    return False
        return True

    def apply(self) -> bool:
        if not self._is_valid():
            return False
        try:
            backup = self.draft.save()
            self._home.setup.save_wait()
        except (LifesaverError, OSError) as error:
            self.side.say(f"Not saved: {reason(error)}.", "Error")
            return False
        self._notices = ""
        self._show_page(self.tabs.current)
        kept = f" Not all of the old file could be read, so it is kept as {backup.name}." if backup else ""
        self.side.say(f"Saved to {self.draft.path}.{kept}")
        return True

    def accept(self) -> None:
        if self.apply():
            self._app.destroy()


def _notices(draft: Draft, warnings: Sequence[str]) -> str:
    """What the user should know on opening."""
    lines = [f"In {draft.path}:"] if warnings else []
    lines += [warning.replace(str(draft.path), draft.path.name) for warning in warnings]
    if draft.unsaved:
        lines.append(f"The command line changed {', '.join(draft.unsaved)}. OK saves that too.")
    return "\n".join(lines)
