"""The real show, in miniature."""

import time
import tkinter as tk
from concurrent.futures import Future
from dataclasses import replace
from functools import partial

import numpy as np

from lifesaver.hosts.gpu.process import shared_gpu
from lifesaver.paint.pixels import Pixels, new_pixels
from lifesaver.paint.software.canvas import SoftwareCanvas
from lifesaver.settings.schema import Settings
from lifesaver.show.context import SceneContext
from lifesaver.show.director import Director
from lifesaver.show.program import Program
from lifesaver.show.scene import SceneMaker, SkipEntry
from lifesaver.system.background import in_background
from lifesaver.ui.photos import put_pixels
from lifesaver.ui.toolkit import BackgroundTask, Timer, px

SHAPE = 10 / 16
AUTO_CELL = 4  # Enough cells for Life, and their form can still be seen.
MOST_FPS = 30
GPU_PATIENCE = 1.5  # Seconds. So long it stays dark for a GPU that is starting, rather than open on a flat scene.


class Preview(tk.Canvas):
    """The preview takes the width that it is given, and the height that goes with that."""

    def __init__(self, parent: tk.Misc) -> None:
        super().__init__(parent, width=1, height=1, background="black", highlightthickness=0, takefocus=0)
        self._photo = tk.PhotoImage(master=self)
        self.create_image(0, 0, image=self._photo, anchor="nw")
        self._canvas = SoftwareCanvas(new_pixels(1, 1))
        # One seed throughout, so that a change of look is seen on the same soup.
        self._seed = int(np.random.default_rng().integers(2**32))
        self._timer = Timer(self, self._frame)
        self._gpu_picture = BackgroundTask(self)
        self._opened = time.monotonic()
        self._is_paused = self._shows_gpu_picture = False
        self.director: Director | None = None
        self.bind("<Configure>", self._resized)

    def play(self, settings: Settings, only: SceneMaker | None = None, opening: str | None = None) -> None:
        """`opening` is a kind of scene to show once, before the rest."""
        self._settings, self._only, self._opening = settings, only, opening
        self.director = None
        self._timer.start(15)  # A dragged slider sends several changes for each frame.

    def pause(self) -> None:
        self._timer.cancel()

    def skip(self) -> None:
        """On to the next scene, which ends a pause."""
        self._is_paused = False
        if self.director:
            self.director.skip()

    def set_paused(self, paused: bool) -> None:
        self._is_paused = paused

    @property
    def skip_entry(self) -> SkipEntry | None:
        """What would leave the scene that is playing out of the show."""
        return self.director.scene.skip_entry if self.director and self.director.scene else None

    def _resized(self, event: "tk.Event[tk.Canvas]") -> None:
        height = max(round(event.width * SHAPE), 1)
        if self._canvas.pixels.shape != (height, event.width):
            self.configure(height=height)
            self._canvas, self.director = SoftwareCanvas(new_pixels(event.width, height)), None

    def _program(self) -> Program:
        settings = replace(self._settings, cells=self._scaled_count())
        if self._opening:
            settings = replace(settings, scenes=(self._opening,))
        return Program(settings, self._seed, only=self._only, smallest_cell=px(self, AUTO_CELL), worker=in_background)

    def _scaled_count(self) -> int:
        """An exact count of cells is meant for the whole screen."""
        settings, (height, width) = self._settings, self._canvas.pixels.shape
        if not settings.cells:
            return 0
        screen = SceneContext(
            settings, self.winfo_screenwidth(), self.winfo_screenheight(), "", np.random.default_rng()
        )
        here = replace(screen, width=width, height=height, smallest_cell=px(self, AUTO_CELL))
        whole, small = (context.area.area / context.cell_size**2 for context in (screen, here))
        return max(round(settings.cells * small / whole), 1)

    def _frame(self) -> None:
        began, interval = time.monotonic(), 1 / min(self._settings.fps, MOST_FPS)
        is_waiting = not shared_gpu(self._settings.renderer).starting.done() and began < self._opened + GPU_PATIENCE
        if self._gpu_picture.busy or is_waiting:
            self._timer.start(10)
            return
        if self.winfo_viewable():
            self._draw(interval)
        self._timer.start(max(1000 * (began + interval - time.monotonic()), 10))

    def _draw(self, seconds: float) -> None:
        if self._opening and self.director and self.director.scene and self.director.scene.over:
            self._opening, self.director = None, None
        height, width = self._canvas.pixels.shape
        self.director = self.director or Director(self._program(), width, height, live=True)
        gpu = shared_gpu(self._settings.renderer)
        self.director.has_gpu, self.director.paused = gpu.works, self._is_paused
        layers = self.director.frame(seconds)
        if self.director.has_gpu:
            self._gpu_picture.run(partial(gpu.picture, layers, (width, height)), self._show_gpu_picture)
        elif len(self._canvas.draw(layers)) or self._shows_gpu_picture:
            self._shows_gpu_picture = False
            put_pixels(self._photo, self._canvas.pixels)

    def _show_gpu_picture(self, picture: Future[Pixels | None]) -> None:
        if (pixels := picture.result()) is not None:
            self._shows_gpu_picture = True
            put_pixels(self._photo, pixels)
