"""Reading text however it was saved, and writing files so that a crash loses nothing."""

import codecs
import os
import re
import stat
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from lifesaver.errors import LifesaverError, reason

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_DOS_END_OF_FILE = "\x1a"


def decode(data: bytes) -> str:
    """The text of a file in UTF-8, UTF-16, UTF-32 or Windows-1252, with every line ending in LF."""
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), None) or _unmarked_utf16(data)
    if encoding:
        text = data.decode(encoding, errors="replace")
    else:
        data = data.removeprefix(codecs.BOM_UTF8)
        try:
            text = data.decode("utf-8")
        except UnicodeDecodeError:
            text = data.decode("cp1252", errors="replace")
    return re.sub("\r+\n|\r", "\n", text).rstrip(_DOS_END_OF_FILE + "\0\n") + "\n"


def _unmarked_utf16(data: bytes) -> str | None:
    """Latin text in UTF-16 has a zero in every other byte."""
    even, odd = data[:400:2], data[1:400:2]
    for zeros, letters, encoding in (odd, even, "utf-16-le"), (even, odd, "utf-16-be"):
        if zeros.count(0) > len(zeros) / 2 > letters.count(0):
            return encoding
    return None


def write_atomically(path: Path, data: bytes) -> None:
    """Replace `path` in one step, so that it is always either the old file or the new one."""
    try:
        if re.match("/dev/(std|fd/)", str(path)) or (path.exists() and not path.is_file() and not path.is_dir()):
            with path.open("ab") as stream:  # A pipe, a device or an open descriptor must not be replaced.
                stream.write(data)
        else:
            _replace(Path(os.path.realpath(path)), data)
    except OSError as error:
        raise LifesaverError(
            f"cannot write {path}: {reason(error)}; check its folder's permissions and free space"
        ) from error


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
