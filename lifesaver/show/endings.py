"""Judging when a scene is no longer worth watching."""

from collections import deque
from collections.abc import Callable

from lifesaver.engine.cycles import CycleFinder, RepeatCounter
from lifesaver.engine.universe import Board, Universe, affordable

DULL_SHARE = 0.003
DULL_LAG = 6  # Blinkers and pulsars look the same six generations on.
CYCLE_STEP = 8  # A cycle shows in every eighth generation too, and they cost less to look at.
REPEATING_GENERATIONS = 48
REVIVE_AFTER, END_AFTER, LINGER_AT_STANDSTILL = 1.5, 4.0, 2.0  # Seconds.
LINGER_WHEN_EMPTY = 0.5
REVIVALS = 3
JUDGING_SECONDS, JUDGING_STEPS = 60e-6, 2  # Judging a generation costs a fixed time, and as much as so many steps.


class Activity:
    """How much a board does. It is dull when under `fewest` cells differ from `lag` generations ago.

    It repeats when it is in a cycle, or when the number of those cells has been in one for `patience` generations.
    """

    def __init__(self, board: Board, fewest: float, lag: int = DULL_LAG, patience: int = REPEATING_GENERATIONS) -> None:
        self.board, self._fewest, self._lag, self._patience = board, fewest, lag, patience
        self.begin_anew()

    def begin_anew(self) -> None:
        self._snapshots = deque([self.board.snapshot()], maxlen=self._lag)
        self._counts, self._cycles = RepeatCounter(), CycleFinder()
        self.is_dull = self.repeats = self.is_lively = False

    def observe(self) -> None:
        moved = self.board.differences(self._snapshots[0])
        self.is_dull = len(self._snapshots) == self._lag and moved < self._fewest
        self.is_lively = moved > 0 and self.board.generation > self._lag
        self._snapshots.append(self.board.snapshot())
        self._counts.observe(moved)
        if self.board.generation % CYCLE_STEP == 0:
            self._cycles.observe(self.board.fingerprint())
        self.repeats = self._counts.generations >= self._patience or self._cycles.period is not None


class Ending:
    """A scene ends once its universe has stood still for `linger` seconds, or when `until` says so.

    With an `activity`, a dull board counts as still, and one that repeats ends after `repeating_seconds`. Before
    either, `revive` gets a few chances to stir it up.
    """

    def __init__(
        self,
        universe: Universe,
        activity: Activity | None = None,
        *,
        linger: float = END_AFTER,
        repeating_seconds: float | None = None,
        revive: Callable[[], object] | None = None,
        until: Callable[[], bool] = lambda: False,
    ) -> None:
        self.over = False
        self._universe, self._activity, self._revive, self._until = universe, activity, revive, until
        self._linger, self._repeating_seconds = linger, repeating_seconds or linger
        self.is_still = False
        self._still_seconds = self._spent_seconds = 0.0
        self._revivals, self._since_revival = REVIVALS, END_AFTER

    def run(self, generations: int, budget: float) -> int:
        """As `Universe.advance`. An activity must see every generation."""
        if self._activity:
            cost = (1 + JUDGING_STEPS) * self._activity.board.step_seconds + JUDGING_SECONDS
            done = affordable(generations, budget, cost)
            for _ in range(done):
                self._universe.advance(1)
                self._activity.observe()
        else:
            done = self._universe.advance(generations, budget)
        self.is_still = not (self._activity and self._activity.is_lively) and self._universe.settled
        return done

    def advance(self, seconds: float) -> None:
        activity = self._activity
        is_still = self.is_still or bool(activity and activity.is_dull)
        is_spent = is_still or bool(activity and activity.repeats)
        # A flicker of life winds each count back only as fast as it ran up.
        self._still_seconds = max(self._still_seconds + (seconds if is_still else -seconds), 0)
        self._spent_seconds = max(self._spent_seconds + (seconds if is_spent else -seconds), 0)
        self._since_revival += seconds
        is_empty = self.is_still and not self._universe.population
        has_lingered = self._still_seconds >= (LINGER_WHEN_EMPTY if is_empty else self._linger)
        self.over = has_lingered or self._spent_seconds >= self._repeating_seconds or self._until()
        is_time = self._spent_seconds >= REVIVE_AFTER and self._since_revival >= END_AFTER and not self.over
        if is_time and activity and self._revive and self._revivals and not is_empty:
            self._revivals -= 1
            self._since_revival = 0
            self._revive()
            activity.begin_anew()
            self.is_still = False


def at_standstill(board: Board, max_age: int) -> Ending:
    """It comes only when the board stands still, or is in a cycle that aging cannot end."""
    lap = 4 * max(board.box.width, board.box.height)  # A glider gets one, in which to hit something.
    patience = max(lap, 3 * max_age, 2 * RepeatCounter.LONGEST_PERIOD)
    return Ending(board, Activity(board, 0, 1, patience), linger=LINGER_AT_STANDSTILL)
