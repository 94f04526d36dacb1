"""A PNG of a large board. Pillow tries every filter on every row, which takes longer than the rest of a short run."""

import struct
import zlib

import numpy as np

from lifesaver.paint.pixels import Pixels, as_rgb

STRIP_ROWS = 32  # They stay in the processor's cache.
UP = 2  # The filter that subtracts the row above, which suits cells that are several pixels high.


def quick_png(pixels: Pixels) -> bytes:
    height, width = pixels.shape
    packer, packed = zlib.compressobj(1), []
    for top in range(0, height, STRIP_ROWS):
        strip = pixels[top : top + STRIP_ROWS].view(np.uint8)
        above = pixels[top - 1 : top].view(np.uint8) if top else np.uint8(0)
        changes = as_rgb(np.diff(strip, axis=0, prepend=above).view(np.uint32))
        rows = np.full((len(strip), 1 + 3 * width), UP, np.uint8)
        for channel in range(3):
            rows[:, 1 + channel :: 3] = changes[..., channel]
        packed.append(packer.compress(rows.data))
    header = struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)  # Eight bits each of red, green and blue.
    chunks = _chunk(b"IHDR" + header), _chunk(b"".join([b"IDAT", *packed, packer.flush()])), _chunk(b"IEND")
    return b"".join([b"\x89PNG\r\n\x1a\n", *chunks])


def _chunk(name_and_data: bytes) -> bytes:
    return struct.pack(">I", len(name_and_data) - 4) + name_and_data + struct.pack(">I", zlib.crc32(name_and_data))
