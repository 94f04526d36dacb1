"""Judging when a freely running board is no longer worth watching."""

from collections import deque

from lifesaver.engine.board import Evolving
from lifesaver.engine.cycles import CycleFinder, Rhythm

DULL_SHARE = 0.003
DULL_LAG = 6  # Blinkers and pulsars look the same six generations on.


class Dullness:
    """A board is tired when few cells differ from six generations ago, or when it only repeats itself."""

    RHYTHM_GENERATIONS = 48

    def __init__(self, board: Evolving, cells: int) -> None:
        self._board, self._threshold = board, DULL_SHARE * cells
        self._snapshots = deque([board.snapshot()], maxlen=DULL_LAG)
        self._rhythm, self._cycles = Rhythm(), CycleFinder()
        self.dull = self.tired = False

    def observe(self) -> None:
        board = self._board
        moved = board.differences(self._snapshots[0])
        self.dull = moved < self._threshold and (len(self._snapshots) == DULL_LAG or not board.changes)
        self._snapshots.append(board.snapshot())
        self._rhythm.observe(moved)
        self.tired = self.dull or self._rhythm.generations >= self.RHYTHM_GENERATIONS or self._repeats()

    def _repeats(self) -> bool:
        self._cycles.observe(self._board.fingerprint())
        return self._cycles.period is not None


class Standstill:
    """A board is tired only when it stands still, or is in a cycle that aging cannot end."""

    def __init__(self, board: Evolving) -> None:
        self._board = board
        self._rhythm, self._cycles = Rhythm(), CycleFinder()
        # A glider gets one lap in which to hit something.
        self._patience = max(4 * max(board.width, board.height), 2 * Rhythm.LONGEST_BEAT)
        self.tired = False

    def observe(self) -> None:
        board = self._board
        changes = board.changes
        self._cycles.observe(board.fingerprint())
        # While any cell is getting older, the census keeps the rhythm from repeating.
        self._rhythm.observe((board.population, changes, board.age_census()))
        self.tired = not changes or self._cycles.period is not None or self._rhythm.generations >= self._patience
