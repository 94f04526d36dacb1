"""A page, and a control for each kind of setting, with its label and its line of help."""

import math
import tkinter as tk
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from tkinter import ttk
from typing import ClassVar

from lifesaver.settings.kinds import Choices, Number
from lifesaver.settings.schema import SCHEMA
from lifesaver.ui.choosers import Wish, choose
from lifesaver.ui.dialog.controls.frames import LabelledRow, Paragraph, ScrollingFrame
from lifesaver.ui.dialog.draft import Draft
from lifesaver.ui.dialog.side_panel import SidePanel
from lifesaver.ui.dialog.warnings import warning_for
from lifesaver.ui.theme import SEGMENT_STYLE, SMALL_BUTTON
from lifesaver.ui.toolkit import px, sentence

SLIDER_STEPS = 100
BOXES_IN_A_ROW = 3

Options = Mapping[str, tuple[str, str]]  # For each value, a title and what it means.


class Page(ScrollingFrame):
    introduction: ClassVar[str] = ""

    def __init__(self, parent: tk.Misc, draft: Draft, side: SidePanel) -> None:
        super().__init__(parent)
        self.draft, self.side = draft, side
        self.fields: dict[str, Field] = {}
        self.fill()
        for field in self.fields.values():
            field.refresh()

    def fill(self) -> None:
        raise NotImplementedError


class Field(LabelledRow):
    """A field adds itself to its page. Subclasses fill `controls`, name a `focus_target`, and write to `variable`."""

    focus_target: ttk.Widget

    def __init__(self, page: Page, name: str, label: str, help: str = "") -> None:
        super().__init__(page.body, label)
        self.draft, self.setting, self._help = page.draft, SCHEMA[name], help
        self.variable = tk.StringVar(self, self.draft.text(name))
        self.variable.trace_add("write", self._edited)
        self.draft.listen(lambda names: self.refresh() if name in names else self.refresh_note())
        page.fields[name] = self

    @property
    def value(self) -> object:
        return getattr(self.draft.settings, self.setting.name)

    def _edited(self, *_: object) -> None:
        if self.variable.get() != self.draft.text(self.setting.name):
            self.draft.enter(self.setting.name, self.variable.get())

    def refresh(self) -> None:
        name = self.setting.name
        if self.variable.get() != self.draft.text(name):
            self.variable.set(self.draft.text(name))
        self.focus_target.state(["invalid" if name in self.draft.errors else "!invalid"])
        self.refresh_note()

    def refresh_note(self) -> None:
        if error := self.draft.errors.get(self.setting.name):
            self.set_note(sentence(error), "Error")
        elif warning := self.warning():
            self.set_note(warning, "Warning")
        else:
            self.set_note(self.help())

    def help(self) -> str:
        return self._help

    def warning(self) -> str:
        return warning_for(self.setting.name, self.draft.settings)


class TextField(Field):
    def __init__(self, page: Page, name: str, label: str, help: str = "") -> None:
        super().__init__(page, name, label, help)
        self.focus_target = self.entry = ttk.Entry(self.controls, textvariable=self.variable, width=10)
        self.entry.pack(side="left", fill="x", expand=True)


class FolderField(TextField):
    def __init__(self, page: Page, name: str, label: str, help: str, *, takes_zip: bool = False) -> None:
        super().__init__(page, name, label, help)
        wishes = {"Folder…": Wish("folder", "Choose a folder")}
        if takes_zip:
            wishes["Zip…"] = Wish("open", "Choose a zip", [("Zip archives", ".zip")])
        self.buttons = {}
        for title, wish in wishes.items():
            self.buttons[title] = ttk.Button(self.controls, text=title, style=SMALL_BUTTON)
            self.buttons[title].configure(command=partial(self._choose, wish))
            self.buttons[title].pack(side="left", fill="y", padx=(px(self, 6), 0))

    def _choose(self, wish: Wish) -> None:
        if chosen := choose(self, replace(wish, folder=Path(str(self.value)) if self.value else None)):
            self.variable.set(str(chosen))


class HoursField(TextField):
    """A switch, and the hours that it switches."""

    def __init__(self, page: Page, name: str, label: str, help: str, usual: str) -> None:
        super().__init__(page, name, label, help)
        self._is_on, self._last = tk.BooleanVar(self), usual
        self.switch = ttk.Checkbutton(self.controls, style="Switch.TCheckbutton", variable=self._is_on)
        self.switch.configure(command=lambda: self.variable.set(self._last if self._is_on.get() else "none"))
        self.switch.pack(side="left", before=self.entry)
        self.switch.lower()  # The Tab key follows the stacking order.
        self.entry.configure(width=14)
        self.entry.pack_configure(fill="none", expand=False)

    def refresh(self) -> None:
        super().refresh()
        self._is_on.set(self.value is not None)
        self._last = self.setting.kind.format(self.value) if self.value else self._last


class NumberField(Field):
    """A slider for the useful values, up to `top`, and a box for any that is allowed."""

    def __init__(self, page: Page, name: str, label: str, unit: str, help: str = "", top: float | None = None) -> None:
        super().__init__(page, name, label, help)
        assert isinstance(self.setting.kind, Number)
        self._kind = kind = self.setting.kind
        self._span = (top or kind.high) - kind.low
        self._curve = math.log(self._span) if self._span > 100 else 1e-6  # Wide ranges give small values room.
        self._position = tk.DoubleVar(self)
        self.slider = ttk.Scale(self.controls, to=SLIDER_STEPS, variable=self._position, command=self._slid)
        self.focus_target = self.entry = ttk.Entry(self.controls, textvariable=self.variable, width=5)
        self.slider.pack(side="left", fill="x", expand=True)
        self.entry.pack(side="left", padx=(px(self, 12), px(self, 6)))
        ttk.Label(self.controls, text=unit, style="Help.TLabel", width=7).pack(side="left")

    def _value_at(self, position: float) -> float | None:
        if self._kind.word and position < 1:
            return None
        share = math.expm1(self._curve * position / SLIDER_STEPS) / math.expm1(self._curve)
        rounded = float(f"{self._kind.low + self._span * share:.2g}")
        value = min(max(rounded, self._kind.low), self._kind.high)
        return round(value) if self._kind.whole or value >= 10 else round(value, 1)

    def _slid(self, position: str) -> None:
        self.variable.set(self._kind.format(self._value_at(float(position))))

    def refresh(self) -> None:
        super().refresh()
        value = self.draft.settings.value_of(self.setting.name)
        if value != self._value_at(self._position.get()):  # Else the arrow keys could not leave a flat stretch.
            share = ((value or self._kind.low) - self._kind.low) / self._span
            self._position.set(SLIDER_STEPS * math.log1p(share * math.expm1(self._curve)) / self._curve)


class SwitchField(Field):
    def __init__(self, page: Page, name: str, label: str, help: str) -> None:
        super().__init__(page, name, label)
        self.focus_target = self.switch = ttk.Checkbutton(
            self.controls, style="Switch.TCheckbutton", variable=self.variable, onvalue="yes", offvalue="no"
        )
        self.switch.pack(side="left")
        Paragraph(self.controls, help).pack(side="left", fill="x", expand=True, padx=(px(self, 6), 0))


def segments(parent: tk.Misc, variable: tk.Variable, titles: Mapping[str, str]) -> dict[str, ttk.Radiobutton]:
    """Buttons side by side, of which one is down."""
    buttons = {}
    for value, title in titles.items():
        buttons[value] = ttk.Radiobutton(parent, text=title, value=value, variable=variable, style=SEGMENT_STYLE)
        buttons[value].pack(side="left", padx=(0, px(parent, 3)))
    return buttons


class ChoiceField(Field):
    """A row of buttons, whose note says what the chosen value means."""

    def __init__(self, page: Page, name: str, label: str, options: Options) -> None:
        super().__init__(page, name, label)
        self._options = options
        titles = {value: title for value, (title, _) in self._options.items()}
        self.buttons = segments(self.controls, self.variable, titles)
        self.focus_target = next(iter(self.buttons.values()))

    def help(self) -> str:
        return self._options.get(str(self.value), ("", ""))[1]


class ChoicesField(Field):
    """Tick boxes, whose note says what the one under the pointer or the keyboard means."""

    def __init__(self, page: Page, name: str, label: str, options: Options, help: str = "") -> None:
        super().__init__(page, name, label, help)
        assert isinstance(self.setting.kind, Choices)
        self._ticks = {value: tk.BooleanVar(self) for value in self.setting.kind.options}
        self.buttons = {}
        for index, (value, tick) in enumerate(self._ticks.items()):
            title, meaning = options.get(value, (value.capitalize(), ""))
            box = self.buttons[value] = ttk.Checkbutton(self.controls, text=title, variable=tick, command=self._ticked)
            box.configure(padding=(0, px(self, 3)))
            box.grid(row=index // BOXES_IN_A_ROW, column=index % BOXES_IN_A_ROW, sticky="w")
            self.controls.columnconfigure(index % BOXES_IN_A_ROW, weight=1, uniform="boxes")
            for arrival in "<Enter>", "<FocusIn>":
                box.bind(arrival, partial(self._explain, meaning or help))
        self.focus_target = next(iter(self.buttons.values()))

    def _explain(self, meaning: str, _: object) -> None:
        self._help = meaning
        self.refresh_note()

    def _ticked(self) -> None:
        self.variable.set(self.setting.kind.format(tuple(value for value, tick in self._ticks.items() if tick.get())))

    def refresh(self) -> None:
        super().refresh()
        for value, tick in self._ticks.items():
            tick.set(value in self.variable.get().split(", "))

    def refresh_note(self) -> None:
        super().refresh_note()
        if self.setting.name in self.draft.errors:
            self.set_note("Tick at least one.", "Error")


class AreaField(Field):
    EDGES = ("Left", "Top", "Right", "Bottom")

    def __init__(self, page: Page, name: str, label: str, help: str) -> None:
        super().__init__(page, name, label, help)
        self._edges = [tk.StringVar(self) for _ in self.EDGES]
        self._refreshing = False
        self.entries = []
        for title, edge in zip(self.EDGES, self._edges, strict=True):
            ttk.Label(self.controls, text=title, style="Help.TLabel").pack(side="left", padx=(0, px(self, 5)))
            self.entries.append(ttk.Entry(self.controls, textvariable=edge, width=3))
            self.entries[-1].pack(side="left", padx=(0, px(self, 8)))
            edge.trace_add("write", self._edge_edited)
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
