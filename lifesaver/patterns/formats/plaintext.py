"""Plaintext: `!` comments, and the cells as a picture in `.` and `O`. David Bell's dblife adds counts, as in 2.3O."""

import re

import numpy as np

from lifesaver.engine.cells import Box
from lifesaver.engine.cells.sparse import SparseCells
from lifesaver.patterns.formats.gathering import Gathering
from lifesaver.patterns.formats.header import RULE_COMMENT, Header, labelled_comments, mentions_rule, rule_in
from lifesaver.patterns.formats.limits import check_written, joined_lines
from lifesaver.patterns.formats.pictures import COUNTED_ROWS, Picture, bad_row, check_two_states
from lifesaver.patterns.formats.source import INTEGER, NO_CELLS, LineError, Source, whole_line
from lifesaver.patterns.pattern import Pattern
from lifesaver.rules.families.life_like import CONWAY

_POSITION = re.compile(rf"!Position: ({INTEGER}),({INTEGER})")
_PART = re.compile(rf"(?!\Z)(?:(?P<blank>\s*\n)|(?P<rows>{COUNTED_ROWS})|.*\n?)")
_MOST_RULE_NOTES = 1000  # Further down, a comment is not looked at for a rule.


def read(source: Source, header: Header) -> Pattern:
    gathering = Gathering(source.runs_allowed)
    picture = Picture(source, gathering)
    number, y, position = source.number_at(source.start), 0, None
    for found in source.find_all(_PART):
        lines = source.text.count("\n", *found.span())
        if found.lastgroup == "rows":
            y += picture.add(found, 0, y)
        elif found.lastgroup == "blank":
            y += lines if y else 0
        elif not (line := whole_line(number, found)).startswith(("!", "#")):
            raise bad_row(number, line, "O")
        elif not position and (place := _POSITION.fullmatch(line)):
            position = int(place[1]), int(place[2])
        else:
            _read_comment(header, number, line)
        number += lines
    if not y:
        raise LineError(source.last_number, NO_CELLS)
    picture.flush()
    pattern = header.pattern(gathering.cells(), warnings=picture.warnings)
    if position:
        return pattern.moved(*position)
    return pattern.centered() if pattern.topology else pattern


def _read_comment(header: Header, number: int, line: str) -> None:
    header.count_comment(line)
    found = RULE_COMMENT.fullmatch(line)
    words = found[1].strip() if found and not header.has_rule and len(header.notes) < _MOST_RULE_NOTES else ""
    # Below a note, a comment that begins with "Rule:" may be prose.
    if rule := words and (rule_in(words) or ("" if header.notes else words)):
        header.set_rule(number, rule)
        if rule != words:
            header.add_note(line[1:])
    elif not header.read_rule_comment(number, line):
        header.add_labelled_note(line[1:])


def write(pattern: Pattern) -> str:
    check_two_states(pattern)
    live = pattern.cells.bounds
    comments = [f"!{_escaped(line)}" for line in [*labelled_comments(pattern), *pattern.other_lines]]
    if pattern.rule != CONWAY or pattern.topology or mentions_rule(comments):
        comments.insert(bool(pattern.name) + bool(pattern.author), f"!Rule: {pattern.full_rule}")
    if pattern.topology and live:  # There it matters where the cells lie.
        comments.append(f"!Position: {live.left},{live.top}")
    return joined_lines([*(comments or ["!"]), _rows(pattern.cells, live) if live else "."])


def _rows(cells: SparseCells, live: Box) -> str:
    """Each ends at its last live cell, and an empty one is a dot."""
    check_written(max(cells.population, live.width) + live.height, live.height)
    widths = np.ones(live.height, np.int32)
    for runs in cells.run_batches():
        np.maximum.at(widths, runs.y, (runs.x + runs.length).astype(np.int32))
    check_written(int(widths.sum(dtype=np.int64)) + live.height)
    ends = np.cumsum(widths + 1, dtype=np.int32) - 1
    letters = np.full(ends[-1] + 1, ord("."), np.uint8)
    letters[ends] = ord("\n")
    for x, y in cells.point_batches():
        letters[ends[y] - widths[y] + x] = ord("O")
    return str(letters[:-1].data, "ascii")


def _escaped(note: str) -> str:
    """The reader drops one space of an indent. A note that would set the position is quoted."""
    if _POSITION.fullmatch("!" + note):
        return f'"{note}"'
    return " " + note if note.startswith(" ") else note
