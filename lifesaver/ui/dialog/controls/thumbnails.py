"""A picture of each look, drawn by the real show in the background."""

import tkinter as tk
from concurrent.futures import Future
from dataclasses import replace
from functools import partial

import numpy as np
from PIL import Image, ImageDraw

from lifesaver.errors import reason
from lifesaver.hosts.gpu.process import shared_gpu
from lifesaver.jit import kernels_failed, kernels_ready
from lifesaver.paint.pixels import as_rgb
from lifesaver.paint.stills.picture import picture_of
from lifesaver.paint.stills.png import png_bytes
from lifesaver.settings.layers import Preset
from lifesaver.settings.scenes import SCENE_KINDS
from lifesaver.settings.schema import SCENES, Settings
from lifesaver.show.director import Director
from lifesaver.show.program import Program
from lifesaver.system.log import log
from lifesaver.ui.toolkit import BackgroundTask, Timer, app_of, px

SMALL_SIZE, LARGE_SIZE = (100, 56), (114, 70)
ROOMY_SCREEN = (1180, 716)
OVERSAMPLING = 2  # So that a picture holds enough cells to show its character.
USUAL_ROWS = 22
DOTS = 3
GENERATIONS = 24
SEEDS_TRIED, ENOUGH_LIT = 6, 0.12


class Thumbnails:
    """Until its picture is ready, each shows dots that pulse."""

    def __init__(self, widget: tk.Misc, renderer: str) -> None:
        self._widget, self._renderer = widget, renderer
        room_across, room_down = (px(widget, side) for side in ROOMY_SCREEN)
        is_roomy = widget.winfo_screenwidth() >= room_across and widget.winfo_screenheight() >= room_down
        width, height = LARGE_SIZE if is_roomy else SMALL_SIZE
        self.size = px(widget, width), px(widget, height)
        self._known: list[tuple[Preset, tk.PhotoImage]] = []
        self.waiting: list[tuple[Preset, tk.PhotoImage]] = []
        self._placeholders = [self._placeholder(lit) for lit in range(DOTS)]
        self._pulse = 0
        self._painter, self._timer = BackgroundTask(widget), Timer(widget, self._tick)

    def of(self, preset: Preset) -> tk.PhotoImage:
        for known, photo in self._known:
            if known.values == preset.values:
                return photo
        photo = tk.PhotoImage(master=self._widget, data=self._placeholders[0])
        self._known.append((preset, photo))
        self.waiting.append((preset, photo))
        self._timer.start(100)
        return photo

    def _placeholder(self, lit: int | None) -> bytes:
        plate, dot, lit_dot = ("#3a3a3a", "#666", "#ddd") if app_of(self._widget).dark else ("#e4e4e4", "#bbb", "#555")
        width, height = (4 * side for side in self.size)
        picture = Image.new("RGB", (width, height), plate)
        for index in range(0 if lit is None else DOTS):
            x, y, radius = width / 2 + (index - 1) * height / 4, height / 2, height / 16
            box = x - radius, y - radius, x + radius, y + radius
            ImageDraw.Draw(picture).ellipse(box, lit_dot if index == lit else dot)
        return png_bytes(picture.reduce(4))

    def _tick(self) -> None:
        self._pulse = (self._pulse + 1) % DOTS
        for _, photo in self.waiting:
            photo.configure(data=self._placeholder(None) if kernels_failed() else self._placeholders[self._pulse])
        if self.waiting and not kernels_failed():
            self._paint_next()
            self._timer.start(300)

    def _paint_next(self) -> None:
        if self.waiting and kernels_ready() and not self._painter.busy:
            self._painter.run(
                partial(picture_of_look, self.waiting[0][0], *self.size, renderer=self._renderer), self._painted
            )

    def _painted(self, picture: Future[bytes]) -> None:
        preset, photo = self.waiting.pop(0)
        if error := picture.exception():
            log.error("no picture of the preset %s: %s", preset.name, reason(error), exc_info=error)
        photo.configure(data=self._placeholder(None) if error else picture.result())
        self._paint_next()


def picture_of_look(
    preset: Preset, width: int, height: int, rows: int = USUAL_ROWS, renderer: str = "software"
) -> bytes:
    """Only a look that is always in depth needs the GPU. Without one it is shown flat, as it would play."""
    settings = Settings().overlaid(preset.values)
    scenes = tuple(scene for scene in settings.scenes if SCENE_KINDS[scene].suits_thumbnails) or SCENES[:1]
    soups = tuple(soup for soup in settings.soups if soup != "bursts") or ("mirrored",)  # Bursts would be specks.
    cell_size = max(OVERSAMPLING * height // rows, 1)
    small = replace(settings, scenes=scenes, soups=soups, cells=0, overlay=(), captions=False)
    gpu = shared_gpu(renderer if settings.depth == "always" else "software")
    gpu.starting.result()
    first_seed, pictures = len(preset.title), []
    size = OVERSAMPLING * width, OVERSAMPLING * height
    for seed in range(first_seed, first_seed + SEEDS_TRIED):
        has_gpu = gpu.works  # A set cell size would keep the camera still, and so the picture flat.
        chosen = replace(small, scene_seconds=0, cell_size=None if has_gpu else cell_size)
        director = Director(Program(chosen, seed, smallest_cell=cell_size), *size)
        director.has_gpu = has_gpu
        for _ in range(GENERATIONS):
            director.advance(1 / small.speed)
        pixels = gpu.picture(director.layers(), size) if has_gpu else picture_of(director.layers(), *size)
        if pixels is None:
            return picture_of_look(preset, width, height, rows)
        pictures.append(Image.fromarray(as_rgb(pixels)))
        if _lit_share(pictures[-1]) >= ENOUGH_LIT:
            break
    return png_bytes(max(pictures, key=_lit_share).reduce(OVERSAMPLING))


def _lit_share(picture: Image.Image) -> float:
    """How much of it is not background."""
    brightness = np.asarray(picture).max(axis=-1)
    return float((abs(brightness - np.median(brightness)) > 40).mean())
