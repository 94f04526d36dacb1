"""Cells as counts and letters, such as 3o$2bo, which RLE and MCell share."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lifesaver.engine.cells import MAX_CELLS, Box, Cells, Ints, blank
from lifesaver.engine.cells.runs import Runs
from lifesaver.engine.cells.sparse import MAX_SPAN, SparseCells
from lifesaver.errors import LifesaverError
from lifesaver.patterns.formats.gathering import Gathering, runs_worth
from lifesaver.patterns.formats.source import LineError, Source

DIGITS = "0123456789"
_CHUNK_LETTERS = 2**16  # Decoded together, so that the arrays stay in the cache.
_MOST_DIGITS = 18
_CELLS_PER_LETTER = 8  # With more, runs take less memory than an array.
_SPACES = bytes(code for code in range(128) if chr(code).isspace())
_LONG_RUN = "a run's size is past the limit of 2^60 cells a side"


class Alphabet(NamedTuple):
    """States 1 to 24 are A to X. Each further 24 have one of `prefixes` before those."""

    states: int
    prefixes: str
    synonyms: dict[str, int]

    def letter(self, state: int) -> str:
        group, place = divmod(state - 1, 24)
        prefix = self.prefixes[group - 1] if group > 0 else ""
        return prefix + chr(ord("A") + place) if state else "."

    @property
    def singles(self) -> dict[str, int]:
        return {self.letter(state): state for state in range(min(self.states, 25))} | self.synonyms

    @property
    def used_prefixes(self) -> str:
        return self.prefixes[: (self.states - 2) // 24]


def decode(
    parts: Iterable[Source], alphabet: Alphabet, runs_allowed: float, declared: Box | None = None
) -> SparseCells:
    """The cells, counted from the first. Those in a `declared` box go straight into an array."""
    box = declared or Box(0, 0, 0, 0)
    array, gathering = blank(box.width, box.height), Gathering(runs_allowed)
    is_drawing = True
    for chunk in _chunks(_letters(parts, alphabet), alphabet):
        is_drawing = is_drawing and chunk.fits(box)
        if is_drawing:
            chunk.draw(array)
            continue
        if array.size:
            gathering.add(SparseCells.of(array))
            array = blank(0, 0)
        gathering.add(SparseCells.of_runs(chunk.runs()))
    return SparseCells.of(array) if is_drawing else gathering.cells()


def suits_array(declared: Box, body: Source) -> bool:
    """Whether so long a text may crowd this box."""
    most = min((body.stop - body.start) * _CELLS_PER_LETTER, MAX_CELLS)
    return 0 < declared.area <= most and runs_worth(declared) <= body.runs_allowed


def runs_in(tokens: Iterable[bytes]) -> Iterator[Runs]:
    """From parts of a text in b, o and $ that each end in a letter."""
    return (chunk.runs().joined() for chunk in _chunks(tokens, Alphabet(2, "", {"b": 0, "o": 1})))


def _letters(parts: Iterable[Source], alphabet: Alphabet) -> Iterator[bytes]:
    """Whole tokens, a chunk at a time."""
    singles = (DIGITS + "$" + "".join(alphabet.singles)).encode()
    held, last = bytearray(), None
    for part in parts:
        start = part.start
        while start < part.stop:
            stop = min(start + _CHUNK_LETTERS, part.stop)
            stop += stop < part.stop and part.text[stop - 1] in alphabet.used_prefixes
            text = part.text[start:stop]
            letters = (text if text.isascii() else "".join(text.split())).encode("ascii", "replace")
            letters = letters.translate(None, _SPACES)
            if letters.translate(None, singles):
                _check_letters(part.part(start, stop), alphabet)
            held += letters
            start, last = stop, part if letters else last
            if len(held) >= _CHUNK_LETTERS:
                whole = len(held.rstrip(DIGITS.encode()))
                if not whole:
                    raise LifesaverError(_LONG_RUN)
                yield bytes(held[:whole])
                del held[:whole]
    if last and held[-1:].isdigit():
        raise LineError(last.stripped().last_number, "the cells end in a count with no letter")
    if held:
        yield bytes(held)


def _check_letters(part: Source, alphabet: Alphabet) -> None:
    singles = DIGITS + "$" + "".join(alphabet.singles)
    # The last prefix may not go with all 24 letters.
    lasts = [alphabet.letter(min(24 * group + 48, alphabet.states - 1)) for group in range(len(alphabet.used_prefixes))]
    tokens = [rf"[\s{singles}]++", *(f"{last[0]}[A-{last[1]}]" for last in lasts)]
    valid = part.search(re.compile(f"(?:{'|'.join(tokens)})*+"))
    end = valid.end() if valid else part.start
    if end < part.stop:
        raise LineError(part.number_at(end), f"{part.text[end]!r} among the cells is no count, $ or state of this rule")


class _Chunk:
    """Some tokens, which take up the cells at (x, y)."""

    def __init__(self, letters: bytes, alphabet: Alphabet, x: int, y: int) -> None:
        counts, self._states, self._row_ends = _tokens(letters, alphabet)
        could_overflow = max(x, y) + int(counts.max()) * len(counts) > MAX_SPAN
        if could_overflow and max(x, y) + sum(counts.tolist()) > MAX_SPAN:
            raise LifesaverError("the runs' size is past the limit of 2^60 cells a side")
        self._x = x
        self._row_ys = np.concatenate(([y], y + np.cumsum(counts[self._row_ends])))
        counts[self._row_ends] = 0
        self._lengths = counts
        self._row_lengths = np.add.reduceat(counts, np.concatenate(([0], self._row_ends)))
        self._row_lengths[0] += x

    @property
    def end(self) -> tuple[int, int]:
        return int(self._row_lengths[-1]), int(self._row_ys[-1])

    def fits(self, box: Box) -> bool:
        return bool(self._row_lengths.max() <= box.width and self._row_ys[-1] < box.height)

    def draw(self, array: Cells) -> None:
        """The end of a row counts as the empty cells from there to the start of the next."""
        width, lengths = array.shape[1], self._lengths
        lengths[self._row_ends] = np.diff(self._row_ys) * width - self._row_lengths[:-1]
        cells = np.repeat(self._states, lengths)
        start = int(self._row_ys[0]) * width + self._x
        array.reshape(-1)[start : start + len(cells)] = cells

    def runs(self) -> Runs:
        live = np.flatnonzero(self._states > 0)
        runs_per_row = np.diff(np.searchsorted(live, self._row_ends), prepend=0, append=len(live))
        row_starts = np.cumsum(self._row_lengths) - self._row_lengths - self._x
        lengths = self._lengths.take(live)
        xs = np.cumsum(self._lengths).take(live) - lengths - np.repeat(row_starts, runs_per_row)
        return Runs(xs, np.repeat(self._row_ys, runs_per_row), lengths, self._states.take(live))


def _chunks(parts: Iterable[bytes], alphabet: Alphabet) -> Iterator[_Chunk]:
    x = y = 0
    for letters in parts:
        chunk = _Chunk(letters, alphabet, x, y)
        yield chunk
        x, y = chunk.end


def _tokens(letters: bytes, alphabet: Alphabet) -> tuple[Ints, Cells, NDArray[np.intp]]:
    """The count and the state of each token, and which of the tokens end rows."""
    letters = b"..." + letters  # So that there is something to look at before each count.
    codes = np.frombuffer(letters, np.uint8)
    digits = codes - np.uint8(ord("0"))  # Anything else wraps round to 10 or more.
    is_last = digits > 9
    is_last[:3] = False
    states = _looked_up(letters, alphabet.singles)
    if alphabet.used_prefixes:
        bases = _looked_up(letters, {prefix: 24 * (n + 1) for n, prefix in enumerate(alphabet.used_prefixes)})
        is_last &= bases == 0
        states = states + np.roll(bases, 1)
    lasts = np.flatnonzero(is_last)
    before = lasts - 1
    if alphabet.used_prefixes:
        before -= bases[before] > 0
    row_ends = np.searchsorted(lasts, np.flatnonzero(codes == ord("$")))
    return _counts(digits, before), states.take(lasts), row_ends


def _looked_up(letters: bytes, values: dict[str, int]) -> Cells:
    table = bytearray(256)
    for letter, value in values.items():
        table[ord(letter)] = value
    return np.frombuffer(letters.translate(table), np.uint8)


def _counts(digits: Cells, ends: NDArray[np.intp]) -> Ints:
    """The numbers that end at these places, or 1 where there is none."""
    # The last two digits of a number at every place cost less, as bytes, than picking the places first.
    is_digit = digits <= 9
    units = digits * is_digit
    has_tens = is_digit & np.roll(is_digit, 1)
    counts = np.maximum(units + np.uint8(10) * np.roll(units, 1) * has_tens, 1).take(ends).astype(np.int64)
    longer = np.searchsorted(ends, np.flatnonzero(has_tens & np.roll(is_digit, 2) & ~np.roll(is_digit, -1)))
    counts[longer] = units[ends[longer]] + 10 * units[ends[longer] - 1]
    power = 2
    while len(longer):
        if power == _MOST_DIGITS:
            raise LifesaverError(_LONG_RUN)
        counts[longer] += digits[ends[longer] - power].astype(np.int64) * 10**power
        power += 1
        longer = longer[digits[ends[longer] - power] <= 9]
    return np.maximum(counts, 1, out=counts) if power > 2 else counts


def encode(batches: Iterable[Runs], letters: Sequence[str]) -> Iterator[str]:
    """The tokens for runs that are counted from the first cell, given a letter for each state."""
    names = [*letters, "$"]
    x = y = 0
    for runs in batches:
        ends = runs.x + runs.length
        rows = np.diff(runs.y, prepend=y)
        gaps = runs.x - np.where(rows > 0, 0, np.concatenate(([x], ends[:-1])))
        counts = np.column_stack((rows, gaps, runs.length)).ravel()
        kinds = np.column_stack((np.full_like(rows, len(letters)), np.zeros_like(rows), runs.state)).ravel()
        yield _spelled(counts[counts > 0], kinds[counts > 0], names)
        x, y = int(ends[-1]), int(runs.y[-1])


def _spelled(counts: Ints, kinds: NDArray[np.integer], names: list[str]) -> str:
    """Each token is a row of a table, padded with zeros that are then dropped."""
    digits = len(str(counts.max()))
    codes = np.array(names, "S").view(np.uint8).reshape(len(names), -1)
    table = np.zeros((len(counts), digits + codes.shape[1]), np.uint8)
    table[:, digits:] = codes.take(kinds, axis=0)
    rest = (counts * (counts > 1)).astype(np.min_scalar_type(counts.max()))
    for place in reversed(range(digits)):
        table[:, place] = (rest % 10 + ord("0")) * (rest > 0)
        rest //= 10
    return table.tobytes().translate(None, b"\0").decode()
