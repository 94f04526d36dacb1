"""What the editor and the lab share: the board, running it, its past, and its status line."""

import math
import tkinter as tk
from functools import partial
from tkinter import ttk

from lifesaver.editing.navigation import scale_in_words
from lifesaver.settings.generations import parse_generations
from lifesaver.ui.about import About
from lifesaver.ui.board.chart import Chart, figure
from lifesaver.ui.board.commands import Commands
from lifesaver.ui.board.exports import Exports
from lifesaver.ui.board.runner import Runner
from lifesaver.ui.board.view import BoardView
from lifesaver.ui.document import DocumentWindow
from lifesaver.ui.prompts import Action, FormPrompt
from lifesaver.ui.toolkit import ARROWS, Timer, center, on_destroy, px
from lifesaver.ui.waiting import Waiter

SPEEDS = (0.5, 1, 2, 3, 5, 7, 10, 15, 20, 30, 60, 120, 300, 1000)
PAN_PIXELS = 60
FRAME_HEIGHT = 90  # Of the title bar, the menu and a taskbar.
READOUT_MILLISECONDS = 100


class BoardWindow(DocumentWindow):
    """Subclasses fill `side`, `toolbar` and the menus, and say how to `save`."""

    def __init__(self, owner: tk.Misc, runner: Runner) -> None:
        super().__init__(owner)
        self.withdraw()
        self.runner, self.session = runner, runner.session
        self.waiter = Waiter(self, before=runner.stop)  # So that the work may read the session.
        self.commands = Commands(self, is_ready=lambda: not self.is_waiting)
        self._readout = Timer(self, self._show_state)
        self._notice = ""

        body = ttk.Frame(self, padding=px(self, 10))
        body.pack(fill="both", expand=True)
        self._build_status_lines(body)
        self.side = ttk.Frame(body)
        self.side.pack(side="right", fill="y", padx=(px(self, 12), 0))
        self.view, self.chart = BoardView(body, runner), Chart(body, runner)
        self.toolbar = ttk.Frame(body)
        self.toolbar.pack(fill="x", pady=(0, px(self, 8)))
        self._fill_toolbar()
        self.chart.pack(side="bottom", fill="x", pady=(px(self, 6), 0))
        self.view.pack(fill="both", expand=True)
        self.view.is_locked = lambda: self.is_waiting
        for event in "<<Pointed>>", "<<Drawn>>":
            self.view.bind(event, lambda _: self._show_place(), add=True)

        self.minsize(px(self, 980), px(self, 500))
        self.session.listeners.append(self.changed)
        on_destroy(self, partial(self.session.listeners.remove, self.changed))

    def _build_status_lines(self, parent: tk.Misc) -> None:
        self.message = ttk.Label(parent, style="Help.TLabel", width=1)
        self.message.pack(side="bottom", fill="x")
        line = ttk.Frame(parent)
        line.pack(side="bottom", fill="x", pady=(px(self, 6), 0))
        self.place_label = ttk.Label(line, style="Help.TLabel")
        self.place_label.pack(side="right")
        self.status = ttk.Label(line, width=1)
        self.status.pack(side="left", fill="x", expand=True)

    def _fill_toolbar(self) -> None:
        bar, gap = self.toolbar, px(self, 4)
        self.start = self.button(bar, "Start", "Start or stop")
        self.start.configure(style="Accent.TButton", width=6)
        for button in self.start, self.button(bar, "Back", "Step back"), self.button(bar, "Step"):
            button.pack(side="left", padx=(0, gap))
        for title, command in ("Fit", "Fit"), ("+", "Zoom in"), ("−", "Zoom out"), ("Redo", "Redo"), ("Undo", "Undo"):
            self.button(bar, title, command).pack(side="right", padx=(gap, 0))
        self._speed = tk.DoubleVar(self)
        slider = ttk.Scale(bar, to=len(SPEEDS) - 1, variable=self._speed, length=px(self, 80))
        slider.configure(command=lambda _: self._faster(0))
        slider.pack(side="left", padx=gap)
        self._speed_label = ttk.Label(bar, style="Help.TLabel", width=7)
        self._speed_label.pack(side="left")

    def button(self, parent: tk.Misc, title: str, command: str | None = None) -> ttk.Button:
        """The button gives the keys back to the board, so that Space goes on starting and stopping."""

        def run() -> None:
            self.view.focus_set()
            self.commands.actions[command or title.removesuffix("…")]()

        return ttk.Button(parent, text=title, command=run, width=-2)

    def add_file_commands(self) -> None:
        exports = Exports(self.view, self.runner, self.waiter, self.say)
        self.commands.add("File", "Export PNG…", "Ctrl+E", exports.png, gap=True)
        self.commands.add("File", "Export GIF…", "Ctrl+Shift+E", exports.gif)
        self.commands.add("File", "Close", "Ctrl+W", self.close, gap=True)
        self.commands.add("Edit", "Undo", "Ctrl+Z", self.session.undo, "Z")
        self.commands.add("Edit", "Redo", "Ctrl+Y", self.session.redo, "Ctrl+Shift+Z", "Shift+Z")

    def add_run_and_view_commands(self) -> None:
        add, view, runner, typed = self.commands.add, self.view, self.runner, self.after_applying_typed
        add("Run", "Start or stop", "Space", typed(runner.toggle))
        add("Run", "Step", ".", typed(runner.step))
        view.bind("<Tab>", self._tab_pressed)
        view.bind("<Shift-Tab>", lambda _: None)  # It still leads the keyboard away from the board.
        add("Run", "Step back", ",", lambda: runner.go_to(self.session.generation - self.session.step_size))
        add("Run", "Back to the start", "Home", lambda: runner.go_to(self.session.history.earliest))
        add("Run", "Go to generation…", "J", typed(self._ask_generation))
        add("Run", "Faster", "]", partial(self._faster, 1), gap=True)
        add("Run", "Slower", "[", partial(self._faster, -1))
        self.commands.bind("Escape", self.cancel)
        add("View", "Zoom in", "+", partial(view.zoom, 1), "=")
        add("View", "Zoom out", "-", partial(view.zoom, -1))
        add("View", "Fit", "F", view.fit)
        add("View", "Whole board", "Shift+F", partial(view.fit, whole=True))
        add("View", "Grid lines", "G", self._toggle_lines, "L", gap=True)
        for key, direction in ARROWS.items():
            add("View", f"Pan {key.lower()}", key, partial(self.arrow, *direction), gap=key == "Left")

    def present(self) -> None:
        self.commands.add("Help", "About", "F1", partial(About, self))
        self.set_speed(self.runner.speed)
        self.changed()
        self.update_idletasks()
        width = min(self.winfo_reqwidth(), self.winfo_screenwidth())
        height = min(self.winfo_reqheight(), self.winfo_screenheight() - px(self, FRAME_HEIGHT))
        center(self, size=(width, height))
        self.view.focus_force()

    # What subclasses add to

    def show_world(self) -> None:
        """Bring the side panel and the title into step with the session."""

    def after_applying_typed(self, action: Action) -> Action:
        """The action, which first takes what is typed in the side panel."""
        return action

    def drop_typed(self) -> None:
        """Forget what is typed in the side panel and not yet applied."""

    def figures(self) -> str:
        session = self.session
        return f"Generation {figure(session.generation)}    Population {figure(session.universe.population)}"

    def arrow(self, across: int, down: int) -> None:
        self.view.pan(across * px(self, PAN_PIXELS), down * px(self, PAN_PIXELS))

    def cancel(self) -> None:
        self.runner.stop()

    # The status lines

    def changed(self) -> None:
        self.view.refresh()
        if self.runner.busy:  # Text and chart cost more than the board does.
            self._readout.start_unless_pending(READOUT_MILLISECONDS)
        else:
            self._show_state()

    def say(self, text: str) -> None:
        """The text stays until the next change."""
        self._notice = text
        self._show_state()

    def _show_state(self) -> None:
        self._readout.cancel()
        self.status.configure(text=f"{self.figures()}    {self.session.status.capitalize()}")
        self.start.configure(text="Stop" if self.runner.busy else "Start")
        self.message.configure(text=self._notice or self._hint())
        self._notice = ""
        self.chart.refresh()
        self.show_world()

    def _hint(self) -> str:
        if self.session.running:
            return "Stop it to draw. A drag pans."
        if self.session.target is not None:
            return f"Going to generation {figure(self.session.target)}. Escape or Stop cancels."
        return self.view.tool.hint

    def _show_place(self) -> None:
        scale, cell = scale_in_words(self.view.camera.zoom), self.view.pointed
        self.place_label.configure(text=f"x {figure(cell[0])}   y {figure(cell[1])}      {scale}" if cell else scale)

    # Commands

    @property
    def is_waiting(self) -> bool:
        return self.waiter.busy

    def set_speed(self, speed: float) -> None:
        nearest = min(SPEEDS, key=lambda each: abs(math.log(each / speed)))
        self._speed.set(SPEEDS.index(nearest))
        self._speed_label.configure(text=f"{speed:,.4g}/s")
        self.runner.set_speed(speed)

    def _faster(self, steps: int) -> None:
        index = round(self._speed.get()) + steps
        self.set_speed(SPEEDS[min(max(index, 0), len(SPEEDS) - 1)])

    def _tab_pressed(self, _: object) -> str:
        self.commands.actions["Step"]()
        return "break"

    def _toggle_lines(self) -> None:
        self.view.lines = not self.view.lines
        self.view.refresh()

    def _ask_generation(self) -> None:
        self.runner.stop()
        field = "Generation", self.session.generation, parse_generations
        question = "Forward or back. You may write 5000, 1e9 or 2^40."
        FormPrompt(self, "Go to generation", question, [field], self.runner.go_to)

    @property
    def unsaved(self) -> bool:
        return self.session.unsaved

    def after_keeping_work(self, action: Action) -> None:
        if self.unsaved:
            self.runner.stop()
        super().after_keeping_work(action)
