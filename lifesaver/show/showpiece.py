"""One pattern, by its own rule and without aging, framed to suit the screen and introduced by a caption."""

import math

import numpy as np

from lifesaver.engine.cells import Cells
from lifesaver.engine.cycles import Status
from lifesaver.errors import LifesaverError
from lifesaver.paint import terrain
from lifesaver.paint.layout import hex_board_box, upright
from lifesaver.paint.painter import Painter
from lifesaver.paint.pixels import Damage, Pixels
from lifesaver.patterns.pattern import Pattern
from lifesaver.show.caption import Caption
from lifesaver.show.framing import frame, rehearse, turned
from lifesaver.show.stage import Pacer, Stage

REPEATING_SECONDS = (18.0, 26.0)
GROWING_SECONDS = 40.0
SHORTEST_SECONDS = 16.0
LONGEST_REHEARSAL = 3000
FROZEN_SECONDS = 4.0
LARGEST_BOARD = 2**25  # Cells. A larger one would cost too much to leave running.
TERRAIN_PULL = 0.25  # A traveler takes on the colors of the places that it passes.


class Showpiece:
    def __init__(
        self,
        stage: Stage,
        pattern: Pattern,
        *,
        pace: float = 1,
        repeats: bool | None = None,
        alone: bool = False,
    ) -> None:
        """`repeats` is found by trial if it is not known. Shown `alone`, a pattern runs as long as it can."""
        check_showable(pattern)
        settings = stage.settings
        speed = settings.speed * pace
        short_run = stage.random.uniform(*REPEATING_SECONDS)

        def generations_in(seconds: float) -> int:
            return min(math.ceil(min(seconds, settings.scene_seconds or seconds) * speed), LONGEST_REHEARSAL)

        rehearsal = rehearse(pattern, generations_in(short_run if repeats else GROWING_SECONDS))
        if repeats is None and rehearsal.repeats and not alone:
            rehearsal, repeats = rehearse(pattern, generations_in(short_run)), True
        if not alone:
            pattern, rehearsal = turned(pattern, rehearsal, stage)
        self.framing = frame(rehearsal, stage, pattern.rule.grid)

        self._longest = settings.scene_seconds or math.inf
        if not alone:
            planned = max(self.framing.generations / speed, SHORTEST_SECONDS)
            self._longest = min(self._longest, planned, short_run if repeats else GROWING_SECONDS)
            speed = min(speed, self.framing.generations / self._longest)

        self.title, self.colony = pattern.name, pattern.colony()
        layout, look = self.framing.layout, stage.look()
        tints = terrain.sweep(stage.random, layout.columns, layout.rows, self.framing.action)
        self._painter = Painter(layout, look, pattern.rule.grid, tints, pull=TERRAIN_PULL)
        self._shown = self.shown_cells()
        self._painter.observe(self._shown)
        self._caption = Caption(stage, pattern.name, pattern.author, look.background)
        self._pacer = Pacer(speed, look)
        self._seconds = self._frozen_seconds = 0.0
        self._frozen = False

    def shown_cells(self) -> Cells:
        view, shrink, layout = self.framing.view, self.framing.shrink, self.framing.layout
        if layout.tile.hexagonal:
            cells = upright(self.colony.cells(hex_board_box(view)), view.height)
        else:
            cells = self.colony.cells(view)
        if shrink == 1:
            return cells
        rows = cells.reshape(layout.rows, shrink, -1).max(axis=1)
        return np.asarray(np.maximum.reduce([rows[:, i::shrink] for i in range(shrink)]))

    @property
    def _board_cells(self) -> int:
        return self.colony.frame.width * self.colony.frame.height

    @property
    def over(self) -> bool:
        spent = self._frozen_seconds >= FROZEN_SECONDS or self._board_cells > 2 * LARGEST_BOARD
        return spent or self._seconds >= self._longest

    def advance(self, seconds: float) -> None:
        self._seconds += seconds
        if generations := self._pacer.due(seconds, self._board_cells):
            self.colony.step(generations)
            before, self._shown = self._shown, self.shown_cells()
            # An oscillator looks frozen too when a frame holds whole periods of it.
            self._frozen = np.array_equal(before, self._shown) and self.colony.status is not Status.PERIODIC
            self._painter.observe(self._shown)
        self._frozen_seconds = self._frozen_seconds + seconds if self._frozen else 0
        self._painter.advance(seconds, self._pacer.speed)

    def paint(self, pixels: Pixels) -> Damage:
        lifted = self._caption.lift(pixels)
        painted = self._painter.paint(pixels)
        laid = self._caption.lay(pixels, self._seconds)
        return np.concatenate([painted, lifted, laid]) if len(lifted) or len(laid) else painted


def check_showable(pattern: Pattern) -> None:
    box = pattern.bounds or pattern.trimmed().box
    if not pattern.population:
        raise LifesaverError("it has no live cells")
    if box.width * box.height > LARGEST_BOARD:
        raise LifesaverError(
            f"its size of {box.width:,}×{box.height:,} is past the limit of 2^25 cells for a pattern on screen"
        )
