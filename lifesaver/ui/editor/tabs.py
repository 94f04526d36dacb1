"""The tabs beside the editor's board: for building, for the rule and the board, and for the notes."""

import tkinter as tk
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from tkinter import ttk

from lifesaver.editing import operations
from lifesaver.editing.identify import Verdict
from lifesaver.editing.pattern_session import PatternSession
from lifesaver.editing.worlds import LifeWorld
from lifesaver.engine.cells.sparse import SparseCells
from lifesaver.engine.topology import Surface, Topology
from lifesaver.paint.color.colorings import COLORINGS
from lifesaver.rules.parsing import NAMED_RULES, TABLE_NAMES, parse_bounded_rule
from lifesaver.rules.rule import Rule
from lifesaver.rules.tables.lookup import shelf_of
from lifesaver.rules.tables.shelves import looking_first_on
from lifesaver.settings.kinds import Number
from lifesaver.settings.schema import SCHEMA, USUAL_DENSITY
from lifesaver.ui.board.window import BoardWindow
from lifesaver.ui.editor.losses import drop_or_ask
from lifesaver.ui.editor.state_picker import StatePicker
from lifesaver.ui.prompts import Action, FormPrompt, parsed
from lifesaver.ui.theme import SMALL_FONT, STRONG_FONT
from lifesaver.ui.toolkit import px

WIDTH = 250
TOOLS = "Draw", "Select", "Pan"
UNBOUNDED = "Unbounded plane"
SURFACES = {
    "Bounded, with dead edges": Surface.PLANE,
    "Wrapped (torus)": Surface.TORUS,
    "Klein bottle": Surface.KLEIN_BOTTLE,
    "Cross-surface": Surface.CROSS_SURFACE,
    "Sphere": Surface.SPHERE,
}
SIDE = Number(0, 1_000_000)

Maker = Callable[[ttk.Frame], ttk.Widget]


class Tab(ttk.Frame):
    def __init__(self, parent: tk.Misc, window: BoardWindow, session: PatternSession) -> None:
        super().__init__(parent, padding=(px(parent, 6), 0, px(parent, 6), px(parent, 6)))
        self._window, self._session = window, session

    def heading(self, title: str) -> None:
        ttk.Label(self, text=title, font=STRONG_FONT).pack(anchor="w", pady=(px(self, 8), px(self, 2)))

    def row(self, *makers: Maker) -> list[ttk.Widget]:
        """Widgets of equal width."""
        row = ttk.Frame(self)
        row.pack(fill="x", pady=px(self, 2))
        widgets = [make(row) for make in makers]
        for column, widget in enumerate(widgets):
            row.columnconfigure(column, weight=1, uniform="equal")
            widget.grid(row=0, column=column, sticky="ew", padx=px(self, 2))
        return widgets

    def button(self, title: str, command: str | None = None) -> Maker:
        return lambda row: self._window.button(row, title, command)

    def menu(self, values: list[str], chosen: Action, state: str = "readonly") -> ttk.Combobox:
        menu = ttk.Combobox(self, values=values, state=state, width=1, height=20)
        menu.pack(fill="x", padx=px(self, 2), pady=px(self, 2))
        self.on_enter(menu, chosen, "<<ComboboxSelected>>")
        return menu

    def on_enter(self, widget: tk.Misc, action: Action, *other_events: str) -> None:
        """Unless the action fails, the keys then go back to the board."""

        def entered(_: object) -> str:
            if not self._window.is_waiting:
                action()
                self._window.view.focus_set()
            return "break"

        for event in "<Return>", *other_events:
            widget.bind(event, entered)


class BuildTab(Tab):
    def __init__(self, parent: tk.Misc, window: BoardWindow, session: PatternSession) -> None:
        super().__init__(parent, window, session)
        self.tool, self._state = tk.StringVar(self, TOOLS[0]), tk.StringVar(self, "1")
        self.heading("Tool")
        self.row(*(partial(self._tool_button, name) for name in TOOLS))
        _, self.state_box = self.row(partial(ttk.Label, text="Draw state"), self._state_box)
        self.states = StatePicker(self, self._state, px(self, WIDTH - 16))
        self.states.pack(fill="x", padx=px(self, 2))
        self.heading("Stamp")
        self.row(self.button("Pattern…", "Stamp a pattern"), self.button("Text…", "Stamp text"))
        self.heading("Selection")
        self.row(self.button("Cut"), self.button("Copy"), self.button("Paste"))
        turn, mirror = self.button("Turn", "Turn clockwise"), self.button("Mirror", "Flip left for right")
        self.row(turn, mirror, self.button("Delete"))
        self.row(self.button("Random", "Fill at random"), self.button("Advance"), self.button("Identify"))
        self.verdict = ttk.Label(self, wraplength=px(self, WIDTH - 20))
        self.verdict.pack(fill="x", padx=px(self, 2), pady=px(self, 6))
        self.copy_code = ttk.Button(self, text="Copy the apgcode", command=self._copy_apgcode)
        self._apgcode = ""

    def show_verdict(self, verdict: Verdict) -> None:
        self.verdict.configure(text=verdict.text)
        self._apgcode = verdict.apgcode
        if verdict.apgcode:
            self.copy_code.pack(fill="x", padx=px(self, 2))
        else:
            self.copy_code.pack_forget()

    def _copy_apgcode(self) -> None:
        self.clipboard_clear()
        self.clipboard_append(self._apgcode)
        self._window.view.focus_set()
        self._window.say("Copied the apgcode.")

    def _tool_button(self, name: str, row: ttk.Frame) -> ttk.Widget:
        button = ttk.Radiobutton(row, text=name, value=name, variable=self.tool, style="Toggle.TButton")
        button.configure(command=lambda: self._window.commands.actions[name]())
        return button

    def _state_box(self, row: ttk.Frame) -> ttk.Widget:
        box = ttk.Spinbox(row, from_=1, to=1, wrap=True, width=3, textvariable=self._state)
        self.on_enter(box, lambda: self.ink)
        return box

    @property
    def _highest_state(self) -> int:
        return self._session.world.rule.states - 1

    @property
    def ink(self) -> int:
        return int(parsed("the state to draw", self._state.get(), Number(1, self._highest_state).parse))

    def next_state(self) -> None:
        self._state.set(str(self.ink % self._highest_state + 1))

    def show_world(self, world: LifeWorld) -> None:
        self.state_box["to"] = self._highest_state
        if self._state.get() not in map(str, range(1, self._highest_state + 1)):
            self._state.set("1")
        self.states.show(world.rule.colors.own, world.coloring(self._window.view.look))


class BoardTab(Tab):
    def __init__(self, parent: tk.Misc, window: BoardWindow, session: PatternSession) -> None:
        super().__init__(parent, window, session)
        self.heading("Rule")
        self.rule = self.menu([*NAMED_RULES, *TABLE_NAMES], self._rule_entered, state="normal")
        self.heading("Board")
        self.edges = self.menu([UNBOUNDED, *SURFACES], self._edges_chosen)
        self.row(self.button("Size…"), self.button("Clear"), self.button("Fill"))
        self.heading("Reset at random")
        self._density, self._count = tk.StringVar(self, str(USUAL_DENSITY)), tk.StringVar(self)
        self._suggested_count = ""
        self.density = self._reset_row(self._density, "Percent alive", "Reset by density")
        self.count = self._reset_row(self._count, "Exact count", "Reset by count")
        self.heading("Coloring")
        self.coloring = self.menu(list(COLORINGS), self._coloring_chosen)
        self.coloring.set(window.view.look.coloring)

    def _reset_row(self, text: tk.StringVar, title: str, command: str) -> ttk.Widget:
        entry, _ = self.row(partial(ttk.Entry, width=5, textvariable=text), self.button(title, command))
        self.on_enter(entry, lambda: self._window.commands.actions[command]())
        return entry

    def show_world(self, world: LifeWorld) -> None:
        topology = world.topology
        self.rule.set(f"{world.rule}{topology or ''}")
        titles = {surface: title for title, surface in SURFACES.items()}
        self.edges.set(titles[topology.surface] if topology else UNBOUNDED)
        if self._count.get() == self._suggested_count:
            self._suggested_count = str(world.fill_box.area // 8)
            self._count.set(self._suggested_count)

    def _set_world(self, rule: Rule, topology: Topology | None) -> None:
        session, old = self._session, self._session.world

        def change() -> None:
            session.set_world(rule, topology)
            if topology and topology != old.topology:
                self._window.view.fit(whole=True)

        try:
            lost = session.cells.population - session.cells_kept_in(rule, topology).population
            if lost:
                self._window.runner.stop()
            has_states = session.cells.highest_state < rule.states
            why = "the board would be too small" if has_states else f"{rule} has only {rule.states} states"
            drop_or_ask(self._window, lost, why, change)
        finally:
            self.show_world(session.world)

    def _set_topology(self, topology: Topology | None) -> None:
        self._set_world(self._session.world.rule, topology)

    def _rule_entered(self) -> None:
        """The board stays as it is, unless the text names one after a colon."""
        text, old = self.rule.get(), self._session.world.topology
        with looking_first_on(shelf_of(self._session.world.rule)):
            rule, topology = parse_bounded_rule(NAMED_RULES.get(text, text))
        self._set_world(rule, topology if ":" in text else old)

    def _edges_chosen(self) -> None:
        surface = SURFACES.get(self.edges.get())
        self._set_topology(operations.topology_of(surface, *self._session.roomy_size()) if surface else None)

    def toggle_wrap(self) -> None:
        topology = self._session.world.topology
        self._set_topology(self._session.with_wrap(not (topology and topology.wraps)))

    def ask_size(self) -> None:
        def resize(width: int, height: int) -> None:
            self._set_topology(topology.resized(width, height) if width or height else None)

        topology = self._session.world.topology or Topology.plane(*self._session.roomy_size())
        fields = [("Width", topology.width, SIDE.parse), ("Height", topology.height, SIDE.parse)]
        FormPrompt(self._window, "Board size", "A size of 0 has no end.", fields, resize)

    @property
    def percent(self) -> float:
        return float(parsed("the density", self._density.get(), SCHEMA["density"].kind.parse) or USUAL_DENSITY)

    def reset_by_density(self) -> None:
        self.reset(round(self._session.world.fill_box.area * self.percent / 100))

    def reset_by_count(self) -> None:
        self.reset(parsed("the count", self._count.get(), Number(0, self._session.world.fill_box.area).parse))

    def reset(self, count: int) -> None:
        def show(cells: SparseCells) -> None:
            self._session.start_over(cells)
            self._window.view.fit(whole=True)

        world = self._session.world
        self._window.waiter.run("Working…", lambda: operations.scattered(world.fill_box, count, world.rule), show)

    def next_coloring(self) -> None:
        self.coloring.current((self.coloring.current() + 1) % len(COLORINGS))
        self._coloring_chosen()

    def _coloring_chosen(self) -> None:
        view = self._window.view
        view.look = replace(view.look, coloring=self.coloring.get())
        view.refresh()


class NotesTab(Tab):
    """What is typed goes straight to the pattern."""

    def __init__(self, parent: tk.Misc, window: BoardWindow, session: PatternSession) -> None:
        super().__init__(parent, window, session)
        self._name_text, self._author_text = tk.StringVar(self), tk.StringVar(self)
        self._is_showing = False
        self.heading("Name")
        [self.name] = self.row(partial(ttk.Entry, textvariable=self._name_text))
        self.heading("Author")
        [self.author] = self.row(partial(ttk.Entry, textvariable=self._author_text))
        self.heading("Notes")
        frame = ttk.Frame(self)
        frame.pack(fill="both", expand=True, padx=px(self, 2))
        self.notes = tk.Text(frame, width=1, height=1, wrap="word", font=SMALL_FONT, undo=True, relief="flat")
        self.notes.configure(highlightthickness=1, highlightbackground="#777", padx=px(self, 4), pady=px(self, 4))
        bar = ttk.Scrollbar(frame, command=self.notes.yview)
        bar.pack(side="right", fill="y")
        self.notes.configure(yscrollcommand=bar.set)
        self.notes.pack(fill="both", expand=True)
        self._shown = "", "", ""
        self.notes.bind("<<Modified>>", lambda _: self._typed())
        for variable in self._name_text, self._author_text:
            variable.trace_add("write", lambda *_: self._typed())

    def _texts(self) -> tuple[str, str, str]:
        return self._name_text.get(), self._author_text.get(), self.notes.get("1.0", "end-1c")

    def _typed(self) -> None:
        if self.notes.edit_modified():
            self.notes.edit_modified(False)  # So that the next change is reported too.
        if not self._is_showing and self._texts() != self._shown:
            self._shown = self._texts()
            self._session.describe(*self._shown)

    def show_details(self) -> None:
        if self._session.described == self._shown:
            return
        name, author, notes = self._shown = self._session.described
        self._is_showing = True
        self._name_text.set(name)
        self._author_text.set(author)
        self.notes.replace("1.0", "end", notes)
        self.notes.edit_reset()
        self._is_showing = False
