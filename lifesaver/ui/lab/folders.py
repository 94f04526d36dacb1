"""The lab's File menu: an ecosystem's folder, whole or part by part."""

from pathlib import Path
from tkinter import filedialog
from typing import TYPE_CHECKING

from lifesaver.ecosystem import reading, writing
from lifesaver.ecosystem.fills import is_possible
from lifesaver.editing.worlds import EcosystemWorld
from lifesaver.system.files import write_all
from lifesaver.ui.prompts import Question

if TYPE_CHECKING:
    from lifesaver.ui.lab.window import Lab


class Folders:
    def __init__(self, lab: "Lab") -> None:
        self._lab, self._session = lab, lab.session
        self._folder: Path | None = None
        self.title = "Untitled"

    def _ask(self, title: str, *, existing: bool) -> Path | None:
        name = filedialog.askdirectory(parent=self._lab, title=title, mustexist=existing, initialdir=self._folder)
        return Path(name) if name else None

    def open(self, folder: Path, *, built_in: bool = False) -> None:
        """A bad file raises before the board is touched."""
        ecosystem = reading.load_ecosystem(folder)
        cells, generation = ecosystem.start()
        self._session.restart(cells, EcosystemWorld(ecosystem.conditions), generation)
        self._lab.fills = list(ecosystem.fills)
        self._folder, self.title = None if built_in else folder, folder.name
        self._session.unsaved = False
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
            self._session.restart(cells, generation=generation)
        elif part == "Pattern":
            self._lab.fill(reading.read_lattices(reading.required_rows(folder, part), conditions))
        else:
            loaded = reading.load_part(conditions, folder, part)
            self._lab.change(loaded, conditions.with_species(loaded.species)[1])
        self._lab.say(f"Loaded {part}.csv.")

    def _files(self, *parts: str) -> writing.Files:
        """The initial state is the last one that the user set up, and the final state is the one on the board."""
        session, conditions = self._session, self._session.world.conditions
        files = {}
        if "conditions" in parts:
            fills = [fill for fill in self._lab.fills if is_possible(fill, conditions)]
            files = writing.condition_files(conditions) | writing.fill_files(fills, conditions)
        if "Initial" in parts:
            start = next(
                m for m in reversed(session.history.moments) if m.edited and m.generation <= session.generation
            )
            files |= writing.state_file("Initial", start.cells(), start.generation, conditions)
        if "Final" in parts:
            files |= writing.state_file("Final", session.cells, session.generation, conditions)
        return files

    def save(self, *parts: str, ask: bool = True) -> None:
        """With no parts named, all of them."""

        def write() -> None:
            write_all(folder, files)
            if not parts:
                self._folder, self.title, self._session.unsaved = folder, folder.name, False
            self._lab.say(f"Saved {len(files)} file{'s' * (len(files) > 1)} in {folder.name}.")

        chosen = self._folder if self._folder and not ask else self._ask("Save in the folder", existing=False)
        if not chosen:
            return
        folder, files = chosen, self._files(*parts or ("conditions", "Initial", "Final"))
        if folder != self._folder and (taken := [name for name in files if (folder / name).exists()]):
            Question(self._lab, f"Replace {', '.join(taken)} in {folder.name}?", {"Replace": write})
        else:
            write()
