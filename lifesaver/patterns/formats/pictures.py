"""Cells as rows of dots and stars, which Life 1.05 and plaintext share. They are read as RLE of other letters."""

import re
from collections.abc import Iterator
from functools import cached_property

import numpy as np

from lifesaver.engine.cells import Box
from lifesaver.engine.cells.sparse import SparseCells, check_span
from lifesaver.errors import LifesaverError
from lifesaver.patterns.formats.gathering import Gathering
from lifesaver.patterns.formats.run_lengths import runs_in
from lifesaver.patterns.formats.source import LineError, Source
from lifesaver.patterns.pattern import Pattern

# Some lines, to the end of the last. Those of a file with counts may have 3O for OOO.
ROWS = r"(?:[.Oo* \t\xa0]*+(?:\n|\Z)){1,4096}+"
COUNTED_ROWS = r"(?:(?:[.Oo* \t\xa0]++|[1-9][0-9]{0,17}+[.Oo*])*+(?:\n|\Z)){1,4096}+"

_CHUNK = 2**16
_AS_RLE = bytes.maketrans(b". O*\n", b"bboo$")
_DOTTED_ROW = re.compile(r"^[0-9Oo* \t\xa0]*+\.", re.MULTILINE)
_INDENTED_DOT = re.compile(r"^([ \t\xa0]++)\.", re.MULTILINE)
_FILLED_ROW = re.compile(r"^([ \t\xa0]*+)[0-9.Oo*]", re.MULTILINE)
_INNER_SPACE = re.compile(r"(?<=\S)([ \t\xa0]++)\S")
_INNER_TAB = re.compile(r"(?<=[^\t\n])\t[ \t\xa0]*+\S")
_TOKEN_END = re.compile("[^0-9]|$")
_LONGEST_SPACED = 2**24


class Picture:
    """Blocks of rows, which may come in any order and overlap.

    A space is a dead cell, unless it stands before a dot: then the file's rows are merely indented.
    """

    def __init__(self, source: Source, gathering: Gathering) -> None:
        self.warnings: tuple[str, ...] = ()
        self._source, self._gathering = source, gathering
        self._blocks: list[tuple[int, int, int]] = []  # The x and y of each, and its first row among the held ones.
        self._held: list[str] = []
        self._letters = self._rows = 0

    def add(self, found: re.Match[str], x: int, y: int) -> int:
        """Some ROWS, of which the first starts at (x, y). It gives their number."""
        text = found[0]
        count = text.count("\n") + (not text.endswith("\n"))
        if " " in text or "\t" in text or "\xa0" in text:
            text = self._without_spare_space(found)
        self._blocks.append((x, y, self._rows))
        self._held.append(text)
        self._letters, self._rows = self._letters + len(text), self._rows + count
        if self._letters > _CHUNK:
            self.flush()
        return count

    def _without_spare_space(self, found: re.Match[str]) -> str:
        rows = self._source.part(*found.span())
        if rows.stop - rows.start > _LONGEST_SPACED:
            raise LifesaverError("its rows are past the limit of 2^24 letters in 4,096 rows that have spaces")
        if inner := rows.search(_INNER_SPACE if self._has_dots else _INNER_TAB):
            cause = f"{inner[0][0]!r} among the cells of a row; write a '.' for each dead cell"
            raise LineError(rows.number_at(inner.start()), cause)
        lines = found[0].replace("\xa0", " ").split("\n")
        return "\n".join(line.strip() if self._is_indented else line.lstrip("\t").rstrip() for line in lines)

    @cached_property
    def _has_dots(self) -> bool:
        return bool(self._source.search(_DOTTED_ROW))

    @cached_property
    def _is_indented(self) -> bool:
        first = self._source.search(_INDENTED_DOT)
        if first and any(row[1] != first[1] for row in self._source.find_all(_FILLED_ROW)):
            self.warnings = ("its rows are indented unevenly; the spaces are not taken for dead cells",)
        return bool(first)

    def flush(self) -> None:
        if not self._blocks:
            return
        xs, ys, first_rows = zip(*self._blocks, strict=True)
        left, top = min(xs), min(ys)
        check_span(Box(left, top, max(xs) - left, max(ys) - top))
        lefts = np.array([x - left for x in xs])
        tops = np.array([y - top - first for y, first in zip(ys, first_rows, strict=True)])
        for runs in runs_in(self._tokens()):
            block = np.searchsorted(first_rows, runs.y, "right") - 1
            placed = runs._replace(x=runs.x + lefts[block], y=runs.y + tops[block])
            self._gathering.add(SparseCells.of_runs(placed.united() if len(xs) > 1 else placed, left, top))
        self._blocks, self._held, self._letters, self._rows = [], [], 0, 0

    def _tokens(self) -> Iterator[bytes]:
        text, start = "".join(self._held), 0
        self._held.clear()
        while start < len(text):
            end = _TOKEN_END.search(text, start + _CHUNK)
            stop = end.end() if end else len(text)
            yield text[start:stop].encode().translate(_AS_RLE)
            start = stop


def bad_row(number: int, line: str, alive: str) -> LineError:
    stray = re.search(r"[^.Oo* \t\xa0]", line)
    return LineError(
        number, f"{stray[0] if stray else line[:1]!r} in a row of cells, which holds only '.' and {alive!r}"
    )


def check_two_states(pattern: Pattern) -> None:
    if pattern.rule.states > 2:
        raise LifesaverError(f"only RLE and macrocell can hold the states of the rule {pattern.rule}; save it as .rle")
