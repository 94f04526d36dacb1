"""The canvas that shows a session's board. It zooms and pans; what the buttons do is up to its tool."""

import sys
import tkinter as tk
from collections.abc import Callable
from typing import TypeAlias

from lifesaver.editing import navigation
from lifesaver.editing.files.pictures import EDITOR_LOOK, BoardPicture, live_rect
from lifesaver.engine.cells import Box
from lifesaver.paint.camera import Camera
from lifesaver.paint.pixels import new_pixels
from lifesaver.rules.lattice import Cell, Lattice, Point, Rect
from lifesaver.ui.board.runner import Runner
from lifesaver.ui.board.tools import Pointer, Tool
from lifesaver.ui.board.wheel import Wheel
from lifesaver.ui.photos import put_changes
from lifesaver.ui.toolkit import Timer, px

# Tk before 8.7 numbers a Mac's buttons differently.
RIGHT_BUTTON, MIDDLE_BUTTON = (2, 3) if sys.platform == "darwin" and tk.TkVersion < 8.7 else (3, 2)
SHIFT = 1
OUTLINE_COLOR = "#7dffb0"
FURTHEST_OUTLINE = 20_000  # Pixels. X11 cannot draw beyond 16 bits.

Event: TypeAlias = "tk.Event[tk.Canvas]"


class BoardView(tk.Canvas):
    """The view sends <<Drawn>> after each picture, and <<Pointed>> when `pointed` changes."""

    def __init__(self, parent: tk.Misc, runner: Runner) -> None:
        super().__init__(parent, width=px(parent, 780), height=px(parent, 456), highlightthickness=0)
        self.configure(background="black", takefocus=True)
        self._runner, self.session = runner, runner.session
        self.tool = Tool()
        self.is_locked: Callable[[], bool] = lambda: False  # Whether the mouse may only pan.
        self.marked: Callable[[], Box | None] = lambda: None  # What to outline where the tool has nothing.
        self.look, self.lines = EDITOR_LOOK, True
        self.area = Box(0, 0, self.winfo_reqwidth(), self.winfo_reqheight())
        self.camera = Camera(0, 0, 12)
        self.pointed: Cell | None = None
        self._picture: BoardPicture | None = None
        self._picture_key: object = None
        self._drawn_generation, self._drawn_camera = 0, self.camera
        self._drawn_scene: object = None
        self._palette_over = self.camera.view(self.area)
        self.pixels = new_pixels(0, 0)  # What the photo shows.
        self.photo = tk.PhotoImage(master=self)
        self.create_image(0, 0, image=self.photo, anchor="nw")
        self._redraw = Timer(self, self._draw)
        self._following = False
        self._grip: Point | None = None  # The pixel at which a pan last was.
        self._button: int | None = None

        self.bind("<Configure>", self._resized)
        for button in 1, 2, 3:
            self.bind(f"<ButtonPress-{button}>", self._pressed)
            self.bind(f"<ButtonRelease-{button}>", self._released)
        self.bind("<Motion>", self._moved)
        self.bind("<Leave>", lambda _: self._point_at(None))
        Wheel(self, self.zoom)

    @property
    def lattice(self) -> Lattice:
        lattice: Lattice = self.session.world.lattice
        return lattice

    def use(self, tool: Tool) -> None:
        self.tool = tool
        self.configure(cursor=tool.cursor)
        self.refresh()

    def middle_of(self, cell: Cell) -> Point:
        """The pixel in the middle of a cell."""
        return self.camera.aligned(self.area).pixel_of(self.lattice.center(*cell), self.area)

    @property
    def middle_cell(self) -> Cell:
        return self.lattice.cell_at((self.camera.x, self.camera.y))

    # The mouse

    def _pointer(self, event: Event) -> Pointer:
        point = self.camera.aligned(self.area).point_at((event.x + 0.5, event.y + 0.5), self.area)
        return Pointer(self.lattice, point, self.camera.zoom, self._button == RIGHT_BUTTON)

    def _pressed(self, event: Event) -> None:
        self.focus_set()
        self._button = event.num
        must_wait = self._runner.busy or self.is_locked()
        asks_to_pan = event.num == MIDDLE_BUTTON or int(event.state) & SHIFT
        self._grip = (event.x, event.y) if asks_to_pan or self.tool.pans or must_wait else None
        if not self._grip:
            self.tool.press(self._pointer(event))
            self.refresh()

    def _moved(self, event: Event) -> None:
        if self._grip:
            (x, y), self._grip = self._grip, (event.x, event.y)
            self.pan(x - event.x, y - event.y)
        elif self._button:
            self.tool.drag(self._pointer(event))
            self.refresh()
        elif self.tool.hover(self._pointer(event)):
            self.refresh()
        self._point_at(self._pointer(event).cell)

    def _released(self, event: Event) -> None:
        pointer, was_tools = self._pointer(event), self._button and not self._grip
        self._button = self._grip = None
        if was_tools:
            self.refresh()
            self.tool.release(pointer)

    def _point_at(self, cell: Cell | None) -> None:
        if cell != self.pointed:
            self.pointed = cell
            self.event_generate("<<Pointed>>")

    # The camera

    def _resized(self, event: Event) -> None:
        self.area = Box(0, 0, event.width, event.height)
        self.refresh()

    def move(self, camera: Camera) -> None:
        self.camera, self._following = camera, False
        self.refresh()

    def zoom(self, steps: int, about: Point | None = None) -> None:
        point = self.camera.point_at(about, self.area) if about else (self.camera.x, self.camera.y)
        self.move(navigation.zoomed(self.camera, steps, point))

    def pan(self, across: float, down: float) -> None:
        """By so many pixels."""
        self.move(self.camera.moved(across / self.camera.zoom, down / self.camera.zoom))

    def shows(self, rect: Rect) -> bool:
        return navigation.shows(self.camera, self.area, rect)

    def show(self, rect: Rect) -> None:
        self.move(navigation.fitted(rect.grown(1), self.area, largest=px(self, 24)))

    def fit(self, *, whole: bool = False) -> None:
        """The pattern, or the whole board if it is empty."""
        live = None if whole else live_rect(self.lattice, self.session.universe)
        self.show(live.grown(3) if live else self.session.world.whole_board)

    def _follow(self, *, has_run: bool) -> None:
        """A running pattern that was all in view stays so. One that the user has zoomed into is left alone."""
        live = live_rect(self.lattice, self.session.universe)
        if live and has_run and self._following and not self.shows(live):
            roomy = live.grown(max(live.width, live.height) / 8 + 1)
            self.camera = navigation.fitted(roomy, self.area, largest=self.camera.zoom)
        self._following = bool(live and self.shows(live))

    # Drawing

    def refresh(self) -> None:
        """Several changes between two frames make one picture."""
        self._redraw.start_unless_pending(1)

    def _draw(self) -> None:
        session = self.session
        generations = session.generation - self._drawn_generation
        self._drawn_generation = session.generation
        self._follow(has_run=generations != 0)
        is_new = self._renew_picture()
        assert self._picture
        floating, lifted = self.tool.floating(), self.tool.lifted()
        scene = session.running, floating, lifted, self.camera
        if is_new or generations:
            self._picture.observe(session.universe, max(generations, 1))
        if is_new or generations or scene != self._drawn_scene:
            seconds = self._runner.interval if session.running else 0
            pixels = self._picture.draw(seconds, self._runner.speed, floating, lifted, erasing=self.tool.erasing)
            put_changes(self.photo, pixels, self.pixels)
            self.pixels, self._drawn_scene = pixels.copy(), scene
        self.delete("outline")
        if box := self.tool.outline() or self.marked():
            self._draw_outline(box)
        self.event_generate("<<Drawn>>")

    def _renew_picture(self) -> bool:
        """Pan the picture if that is enough, and else make a new one. Returns whether it is new."""
        camera, drawn, self._drawn_camera = self.camera, self._drawn_camera, self.camera
        if camera.zoom != drawn.zoom:  # Only then do the colors shift, so that what fills the view has them all.
            self._palette_over = camera.view(self.area)
        key = self.session.loads, camera.zoom, self.area, self.look, self.lines
        if self._picture and key == self._picture_key:
            if camera != drawn:
                self._picture.pan_to(camera)
            return False
        self._picture_key = key
        self._picture = BoardPicture(
            self.session.world, self.look, camera, self.area, lines=self.lines, palette_over=self._palette_over
        )
        return True

    def _draw_outline(self, box: Box) -> None:
        camera = self.camera.aligned(self.area)
        reach = FURTHEST_OUTLINE / camera.zoom
        near = self.lattice.cells_under(self.lattice.drawn_within(Rect(camera.x, camera.y, 0, 0).grown(reach / 2)))
        if not (seen := box.overlap(near)):
            return
        edges = (seen.left, seen.top), (seen.right, seen.top), (seen.right, seen.bottom), (seen.left, seen.bottom)
        corners = [camera.pixel_of(self.lattice.center(x - 0.5, y - 0.5), self.area) for x, y in edges]
        self.create_polygon(corners, fill="", outline=OUTLINE_COLOR, width=px(self, 2), tags="outline")
