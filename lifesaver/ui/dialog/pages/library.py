"""The patterns, rules and ecosystems as pictures: look at each, and choose which take part."""

import tkinter as tk
import zlib
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from tkinter import ttk

from PIL import Image

from lifesaver.ecosystem.files.collection import about, all_ecosystems, built_in_ecosystems
from lifesaver.ecosystem.files.reading import load_ecosystem
from lifesaver.editing.files.pictures import EDITOR_LOOK, thumbnail
from lifesaver.errors import LifesaverError
from lifesaver.paint.color.colors import PALETTES
from lifesaver.paint.pixels import as_rgb
from lifesaver.paint.stills.png import png_bytes
from lifesaver.patterns.collection import read_for_show, user_collection, why_not_shown
from lifesaver.patterns.files import PatternFile
from lifesaver.patterns.gallery import GalleryEntry, gallery
from lifesaver.patterns.pattern import Pattern
from lifesaver.settings.layers import Preset
from lifesaver.settings.scenes import scenes_following
from lifesaver.settings.schema import SCHEMA, Layer
from lifesaver.show.scenes.patterns.gallery_pattern import gallery_scene
from lifesaver.show.scenes.patterns.own_pattern import own_pattern_scene
from lifesaver.show.scenes.rule_starts import TOURED, RuleStart
from lifesaver.ui.dialog.controls.browser import Browser
from lifesaver.ui.dialog.controls.fields import FolderField, Page, segments
from lifesaver.ui.dialog.controls.frames import LabelledRow
from lifesaver.ui.dialog.controls.picture_grid import Item
from lifesaver.ui.dialog.controls.thumbnails import picture_of_look
from lifesaver.ui.dialog.pages.named_rules import choose_rule
from lifesaver.ui.dialog.side_panel import Selection
from lifesaver.ui.theme import SMALL_BUTTON
from lifesaver.ui.toolkit import BackgroundTask, Timer, px, sentence

PICTURE_ROWS = 30
HOW_TO = "Click one to watch it. Untick it, with the mouse or Space, to leave it out."
SHELVES = {
    "Patterns": f"A pattern is a start that someone designed or found, such as a ship that flies. {HOW_TO}",
    "Rules": f"Now and then the show visits a world with a different rule from Life's. {HOW_TO}",
    "Ecosystems": f"In an ecosystem, several species share the board. {HOW_TO} Design your own in the editor.",
}


class LibraryPage(Page):
    introduction = SHELVES["Patterns"]

    def fill(self) -> None:
        bar = ttk.Frame(self.body)
        bar.pack(fill="x", pady=(0, px(self, 8)))
        self._shelf = tk.StringVar(self, "Patterns")
        self.shelves = segments(bar, self._shelf, {title: title for title in SHELVES})
        for button in self.shelves.values():
            button.configure(command=self._shelf_picked, style="Toggle.TButton")
        self.use_rule = ttk.Button(bar, text="Use in random starts", style=SMALL_BUTTON, command=self._use_rule)
        self._rows: dict[str, tuple[Browser, LabelledRow]] = {}
        self._show_shelf()

    @property
    def browser(self) -> Browser:
        return self._rows[self._shelf.get()][0]

    def _shelf_picked(self) -> None:
        self.side.begin_page(SHELVES[self._shelf.get()], "Help")
        self._show_shelf()

    def _show_shelf(self) -> None:
        shelf = self._shelf.get()
        if shelf not in self._rows:
            self._rows[shelf] = self._new_shelf(shelf)
        for row in self.use_rule, *(row for rows in self._rows.values() for row in rows):
            row.pack_forget()
        browser, folder = self._rows[shelf]
        browser.pack(fill="both", expand=True, pady=(0, px(self, 4)))
        folder.pack(fill="x")
        if shelf == "Rules":
            self.use_rule.pack(side="right", fill="y")

    def _new_shelf(self, shelf: str) -> tuple[Browser, LabelledRow]:
        skip_list, folder_name, items_in = {
            "Patterns": ("skip_patterns", "pattern_folder", _patterns),
            "Rules": ("skip_rules", "rule_folder", _rules),
            "Ecosystems": ("skip_ecosystems", "ecosystem_folder", _ecosystems),
        }[shelf]
        browser = Browser(self, skip_list)
        about_folder = SCHEMA[folder_name].help
        folder = FolderField(self, folder_name, "Your folder", about_folder, takes_zip=shelf == "Patterns")
        folder.refresh()
        _list_folder(folder, browser, items_in)
        return browser, folder

    def _use_rule(self) -> None:
        if item := self.browser.pictures.selected:
            choose_rule(self.draft, item.key)
            self.side.say(f"Random starts, the message and the clock now follow {item.key}.")
        else:
            self.side.say("First click a rule.", "Warning")


def _list_folder(folder: FolderField, browser: Browser, items_in: Callable[[str], list[Item]]) -> None:
    """Keep the browser filled with what is built in and what is in the folder."""
    task = BackgroundTask(browser)

    def list_items() -> None:
        task.run(partial(items_in, str(folder.value)), lambda items: browser.set_items(items.result()))

    timer = Timer(browser, list_items)
    # The pause keeps each half-typed path, such as /, from being searched.
    folder.draft.listen(lambda names: timer.start(500) if folder.setting.name in names else None)
    timer.start(0)


def _only_scene_of(skip_list: str, skipped: list[str]) -> Layer:
    """The settings for only the scene that this list is for, without those."""
    return {"scenes": scenes_following(skip_list), skip_list: tuple(skipped)}


def _palette_for(name: str) -> str:
    """Always the same one, and mostly another than its neighbor's."""
    return list(PALETTES)[zlib.crc32(name.encode(errors="replace")) % len(PALETTES)]


def _look_picture(name: str, values: Layer, rows: int) -> Callable[[int, int], bytes]:
    return partial(
        picture_of_look, Preset(name, name, "", {"palette": _palette_for(name), "depth": "never", **values}), rows=rows
    )


def _pattern_picture(read: Callable[[], Pattern], width: int, height: int) -> bytes:
    pattern = read()
    look = replace(EDITOR_LOOK, palette=_palette_for(pattern.name), glow=60)
    return png_bytes(Image.fromarray(as_rgb(thumbnail(pattern, 2 * width, 2 * height, look))).reduce(2))


def _patterns(folder: str) -> list[Item]:
    items = []
    for key, file in user_collection(folder).items():
        picture = partial(_pattern_picture, partial(read_for_show, file))
        items.append(Item(key, "Your file", "", partial(_own_pattern, file), picture, partial(why_not_shown, file)))
    for entry in sorted(gallery(), key=lambda entry: (entry.name[0].isdigit(), entry.name.casefold())):
        picture, words = partial(_pattern_picture, entry.pattern), f"{entry.credit} {entry.description}"
        items.append(Item(entry.name, entry.kind.capitalize(), words, partial(_gallery_pattern, entry), picture))
    return items


def _gallery_pattern(entry: GalleryEntry) -> Selection:
    others = [each.name for each in gallery() if each is not entry] + list(user_collection(""))
    alone = {**_only_scene_of("skip_patterns", others), "pattern_folder": ""}
    kind_and_credit = ", ".join(filter(None, (entry.kind.capitalize(), entry.credit)))
    words = f"{entry.name}. {kind_and_credit}.\n{entry.description}"
    return Selection(entry.name, words, alone, partial(gallery_scene, entry=entry))


def _own_pattern(file: PatternFile) -> Selection:
    pattern = read_for_show(file)
    title = f"{pattern.name}, by {pattern.author}" if pattern.author else pattern.name
    words = "\n".join([f"{title}.", *map(sentence, pattern.warnings), " ".join(pattern.notes.split())])
    return Selection(pattern.name[:60], words, {}, partial(own_pattern_scene, pattern=pattern), file)


def _ecosystems(folder: str) -> list[Item]:
    built_in, found, items = built_in_ecosystems(), all_ecosystems(folder), []
    for name, path in found.items():
        alone = _only_scene_of("skip_ecosystems", [other for other in found if other != name])
        picture = _look_picture(name, {**alone, "ecosystem_folder": folder}, PICTURE_ROWS)
        kind = "Built in" if name in built_in else "Yours"
        items.append(Item(name, kind, "", partial(_ecosystem, name, path, alone), picture, partial(_fault, path)))
    return items


def _fault(folder: Path) -> str:
    try:
        load_ecosystem(folder)
    except LifesaverError as error:
        return str(error).removeprefix(str(folder)).lstrip("/\\: ")
    return ""


def _ecosystem(name: str, folder: Path, alone: Layer) -> Selection:
    load_ecosystem(folder)  # It raises if the ecosystem cannot run.
    return Selection(name, f"{name}.\n{about(folder)}", alone)


def _rules(_folder: str) -> list[Item]:
    items = []
    for start in sorted(TOURED.values(), key=lambda start: start.name.casefold()):
        picture = _look_picture(
            start.name, {**start.settings(), "scenes": ("soup",)}, PICTURE_ROWS * start.rows // RuleStart.rows
        )
        items.append(Item(start.name, start.rule.family, start.description, partial(_rule, start), picture))
    return items


def _rule(start: RuleStart) -> Selection:
    alone = _only_scene_of("skip_rules", [name for name in TOURED if name != start.name])
    return Selection(start.name, f"{start.name}. {start.description}\n{start.rule.description}", alone)
