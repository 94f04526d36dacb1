"""A control for each kind of setting, with its label and its line of help."""

import math
import tkinter as tk
from collections.abc import Mapping
from tkinter import ttk

from lifesaver.settings.kinds import Choice, Choices, Number
from lifesaver.settings.schema import SCHEMA
from lifesaver.ui.dialog.draft import Draft
from lifesaver.ui.toolkit import px, sentence

LABEL_WIDTH = 122
CONTROL_WIDTH = 470
SLIDER_STEPS = 100


class Field(ttk.Frame):
    """Subclasses fill `controls`, name one of them `focus_target`, and write to `variable`."""

    focus_target: ttk.Widget

    def __init__(self, parent: tk.Misc, draft: Draft, name: str, label: str) -> None:
        super().__init__(parent)
        self.draft, self.setting = draft, SCHEMA[name]
        self.variable = tk.StringVar(self, draft.text(name))
        self.variable.trace_add("write", self._edited)
        self.columnconfigure(0, minsize=px(self, LABEL_WIDTH))
        self.columnconfigure(1, minsize=px(self, CONTROL_WIDTH), weight=1)
        ttk.Label(self, text=label).grid(row=0, column=0, sticky="nw", pady=(px(self, 4), 0))
        self.controls = ttk.Frame(self)
        self.controls.grid(row=0, column=1, sticky="ew")
        self.note = ttk.Label(self, wraplength=px(self, CONTROL_WIDTH))
        self.note.grid(row=1, column=1, sticky="w", padx=(px(self, 2), 0))
        draft.listen(lambda names: self.refresh() if name in names else None)

    def _edited(self, *_: object) -> None:
        if self.variable.get() != self.draft.text(self.setting.name):
            self.draft.enter(self.setting.name, self.variable.get())

    def refresh(self) -> None:
        name = self.setting.name
        if self.variable.get() != self.draft.text(name):
            self.variable.set(self.draft.text(name))
        error, warning = self.draft.errors.get(name), self.warning()
        style = "Error" if error else "Warning" if warning else "Help"
        self.note.configure(text=sentence(error or warning or self.help()), style=f"{style}.TLabel")
        self.focus_target.state(["invalid" if error else "!invalid"])

    def help(self) -> str:
        return self.setting.help

    def warning(self) -> str:
        return ""


class TextField(Field):
    def __init__(self, parent: tk.Misc, draft: Draft, name: str, label: str) -> None:
        super().__init__(parent, draft, name, label)
        self.focus_target = self.entry = ttk.Entry(self.controls, textvariable=self.variable, width=10)
        self.entry.pack(side="left", fill="x", expand=True)


class NumberField(Field):
    """A slider for the useful values, and a box for any that is allowed."""

    def __init__(
        self, parent: tk.Misc, draft: Draft, name: str, label: str, unit: str = "", top: float | None = None
    ) -> None:
        super().__init__(parent, draft, name, label)
        assert isinstance(self.setting.kind, Number)
        self._kind = kind = self.setting.kind
        self._span = (top or kind.high) - kind.low
        self._curve = math.log(self._span) if self._span > 100 else 1e-6  # Wide ranges give small values room.
        self._position = tk.DoubleVar(self)
        self.focus_target = self.entry = ttk.Entry(self.controls, textvariable=self.variable, width=7)
        self.slider = ttk.Scale(self.controls, to=SLIDER_STEPS, variable=self._position, command=self._slid)
        self.entry.pack(side="left")
        ttk.Label(self.controls, text=unit, style="Help.TLabel", width=10).pack(side="left", padx=px(self, 6))
        self.slider.pack(side="left", fill="x", expand=True)

    def _value_at(self, position: float) -> float | None:
        if self._kind.word and position < 1:
            return None
        value = self._kind.low + self._span * math.expm1(self._curve * position / SLIDER_STEPS) / math.expm1(
            self._curve
        )
        value = min(max(float(f"{value:.2g}"), self._kind.low), self._kind.high)
        return round(value) if self._kind.whole or value >= 10 else round(value, 1)

    def _slid(self, position: str) -> None:
        self.variable.set(self._kind.format(self._value_at(float(position))))

    def refresh(self) -> None:
        super().refresh()
        value = getattr(self.draft.settings, self.setting.name)
        if value != self._value_at(self._position.get()):  # Else the arrow keys could not leave a flat stretch.
            share = ((value or self._kind.low) - self._kind.low) / self._span
            self._position.set(SLIDER_STEPS * math.log1p(share * math.expm1(self._curve)) / self._curve)

    def warning(self) -> str:
        settings = self.draft.settings
        if self.setting.name == "max_age" and not settings.max_age:
            return "0 turns the cycle breaker off: blinkers and other oscillators will never die"
        return ""


class SwitchField(Field):
    def __init__(self, parent: tk.Misc, draft: Draft, name: str, label: str) -> None:
        super().__init__(parent, draft, name, label)
        self.focus_target = self.switch = ttk.Checkbutton(
            self.controls, style="Switch.TCheckbutton", variable=self.variable, onvalue="yes", offvalue="no"
        )
        self.switch.pack(side="left", pady=px(self, 3))


class ChoiceField(Field):
    def __init__(
        self, parent: tk.Misc, draft: Draft, name: str, label: str, titles: Mapping[str, str] | None = None
    ) -> None:
        super().__init__(parent, draft, name, label)
        assert isinstance(self.setting.kind, Choice)
        self.buttons = {}
        for option in self.setting.kind.options:
            title = (titles or {}).get(option, option.capitalize())
            self.buttons[option] = ttk.Radiobutton(self.controls, text=title, value=option, variable=self.variable)
            self.buttons[option].pack(side="left", padx=(0, px(self, 8)))
        self.focus_target = next(iter(self.buttons.values()))


class ChoicesField(Field):
    def __init__(self, parent: tk.Misc, draft: Draft, name: str, label: str) -> None:
        super().__init__(parent, draft, name, label)
        assert isinstance(self.setting.kind, Choices)
        self._ticks = {option: tk.BooleanVar(self) for option in self.setting.kind.options}
        self.buttons = {
            option: ttk.Checkbutton(self.controls, text=option.capitalize(), variable=tick, command=self._ticked)
            for option, tick in self._ticks.items()
        }
        for button in self.buttons.values():
            button.pack(side="left", padx=(0, px(self, 2)))
        self.focus_target = next(iter(self.buttons.values()))

    def _ticked(self) -> None:
        self.variable.set(", ".join(option for option, tick in self._ticks.items() if tick.get()))

    def refresh(self) -> None:
        super().refresh()
        for option, tick in self._ticks.items():
            tick.set(option in self.variable.get().split(", "))


class AreaField(Field):
    EDGES = ("Left", "Top", "Right", "Bottom")

    def __init__(self, parent: tk.Misc, draft: Draft, name: str, label: str) -> None:
        super().__init__(parent, draft, name, label)
        self._edges = [tk.StringVar(self) for _ in self.EDGES]
        self._refreshing = False
        self.entries = []
        for title, edge in zip(self.EDGES, self._edges, strict=True):
            ttk.Label(self.controls, text=title, style="Help.TLabel").pack(side="left", padx=(0, px(self, 5)))
            self.entries.append(ttk.Entry(self.controls, textvariable=edge, width=4))
            self.entries[-1].pack(side="left", padx=(0, px(self, 12)))
            edge.trace_add("write", self._edge_edited)
        ttk.Label(self.controls, text="percent", style="Help.TLabel").pack(side="left")
        self.focus_target = self.entries[0]

    def _joined(self) -> str:
        return "; ".join(edge.get().strip() or "?" for edge in self._edges)

    def _edge_edited(self, *_: object) -> None:
        if not self._refreshing:
            self.variable.set(self._joined())

    def refresh(self) -> None:
        super().refresh()
        if self.variable.get() != self._joined():
            self._refreshing = True
            for edge, text in zip(self._edges, self.variable.get().split(", "), strict=False):
                edge.set(text)
            self._refreshing = False
        for entry in self.entries:
            entry.state(["invalid" if self.setting.name in self.draft.errors else "!invalid"])


class Tab(ttk.Frame):
    title: str

    def __init__(self, parent: tk.Misc, draft: Draft) -> None:
        super().__init__(parent, padding=(px(parent, 18), px(parent, 14)))
        self.draft = draft
        self.fields: dict[str, Field] = {}

    def add(self, *fields: Field) -> None:
        for field in fields:
            self.fields[field.setting.name] = field
            field.pack(fill="x", pady=(0, px(self, 9)))
            field.refresh()
