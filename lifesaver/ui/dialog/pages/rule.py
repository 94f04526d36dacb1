"""The rule in several ways that stay in step: by name, count by count, by three numbers, and spelled out."""

import tkinter as tk
from collections.abc import Callable
from functools import partial
from tkinter import ttk

from lifesaver.errors import LifesaverError
from lifesaver.rules.families import larger_than_life
from lifesaver.rules.families.larger_than_life import LONGEST_RANGE, SHAPES, LargerThanLife
from lifesaver.rules.families.life_like import CONWAY
from lifesaver.rules.neighborhood import Neighborhood
from lifesaver.rules.rule import MOST_STATES, Rule
from lifesaver.rules.variants import counts_in, numbers_in, with_counts, with_states
from lifesaver.settings.kinds import Number
from lifesaver.settings.schema import RULE_NUMBERS
from lifesaver.show.scenes.rule_starts import TOURED
from lifesaver.ui.dialog.controls.arrangements import ArrangementEditor, has_arrangements
from lifesaver.ui.dialog.controls.fields import Field, Page, TextField, segments
from lifesaver.ui.dialog.controls.frames import LabelledRow, heading
from lifesaver.ui.dialog.draft import Draft
from lifesaver.ui.dialog.pages.named_rules import choose_rule, rules_by_name
from lifesaver.ui.dialog.pages.starts import add_start_fields
from lifesaver.ui.theme import SEGMENT_STYLE, SMALL_BUTTON
from lifesaver.ui.toolkit import px, sentence

UNNAMED = "Your own"
WIDE = "WIDE"
NEIGHBORS = {"MOORE": "8 around", "VON_NEUMANN": "4 beside", "HEXAGONAL": "Honeycomb", WIDE: "Wide range"}
FIRST_WIDE_RULE = "Bosco's Rule"
DECAY_HELP = "While a cell is dying, it is no neighbor and nothing is born in its place."


def _number_box(row: LabelledRow, label: str, low: int, high: int, on_edit: Callable[[], object]) -> ttk.Spinbox:
    """`on_edit` hears of the user's edits, and not of `_put`."""
    if label:
        ttk.Label(row.controls, text=label, style="Help.TLabel").pack(side="left", padx=(0, px(row, 3)))
    box = ttk.Spinbox(row.controls, from_=low, to=high, width=len(str(high)) if high < 1000 else 4, command=on_edit)
    box.pack(side="left", padx=(0, px(row, 4)))
    for edit in "<KeyRelease>", "<<Paste>>", "<<Cut>>":
        box.bind(edit, lambda _: box.after_idle(on_edit))
    return box


def _put(box: ttk.Spinbox, value: object) -> None:
    if box.get() != str(value):
        box.set(value)


class RuleField(TextField):
    def help(self) -> str:
        rule = self.draft.settings.rule
        return f"{rule.family}. {rule.description}"


class ThreeNumbersField(Field):
    """Life's own way to say a rule, where it can."""

    def __init__(self, page: Page) -> None:
        super().__init__(page, RULE_NUMBERS[0], "Or in short")
        self.boxes = {
            name: _number_box(self, name.capitalize(), int(name == "birth"), 8, partial(self._number_edited, name))
            for name in RULE_NUMBERS
        }
        self.focus_target = self.boxes[RULE_NUMBERS[0]]
        page.fields.update(dict.fromkeys(RULE_NUMBERS, self))

    def _number_edited(self, name: str) -> None:
        if self.boxes[name].get() != self.draft.text(name):
            self.draft.enter(name, self.boxes[name].get())

    def refresh(self) -> None:
        for name, box in self.boxes.items():
            _put(box, self.draft.text(name))
            box.state(["invalid" if name in self.draft.errors else "!invalid"])
        self.refresh_note()

    def refresh_note(self) -> None:
        wrong = next((name for name in RULE_NUMBERS if name in self.draft.errors), None)
        if wrong:
            self.set_note(sentence(f"{wrong} {self.draft.errors[wrong]}"), "Error")
        else:
            self.set_note("A cell dies with fewer neighbors than Lonely, or more than Crowd.")


class NearRows:
    """A button for each count of the nearest neighbors."""

    def __init__(self, parent: tk.Misc, draft: Draft) -> None:
        self._draft = draft
        self.rows = [LabelledRow(parent, "Born with"), LabelledRow(parent, "Survives with")]
        self._ticks = [[tk.BooleanVar(parent) for _ in range(9)] for _ in self.rows]
        self.buttons = [[self._button(part, count) for count in range(9)] for part in range(len(self.rows))]
        self.arrangements = ttk.Button(
            self.rows[1].controls, text="Positions…", style=SMALL_BUTTON, command=self._edit_arrangements
        )
        self.arrangements.pack(side="left", padx=(px(parent, 8), 0))

    def _button(self, part: int, count: int) -> ttk.Checkbutton:
        button = ttk.Checkbutton(self.rows[part].controls, text=count, style=SEGMENT_STYLE, command=self._ticked)
        button.configure(variable=self._ticks[part][count])
        button.pack(side="left", padx=(0, px(button, 3)))
        return button

    def _ticked(self) -> None:
        rule = self._draft.settings.rule
        birth, survival = (frozenset(n for n, tick in enumerate(ticks) if tick.get()) for ticks in self._ticks)
        self._draft.update({"rule": with_counts(rule, birth, survival, rule.neighborhood)})

    def _edit_arrangements(self) -> None:
        ArrangementEditor(self.rows[1], self._draft.settings.rule, lambda new: self._draft.update({"rule": new}))

    def show(self, rule: Rule) -> None:
        counted = counts_in(rule)
        for part, counts in enumerate(counted or (frozenset(), frozenset())):
            for count, button in enumerate(self.buttons[part]):
                self._ticks[part][count].set(count in counts)
                is_barred = count > len(rule.neighborhood.offsets) or (rule.colors.decays and (part, count) == (0, 0))
                button.state(["disabled" if is_barred or not counted else "!disabled"])
        self.arrangements.state(["!disabled" if has_arrangements(rule) else "disabled"])
        self.rows[1].set_note("" if counted else "Under this rule it matters where the neighbors are.")


class WideRows:
    """Larger than Life: how far a cell looks, and between which counts it is born and survives."""

    def __init__(self, parent: tk.Misc, draft: Draft) -> None:
        self._draft = draft
        self.rows = reach, birth, survival = (
            LabelledRow(parent, "Range"),
            LabelledRow(parent, "Born with"),
            LabelledRow(parent, "Survives with"),
        )
        self.reach = _number_box(reach, "", 1, LONGEST_RANGE, self._edited)
        self._shapes = {shape.name: letter for letter, shape in reversed(SHAPES.items())}
        self.shape = ttk.Combobox(reach.controls, values=sorted(self._shapes), state="readonly", width=7)
        self.shape.bind("<<ComboboxSelected>>", lambda _: self._edited())
        self.shape.pack(side="left", padx=(0, px(parent, 8)))
        self._itself = tk.BooleanVar(parent)
        ttk.Checkbutton(reach.controls, text="Count itself", variable=self._itself, command=self._edited).pack(
            side="left"
        )
        most = (2 * LONGEST_RANGE + 1) ** 2
        self.limits = [_number_box(row, to, 0, most, self._edited) for row in (birth, survival) for to in ("", "to")]

    def _edited(self) -> None:
        rule = larger_than_life.parse(str(self._draft.settings.rule))
        assert rule
        shape = rule.shape if SHAPES[rule.shape].name == self.shape.get() else self._shapes[self.shape.get()]
        birth, survival = (f"{low.get()}..{high.get()}" for low, high in (self.limits[:2], self.limits[2:]))
        if not len(rule.birth) == len(rule.survival) == 1:
            birth, survival = (
                ",".join(f"{low}-{high}" for low, high in spans) for spans in (rule.birth, rule.survival)
            )
        start = f"R{self.reach.get()},C{rule.states if rule.colors.decays else 0},M{int(self._itself.get())}"
        spelling = f"{start},S{survival},B{birth},N{shape}"
        if spelling != self._draft.text("rule"):
            self._draft.enter("rule", spelling)

    def show(self, rule: LargerThanLife) -> None:
        _put(self.reach, rule.reach)
        self.shape.set(SHAPES[rule.shape].name)
        self._itself.set(rule.counts_itself)
        is_simple = len(rule.birth) == len(rule.survival) == 1
        values = (*rule.birth[0], *rule.survival[0]) if is_simple else ("",) * 4
        for box, value in zip(self.limits, values, strict=True):
            _put(box, value)
            box.state(["!disabled" if is_simple else "disabled"])


class RulePage(Page):
    introduction = (
        "The rule says how many live neighbors it takes for a cell to be born, and to survive. "
        "It is used for random starts, the message and the clock. Patterns and the tour bring their own."
    )

    def fill(self) -> None:
        self._rules = rules_by_name()
        heading(self.body, "The rule")
        self._name_row = LabelledRow(self.body, "Name")
        self.named = ttk.Combobox(self._name_row.controls, values=sorted(self._rules, key=str.casefold), height=14)
        self.named.state(["readonly"])
        self.named.pack(side="left")
        self.named.bind("<<ComboboxSelected>>", lambda _: self._name_picked())

        self._neighbors = tk.StringVar(self)
        self.neighbors = segments(LabelledRow(self.body, "Neighbors").controls, self._neighbors, NEIGHBORS)
        for button in self.neighbors.values():
            button.configure(command=self._neighbors_picked)
        self.near, self.wide = NearRows(self.body, self.draft), WideRows(self.body, self.draft)
        self.numbers = ThreeNumbersField(self)
        self._decay_row = LabelledRow(self.body, "Dying takes")
        self.decay = _number_box(self._decay_row, "", 0, MOST_STATES - 2, self._decay_edited)
        ttk.Label(self._decay_row.controls, text="extra steps", style="Help.TLabel").pack(side="left")
        RuleField(self, "rule", "Rule string")
        heading(self.body, "Random starts")
        add_start_fields(self)
        self.draft.listen(lambda names: self._show() if "rule" in names else None)
        self._show()

    def _name_picked(self) -> None:
        name = self.named.get()
        choose_rule(self.draft, name)
        self.named.selection_clear()
        self.side.say(f"{name} comes with a start and a speed that suit it. You can change them below and on Home.")

    def _neighbors_picked(self) -> None:
        rule = self.draft.settings.rule
        if self._neighbors.get() != WIDE:
            neighborhood = Neighborhood[self._neighbors.get()]
            possible = frozenset(range(len(neighborhood.offsets) + 1))
            birth, survival = counts_in(rule) or (CONWAY.birth, CONWAY.survival)
            self.draft.update({"rule": with_counts(rule, birth & possible, survival & possible, neighborhood)})
        elif not larger_than_life.parse(str(rule)):
            self.named.set(FIRST_WIDE_RULE)
            self._name_picked()

    def _decay_edited(self) -> None:
        rule = self.draft.settings.rule
        try:
            states = 2 + int(Number(0, MOST_STATES - 2).parse(self.decay.get()) or 0)
            if states != rule.states:
                self.draft.update({"rule": with_states(rule, states)})
            self._decay_row.set_note(DECAY_HELP)
        except LifesaverError as error:
            self._decay_row.set_note(sentence(f"not changed: {error}"), "Error")

    def _show(self) -> None:
        if "rule" in self.draft.errors:  # What is half typed stays as it is.
            return
        rule = self.draft.settings.rule
        name = next((name for name, named in self._rules.items() if named == rule), UNNAMED)
        self.named.set(name)
        self._name_row.set_note(TOURED[name].description if name in TOURED else "")
        _put(self.decay, max(len(rule.colors.decay) - 1, 0))
        self._decay_row.set_note(DECAY_HELP)
        if wide := larger_than_life.parse(str(rule)):
            self._neighbors.set(WIDE)
            self.wide.show(wide)
            self._show_only(*self.wide.rows)
        else:
            self._neighbors.set(rule.neighborhood.name)
            self.near.show(rule)
            self._show_only(*self.near.rows, *([self.numbers] if numbers_in(rule) else []))

    def _show_only(self, *rows: LabelledRow) -> None:
        for row in *self.near.rows, *self.wide.rows, self.numbers:
            if row in rows:
                row.show(before=self._decay_row)
            else:
                row.pack_forget()
