"""Finding patterns in files, gzip files and zips, without unpacking to disk or reading past the limits."""

import codecs
import errno
import gzip
import io
import lzma
import os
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
from lifesaver.patterns.formats.limits import MAX_FILE_BYTES, MIB, past_size_limit, runs_allowed
from lifesaver.patterns.formats.registry import is_code, opens_with_header, parse_pattern, text_of
from lifesaver.patterns.pattern import Pattern
from lifesaver.patterns.zip_entries import open_entry
from lifesaver.rules.tables.shelves import RuleText, Shelf, file_for, folder_shelf, looking_first_on, read_rule_text
from lifesaver.system.files import ANY_WAIT, NO_WAIT, open_user_file

MAX_ZIP_ENTRIES = 100_000
MAX_ZIP_BYTES = 2 * MAX_FILE_BYTES  # Unpacked, or so many times the zip's own size if that is more.
MAX_ZIP_RATIO = 100
SAMPLE_BYTES = 64 * 1024

# Collections come with scripts, rule tables and notes, and a folder may hold anything.
_NOT_PATTERNS = re.compile(
    r"(^|/)(__MACOSX/|\.[^/.]|(readme|license|copying)[^/]*$|thumbs\.db$|desktop\.ini$)"
    r"|\.(py|lua|pl|sh|bat|exe|dll|rule|table|tree|colors|icons|html?|pdf|md|docx?|xlsx?|pptx?"
    r"|png|gif|jpe?g|bmp|tiff?|webp|heic|svg|mp3|m4a|aac|flac|ogg|opus|wav|wma|mp4|m4v|mov|mkv|avi|webm|iso|dmg)$",
    re.IGNORECASE,
)
_PATTERN_ENDING = re.compile(r"\.(rle|life?|mcl?|cells)(\.gz)?$", re.IGNORECASE)
_CONTROL_BYTES = re.compile(b"[\x01-\x08\x0e-\x1f]")
_GZIP_MARK = b"\x1f\x8b"
_READ_ERRORS = (OSError, EOFError, ValueError, RuntimeError, OverflowError, struct.error)
_UNPACK_ERRORS = (zipfile.BadZipFile, zlib.error, lzma.LZMAError)


def may_be_pattern(name: str) -> bool:
    return not _NOT_PATTERNS.search(name)


@dataclass(frozen=True)
class PatternFile:
    """A pattern that has been found and not yet read."""

    label: str
    open: Callable[[], IO[bytes]]
    packed_bytes: int = 0  # Its size in a zip.
    shelves: tuple[Shelf, ...] = ()  # Where its rule may be.

    @classmethod
    def at(cls, path: Path, wait: float = NO_WAIT) -> "PatternFile":
        return cls(str(path), partial(open_user_file, path, wait), shelves=(folder_shelf(path.parent),))

    @property
    def stem(self) -> str:
        return PurePath(self.label.removesuffix(".gz")).stem

    def blamed(self, error: LifesaverError) -> str:
        """The error's message, with this file named once."""
        return str(error) if str(error).startswith(self.label) else f"{self.label}: {error}"

    def cause(self, error: LifesaverError) -> str:
        """The error's message, without this file's name."""
        return str(error).removeprefix(self.label).lstrip(",: ")

    def text(self, max_bytes: int = MAX_FILE_BYTES) -> tuple[str, int]:
        """Also how many runs a file of its size may hold."""
        with _naming(self.label):
            with self.open() as file:
                data = _read_at_most(file, max_bytes)
            allowed = runs_allowed(self.packed_bytes or len(data))
            if data.startswith(_GZIP_MARK):
                data = _read_at_most(gzip.GzipFile(fileobj=io.BytesIO(data)), max_bytes)
            return text_of(data, allowed), allowed

    def read(self, max_bytes: int = MAX_FILE_BYTES) -> Pattern:
        text, allowed = self.text(max_bytes)
        with _naming(self.label), looking_first_on(*self.shelves):
            return parse_pattern(text, allowed)

    def read_named(self, max_bytes: int = MAX_FILE_BYTES) -> Pattern:
        """The pattern, named after its file if it has no name of its own."""
        pattern = self.read(max_bytes)
        return replace(pattern, name=pattern.name or self.stem)


def is_plainly_pattern(path: Path) -> bool:
    """The readers are lenient: a table of numbers may pass for a pattern, and so may a letter that quotes one."""
    try:
        text, allowed = PatternFile.at(path).text()
        with looking_first_on(folder_shelf(path.parent)):
            parse_pattern(text, allowed)
    except LifesaverError:
        return False
    return bool(_PATTERN_ENDING.search(path.name)) or opens_with_header(text)


@contextmanager
def _naming(label: str) -> Iterator[None]:
    try:
        yield
    except (LifesaverError, *_READ_ERRORS, *_UNPACK_ERRORS) as error:
        separator = ", " if str(error).startswith("line ") else ": "
        raise LifesaverError(f"{label}{separator}{reason(error)}") from error


def _read_at_most(file: IO[bytes] | gzip.GzipFile, limit: int) -> bytes:
    data = file.read(SAMPLE_BYTES)
    if len(data) == SAMPLE_BYTES:
        if _is_binary(data):
            raise LifesaverError("unsupported format: it is not a text file")
        data += file.read(limit + 1 - SAMPLE_BYTES)
    if len(data) > limit:
        raise past_size_limit(limit)
    return data


def _is_binary(sample: bytes) -> bool:
    """Told from its start, so that a song or a film is not read to its end. UTF-16 and UTF-32 are full of zeros."""
    start = sample[:512]
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):  # Any byte may be half of a letter there.
        return False
    return not sample.startswith(_GZIP_MARK) and (
        not any(start) or len(_CONTROL_BYTES.findall(start)) > len(start) // 50
    )


class _ReopenedFile(io.RawIOBase):
    """A file that is open only during each read, so that any number of zips can be listed at once."""

    def __init__(self, path: Path) -> None:
        self._path = path.absolute()
        self._size = path.stat().st_size
        self._position = 0

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        origins = {io.SEEK_SET: 0, io.SEEK_CUR: self._position, io.SEEK_END: self._size}
        position = origins[whence] + offset
        if position < 0:
            raise OSError(errno.EINVAL, "the zip is damaged")
        self._position = position
        return position

    def read(self, size: int = -1) -> bytes:
        with open_user_file(self._path) as file:
            file.seek(self._position)
            data = file.read(size)
        self._position += len(data)
        return data


def patterns_in(path: Path, wait: float = ANY_WAIT) -> list[PatternFile]:
    """The file itself, a zip's entries, or what a code spells. A pipe gets `wait` seconds to deliver."""
    name = path.as_posix()
    if is_code(name) and not os.path.lexists(path):  # A long code is too long a name for Path.exists.
        return [PatternFile(name, lambda: io.BytesIO(name.encode()))]
    with _naming(str(path)):
        if not _is_zip(path):
            return [PatternFile.at(path, wait)]
        _check_entry_count(_declared_entries(path))
        archive = zipfile.ZipFile(_ReopenedFile(path))
        _check_entry_count(len(archive.infolist()))
        files = [entry for entry in archive.infolist() if not entry.filename.endswith("/")]
        entries = [entry for entry in files if may_be_pattern(entry.filename)]
        if not entries:
            raise LifesaverError("unsupported format: the zip holds no pattern files")
        unpacked = sum(entry.file_size for entry in entries if entry.file_size <= MAX_FILE_BYTES)
        if unpacked > max(MAX_ZIP_BYTES, MAX_ZIP_RATIO * path.stat().st_size):
            raise LifesaverError(
                f"its {unpacked // MIB:,} MiB unpacked are past the limit for so small a zip; unpack it"
            )
        rules = {entry.filename: entry for entry in files if entry.filename.lower().endswith(".rule")}

        def zipped_rule(folder: str, name: str) -> RuleText | None:
            """One beside the pattern comes first."""
            found = file_for(name, sorted(rules, key=lambda rule: rule.rpartition("/")[0] != folder))
            return read_rule_text(f"{path}/{found}", partial(open_entry, archive, rules[found])) if found else None

        def found_in(entry: zipfile.ZipInfo) -> PatternFile:
            shelves = partial(zipped_rule, entry.filename.rpartition("/")[0]), folder_shelf(path.parent)
            opener = partial(open_entry, archive, entry)
            return PatternFile(f"{path}/{entry.filename}", opener, entry.compress_size, shelves)

        return list(map(found_in, entries))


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
    if not record.startswith(b"PK\x06\x06"):
        return 0
    return int.from_bytes(record[32:40], "little")


def _check_entry_count(count: int) -> None:
    if count > MAX_ZIP_ENTRIES:
        raise LifesaverError(f"its {count:,} entries are past the limit of {MAX_ZIP_ENTRIES:,} for a zip")
