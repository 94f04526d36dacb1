"""One pattern, by its own rule and without aging, framed to suit the screen and introduced by a caption."""

import math
from dataclasses import dataclass

import numpy as np

from lifesaver.engine.cells import Cells
from lifesaver.engine.cycles import Status
from lifesaver.engine.territory import upright
from lifesaver.errors import LifesaverError
from lifesaver.paint import terrain
from lifesaver.paint.layout import hex_board_box
from lifesaver.paint.legend import painter_for
from lifesaver.paint.pixels import Damage, Pixels
from lifesaver.patterns.pattern import Pattern
from lifesaver.show.caption import Caption
from lifesaver.show.framing import Rehearsal, cost_of, frame, rehearse, turned
from lifesaver.show.stage import Pacer, Stage

SHORTEST_SECONDS = 16.0
LONGEST_REHEARSAL = 3000
FROZEN_SECONDS = 4.0
LARGEST_BOARD = 2**25  # Cells. A larger one would cost too much to leave running.
TERRAIN_PULL = 0.25  # A traveler takes on the colors of the places that it passes.


@dataclass(frozen=True)
class Staging:
    """How a kind of pattern is shown."""

    seconds: float
    framed: float = 1  # The part of its run that must stay in view.
    strays: float = 0.03


REPEATING, GROWING = Staging(22), Staging(32)
STAGING = {
    "oscillator": REPEATING,
    "spaceship": REPEATING,
    "gun": Staging(24, framed=0.4),
    "methuselah": Staging(32, strays=0.1),
}


class Showpiece:
    def __init__(
        self, stage: Stage, pattern: Pattern, *, kind: str | None = None, pace: float = 1, alone: bool = False
    ) -> None:
        """Without a gallery `kind`, a rehearsal tells if it repeats. Shown `alone`, it runs as long as it can."""
        check_showable(pattern)
        limit, speed = stage.settings.scene_seconds or math.inf, stage.settings.speed * pace

        def rehearsed(staging: Staging) -> Rehearsal:
            generations = math.ceil(min(staging.seconds, limit) * staging.framed * speed)
            return rehearse(pattern, min(generations, LONGEST_REHEARSAL), staging.strays)

        staging = STAGING.get(kind or "", GROWING)
        rehearsal = rehearsed(staging)
        if kind is None and rehearsal.repeats and not alone:
            staging, rehearsal = REPEATING, rehearsed(REPEATING)
        self._repeats = staging is REPEATING or rehearsal.repeats
        if not alone:
            pattern, rehearsal = turned(pattern, rehearsal, stage)
        self.framing = frame(rehearsal, stage, pattern.rule.grid)

        self._longest = limit
        if not alone:
            # Where the screen holds only part of the run, that part is shown, and if need be slowly.
            generations = self.framing.generations / staging.framed
            self._longest = min(limit, staging.seconds, max(generations / speed, SHORTEST_SECONDS))
            speed = min(speed, generations / self._longest)

        self.title, self.colony = pattern.name, pattern.colony()
        layout, look = self.framing.layout, stage.look()
        tints = terrain.sweep(stage.random, layout.columns, layout.rows, self.framing.action)
        self._painter = painter_for(pattern.rule, layout, look, tints, pull=TERRAIN_PULL)
        self._shown = self.shown_cells()
        self._painter.observe(self._shown)
        self._caption = Caption(
            stage, pattern.name, pattern.author, look.background, layout.pixels_of(self.framing.action)
        )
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
    def over(self) -> bool:
        spent = (
            self._frozen_seconds >= FROZEN_SECONDS
            or self.colony.frame.width * self.colony.frame.height > 2 * LARGEST_BOARD
        )
        return spent or self._seconds >= self._longest

    def advance(self, seconds: float) -> None:
        self._seconds += seconds
        if generations := self._pacer.due(seconds, cost_of(self.colony)):
            self.colony.step(generations)
            before, self._shown = self._shown, self.shown_cells()
            self._frozen = self._has_frozen(before)
            self._painter.observe(self._shown)
        self._frozen_seconds = self._frozen_seconds + seconds if self._frozen else 0
        self._painter.advance(seconds, self._pacer.speed)

    def _has_frozen(self, before: Cells) -> bool:
        if self.colony.repeats:
            return not (self._repeats and self.colony.status is Status.PERIODIC)
        return np.array_equal(before, self._shown)

    def paint(self, pixels: Pixels) -> Damage:
        return self._caption.over(self._painter, pixels, self._seconds)


def check_showable(pattern: Pattern) -> None:
    box = pattern.bounds or pattern.trimmed().box
    if not pattern.population:
        raise LifesaverError("it has no live cells")
    if box.width * box.height > LARGEST_BOARD:
        raise LifesaverError(
            f"its size of {box.width:,}×{box.height:,} is past the limit of 2^25 cells for a pattern on screen"
        )
