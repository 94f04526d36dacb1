"""The frame loop that all live hosts share."""

import math
import time
from collections.abc import Callable, Sequence
from concurrent.futures import wait
from dataclasses import replace
from functools import partial, reduce
from typing import Protocol

from lifesaver.engine.cells import Box
from lifesaver.hosts.frame_limiter import DriverTime, FrameLimiter
from lifesaver.hosts.remote import Remote
from lifesaver.hosts.screen import Screen
from lifesaver.paint.layers import Layer
from lifesaver.show.director import Director
from lifesaver.show.pacing import Pacing
from lifesaver.show.program import Program
from lifesaver.system import power
from lifesaver.system.background import in_background, switch_threads_often
from lifesaver.system.processes import return_large_blocks

LONGEST_NAP = 0.1  # Input is heard this often, however low the frame rate. Any less would wake `light` twice a frame.
SHORTEST_POLL = 0.07  # Where a screen allows, no more often than this. Asking costs a sixth of a GPU's frame.
SLEEP_CHECK_SECONDS = 1.0
BATTERY_CHECK_SECONDS = 30.0  # Some laptops take many milliseconds to answer.
SLOW_FRAME = 0.03  # Seconds. After a frame this slow, the next is computed in a thread while input is still heard.
FIRST_SCENE_WAIT = 0.1  # So that the first frame is not a blank one.


class Host(Protocol):
    @property
    def screens(self) -> Sequence[Screen]: ...

    def poll(self) -> bool:
        """Handle what has happened, and say whether to go on."""

    def is_seen(self) -> bool:
        """False while its windows are hidden, when nothing need be drawn."""


class _Show:
    """The director of one screen, and how far the screen has come with its last layers."""

    def __init__(self, program: Program, number: int, size: tuple[int, int]) -> None:
        self.size, self.director = size, Director(program, *size, screen=number, live=True, fades_in=True)
        self.pacing = Pacing()
        self.later = 0.0  # Seconds since the last layers.
        self.layers: list[Layer] | None = None

    def compute(self, has_gpu: bool, rate: float, *, is_blanked: bool) -> None:
        director = self.director
        director.has_gpu, director.dimming.is_blanked = has_gpu, is_blanked
        if self.layers is None:
            director.advance(0)
            wait([director.building] if director.building else [], FIRST_SCENE_WAIT)
        self.layers, self.later = director.frame(self.later), 0
        self.pacing = director.pacing(math.inf if has_gpu else rate)


class _Shows:
    """A show for each screen, begun anew when that changes size."""

    def __init__(self, program: Program) -> None:
        self._program = replace(program, worker=in_background) if program.seed is None else program
        self._screens: Sequence[Screen] = ()
        self._shows: list[_Show] = []
        self._is_slow = False
        self._attended_at = time.monotonic()

    def obey(self, remote: Remote) -> bool:
        """Says whether a frame is due for it. A key that wakes a blanked screen does nothing else."""
        if not (remote.commands and self._shows):
            return False
        if any(show.director.dimming.is_blanked for show in self._shows):
            remote.commands.clear()
        remote.steer([show.director for show in self._shows])
        self._program = reduce(Program.leaving_out, remote.left_out, self._program)
        self._attended_at = time.monotonic()
        for show in self._shows:
            show.pacing = Pacing()
        return True

    def draw(self, screens: Sequence[Screen], poller: "_Poller", limiter: FrameLimiter) -> bool:
        """Draw a frame and plan the next. Says whether it was drawn to the end."""
        began, is_known = time.monotonic(), screens == self._screens
        is_due = not is_known
        for show in self._shows:
            show.later += limiter.step
            is_due |= show.later >= show.pacing.steady
        if is_due:
            if not self._draw_anew(screens, poller, limiter, is_known=is_known):
                return False
        else:
            for screen, show in zip(screens, self._shows, strict=True):
                if show.pacing.is_animated:
                    screen.draw_later(show.later)
        self._plan(began, limiter)
        if len(screens) == 1:
            self._coast(screens[0], self._shows[0], poller.due, limiter)
        return True

    def _plan(self, began: float, limiter: FrameLimiter) -> None:
        now, screens = time.monotonic(), self._screens
        driver = DriverTime.total([each.driver_time for each in screens])
        wanted = min([show.pacing.wait for show in self._shows])
        limiter.frame_took(now - began, driver, now, wanted, on_gpu=screens[0].has_gpu)

    def _coast(self, screen: Screen, show: _Show, until: float, limiter: FrameLimiter) -> None:
        """The frames between generations. Each wakes to cold caches, so every call that it spares counts."""
        steady, now = show.pacing.steady if show.pacing.is_animated else 0, time.monotonic()
        while show.later + limiter.step < steady and now < limiter.due < until and not screen.needs_poll:
            time.sleep(limiter.due - now)
            began = time.monotonic()
            show.later += limiter.step
            screen.draw_later(show.later)
            now = time.monotonic()
            if not limiter.keeps_pace(began, screen.driver_time, now):
                self._plan(began, limiter)

    def _draw_anew(
        self, screens: Sequence[Screen], poller: "_Poller", limiter: FrameLimiter, *, is_known: bool
    ) -> bool:
        self._screens = ()
        shows = self._shows = [
            self._show(number, screen.size(), screen.monitors) for number, screen in enumerate(screens)
        ]
        are_due = [not is_known or show.later >= show.pacing.steady for show in shows]

        def compute() -> None:
            began = time.monotonic()
            is_blanked = 0 < 60 * self._program.settings.blank_after <= began - self._attended_at
            for screen, show, is_due in zip(screens, shows, are_due, strict=True):
                if is_due:
                    show.compute(screen.has_gpu, limiter.resting_rate, is_blanked=is_blanked)
            self._is_slow = time.monotonic() - began > SLOW_FRAME or any(show.director.is_huge for show in shows)

        if not self._is_slow:
            compute()
        elif not poller.wait_for(compute):
            return False
        for screen, show, is_due in zip(screens, shows, are_due, strict=True):
            if not poller.may_draw_on(screen):
                return False
            screen.gpu_budget = limiter.gpu_budget / len(screens)
            if is_due and show.layers:
                screen.draw(show.layers, partial(poller.may_draw_on, screen))
            elif show.pacing.is_animated:
                screen.draw_later(show.later)
        self._screens = screens
        return poller.is_seen

    def _show(self, number: int, size: tuple[int, int], monitors: tuple[Box, ...]) -> _Show:
        if number < len(self._shows) and self._shows[number].size == size:
            return self._shows[number]
        return _Show(replace(self._program, monitors=monitors), number, size)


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

    @property
    def due(self) -> float:
        return self._polled + LONGEST_NAP

    def nap(self, seconds: float) -> None:
        """For so long, or until the next poll is due."""
        time.sleep(max(min(seconds, self.due - time.monotonic()), 0))

    def wait_for(self, work: Callable[[], None]) -> bool:
        """It is done in a thread. Says whether that was before the user came back."""
        result = in_background(work)
        while not wait([result], SHORTEST_POLL).done:
            if not self.goes_on(poll_now=True):
                return False
        result.result()
        return True


def run(host: Host, program: Program, remote: Remote | None = None) -> None:
    switch_threads_often()
    return_large_blocks()
    shows, state, poller = _Shows(program), _Power(saves_battery=program.settings.save_battery), _Poller(host)
    limiter = FrameLimiter(program.settings.fps, time.monotonic(), exact=program.seed is not None)
    while poller.goes_on(poll_now=any(screen.needs_poll for screen in host.screens)):
        now = time.monotonic()
        state.update(now)
        limiter.on_battery = state.on_battery
        if remote and shows.obey(remote):
            limiter.due, limiter.step = now, 0
        if state.asleep or not poller.is_seen or not host.screens:
            poller.nap(LONGEST_NAP)
        elif limiter.wait(now) >= 0.002 or shows.draw(host.screens, poller, limiter):
            poller.nap(limiter.wait(time.monotonic()))
