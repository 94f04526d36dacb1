"""The gallery and the user's own patterns: look at each, and choose which take part."""

import os
import tkinter as tk
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import replace
from functools import partial
from tkinter import filedialog, ttk

from lifesaver.patterns.collection import user_collection
from lifesaver.patterns.gallery import gallery
from lifesaver.patterns.pattern import Pattern
from lifesaver.show.curator import LARGEST_FILE
from lifesaver.show.playlist import Program
from lifesaver.show.showpiece import Showpiece, check_showable
from lifesaver.ui.dialog.browser import Browser, Item
from lifesaver.ui.dialog.draft import Draft
from lifesaver.ui.dialog.fields import Tab, TextField
from lifesaver.ui.toolkit import Errand, Timer, px


class FolderField(TextField):
    def __init__(self, parent: tk.Misc, draft: Draft, name: str, label: str, *, takes_zip: bool = False) -> None:
        super().__init__(parent, draft, name, label)
        choosers: dict[str, Callable[..., object]] = {"Folder…": filedialog.askdirectory}
        if takes_zip:
            choosers["Zip…"] = partial(filedialog.askopenfilename, filetypes=[("Zip archives", ".zip")])
        for title, ask in choosers.items():
            ttk.Button(self.controls, text=title, command=partial(self._choose, ask)).pack(
                side="left", padx=(px(self, 6), 0)
            )

    def _choose(self, ask: Callable[..., object]) -> None:
        if chosen := ask(parent=self):
            self.variable.set(os.path.normpath(str(chosen)))

    def warning(self) -> str:
        path = os.path.expanduser(self.variable.get())  # noqa: PTH111 (never raises)
        return "Nothing is there now, so it is passed over" if path and not os.path.exists(path) else ""  # noqa: PTH110


class CollectionTab(Tab):
    """A folder of the user's above a browser of what is built in and what is in that folder."""

    def fill(self, folder: FolderField, browser: Browser, list_items: Callable[[str], list[Item]]) -> None:
        self.browser = browser
        self.add(folder, browser)
        browser.pack_configure(fill="both", expand=True, pady=0)
        errand, name = Errand(self), folder.setting.name

        def show(items: Future[list[Item]]) -> None:
            browser.show(items.result())

        lister = Timer(self, lambda: errand.run(partial(list_items, getattr(self.draft.settings, name)), show))
        # The pause keeps each half-typed path, such as /, from being searched.
        self.draft.listen(lambda names: lister.start(500) if name in names else None)
        self.bind("<Map>", lambda _: None if browser.tree.get_children() else lister.start(0))


class PatternsTab(CollectionTab):
    title = "Patterns"

    def __init__(self, parent: tk.Misc, draft: Draft, on_select: Callable[[Item], object]) -> None:
        super().__init__(parent, draft)
        self.fill(
            FolderField(self, draft, "pattern_folder", "Your patterns", takes_zip=True),
            Browser(self, draft, "skip_patterns", ("Name", "Kind", "Discoverer"), on_select),
            _items,
        )


def _items(folder: str) -> list[Item]:
    built_in = [Item(e.name, (e.name, e.kind, e.discoverer), partial(_alone, e.pattern, e.kind)) for e in gallery()]
    files = user_collection(folder).items()
    return built_in + [
        Item(k, (k, "file", ""), partial(_alone, partial(f.read_named, LARGEST_FILE), None)) for k, f in files
    ]


def _alone(read: Callable[[], Pattern], kind: str | None, program: Program) -> tuple[Program, str]:
    pattern = read()
    check_showable(pattern)
    title = f"{pattern.name}, by {pattern.author}" if pattern.author else pattern.name
    settings = replace(program.settings, cell_size=None, captions=False)
    return replace(
        program, settings=settings, only=partial(Showpiece, pattern=pattern, kind=kind)
    ), f"{title}. {' '.join(pattern.description.split())}"
