"""When to draw the next frame, and how much of the show it covers."""

import math

LONGEST_STEP = 0.25  # After a pause or a jump of the clock the show goes on, and does not catch up.
BUSIEST = 0.5  # The share of a core above which the frame rate comes down.
BATTERY_PACE = 0.6


class Tempo:
    """Frames lie on a fixed beat, so that generations fall evenly among them. Costly ones skip beats."""

    def __init__(self, fps: float, now: float, *, exact: bool = False) -> None:
        """An `exact` show moves on by one beat a frame, however late that is."""
        self._interval, self._exact = 1 / fps, exact
        self._usual_cost = 0.0
        self.on_battery = False
        self.due, self.step = now, self._interval

    def wait(self, now: float) -> float:
        if self.due - now > 10:  # The clock has gone back.
            self.due = now
        return self.due - now

    def frame_took(self, began: float, ended: float) -> None:
        beat = self._interval / (BATTERY_PACE if self.on_battery else 1)
        self._usual_cost += (min(max(ended - began, 0), LONGEST_STEP) - self._usual_cost) / 8
        beats = max(int((ended - self.due) / beat) + 1, math.ceil(self._usual_cost / BUSIEST / beat), 1)
        self.due += beats * beat
        self.step = self._interval if self._exact else max(min(beats * self._interval, LONGEST_STEP), self._interval)
