"""Which scenes are seen in depth, and which lean into it."""

import math

import numpy as np

from lifesaver.show.context import SceneContext

OPENING_LEAN = 0.7  # Seconds. The first frame is a flat one, which is the quickest.
LEANS = (5.0, 10.0)
LEAN_CHANCE = 0.4
LEEWAY = 25.0  # Seconds by which depth may be ahead or behind, so that flat and deep do not simply alternate.


class DepthTurns:
    """Keeps the time in depth near that on the flat."""

    def __init__(self, random: np.random.Generator) -> None:
        self._random = random
        self._lead: float | None = None  # Of depth, in seconds.

    def record(self, seconds: float, leaned_at: float) -> None:
        flat = min(max(leaned_at, 0), seconds)
        self._lead = min(max((self._lead or 0) + seconds - 2 * flat, -4 * LEEWAY), 4 * LEEWAY)

    def leans_at(self, context: SceneContext) -> float:
        if not context.allows_depth:
            return math.inf
        if self._lead is None:
            return OPENING_LEAN
        if context.settings.depth == "always":
            return -math.inf
        if self._lead > self._random.uniform(-LEEWAY, LEEWAY):
            return math.inf
        return self._random.uniform(*LEANS) if self._random.random() < LEAN_CHANCE else -math.inf
