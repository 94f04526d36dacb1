"""How bright the whole picture is: by day, at night, and once the screen is blanked."""

from collections.abc import Callable
from datetime import datetime

from lifesaver.settings.schema import Settings

DUSK_SECONDS, BLANKING_SECONDS, WAKING_SECONDS = 20.0, 4.0, 1.0  # For a change from all to nothing, or back.


class Dimming:
    def __init__(self, settings: Settings, now: Callable[[], datetime] | None) -> None:
        """With no `now`, it is always day."""
        self._settings, self._now = settings, now
        self.is_blanked = False
        self._light = self._wanted = self._of_the_hour()
        self._openness: float | None = None

    @property
    def level(self) -> float:
        """From 0 to 1."""
        return self._light * (1 if self._openness is None else self._openness)

    @property
    def is_changing(self) -> bool:
        return self._light != self._wanted or self._openness == int(self.is_blanked) or 0 < (self._openness or 0) < 1

    def advance(self, seconds: float) -> None:
        self._wanted = self._of_the_hour()
        self._light = _toward(self._light, self._wanted, seconds / DUSK_SECONDS)
        goal, duration = (0, BLANKING_SECONDS) if self.is_blanked else (1, WAKING_SECONDS)
        # A show that begins blanked, as on a monitor that comes on, does not light up first.
        self._openness = goal if self._openness is None else _toward(self._openness, goal, seconds / duration)

    def _of_the_hour(self) -> float:
        settings, percent = self._settings, self._settings.brightness
        if settings.night_hours and self._now:
            now = self._now()
            if settings.night_hours.covers(now.hour, now.minute):
                percent = min(percent, settings.night_brightness)
        return percent / 100


def _toward(value: float, goal: float, step: float) -> float:
    return min(value + step, goal) if value < goal else max(value - step, goal)
