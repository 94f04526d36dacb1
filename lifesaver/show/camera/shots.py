"""A camera that holds, then glides."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from lifesaver.paint.camera import Camera

HOLD_SECONDS = (8.0, 15.0)
GLIDE_SECONDS = (3.5, 5.0)


@dataclass(frozen=True)
class Shot:
    """A view, which may travel at so many cells a second."""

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
    """A CameraPlan. `choose` is told in how many seconds the next shot will begin, and for how many it will hold."""

    def __init__(self, first: Shot, choose: Callable[[float, float], Shot], random: np.random.Generator) -> None:
        self._choose, self._random = choose, random
        self._old = self._new = first
        self._old_began = self._left_at = self._began = 0.0
        self._ends = random.uniform(*HOLD_SECONDS)

    def __call__(self, seconds: float) -> Camera:
        if seconds >= self._ends:
            self._leave(seconds)
        camera = self._new.at(seconds - self._began)
        if seconds >= self._began:
            return camera
        share = (seconds - self._left_at) / (self._began - self._left_at)
        return self._old.at(seconds - self._old_began).toward(camera, eased(share))

    def _leave(self, seconds: float) -> None:
        glide, hold = self._random.uniform(*GLIDE_SECONDS), self._random.uniform(*HOLD_SECONDS)
        self._old, self._old_began = self._new, self._began
        self._new = self._choose(glide, hold)
        self._left_at, self._began, self._ends = seconds, seconds + glide, seconds + glide + hold
