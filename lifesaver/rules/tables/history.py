"""LifeHistory, and the like for other rules of two states: the odd states are alive, and the even ones are marks."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import ClassVar

import numpy as np

from lifesaver.engine.cells import Cells
from lifesaver.engine.cells.sparse import SparseCells
from lifesaver.engine.tables.transition import INPUTS
from lifesaver.rules.colors import OwnState, Role, StateColors
from lifesaver.rules.families.life_like import CONWAY
from lifesaver.rules.families.nine_cells import NineCellRule
from lifesaver.rules.rule import Rule
from lifesaver.rules.tables.rows import HEXAGONAL, MOORE, Rows
from lifesaver.rules.tables.table_rule import TableRule

EMPTY, ALIVE, TRACE, MARKED_ALIVE, MARKED_DEAD, FIRST_ALIVE, WALL = range(7)
WHEN_BORN = {EMPTY: ALIVE, TRACE: ALIVE, MARKED_DEAD: MARKED_ALIVE}
WHEN_DEAD = {ALIVE: TRACE, MARKED_ALIVE: MARKED_DEAD, FIRST_ALIVE: MARKED_DEAD}
STATES = (
    OwnState(Role.ACTIVE, name="alive", hue=0.15),
    OwnState(Role.MARK, name="once alive", hue=1),
    OwnState(Role.SPARK, name="marked, alive", hue=0),
    OwnState(Role.GROUND, name="marked, dead", hue=0),
    OwnState(Role.SPARK, name="alive at the start", hue=0.5),
    OwnState(Role.STRUCTURE, (190, 190, 190), name="wall"),
)


@dataclass(frozen=True)
class HistoryRule(TableRule):
    family: ClassVar[str] = "History"

    base: Rule = field(default=CONWAY, kw_only=True)

    @property
    def counted_states(self) -> range:
        return range(1, self.states, 2)

    def start_from(self, soup: Cells) -> Cells:
        return soup


@lru_cache(maxsize=4)
def history_of(base: Rule) -> HistoryRule | None:
    """None for a rule that has more states or neighbors, or birth on 0."""
    if not isinstance(base, NineCellRule) or base.table[0]:
        return None
    order = HEXAGONAL if base.lattice.staggered else MOORE
    rows, ring = Rows(len(STATES) + 1, order), len(order) - 1
    either = rows.number(range(0, 7, 2)), rows.number(WHEN_DEAD)
    for alive, dead in WHEN_DEAD.items():
        rows.add([alive, WALL, *[rows.number(range(7))] * (ring - 1)], dead, "permute")
    # Each case is a picture of 3×3 cells, and one step of the base rule on them all shows what it does.
    cases = np.arange(2 << ring)[:, None] >> np.arange(ring + 1) & 1
    pictures = np.zeros((len(cases), 3, 3), np.uint8)
    for place, column in zip(order, cases.T, strict=True):
        pictures[:, INPUTS[place][1] + 1, INPUTS[place][0] + 1] = column
    lives = base.array_step(plain=True).next_cells(pictures.reshape(-1, 3), 0)[::3, 0]
    for (is_alive, *around), will_live in zip(cases.tolist(), lives.tolist(), strict=True):
        if is_alive != will_live:
            for old, new in (WHEN_DEAD if is_alive else WHEN_BORN).items():
                rows.add([old, *(either[neighbor] for neighbor in around)], new)
    name = "Life" if base == CONWAY else str(base)
    summary = f"{name}, with a trace wherever a cell has lived, marks that last, and walls that kill their neighbors."
    return HistoryRule(f"{name}History", rows.table(), StateColors(own=STATES, drift=0.7), summary, base=base)


def live_cells(cells: SparseCells) -> SparseCells:
    return cells.translated([state % 2 for state in range(256)])


def has_walls(cells: SparseCells) -> bool:
    return cells.highest_state >= WALL and any(WALL in runs.state for runs in cells.run_batches())


def cells_under(new: Rule, cells: SparseCells, old: Rule) -> SparseCells:
    """Cells that go from one rule to another. Marks mean nothing outside a History rule."""
    return live_cells(cells) if isinstance(old, HistoryRule) and not isinstance(new, HistoryRule) else cells
