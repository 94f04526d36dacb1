"""A window's commands, each in a menu and on a key."""

import sys
import tkinter as tk
from collections.abc import Callable
from tkinter import ttk

from lifesaver.ui.prompts import Action

_KEYSYMS = {
    "Space": "space",
    "+": "plus",
    "=": "equal",
    "-": "minus",
    "[": "bracketleft",
    "]": "bracketright",
    "{": "braceleft",
    "}": "braceright",
    "<": "less",
    ">": "greater",
    ",": "comma",
    ".": "period",
}
_CONTROL, _CONTROL_NAME = ("Command", "Cmd") if sys.platform == "darwin" else ("Control", "Ctrl")
_MODIFIERS = {"Ctrl": _CONTROL, "Shift": "Shift"}
_TEXT_SHORTCUTS = {"Ctrl+A", "Ctrl+C", "Ctrl+V", "Ctrl+X", "Ctrl+Y", "Ctrl+Z", "Ctrl+Shift+Z", "Ctrl+Space"}
_TEXT_FIELDS = ttk.Entry, tk.Text


class Commands:
    def __init__(self, window: tk.Toplevel, is_ready: Callable[[], bool]) -> None:
        """While the window is not ready, no command runs."""
        self._window, self._bar, self._is_ready = window, tk.Menu(window), is_ready
        self._menus: dict[str, tk.Menu] = {}
        self.actions: dict[str, Action] = {}
        self.keys: dict[str, str] = {}
        window.configure(menu=self._bar)

    def menu(self, title: str) -> tk.Menu:
        if title not in self._menus:
            self._menus[title] = tk.Menu(self._bar, tearoff=False)
            self._bar.add_cascade(label=title, menu=self._menus[title], underline=0)
        return self._menus[title]

    def add(self, menu: str, title: str, key: str, action: Action, *more_keys: str, gap: bool = False) -> None:
        """A `key` reads like "G", "Shift+R" or "Ctrl+S". The menu shows only the first."""
        name = title.removesuffix("…")
        self.actions[name] = lambda: action() if self._is_ready() else None
        self.keys[name] = key
        if gap:
            self.menu(menu).add_separator()
        accelerator = key.replace("Ctrl", _CONTROL_NAME)
        self.menu(menu).add_command(label=title, accelerator=accelerator, command=self.actions[name])
        for each in filter(None, (key, *more_keys)):
            self.bind(each, action)

    def bind(self, key: str, action: Action) -> None:
        def pressed(event: "tk.Event[tk.Misc]") -> None:
            if self._is_ready() and not _belongs_to(event.widget, key):
                action()

        *modifiers, name = [key] if len(key) == 1 else key.split("+")
        prefix = "".join(f"{_MODIFIERS[modifier]}-" for modifier in modifiers)
        is_letter = name.isalpha() and len(name) == 1
        # Both cases of a letter, so that Caps Lock makes no difference.
        for keysym in (name.lower(), name.upper()) if is_letter else [_KEYSYMS.get(name, name)]:
            self._window.bind(f"<{prefix}Key-{keysym}>", pressed)
            if name.isalpha() and "Ctrl" not in modifiers:
                self._ignore_with_modifiers(keysym)

    def _ignore_with_modifiers(self, keysym: str) -> None:
        """Tk would fire a plain letter's binding for Alt and Ctrl too, and Alt+R opens a menu."""
        for held in "Alt", _CONTROL:
            sequence = f"<{held}-Key-{keysym}>"
            if not self._window.bind(sequence):
                self._window.bind(sequence, lambda _: None)


def _belongs_to(widget: tk.Misc, key: str) -> bool:
    """Whether the widget with the keyboard has its own use for the key."""
    name = key.removeprefix("Shift+")
    if key.startswith("Ctrl+"):
        return isinstance(widget, _TEXT_FIELDS) and key in _TEXT_SHORTCUTS
    if name in ("Space", "Return"):
        return isinstance(widget, ttk.Widget | tk.Text)
    if name in ("Left", "Right", "Up", "Down", "Home", "Delete"):
        return isinstance(widget, (*_TEXT_FIELDS, ttk.Scale, ttk.Treeview, ttk.Notebook))
    return len(name) == 1 and isinstance(widget, _TEXT_FIELDS)
