"""One show over the rectangle that holds all monitors."""

from collections.abc import Sequence
from functools import reduce

from lifesaver.engine.cells import Box
from lifesaver.hosts.frame_limiter import DriverTime
from lifesaver.hosts.screen import MayGoOn, Screen
from lifesaver.paint.layers import Layer


class SpanScreen(Screen):
    def __init__(self, parts: Sequence[Screen], monitors: Sequence[Box]) -> None:
        self._parts, self.has_gpu = parts, all(part.has_gpu for part in parts)
        span = reduce(Box.union, monitors)
        self._corners = [(box.left - span.left, box.top - span.top) for box in monitors]

    @property
    def monitors(self) -> tuple[Box, ...]:  # type: ignore[override]
        return tuple(Box(*corner, *part.size()) for part, corner in zip(self._parts, self._corners, strict=True))

    def size(self) -> tuple[int, int]:
        span = reduce(Box.union, self.monitors)
        return span.width, span.height

    def draw(self, layers: Sequence[Layer], may_go_on: MayGoOn) -> None:
        for part, (left, top) in zip(self._parts, self._corners, strict=True):
            if may_go_on():
                part.draw([layer.moved(-left, -top) for layer in layers], may_go_on)
        self.driver_time = DriverTime.total([part.driver_time for part in self._parts])

    def draw_later(self, seconds: float) -> None:
        for part in self._parts:
            part.draw_later(seconds)
        self.driver_time = DriverTime.total([part.driver_time for part in self._parts])
