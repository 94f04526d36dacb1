"""The rule in three ways that stay in step: by name, by three numbers, and count by count."""

import tkinter as tk
from tkinter import ttk

from lifesaver.engine.rule import NAMED_RULES, Grid, Rule, parse_rule
from lifesaver.settings.schema import RULE_NUMBERS
from lifesaver.ui.dialog.draft import Draft
from lifesaver.ui.dialog.fields import LABEL_WIDTH, Field, Tab, TextField
from lifesaver.ui.toolkit import px

GRID_TITLES = {Grid.SQUARE: "8 neighbors", Grid.CROSS: "4 neighbors", Grid.HEX: "Hexagons"}
UNNAMED = "Custom"


class RuleNumberField(Field):
    def __init__(self, parent: tk.Misc, draft: Draft, name: str) -> None:
        super().__init__(parent, draft, name, name.capitalize())
        self.focus_target = self.entry = ttk.Spinbox(
            self.controls, textvariable=self.variable, from_=int(name == "birth"), to=8, width=4
        )
        self.entry.pack(side="left")

    def refresh(self) -> None:
        rule = self.draft.settings.rule
        self.entry.state(["!disabled" if rule.numbers() else "disabled"])
        super().refresh()

    def help(self) -> str:
        return self.setting.help.partition(". ")[0]

    def warning(self) -> str:
        rule = self.draft.settings.rule
        is_first = self.setting.name == RULE_NUMBERS[0]
        return f"Lonely, Birth and Crowd cannot say {rule}, so they are off" if is_first and not rule.numbers() else ""


class RuleTab(Tab):
    title = "Rule"

    def __init__(self, parent: tk.Misc, draft: Draft) -> None:
        super().__init__(parent, draft)
        self._names = {parse_rule(text): name for name, text in NAMED_RULES.items()}
        row = self._row("Named rule", "Well-known rules. The presets pair some of them with a look that suits.")
        self.named = ttk.Combobox(row, values=list(NAMED_RULES), state="readonly", height=len(NAMED_RULES))
        self.named.pack(side="left")
        self.named.bind("<<ComboboxSelected>>", lambda _: draft.update({"rule": parse_rule(self.named.get())}))

        self.add(*(RuleNumberField(self, draft, name) for name in RULE_NUMBERS))
        ttk.Separator(self).pack(fill="x", pady=(0, px(self, 12)))

        self._grid = tk.StringVar(self)
        self.grids = {}
        row = self._row("Grid")
        for grid, title in GRID_TITLES.items():
            self.grids[grid] = ttk.Radiobutton(
                row, text=title, value=grid.name, variable=self._grid, command=self._read
            )
            self.grids[grid].pack(side="left", padx=(0, px(self, 8)))
        self._ticks: dict[tuple[str, int], tk.BooleanVar] = {}
        self.counts: dict[tuple[str, int], ttk.Checkbutton] = {}
        for part, label in ("birth", "Born with"), ("survival", "Survives with"):
            row = self._row(label)
            for count in range(9):
                tick = self._ticks[part, count] = tk.BooleanVar(self)
                box = ttk.Checkbutton(row, text=count, variable=tick, command=self._read, padding=(0, px(self, 4)))
                box.pack(side="left", padx=(px(self, 4), px(self, 6)))
                self.counts[part, count] = box
        self.add(TextField(self, draft, "rule", "Rule string"))
        draft.listen(lambda names: self._show() if "rule" in names else None)
        self._show()

    def _row(self, label: str, note: str = "") -> ttk.Frame:
        frame = ttk.Frame(self)
        frame.pack(fill="x", pady=(0, px(self, 9 if note else 6)))
        frame.columnconfigure(0, minsize=px(self, LABEL_WIDTH))
        ttk.Label(frame, text=label).grid(row=0, column=0, sticky="w")
        if note:
            ttk.Label(frame, text=note, style="Help.TLabel").grid(row=1, column=1, sticky="w")
        controls = ttk.Frame(frame)
        controls.grid(row=0, column=1, sticky="w")
        return controls

    def _read(self) -> None:
        grid = Grid[self._grid.get()]
        birth, survival = (
            frozenset(n for n in range(len(grid.neighbors) + 1) if self._ticks[part, n].get())
            for part in ("birth", "survival")
        )
        self.draft.update({"rule": Rule(birth, survival, grid, self.draft.settings.rule.states)})

    def _show(self) -> None:
        rule = self.draft.settings.rule
        self.named.set(self._names.get(rule, UNNAMED))
        self._grid.set(rule.grid.name)
        for (part, count), box in self.counts.items():
            self._ticks[part, count].set(count in getattr(rule, part))
            possible = count <= len(rule.grid.neighbors) and (part, count) != ("birth", 0)
            box.state(["!disabled" if possible else "disabled"])
