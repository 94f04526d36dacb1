"""Sending pixels to an X window, whatever its depth."""

import ctypes

import numpy as np

from lifesaver.engine.cells import Box
from lifesaver.paint.pixels import Damage, Pixels, new_pixels
from lifesaver.system.xcb import Request
from lifesaver.system.xserver import Geometry, XServer

_CREATE_GC = Request(55, "3xII4x")
_FREE_GC = Request(60, "3xI")
_PUT_IMAGE = Request(72, "B2xIIHHhhxB2x")
_SHM_ATTACH = Request(1, "II4x", "", b"MIT-SHM")
_SHM_DETACH = Request(2, "I", "", b"MIT-SHM")
_SHM_PUT_IMAGE = Request(3, "II6HhhBB2xI4x", "", b"MIT-SHM")
_Z_PIXMAP = 2
_LONGEST_REQUEST = 250_000  # Bytes.
_IPC_CREATE, _IPC_REMOVE = 0o1600, 0
_CANVAS_FORMAT = (24, 32, 0xFF0000, 0xFF00, 0xFF)


class WindowImage:
    """An image of a window's size and format, in memory that the server shares if it can."""

    def __init__(self, server: XServer, window: int, visual: int, geometry: Geometry) -> None:
        self._server, self._window, self.geometry = server, window, geometry
        self._libc = ctypes.CDLL(None)
        self._context, self._segment = server.new_id(), server.new_id()
        server.queue(_CREATE_GC, self._context, window)
        depth, width, height = geometry
        bits = server.bits_per_pixel(depth)
        self._per_word = 32 // bits  # Each row is a whole number of words.
        size = (width + -width % self._per_word) * height * bits // 8
        self._shared = self._share(size)
        memory = (ctypes.c_char * size).from_address(self._shared) if self._shared else bytearray(size)
        self._target = np.frombuffer(memoryview(memory), f"u{bits // 8}").reshape(height, -1)
        self._masks = server.color_masks(visual)
        self._alpha = (1 << depth) - 1 & ~sum(self._masks)
        is_native = (depth, bits, *self._masks) == _CANVAS_FORMAT
        self.pixels: Pixels = self._target if is_native else new_pixels(width, height)

    def _share(self, size: int) -> int | None:
        """The memory's address, or None if the server cannot reach it, as on another machine."""
        libc = self._libc
        key = libc.shmget(0, ctypes.c_size_t(size), _IPC_CREATE)
        if key < 0:
            return None
        libc.shmat.restype = ctypes.c_void_p
        address: int = libc.shmat(key, None, 0)
        is_attached = self._server.tell(_SHM_ATTACH, self._segment, key)
        libc.shmctl(key, _IPC_REMOVE, None)  # It lasts until both sides let go, however we end.
        if not is_attached:
            libc.shmdt(ctypes.c_void_p(address))
        return address if is_attached else None

    def put(self, changed: Damage) -> None:
        boxes = changed.tolist()
        if self.pixels is not self._target:
            for box in boxes:
                self._convert(Box(*box))
        if self._shared:
            target = self._window, self._context, *self._target.shape[::-1]
            source = self.geometry.depth, _Z_PIXMAP, self._segment
            self._server.send_each(_SHM_PUT_IMAGE, [(*target, *box, *box[:2], *source) for box in boxes])
        else:
            for box in boxes:
                self._send(Box(*box))
        self._server.focus()  # Once it answers, it has read the pixels.

    def _send(self, box: Box) -> None:
        left, right = box.left - box.left % self._per_word, box.left + box.width
        part = self._target[box.top : box.top + box.height, left : right + -right % self._per_word]
        rows = _LONGEST_REQUEST // (part.shape[1] * part.itemsize or 1)
        for row in range(0, len(part), rows):
            band = part[row : row + rows]
            place = *band.shape[::-1], left, box.top + row, self.geometry.depth
            self._server.queue(_PUT_IMAGE, _Z_PIXMAP, self._window, self._context, *place, data=band.tobytes())

    def _convert(self, box: Box) -> None:
        source = self.pixels[box.slices]
        result = np.uint32(self._alpha)
        for shift, mask in zip((16, 8, 0), self._masks, strict=True):
            lowest_bit = mask & -mask or 1
            brightest = mask // lowest_bit
            channel = source >> shift & 255
            result = result | channel * brightest // 255 * lowest_bit
        self._target[box.slices] = result

    def close(self) -> None:
        self._server.queue(_FREE_GC, self._context)
        if self._shared:
            self._server.tell(_SHM_DETACH, self._segment)
            self._libc.shmdt(ctypes.c_void_p(self._shared))
