"""Noticing that a sequence of generations has begun to repeat, in bounded memory."""

from collections import deque
from collections.abc import Hashable
from enum import StrEnum

from lifesaver.engine.board import Evolving


class Status(StrEnum):
    RUNNING = "running"
    PERISHED = "perished"
    STEADY = "steady"
    PERIODIC = "periodic"


class CycleFinder:
    """Finds the period of a sequence in which each state decides the next.

    A period up to `memory` is found at the first repeat. A longer one is found by Brent's method,
    within three times as many steps.
    """

    def __init__(self, memory: int = 8192) -> None:
        self.period: int | None = None
        self._seen: dict[int, int] = {}
        self._recent: deque[int] = deque(maxlen=memory)
        self._steps = 0
        self._milestone: tuple[int | None, int] = None, 0

    def observe(self, state: int) -> None:
        if self.period is not None:
            return
        landmark, landmark_step = self._milestone
        earlier = self._seen.get(state, landmark_step if state == landmark else None)
        if earlier is not None:
            self.period = self._steps - earlier
            return
        if len(self._recent) == self._recent.maxlen:
            del self._seen[self._recent[0]]
        self._recent.append(state)
        self._seen[state] = self._steps
        if self._steps >= 2 * landmark_step:
            self._milestone = state, self._steps
        self._steps += 1


def describe(status: Status, period: int | None) -> str:
    return f"{status} with period {period:,}" if status is Status.PERIODIC else str(status)


def status_of(board: Evolving, period: int | None, first_generation: int = 0) -> Status:
    if not board.population:
        return Status.PERISHED
    if board.generation > first_generation and not board.changes:
        return Status.STEADY
    return Status.PERIODIC if period else Status.RUNNING


class Rhythm:
    """Tells for how long some measure of a board, such as its population, has been repeating.

    A measure that ignores position repeats within a few generations for spaceships too, where the
    board itself repeats only after they have all been round the torus.
    """

    LONGEST_BEAT = 120  # A multiple of the common periods: 2, 3, 4, 5, 8, 15 and 30.

    def __init__(self) -> None:
        self._recent: deque[Hashable] = deque(maxlen=self.LONGEST_BEAT)
        self._streaks = dict.fromkeys((4, 12, 28, self.LONGEST_BEAT), 0)

    def observe(self, measure: Hashable) -> None:
        for beat, streak in self._streaks.items():
            repeats = len(self._recent) >= beat and self._recent[-beat] == measure
            self._streaks[beat] = streak + 1 if repeats else 0
        self._recent.append(measure)

    @property
    def generations(self) -> int:
        return max(self._streaks.values())
