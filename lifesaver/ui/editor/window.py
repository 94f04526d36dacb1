"""The editor's window."""

import tkinter as tk
from functools import partial
from tkinter import ttk

from lifesaver.editing import turning
from lifesaver.editing.identify import Verdict
from lifesaver.editing.pattern_session import BLANK, PatternSession
from lifesaver.editing.worlds import LifeWorld
from lifesaver.engine.cells import Box
from lifesaver.rules.lattice import Cell
from lifesaver.ui.board.runner import Runner
from lifesaver.ui.board.tools import Pencil, Tool
from lifesaver.ui.board.window import BoardWindow
from lifesaver.ui.document import nothing
from lifesaver.ui.editor.building import Building
from lifesaver.ui.editor.pattern_files import PatternFiles
from lifesaver.ui.editor.tabs import WIDTH, BoardTab, BuildTab, NotesTab, Tab
from lifesaver.ui.editor.tools import Selector
from lifesaver.ui.prompts import Action
from lifesaver.ui.theme import STRONG_FONT
from lifesaver.ui.toolkit import px

STEP_EXPONENTS = range(65)
LONGEST_RULE = 34  # Letters of it in the status line.


def new_editor(owner: tk.Misc) -> "Editor":
    return Editor(owner, Runner(owner, PatternSession(), speed=10))


def _rule_in_brief(world: LifeWorld) -> str:
    rule = str(world.rule)
    return f"Rule {rule if len(rule) <= LONGEST_RULE else rule[: LONGEST_RULE - 1] + '…'}{world.topology or ''}"


class Editor(BoardWindow):
    noun = "pattern"
    session: PatternSession

    def __init__(self, owner: tk.Misc, runner: Runner) -> None:
        super().__init__(owner, runner)
        self.files = PatternFiles(self, self.session)
        self.building = Building(self, self.session, resume_tool=lambda: self.take_tool(self.build_tab.tool.get()))
        self._tools = {
            "Draw": Pencil(self._paint, self.say),
            "Select": Selector(self.session, self.building.drop, self.building.pick_stamp),
            "Pan": Tool(),
        }
        self._shown_world: LifeWorld | None = None
        self._identified: object = None
        self._build_side()
        self.rule_label = ttk.Label(self.status.master, font=STRONG_FONT, cursor="hand2")
        self.rule_label.pack(side="left", before=self.status, padx=(0, px(self, 16)))
        self.rule_label.bind("<Button-1>", lambda _: self.commands.actions["Rule"]())
        self._build_step_menu()
        self._add_file_commands()
        self._add_edit_commands()
        self._add_selection_commands()
        self._add_board_commands()
        self._add_run_commands()
        self.view.marked = lambda: self.session.selection
        self.view.use(self._tools["Draw"])
        self.present()

    def _build_side(self) -> None:
        self.button(self.side, "Add to my screensaver…").pack(side="bottom", fill="x", pady=(px(self, 6), 0))
        self.tabs = ttk.Notebook(self.side, width=px(self, WIDTH))
        self.tabs.pack(fill="both", expand=True)
        shared = self.tabs, self, self.session
        self.build_tab, self.board_tab, self.notes_tab = BuildTab(*shared), BoardTab(*shared), NotesTab(*shared)
        for tab, title in (self.build_tab, "Build"), (self.board_tab, "Board"), (self.notes_tab, "Notes"):
            self.tabs.add(tab, text=title)
        self.tabs.bind("<ButtonRelease-1>", lambda _: self.view.focus_set())

    def _build_step_menu(self) -> None:
        titles = [f"Step {2**exponent:,}" if exponent < 14 else f"Step 2^{exponent}" for exponent in STEP_EXPONENTS]
        self.step_menu = ttk.Combobox(self.toolbar, values=titles, state="readonly", width=9, height=16)
        self.step_menu.pack(side="left")
        self.step_menu.bind("<<ComboboxSelected>>", lambda _: self._change_step(0))

    def _add_file_commands(self) -> None:
        add, files, keeping = self.commands.add, self.files, self.after_keeping_work
        add("File", "New", "Ctrl+N", partial(keeping, files.new))
        add("File", "Open…", "Ctrl+O", partial(keeping, files.ask_open))
        add("File", "Save", "Ctrl+S", files.save)
        add("File", "Save as…", "Ctrl+Shift+S", files.save_as)
        add("File", "Name and notes", "Ctrl+Shift+I", partial(self._turn_to, self.notes_tab, self.notes_tab.name))
        add("File", "Add to my screensaver…", "Ctrl+D", files.add_to_screensaver, gap=True)
        add("File", "Save as UserDefined…", "Ctrl+Shift+U", files.save_as_user_defined)
        add("File", "Open UserDefined", "Ctrl+U", partial(keeping, files.open_user_defined))
        add("File", "Ecosystem lab", "Ctrl+L", self._open_lab, gap=True)
        self.add_file_commands()

    def _add_edit_commands(self) -> None:
        add, building = self.commands.add, self.building
        add("Edit", "Cut", "Ctrl+X", building.cut, gap=True)
        add("Edit", "Copy", "Ctrl+C", building.copy)
        add("Edit", "Paste", "Ctrl+V", building.paste, "V")
        add("Edit", "Stamp a pattern…", "P", building.pick_stamp, gap=True)
        add("Edit", "Stamp text…", "T", building.ask_text)
        self.commands.bind("Return", lambda: building.put_down() if building.placer else self.runner.toggle())
        for name, key in ("Draw", "F2"), ("Select", "F4"), ("Pan", "F5"):
            add("Edit", name, key, partial(self.take_tool, name), gap=name == "Draw")
        add("Edit", "Draw the next state", "D", self.build_tab.next_state)

    def _add_selection_commands(self) -> None:
        add, bind, building = partial(self.commands.add, "Selection"), self.commands.bind, self.building
        add("Select all", "Ctrl+A", building.select_all, "A")
        add("Select nothing", "Ctrl+K", partial(self.session.select, None), "K")
        add("Shrink to the cells", "S", building.shrink)
        add("Zoom to the selection", "Shift+S", building.fit)
        add("Move", "Ctrl+M", building.lift, gap=True)
        add("Turn clockwise", ">", partial(building.transform, turning.clockwise), "X")
        add("Turn counterclockwise", "<", partial(building.transform, turning.counterclockwise))
        add("Flip left for right", "M", partial(building.transform, turning.left_for_right))
        add("Flip top for bottom", "Y", partial(building.transform, turning.top_for_bottom))
        add("Delete", "Delete", building.delete, gap=True)
        bind("Delete", lambda: self.commands.actions["Delete" if self.session.selection else "Clear"]())
        add("Delete outside", "Shift+Delete", building.delete_outside)
        add("Fill at random", "Ctrl+5", lambda: building.fill_at_random(self.board_tab.percent))
        add("Advance", "Ctrl+Space", building.advance)
        add("Identify", "Ctrl+I", partial(building.identify, self._show_verdict), gap=True)

    def _add_board_commands(self) -> None:
        add, tab = partial(self.commands.add, "Board"), self.board_tab
        add("Clear", "Ctrl+Delete", partial(self.session.start_over, BLANK.cells))
        add("Fill", "I", lambda: tab.reset(self.session.world.fill_box.area))
        add("Reset by density", "R", tab.reset_by_density)
        add("Reset by count", "Shift+R", tab.reset_by_count)
        add("Wrap", "W", tab.toggle_wrap, gap=True)
        add("Size…", "B", tab.ask_size)
        add("Rule", "U", partial(self._turn_to, tab, tab.rule))
        add("Next coloring", "C", tab.next_coloring)

    def _add_run_commands(self) -> None:
        self.add_run_and_view_commands()
        self.commands.bind("Ctrl+R", self.commands.actions["Back to the start"])
        self.commands.add("Run", "Double the step", "}", partial(self._change_step, 1))
        self.commands.add("Run", "Halve the step", "{", partial(self._change_step, -1))

    def _open_lab(self) -> None:
        from lifesaver.ui.lab.window import Lab  # So that the editor starts sooner.

        Lab(self.master)

    def _turn_to(self, tab: Tab, field: tk.Misc) -> None:
        self.tabs.select(tab)  # type: ignore[no-untyped-call]
        self.update_idletasks()
        field.focus_set()

    def take_tool(self, name: str) -> None:
        self.build_tab.tool.set(name)
        self.view.use(self._tools[name])
        self.view.focus_set()
        self.say("")

    def _paint(self, stroke: list[Cell], erasing: bool) -> None:
        """A right click with nothing to erase brings the stamps."""
        if erasing and len(stroke) == 1 and not self.session.universe.read(Box(*stroke[0], 1, 1)).any():
            self.building.pick_stamp(stroke[0])
        else:
            self.session.paint(stroke, 0 if erasing else self.build_tab.ink)

    def _change_step(self, doublings: int) -> None:
        exponent = min(max(self.step_menu.current() + doublings, 0), STEP_EXPONENTS[-1])
        self.session.step_size = 2**exponent
        self.view.focus_set()
        self.session.set_running(self.session.running)  # A step of the old size that is under way is given up.

    def _show_verdict(self, verdict: Verdict) -> None:
        self._identified = self.session.revision, self.session.selection
        self.build_tab.show_verdict(verdict)
        self.say(verdict.text)

    def show_world(self) -> None:
        session = self.session
        self.title(f"{'• ' if self.unsaved else ''}{self.files.title} – Lifesaver Editor")
        self.step_menu.current(session.step_size.bit_length() - 1)
        self.notes_tab.show_details()
        if self._identified != (session.revision, session.selection):
            self.build_tab.show_verdict(Verdict(""))
        if session.world != self._shown_world:
            self._shown_world = session.world
            self.build_tab.show_world(session.world)
            self.board_tab.show_world(session.world)
            self.rule_label.configure(text=_rule_in_brief(session.world))

    def figures(self) -> str:
        box = self.session.selection
        return super().figures() + (f"    Selection {box.width:,}×{box.height:,}" if box else "")

    def arrow(self, across: int, down: int) -> None:
        if self.building.placer:
            self.building.nudge(across, down)
        else:
            super().arrow(across, down)

    def cancel(self) -> None:
        """One thing at a time: the run, the stamp, the selection."""
        if self.runner.busy:
            self.runner.stop()
        elif self.building.placer:
            self.take_tool(self.build_tab.tool.get())
        else:
            self.session.select(None)

    def save(self, then: Action = nothing) -> None:
        self.files.save(then)
