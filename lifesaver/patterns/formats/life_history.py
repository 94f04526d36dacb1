"""Marks that are kept beside a pattern's live cells, where they cannot run: as in Golly's Super rules."""

from lifesaver.engine.cells.sparse import SparseCells
from lifesaver.rules.tables.history import WHEN_DEAD, has_walls

HISTORY_STATES = 7
SUPER_STATES = 26
MOST_RUNNING_CELLS = 2**24


def marks_can_run(cells: SparseCells) -> bool:
    """A larger pattern is left to HashLife, which knows two states."""
    return cells.population <= MOST_RUNNING_CELLS and cells.highest_state < HISTORY_STATES


def warnings_for(history: SparseCells) -> tuple[str, ...]:
    if not has_walls(history):
        return ()
    return ("its gray cells, state 6, are taken for empty ones; in Golly they kill their neighbors",)


def with_marks(cells: SparseCells, history: SparseCells) -> SparseCells:
    """The live cells in the states of `history`, which they may have changed since."""
    dead = [WHEN_DEAD.get(state, 2) if state % 2 else state for state in range(256)]
    marked = history.translated(dead).overlaid(cells)
    # Where a cell is alive in both, it keeps its own odd state.
    flagged = history.translated([state * (state % 2) for state in range(256)])
    mine, theirs = cells.bounds, flagged.bounds
    if not mine or not theirs:
        return marked
    live = cells.runs().moved(mine.left - theirs.left, mine.top - theirs.top)
    return marked.overlaid(SparseCells.of_runs(flagged.runs().under(live), theirs.left, theirs.top))


def suffix_for(history: SparseCells) -> str:
    return "History" if history.highest_state < HISTORY_STATES else "Super"
