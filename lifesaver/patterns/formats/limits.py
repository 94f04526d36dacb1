"""How much a pattern file may hold. Reading and writing share these, so that what is saved can be opened."""

from collections.abc import Iterable

from lifesaver.errors import LifesaverError

MIB = 2**20
MAX_FILE_BYTES = 64 * MIB
MAX_LINES = 2**23
MAX_COMMENT_LINES = 2**17
MAX_COMMENT_LETTERS = 2**24
LONGEST_WHOLE_LINE = 2**22  # Only RLE's cells and the rows of a picture are read in parts.

# A few packed kilobytes can spell gigabytes of cells. The unit is a run, which takes 25 bytes.
RUNS_IN_ANY_FILE = 2**21
RUNS_PER_BYTE = 16
RUNS_PER_LETTER = 4  # No reader counts more for a letter of a file that was saved here.


class LimitError(LifesaverError):
    """The file as a whole is too much, so no line of it is to blame."""


class PackedTooWellError(LimitError):
    def __init__(self) -> None:
        super().__init__("it is past the limit of what so small a packed file may hold; use it unpacked")


class TooLargeError(LifesaverError):
    def __init__(self) -> None:
        super().__init__(
            "in this format it would pass the limit of 64 MiB or 2^23 lines, and could not be opened again; "
            "macrocell (.mc) holds the most, and RLE the next most"
        )


def past_size_limit(limit: int) -> LifesaverError:
    return LifesaverError(f"its size is past the limit of {limit / MIB:g} MiB for a pattern file")


def runs_allowed(stored_bytes: int) -> int:
    return max(RUNS_IN_ANY_FILE, RUNS_PER_BYTE * stored_bytes)


def check_runs(runs: float, allowed: float) -> None:
    if runs > allowed:
        raise PackedTooWellError


def check_line_count(data: bytes) -> None:
    if max(data.count(b"\n"), data.count(b"\r")) > MAX_LINES:
        raise LifesaverError("its length is past the limit of 2^23 lines for a pattern file")


def joined_lines(parts: Iterable[str]) -> str:
    """A file's text, from parts of one or more lines. It gives up as soon as they are too much to read back."""
    kept, letters, lines = [], 0, 0
    for part in parts:
        kept.append(part)
        letters, lines = letters + len(part) + 1, lines + part.count("\n") + 1
        check_written(letters, lines)
    return "\n".join([*kept, ""])


def check_written(size: int, lines: int = 0) -> None:
    if size > MAX_FILE_BYTES or lines > MAX_LINES:
        raise TooLargeError
