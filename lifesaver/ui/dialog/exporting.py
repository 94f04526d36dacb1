"""Saving the show as a picture or a clip, at the size of the screen."""

import threading
import tkinter as tk
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from pathlib import Path
from tkinter import ttk

import platformdirs

from lifesaver.errors import LifesaverError, reason
from lifesaver.hosts.ffmpeg import find_ffmpeg
from lifesaver.hosts.gpu.process import shared_gpu
from lifesaver.patterns.files import PatternFile
from lifesaver.settings.kinds import Number
from lifesaver.settings.schema import SECONDS, Settings
from lifesaver.ui.choosers import Wish, choose
from lifesaver.ui.dialog.children import monitor_boxes, run_render
from lifesaver.ui.prompts import FormPrompt, Prompt
from lifesaver.ui.toolkit import BackgroundTask, Timer, on_destroy, px, sentence

STILL_SECONDS, CLIP_SECONDS, CLIP_FPS = 8, 30, 30
PICTURES, VIDEOS = ("Pictures", ".png .jpg .jpeg .webp"), ("Videos", ".mp4 .webm")

Say = Callable[[str, str], object]


def save_still(owner: tk.Misc, settings: Settings, pattern: PatternFile | None, say: Say) -> None:
    wish = Wish("save", "Save a picture", [PICTURES], "Lifesaver.png", platformdirs.user_pictures_path())
    _save(owner, wish, settings, pattern, say, STILL_SECONDS)


def save_clip(owner: tk.Misc, settings: Settings, pattern: PatternFile | None, say: Say) -> None:
    try:
        find_ffmpeg()
    except LifesaverError as error:
        say(sentence(str(error)), "Error")
        return
    wish = Wish("save", "Save a clip", [VIDEOS], "Lifesaver.mp4", platformdirs.user_videos_path())
    length = "Seconds", CLIP_SECONDS, Number(0.1, 86_400, whole=False, units=SECONDS).parse
    save = partial(_save, owner, wish, settings, pattern, say)
    FormPrompt(owner, wish.title, "How long should the clip be?", [length], partial(owner.after_idle, save))


def _save(
    owner: tk.Misc, wish: Wish, settings: Settings, pattern: PatternFile | None, say: Say, seconds: float
) -> None:
    if not (chosen := choose(owner, wish)):
        return
    has_ending = chosen.suffix.lower() in wish.kinds[0][1].split()
    path = chosen if has_ending else chosen.with_name(chosen.name + Path(wish.name).suffix)
    options = [f"--output={path}", f"--seconds={seconds}", f"--fps={min(settings.fps, CLIP_FPS)}"]
    options += ["--force"] * has_ending  # The chooser has asked about replacing only the name that it gave.
    options += ["--renderer=gpu"] * shared_gpu(settings.renderer).works  # As in the preview.
    screen = owner.winfo_screenwidth(), owner.winfo_screenheight()

    def draw(progress: Callable[[float], object], cancelled: threading.Event) -> None:
        width, height = next((box[2:] for box in monitor_boxes()), screen)
        run_render(settings, pattern, [*options, f"--size={width}x{height}"], progress, cancelled)

    Saving(owner, path, seconds, draw, say)


class Saving(Prompt):
    """A progress bar. However it is closed, the drawing is cancelled."""

    def __init__(
        self,
        owner: tk.Misc,
        path: Path,
        seconds: float,
        draw: Callable[[Callable[[float], object], threading.Event], None],
        say: Say,
    ) -> None:
        super().__init__(owner, "Lifesaver", f"Drawing {path.name}…")
        self._path, self._say, self._drawn = path, say, 0.0
        self.progress = ttk.Progressbar(self.body, maximum=seconds, length=px(self, 340))
        self.progress.pack(fill="x")
        self.add_button("Cancel", self.destroy)
        cancelled = threading.Event()
        on_destroy(self, cancelled.set)
        self._timer = Timer(self, self._show)
        BackgroundTask(self).run(partial(draw, self._count, cancelled), self._ended)
        self._show()
        self.present(self.default_button)

    def _count(self, seconds: float) -> None:
        self._drawn += seconds

    def _show(self) -> None:
        self.progress.configure(value=self._drawn)
        self._timer.start(100)

    def _ended(self, result: Future[None]) -> None:
        self.destroy()
        if error := result.exception():
            self._say(sentence(f"not saved: {reason(error)}"), "Error")
        else:
            self._say(f"Saved to {self._path}.", "Help")
