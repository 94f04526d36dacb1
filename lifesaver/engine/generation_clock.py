"""Turning time into whole generations."""


class GenerationClock:
    def __init__(self, phase: float = 0) -> None:
        self.phase = phase + 1e-6  # How far the next generation has come. The rest guards against rounding.

    def due(self, seconds: float, speed: float) -> int:
        """How many generations fall within so many more seconds."""
        due, self.phase = divmod(self.phase + seconds * speed, 1)
        return int(due)
