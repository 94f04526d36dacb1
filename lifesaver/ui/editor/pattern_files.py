"""The editor's File menu."""

import tkinter as tk
from dataclasses import replace
from functools import partial
from pathlib import Path
from tkinter import filedialog

from lifesaver.editing.cancelling import Check
from lifesaver.editing.files import library
from lifesaver.editing.files.disk import KnownFiles
from lifesaver.editing.files.pattern_file import PatternTarget
from lifesaver.editing.pattern_session import BLANK, PatternSession, prepared
from lifesaver.engine.cells.sparse import SparseCells
from lifesaver.errors import LifesaverError
from lifesaver.patterns.files import patterns_in
from lifesaver.patterns.formats.registry import format_for, save_pattern
from lifesaver.patterns.pattern import Pattern
from lifesaver.settings.kinds import Text
from lifesaver.settings.scenes import SCENE_KINDS, scenes_following
from lifesaver.ui.board.window import BoardWindow
from lifesaver.ui.document import nothing
from lifesaver.ui.prompts import Action, FormPrompt, Question, confirm
from lifesaver.ui.toolkit import sentence

FILE_TYPES = {
    "RLE": ("rle", ".rle"),
    "Life 1.05": ("life105", ".lif"),
    "Life 1.06": ("life106", ".lif"),
    "Plaintext": ("plaintext", ".cells"),
    "Macrocell": ("macrocell", ".mc"),
}


class PatternFiles:
    def __init__(self, window: BoardWindow, session: PatternSession) -> None:
        self._window, self._session = window, session
        self._folder: Path | None = None  # Where the choosers open.
        self.forget_file()

    def forget_file(self) -> None:
        self._target: PatternTarget | None = None
        self.title = "Untitled"

    def new(self) -> None:
        """The rule and the board stay."""
        world = self._session.world
        self.forget_file()
        self._session.open(replace(BLANK, rule=world.rule, topology=world.topology), BLANK.cells)

    def ask_open(self) -> None:
        if name := filedialog.askopenfilename(parent=self._window, title="Open a pattern", initialdir=self._folder):
            self.open(Path(name))

    def open(self, path: Path) -> None:
        """A bad file raises before the board is touched."""

        def read(_: Check) -> tuple[Pattern, SparseCells, KnownFiles]:
            known = KnownFiles([path])
            pattern = patterns_in(path)[0].read()
            return pattern, prepared(pattern), known

        def show(found: tuple[Pattern, SparseCells, KnownFiles]) -> None:
            pattern, cells, known = found
            self._session.open(pattern, cells)
            self._target = PatternTarget.of_opened(path, pattern.generation, known)
            self.title, self._folder = path.name, path.parent
            self._window.view.fit()
            self._window.say(f"{pattern.name or path.name}, by {pattern.author}." if pattern.author else "")
            if pattern.warnings:
                Question(self._window, "\n\n".join(sentence(f"{path.name}: {each}") for each in pattern.warnings))

        self._window.waiter.run_cancellable(f"Opening {path.name}…", read, show)

    def save(self, then: Action = nothing) -> None:
        if self._target:
            self._save_to(self._target, then)
        else:
            self.save_as(then)

    def save_as(self, then: Action = nothing) -> None:
        self._window.runner.stop()
        usual = "Macrocell" if library.suits_macrocell(self._session.pattern()) else "RLE"
        chosen = tk.StringVar(self._window, usual)
        types = [(title, ending) for title, (_, ending) in FILE_TYPES.items()]
        name = filedialog.asksaveasfilename(
            parent=self._window,
            filetypes=types,
            typevariable=chosen,
            defaultextension=FILE_TYPES[usual][1],
            initialdir=self._folder,
            initialfile=self.title.partition(".")[0],
        )
        if not name:
            return
        path = Path(name)
        format_name, ending = FILE_TYPES.get(chosen.get(), FILE_TYPES[usual])
        if not name.lower().endswith(ending):
            format_name = format_for(path)
        known = KnownFiles([path])  # The chooser has asked about replacing it.
        self._save_to(PatternTarget(path, format_name, self._session.generation, known, is_new=True), then)

    def _save_to(self, target: PatternTarget, then: Action) -> None:
        pattern, generation = self._session.pattern(), self._session.generation
        in_background = partial(self._window.waiter.run, f"Saving {target.path.name}…")

        def write() -> None:
            in_background(partial(target.write, pattern, generation), written)

        def written(new_target: PatternTarget) -> None:
            self._target = new_target
            self.title, self._folder = target.path.name, target.path.parent
            self._kept(f"Saved {self.title}.", is_home=True)
            then()

        answers: dict[str, Action] = {"Save as…": partial(self.save_as, then), "Save anyway": write}
        in_background(partial(target.losses, pattern, generation), partial(confirm, self._window, answers=answers))

    def _kept(self, notice: str, *, is_home: bool) -> None:
        """A copy elsewhere leaves the pattern's own file behind, so that still counts as unsaved."""
        if is_home or not self._target:
            self._session.mark_saved()
        self._window.say(notice)

    def save_as_user_defined(self) -> None:
        def save() -> None:
            write = partial(save_pattern, self._session.pattern(), slot)
            self._window.waiter.run("Saving…", write, lambda _: self._kept("Saved as UserDefined.", is_home=False))

        slot = library.user_defined_slot()
        question = "Replace the UserDefined pattern with this one?" if slot.exists() else "Keep this as UserDefined?"
        Question(self._window, question, {"Save": save})

    def open_user_defined(self) -> None:
        if not library.user_defined_slot().exists():
            raise LifesaverError("there is no UserDefined pattern yet; use Save as UserDefined first")
        self.open(library.user_defined_slot())

    def add_to_screensaver(self) -> None:
        def add(name: str) -> None:
            _, author, notes = self._session.described
            self._session.describe(name.strip(), author, notes)
            write = partial(library.add_pattern, self._session.pattern())
            self._window.waiter.run("Adding it…", write, added)

        def added(_: Path) -> None:
            [scene] = scenes_following("skip_patterns")
            self._kept(library.note_on_adding(scene, SCENE_KINDS[scene].label), is_home=False)

        if not self._session.universe.population:
            raise LifesaverError("the board is empty; draw something first")
        field = "Name", self._session.details.name or "My pattern", Text(100).parse
        FormPrompt(
            self._window, "Add to my screensaver", "It will take turns with the gallery's patterns.", [field], add
        )
