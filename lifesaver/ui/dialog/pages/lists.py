"""The pages that list patterns, ecosystems and the tour's rules: look at each, and choose which take part."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from lifesaver.ecosystem.files.collection import about, all_ecosystems, built_in_ecosystems
from lifesaver.ecosystem.files.reading import load_ecosystem
from lifesaver.errors import LifesaverError
from lifesaver.patterns.collection import read_for_show, user_collection, why_not_shown
from lifesaver.patterns.files import PatternFile
from lifesaver.patterns.gallery import GalleryEntry, gallery
from lifesaver.settings.scenes import scenes_following
from lifesaver.settings.schema import Layer
from lifesaver.show.scenes.patterns.gallery_pattern import gallery_scene
from lifesaver.show.scenes.patterns.own_pattern import own_pattern_scene
from lifesaver.show.scenes.rule_starts import TOURED, RuleStart
from lifesaver.ui.dialog.controls.browser import Browser, Item
from lifesaver.ui.dialog.controls.fields import FolderField, Page
from lifesaver.ui.dialog.side_panel import Selection
from lifesaver.ui.toolkit import BackgroundTask, Timer, sentence

HOW_TO = "Click one to watch it. Untick it, with the mouse or Space, to leave it out."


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


class PatternsPage(Page):
    title = "Patterns"
    introduction = f"A pattern is a start that someone designed or found, such as a ship that flies. {HOW_TO}"

    def fill(self) -> None:
        folder = FolderField(self, "pattern_folder", "Your folder", takes_zip=True)
        self.browser = Browser(self, "skip_patterns")
        _list_folder(folder, self.browser, _patterns)


def _patterns(folder: str) -> list[Item]:
    own = [
        Item(key, "Your file", partial(_own_pattern, file), partial(why_not_shown, file))
        for key, file in user_collection(folder).items()
    ]
    return own + [Item(entry.name, _kind_and_credit(entry), partial(_gallery_pattern, entry)) for entry in gallery()]


def _kind_and_credit(entry: GalleryEntry) -> str:
    return ", ".join(filter(None, (entry.kind.capitalize(), entry.credit)))


def _gallery_pattern(entry: GalleryEntry) -> Selection:
    others = [each.name for each in gallery() if each is not entry] + list(user_collection(""))
    alone = {**_only_scene_of("skip_patterns", others), "pattern_folder": ""}
    words = f"{entry.name}. {_kind_and_credit(entry)}.\n{entry.description}"
    return Selection(entry.name, words, alone, partial(gallery_scene, entry=entry))


def _own_pattern(file: PatternFile) -> Selection:
    pattern = read_for_show(file)
    title = f"{pattern.name}, by {pattern.author}" if pattern.author else pattern.name
    words = "\n".join([f"{title}.", *map(sentence, pattern.warnings), " ".join(pattern.notes.split())])
    return Selection(pattern.name[:60], words, {}, partial(own_pattern_scene, pattern=pattern), file)


class EcosystemsPage(Page):
    title = "Ecosystems"
    introduction = (
        f"In an ecosystem, several species share the board. {HOW_TO}\nThe built-in ones take your colors. "
        "Your own, which you can design in the Lifesaver editor, keep theirs."
    )

    def fill(self) -> None:
        folder = FolderField(self, "ecosystem_folder", "Your folder")
        self.browser = Browser(self, "skip_ecosystems")
        _list_folder(folder, self.browser, _ecosystems)


def _ecosystems(folder: str) -> list[Item]:
    built_in, found = built_in_ecosystems(), all_ecosystems(folder)
    return [
        Item(name, "Built in" if name in built_in else "Yours", partial(_ecosystem, name, found), partial(_fault, path))
        for name, path in found.items()
    ]


def _fault(folder: Path) -> str:
    try:
        load_ecosystem(folder)
    except LifesaverError as error:
        return str(error).removeprefix(str(folder)).lstrip("/\\: ")
    return ""


def _ecosystem(name: str, found: dict[str, Path]) -> Selection:
    load_ecosystem(found[name])  # It raises if the ecosystem cannot run.
    alone = _only_scene_of("skip_ecosystems", [other for other in found if other != name])
    return Selection(name, f"{name}.\n{about(found[name])}", alone)


class TourPage(Page):
    title = "Rule tour"
    introduction = f"Now and then the show visits a world with a different rule from Life's. {HOW_TO}"

    def fill(self) -> None:
        self.browser = Browser(self, "skip_rules")
        starts = sorted(TOURED.values(), key=lambda start: start.name.casefold())
        self.browser.set_items([Item(start.name, start.description, partial(_rule, start)) for start in starts])


def _rule(start: RuleStart) -> Selection:
    alone = _only_scene_of("skip_rules", [name for name in TOURED if name != start.name])
    return Selection(start.name, f"{start.name}. {start.description}\n{start.rule.description}", alone)
