"""Life 1.05: blocks of `.` and `*` rows, each at an offset. As in Golly, its reader takes Life 1.06's pairs too."""

import re
from collections.abc import Iterator
from itertools import chain

import numpy as np

from lifesaver.engine.cells import Box, Ints
from lifesaver.engine.cells.sparse import SparseCells, check_span
from lifesaver.patterns.formats.gathering import Gathering
from lifesaver.patterns.formats.header import Header, labelled_comments, other_comments
from lifesaver.patterns.formats.limits import check_runs, check_written, joined_lines
from lifesaver.patterns.formats.pictures import ROWS, Picture, bad_row, check_two_states
from lifesaver.patterns.formats.source import INTEGER, NO_CELLS, LineError, Source, whole_line
from lifesaver.patterns.pattern import Pattern
from lifesaver.rules.families.life_like import CONWAY, digits
from lifesaver.rules.variants import counts_in

BLOCK_WIDTH = 80  # The format's longest line.
MOST_BLANK_ROWS = 100  # After more, a new block begins.
PAIR = rf"{INTEGER}(?:[^\S\n]|[,;])++{INTEGER}"
EMPTY = "#E No live cells"  # Without it, an empty list could not be told from a file that was cut short.

_SIGNATURE = re.compile(r"#\s*life\s*1\.0[56]", re.IGNORECASE)
_OFFSET = re.compile(rf"#P(?:\s*({INTEGER})[\s,]+({INTEGER}))?")
_PAIRS = rf"(?:\s*+{PAIR}[^\S\n]*+(?:\n|\Z)){{1,4096}}+"
_PART = re.compile(rf"(?!\Z)(?:(?P<blank>\s*\n)|(?P<pairs>{_PAIRS})|(?P<rows>{ROWS})|.*\n?)")
_NUMBER = re.compile(INTEGER)
_NUMBERS_TOGETHER = 2**16
_RUNS_FOR_A_PART = 8  # Each takes as long to read.


def read(source: Source, header: Header) -> Pattern:
    gathering = Gathering(source.runs_allowed)
    picture, pairs = Picture(source, gathering), list[int]()
    number, x, y = source.number_at(source.start), 0, 0
    has_cells = in_block = False
    cost = bad_offset = 0
    for found in source.find_all(_PART):
        lines = source.text.count("\n", *found.span())
        if found.lastgroup == "rows":
            if bad_offset:  # Among pairs it is a comment like any other.
                raise LineError(bad_offset, "#P should be followed by two whole numbers, x and y")
            y += picture.add(found, x, y)
            has_cells = in_block = True
        elif found.lastgroup == "pairs":
            pairs += map(int, _NUMBER.findall(source.text, *found.span()))
            has_cells, cost = True, cost + lines
            if len(pairs) > _NUMBERS_TOGETHER:
                gathering.add(_cells_at(pairs))
                pairs.clear()
        elif found.lastgroup == "blank":
            y += lines if in_block else 0
        elif offset := _OFFSET.fullmatch(line := whole_line(number, found)):
            x, y, in_block = int(offset[1] or 0), int(offset[2] or 0), False
        elif line == EMPTY:
            has_cells = True
        else:
            _read_comment(header, number, line)
            bad_offset = number if line.startswith("#P") else bad_offset
        number, cost = number + lines, cost + _RUNS_FOR_A_PART
        check_runs(cost, source.runs_allowed)
    if not has_cells:
        raise LineError(source.last_number, NO_CELLS)
    picture.flush()
    gathering.add(_cells_at(pairs))
    return header.pattern(gathering.cells(), warnings=picture.warnings)


def _cells_at(pairs: list[int]) -> SparseCells:
    if not pairs:
        return SparseCells.empty()
    xs, ys = pairs[::2], pairs[1::2]
    left, top = min(xs), min(ys)
    check_span(Box(left, top, max(xs) - left + 1, max(ys) - top + 1))
    return SparseCells.of_points([x - left for x in xs], [y - top for y in ys]).moved(left, top)


def _read_comment(header: Header, number: int, line: str) -> None:
    if _SIGNATURE.match(line):
        header.count_comment(line)
    elif line.startswith("#"):
        header.read_comment(number, line)
    elif re.match("rules?\\s*[:=]", line, re.IGNORECASE):
        header.add_title(number, line)
    elif line.startswith(tuple(".*Oo")):
        raise bad_row(number, line, "*")
    else:
        raise LineError(number, f"{line[:30]!r} should be two whole numbers, x and y, or a row of '.' and '*'")


def comments(pattern: Pattern) -> list[str]:
    check_two_states(pattern)
    described = [f"#D {line}".rstrip() for line in labelled_comments(pattern)]
    return [*described, *other_comments(pattern, "#D"), _rule_line(pattern)]


def _rule_line(pattern: Pattern) -> str:
    rule = pattern.rule
    if rule == CONWAY and not pattern.topology:
        return "#N"
    if not (counts := counts_in(rule)):
        return f"#R {pattern.full_rule}"
    birth, survival = counts
    return f"#R {digits(survival)}/{digits(birth)}{rule.neighborhood.value}{pattern.topology or ''}"


def write(pattern: Pattern) -> str:
    cells = pattern.cells
    lines = ["#Life 1.05", *comments(pattern)]
    if not (live := cells.bounds):
        return joined_lines([*lines, "#P 0 0", "."])
    check_written(cells.population + len(lines))
    return joined_lines(chain(lines, ("\n".join(_blocks(x, y, live)) for x, y in cells.point_batches())))


def _blocks(x: Ints, y: Ints, live: Box) -> Iterator[str]:
    by_strip = np.argsort(x // BLOCK_WIDTH, kind="stable")
    x, y = x[by_strip], y[by_strip]
    breaks = np.flatnonzero((np.diff(x // BLOCK_WIDTH) > 0) | (np.diff(y) > MOST_BLANK_ROWS + 1)) + 1
    for xs, ys in zip(np.split(x, breaks), np.split(y, breaks), strict=True):
        left, top = int(xs.min()), int(ys[0])
        block = np.full((int(ys[-1]) - top + 1, int(xs.max()) - left + 2), ord("."), np.uint8)
        block[ys - top, xs - left], block[:, -1] = ord("*"), ord("\n")
        yield f"#P {live.left + left} {live.top + top}"
        yield "\n".join([row.rstrip(".") or "." for row in block.tobytes().decode().split()])
