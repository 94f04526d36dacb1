"""The camera that holds, then glides. A scene gives it a function that picks each shot."""

import math
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import NamedTuple

from lifesaver.paint.camera import Camera
from lifesaver.show.context import SceneContext

Range = tuple[float, float]

HOLD_SECONDS = (8.0, 15.0)
GLIDE_SECONDS = (3.5, 5.0)
SLOWER_IN_DEPTH = 2
NOTICE_SECONDS = 6.0  # So long before a shot is left, the worker is asked for the next.
SHORTEST_LAST_HOLD = 2.0
LONGEST_FORESEEN = 60.0


class Slot(NamedTuple):
    """The place of a shot in its scene. Times are in seconds since that began."""

    number: int
    asked: float
    begins: float
    ends: float
    before: Camera | None


class Shot(NamedTuple):
    """A view as its slot begins, which may travel at so many cells a second."""

    camera: Camera
    velocity: tuple[float, float] = (0, 0)

    def at(self, seconds: float) -> Camera:
        if not any(self.velocity):
            return self.camera
        return self.camera.moved(self.velocity[0] * seconds, self.velocity[1] * seconds)


def eased(share: float) -> float:
    """From 0 to 1, with no jump in speed or acceleration at either end."""
    share = min(max(share, 0), 1)
    return share**3 * (share * (6 * share - 15) + 10)


class ShotSequence:
    """A CameraPlan. Its last shot lasts `until` the scene's end, and is its only one if the camera may not move."""

    def __init__(
        self,
        context: SceneContext,
        pick: Callable[[Slot], Shot],
        *,
        holds: Range = HOLD_SECONDS,
        glides: Range = GLIDE_SECONDS,
        until: float = math.inf,
    ) -> None:
        if context.in_depth:  # A slanted camera is never at rest, so it can take its time.
            glides = SLOWER_IN_DEPTH * glides[0], SLOWER_IN_DEPTH * glides[1]
        self._context, self._pick, self._holds, self._glides, self._until = context, pick, holds, glides, until
        [self._random] = context.random.spawn(1)  # The scene's own belongs to the worker, while it picks.
        self._slot = self._old_slot = self._plan(0, 0, 0, None)
        self._shot = self._old = pick(self._slot)
        self._next: tuple[Slot, Future[Shot]] | None = None
        self._leaves, self._left, self._arrives = self._leaving_time(self._slot), 0.0, 0.0

    def _plan(self, number: int, asked: float, begins: float, before: Camera | None) -> Slot:
        slot = Slot(number, asked, begins, begins + self._random.uniform(*self._holds), before)
        if self._leaving_time(slot) < math.inf:
            return slot
        return slot._replace(ends=min(self._until, begins + LONGEST_FORESEEN))

    def _leaving_time(self, slot: Slot) -> float:
        has_time = slot.ends + self._glides[1] + SHORTEST_LAST_HOLD < self._until
        return slot.ends if has_time and self._context.camera_moves else math.inf

    def __call__(self, seconds: float) -> Camera:
        if seconds >= self._leaves - NOTICE_SECONDS:
            self._move_on(seconds)
        camera = self._shot.at(seconds - self._slot.begins)
        if seconds >= self._arrives or (self._shot == self._old and not any(self._old.velocity)):
            return camera
        share = (seconds - self._left) / (self._arrives - self._left)
        return self._old.at(seconds - self._old_slot.begins).toward(camera, eased(share))

    def _move_on(self, seconds: float) -> None:
        if not self._next:
            begins = self._leaves + self._random.uniform(*self._glides)
            slot = self._plan(self._slot.number + 1, seconds, begins, self._shot.camera)
            self._next = slot, self._context.worker(partial(self._pick, slot))
        slot, picking = self._next
        if seconds >= self._leaves and picking.done():
            self._left, self._arrives = seconds, seconds + slot.begins - self._leaves  # The worker may have been late.
            self._old, self._old_slot, self._shot, self._slot = self._shot, self._slot, picking.result(), slot
            self._leaves, self._next = max(self._leaving_time(slot), self._arrives + NOTICE_SECONDS), None
