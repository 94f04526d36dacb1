"""Catagolue's names for still lifes, oscillators and spaceships, such as xq4_153, which spell out their cells."""

import re
from collections.abc import Iterable

import numpy as np

from lifesaver.engine.cells import Cells
from lifesaver.engine.cells.sparse import SparseCells
from lifesaver.patterns.formats.header import Header
from lifesaver.patterns.formats.source import LineError, Source
from lifesaver.patterns.pattern import Pattern

STRIP_HEIGHT = 5
LONGEST = 2**19
_CODE = re.compile(r"(x[spq][0-9]{1,20}_([0-9a-z_]++))(?:/(\S+))?")  # Catagolue puts the rule after a slash.
_DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"


def is_apgcode(text: str) -> bool:
    return len(text) <= LONGEST and bool(_CODE.fullmatch(text.strip()))


def read(source: Source, header: Header) -> Pattern:
    number, line = next(iter(source), (1, ""))
    found = _CODE.fullmatch(line)
    if not found:
        raise LineError(number, "an apgcode should read like xq4_153")
    if "_" in found[2]:
        raise LineError(number, "unsupported format: an apgcode of more than two states; save it as RLE")
    header.name = found[1]
    if found[3]:
        header.set_rule(number, found[3])
    return header.pattern(_cells(number, found[2]))


def _cells(number: int, letters: str) -> SparseCells:
    """A letter up to v is a column of five cells. w, x and y stand for empty columns, and z begins the next strip."""
    columns = []
    x = top = 0
    for token in re.findall("y.?|.", letters):
        if token == "y":
            raise LineError(number, "the apgcode ends in a y, which needs a letter after it")
        if token == "z":
            x, top = 0, top + STRIP_HEIGHT
        elif token[0] == "y":
            x += 4 + _DIGITS.index(token[1])
        elif token in "wx":
            x += 2 if token == "w" else 3
        else:
            columns.append((x, top, _DIGITS.index(token)))
            x += 1
    xs, tops, bits = np.array(columns, np.int64).reshape(-1, 3).T
    column, row = np.nonzero(bits[:, None] >> np.arange(STRIP_HEIGHT) & 1)
    return SparseCells.of_points(xs[column], tops[column] + row)


def write(prefix: str, forms: Iterable[SparseCells]) -> str:
    """Of an object's phases and orientations, the one with the shortest spelling names it, and then the first."""
    spellings = (_letters(cells.array()) for cells in forms)
    return f"{prefix}_{min(spellings, key=lambda letters: (len(letters), letters))}"


def _letters(cells: Cells) -> str:
    strips = np.pad(cells, ((0, -len(cells) % STRIP_HEIGHT), (0, 0))).reshape(-1, STRIP_HEIGHT, cells.shape[1])
    columns = (1 << np.arange(STRIP_HEIGHT)) @ strips
    text = "z".join("".join(_DIGITS[bits] for bits in strip).rstrip("0") for strip in columns.tolist())
    return re.sub("0{2,39}", lambda zeros: _gap(len(zeros[0])), text)


def _gap(columns: int) -> str:
    return "wx"[columns - 2] if columns < 4 else f"y{_DIGITS[columns - 4]}"
