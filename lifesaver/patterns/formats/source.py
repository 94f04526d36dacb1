"""The text of a pattern file: its numbered lines, and errors that name one."""

import math
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from lifesaver.errors import LifesaverError
from lifesaver.patterns.formats.limits import LONGEST_WHOLE_LINE, LimitError

Line = tuple[int, str]

INTEGER = r"[+-]?[0-9]{1,100}"
GENERATION = "[0-9]{1,1000}"
NO_CELLS = "the file ends before its cells begin"

_FILLED_LINE = re.compile(r"\S.*")
_SLICE = 2**16


@dataclass(frozen=True)
class Source:
    """A part of a file's text, which is too large to be copied. Offsets count from the start of the file."""

    text: str
    start: int
    stop: int
    runs_allowed: float = math.inf

    def __iter__(self) -> Iterator[Line]:
        """The lines that are not blank, with their numbers and without the space around them."""
        return self.lines(_FILLED_LINE)

    def lines(self, pattern: re.Pattern[str]) -> Iterator[Line]:
        number, last = 1, 0
        for found in self.find_all(pattern):
            number, last = number + self.text.count("\n", last, found.start()), found.start()
            yield number, whole_line(number, found)

    def part(self, start: int, stop: int | None = None) -> "Source":
        return replace(self, start=start, stop=self.stop if stop is None else stop)

    def search(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        return pattern.search(self.text, self.start, self.stop)

    def find_all(self, pattern: re.Pattern[str]) -> Iterator[re.Match[str]]:
        return pattern.finditer(self.text, self.start, self.stop)

    def stripped(self, letters: str | None = None) -> "Source":
        """Without these letters, or else space, at its end."""
        for stop in range(self.stop, self.start, -_SLICE):
            start = max(stop - _SLICE, self.start)
            if kept := len(self.text[start:stop].rstrip(letters)):
                return self.part(self.start, start + kept)
        return self.part(self.start, self.start)

    @property
    def last_number(self) -> int:
        return self.number_at(self.stop)

    def number_at(self, offset: int) -> int:
        """The number of the line that holds this place in the text."""
        return 1 + self.text.count("\n", 0, offset)


def whole_line(number: int, found: re.Match[str]) -> str:
    if found.end() - found.start() > LONGEST_WHOLE_LINE:
        raise LineError(number, "its length is past the limit of 2^22 letters for such a line")
    return found[0].strip()


class LineError(LifesaverError):
    def __init__(self, number: int, cause: str) -> None:
        super().__init__(f"line {number}: {cause}")


@contextmanager
def at_line(number: int) -> Iterator[None]:
    try:
        yield
    except (LineError, LimitError):
        raise
    except LifesaverError as error:
        raise LineError(number, str(error)) from error
