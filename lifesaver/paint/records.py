"""Keeping the records of each cell, or of each square of cells, by its place in the world."""

import math
from abc import ABC, abstractmethod
from functools import partial
from typing import NamedTuple

import numpy as np

from lifesaver.engine.cells import Box, Cells
from lifesaver.engine.universe import Readable
from lifesaver.paint import recording
from lifesaver.paint.arithmetic import Shorts
from lifesaver.paint.color.colorings import AGE_STEPS, BY_AGE, BY_STATE, BY_TINT, OLDEST, Coloring
from lifesaver.paint.color.colors import is_light
from lifesaver.paint.color.tints import Tints
from lifesaver.paint.exposure import Light
from lifesaver.paint.forms import FORMS
from lifesaver.paint.layers import AGE_SHIFT, SINCE, STATE_SHIFT, Records, Shading, revisions
from lifesaver.paint.look import LONGEST_EASE, Look
from lifesaver.paint.pixels import pixel_of
from lifesaver.paint.recording import Dye, Sheet, Step
from lifesaver.rules.lattice import Array, Lattice

MOST_EXACT_TINTS = 2**18  # For more cells than this, and for densities, the field of tints is sampled.
MOST_TURNING_COLORS = 2**22  # With more texels, a new state's color comes at once, which saves much memory.
EMBER_SIZE = 0.62

# Times are 16-bit milliseconds. The clock starts late enough that 0 is long ago, and is set back before it overflows.
LONG_AGO = 15_000
LATEST = 50_000


class Paint(NamedTuple):
    """All that decides the colors of a cell image. `pull` is how far a newborn leans from its parents to `tints`."""

    lattice: Lattice
    look: Look
    coloring: Coloring
    tints: Tints
    pull: float


class Recorder(ABC):
    """Arrays that cover `box`, in columns and rows of squares 2^level cells a side."""

    BEAT_SECONDS = 0.0

    def __init__(self, paint: Paint, level: int) -> None:
        self.level, self.box, self.turnover = level, Box(0, 0, 0, 0), 0.0
        self._paint, self._source = paint, next(revisions)
        self._arrays: list[Array] = []

    def cover(self, box: Box, universe: Readable) -> None:
        """Keep what is remembered within a new box, and take the rest as the universe now has it."""
        old_box, old_arrays = self.box, self._arrays
        self.box = box
        self._arrays = self._fresh_arrays(self._read(universe), is_first=not old_arrays)
        if kept := box.overlap(old_box):
            source, target = kept.moved(-old_box.left, -old_box.top), kept.moved(-box.left, -box.top)
            for old, new in zip(old_arrays, self._arrays, strict=True):
                new[..., *target.slices] = old[..., *source.slices]
        self._revise()

    def _revise(self) -> None:
        self._records = Records(self._arrays[0], next(revisions), self._source)

    def _read(self, universe: Readable) -> Cells:
        return self._paint.lattice.read_upright(partial(universe.read, level=self.level), self.box)

    def _ground(self) -> tuple[Shorts, int]:
        """The field of tints, with one value for each square of 2^shift texels a side, and that shift."""
        box, lattice, side = self.box, self._paint.lattice, 2**self.level
        shift = 0 if box.width * box.height <= MOST_EXACT_TINTS and not self.level else 2
        step = 1 << shift
        columns = np.arange(0, box.width, step) + (float(box.left) + step / 2)
        rows = np.arange(0, box.height, step)[:, None] + (float(box.top) + step / 2)
        tints = self._paint.tints(columns * side * lattice.pitch, (rows - lattice.stagger / 2) * side)
        return (np.clip(tints, 0, 1) * recording.LAST_TINT).astype(np.uint16), shift

    @abstractmethod
    def _fresh_arrays(self, cells: Cells, *, is_first: bool) -> list[Array]:
        """The first is the planes of the records."""

    @property
    @abstractmethod
    def is_animated(self) -> bool:
        """Whether the picture changes with time alone."""

    @abstractmethod
    def observe(self, universe: Readable, generations: int, ago: float) -> None: ...

    @abstractmethod
    def advance(self, seconds: float, speed: float) -> None: ...

    @abstractmethod
    def records(self, light: Light) -> tuple[Records, Shading]: ...


def _enlarged(array: Array, shift: int) -> Array:
    return array.repeat(1 << shift, axis=1).repeat(1 << shift, axis=0) if shift else array.copy()


class CellRecorder(Recorder):
    """The clock stops once the last change has run its course, so that a quiet picture stays the very same."""

    def __init__(self, paint: Paint) -> None:
        super().__init__(paint, 0)
        look, coloring = paint.look, paint.coloring
        offsets = np.array([paint.lattice.drawn_offsets(column) for column in (0, 1)], np.int32)
        self._dye = Dye(coloring.key, coloring.table, offsets, round(256 * paint.pull))
        self._is_graded = bool(coloring.paleness or coloring.dimming) or coloring.key == BY_AGE
        self._now = self._stepped = self._quiet_at = float(LONG_AGO)
        self._shading = Shading(
            paleness=coloring.paleness, dimming=coloring.dimming, highlight=0 if is_light(look.background) else 255,
            ember_size=0 if FORMS[look.form].flows else EMBER_SIZE,
        )  # fmt: skip
        self._speed = -1.0
        self._observations = 0
        self.advance(0, 0)

    def _fresh_arrays(self, cells: Cells, *, is_first: bool) -> list[Array]:
        coloring, age = self._paint.coloring, 0 if is_first else OLDEST // 2
        ground, shift = self._ground_tints = self._ground()
        self._ground_texels = coloring.ground(self.box) if coloring.ground else np.zeros((0, 0), np.uint32)
        turns = coloring.key in (BY_AGE, BY_STATE) and cells.size <= MOST_TURNING_COLORS
        planes = np.empty((2 + turns, *cells.shape), np.uint32)
        np.left_shift(cells, np.uint32(STATE_SHIFT), out=planes[0])
        planes[0] |= age << AGE_SHIFT
        if coloring.ground:
            planes[1] = self._ground_texels
        elif coloring.key == BY_STATE:
            rows = (ground // np.uint32(2**16 // len(coloring.table))).astype(np.uint8)
            planes[1:] = coloring.table[_enlarged(rows, shift), cells]
        else:
            planes[1:] = (
                coloring.table[age * AGE_STEPS]
                if coloring.key == BY_AGE
                else _enlarged(coloring.table[ground >> 8], shift)
            )
        return [
            planes,
            cells.copy(),
            _enlarged(ground, shift) if coloring.key == BY_TINT else np.zeros((0, 0), np.uint16),
        ]

    @property
    def is_animated(self) -> bool:
        return self._now < self._quiet_at

    def observe(self, universe: Readable, generations: int, ago: float) -> None:
        planes, before, tints = self._arrays
        after, shading, look = self._read(universe), self._shading, self._paint.look
        if self._dye.key == BY_STATE and len(planes) == 3:
            recording.turn_colors(
                planes[2], planes[1], min((self._now + 1 - self._stepped) / float(shading.turning), 1)
            )
        self._observations += 1
        stepped = self._now - min(1000 * ago, LONG_AGO / 2)
        step = Step(
            before, after, before.view(np.uint64), after.view(np.uint64),
            min(generations, OLDEST), round(stepped), self._observations * 7919,
        )  # fmt: skip
        self._arrays[1] = after
        sheet = Sheet(planes, tints, *self.box[2:], *self._ground_tints, self._ground_texels)
        changes = recording.note_changes(sheet, self._dye, step)
        self.turnover = changes / after.size
        if changes >= 0:
            self._stepped = stepped
            lasts = float(shading.ease + shading.trail) + 1000 * LONGEST_EASE if look.fades or look.trails else 0
            self._quiet_at = stepped + max(lasts, float(shading.beat) if self._is_graded else 0)
            self._revise()
        elif self._dye.key == BY_STATE and self._now < self._stepped + float(shading.turning):
            self._revise()  # The colors were turned in part.

    def advance(self, seconds: float, speed: float) -> None:
        if speed != self._speed:
            look, self._speed = self._paint.look, speed
            ease, beat = max(1000 * look.ease_seconds(speed), 0.01), 1000 / max(speed, 0.5)
            turning = beat if self._dye.key == BY_AGE else ease
            self._shading = self._shading._replace(
                beat=beat, turning=turning, ease=ease, trail=1000 * look.trails or ease / 2
            )
        self._now = max(min(self._now + 1000 * seconds, self._quiet_at), self._now)
        if self._now > LATEST:
            self._set_clock_back(round(self._now) - LONG_AGO)

    def _set_clock_back(self, milliseconds: int) -> None:
        timing = self._arrays[0][0]
        timing -= np.minimum(timing & SINCE, milliseconds)
        self._now, self._stepped, self._quiet_at = (
            time - milliseconds for time in (self._now, self._stepped, self._quiet_at)
        )
        self._revise()

    def records(self, light: Light) -> tuple[Records, Shading]:
        return self._records, Shading(self._now, self._stepped, *self._shading[2:-2], light.front, light.body)


class DensityRecorder(Recorder):
    """Each square's texel, density, light and color. Light is relative to the usual density of those that have any."""

    RISE_SECONDS, FALL_SECONDS, ADAPTING_SECONDS = 0.06, 0.2, 1.0
    BEAT_SECONDS, QUIET_SECONDS = 0.06, 3.0

    def __init__(self, paint: Paint, level: int) -> None:
        super().__init__(paint, level)
        self._usual = self._measured = self._exposure = 0.0
        self._unshaded_seconds = self._unchanged_seconds = 0.0

    def _fresh_arrays(self, cells: Cells, *, is_first: bool) -> list[Array]:
        ground, shift = self._ground()
        color = _enlarged(self._paint.coloring.far_table[ground >> 8], shift)
        if is_first:
            self._usual = self._measured = _usual_density(cells)
            self._unshaded_seconds = math.inf
        self._exposure = self._unchanged_seconds = 0  # So that the new texels are shaded.
        return [np.empty((1, *cells.shape), np.uint32), cells.copy(), np.zeros(cells.shape, np.uint16), color]

    @property
    def is_animated(self) -> bool:
        return self._unchanged_seconds < self.QUIET_SECONDS

    def observe(self, universe: Readable, generations: int, ago: float) -> None:
        density = self._read(universe)
        if not np.array_equal(density, self._arrays[1]):
            self._arrays[1], self._measured, self._unchanged_seconds = density, _usual_density(density), 0
        if not self._paint.look.fades:
            self._unshaded_seconds = math.inf

    def advance(self, seconds: float, speed: float) -> None:
        if self.is_animated:
            self._unshaded_seconds += seconds
            self._usual += (self._measured - self._usual) * _eased(seconds, self.ADAPTING_SECONDS)
        self._unchanged_seconds += seconds

    def records(self, light: Light) -> tuple[Records, Shading]:
        """Its light changes too gently to need every frame."""
        if self._unshaded_seconds >= self.BEAT_SECONDS or abs(light.body - self._exposure) > 0.05:
            seconds = self._unshaded_seconds if self._paint.look.fades else math.inf
            self._unshaded_seconds, self._exposure = 0, light.body
            texels, density, levels, colors = self._arrays
            rise, fall = _eased(seconds, self.RISE_SECONDS), _eased(seconds, self.FALL_SECONDS)
            background = pixel_of(self._paint.look.background)
            recording.shade_density(texels, density, levels, colors, background, self._usual, rise, fall, light.body)
            self._revise()
        return self._records, Shading(front=self._exposure, body=self._exposure)


def _eased(seconds: float, time_constant: float) -> float:
    return 1 - math.exp(-seconds / time_constant)


def _usual_density(density: Cells) -> float:
    sample = density[::5]  # Whole rows, which numpy adds up far faster than scattered values.
    return max(int(sample.sum(dtype=np.uint32)), 1) / max(int(np.count_nonzero(sample)), 1)
