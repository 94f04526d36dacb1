"""The built-in ecosystems and the user's own: look at each, and choose which take part."""

import tkinter as tk
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from lifesaver.ecosystem.collection import about, all_ecosystems, built_in_ecosystems
from lifesaver.ecosystem.reading import load_ecosystem
from lifesaver.show.ecosystem import EcosystemScene
from lifesaver.show.playlist import Program
from lifesaver.ui.dialog.browser import Browser, Item
from lifesaver.ui.dialog.draft import Draft
from lifesaver.ui.dialog.patterns_tab import CollectionTab, FolderField


class EcosystemsTab(CollectionTab):
    title = "Ecosystems"

    def __init__(self, parent: tk.Misc, draft: Draft, on_select: Callable[[Item], object]) -> None:
        super().__init__(parent, draft)
        self.fill(
            FolderField(self, draft, "ecosystem_folder", "Your folder"),
            Browser(self, draft, "skip_ecosystems", ("Name", "From"), on_select),
            _items,
        )


def _items(folder: str) -> list[Item]:
    built_in = built_in_ecosystems()
    return [
        Item(name, (name, "Lifesaver" if name in built_in else "your folder"), partial(_alone, name, path))
        for name, path in all_ecosystems(folder).items()
    ]


def _alone(name: str, folder: Path, program: Program) -> tuple[Program, str]:
    scene = partial(EcosystemScene, name=name, ecosystem=load_ecosystem(folder))
    return replace(program, settings=replace(program.settings, captions=False), only=scene), f"{name}. {about(folder)}"
