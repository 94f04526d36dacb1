"""How many of depth's effects a GPU has to do without."""

from lifesaver.hosts.gpu.driver_timer import FRAMES_PER_QUERY, QUERIES_KEPT

SETTLING_FRAMES = FRAMES_PER_QUERY * (QUERIES_KEPT + 1)  # Until all that the timer knows is of the present effects.
FAR_OVER, FAR_UNDER = 3, 0.4  # Multiples of the budget.


class Shedding:
    def __init__(self, most: int) -> None:
        self.level, self._most = 0, most
        self._frames = 0
        self._has_room = False

    def frame_took(self, on_gpu: float, budget: float, slanted_layers: int) -> None:
        """A cross-fade does not count, since it passes. Effects return only then, or between scenes in depth."""
        self._frames = self._frames + 1 if slanted_layers == 1 else 0
        if self._frames >= SETTLING_FRAMES:
            self._has_room = on_gpu < FAR_UNDER * budget
            if on_gpu > budget:
                self.level, self._frames = min(self.level + 1 + (on_gpu > FAR_OVER * budget), self._most), 0
        elif self._has_room and slanted_layers != 1:
            self.level, self._has_room = max(self.level - 1, 0), False
