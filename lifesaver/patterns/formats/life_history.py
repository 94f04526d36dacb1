"""The extra states of Golly's History and Super rules, such as LifeHistory. Odd ones are alive; the rest are marks."""

from lifesaver.engine.cells.sparse import SparseCells

HISTORY_STATES = 7
SUPER_STATES = 26
WALL = 6  # In Golly it kills its neighbors.
_WHEN_DEAD = {1: 2, 3: 4, 5: 4}  # What is left of a live cell that has been erased.


def live_cells(history: SparseCells) -> SparseCells:
    return history.translated([state % 2 for state in range(256)])


def warnings_for(history: SparseCells) -> tuple[str, ...]:
    if history.highest_state < WALL or not any(WALL in runs.state for runs in history.run_batches()):
        return ()
    return ("its gray cells, state 6, are taken for empty ones; in Golly they kill their neighbors",)


def with_marks(cells: SparseCells, history: SparseCells) -> SparseCells:
    """The live cells in the states of `history`, which they may have changed since."""
    dead = [_WHEN_DEAD.get(state, 2) if state % 2 else state for state in range(256)]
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
