"""The lab's window."""

import tkinter as tk
from dataclasses import replace
from functools import partial
from tkinter import ttk

import numpy as np

from lifesaver.ecosystem import kernels
from lifesaver.ecosystem.conditions import Conditions
from lifesaver.ecosystem.files.collection import built_in_ecosystems
from lifesaver.ecosystem.occupants import Occupant
from lifesaver.editing.lab_session import LabSession
from lifesaver.rules.lattice import Cell
from lifesaver.settings.kinds import Number
from lifesaver.ui.board.chart import figure
from lifesaver.ui.board.runner import Runner
from lifesaver.ui.board.tools import Inspector, Pencil
from lifesaver.ui.board.window import BoardWindow
from lifesaver.ui.document import nothing
from lifesaver.ui.lab.cell_panels import CellPanel, FillPanel, LatticePanel
from lifesaver.ui.lab.files import LabFiles
from lifesaver.ui.lab.panel import WIDTH, Panel
from lifesaver.ui.lab.species_panels import FeedPanel, PoisonPanel, SpeciesPanel, StagesPanel
from lifesaver.ui.lab.world_panels import FatePanel, GridPanel
from lifesaver.ui.prompts import Action, parsed
from lifesaver.ui.toolkit import px

SEX_SIGNS = {kernels.FEMALE: "♀", kernels.MALE: "♂", kernels.HERMAPHRODITE: "⚥"}
SMALLEST_WITH_SIGNS = 20
MILLISECONDS = Number(1, 60_000, units=("ms",))


class Lab(BoardWindow):
    noun = "ecosystem"
    session: LabSession

    def __init__(self, owner: tk.Misc) -> None:
        super().__init__(owner, Runner(owner, LabSession(), speed=10, stops_at_cycle=True))
        self.files = LabFiles(self, self.session)
        self._shown = self.session.conditions
        self._add_commands()
        self._build_timer()
        self._build_side()
        self.view.look = replace(self.view.look, trails=0)
        self.view.bind("<<Drawn>>", lambda _: self._mark_sexes(), add=True)
        self.present()
        self.view.fit(whole=True)

    def _add_commands(self) -> None:
        add, files, typed = self.commands.add, self.files, self.after_applying_typed
        add("File", "New", "Ctrl+N", lambda: self.session.clear(self.session.conditions))
        add("File", "Throw away", "Ctrl+Shift+N", self._throw_away)
        add("File", "Open…", "Ctrl+O", partial(self.after_keeping_work, files.ask_open), gap=True)
        for part in "Initial", "Final":
            add("File", f"Load {part.lower()} state…", "", partial(files.ask_part, part))
        add("File", "Save", "Ctrl+S", self.save, gap=True)
        add("File", "Save as…", "Ctrl+Shift+S", typed(files.save_as))
        add("File", "Save conditions…", "", typed(partial(files.save_part, "Conditions")))
        for part in "Initial", "Final":
            add("File", f"Save {part.lower()} state…", "", typed(partial(files.save_part, part)))
        add("File", "Save results…", "Ctrl+R", typed(files.save_results))
        add("File", "Add to my screensaver…", "Ctrl+D", typed(files.add_to_screensaver), gap=True)
        self.add_file_commands()
        self.add_run_and_view_commands()
        for name, folder in built_in_ecosystems().items():
            add("Examples", name, "", partial(self.after_keeping_work, partial(files.open, folder, built_in=True)))

    def _build_timer(self) -> None:
        self.timer = ttk.Entry(self.toolbar, width=5, justify="right")
        self.timer.pack(side="left")
        ttk.Label(self.toolbar, text="ms", style="Help.TLabel").pack(side="left", padx=px(self, 4))
        self.timer.bind("<Return>", lambda _: self._take_timer())
        self.timer.bind("<FocusOut>", lambda _: self._take_timer_if_right())

    def _take_timer(self) -> None:
        self.set_speed(1000 / parsed("the timer", self.timer.get(), MILLISECONDS.parse))
        self.view.focus_set()

    def _take_timer_if_right(self) -> None:
        if self.timer.get() != self._milliseconds and MILLISECONDS.accepts(self.timer.get()):
            self.set_speed(1000 / (MILLISECONDS.parse(self.timer.get()) or 1))

    @property
    def _milliseconds(self) -> str:
        return str(round(1000 / self.runner.speed))

    def set_speed(self, speed: float) -> None:
        super().set_speed(speed)
        self.timer.delete(0, "end")
        self.timer.insert(0, self._milliseconds)

    def figures(self) -> str:
        """The shown generation is behind the current one after going back."""
        session, history = self.session, self.session.history
        current = f"Current generation {figure(history.latest)}, population {figure(history.latest_population)}"
        shown = f"Shown generation {figure(session.generation)}, population {figure(session.universe.population)}"
        return f"{current}      {shown}  "

    def _build_side(self) -> None:
        chooser, holder = ttk.Frame(self.side), ttk.Frame(self.side, width=px(self, WIDTH + 10))
        chooser.pack(fill="x", pady=(0, px(self, 8)))
        holder.pack(fill="both", expand=True)
        holder.pack_propagate(False)
        shared = holder, self.session, self.files.ask_part
        self._drawing, self._inspecting = FillPanel(*shared), CellPanel(*shared)
        laws = [kind(*shared) for kind in (GridPanel, FatePanel, SpeciesPanel, StagesPanel, FeedPanel, PoisonPanel)]
        panels = [*laws, self._drawing, LatticePanel(*shared), self._inspecting]
        self.panels: dict[str, Panel] = {panel.title: panel for panel in panels}
        self.panel: Panel = self._drawing
        self._chosen = tk.StringVar(self)
        for index, title in enumerate(self.panels):
            choose = partial(self.choose, title)
            button = ttk.Radiobutton(
                chooser, text=title, style="Toggle.TButton", value=title, variable=self._chosen, command=choose
            )
            button.grid(row=index // 3, column=index % 3, sticky="ew", padx=1, pady=1)
            chooser.columnconfigure(index % 3, weight=1, uniform="equal")
            self.commands.add("Panels", title, f"Ctrl+{index + 1}", choose)
        self.choose(self._drawing.title)

    def choose(self, title: str) -> Panel:
        """A panel whose typed values are wrong stays, and says why."""
        if self.panel.apply_typed():
            self.panel.pack_forget()
            self.panel = self.panels[title]
            self.panel.pack(fill="both", expand=True)
            self.panel.drop_typed()
        self._chosen.set(self.panel.title)
        if self.panel is self._inspecting:
            self.view.use(Inspector(self._inspecting.pick, lambda: self._inspecting.position))
        else:
            self.view.use(Pencil(self._paint, self.say))
        self.message.configure(text=self.view.tool.hint)
        return self.panel

    def _paint(self, stroke: list[Cell], erasing: bool) -> None:
        self.session.paint(stroke, (lambda: 0) if erasing else self._drawing.ink)

    def after_applying_typed(self, action: Action) -> Action:
        return lambda: action() if self.panel.apply_typed() else None

    def drop_typed(self) -> None:
        self.panel.drop_typed()

    @property
    def unsaved(self) -> bool:
        return self.session.unsaved or self.panel.has_typed

    def show_world(self) -> None:
        self.title(f"{'• ' if self.unsaved else ''}{self.files.title} – Lifesaver Lab")
        before, self._shown = self._shown, self.session.conditions
        if before != self._shown:
            self._drawing.show()
        if before != self._shown or self.panel is self._inspecting:
            self.panel.show()
        if before.region.unwrapped != self._shown.region.unwrapped:
            self.view.fit(whole=True)

    def _mark_sexes(self) -> None:
        """A sign on each organism, where there is room for it."""
        view, region = self.view, self.session.conditions.region.unwrapped
        view.delete("mark")
        if view.camera.zoom < SMALLEST_WITH_SIGNS:
            return
        font = "sans", -int(view.camera.zoom * 0.7)
        seen = view.lattice.cells_under(view.lattice.drawn_within(view.camera.view(view.area)))
        x, y = np.meshgrid(np.arange(seen.left, seen.right), np.arange(seen.top, seen.bottom))
        rows, columns, inside = region.places_of(x.ravel(), y.ravel())
        cells = zip(x.ravel()[inside].tolist(), y.ravel()[inside].tolist(), strict=True)
        for cell, word in zip(cells, self.session.cells[rows, columns].tolist(), strict=True):
            there = Occupant.of(word)
            if there.state == kernels.INHABITED and there.sex:
                color = "black" if there.stage in (kernels.LARVA, kernels.ADULT) else "white"
                view.create_text(view.middle_of(cell), text=SEX_SIGNS[there.sex], font=font, fill=color, tags="mark")

    def _throw_away(self) -> None:
        self.files.forget_folder()
        self.session.clear(Conditions())
        self.drop_typed()
        self.say("Every condition is back at its default. Undo brings them back.")

    def save(self, then: Action = nothing) -> None:
        if self.panel.apply_typed():
            self.files.save(then)
