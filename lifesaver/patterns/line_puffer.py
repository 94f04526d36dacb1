"""Hartmut Holzwart and Al Hensel's line puffer, built to any width: the length of the line that it sheds.

Between its two ends lie n like segments, which shed a line of 12n + 1 cells. Small suppressors behind them, counted
from the upper end, each take 5, 6 or 7 cells off that.
"""

import re

import numpy as np

from lifesaver.engine.cells import Cells
from lifesaver.engine.cells.sparse import SparseCells
from lifesaver.errors import LifesaverError
from lifesaver.patterns.pattern import Pattern

NAME, CREDIT = "Line puffer", "Hartmut Holzwart and Al Hensel, 1994"
WIDTHS = range(1, 2001)

# Both are drawn lying down: a row here is a column of the puffer, which flies toward the last.
_END = """
OO.......OO..............
............O.....OO.....
O....O...O....O.O....O...
.OO.O....O.OO.OOO.O......
..O.O.OO.OO...OOO..OO.O..
...OO....O...........OOOO
....O...O................
.....OOO...............OO
.........................
.OO.......OO............O
..O........OOO.O.O.OO..OO
..OO.O.O..O.O.......OOOO.
..OO.O....O.O.OO.OO.OOO..
.....O..O.OO....O....O...
....OO.OOO...............
......OOO................
.......O.................
"""
_SEGMENT = """
............
............
............
............
............
OOOOOOOOOOOO
............
.OO.OO.OO.OO
............
.O...O.O...O
.OO.OO.OO.OO
..OO.O.O.OO.
...OO...OO..
....O...O...
.....OOO....
............
............
"""
_ARMS, _STEM = 2, 4  # The columns that a suppressor lies in.
_LAST_STEM_OF_END = 22
_SPELLING = re.compile(r"line-puffer:(.{0,100})", re.IGNORECASE)


def is_line_puffer(text: str) -> bool:
    """Whether the text asks for one, as line-puffer:50 does, even if of a width that there is not."""
    return len(text) < 1000 and bool(_SPELLING.fullmatch(text.strip()))


def parse_width(text: str) -> int:
    digits = re.sub(r"(?<=[0-9])[,_](?=[0-9]{3}$)", "", text.strip())
    if not re.fullmatch("[0-9]{1,9}", digits) or int(digits) not in WIDTHS:
        raise LifesaverError(f"a line puffer's width should be a whole number from {WIDTHS[0]} to {WIDTHS[-1]:,}")
    return int(digits)


def read(text: str) -> Pattern:
    return line_puffer(parse_width(text.partition(":")[2]))


def line_puffer(width: int) -> Pattern:
    segments, spacings = _layout(width)
    end, segment = _standing(_END), _standing(_SEGMENT)
    cells = np.vstack([end, *[segment] * segments, segment[:1], end[::-1]])
    stems = _LAST_STEM_OF_END + np.cumsum(spacings, dtype=int)
    cells[stems, _STEM] = cells[stems - 1, _ARMS] = cells[stems[:-1] + 1, _ARMS] = 1
    cells[stems[-1:] - 2, _ARMS] = 1  # The last leans away from the plume, which would wreck an upright one.
    return Pattern(SparseCells.of(cells, 1, -(len(cells) // 2)), name=f"{NAME} of width {width:,}", author=CREDIT)


def _layout(width: int) -> tuple[int, list[int]]:
    """The fewest segments that will do, and the spacings of their suppressors. A leaning one fits only after a 5."""
    segments = (width + 10) // 12
    while True:
        spare = 12 * segments + 1 - width
        count = (spare + 8) // 7 if spare else 0
        if 5 * count <= spare:
            extra = spare - 5 * count
            return segments, [5 + min(max(extra - 2 * place, 0), 2) for place in range(count)]
        segments += 1


def _standing(picture: str) -> Cells:
    return np.array([[letter == "O" for letter in row] for row in picture.split()], np.uint8).T
