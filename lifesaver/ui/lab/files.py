"""The lab's File menu: an ecosystem's folder, whole or part by part, its results, and the screensaver."""

import tkinter as tk
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from tkinter import filedialog, ttk

from lifesaver.ecosystem.files import cell_rows, reading, writing
from lifesaver.ecosystem.files.reading import Ecosystem
from lifesaver.ecosystem.files.results import Results, run_ecosystem
from lifesaver.ecosystem.fills import RandomFill
from lifesaver.editing.cancelling import Check
from lifesaver.editing.files import library
from lifesaver.editing.files.ecosystem_folder import EcosystemFolder, initial_file, setup_files, state_file
from lifesaver.editing.lab_session import LabSession
from lifesaver.settings.kinds import Text
from lifesaver.settings.scenes import SCENE_KINDS, scenes_following
from lifesaver.ui.board.window import BoardWindow
from lifesaver.ui.document import nothing
from lifesaver.ui.lab.panel import change_or_ask
from lifesaver.ui.prompts import Action, FormPrompt, confirm
from lifesaver.ui.toolkit import px


class LabFiles:
    def __init__(self, window: BoardWindow, session: LabSession) -> None:
        self._window, self._session = window, session
        self.forget_folder()

    def forget_folder(self) -> None:
        self._folder: EcosystemFolder | None = None
        self.title = "Untitled"
        self._about: writing.Files = {}  # It goes along to any other folder.

    def _ask(self, title: str, *, existing: bool) -> Path | None:
        start = self._folder.path if self._folder else None
        name = filedialog.askdirectory(parent=self._window, title=title, mustexist=existing, initialdir=start)
        return Path(name) if name else None

    def _ask_where_to_save(self, title: str) -> EcosystemFolder | None:
        path = self._ask(title, existing=False)
        if path and self._folder and path.resolve() == self._folder.path.resolve():
            return self._folder
        return EcosystemFolder(path) if path else None

    def open(self, path: Path, *, built_in: bool = False) -> None:
        """A bad file raises before the board is touched."""
        folder = EcosystemFolder(path)
        ecosystem, about = folder.load(), writing.about_file(path)
        self._window.drop_typed()
        self._session.open(ecosystem)
        self._folder = None if built_in else folder
        self.title, self._about = path.resolve().name, about
        self._window.view.fit(whole=True)
        self._window.say("")

    def ask_open(self) -> None:
        if path := self._ask("Open an ecosystem", existing=True):
            self.open(path)

    def ask_part(self, part: str) -> None:
        if not (path := self._ask(f"The folder with {part}.csv", existing=True)):
            return
        session, conditions = self._session, self._session.conditions
        say_loaded = partial(self._window.say, f"Loaded {part}.csv.")
        if part in ("Initial", "Final"):
            session.place_by_hand(*cell_rows.read_state(reading.required_table(path, part, conditions), conditions))
        elif part == "Pattern":
            session.fill(cell_rows.read_lattices(reading.required_table(path, part, conditions).rows(), conditions))
        else:
            loaded = reading.load_part(conditions, path, part)
            _, moves = conditions.with_species(loaded.species)
            change_or_ask(self._window, session, loaded, moves, then=say_loaded)
            return
        say_loaded()

    def _final_file(self) -> writing.Files:
        session = self._session
        return state_file("Final", session.cells, session.generation, session.conditions)

    def save(self, then: Action = nothing) -> None:
        if self._folder:
            self._save_all(self._folder, then)
        else:
            self.save_as(then)

    def save_as(self, then: Action = nothing) -> None:
        if folder := self._ask_where_to_save("Save in the folder"):
            self._save_all(folder, then)

    def _save_all(self, folder: EcosystemFolder, then: Action) -> None:
        def saved() -> None:
            self._folder, self.title = folder, folder.path.resolve().name
            self._session.mark_saved()
            self._window.say(f"Saved in {self.title}.")
            then()

        self._window.runner.stop()
        ecosystem = self._session.ecosystem()
        files = setup_files(ecosystem) | initial_file(ecosystem)
        if self._session.generation > ecosystem.start()[1]:
            files |= self._final_file()
        self._write(folder, files, saved, elsewhere=partial(self.save_as, then))

    def save_part(self, part: str) -> None:
        """`part` is Conditions, Initial or Final."""
        if folder := self._ask_where_to_save("Save in the folder"):
            ecosystem = self._session.ecosystem()
            makers: dict[str, Callable[[], writing.Files]] = {
                "Conditions": partial(setup_files, replace(ecosystem, scattered=False)),
                "Initial": partial(initial_file, ecosystem),
                "Final": self._final_file,
            }
            saved = partial(self._window.say, f"Saved in {folder.path.name}.")
            self._write(folder, makers[part](), saved, partial(self.save_part, part), whole=False)

    def save_results(self) -> None:
        """The run is repeated from its start, since the lab keeps only some of its generations."""
        if not (folder := self._ask_where_to_save("Save the results in the folder")):
            return
        ecosystem = self._session.ecosystem()
        generations = self._session.generation - ecosystem.start()[1]

        def write(results: Results) -> None:
            files = results.setup_files | results.run_files
            saved = partial(self._window.say, f"Saved the results in {folder.path.name}. Log.html shows them.")
            self._write(folder, files, saved, elsewhere=self.save_results)

        def run(check: Check) -> Results:
            return run_ecosystem(ecosystem, self.title, generations, stop_when_over=False, stepped=check)

        self._window.waiter.run_cancellable("Working out the results…", run, write)

    def _write(
        self, folder: EcosystemFolder, files: writing.Files, written: Action, elsewhere: Action, *, whole: bool = True
    ) -> None:
        def write() -> None:
            folder.write(needed, ecosystem if whole else None)
            written()

        ecosystem = self._session.ecosystem()
        about = self._about if whole and folder is not self._folder else {}
        needed = folder.needed(files | about, ecosystem)
        confirm(self._window, folder.losses(needed, ecosystem), {"Save elsewhere…": elsewhere, "Replace": write})

    def add_to_screensaver(self) -> None:
        ecosystem = self._session.ecosystem()
        scatters = [fill for fill in ecosystem.fills if isinstance(fill, RandomFill)]
        spreads = tk.BooleanVar(self._window, bool(scatters) and ecosystem.spreads)

        def add(name: str) -> None:
            added = Ecosystem(ecosystem.conditions, scatters) if spreads.get() else ecosystem
            library.add_ecosystem(added, name, self._about)
            [scene] = scenes_following("skip_ecosystems")
            self._window.say(library.note_on_adding(scene, SCENE_KINDS[scene].label))

        field = "Name", "My ecosystem" if self.title == "Untitled" else self.title, Text(60).parse
        form = FormPrompt(self._window, "Add to my screensaver", "It will take turns with the others.", [field], add)
        if scatters:
            text = "Fill the screen, scattered afresh each time"
            switch = ttk.Checkbutton(form.body, text=text, variable=spreads, style="Switch.TCheckbutton")
            switch.pack(anchor="w", pady=px(form, 6), before=form.error)
