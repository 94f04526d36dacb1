"""The mark by which `render` knows its own files: a comment at the end, in the form that each format has for one.

It holds a checksum of the rest, since an editor may keep a comment, and what it saves is the user's work.
"""

import io
import os
import struct
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import IO, NamedTuple

_WORDS = b"Lifesaver render "
_BLOCK = 2**20


class _Format(NamedTuple):
    comment: Callable[[bytes], bytes]
    closing: int = 0  # The length of a block that has to stay last.
    length: tuple[bytes, str] | None = (
        None  # Where the comment lengthens an outer block: its ID, and its length's type.
    )


def _png_comment(text: bytes) -> bytes:
    chunk = b"tEXtSoftware\0" + text
    return struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))


def _webp_comment(text: bytes) -> bytes:
    return b"note" + struct.pack("<I", len(text)) + text + bytes(len(text) % 2)


def _webm_comment(text: bytes) -> bytes:
    return b"\xec%c%s" % (0x80 | len(text), text)  # A Void element.


_FORMATS = {  # By where the signature lies, and what it is.
    (0, b"\x89PNG"): _Format(_png_comment, 12),
    (0, b"GIF8"): _Format(lambda text: b"\x21\xfe%c%s\0" % (len(text), text), 1),
    (0, b"\xff\xd8"): _Format(lambda text: b"\xff\xfe" + struct.pack(">H", len(text) + 2) + text, 2),
    (8, b"WEBP"): _Format(_webp_comment, length=(b"RIFF", "<I")),
    (4, b"ftyp"): _Format(lambda text: struct.pack(">I", len(text) + 8) + b"free" + text),
    (0, b"\x1a\x45\xdf\xa3"): _Format(_webm_comment, length=(b"\x18\x53\x80\x67", ">Q")),
}


def _format_of(file: IO[bytes]) -> _Format | None:
    file.seek(0)
    head = file.read(12)
    return next((kind for (start, signature), kind in _FORMATS.items() if head.startswith(signature, start)), None)


def _body_start(file: IO[bytes], kind: _Format) -> int:
    """After the outer block's length, if there is one."""
    if not kind.length:
        return 0
    block, number = kind.length
    file.seek(0)
    return file.read(256).find(block) + len(block) + struct.calcsize(number)


def _comment(file: IO[bytes], kind: _Format, body_end: int, closing: bytes) -> bytes:
    checksum = 0
    for start in range(file.seek(_body_start(file, kind)), body_end, _BLOCK):
        checksum = zlib.crc32(file.read(min(_BLOCK, body_end - start)), checksum)
    return kind.comment(b"%s%08x" % (_WORDS, zlib.crc32(closing, checksum)))


def mark(file: IO[bytes]) -> None:
    kind = _format_of(file)
    assert kind
    body_end = file.seek(-kind.closing, os.SEEK_END)
    closing = file.read()
    comment = _comment(file, kind, body_end, closing)
    file.seek(body_end)
    file.write(comment + closing)
    if kind.length:
        number = struct.Struct(kind.length[1])
        place = file.seek(_body_start(file, kind) - number.size)
        [length] = number.unpack(file.read(number.size))
        file.seek(place)
        file.write(number.pack(length + len(comment)))


def marked(picture: bytes) -> bytes:
    file = io.BytesIO(picture)
    mark(file)
    return file.getvalue()


def is_marked(path: Path) -> bool:
    with path.open("rb") as file:
        if not (kind := _format_of(file)):
            return False
        length = len(kind.comment(_WORDS + bytes(8)))
        body_end = file.seek(max(file.seek(0, os.SEEK_END) - kind.closing - length, 0))
        comment, closing = file.read(length), file.read()
        return _WORDS in comment and comment == _comment(file, kind, body_end, closing)
