"""Drawing in another program's X window, as xscreensaver, MATE, Xfce and xsecurelock ask.

It does without SDL, which would retitle the window, may resize it, and dies when it is destroyed.
"""

import os
from collections.abc import Sequence
from typing import TYPE_CHECKING

from lifesaver.hosts.gpu.renderer import Renderer
from lifesaver.hosts.screen import PixelScreen, Screen
from lifesaver.hosts.x11.image import WindowImage
from lifesaver.paint.pixels import Damage, Pixels, damage, whole
from lifesaver.system.log import log
from lifesaver.system.xserver import XServer

if TYPE_CHECKING:  # It brings in SDL, which the software canvas does without here.
    from lifesaver.hosts.x11.gpu_child import GpuChild

_EXPOSURE_EVENTS = 1 << 15
_LARGEST_ID = 0xFFFFFFFF


class ForeignWindowHost(PixelScreen):
    def __init__(self, window: int | None, renderer: Renderer) -> None:
        """Without a window it draws on the root."""
        self._server = server = XServer()
        self._window = server.root if window is None else window & _LARGEST_ID
        self._image: WindowImage | None = None
        self._child: GpuChild | None = None
        self._exposed = self._viewable = False
        self.screens: Sequence[Screen] = [self]
        geometry = server.geometry(self._window)
        if not geometry:
            log.warning("there is no window %#x to draw in", self._window)
            return
        server.select_events(self._window, _EXPOSURE_EVENTS)
        if self._window != server.root:  # A child of the root would cover every other window.
            self._try_gpu(renderer, (geometry.width, geometry.height))

    def _try_gpu(self, renderer: Renderer, size: tuple[int, int]) -> None:
        os.environ["SDL_VIDEODRIVER"] = "x11"
        if renderer.may_use_gpu():
            from lifesaver.hosts.x11.gpu_child import gpu_child

            self._child = gpu_child(self._server, self._window, size, renderer)

    def poll(self) -> bool:
        geometry, attributes = self._server.geometry(self._window), self._server.attributes(self._window)
        if not (geometry and geometry.depth and attributes.visual):
            return False
        self._viewable = attributes.is_viewable
        if self._child and self._child.follow((geometry.width, geometry.height)):
            self.screens = [self._child.screen]
        elif not self._image or self._image.geometry != geometry:
            if self._image:
                self._image.close()
            self._image = WindowImage(self._server, self._window, attributes.visual, geometry)
            self.screens = [self]
        self._exposed |= bool(self._server.events())
        return True

    def is_seen(self) -> bool:
        return self._viewable

    def pixels(self) -> Pixels:
        assert self._image
        return self._image.pixels

    def present(self, changed: Damage) -> None:
        assert self._image
        exposed, self._exposed = self._exposed, False
        self._image.put(damage([whole(self.pixels())]) if exposed else changed)
