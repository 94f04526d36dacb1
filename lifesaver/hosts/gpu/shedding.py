"""How many of depth's effects a GPU has to do without."""

from lifesaver.hosts.gpu.driver_timer import FRAMES_PER_QUERY, QUERIES_KEPT

SETTLING_FRAMES = FRAMES_PER_QUERY * (QUERIES_KEPT + 1)  # Until all that the timer knows is of the present effects.
FAR_OVER, FAR_UNDER = 3, 0.4  # Multiples of the budget.


class Shedding:
    def __init__(self, most: int) -> None:
        self.level, self._most = 0, most
        self._since = 0  # The frame from which one slanted layer was drawn with these effects.
        self._has_room = False

    def follow(self, frame: int, on_gpu: float, budget: float, slanted_layers: int) -> None:
        """A cross-fade does not count, since it passes. Effects return only then, or between scenes in depth."""
        self._since = self._since if slanted_layers == 1 else frame
        if frame - self._since >= SETTLING_FRAMES:
            self._has_room = on_gpu < FAR_UNDER * budget
            if on_gpu > budget:
                self.level, self._since = min(self.level + 1 + (on_gpu > FAR_OVER * budget), self._most), frame
        elif self._has_room and slanted_layers != 1:
            self.level, self._has_room = max(self.level - 1, 0), False
