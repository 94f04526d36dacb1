"""The real show, in miniature."""

import time
import tkinter as tk
from dataclasses import replace
from tkinter import ttk

import numpy as np

from lifesaver.paint.pixels import new_pixels
from lifesaver.settings.schema import Settings
from lifesaver.show.director import Director
from lifesaver.show.playlist import Program
from lifesaver.show.stage import Stage
from lifesaver.ui.picture import put_pixels
from lifesaver.ui.toolkit import Timer, px

SIZE = (480, 300)
AUTO_CELL = 6  # Half the size on a 1080p screen: enough cells for Life, and their form can still be seen.
MOST_FPS = 30


class Preview(ttk.Label):
    def __init__(self, parent: tk.Misc) -> None:
        self._size = px(parent, SIZE[0]), px(parent, SIZE[1])
        self.pixels = new_pixels(*self._size)
        self._photo = tk.PhotoImage(master=parent)
        put_pixels(self._photo, self.pixels)
        super().__init__(parent, image=self._photo, padding=0)
        # One seed throughout, so that a change of look is seen on the same soup.
        self._seed = int(np.random.default_rng().integers(2**32))
        self._timer = Timer(self, self._frame)
        self.director: Director | None = None

    def program_for(self, settings: Settings) -> Program:
        program = Program(settings, self._seed, smallest_cell=px(self, AUTO_CELL))
        if not settings.cells:
            return program
        # An exact count is meant for the whole screen.
        screen = Stage(settings, self.winfo_screenwidth(), self.winfo_screenheight(), "", np.random.default_rng())
        here = replace(screen, width=self._size[0], height=self._size[1], smallest_cell=program.smallest_cell)
        whole, small = (stage.layout(settings.rule.grid) for stage in (screen, here))
        count = settings.cells * small.columns * small.rows // (whole.columns * whole.rows)
        return replace(program, settings=replace(settings, cells=max(count, 1)))

    def play(self, program: Program) -> None:
        self.program, self.director = program, None
        self._timer.start(15)  # A dragged slider sends several changes for each frame.

    def pause(self) -> None:
        self._timer.cancel()

    def _frame(self) -> None:
        began, interval = time.monotonic(), 1 / min(self.program.settings.fps, MOST_FPS)
        self.director = self.director or Director(self.program, *self._size, live=True, hurried=True)
        if self.winfo_viewable() and len(self.director.frame(interval, self.pixels)):
            put_pixels(self._photo, self.pixels)
        self._timer.start(max(1000 * (began + interval - time.monotonic()), 10))
