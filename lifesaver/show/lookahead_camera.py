"""A camera for patterns. A second copy of the pattern runs ahead, and each shot is chosen by what that will do."""

from collections.abc import Callable
from concurrent.futures import Future

import numpy as np

from lifesaver.paint.camera import Camera
from lifesaver.patterns.pattern import Pattern
from lifesaver.show.context import SceneContext
from lifesaver.show.camera.forecast import Sample, sample
from lifesaver.show.camera.shots import eased
from lifesaver.system.background import in_background

HOLD_SECONDS = 8.0
GLIDE_SECONDS = 4.0
SHOT_SECONDS = HOLD_SECONDS + GLIDE_SECONDS
LONGEST_SPAN = 60.0
SAMPLES_PER_SHOT = 4
SAMPLE_BUDGET = 0.04  # Seconds for the generations between two samples.

# From a shot's samples, its number, and the view before it if there was one.
Composer = Callable[[list[Sample], int, Camera | None], Camera]


class LookaheadCamera:
    """A CameraPlan. It holds and glides by turns for `seconds`, or has one shot for them all if it may not move."""

    def __init__(
        self,
        context: SceneContext,
        pattern: Pattern,
        compose: Composer,
        generation_at: Callable[[float], float],
        seconds: float,
        *,
        span: float = HOLD_SECONDS,
    ) -> None:
        """`generation_at` says how far the pattern on screen will have run after so many seconds.

        Each shot is chosen for the `span` of seconds from its start, and the last for all the time that is left.
        """
        self._context, self._compose = context, compose
        self._ahead, self._lattice = pattern.universe(), pattern.rule.lattice
        self._generation_at = generation_at
        self._last_glide = seconds - GLIDE_SECONDS - 2 if context.camera_moves else 0
        self._seconds, self._span = seconds, span
        self._number = 0
        self._left_at = -GLIDE_SECONDS
        self.first = self._old = self._new = self._choose(0, None)
        self._next: Future[Camera] | None = None

    def __call__(self, seconds: float) -> Camera:
        leaves_at = self._number * SHOT_SECONDS + HOLD_SECONDS
        if leaves_at < self._last_glide and seconds > self._left_at + GLIDE_SECONDS + 1:
            self._next = self._next or in_background(self._choose_next)
            if seconds >= leaves_at and (self._context.may_wait or self._next.done()):
                self._old, self._new, self._next = self._new, self._next.result(), None
                self._number += 1
                self._left_at = seconds
        share = (seconds - self._left_at) / GLIDE_SECONDS
        if share >= 1 or self._old == self._new:
            return self._new
        return self._old.toward(self._new, eased(share))

    def _choose_next(self) -> Camera:
        return self._choose(self._number + 1, self._new)

    def _choose(self, number: int, before: Camera | None) -> Camera:
        start = number * SHOT_SECONDS
        is_last = start + HOLD_SECONDS >= self._last_glide
        span = min(self._seconds - start, LONGEST_SPAN) if is_last else self._span
        samples = []
        for seconds in np.linspace(start, start + span, SAMPLES_PER_SHOT):
            generation = round(self._generation_at(seconds))
            if generation > self._ahead.generation:
                self._ahead.advance(generation - self._ahead.generation, SAMPLE_BUDGET * (10 if number else 1))
            if found := sample(self._ahead, self._lattice):
                samples.append(found)
        if not samples:
            return before or Camera(0, 0, self._context.cell_size)
        return self._compose(samples, number, before).aligned(self._context.area)
