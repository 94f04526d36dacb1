"""Saving the board as a picture or as an animation."""

import math
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tkinter import filedialog

from lifesaver.editing.cancelling import Check
from lifesaver.editing.files.pictures import frames
from lifesaver.settings.kinds import Number
from lifesaver.ui.board.runner import Runner
from lifesaver.ui.board.view import BoardView
from lifesaver.ui.prompts import FormPrompt
from lifesaver.ui.waiting import Waiter

PNG_SIZE, GIF_SIZE = 2048, 720
FASTEST_GIF = 25


class Exports:
    def __init__(self, view: BoardView, runner: Runner, waiter: Waiter, say: Callable[[str], object]) -> None:
        self._view, self._runner, self._waiter, self._say = view, runner, waiter, say

    def _ask_path(self, kind: str) -> Path | None:
        ending = f".{kind.lower()}"
        name = filedialog.asksaveasfilename(parent=self._view, defaultextension=ending, filetypes=[(kind, ending)])
        return Path(name) if name else None

    def _export(self, path: Path, count: int) -> None:
        """A `count` of 1 makes a PNG."""
        from lifesaver.hosts.render import image_of, save_gif, save_png  # It loads the whole show.

        def save(check: Check) -> None:
            images = map(image_of, frames(world, look, partial(universes, check), step_size, speed, size))
            if count == 1:
                save_png(next(images), path)
            else:
                save_gif(images, math.ceil(100 / speed) / 100, path)

        session = self._runner.session
        self._runner.stop()
        speed, size = (1, PNG_SIZE) if count == 1 else (min(self._runner.speed, FASTEST_GIF), GIF_SIZE)
        world, look, step_size, universes = session.world, self._view.look, session.step_size, session.rerun(count - 1)
        self._waiter.run_cancellable(f"Exporting {path.name}…", save, lambda _: self._say(f"Exported {path.name}."))

    def png(self) -> None:
        if path := self._ask_path("PNG"):
            self._export(path, 1)

    def gif(self) -> None:
        if path := self._ask_path("GIF"):
            field = "Steps", 120, Number(2, 1000).parse
            question = "The animation starts from the board as it is now."
            FormPrompt(self._view, "Export GIF", question, [field], partial(self._export, path))
