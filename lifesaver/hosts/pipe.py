"""Frames sent down a pipe, one for each request, to the macOS view. docs/macos.md has the protocol."""

import math
import re
import struct
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import count
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray

from lifesaver.engine.cells import Box
from lifesaver.errors import reason
from lifesaver.hosts.gpu.renderer import Renderer
from lifesaver.hosts.screen import MayGoOn, PixelScreen, Screen
from lifesaver.paint.layers import Layer
from lifesaver.paint.pixels import Damage, Pixels, damage, new_pixels, whole
from lifesaver.system.log import log

FRAME_MAGIC, MONITORS_MAGIC = b"LIF1", b"MON1"
MONITOR_MODES = ("each", "span", "primary")
MOST_PIXELS = 1920 * 1200  # A pipe cannot carry the frames of a Retina or 5K screen fast enough.
MOSTLY_CHANGED = 0.75  # Beyond this share, one large rectangle is cheaper than many small ones.
REQUEST_WAIT = 0.5
PROVING_FRAMES = 10  # After so many, the driver counts as one that does not crash.
_HEADER = struct.Struct("<4s3I")
_REQUEST = re.compile(rb"frame ([1-9][0-9]{0,4}) ([1-9][0-9]{0,4})\r?\n")


def capped(width: int, height: int) -> tuple[int, int]:
    """The size divided by a whole number, so that all cells stay alike when the view enlarges them."""
    sizes = ((math.ceil(width / divisor), math.ceil(height / divisor)) for divisor in count(1))
    return next(size for size in sizes if math.prod(size) <= MOST_PIXELS)


def _rgba(pixels: Pixels) -> NDArray[np.uint32]:
    rgba: NDArray[np.uint32] = pixels << np.uint32(8)
    rgba |= 0xFF
    return rgba.byteswap(inplace=True)


class PipeHost(PixelScreen):
    """Nothing is painted until the reader asks, so a slow one misses frames and none wait in line."""

    def __init__(self, requests: BinaryIO, frames: BinaryIO, on_close: Callable[[], object]) -> None:
        """`on_close` is called from another thread when the requests end, however busy the show is."""
        self._frames = frames
        self._asked = threading.Event()
        self.wanted_size = (1, 1)
        self._pixels = new_pixels(0, 0)
        self._reader_has_picture = False
        self._monitors: str | tuple[int, ...] = "each"
        self._open = True
        self.screens: Sequence[Screen] = [self]
        threading.Thread(target=self._listen, args=[requests, on_close], name="requests", daemon=True).start()

    def _listen(self, requests: BinaryIO, on_close: Callable[[], object]) -> None:
        while line := requests.readline(256):
            if match := _REQUEST.fullmatch(line):
                self.wanted_size = capped(int(match[1]), int(match[2]))
                self._asked.set()
            else:
                log.warning("ignoring the request %r; it should be `frame WIDTH HEIGHT`", line)
        self._open = False
        on_close()

    def choose_canvas(self, renderer: Renderer) -> None:
        self._reader_has_picture = False
        for screen in self.screens:
            if isinstance(screen, _GpuScreen):
                screen.close()
        self.screens = [self]
        if renderer.may_use_gpu():
            try:
                self.screens = [_GpuScreen(self, renderer)]
            except Exception as error:  # Drivers and their bindings fail in every way.
                renderer.give_up(reason(error))

    def announce_monitors(self, mode: str | tuple[int, ...]) -> None:
        """Only the view knows which monitor it is on, so it acts on this setting."""
        if mode != self._monitors:
            self._monitors = mode
            listed = 0 if isinstance(mode, str) else sum(1 << (number - 1) for number in mode)
            index = MONITOR_MODES.index(mode if isinstance(mode, str) else "primary")
            with suppress(OSError):
                self._frames.write(_HEADER.pack(MONITORS_MAGIC, index, listed, 0))
                self._frames.flush()

    def poll(self) -> bool:
        self._asked.wait(REQUEST_WAIT)
        return self._open

    def is_seen(self) -> bool:
        return self._asked.is_set()

    def pixels(self) -> Pixels:
        width, height = self.wanted_size
        if self._pixels.shape != (height, width):
            self._pixels = new_pixels(width, height)
            self._reader_has_picture = False
        return self._pixels

    def present(self, changed: Damage) -> None:
        changed_pixels = changed[:, 2:].prod(axis=1).sum()
        if not self._reader_has_picture or changed_pixels > MOSTLY_CHANGED * self._pixels.size:
            changed = damage([whole(self._pixels)])
        if len(changed):  # Else the request stands until there is something new.
            self._reader_has_picture = True
            boxes = [Box(*box) for box in changed.tolist()]
            height, width = self._pixels.shape
            self.send((width, height), [(box, _rgba(self._pixels[box.slices])) for box in boxes])

    def send(self, size: tuple[int, int], patches: list[tuple[Box, NDArray[np.uint32]]]) -> None:
        self._asked.clear()
        try:
            self._frames.write(_HEADER.pack(FRAME_MAGIC, *size, len(patches)))
            for box, rgba in patches:
                self._frames.write(struct.pack("<4I", *box))
                self._frames.write(rgba.data)
            self._frames.flush()
        except OSError:
            self._open = False


class _GpuScreen(Screen):
    """It sends whole frames. If the driver fails, the host itself becomes the screen again."""

    has_gpu = True

    def __init__(self, host: PipeHost, renderer: Renderer) -> None:
        from lifesaver.hosts.gpu.offscreen import Offscreen

        self._host, self._renderer = host, renderer
        self._offscreen = Offscreen(strict=renderer.is_strict)
        self._shown: object = None
        self._size, self._frames = host.wanted_size, 0

    def size(self) -> tuple[int, int]:
        self._size = self._host.wanted_size  # It is kept, since the next request may change it at any time.
        return self._size

    def draw(self, layers: Sequence[Layer], may_go_on: MayGoOn) -> None:
        if (layers, self._size) != self._shown:
            self._shown = layers, self._size
            self._send(lambda: self._offscreen.canvas.draw_offscreen(layers, self._size))

    def draw_later(self, seconds: float) -> None:
        self._shown = None
        self._send(lambda: self._offscreen.canvas.draw_later(seconds))

    def _send(self, draw: Callable[[], None]) -> None:
        try:
            draw()
            rgba = self._offscreen.rgba()
        except Exception as error:
            self._renderer.give_up(f"the context was lost: {reason(error)}")
            self._host.screens = [self._host]
            return
        self._frames += 1
        if self._frames == PROVING_FRAMES:
            self._renderer.marker.clear()
        height, width = rgba.shape
        self._host.send((width, height), [(Box(0, 0, width, height), rgba)])

    def close(self) -> None:
        self._offscreen.close()
