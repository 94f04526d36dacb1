"""The editor for isotropic rules, in which it matters how the neighbors lie: a small picture to tick for each way."""

import tkinter as tk
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from tkinter import ttk

import numpy as np

from lifesaver.errors import LifesaverError
from lifesaver.paint.color.colors import packed, parse_color
from lifesaver.rules.families.nine_cells import SELF
from lifesaver.rules.parsing import parse_rule
from lifesaver.rules.rule import Rule
from lifesaver.rules.variants import with_states, without_decay
from lifesaver.ui.dialog.controls.fields import segments
from lifesaver.ui.dialog.controls.frames import theme_color
from lifesaver.ui.photos import put_pixels
from lifesaver.ui.prompts import Prompt
from lifesaver.ui.toolkit import center, px

PARTS = {"B": "A cell is born with", "S": "A cell survives with"}
LETTERS = "acejiknqrtwyz"

Ticks = set[tuple[str, int, str]]  # B or S, a count of neighbors, and the letter for how they lie.


def _table(rule: Rule) -> bytes:
    base = without_decay(rule)
    return base.table if base else b""


@cache
def _examples() -> dict[tuple[int, str], int]:
    """For each count and letter, an index into a rule's table at which the neighbors lie so."""
    examples = {}
    for count in range(9):
        for letter in sorted(LETTERS) if 0 < count < 8 else [""]:
            with suppress(LifesaverError):  # Not every count has every letter.
                examples[count, letter] = _table(parse_rule(f"B/S{count}{letter}")).index(1) & ~SELF
    return examples


def _ticks_of(rule: Rule) -> Ticks:
    table = _table(rule)
    born = {("B", *way) for way, index in _examples().items() if table[index]}
    return born | {("S", *way) for way, index in _examples().items() if table[index | SELF]}


def _rule_of(ticks: Ticks, states: int) -> Rule:
    def term(part: str, count: int) -> str:
        letters = [letter for each, letter in _examples() if each == count]
        ticked = [letter for letter in letters if (part, count, letter) in ticks]
        if not ticked:
            return ""
        return str(count) if ticked == letters else f"{count}{''.join(ticked)}"

    spelling = "/".join(part + "".join(term(part, count) for count in range(9)) for part in PARTS)
    return with_states(parse_rule(spelling), states)


def has_arrangements(rule: Rule) -> bool:
    """Whether the pictures can say all of the rule."""
    return bool(_table(rule)) and _table(_rule_of(_ticks_of(rule), 2)) == _table(rule)


class ArrangementEditor(Prompt):
    def __init__(self, owner: tk.Misc, rule: Rule, on_change: Callable[[Rule], object]) -> None:
        question = (
            "Each picture shows live neighbors around a gray cell. It also stands for its turns and mirror images."
        )
        super().__init__(owner, "Positions of the neighbors", question)
        self._ticks, self._states, self._on_change = _ticks_of(rule), rule.states, on_change
        self._part = tk.StringVar(self, "B")
        self._part.trace_add("write", lambda *_: self._show())
        switch, table = ttk.Frame(self.body), ttk.Frame(self.body)
        switch.pack(anchor="w", pady=(0, px(self, 8)))
        table.pack(anchor="w")
        self.parts = segments(switch, self._part, PARTS)
        self._pictures = {way: self._picture(index) for way, index in _examples().items()}
        self._variables = {way: tk.BooleanVar(self) for way in _examples()}
        self.boxes: dict[tuple[int, str], ttk.Checkbutton] = {}
        for count in range(9):
            ttk.Label(table, text=count, width=2).grid(row=count, column=0)
            ways = [way for way in _examples() if way[0] == count]
            for column, way in enumerate(ways, 1):
                box = self.boxes[way] = ttk.Checkbutton(table, style="Toggle.TButton", image=self._pictures[way])
                box.configure(variable=self._variables[way], command=partial(self._toggled, way), padding=px(self, 2))
                box.grid(row=count, column=column, padx=1, pady=1)
        self.add_button("Done", self.destroy)
        self._show()
        self.present(self.parts["B"])
        center(self, owner.master)  # Over the page, so that the preview stays in sight.

    def _picture(self, index: int) -> tk.PhotoImage:
        background, ink = (packed(parse_color(theme_color(self, option))) for option in ("background", "foreground"))
        is_alive = np.array([index >> bit & 1 for bit in range(9)]).reshape(3, 3)
        colors = np.where(is_alive, ink, background)
        colors[1, 1] = 0x888888
        side = px(self, 7)
        photo = tk.PhotoImage(master=self)
        put_pixels(photo, colors.repeat(side, axis=0).repeat(side, axis=1))
        return photo

    def _show(self) -> None:
        for way, variable in self._variables.items():
            variable.set((self._part.get(), *way) in self._ticks)
        can_tick = self._part.get() == "S" or self._states == 2  # Birth on 0 needs a rule of two states.
        self.boxes[0, ""].state(["!disabled" if can_tick else "disabled"])

    def _toggled(self, way: tuple[int, str]) -> None:
        self._ticks ^= {(self._part.get(), *way)}
        self._on_change(_rule_of(self._ticks, self._states))
