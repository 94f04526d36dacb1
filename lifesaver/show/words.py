"""Words, or the time, stand readable for a moment and then explode into Life."""

from datetime import datetime

from lifesaver.engine.cells import Box, Cells, blank
from lifesaver.errors import LifesaverError
from lifesaver.paint import terrain
from lifesaver.paint.layout import Layout
from lifesaver.patterns.lettering import fitted_text
from lifesaver.patterns.typesetting import uncovered
from lifesaver.show.free_run import FreeRun
from lifesaver.show.stage import Stage

LEGIBLE_EM = 14  # Cells. Smaller letters get smaller cells, where the cell size is left to us.
HOLD_SECONDS = 4.0  # The cross-fade takes half of it.
SECONDS_PER_LETTER = 0.05
RUN_SECONDS = 30


def clock_text(now: datetime, clock_format: str) -> str:
    hour = f"{now.hour % 12 or 12}" if clock_format == "12h" else f"{now.hour:02}"
    return f"{hour}:{now.minute:02}"


def words_scene(stage: Stage, text: str) -> FreeRun:
    if missing := uncovered(text):
        raise LifesaverError(f"no installed font has {missing[:20]!r}; install one, such as Noto")
    layout, letters = _lettering(stage, text)
    if not letters.size:
        raise LifesaverError(f"the cells are too large to spell {text[:20]!r}; use a smaller cell_size")
    height, width = letters.shape
    left, top = (
        round(spare * stage.random.uniform(0.3, 0.7)) for spare in (layout.columns - width, layout.rows - height)
    )
    box = Box(left, top, width, height)
    cells = blank(layout.columns, layout.rows)
    cells[box.slices] = letters
    hold = HOLD_SECONDS + min(SECONDS_PER_LETTER * len(text), 6)
    tints = terrain.sweep(stage.random, layout.columns, layout.rows, box)
    return FreeRun(text, stage, layout, cells, tints, hold=hold, longest=hold + RUN_SECONDS, revivals=0)


def _lettering(stage: Stage, text: str) -> tuple[Layout, Cells]:
    size = stage.cell_size
    while True:
        layout = stage.layout(stage.settings.life_rule.grid, size)
        width, height = max(layout.columns * 17 // 20, 1), max(layout.rows * 3 // 4, 1)
        letters, em = fitted_text(text, width, height, max(layout.rows * 11 // 20, 1))
        if em >= LEGIBLE_EM or size == 1 or stage.settings.cell_size:
            return layout, letters
        size = max(size * em // LEGIBLE_EM, 1)
