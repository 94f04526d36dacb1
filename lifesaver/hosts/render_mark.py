"""The mark by which `render` knows its own pictures: a comment just before the file's end.

It holds a checksum of the rest, since a picture editor may keep a comment, and what it saves is the user's work.
"""

import os
import struct
import zlib
from pathlib import Path

_WORDS = b"Lifesaver render "
_PNG_START = b"\x89PNG"
_TAIL_BYTES = 100


def _comment_and_end(picture: bytes) -> tuple[bytes, int]:
    """The comment for a PNG or a GIF, and the length of the file's closing block."""
    text = b"%s%08x" % (_WORDS, zlib.crc32(picture))
    if picture.startswith(_PNG_START):
        chunk = b"tEXtSoftware\0" + text
        return struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)), 12
    return b"\x21\xfe%c%s\0" % (len(text), text), 1


def marked(picture: bytes) -> bytes:
    comment, end = _comment_and_end(picture)
    return picture[:-end] + comment + picture[-end:]


def is_marked(path: Path) -> bool:
    with path.open("rb") as file:
        file.seek(max(file.seek(0, os.SEEK_END) - _TAIL_BYTES, 0))
        if _WORDS not in file.read():  # So that a film is not read whole.
            return False
    data = path.read_bytes()
    comment, end = _comment_and_end(data)
    return marked(data[: -end - len(comment)] + data[-end:]) == data
