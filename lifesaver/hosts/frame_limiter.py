"""When to draw the next frame, and how much of the show it covers."""

import math
from collections.abc import Sequence
from typing import NamedTuple

LONGEST_STEP = 0.25  # After a pause or a jump of the clock the show goes on, and does not catch up.
RESTING_SHARE, MOVING_SHARE = 0.032, 0.055  # Of a core: the budget for frames that the picture can do without.
GPU_RATE, USUAL_RATE, GLIDE_RATE, COSTLY_GLIDE_RATE = 60, 20, 15, 12  # Frames a second.
COSTLY_SHARE = 0.11  # Of a core, at GLIDE_RATE.
BUSIEST = 0.5  # The share of a core above which the frame rate comes down, whatever the picture needs.
BATTERY_PACE = 0.5
GPU_SHARE, GPU_SHARE_ON_BATTERY = 0.42, 0.3  # Of a frame.
SWAP_MARGIN = 0.003  # Seconds by which a frame may come early for its display.
CHEAPER_BY = 0.8  # The rate goes back up only with this much to spare, so that it does not flutter.


class DriverTime(NamedTuple):
    """What a frame took in the graphics driver, in seconds."""

    asleep: float = 0.0  # In the swap, waiting for the display at no cost.
    spinning: float = 0.0  # In the swap too, but on the processor.
    on_gpu: float = 0.0

    @classmethod
    def total(cls, times: Sequence["DriverTime"]) -> "DriverTime":
        return times[0] if len(times) == 1 else cls(*map(sum, zip(*times, strict=True)))


class FrameLimiter:
    """A moving picture's frames lie on a fixed beat, and costly ones skip beats. A resting one says when it is due."""

    def __init__(self, fps: float, now: float, *, exact: bool = False) -> None:
        """An `exact` show moves on by the same steps on every run, however late its frames are."""
        self._fps, self._exact = fps, exact
        self._usual_cost = 0.0
        self._thrifty_beats, self._is_costly = 1, False
        self.on_battery = False
        self.due, self.step = now, 1 / fps
        self._gap = 0.0  # Between the last frame and the next, if all went to plan.

    def wait(self, now: float) -> float:
        if self.due - now > 10:  # The clock has gone back.
            self.due = now
        return self.due - now

    @property
    def resting_rate(self) -> float:
        """The frames a second that the software canvas can afford while the camera rests."""
        return USUAL_RATE if self._exact else RESTING_SHARE / max(self._usual_cost, 1e-4)

    @property
    def gpu_budget(self) -> float:
        return (GPU_SHARE_ON_BATTERY if self.on_battery else GPU_SHARE) / min(self._fps, GPU_RATE)

    def frame_took(self, seconds: float, driver: DriverTime, now: float, wanted: float, *, on_gpu: bool) -> None:
        """The next frame is `wanted` after so many seconds, or for 0 as soon as can be afforded."""
        cost = max(seconds - driver.asleep, driver.on_gpu)  # The processor and the GPU work side by side.
        self._usual_cost += (min(max(cost, 0), LONGEST_STEP) - self._usual_cost) / 8
        fps = self._fps
        planned: float
        if not wanted:
            planned = self._glide_beats(GPU_RATE if on_gpu else self._slowest_glide())
        elif on_gpu:
            planned = max(math.ceil(wanted * fps - 0.01), int(fps / GPU_RATE), 1)
        else:
            planned = max(wanted * fps, 1)
        beat = 1 / fps / (BATTERY_PACE if self.on_battery else 1)
        slip = 0.0
        if driver.spinning > SWAP_MARGIN:  # Towards the display's own beat, so that we wait asleep.
            slip = (driver.spinning - SWAP_MARGIN) % beat
            self.due += slip
        to_catch_up = int((now - self.due) / beat) + 1
        to_stay_idle = math.ceil(self._usual_cost / BUSIEST / beat)
        beats = max(planned, to_catch_up, to_stay_idle)
        self.due += beats * beat
        self.step = planned / fps if self._exact else min(beats / fps + slip, max(LONGEST_STEP, 1 / fps))
        self._gap = beats * beat if beats == planned and not slip else 0

    def keeps_pace(self, began: float, driver: DriverTime, now: float) -> bool:
        """Plan the next frame just as the last, unless this one calls for `frame_took`, which costs more."""
        cost = max(now - began, driver.on_gpu)
        if driver.asleep or driver.spinning or cost >= BUSIEST * self._gap or now > self.due + self._gap:
            return False
        self._usual_cost += (cost - self._usual_cost) / 8
        self.due += self._gap
        return True

    def _slowest_glide(self) -> int:
        if self._exact:
            return USUAL_RATE
        limit = COSTLY_SHARE * (CHEAPER_BY if self._is_costly else 1)
        self._is_costly = self._usual_cost * GLIDE_RATE > limit
        return COSTLY_GLIDE_RATE if self._is_costly else GLIDE_RATE

    def _glide_beats(self, slowest_rate: float) -> int:
        """As few as MOVING_SHARE pays for, or else as many as give that rate."""
        most = max(int(self._fps / slowest_rate + 1e-6), 1)
        if self._exact or most == 1:
            return most
        beats = self._usual_cost * self._fps / MOVING_SHARE
        self._thrifty_beats = min(max(self._thrifty_beats, math.ceil(beats)), math.ceil(beats / CHEAPER_BY))
        return max(min(self._thrifty_beats, most), 1)
