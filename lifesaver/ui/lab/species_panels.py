"""The panels for species, their stages, the feed chain and intoxication."""

import tkinter as tk
from dataclasses import replace
from itertools import count
from tkinter import colorchooser

from lifesaver.ecosystem.conditions import ACTIVE_STAGES, SPECIES_COLORS, STAGES, Link, Species, name_key
from lifesaver.ecosystem.reading import TIMER
from lifesaver.errors import LifesaverError
from lifesaver.paint.colors import hex_color, parse_color
from lifesaver.settings.kinds import Color
from lifesaver.ui.lab.panel import Panel
from lifesaver.ui.toolkit import px

ANY = "any stage"


class SpeciesPanel(Panel):
    title, part = "Species", "Species"
    intro = "Up to 16. Forgetting a species takes its organisms off the board."

    def build(self) -> None:
        self.tree = self.listing(5)
        self.tree.bind("<<TreeviewSelect>>", lambda _: self._show_selected())
        self.entries("Name", self._apply, name="")
        self.entries("Color", self._apply, color="")
        self.switch("Two sexes", "two_sexes", self._apply)
        self.actions({"Apply": self._apply, "Pick a color…": self._pick, "Add": self._add})
        self.actions(
            {
                "Forget": lambda: self._forget(self._selected),
                "Forget last": lambda: self._forget(len(self.conditions.species) - 1),
                "Forget all": self._forget_all,
            }
        )
        self._swatches: list[tk.PhotoImage] = []

    @property
    def _selected(self) -> int:
        return min(int(next(iter(self.tree.selection()), 0)), len(self.conditions.species) - 1)

    def show(self) -> None:
        selected = self._selected
        self.tree.delete(*self.tree.get_children())
        self._swatches = [tk.PhotoImage(master=self) for _ in self.conditions.species]
        for index, (species, swatch) in enumerate(zip(self.conditions.species, self._swatches, strict=True)):
            swatch.put(hex_color(parse_color(species.color)), to=(0, 0, px(self, 14), px(self, 14)))
            self.tree.tk.call(
                self.tree, "insert", "", "end", "-id", index, "-text", f" {species.name}", "-image", swatch
            )
        self.tree.selection_set(str(selected))
        self._show_selected()

    def _show_selected(self) -> None:
        species = self.conditions.species[self._selected]
        self.put(name=species.name, color=species.color)
        self.inputs["two_sexes"].set(species.two_sexes)

    def _apply(self) -> None:
        name, color = self.inputs["name"].get().strip(), self.value("color", Color().parse)
        species = replace(
            self.conditions.species[self._selected], name=name, color=color, two_sexes=self.inputs["two_sexes"].get()
        )
        self.lab.change(self.conditions.with_one_changed(self._selected, species))

    def _pick(self) -> None:
        start = hex_color(parse_color(self.conditions.species[self._selected].color))
        if chosen := colorchooser.askcolor(start, parent=self)[1]:
            self.put(color=chosen)
            self._apply()

    def _add(self) -> None:
        old = self.conditions.species
        taken = {name_key(species.name) for species in old} | {species.color for species in old}
        name = next(name for n in count(len(old) + 1) if name_key(name := f"Species {n}") not in taken)
        color = next((color for color in SPECIES_COLORS if color not in taken), SPECIES_COLORS[0])
        self.lab.change(replace(self.conditions, species=(*old, Species(name, color))))
        self.tree.selection_set(str(len(old)))
        self.tree.see(str(len(old)))

    def _forget(self, index: int) -> None:
        old = self.conditions.species
        if len(old) == 1:
            self._forget_all()
        else:
            self.lab.change(*self.conditions.with_species((*old[:index], *old[index + 1 :])))

    def _forget_all(self) -> None:
        self.lab.change(replace(self.conditions, species=(Species(),), links=()), {})


class StagesPanel(Panel):
    title, part = "Stages", "Development"
    intro = "In generations: 0 skips a stage and −1 is unlimited. Only adults breed; eggs and pupae never hunt."

    def build(self) -> None:
        self.menus("Species", self.show, species=[])
        for stage in STAGES:
            self.entries(stage.capitalize(), self._apply, **{stage: 0})
        self.actions({"Apply": self._apply})

    def show(self) -> None:
        self.offer("species", self.species_names())
        self.put(**dict(zip(STAGES, self.conditions.species[self.inputs["species"].current()].lifetimes, strict=True)))

    def _apply(self) -> None:
        index, lifetimes = self.inputs["species"].current(), tuple(self.value(stage, TIMER.parse) for stage in STAGES)
        self.lab.change(
            self.conditions.with_one_changed(index, replace(self.conditions.species[index], lifetimes=lifetimes))
        )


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

    def _add(self) -> None:
        def stage(role: str) -> int | None:
            return None if (name := self.inputs[f"{role}_stage"].get()) == ANY else STAGES.index(name)

        predator, prey = (self.inputs[role].current() for role in ("predator", "prey"))
        link = Link(predator, stage("predator"), prey, stage("prey"), self.inputs["takes_cell"].get())
        others = [old for old in self.conditions.links if replace(old, takes_cell=link.takes_cell) != link]
        self.lab.change(replace(self.conditions, links=(*others, link)))

    def _remove(self) -> None:
        if not self.tree.selection():
            raise LifesaverError("choose a link in the list first")
        links = (link for index, link in enumerate(self.conditions.links) if str(index) not in self.tree.selection())
        self.lab.change(replace(self.conditions, links=tuple(links)))


class PoisonPanel(Panel):
    title, part = "Intoxication", "Intoxication"
    intro = "How long a corpse poisons its cell: 0 not at all, and −1 for good. The eaten leave no corpse."

    def build(self) -> None:
        self.menus("Species", self.show, species=[])
        self.entries("Generations", self._apply, generations=0)
        self.actions({"Apply": self._apply})

    def show(self) -> None:
        self.offer("species", self.species_names())
        self.put(generations=self.conditions.species[self.inputs["species"].current()].intoxication)

    def _apply(self) -> None:
        index = self.inputs["species"].current()
        species = replace(self.conditions.species[index], intoxication=self.value("generations", TIMER.parse))
        self.lab.change(self.conditions.with_one_changed(index, species))
