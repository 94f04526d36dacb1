"""Running a session on Tk's clock, in batches that leave the window its turn. While it is stopped, no timer is set."""

import time
import tkinter as tk
from typing import Any

from lifesaver.editing.session import Session
from lifesaver.engine.cycles import Status
from lifesaver.engine.generation_clock import GenerationClock
from lifesaver.errors import LifesaverError
from lifesaver.ui.toolkit import Timer

MOST_FPS = 30
BATCH_SECONDS, SLICE_SECONDS = 0.015, 0.008
SHORTEST_REST = 0.004


class Runner:
    def __init__(
        self, widget: tk.Misc, session: Session[Any, Any], speed: float, *, stops_at_cycle: bool = False
    ) -> None:
        """`speed` is in steps a second."""
        self.session, self.speed = session, speed
        self._endings = {Status.PERISHED, Status.STEADY}
        if stops_at_cycle:
            self._endings.add(Status.PERIODIC)
        self._timer = Timer(widget, self._tick)
        self._clock, self._owed = GenerationClock(), 0
        self._started_as = Status.RUNNING

    @property
    def interval(self) -> float:
        return 1 / min(self.speed, MOST_FPS)

    @property
    def busy(self) -> bool:
        return self.session.running or self.session.target is not None

    def toggle(self) -> None:
        self._started_as = self.session.outcome
        self.session.set_running(not self.busy)
        self._timer.start(0)

    def stop(self) -> None:
        self.session.set_running(False)

    def set_speed(self, speed: float) -> None:
        """The speed takes effect at once, even in the middle of a long wait."""
        self.speed = speed
        if self.session.running:
            self._timer.start(1000 * self.interval)

    def step(self) -> None:
        self.session.running = False
        if self.session.target is None:
            self.session.aim_at_next_step()
        self._tick()

    def go_to(self, generation: int) -> None:
        self.session.go_to(generation)
        self.session.notify()
        self._tick()

    def _tick(self) -> None:
        if not (self.busy and self.session.listeners):  # With no window left to show it, it ends.
            return
        began = time.monotonic()
        try:
            self._run_batch(began + BATCH_SECONDS)
        except LifesaverError:
            self.stop()
            raise
        self.session.notify()
        if self.session.target is not None:
            self._timer.start(1000 * SHORTEST_REST)
        elif self.session.running:
            self._timer.start(1000 * max(began + self.interval - time.monotonic(), SHORTEST_REST))

    def _run_batch(self, deadline: float) -> None:
        session = self.session
        if session.running and session.target is None:
            self._owed = self._clock.due(self.interval, self.speed)  # What could not be done is let go.
        while True:
            if session.target is None:
                if not session.running or not self._owed:
                    return
                self._owed -= 1
                session.aim_at_next_step()
            session.work(SLICE_SECONDS)
            if self._has_ended():
                session.running = False
            if time.monotonic() > deadline:
                return

    def _has_ended(self) -> bool:
        """A cycle stops the game once. Started again, it is there to be watched."""
        outcome = self.session.outcome
        is_watched = outcome is Status.PERIODIC and self._started_as is Status.PERIODIC
        return outcome in self._endings and not is_watched
