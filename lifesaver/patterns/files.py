"""Finding patterns in files, gzip files and zips, without unpacking to disk or reading past the limits."""

import gzip
import io
import lzma
import re
import struct
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path, PurePath
from typing import IO

from lifesaver.errors import LifesaverError, reason
from lifesaver.patterns.formats import parse_pattern
from lifesaver.patterns.pattern import Pattern
from lifesaver.system.files import decode

MIB = 2**20
MAX_FILE_BYTES = 64 * MIB
MAX_ZIP_ENTRIES = 100_000

# Collections come with scripts, rule tables, pictures and notes.
_NOT_PATTERNS = re.compile(
    r"(^|/)(__MACOSX/|\.[^/.]|(readme|license|copying)[^/]*$|thumbs\.db$|desktop\.ini$)"
    r"|\.(py|lua|pl|sh|bat|exe|dll|rule|table|tree|colors|icons|html?|pdf|md|doc|png|gif|jpe?g|bmp)$",
    re.IGNORECASE,
)
_READ_ERRORS = (OSError, EOFError, ValueError, RuntimeError, OverflowError, struct.error)
_UNPACK_ERRORS = (zipfile.BadZipFile, zlib.error, lzma.LZMAError)


def may_be_pattern(name: str) -> bool:
    return not _NOT_PATTERNS.search(name)


@dataclass(frozen=True)
class PatternFile:
    """A pattern that has been found and not yet read."""

    label: str
    open: Callable[[], IO[bytes]]

    @classmethod
    def at(cls, path: Path) -> "PatternFile":
        return cls(str(path), lambda: path.open("rb"))

    @property
    def stem(self) -> str:
        return PurePath(self.label.removesuffix(".gz")).stem

    def blamed(self, error: LifesaverError) -> str:
        """The error's message, with this file named once."""
        return str(error) if str(error).startswith(self.label) else f"{self.label}: {error}"

    def read(self, max_bytes: int = MAX_FILE_BYTES) -> Pattern:
        with _naming(self.label):
            with self.open() as file:
                data = _read_at_most(file, max_bytes)
            if data.startswith(b"\x1f\x8b"):
                data = _read_at_most(gzip.GzipFile(fileobj=io.BytesIO(data)), max_bytes)
            return parse_pattern(decode(data))

    def read_named(self, max_bytes: int = MAX_FILE_BYTES) -> Pattern:
        """The pattern, named after its file if it has no name of its own."""
        pattern = self.read(max_bytes)
        return replace(pattern, name=pattern.name or self.stem)


@contextmanager
def _naming(label: str) -> Iterator[None]:
    try:
        yield
    except (LifesaverError, *_READ_ERRORS, *_UNPACK_ERRORS) as error:
        separator = ", " if str(error).startswith("line ") else ": "
        raise LifesaverError(f"{label}{separator}{reason(error)}") from error


def _read_at_most(file: IO[bytes] | gzip.GzipFile, limit: int) -> bytes:
    data = file.read(limit + 1)
    if len(data) > limit:
        raise LifesaverError(f"its size is past the limit of {limit / MIB:g} MiB for a pattern file")
    return data


def patterns_in(path: Path) -> list[PatternFile]:
    """The file itself, or its entries if it is a zip."""
    with _naming(str(path)):
        if not _is_zip(path):
            return [PatternFile.at(path)]
        _check_entry_count(_declared_entries(path))
        archive = zipfile.ZipFile(path)
        _check_entry_count(len(archive.infolist()))
        entries = [e for e in archive.infolist() if may_be_pattern(e.filename) and e.filename[-1:] != "/"]
        if not entries:
            raise LifesaverError("unsupported format: the zip holds no pattern files")
        return [PatternFile(f"{path}/{entry.filename}", partial(archive.open, entry)) for entry in entries]


def _is_zip(path: Path) -> bool:
    if not path.is_file():  # A pipe can be read only once.
        return False
    with path.open("rb") as file:
        return file.read(4) in (b"PK\x03\x04", b"PK\x05\x06")


def _declared_entries(path: Path) -> int:
    """The count in a zip's 64-bit end record. A zip without one has at most 65,535 entries."""
    with path.open("rb") as file:
        file.seek(max(0, path.stat().st_size - 70_000))
        tail = file.read()
    locator = tail.rfind(b"PK\x06\x07")
    record = tail[max(locator - 56, 0) : max(locator, 0)]
    return int.from_bytes(record[32:40], "little") if record.startswith(b"PK\x06\x06") else 0


def _check_entry_count(count: int) -> None:
    if count > MAX_ZIP_ENTRIES:
        raise LifesaverError(f"its {count:,} entries are past the limit of {MAX_ZIP_ENTRIES:,} for a zip")


def read_pattern(path: Path) -> Pattern:
    """The pattern in a file, or the first one in a zip."""
    return patterns_in(path)[0].read_named()
