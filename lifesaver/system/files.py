"""Reading a user's file however it was saved, and writing files so that a crash loses nothing."""

import codecs
import errno
import io
import math
import os
import re
import select
import stat
import sys
import time
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

from lifesaver.errors import LifesaverError, reason

# How long to wait for a pipe's writer: in a file that we came upon, that the saver was given, or that a command was.
NO_WAIT, SHORT_WAIT, ANY_WAIT = 0.0, 2.0, math.inf

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_DOS_END_OF_FILE = "\x1a"
_UTF8_LETTER = rb"[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3}"
# In Windows-1252, a word that ends in an accented letter and punctuation can be valid UTF-8 by chance.
_PUNCTUATION = rb"[\x85\x91-\x94\x96\x97\x99\xa0\xab\xae\xbb]"
_WORD_END = rb"(?<=[A-Za-z])(?:[\xc9-\xcb\xcd-\xdf]|[\xe0\xe7-\xef]%s)%s(?![\x80-\xff])" % (_PUNCTUATION, _PUNCTUATION)
_UTF8_RUN = rb"(?<![\x80-\xff])(?!%s)((?:%s)+)(?![\x80-\xbf])" % (_WORD_END, _UTF8_LETTER)


def open_user_file(path: Path, wait: float = NO_WAIT) -> IO[bytes]:
    """Open a file for reading. A pipe or a device gets `wait` seconds in all to deliver, or else raises OSError."""
    if sys.platform == "win32" or wait == ANY_WAIT:
        return path.open("rb")
    file = io.FileIO(path, opener=lambda name, flags: os.open(name, flags | os.O_NONBLOCK | os.O_NOCTTY))
    if stat.S_ISREG(os.fstat(file.fileno()).st_mode):
        return io.BufferedReader(file)
    if wait == NO_WAIT:
        file.close()
        raise OSError("it is a pipe or a device, not a file")
    return io.BufferedReader(_TimedPipe(file, wait))


class _TimedPipe(io.RawIOBase):
    def __init__(self, pipe: io.FileIO, seconds: float) -> None:
        self._pipe = pipe
        self._deadline = time.monotonic() + seconds

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        while (count := self._pipe.readinto(buffer)) is None:
            remaining = self._deadline - time.monotonic()
            if remaining <= 0:
                raise TimeoutError("it is a pipe whose writer did not finish in time")
            select.select([self._pipe], [], [], remaining)
        return count

    def close(self) -> None:
        self._pipe.close()
        super().close()


def decode(data: bytes) -> str:
    """The text of a file in UTF-8, UTF-16, UTF-32 or Windows-1252, with every line ending in LF."""
    marked = next((name for mark, name in _MARKS if data.startswith(mark)), None)
    encoding = marked or _unmarked_utf16(data)
    text = data.decode(encoding, errors="replace") if encoding else _decode_8_bit(data.removeprefix(codecs.BOM_UTF8))
    if "\r" in text:
        text = re.sub(r"\r(?<!\r\r)\r*\n", "\n", text).replace("\r", "\n")  # The look-behind keeps it linear.
    return text.rstrip(_DOS_END_OF_FILE + "\0\n") + "\n"


def _decode_8_bit(data: bytes) -> str:
    """A file that two programs have written to may have UTF-8 in one place and Windows-1252 in another."""
    with suppress(UnicodeDecodeError):
        return data.decode("utf-8")
    is_binary = b"\0" in data.rstrip(b"\0\x1a\r\n")
    pieces = [data] if is_binary else re.split(_UTF8_RUN, data)
    encodings = "cp1252", "utf-8"
    return "".join(piece.decode(encodings[index % 2], errors="replace") for index, piece in enumerate(pieces))


def _unmarked_utf16(data: bytes) -> str | None:
    """Latin text in UTF-16 has a zero in every other byte."""
    even, odd = data[:400:2], data[1:400:2]
    for zeros, letters, encoding in (odd, even, "utf-16-le"), (even, odd, "utf-16-be"):
        if zeros.count(0) > len(zeros) / 2 > letters.count(0):
            return encoding
    return None


def is_stream(path: Path) -> bool:
    """Whether it is a pipe, a device or an open descriptor, which is added to and never replaced."""
    return bool(re.match("/dev/(std|fd/)", str(path))) or (path.exists() and not path.is_file() and not path.is_dir())


def write_atomically(path: Path, data: bytes) -> None:
    """Replace `path` in one step, so that it is always either the old file or the new one."""
    try:
        if is_stream(path):
            with path.open("ab") as stream:
                stream.write(data)
        else:
            _replace(Path(os.path.realpath(path)), data)
    except OSError as error:
        raise LifesaverError(f"cannot write {path}: {reason(error)}{_remedy(error)}") from error


def _remedy(error: OSError) -> str:
    if isinstance(error, PermissionError) or error.errno == errno.EROFS:
        return "; check its permissions and its folder's"
    return "; free some space" if error.errno == errno.ENOSPC else ""


def write_all(folder: Path, files: Mapping[str, bytes]) -> None:
    for name, data in files.items():
        write_atomically(folder / name, data)


def _replace(target: Path, data: bytes) -> None:
    mode = stat.S_IMODE(target.stat().st_mode) if target.exists() else None
    if mode is not None and not mode & stat.S_IWUSR:
        raise PermissionError("the file is read-only")
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".{target.name[:100]}.{os.urandom(4).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            if mode is not None:
                draft.chmod(mode)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        with suppress(OSError):
            draft.unlink()
