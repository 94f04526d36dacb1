"""The past of a board in bounded memory: some of its generations, from which the rest are run again."""

import copy
import zlib
from dataclasses import dataclass

import numpy as np

from lifesaver.editing.worlds import World
from lifesaver.engine.territory import Array

MOST_BYTES = 48 * 2**20
MOST_MOMENTS = 512
MOST_POINTS = 1024


@dataclass(frozen=True)
class Moment:
    """One that is `edited` cannot be had again by running an earlier one."""

    world: World
    generation: int
    packed: bytes
    edited: bool

    @classmethod
    def of(cls, world: World, cells: Array, generation: int, *, edited: bool) -> "Moment":
        return cls(world, generation, zlib.compress(cells.tobytes(), 1), edited)

    def cells(self) -> Array:
        blank = self.world.blank()
        return np.frombuffer(zlib.decompress(self.packed), blank.dtype).reshape(blank.shape).copy()


def too_many(moments: list[Moment]) -> bool:
    return len(moments) > MOST_MOMENTS or sum(len(moment.packed) for moment in moments) > MOST_BYTES


class History:
    """Whenever it is full it keeps every other entry, so a long run is covered evenly."""

    def __init__(self) -> None:
        self.moments: list[Moment] = []
        self.populations: dict[int, tuple[int, ...]] = {}
        self.latest = 0
        self._moment_spacing, self._point_spacing = 32, 1

    @property
    def earliest(self) -> int:
        return self.moments[0].generation

    def outline(self, now: Moment) -> "History":
        """A copy that is small enough to keep for undo: the edits, and where the board stands."""
        copied = copy.copy(self)
        edits = [moment for moment in self.moments if moment.edited]
        checkpoints = [now] * all(moment.generation != now.generation for moment in edits)
        copied.moments = sorted(edits + checkpoints, key=lambda moment: moment.generation)
        copied.populations = dict(self.populations)
        return copied

    def branch(self, moment: Moment, census: tuple[int, ...]) -> None:
        """After an edit, the old future is no longer this board's."""
        now = self.latest = moment.generation
        self.moments = [*(each for each in self.moments if each.generation < now), moment]
        self.populations = {g: counts for g, counts in self.populations.items() if g < now} | {now: census}
        if len(self.moments) == 1:
            self._moment_spacing, self._point_spacing = 32, 1
        self._thin_moments()

    def wants_census(self, generation: int) -> bool:
        return generation > self.latest and generation % self._point_spacing == 0

    def wants_moment(self, generation: int) -> bool:
        return generation > self.latest and generation % self._moment_spacing == 0

    def add_census(self, generation: int, census: tuple[int, ...]) -> None:
        self.populations[generation] = census
        if len(self.populations) > MOST_POINTS:
            self._point_spacing *= 2
            self.populations = {g: counts for g, counts in self.populations.items() if g % self._point_spacing == 0}

    def add_moment(self, moment: Moment) -> None:
        self.moments.append(moment)
        self._thin_moments()

    def _thin_moments(self) -> None:
        while too_many(self.moments) and not all(moment.edited for moment in self.moments):
            self._moment_spacing *= 2
            self.moments = [m for m in self.moments if m.edited or m.generation % self._moment_spacing == 0]
        while len(self.moments) > 1 and too_many(self.moments):
            del self.moments[0]

    def moment_for(self, generation: int) -> Moment:
        return next(moment for moment in reversed(self.moments) if moment.generation <= generation)
