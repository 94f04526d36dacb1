"""Somewhere for one show to be seen."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence

from lifesaver.engine.cells import Box
from lifesaver.hosts.frame_limiter import DriverTime
from lifesaver.paint.layers import Layer
from lifesaver.paint.pixels import Damage, Pixels
from lifesaver.paint.software.canvas import SoftwareCanvas

MayGoOn = Callable[[], bool]


class Screen(ABC):
    has_gpu = False  # If so, it can `draw_later`.
    monitors: tuple[Box, ...] = ()  # Where they lie on it, if it spans several. The first is the primary one.
    gpu_budget = math.inf  # Seconds for a frame, beyond which effects are shed.
    driver_time = DriverTime()  # Of the last frame.

    @property
    def needs_poll(self) -> bool:
        """Whether its host must be polled before the next `draw`."""
        return True

    @abstractmethod
    def size(self) -> tuple[int, int]: ...

    @abstractmethod
    def draw(self, layers: Sequence[Layer], may_go_on: MayGoOn) -> None:
        """A slow screen asks now and then whether it `may_go_on`. Its host may be polled in that call."""

    def draw_later(self, seconds: float) -> None:
        """The last layers, as they are so long after they were given."""
        raise NotImplementedError


class PixelScreen(Screen):
    """A screen that offers a buffer, for the software canvas."""

    _software: SoftwareCanvas | None = None

    @abstractmethod
    def pixels(self) -> Pixels:
        """The same array for as long as it keeps what was drawn on it."""

    @abstractmethod
    def present(self, changed: Damage) -> None: ...

    def size(self) -> tuple[int, int]:
        height, width = self.pixels().shape
        return width, height

    def draw(self, layers: Sequence[Layer], may_go_on: MayGoOn) -> None:
        pixels = self.pixels()
        if not self._software or self._software.pixels is not pixels:
            self._software = SoftwareCanvas(pixels, may_halve=True)
        is_cut_off = False

        def may_go_on_here() -> bool:
            nonlocal is_cut_off
            is_cut_off = not may_go_on() or self.pixels() is not pixels  # A poll may have freed them.
            return not is_cut_off

        changed = self._software.draw(layers, may_go_on_here)
        if not is_cut_off:
            self.present(changed)
