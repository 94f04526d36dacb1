"""What a cell image remembers of each cell, or of each square of cells, kept by its place in the world."""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import partial

import numpy as np

from lifesaver.engine.cells import Box, Cells
from lifesaver.engine.universe import Readable
from lifesaver.paint.arithmetic import Colors, Shorts
from lifesaver.paint.color.colorings import AGE_STEPS, BY_AGE, BY_STATE, BY_TINT, OLDEST, Coloring
from lifesaver.paint.color.colors import is_light
from lifesaver.paint.color.tints import Tints
from lifesaver.paint.forms import FORMS
from lifesaver.paint.look import Look
from lifesaver.paint.pixels import pixel_of
from lifesaver.paint.software import shading
from lifesaver.rules.lattice import Array, Lattice

MOST_EXACT_TINTS = 2**18  # For more cells than this, and for densities, the field of tints is sampled.
MOST_TURNING_COLORS = 2**22  # With more texels, a new state's color comes at once, which saves much memory.
EMBER_SIZE = 0.62

# Times are 16-bit milliseconds. The clock starts late enough that 0 is long ago, and is set back before it overflows.
LONG_AGO = 15_000
LATEST = 60_000


@dataclass(frozen=True)
class Paint:
    """All that decides the colors of a cell image. `pull` is how far a newborn leans from its parents to `tints`."""

    lattice: Lattice
    look: Look
    coloring: Coloring
    tints: Tints
    pull: float


class Memory(ABC):
    """Arrays that cover `box`, in columns and rows of squares 2^level cells a side."""

    def __init__(self, paint: Paint, level: int) -> None:
        self.level, self.box = level, Box(0, 0, 0, 0)
        self._paint = paint
        self._background = pixel_of(paint.look.background)
        self._arrays: list[Array] = []

    def cover(self, box: Box, universe: Readable) -> None:
        """Keep what is remembered within a new box, and take the rest as the universe now has it."""
        old_box, old_arrays = self.box, self._arrays
        self.box = box
        self._arrays = self._fresh_arrays(self._read(universe), is_first=not old_arrays)
        if kept := box.overlap(old_box):
            source, target = kept.moved(-old_box.left, -old_box.top), kept.moved(-box.left, -box.top)
            for old, new in zip(old_arrays, self._arrays, strict=True):
                new[target.slices] = old[source.slices]

    def _read(self, universe: Readable) -> Cells:
        cells = self._paint.lattice.read_upright(partial(universe.read, level=self.level), self.box)
        return np.require(cells, requirements=("C", "W"))

    def _ground(self) -> tuple[Shorts, int]:
        """The field of tints, with one value for each square of 2^shift texels a side, and that shift."""
        box, lattice, side = self.box, self._paint.lattice, 2**self.level
        shift = 0 if box.width * box.height <= MOST_EXACT_TINTS and not self.level else 2
        step = 1 << shift
        columns = np.arange(0, box.width, step) + (float(box.left) + step / 2)
        rows = np.arange(0, box.height, step)[:, None] + (float(box.top) + step / 2)
        tints = self._paint.tints(columns * side * lattice.pitch, (rows - lattice.stagger / 2) * side)
        return (np.clip(tints, 0, 1) * shading.LAST_TINT).astype(np.uint16), shift

    def _start_of(self, window: Box) -> int:
        return (window.top - self.box.top) * self.box.width + window.left - self.box.left

    @abstractmethod
    def _fresh_arrays(self, cells: Cells, *, is_first: bool) -> list[Array]: ...

    @abstractmethod
    def observe(self, universe: Readable, generations: int, ago: float) -> None: ...

    @abstractmethod
    def advance(self, seconds: float, speed: float, *, is_slow_beat: bool) -> None: ...

    @abstractmethod
    def shade(self, texels: Colors, window: Box, exposure: float) -> None: ...


def _enlarged(array: Array, shift: int) -> Array:
    return array.repeat(1 << shift, axis=1).repeat(1 << shift, axis=0)


class CellMemory(Memory):
    """Each cell's state, age, tint, time of change and color."""

    def __init__(self, paint: Paint) -> None:
        super().__init__(paint, 0)
        self._offsets = np.array([paint.lattice.drawn_offsets(column) for column in (0, 1)], np.int32)
        self._now = self._slow_now = float(LONG_AGO)
        self._speed = 0.0
        self._phase = self._slow_phase = 0.0  # How far the next generation has come.
        self._observations = 0
        self._changed_at, self._turned = 0.0, 1.0  # The last generation, and how far colors have turned since.

    def _fresh_arrays(self, cells: Cells, *, is_first: bool) -> list[Array]:
        coloring = self._paint.coloring
        self._ground_tints, self._ground_shift = self._ground()
        is_inherited = coloring.key == BY_TINT
        tint = _enlarged(self._ground_tints, self._ground_shift) if is_inherited else np.zeros(cells.shape, np.uint16)
        age = np.full(cells.shape, 0 if is_first else OLDEST // 2, np.uint8)
        arrays = [cells.copy(), age, tint, np.zeros(cells.shape, np.uint16)]
        if coloring.key != BY_STATE:
            return [*arrays, _enlarged(coloring.table[self._ground_tints >> 8], self._ground_shift)]
        rows = (self._ground_tints // np.uint32(2**16 // len(coloring.table))).astype(np.uint8)
        color = coloring.table[_enlarged(rows, self._ground_shift), cells]
        return [*arrays, color, color.copy() if color.size <= MOST_TURNING_COLORS else color]

    def observe(self, universe: Readable, generations: int, ago: float) -> None:
        before, age, tint, since, color = self._arrays[:5]
        target = self._arrays[-1]
        states, paint = self._read(universe), self._paint
        self._observations += 1
        self._turn_colors()  # The last generation may never have been shaded.
        shading.note_changes(
            before, states, before.view(np.uint64), states.view(np.uint64), age, tint, since, color, target,
            self._ground_tints, paint.coloring.table, self._offsets,
            self._offsets.shape[1], self.box.width, self.box.height, self._ground_shift,
            paint.coloring.key, min(generations, OLDEST), round(self._now - 1000 * ago),
            round(256 * paint.pull), self._observations * 7919,
        )  # fmt: skip
        self._arrays[0] = states
        self._changed_at, self._turned = self._now - 1000 * ago, 0.0
        self._phase = self._slow_phase = min(ago * self._speed, 1)

    def advance(self, seconds: float, speed: float, *, is_slow_beat: bool) -> None:
        self._speed = speed
        self._phase = min(self._phase + seconds * speed, 1)
        self._now += min(1000 * seconds, LONG_AGO)
        if self._now > LATEST:
            self._set_clock_back(LATEST - LONG_AGO)
        if is_slow_beat or not self._paint.look.trails:  # Else a dead cell would linger until the beat.
            self._slow_now, self._slow_phase = self._now, self._phase

    def _set_clock_back(self, milliseconds: int) -> None:
        since = self._arrays[3]
        np.maximum(since, milliseconds, out=since)
        since -= milliseconds
        self._now -= milliseconds
        self._slow_now -= milliseconds
        self._changed_at -= milliseconds

    def shade(self, texels: Colors, window: Box, exposure: float) -> None:
        states, age, _, since, color = self._arrays[:5]
        look, coloring = self._paint.look, self._paint.coloring
        if coloring.key == BY_AGE:
            steps = min(int(self._slow_phase * AGE_STEPS), AGE_STEPS - 1)
            shading.color_by_age(states, age, color, coloring.table, states.size, steps)
        ease = look.ease_seconds(self._speed)
        self._turn_colors()
        trail = look.trails or ease / 2
        shading.shade_cells(
            texels, states, age, since, color, self._start_of(window), self.box.width, window.width, window.height,
            self._background, 0 if is_light(look.background) else 255, round(self._now), round(self._slow_now),
            max(1000 * ease, 0.01), max(1000 * trail, 0.01), self._slow_phase, coloring.paleness, coloring.dimming,
            0.0 if FORMS[look.form].flows else EMBER_SIZE, exposure,
        )  # fmt: skip

    def _turn_colors(self) -> None:
        if self._paint.coloring.key != BY_STATE or self._turned >= 1:
            return
        ease = self._paint.look.ease_seconds(self._speed)
        turned = min((self._now - self._changed_at) / (1000 * ease), 1) if ease else 1
        color, target = self._arrays[4:]
        if color is not target:
            shading.turn_colors(color, target, max(turned - self._turned, 0) / (1 - self._turned))
        self._turned = max(turned, self._turned)


class DensityMemory(Memory):
    """Each square's density, light and color. Light is relative to the usual density of the squares that have any."""

    RISE_SECONDS, FALL_SECONDS, ADAPTING_SECONDS = 0.06, 0.2, 1.0

    def __init__(self, paint: Paint, level: int) -> None:
        super().__init__(paint, level)
        self._usual = self._measured = 0.0
        self._unshaded_seconds = 0.0

    def _fresh_arrays(self, cells: Cells, *, is_first: bool) -> list[Array]:
        ground, shift = self._ground()
        color = _enlarged(self._paint.coloring.far_table[ground >> 8], shift)
        if is_first:
            self._usual = self._measured = _usual_density(cells)
            self._unshaded_seconds = math.inf
        return [cells.copy(), np.zeros(cells.shape, np.uint16), color]

    def observe(self, universe: Readable, generations: int, ago: float) -> None:
        self._arrays[0] = self._read(universe)
        self._measured = _usual_density(self._arrays[0])

    def advance(self, seconds: float, speed: float, *, is_slow_beat: bool) -> None:
        self._unshaded_seconds += seconds
        self._usual += (self._measured - self._usual) * _eased(seconds, self.ADAPTING_SECONDS)

    def shade(self, texels: Colors, window: Box, exposure: float) -> None:
        seconds, self._unshaded_seconds = self._unshaded_seconds, 0
        if not self._paint.look.fades:
            seconds = math.inf
        rise, fall = _eased(seconds, self.RISE_SECONDS), _eased(seconds, self.FALL_SECONDS)
        density, light, color = self._arrays
        shading.shade_density(
            texels, density, light, color, self._start_of(window), self.box.width, window.width, window.height,
            self._background, self._usual, rise, fall, exposure,
        )  # fmt: skip


def _eased(seconds: float, time_constant: float) -> float:
    return 1 - math.exp(-seconds / time_constant)


def _usual_density(density: Cells) -> float:
    sample = density[::5]  # Whole rows, which numpy adds up far faster than scattered values.
    return max(int(sample.sum(dtype=np.uint32)), 1) / max(int(np.count_nonzero(sample)), 1)
