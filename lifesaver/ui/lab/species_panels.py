"""The panels for species, their stages, the feed chain and intoxication."""

import tkinter as tk
from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from tkinter import colorchooser

from lifesaver.ecosystem.conditions import ACTIVE_STAGES, SPECIES_COLORS, STAGES, Link, Species, name_key
from lifesaver.ecosystem.files.columns import TIMER
from lifesaver.errors import LifesaverError
from lifesaver.paint.color.colors import hex_color, parse_color
from lifesaver.settings.kinds import Color
from lifesaver.ui.lab.panel import Panel
from lifesaver.ui.toolkit import px

ANY = "any stage"


class OneSpeciesPanel(Panel):
    """A panel that shows one species at a time. What was typed for one is applied before the next is shown."""

    _index = 0

    @property
    def index(self) -> int:
        return min(self._index, len(self.conditions.species) - 1)

    @property
    def species(self) -> Species:
        return self.conditions.species[self.index]

    def turn_to(self, index: int) -> None:
        if index != self.index and self.apply_typed():
            self._index = index
            self.drop_typed()
        else:
            self.show()

    def change_species(self, species: Species) -> None:
        self.change(self.conditions.with_one_changed(self.index, species))


class SpeciesPanel(OneSpeciesPanel):
    title, part = "Species", "Species"
    intro = "Up to 16. Apply changes the chosen one, and Add makes a new one of what you typed."

    def build(self) -> None:
        self.tree = self.listing(5)
        self.tree.bind("<<TreeviewSelect>>", lambda _: self._selected())
        self.entries("Name", self.apply, name="")
        self.entries("Color", self.apply, color="")
        self.switch("Two sexes", "two_sexes")
        self.actions({"Apply": self.apply, "Pick a color…": self._pick, "Add": self._add})
        self.actions(
            {
                "Forget": lambda: self._forget(self.index),
                "Forget last": lambda: self._forget(len(self.conditions.species) - 1),
                "Forget all": self._forget_all,
            }
        )
        self._swatches: list[tk.PhotoImage] = []

    def _selected(self) -> None:
        for row in self.tree.selection():
            if int(row) != self.index:
                self.turn_to(int(row))

    def show(self) -> None:
        self.tree.delete(*self.tree.get_children())
        self._swatches = [self._swatch(species.color) for species in self.conditions.species]
        for index, name in enumerate(self.species_names()):
            options = "-id", index, "-text", f" {name}", "-image", self._swatches[index]
            self.tree.tk.call(self.tree, "insert", "", "end", *options)  # Tkinter's own quoting mangles some names.
        self.tree.selection_set(str(self.index))
        self.tree.see(str(self.index))
        self.put(name=self.species.name, color=self.species.color, two_sexes=self.species.two_sexes)

    def _swatch(self, color: str) -> tk.PhotoImage:
        swatch = tk.PhotoImage(master=self)
        swatch.put(hex_color(parse_color(color)), to=(0, 0, px(self, 14), px(self, 14)))
        return swatch

    def _typed(self) -> Species:
        name, color = self.inputs["name"].get().strip(), self.value("color", Color().parse)
        return replace(self.species, name=name, color=color, two_sexes=self.inputs["two_sexes"].get())

    def apply(self) -> None:
        self.change_species(self._typed())

    def _pick(self) -> None:
        _, chosen = colorchooser.askcolor(hex_color(parse_color(self.species.color)), parent=self)
        if chosen:
            self.type_in("color", chosen)

    def _add(self) -> None:
        """A name or a color that is still the chosen species' own is replaced by an unused one."""
        typed, old = self._typed(), self.conditions.species
        name = self._unused_name() if typed.name == self.species.name else typed.name
        color = self._unused_color() if typed.color == self.species.color else typed.color
        conditions = replace(self.conditions, species=(*old, Species(name, color, typed.two_sexes)))
        self._index = len(old)
        self.change(conditions)

    def _unused_name(self) -> str:
        taken = {name_key(name) for name in self.species_names()}
        names = (f"Species {number}" for number in count(len(taken) + 1))
        return next(name for name in names if name_key(name) not in taken)

    def _unused_color(self) -> str:
        taken = {species.color for species in self.conditions.species}
        return next((color for color in SPECIES_COLORS if color not in taken), SPECIES_COLORS[0])

    def _forget(self, index: int) -> None:
        old = self.conditions.species
        if len(old) == 1:
            self._forget_all()
        else:
            self.session.change(*self.conditions.with_species((*old[:index], *old[index + 1 :])))
            self.drop_typed()

    def _forget_all(self) -> None:
        self.session.change(replace(self.conditions, species=(Species(),), links=()), moves={})
        self.drop_typed()


class TimersPanel(OneSpeciesPanel):
    """A menu of the species, and some numbers of generations for the chosen one."""

    timers: Sequence[str]

    def build(self) -> None:
        self.menus("Species", lambda: self.turn_to(self.inputs["species"].current()), species=[])
        for name in self.timers:
            self.entries(name.capitalize(), self.apply, **{name: 0})
        self.actions({"Apply": self.apply})

    def show_timers(self, *values: int) -> None:
        self.offer("species", self.species_names())
        self.inputs["species"].current(self.index)
        self.put(**dict(zip(self.timers, values, strict=True)))


class StagesPanel(TimersPanel):
    title, part = "Stages", "Development"
    intro = "In generations: 0 skips a stage and −1 is unlimited. Only adults breed; eggs and pupae never hunt."
    timers = STAGES

    def show(self) -> None:
        self.show_timers(*self.species.lifetimes)

    def apply(self) -> None:
        lifetimes = tuple(self.value(stage, TIMER.parse) for stage in STAGES)
        self.change_species(replace(self.species, lifetimes=lifetimes))


class FeedPanel(Panel):
    title, part = "Feed chain", "FeedChain"
    intro = "Prey next to a predator is eaten. If the predator takes the cell, one of its young is born there."

    def build(self) -> None:
        self.tree = self.listing(6)
        self.menus("Predator", predator=[], predator_stage=[ANY, *(STAGES[stage] for stage in ACTIVE_STAGES)])
        self.menus("Prey", prey=[], prey_stage=[ANY, *STAGES])
        self.switch("Takes cell", "takes_cell")
        self.actions({"Add": self._add, "Remove": self._remove})

    def show(self) -> None:
        names = self.species_names()
        for role in "predator", "prey":
            self.offer(role, names)

        def who(species: int, stage: int | None) -> str:
            return names[species] if stage is None else f"{names[species]} {STAGES[stage]}"

        self.tree.delete(*self.tree.get_children())
        for index, link in enumerate(self.conditions.links):
            verb = "replaces" if link.takes_cell else "eats"
            text = f"{who(link.predator, link.predator_stage)} {verb} {who(link.prey, link.prey_stage)}"
            self.tree.tk.call(self.tree, "insert", "", "end", "-id", index, "-text", text)

    def _chosen(self, role: str) -> tuple[int, int | None]:
        stage = self.inputs[f"{role}_stage"].get()
        return self.inputs[role].current(), None if stage == ANY else STAGES.index(stage)

    def _add(self) -> None:
        link = Link(*self._chosen("predator"), *self._chosen("prey"), self.inputs["takes_cell"].get())
        others = [old for old in self.conditions.links if replace(old, takes_cell=link.takes_cell) != link]
        self.change(replace(self.conditions, links=(*others, link)))

    def _remove(self) -> None:
        if not self.tree.selection():
            raise LifesaverError("choose a link in the list first")
        links = (link for index, link in enumerate(self.conditions.links) if str(index) not in self.tree.selection())
        self.change(replace(self.conditions, links=tuple(links)))


class PoisonPanel(TimersPanel):
    title, part = "Intoxication", "Intoxication"
    intro = "How long a corpse poisons its cell: 0 not at all, and −1 for good. The eaten leave no corpse."
    timers = ("generations",)

    def show(self) -> None:
        self.show_timers(self.species.intoxication)

    def apply(self) -> None:
        self.change_species(replace(self.species, intoxication=self.value("generations", TIMER.parse)))
