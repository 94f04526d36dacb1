"""Which patterns are shown as giants. It is apart from their scene, so that asking does not load HashLife."""

from lifesaver.errors import LifesaverError
from lifesaver.patterns.pattern import Pattern
from lifesaver.rules.algorithms import obstacle_to_hashlife, suits_hashlife
from lifesaver.show.context import SceneContext

LONGEST_SIDE = 700  # A pattern of more cells than this across is a giant already,
DENSEST = 0.025  # unless it is as dense as a soup's ash.
TRIAL_STEP, TRIAL_STEPS = 400, 3
TRIAL_SECONDS = 0.02  # For each step. A pattern that needs more is chaos, at which HashLife is slow.
FAST_GROWTH = 0.7  # Cells a generation. Most guns make fewer, and most puffers more.


def can_be_giant(pattern: Pattern) -> bool:
    return not obstacle_to_hashlife(pattern.rule, pattern.topology)


def is_giant(context: SceneContext, pattern: Pattern) -> bool:
    """For a pattern whose file does not say what it does."""
    bounds = pattern.cells.bounds
    if not bounds or not can_be_giant(pattern):
        return False
    if suits_hashlife(pattern.rule, pattern.topology, pattern.cells):
        return True
    is_machine = max(bounds.width, bounds.height) > LONGEST_SIDE and pattern.population < DENSEST * bounds.area
    return context.camera_moves and (is_machine or _grows_fast(pattern))


def _grows_fast(pattern: Pattern) -> bool:
    board = pattern.board()
    for steps in range(1, TRIAL_STEPS + 1):
        wanted = pattern.population + FAST_GROWTH * TRIAL_STEP * steps
        try:
            if board.advance(TRIAL_STEP, TRIAL_SECONDS) < TRIAL_STEP or board.population < wanted:
                return False
        except LifesaverError:  # The board can grow no further.
            return False
    return True
