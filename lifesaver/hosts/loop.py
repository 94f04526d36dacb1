"""The frame loop that all live hosts share."""

import math
import sys
import time
from collections.abc import Callable, Sequence
from concurrent.futures import wait
from dataclasses import replace
from functools import partial
from typing import Protocol

from lifesaver.hosts.frame_limiter import DriverTime, FrameLimiter
from lifesaver.hosts.screen import Screen
from lifesaver.paint.layers import Layer
from lifesaver.show.director import Director
from lifesaver.show.program import Program
from lifesaver.system import power
from lifesaver.system.background import in_background
from lifesaver.system.processes import return_large_blocks

LONGEST_NAP = 0.1  # Input is heard this often, however low the frame rate. Any less would wake `light` twice a frame.
SHORTEST_POLL = 0.04  # Where a screen allows, no more often than this. Asking costs a sixth of a GPU's frame.
SLEEP_CHECK_SECONDS = 1.0
BATTERY_CHECK_SECONDS = 30.0  # Some laptops take many milliseconds to answer.
SLOW_FRAME = 0.03  # Seconds. After a frame this slow, the next is computed in a thread while input is still heard.
FIRST_SCENE_WAIT = 0.1  # So that the first frame is not a blank one.
THREAD_SWITCH_SECONDS = 0.0005  # While a scene is being built, each kernel call of a frame waits this long.


class Host(Protocol):
    @property
    def screens(self) -> Sequence[Screen]: ...

    def poll(self) -> bool:
        """Handle what has happened, and say whether to go on."""

    def is_seen(self) -> bool:
        """False while its windows are hidden, when nothing need be drawn."""


class _Shows:
    """A director for each screen, made anew when that changes size."""

    def __init__(self, program: Program) -> None:
        self._program = replace(program, worker=in_background) if program.seed is None else program
        self._directors: list[Director] = []
        self._sizes: list[tuple[int, int]] = []
        self.is_slow = False

    def frame(self, sizes: list[tuple[int, int]], seconds: float) -> list[list[Layer]]:
        began = time.monotonic()
        if sizes != self._sizes:
            self._directors = [self._director(number, size) for number, size in enumerate(sizes)]
            self._sizes = sizes
        frames = [director.frame(seconds) for director in self._directors]
        is_huge = any(director.is_huge for director in self._directors)
        self.is_slow = is_huge or time.monotonic() - began > SLOW_FRAME
        return frames

    def _director(self, number: int, size: tuple[int, int]) -> Director:
        if self._sizes[number : number + 1] == [size]:
            return self._directors[number]
        director = Director(self._program, *size, screen=number, live=True)
        director.advance(0)
        if director.building:
            wait([director.building], FIRST_SCENE_WAIT)
        return director

    @property
    def frames_needed(self) -> float:
        return max(director.frames_needed for director in self._directors)

    @property
    def is_moving(self) -> bool:
        return any(director.is_moving for director in self._directors)


class _Power:
    """Whether the display is asleep and the machine on battery, asked only now and then."""

    def __init__(self, *, saves_battery: bool) -> None:
        self._saves_battery, self._is_display_asleep = saves_battery, power.display_sleep_probe()
        self._sleep_checked = time.monotonic()
        self._battery_checked = self._sleep_checked - BATTERY_CHECK_SECONDS + 1  # The first frame comes first.
        self.asleep = self.on_battery = False

    def update(self, now: float) -> None:
        if abs(now - self._sleep_checked) >= SLEEP_CHECK_SECONDS:
            self.asleep, self._sleep_checked = self._is_display_asleep(), now
        if self._saves_battery and abs(now - self._battery_checked) >= BATTERY_CHECK_SECONDS:
            self.on_battery, self._battery_checked = power.on_battery(), now


class _Poller:
    """All polling of the host: between frames, and while a slow one is computed or drawn."""

    def __init__(self, host: Host) -> None:
        self._host, self._polled = host, -math.inf
        self._goes_on = True
        self.is_seen = False

    def goes_on(self, *, poll_now: bool = False) -> bool:
        if self._goes_on and (poll_now or time.monotonic() - self._polled >= SHORTEST_POLL):
            self._goes_on = self._host.poll()
            self.is_seen = self._goes_on and self._host.is_seen()
            self._polled = time.monotonic()
        return self._goes_on

    def may_draw_on(self, screen: Screen) -> bool:
        return self.goes_on() and screen in self._host.screens  # A poll may have closed it.

    def nap(self, seconds: float) -> None:
        """For so long, or until the next poll is due."""
        time.sleep(max(min(seconds, self._polled + LONGEST_NAP - time.monotonic()), 0))

    def wait_for(self, work: Callable[[], list[list[Layer]]]) -> list[list[Layer]]:
        """It is done in a thread. No frames come if the user is back first."""
        result = in_background(work)
        while not wait([result], SHORTEST_POLL).done:
            if not self.goes_on(poll_now=True):
                return []
        return result.result()


def run(host: Host, program: Program) -> None:
    sys.setswitchinterval(THREAD_SWITCH_SECONDS)
    return_large_blocks()
    shows, state, poller = _Shows(program), _Power(saves_battery=program.settings.save_battery), _Poller(host)
    limiter = FrameLimiter(program.settings.fps, time.monotonic(), exact=program.seed is not None)
    while poller.goes_on(poll_now=any(screen.needs_poll for screen in host.screens)):
        now = time.monotonic()
        state.update(now)
        limiter.on_battery = state.on_battery
        if state.asleep or not poller.is_seen or not host.screens:
            poller.nap(LONGEST_NAP)
        elif limiter.wait(now) >= 0.002 or _draw_frame(host.screens, poller, shows, limiter):
            poller.nap(limiter.wait(time.monotonic()))


def _draw_frame(screens: Sequence[Screen], poller: _Poller, shows: _Shows, limiter: FrameLimiter) -> bool:
    """Says whether it was drawn to the end."""
    began = time.monotonic()
    compute = partial(shows.frame, [screen.size() for screen in screens], limiter.step)
    frames = poller.wait_for(compute) if shows.is_slow else compute()
    for screen, layers in zip(screens, frames, strict=False):
        if poller.may_draw_on(screen):
            screen.draw(layers, partial(poller.may_draw_on, screen))
    if not (frames and poller.is_seen):
        return False
    now, driver = time.monotonic(), DriverTime.total([screen.driver_time for screen in screens])
    limiter.frame_took(now - began, driver, now, screens[0].budget, shows.frames_needed, moving=shows.is_moving)
    return True
