"""Life in an icon: a tiny window that stays on top, whose taskbar icon is the live board too."""

import tkinter as tk
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from lifesaver.editing import operations
from lifesaver.editing.files.pictures import EDITOR_LOOK, BoardPicture, live_rect
from lifesaver.editing.pattern_session import BLANK, PatternSession
from lifesaver.editing.worlds import LifeWorld
from lifesaver.engine.cells import Box
from lifesaver.engine.topology import Topology
from lifesaver.errors import LifesaverError
from lifesaver.paint.camera import Camera
from lifesaver.rules.lattice import Rect
from lifesaver.settings.kinds import Number
from lifesaver.system import places
from lifesaver.system.files import write_atomically
from lifesaver.ui.about import About
from lifesaver.ui.app import App
from lifesaver.ui.board.runner import Runner
from lifesaver.ui.board.view import RIGHT_BUTTON
from lifesaver.ui.document import DocumentWindow
from lifesaver.ui.icon.beeps import beep
from lifesaver.ui.photos import put_pixels
from lifesaver.ui.prompts import FormPrompt
from lifesaver.ui.title_bar import drop_title_bar
from lifesaver.ui.toolkit import Timer, px

if TYPE_CHECKING:
    from lifesaver.ui.editor.window import Editor

SIDE = 32
SPEED = 5
DRAG_PIXELS = 4
LOOK = replace(EDITOR_LOOK, trails=0.5)


class Icon(tk.Label):
    def __init__(self, app: App, sound: bool | None = None) -> None:
        """Without a word on `sound`, it is as the menu last left it."""
        self._area = Box(0, 0, SIDE * px(app, 3), SIDE * px(app, 3))
        self._photo = tk.PhotoImage(master=app, width=self._area.width, height=self._area.height)
        self._taskbar = tk.PhotoImage(master=app)
        super().__init__(app, image=self._photo, borderwidth=0, background="black", cursor="hand2")
        self._app, self._count = app, SIDE * SIDE * 35 // 100
        world = LifeWorld(topology=Topology.torus(SIDE, SIDE))
        self.session = PatternSession(world, operations.scattered(world.fill_box, self._count, world.rule))
        self.runner = Runner(app, self.session, SPEED)
        self.editor: Editor | None = None
        self._pictured_load = 0
        self._shown = world.whole_board
        self._was_running = self._dragging = False
        self._mute_marker = places.user_data() / "icon-is-silent"
        self._sound = tk.BooleanVar(self, not self._mute_marker.exists() if sound is None else sound)
        self._wrap = tk.BooleanVar(self)
        self.menu = self._build_menu()

        self.pack()
        self.bind("<ButtonPress-1>", self._pressed)
        self.bind("<B1-Motion>", self._dragged)
        self.bind("<ButtonRelease-1>", lambda _: None if self._dragging else self._toggle())
        self.bind(f"<Button-{RIGHT_BUTTON}>", lambda event: self.menu.tk_popup(event.x_root, event.y_root))
        app.bind("<space>", lambda event: self._toggle() if event.widget is app else None)
        app.bind("<Shift-F10>", lambda _: self.menu.tk_popup(self.winfo_rootx(), self.winfo_rooty()))
        app.title("Life")
        app.resizable(False, False)
        app.attributes("-topmost", True)
        app.protocol("WM_DELETE_WINDOW", app.quit_after_keeping_work)
        drop_title_bar(app)
        restack = Timer(self, self._restack)
        for event in "<Map>", "<Unmap>", "<Destroy>":
            app.bind_class("Lifesaver", event, lambda e: None if e.widget is app else restack.start(0), add=True)
        self.session.listeners.append(self._changed)
        self._changed()

    def _build_menu(self) -> tk.Menu:
        menu = tk.Menu(self, tearoff=False)
        menu.add_command(label="Info", command=lambda: About(self))
        menu.add_command(label="Edit", command=self._edit)
        menu.add_command(label="Number…", command=self._ask_number)
        menu.add_command(label="Reset", command=self._reset)
        menu.add_checkbutton(label="Wrap", variable=self._wrap, command=self._set_wrap)
        menu.add_checkbutton(label="Sound", variable=self._sound, command=self._remember_sound)
        menu.add_separator()
        menu.add_command(label="Start", command=self._toggle)
        self._start_entry = menu.index("end") or 0
        menu.add_command(label="Quit", command=self._app.quit_after_keeping_work)
        return menu

    def _pressed(self, event: "tk.Event[tk.Label]") -> None:
        _, x, y = self._app.geometry().split("+")
        self._grip, self._dragging = (event.x_root, event.y_root, int(x), int(y)), False

    def _dragged(self, event: "tk.Event[tk.Label]") -> None:
        start_x, start_y, x, y = self._grip
        dx, dy = event.x_root - start_x, event.y_root - start_y
        self._dragging |= max(abs(dx), abs(dy)) > DRAG_PIXELS
        if self._dragging:
            self._app.geometry(f"+{x + dx}+{y + dy}")

    def _restack(self) -> None:
        """While an editor or a lab is in view the icon gives way, or it would cover their dialogs and choosers."""
        windows = [each for each in self._app.winfo_children() if isinstance(each, DocumentWindow)]
        shown = [window for window in windows if window.winfo_viewable()]
        was_on_top = self._app.attributes("-topmost")
        self._app.attributes("-topmost", not shown)
        if shown and was_on_top:
            shown[-1].lift()

    @property
    def _open_editor(self) -> "Editor | None":
        return self.editor if self.editor and self.editor.winfo_exists() else None

    @property
    def _is_free(self) -> bool:
        """While the editor works on the board in the background, it must stand still."""
        return not (self._open_editor and self._open_editor.is_waiting)

    def _toggle(self) -> None:
        if self._is_free:
            self.runner.toggle()

    def _changed(self) -> None:
        running = self.session.running
        if running != self._was_running:
            self._was_running = running
            self.menu.entryconfigure(self._start_entry, label="Stop" if running else "Start")
            if self._sound.get():
                beep(starting=running)
        topology = self.session.world.topology
        self._wrap.set(bool(topology and topology.wraps))
        self._draw()

    def _draw(self) -> None:
        session, shown = self.session, self._rect_to_show()
        if (session.loads, shown) != (self._pictured_load, self._shown):
            self._pictured_load, self._shown = session.loads, shown
            self._picture = BoardPicture(session.world, LOOK, Camera.fitting(shown, self._area), self._area)
        self._picture.observe(session.universe, session.step_size)
        pixels = self._picture.draw(self.runner.interval if session.running else 0, self.runner.speed)
        put_pixels(self._photo, pixels)
        step = self._area.width // SIDE
        put_pixels(self._taskbar, pixels[step // 2 :: step, step // 2 :: step].copy())
        self._app.iconphoto(False, self._taskbar)

    def _rect_to_show(self) -> Rect:
        """The whole board. If the editor has taken its edges away, the view grows with the pattern."""
        world = self.session.world
        live = live_rect(world.lattice, self.session.universe)
        if (world.topology and world.topology.finite) or not live:
            return world.whole_board
        if self.session.loads == self._pictured_load and self._shown.union(live) == self._shown:
            return self._shown
        return live.grown(max(live.width, live.height, SIDE) // 4)

    def _reset(self) -> None:
        """The editor first gets to keep its work, and its file is then left alone."""

        def reset() -> None:
            world = self.session.world
            if editor:
                editor.files.forget_file()
            cells = operations.scattered(world.fill_box, self._count, world.rule)
            self.session.open(replace(BLANK, rule=world.rule, topology=world.topology), cells)

        if not (editor := self._open_editor):
            reset()
        elif self._is_free:
            editor.after_keeping_work(reset)

    def _ask_number(self) -> None:
        def take(count: int) -> None:
            self._count = count
            self.after_idle(self._reset)  # Once the form has gone, since this may ask a question of its own.

        field = "Cells", self._count, Number(0, self.session.world.fill_box.area).parse
        FormPrompt(self, "Number", "How many cells should a new board start with?", [field], take)

    def _set_wrap(self) -> None:
        session, wraps = self.session, self._wrap.get()
        if not self._is_free:
            self._changed()
            return
        running, unsaved = session.running, session.unsaved
        self._was_running = False  # It goes straight on, so this stop is not one to be heard.
        session.set_world(session.world.rule, session.with_wrap(wraps))
        if not unsaved and not self._open_editor:
            session.mark_saved()
        self._was_running = running
        if running:
            self.runner.toggle()

    def _remember_sound(self) -> None:
        with suppress(OSError, LifesaverError):  # It still holds for this run.
            if self._sound.get():
                self._mute_marker.unlink()
            else:
                write_atomically(self._mute_marker, b"")

    def _edit(self) -> None:
        from lifesaver.ui.editor.window import Editor  # Most icons are never edited.

        editor = self._open_editor
        if not editor:
            editor = self.editor = Editor(self._app, self.runner)
            editor.view.fit(whole=True)
        editor.deiconify()
        editor.lift()
