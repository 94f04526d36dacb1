"""Towers of time: each generation lies on the one before, and a cell that stays alive is one tall block."""

import numpy as np

from lifesaver.engine.cells import Box
from lifesaver.engine.universe import Readable
from lifesaver.jit import helper, kernel
from lifesaver.paint.arithmetic import Bytes, Ints
from lifesaver.paint.depth.slant import Places, Towers
from lifesaver.rules.lattice import Lattice

MOST_ENDED = 110_000
TALLEST = 84  # Generations. The haze has hidden older ones.
SPARSE = 0.023  # With up to this share of its box alive, a city has its full light.
STILL_ALIVE = 2**15 - 1


@helper
def put_block(blocks: Places, number: int, column: int, row: int, born: int, died: int) -> None:
    blocks[4 * number], blocks[4 * number + 1], blocks[4 * number + 2], blocks[4 * number + 3] = column, row, born, died


@kernel
def add_floor(
    states: Bytes, births: Places, living: Places, ended: Places, counts: Ints, side: int, generation: int
) -> None:
    """For the cells within the circle of a square. `counts` are those of the living and of all that have ended."""
    assert min(len(states), len(births), len(living) // 4) >= side * side
    counts[0] = 0
    for row in range(side):
        for column in range(side):
            i = row * side + column
            if states[i] == 1 and (2 * column - side) ** 2 + (2 * row - side) ** 2 < side * side:
                births[i] = births[i] or generation
                put_block(living, int(counts[0]), column, row, int(births[i]), STILL_ALIVE)
                counts[0] += 1
            elif births[i]:
                put_block(
                    ended, len(ended) // 4 - 1 - counts[1] % (len(ended) // 4), column, row, int(births[i]), generation
                )
                births[i] = 0
                counts[1] += 1


class TowerRecorder:
    def __init__(self, lattice: Lattice, box: Box) -> None:
        """The box is a square of columns and rows, and begins with an even column."""
        self._lattice, self._box = lattice, box
        self._births = np.zeros(box.area, np.int16)
        self._living, self._ended = np.zeros((box.area, 4), np.int16), np.zeros((MOST_ENDED, 4), np.int16)
        self._counts = np.zeros(2, np.int32)
        self._generation, self._phase, self._speed, self._height = 0, 1.0, 0.0, float(TALLEST)
        self._light = 0.0

    def observe(self, universe: Readable, generations: int, ago: float) -> None:
        self._generation = min(self._generation + generations, STILL_ALIVE - 1)
        self._phase = min(ago * self._speed, 1)
        states = self._lattice.read_upright(universe.read, self._box)
        add_floor(states, self._births, self._living, self._ended, self._counts, self._box.width, self._generation)

    def advance(self, seconds: float, speed: float) -> None:
        self._speed, self._phase = speed, min(self._phase + seconds * speed, 1)
        light = min(SPARSE * self._box.area / max(int(self._counts[0]), 1), 1)
        self._light += (light - self._light) * (min(seconds / 2, 1) if self._light else 1)
        oldest_death = int(self._ended[-1 - self._counts[1] % MOST_ENDED, 3])
        kept = self._generation - oldest_death - 4 if oldest_death else TALLEST
        self._height += (min(max(kept, 8), TALLEST) - self._height) * min(seconds, 1)

    def towers(self) -> Towers:
        living, ended = self._counts.tolist()
        return Towers(
            self._living[:living],
            self._ended,
            ended,
            self._box,
            self._generation,
            self._phase,
            self._speed,
            self._height,
            self._light,
        )
