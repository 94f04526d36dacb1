"""The lab's File menu: an ecosystem's folder, whole or part by part."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from tkinter import filedialog
from typing import TYPE_CHECKING

from lifesaver.ecosystem import reading, writing
from lifesaver.editing.history import Moment
from lifesaver.editing.worlds import EcosystemWorld
from lifesaver.system.files import write_all
from lifesaver.ui.prompts import Question

if TYPE_CHECKING:
    from lifesaver.ui.lab.window import Lab


class Folders:
    def __init__(self, lab: "Lab") -> None:
        self._lab, self._session = lab, lab.session
        self.forget_folder()

    def forget_folder(self) -> None:
        self._folder: Path | None = None
        self.title = "Untitled"
        self._initial_generation, self._wrote_final = 0, False

    def _ask(self, title: str, *, existing: bool) -> Path | None:
        name = filedialog.askdirectory(parent=self._lab, title=title, mustexist=existing, initialdir=self._folder)
        return Path(name) if name else None

    def open(self, folder: Path, *, built_in: bool = False) -> None:
        """A bad file raises before the board is touched."""
        ecosystem = reading.load_ecosystem(folder)
        cells, generation = ecosystem.start()
        self._session.replace_all(cells, EcosystemWorld(ecosystem.conditions, tuple(ecosystem.fills)), generation)
        self._folder, self.title = None if built_in else folder, folder.name
        self._initial_generation, self._wrote_final = generation, False
        self._lab.view.fit(whole=True)
        self._lab.say("")

    def ask_open(self) -> None:
        if folder := self._ask("Open an ecosystem", existing=True):
            self.open(folder)

    def ask_part(self, part: str) -> None:
        if not (folder := self._ask(f"The folder with {part}.csv", existing=True)):
            return
        conditions = self._session.world.conditions
        if part in ("Initial", "Final"):
            cells, generation = reading.read_state(reading.required_rows(folder, part), conditions)
            self._session.edit(cells, generation=generation)
        elif part == "Pattern":
            self._lab.fill(reading.read_lattices(reading.required_rows(folder, part), conditions))
        else:
            loaded = reading.load_part(conditions, folder, part)
            self._lab.change(loaded, conditions.with_species(loaded.species)[1])
        self._lab.say(f"Loaded {part}.csv.")

    def _start(self) -> Moment:
        """The initial state: the board as the user last edited it."""
        edits = (moment for moment in reversed(self._session.history.moments) if moment.edited)
        return next((m for m in edits if m.generation <= self._session.generation), self._session.history.moments[0])

    def _files(self, parts: Sequence[str]) -> writing.Files:
        session, world, start = self._session, self._session.world, self._start()
        files = {}
        if "conditions" in parts:
            files = writing.condition_files(world.conditions) | writing.fill_files(world.fills, world.conditions)
        if "Initial" in parts:
            files |= writing.state_file("Initial", start.cells(), start.generation, world.conditions)
        if "Final" in parts:
            files |= writing.state_file("Final", session.cells, session.generation, world.conditions)
        return files

    def _would_be_lost(self, folder: Path, names: Iterable[str]) -> list[str]:
        """In the ecosystem's own folder, that is a start from another generation, or another run's result."""
        is_other_start = self._start().generation != self._initial_generation
        precious = {
            "Initial.csv": is_other_start,
            "Final.csv": not self._wrote_final,
        }
        return [name for name in names if (folder / name).exists() and (folder != self._folder or precious.get(name))]

    def save(self, *parts: str, ask: bool = True) -> None:
        """With no parts named, all of them; but a board that has not run has no final state."""
        chosen = self._folder if self._folder and not ask else self._ask("Save in the folder", existing=False)
        if not chosen:
            return
        has_run = self._session.generation > self._start().generation
        folder, files = chosen, self._files(parts or ["conditions", "Initial", *["Final"] * has_run])

        def write() -> None:
            write_all(folder, files)
            if not parts:
                self._wrote_final = has_run or (self._wrote_final and folder == self._folder)
                self._folder, self.title, self._session.unsaved = folder, folder.name, False
                self._initial_generation = self._start().generation
            self._lab.say(f"Saved {len(files)} file{'s' * (len(files) > 1)} in {folder.name}.")

        if lost := self._would_be_lost(folder, files):
            Question(self._lab, f"Replace {', '.join(lost)} in {folder.name}?", {"Replace": write})
        else:
            write()
