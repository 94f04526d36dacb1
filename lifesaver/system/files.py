"""Reading a user's file however it was saved, and writing files so that a crash loses nothing."""

import errno
import io
import itertools
import locale
import math
import os
import re
import select
import stat
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any

from lifesaver.errors import LifesaverError, reason

# How long to wait for a pipe's writer: in a file that we came upon, that the saver was given, or that a command was.
NO_WAIT, SHORT_WAIT, ANY_WAIT = 0.0, 2.0, math.inf

CODE_PAGE = locale.getencoding() if sys.platform == "win32" else "cp1252"
_DOS_END_OF_FILE = "\x1a"


class EncodingError(LifesaverError):
    """A file's bytes are not text in any encoding that is read."""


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
    """The text of a file in Unicode or in the system's code page, with every line ending in LF."""
    text = _text_of(data).replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    text = text.rstrip(_DOS_END_OF_FILE + "\0\n")
    return text + "\n"


def _text_of(data: bytes) -> str:
    from charset_normalizer import from_bytes  # A start with no INI reads no text.

    # Rows of cells look like garbage to it, so it judges a sample only where zeros leave a byte order to choose.
    sample = 512 if b"\0" in data[:16] else 0
    unmarked = ["utf_16_le", "utf_16_be", "utf_32_le", "utf_32_be"] if sample else []
    encodings = ["utf_8", "utf_16", "utf_32", *unmarked, CODE_PAGE]
    best = from_bytes(data, 1, sample, math.inf, cp_isolation=encodings, preemptive_behaviour=False).best()
    if best is None:
        raise EncodingError(f"it is not text in Unicode or in the code page {CODE_PAGE}; save it as UTF-8")
    return str(best)


def _mixes_encodings(data: bytes) -> bool:
    """Whether only a part of this text is UTF-8. That part is read garbled, and would be saved so."""
    letters = data.decode(errors="ignore")
    return b"\0" not in data and not letters.isascii() and letters.encode() != data


def back_up(path: Path) -> Path:
    """Copy a file that a save cannot keep whole."""
    import shutil

    try:
        names = (path.with_name(f"{path.name}.bak{number or ''}") for number in itertools.count())
        return Path(shutil.copy2(path, next(name for name in names if not name.exists())))
    except OSError as error:
        raise LifesaverError(f"cannot back up {path}, which is unreadable: {reason(error)}; move it away") from error


def back_up_if_mixed(path: Path, most_bytes: int) -> Path | None:
    with suppress(OSError), open_user_file(path) as file:
        if _mixes_encodings(file.read(most_bytes)):
            return back_up(path)
    return None


def is_missing(typed_path: str) -> bool:
    """Whether a setting names a file or a folder that is not there. Unlike Path's, these functions never raise."""
    return bool(typed_path) and not os.path.exists(os.path.expanduser(typed_path))  # noqa: PTH110, PTH111


def is_stream(path: Path) -> bool:
    """Whether it is a pipe, a device or an open descriptor, which is added to and never replaced."""
    return bool(re.match("/dev/(std|fd/)", str(path))) or (path.exists() and not path.is_file() and not path.is_dir())


def write_atomically(path: Path, data: bytes) -> None:
    """Replace `path` in one step, so that it is always either the old file or the new one."""
    with replacing(path) as draft:
        draft.write_bytes(data)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """An empty file, which takes the place of `path` in one step if the block ends well."""
    try:
        with _copied_to_stream(path) if is_stream(path) else _moved_over(Path(os.path.realpath(path))) as draft:
            yield draft
    except OSError as error:
        raise LifesaverError(f"cannot write {path}: {reason(error)}{_remedy(error)}") from error


def _remedy(error: OSError) -> str:
    if isinstance(error, PermissionError) or error.errno == errno.EROFS:
        return "; check its permissions and its folder's"
    return "; free some space" if error.errno == errno.ENOSPC else ""


@contextmanager
def _copied_to_stream(path: Path) -> Iterator[Path]:
    import shutil
    import tempfile

    with tempfile.TemporaryDirectory(prefix="lifesaver-") as folder:
        draft = Path(folder, "draft")
        draft.touch()
        yield draft
        with draft.open("rb") as file, path.open("ab") as stream:
            shutil.copyfileobj(file, stream)


@contextmanager
def _moved_over(target: Path) -> Iterator[Path]:
    mode = stat.S_IMODE(target.stat().st_mode) if target.exists() else None
    if mode is not None and not mode & stat.S_IWUSR:
        raise PermissionError("the file is read-only")
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".{target.name[:100]}.{os.urandom(4).hex()}.tmp")
    try:
        draft.touch(exist_ok=False)
        if mode is not None:
            draft.chmod(mode)
        yield draft
        with draft.open("r+b") as file:
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        with suppress(OSError):
            draft.unlink()
