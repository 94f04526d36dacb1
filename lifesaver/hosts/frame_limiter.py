"""When to draw the next frame, and how much of the show it covers."""

import math
from collections.abc import Sequence
from typing import NamedTuple

LONGEST_STEP = 0.25  # After a pause or a jump of the clock the show goes on, and does not catch up.
BUSIEST = 0.5  # The share of a core above which the frame rate comes down, whatever the picture needs.
BATTERY_PACE = 0.5
SWAP_MARGIN = 0.003  # Seconds by which a frame may come early for its display.
CHEAPER_BY = 0.8  # The rate goes back up only with this much to spare, so that it does not flutter.


class FrameBudget(NamedTuple):
    """A canvas draws `usual_rate` frames a second, and more while that takes no more than a share of a core."""

    usual_rate: float
    resting_share: float
    moving_share: float  # While the camera moves.


class DriverTime(NamedTuple):
    """What a frame took in the graphics driver, in seconds."""

    asleep: float = 0.0  # In the swap, waiting for the display at no cost.
    spinning: float = 0.0  # In the swap too, but on the processor.
    on_gpu: float = 0.0

    @classmethod
    def total(cls, times: Sequence["DriverTime"]) -> "DriverTime":
        return times[0] if len(times) == 1 else cls(*map(sum, zip(*times, strict=True)))


SOFTWARE_BUDGET = FrameBudget(20, 0.02, 0.11)
GPU_BUDGET = FrameBudget(60, 0.05, 0.11)


class FrameLimiter:
    """Frames lie on a fixed beat, so that generations fall evenly among them. Costly or needless ones skip beats."""

    def __init__(self, fps: float, now: float, *, exact: bool = False) -> None:
        """An `exact` show moves on by the same steps on every run, however late its frames are."""
        self._fps, self._exact = fps, exact
        self._usual_cost = 0.0
        self._thrifty_beats = 1
        self.on_battery = False
        self.due, self.step = now, 1 / fps

    def wait(self, now: float) -> float:
        if self.due - now > 10:  # The clock has gone back.
            self.due = now
        return self.due - now

    def frame_took(
        self, seconds: float, driver: DriverTime, now: float, budget: FrameBudget, needed: float, *, moving: bool
    ) -> None:
        """`needed` is the most frames a second that the picture has use for."""
        cost = max(seconds - driver.asleep, driver.on_gpu)  # The processor and the GPU work side by side.
        self._usual_cost += (min(max(cost, 0), LONGEST_STEP) - self._usual_cost) / 8
        usual_beats = self._beats_for(min(budget.usual_rate, needed))
        core_share = budget.moving_share if moving else budget.resting_share
        planned = max(self._beats_for(needed), min(self._beats_within(core_share), usual_beats))
        beat = 1 / self._fps / (BATTERY_PACE if self.on_battery else 1)
        slip = max(driver.spinning - SWAP_MARGIN, 0) % beat  # Towards the display's own beat, so that we wait asleep.
        self.due += slip
        to_catch_up = int((now - self.due) / beat) + 1
        to_stay_idle = math.ceil(self._usual_cost / BUSIEST / beat)
        beats = max(usual_beats if self._exact else planned, to_catch_up, to_stay_idle)
        self.due += beats * beat
        longest_step = max(LONGEST_STEP, 1 / self._fps)
        self.step = usual_beats / self._fps if self._exact else min(beats / self._fps + slip, longest_step)

    def _beats_for(self, rate: float) -> int:
        """The most beats to a frame that still give so many frames a second."""
        return max(int(self._fps / rate + 1e-6), 1)

    def _beats_within(self, core_share: float) -> int:
        beats = self._usual_cost * self._fps / core_share
        self._thrifty_beats = min(max(self._thrifty_beats, math.ceil(beats)), math.ceil(beats / CHEAPER_BY))
        return self._thrifty_beats
