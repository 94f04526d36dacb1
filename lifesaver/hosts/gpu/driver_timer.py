"""Measuring what a frame takes in the graphics driver, which the frame limiter cannot see from outside."""

import time
from collections import deque
from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVarTuple

from lifesaver.hosts.frame_limiter import DriverTime

if TYPE_CHECKING:  # moderngl may not be installed.
    from moderngl import Query

    from lifesaver.hosts.gpu.window_context import GlContext

FRAMES_PER_QUERY = 15  # A query is read just before the next, when its answer is long there.
QUERIES_KEPT = 3  # The least counts, since one may include an upload or a wait for the display.
SHORTEST_WAIT = 0.001  # Seconds. A quicker swap counts as work.
LONGEST_WAIT = 1.25  # Refreshes. A swap that takes longer has waited for the GPU, and not for the display.

Arguments = TypeVarTuple("Arguments")


class DriverTimer:
    def __init__(self, context: "GlContext") -> None:
        self._context, self._query = context, context.new_timer_query()
        self.frames = self._watched_until = 0
        self._without_wait = DriverTime()
        self._longest_wait = LONGEST_WAIT / context.refresh_rate()
        self._gpu_seconds = deque([0.0], maxlen=QUERIES_KEPT)

    @property
    def on_gpu(self) -> float:
        return self._without_wait.on_gpu

    def draw_and_show(self, draw: Callable[[*Arguments], object], *arguments: *Arguments) -> DriverTime:
        self.frames += 1
        if self.frames % FRAMES_PER_QUERY:
            draw(*arguments)
        else:
            with self._next_query():
                draw(*arguments)
        may_spin = self.frames <= self._watched_until  # The processor's clock is too costly to read for every swap.
        began, processor_began = time.monotonic(), time.thread_time() if may_spin else 0
        self._context.show()
        swap = time.monotonic() - began
        if swap < SHORTEST_WAIT:
            return self._without_wait
        self._watched_until = self.frames + FRAMES_PER_QUERY
        spinning = min(time.thread_time() - processor_began, swap) if may_spin else 0  # Windows counts in coarse ticks.
        return DriverTime(swap - spinning if swap < self._longest_wait else 0, spinning, self.on_gpu)

    def _next_query(self) -> "Query":
        self._context.make_current()
        if self.frames > FRAMES_PER_QUERY:
            self._gpu_seconds.append(self._query.elapsed / 1e9)
            self._without_wait = DriverTime(on_gpu=min(self._gpu_seconds))
        return self._query
