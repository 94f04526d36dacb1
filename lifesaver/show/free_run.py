"""A board that fills the stage and runs by the user's rule until it is no longer worth watching."""

import math

from lifesaver.ecosystem.generations import board_filling
from lifesaver.engine.cells import Cells
from lifesaver.engine.territory import Territory
from lifesaver.paint.kernels import Levels
from lifesaver.paint.layout import Layout
from lifesaver.paint.legend import painter_for
from lifesaver.paint.pixels import Damage, Pixels
from lifesaver.show.fleet import fleet
from lifesaver.show.stage import Pacer, Stage, step_cost
from lifesaver.show.symmetry import Symmetry, asymmetric
from lifesaver.show.verdict import Dullness, Standstill

REVIVE_AFTER = 1.5  # Seconds of being tired.
END_AFTER = 4.0
LINGER_AT_STANDSTILL = 2.0
MOST_REVIVALS = 3
TERRAIN_PULL = 0.02  # Enough to keep the whole palette on screen, and little enough to let colors travel.
BOARDS_PER_FRAME = 3  # At high speeds the painter is shown only some generations.


class FreeRun:
    def __init__(
        self,
        title: str,
        stage: Stage,
        layout: Layout,
        cells: Cells,
        terrain: Levels,
        *,
        symmetry: Symmetry = asymmetric,
        hold: float = 0,
        longest: float = math.inf,
        revivals: int = MOST_REVIVALS,
    ) -> None:
        """`cells` are as the screen shows them. They stand still for the first `hold` seconds."""
        settings = stage.settings
        self.title, self._layout = title, layout
        self._random, self._symmetry = stage.random, symmetry
        self._territory = Territory(settings.rule.grid, layout.columns, layout.rows, settings.wrap)
        self.board = board_filling(self._territory, settings.life_rule, cells, settings.max_age)
        look = stage.look()
        self._pacer = Pacer(settings.speed, look)
        self._painter = painter_for(self.board.rule, layout, look, terrain, wrap=settings.wrap, pull=TERRAIN_PULL)
        self._painter.observe(cells)

        patient = settings.ending == "standstill"
        self._cell_count = cells.size
        self.verdict = Standstill(self.board) if patient else Dullness(self.board, cells.size)
        self._revivals = 0 if patient else revivals
        self._end_after = LINGER_AT_STANDSTILL if patient else END_AFTER
        self._longest = min(settings.scene_seconds or math.inf, longest)
        self._hold = hold
        self._seconds = self._tired_seconds = self._revived_seconds = 0.0

    def shown_cells(self) -> Cells:
        return self._territory.drawn(self.board.cells())

    @property
    def over(self) -> bool:
        return self._seconds >= self._longest or self._tired_seconds >= self._end_after

    def advance(self, seconds: float) -> None:
        self._seconds += seconds
        holding = self._seconds <= self._hold
        if not holding:
            self._run(self._pacer.due(seconds, step_cost(self._cell_count, is_ecosystem=self.board.rule.states > 2)))
            self._judge(seconds)
        self._painter.advance(seconds, self._pacer.speed, aging=not holding)

    def _run(self, generations: int) -> None:
        every = math.ceil(generations / BOARDS_PER_FRAME)
        for remaining in reversed(range(generations)):
            self.board.step()
            self.verdict.observe()
            if remaining % every == 0:
                self._painter.observe(self.shown_cells())

    def _judge(self, seconds: float) -> None:
        # A flicker of life winds the count back only as fast as it ran up.
        self._tired_seconds = max(self._tired_seconds + (seconds if self.verdict.tired else -seconds), 0)
        rested = self._seconds - self._revived_seconds >= END_AFTER or self._revived_seconds == 0
        if self._tired_seconds >= REVIVE_AFTER and self._revivals and rested and not self.over:
            self._revivals -= 1
            self._revived_seconds = self._seconds
            if not self._layout.tile.hexagonal and self.board.population:
                self.board.place(fleet(self.board.cells(), self.board.rule, self._symmetry, self._random))
                self.verdict = Dullness(self.board, self._cell_count)

    def paint(self, pixels: Pixels) -> Damage:
        return self._painter.paint(pixels)
