"""A board that the ecosystem kernel steps."""

import numpy as np

from lifesaver.ecosystem import kernels
from lifesaver.ecosystem.conditions import Conditions
from lifesaver.ecosystem.kernels import Words
from lifesaver.engine.kernels import fingerprint

WITHOUT_BIRTH = 2**kernels.BORN_SHIFT - 1  # The generation of birth does not count when states are compared.


class EcosystemBoard:
    def __init__(self, conditions: Conditions, drawn: Words | None = None, generation: int = 0) -> None:
        self.conditions, self.generation = conditions, generation
        territory, fate = conditions.territory, conditions.fate
        self.width, self.height = territory.frame.width, territory.frame.height
        self._cells = np.zeros((self.height + 2, self.width + 2), np.uint64)
        self._inner(self._cells)[territory.on_board(territory.usable) == 0] = kernels.UNLIVABLE
        if drawn is not None:
            self._inner(self._cells)[:] |= territory.on_board(drawn * territory.usable)
        self._before = self._cells.copy()
        self._joins_edges = territory.wrap
        self._compared = np.pad(np.full((self.height, self.width), WITHOUT_BIRTH, np.uint64), 1)
        offsets = np.array([dy * (self.width + 2) + dx for dx, dy in territory.grid.neighbors], np.int32)
        self._tables = conditions.traits(), conditions.diet(), offsets, np.zeros(16, np.int32)
        self._birth, self._death = (sum(1 << count for count in counts) for counts in (fate.birth, fate.death))

    @staticmethod
    def _inner(cells: Words) -> Words:
        return cells[1:-1, 1:-1]

    def step(self, generations: int = 1) -> None:
        territory = self.conditions.territory
        for _ in range(generations):
            cells = self._cells
            if self._joins_edges:
                cells[0], cells[-1] = cells[-2], cells[1]
                cells[:, 0], cells[:, -1] = cells[:, -2], cells[:, 1]
            self.generation += 1
            kernels.advance_ecosystem(
                cells, self._before, *self._tables, len(territory.grid.neighbors),
                self.width, self.height, territory.frame.left, territory.frame.top,
                self._birth, self._death, self.conditions.seed, self.generation % 2**31,
            )  # fmt: skip
            self._cells, self._before = self._before, cells

    def words(self) -> Words:
        """The cells as drawn."""
        territory = self.conditions.territory
        return np.asarray(territory.drawn(self._inner(self._cells)) * territory.usable)

    def snapshot(self) -> Words:
        return self._cells & self._compared

    @property
    def population(self) -> int:
        return int(np.count_nonzero(self.snapshot() & 7 == kernels.INHABITED))

    def differences(self, snapshot: Words) -> int:
        """Cells that look different, which a timer alone does not make them."""
        return int(np.count_nonzero((self.snapshot() ^ snapshot) & 2**kernels.TIMER_SHIFT - 1))

    @property
    def changes(self) -> int:
        return int(np.count_nonzero((self._cells ^ self._before) & self._compared))

    def fingerprint(self) -> int:
        return fingerprint(self._cells, self._compared, self._cells.size, 0)

    def age_census(self) -> tuple[int, ...]:
        return ()
