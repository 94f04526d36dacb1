"""Opening SDL windows for whichever canvas will draw in them."""

from collections.abc import Callable, Sequence
from contextlib import suppress

import pygame

from lifesaver.errors import reason
from lifesaver.hosts.frame_limiter import DriverTime
from lifesaver.hosts.gpu.driver_timer import Arguments, DriverTimer
from lifesaver.hosts.gpu.renderer import Renderer
from lifesaver.hosts.gpu.shedding import Shedding
from lifesaver.hosts.screen import MayGoOn
from lifesaver.hosts.sdl.video import SoftwareWindowScreen, WindowScreen, sdl_library
from lifesaver.paint.layers import Layer

PROVING_FRAMES = 10  # After so many, the driver counts as one that does not crash.
FRAMES_PER_CHECK = 20  # Of the driver's error flag.
FRAMES_PER_TEST = 30 * FRAMES_PER_CHECK  # A context can be lost with no error at all, which only a test frame shows.

NewWindows = Callable[[bool], list[pygame.Window]]  # It is told whether they are for OpenGL.


def open_screens(new_windows: NewWindows, renderer: Renderer) -> Sequence[WindowScreen]:
    screens = gpu_screens(new_windows, renderer) if renderer.may_use_gpu() else []
    if not screens and (sdl := sdl_library()):
        sdl.SDL_GL_ResetAttributes()  # On Wayland SDL shows software frames through an OpenGL context of its own.
    return screens or [SoftwareWindowScreen(window) for window in new_windows(False)]


def gpu_screens(new_windows: NewWindows, renderer: Renderer) -> list["GpuWindowScreen"]:
    """None, if the driver will not do."""
    windows: list[pygame.Window] = []
    try:
        from lifesaver.hosts.gpu.window_context import asking_for_opengl

        with asking_for_opengl():
            windows = new_windows(True)
        waiting = _waiting_windows(windows)
        return [GpuWindowScreen(window, renderer, waits=window in waiting) for window in windows]
    except Exception as error:  # Drivers and their bindings fail in every way.
        renderer.reject_driver(reason(error))
        for window in windows:
            window.destroy()
        return []


def _waiting_windows(windows: list[pygame.Window]) -> list[pygame.Window]:
    """Those whose swaps wait for their display. The first is the primary monitor's.

    On X11 and Windows any that does not wait can tear. On macOS and Wayland none can, and each would wait in turn.
    """
    driver = pygame.display.get_driver()
    if driver == "wayland" and len(windows) > 1:
        return []  # SDL keeps one interval for all, and a sleeping monitor would hold each swap for 50 ms.
    return windows[:1] if driver == "cocoa" else windows


class GpuWindowScreen(WindowScreen):
    has_gpu = True

    def __init__(self, window: pygame.Window, renderer: Renderer, *, waits: bool) -> None:
        from lifesaver.hosts.gpu.window_context import GlContext
        from lifesaver.paint.gpu.lens import QUALITIES

        super().__init__(window)
        self._renderer = renderer
        self._context = GlContext(window)
        self._context.check(strict=renderer.is_strict, depth=False)  # Depth's shaders can wait for the second frame.
        self._context.wait_for_display(waits)
        self._timer = DriverTimer(self._context)
        self._shedding = Shedding(len(QUALITIES) - 1)
        self._frames = 0  # Of new layers.
        self._shown: object = None
        self.fixed_size: tuple[int, int] | None = None  # For a window that SDL does not know to be resized.

    @property
    def needs_poll(self) -> bool:
        return self.is_lost

    def size(self) -> tuple[int, int]:
        return self.fixed_size or self._context.drawable_size()

    def invalidate(self) -> None:
        self._shown = None

    def draw(self, layers: Sequence[Layer], may_go_on: MayGoOn) -> None:
        shown = layers, self.size()
        self.driver_time = DriverTime()
        if shown != self._shown or self._frames < PROVING_FRAMES:  # A new window may lose its first frames.
            self._shown = shown
            self._show(self._draw_checked, *shown)

    def draw_later(self, seconds: float) -> None:
        self._shown = None
        self._show(self._context.draw_later, seconds)

    def _draw_checked(self, layers: Sequence[Layer], size: tuple[int, int]) -> None:
        self._frames += 1
        if self._frames == 2 or self._frames % FRAMES_PER_CHECK == 0:
            self._context.make_current()
            is_tested = self._frames == 2 or self._frames % FRAMES_PER_TEST == 0
            self._context.check(strict=self._renderer.is_strict and is_tested, depth=self._frames == 2)
        if self._frames == PROVING_FRAMES:
            self._renderer.marker.clear()
        canvas = self._context.canvas
        self._shedding.follow(self._timer.frames, self._timer.on_gpu, self.gpu_budget, canvas.slanted_layers)
        canvas.shed = self._shedding.level
        self._context.draw(layers, size)

    def _show(self, draw: Callable[[*Arguments], object], *arguments: *Arguments) -> None:
        try:
            self.driver_time = self._timer.draw_and_show(draw, *arguments)
        except Exception as error:
            self.is_lost = True
            self._renderer.give_up(f"the context was lost: {reason(error)}")

    def close(self) -> None:
        with suppress(pygame.error):
            self._context.close()
            super().close()
