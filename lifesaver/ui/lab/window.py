"""The lab's window."""

import tkinter as tk
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from tkinter import ttk

import numpy as np

from lifesaver.ecosystem import kernels
from lifesaver.ecosystem.collection import built_in_ecosystems
from lifesaver.ecosystem.conditions import Conditions
from lifesaver.ecosystem.fills import Lattice, RandomFill, is_possible
from lifesaver.ecosystem.occupants import adapted
from lifesaver.editing.session import Session
from lifesaver.editing.worlds import EcosystemWorld
from lifesaver.ui.editor.tools import Inspector, Pencil
from lifesaver.ui.editor.workbench import Workbench
from lifesaver.ui.lab.cell_panels import CellPanel, FillPanel, LatticePanel
from lifesaver.ui.lab.folders import Folders
from lifesaver.ui.lab.panel import WIDTH, Panel
from lifesaver.ui.lab.species_panels import FeedPanel, PoisonPanel, SpeciesPanel, StagesPanel
from lifesaver.ui.lab.world_panels import FatePanel, GridPanel
from lifesaver.ui.runner import Runner
from lifesaver.ui.toolkit import center, px

SEX_SIGNS = {kernels.FEMALE: "♀", kernels.MALE: "♂", kernels.HERMAPHRODITE: "⚥"}
SMALLEST_WITH_SIGNS = 20


class Lab(Workbench[EcosystemWorld]):
    noun = "ecosystem"

    def __init__(self, owner: tk.Misc) -> None:
        super().__init__(owner, Runner(owner, Session(EcosystemWorld(Conditions())), speed=10, stops_at_cycle=True))
        self.files = Folders(self)
        self._shown: Conditions | None = None
        self._add_commands()
        self._build_side()
        self.view.look = replace(self.view.look, trails=0)
        self.view.bind("<<Drawn>>", lambda _: self._mark_cells())
        self.view.fit(whole=True)
        center(self)
        self.present()

    def _add_commands(self) -> None:
        add, files = self.commands.add, self.files
        add("File", "New", "Ctrl+N", self._clear)
        add("File", "Throw away", "Ctrl+Shift+N", self._throw_away)
        add("File", "Open…", "Ctrl+O", partial(self.after_keeping_work, files.ask_open), gap=True)
        for part in "Initial", "Final":
            add("File", f"Load {part.lower()} state…", "", partial(files.ask_part, part))
        add("File", "Save", "Ctrl+S", self.save, gap=True)
        add("File", "Save as…", "Ctrl+Shift+S", files.save)
        add("File", "Save conditions…", "", partial(files.save, "conditions"))
        for part in "Initial", "Final":
            add("File", f"Save {part.lower()} state…", "", partial(files.save, part))
        self.add_common_commands()
        for name, folder in built_in_ecosystems().items():
            add("Examples", name, "", partial(self.after_keeping_work, partial(files.open, folder, built_in=True)))

    def _build_side(self) -> None:
        chooser, holder = ttk.Frame(self.side), ttk.Frame(self.side, width=px(self, WIDTH + 10))
        chooser.pack(fill="x", pady=(0, px(self, 8)))
        holder.pack(fill="both", expand=True)
        holder.pack_propagate(False)
        self._drawing, self._inspecting = FillPanel(holder, self), CellPanel(holder, self)
        laws = (GridPanel, FatePanel, SpeciesPanel, StagesPanel, FeedPanel, PoisonPanel)
        panels = [*(kind(holder, self) for kind in laws), self._drawing, LatticePanel(holder, self), self._inspecting]
        self.panels: dict[str, Panel] = {panel.title: panel for panel in panels}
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
        self._chosen.set(title)
        for panel in self.panels.values():
            panel.pack_forget()
        panel = self.panels[title]
        panel.pack(fill="both", expand=True)
        panel.show()
        inspecting = panel is self._inspecting
        self.view.tool = (
            Inspector(self._inspecting.pick)
            if inspecting
            else Pencil(self.session, self.view.refresh, self._drawing.ink)
        )
        self.view.refresh()
        return panel

    def show_world(self) -> None:
        self.title(f"{'• ' * self.session.unsaved}{self.files.title} – Lifesaver Lab")
        if (conditions := self.session.world.conditions) != self._shown:
            self._shown = conditions
            for panel in self.panels.values():
                panel.show()
        elif self._chosen.get() == self._inspecting.title:
            self._inspecting.show()

    def _mark_cells(self) -> None:
        """Each organism's sex where there is room for it, and a frame round the inspected cell."""
        view, viewport = self.view, self.view.viewport
        view.delete("mark")
        if viewport.zoom >= SMALLEST_WITH_SIGNS:
            shown, font = viewport.cover()[1], ("sans", -int(viewport.zoom * 0.7))
            words = viewport.window_onto(self.session.cells)
            sexes = (words >> kernels.SEX_SHIFT & 3) * (words & 7 == kernels.INHABITED)
            for row, column in np.argwhere(sexes).tolist():
                color = (
                    "black"
                    if words[row, column] >> kernels.KIND_SHIFT & 7 in (kernels.LARVA, kernels.ADULT)
                    else "white"
                )
                middle = viewport.middle_of((shown.left + column, shown.top + row))
                view.create_text(middle, text=SEX_SIGNS[int(sexes[row, column])], font=font, fill=color, tags="mark")
        if self._chosen.get() == self._inspecting.title and (cell := self._inspecting.cell):
            (x, y), reach = viewport.middle_of(cell), viewport.zoom / 2 + 2
            view.create_rectangle(x - reach, y - reach, x + reach, y + reach, outline="white", width=2, tags="mark")

    def change(self, conditions: Conditions, moves: dict[int, int] | None = None) -> None:
        """New conditions for the cells that are there. `moves` renumbers the species, and drops those it lacks."""
        old = self.session.world.conditions
        cells = conditions.territory.carried_over(adapted(self.session.cells, conditions, moves), old.territory)
        renumbered = (
            replace(fill, occupant=replace(fill.occupant, species=index))
            for fill in self.session.world.fills
            if (index := fill.occupant.species if moves is None else moves.get(fill.occupant.species)) is not None
        )
        self.session.edit(cells, EcosystemWorld(conditions, tuple(f for f in renumbered if is_possible(f, conditions))))
        if conditions.territory.unwrapped != old.territory.unwrapped:
            self.view.fit(whole=True)

    def fill(self, fills: Sequence[RandomFill | Lattice]) -> None:
        cells, world = self.session.cells.copy(), self.session.world
        for fill in fills:
            fill.apply(cells, world.conditions, np.random.default_rng())
        self.session.edit(cells, replace(world, fills=(*world.fills, *fills)))

    def _clear(self) -> None:
        self.session.restart(self.session.world.blank(), replace(self.session.world, fills=()))

    def _throw_away(self) -> None:
        world = EcosystemWorld(Conditions())
        self.files.forget_folder()
        self.session.restart(world.blank(), world)
        self.view.fit(whole=True)
        self.say("Every condition is back at its default. Undo brings them back.")

    def save(self) -> None:
        self.files.save(ask=False)
