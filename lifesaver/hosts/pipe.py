"""Frames sent down a pipe, one for each request, to the macOS view. docs/macos.md has the protocol."""

import math
import re
import struct
import threading
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from typing import BinaryIO

import numpy as np

from lifesaver.hosts.screen import PixelScreen
from lifesaver.paint.pixels import Damage, Pixels, damage, new_pixels, whole
from lifesaver.system.log import log

FRAME_MAGIC, MONITORS_MAGIC = b"LIF1", b"MON1"
MONITOR_MODES = ("each", "span", "primary")
MOST_PIXELS = 1920 * 1200  # A pipe cannot carry the frames of a Retina or 5K screen fast enough.
MOSTLY_CHANGED = 0.75  # Beyond this share, one large rectangle is cheaper than many small ones.
REQUEST_WAIT = 0.5
_HEADER = struct.Struct("<4s3I")
_REQUEST = re.compile(rb"frame ([1-9][0-9]{0,4}) ([1-9][0-9]{0,4})\r?\n")


def capped(width: int, height: int) -> tuple[int, int]:
    """The size divided by a whole number, so that all cells stay alike when the view enlarges them."""
    sizes = ((math.ceil(width / divisor), math.ceil(height / divisor)) for divisor in count(1))
    return next(size for size in sizes if math.prod(size) <= MOST_PIXELS)


def write_frame(pipe: BinaryIO, pixels: Pixels, changed: Damage) -> None:
    height, width = pixels.shape
    pipe.write(_HEADER.pack(FRAME_MAGIC, width, height, len(changed)))
    for left, top, columns, rows in changed.tolist():
        rgba = pixels[top : top + rows, left : left + columns] << 8
        rgba |= 0xFF
        pipe.write(struct.pack("<4I", left, top, columns, rows))
        pipe.write(rgba.astype(np.dtype(">u4")).data)
    pipe.flush()


class PipeHost(PixelScreen):
    """Nothing is painted until the reader asks, so a slow one misses frames and none wait in line."""

    def __init__(self, requests: BinaryIO, frames: BinaryIO, on_close: Callable[[], object]) -> None:
        """`on_close` is called from another thread when the requests end, however busy the show is."""
        self._frames = frames
        self._asked = threading.Event()
        self._wanted_size = (1, 1)
        self._pixels = new_pixels(0, 0)
        self._reader_has_picture = False
        self._monitors: str | tuple[int, ...] = "each"
        self._open = True
        self.screens = [self]
        threading.Thread(target=self._listen, args=[requests, on_close], name="requests", daemon=True).start()

    def _listen(self, requests: BinaryIO, on_close: Callable[[], object]) -> None:
        while line := requests.readline(256):
            if match := _REQUEST.fullmatch(line):
                self._wanted_size = capped(int(match[1]), int(match[2]))
                self._asked.set()
            else:
                log.warning("ignoring the request %r; it should be `frame WIDTH HEIGHT`", line)
        self._open = False
        on_close()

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
        width, height = self._wanted_size
        if self._pixels.shape != (height, width):
            self._pixels = new_pixels(width, height)
            self._reader_has_picture = False
        return self._pixels

    def present(self, changed: Damage) -> None:
        changed_pixels = changed[:, 2:].prod(axis=1).sum()
        if not self._reader_has_picture or changed_pixels > MOSTLY_CHANGED * self._pixels.size:
            changed = damage([whole(self._pixels)])
        if not len(changed):
            return  # The request stands until there is something new.
        self._asked.clear()
        self._reader_has_picture = True
        try:
            write_frame(self._frames, self._pixels, changed)
        except OSError:
            self._open = False
