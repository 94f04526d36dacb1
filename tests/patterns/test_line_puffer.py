"""The line puffer's width, measured by running it."""

import re
from pathlib import Path

import numpy as np
import pytest

from lifesaver.engine.cells import Box
from lifesaver.errors import LifesaverError
from lifesaver.patterns.formats.registry import parse_pattern
from lifesaver.patterns.gallery import gallery
from lifesaver.patterns.line_puffer import line_puffer
from tests.support.life import read_pattern
from tests.support.programs import evolve


def last_free_line(board, tall):
    """The length of the last run in the column behind the wall that touches no other cell, short of the lower end."""
    strip = board.read(Box(board.generation // 2 + 2, tall.top - 1, 3, tall.height - 22))
    runs = re.finditer("1+", "".join(map(str, strip[:, 1])))
    return [len(run[0]) for run in runs if strip[run.start() - 1 : run.end() + 1].sum() == len(run[0])][-1]


@pytest.mark.parametrize("width", [*range(1, 46), 100, 777, 1999, 2000])
def test_it_sheds_lines_of_its_width_and_its_front_stays_whole(width):
    pattern = line_puffer(width)
    board, box = pattern.board(), pattern.cells.bounds
    for generation in (2, 6, 10) if width != 3 else (2,):  # Its plume smudges the next ones.
        board.advance(generation - board.generation)
        assert last_free_line(board, box) == width
    board.advance(400 - board.generation)
    front = Box(6, box.top, 20, box.height)
    assert np.array_equal(board.read(front.moved(200, 0)), pattern.cells.read(front))


def test_width_33_is_the_published_one():
    published = next(entry for entry in gallery() if entry.name == "Line puffer").pattern()
    assert np.array_equal(line_puffer(33).cells.array(), published.cells.array())
    assert evolve("line-puffer:33", "--generations", 1000)[0]["population"] == 2042


@pytest.mark.parametrize("text", ["line-puffer:1200", "Line-Puffer: 1,200\r\n"])
def test_it_works_as_a_name_and_as_a_files_content(text, tmp_path):
    (tmp_path / "wide.txt").write_text(text)
    for pattern in read_pattern(Path(text.strip())), read_pattern(tmp_path / "wide.txt"):
        assert pattern.name == "Line puffer of width 1,200"
        assert pattern.cells.same_as(line_puffer(1200).cells)


@pytest.mark.parametrize("width", ["0", "2001", "-40", "40.5", "wide", "", "9" * 90])
def test_any_other_width_is_told_the_range(width):
    with pytest.raises(LifesaverError, match="width should be a whole number from 1 to 2,000"):
        parse_pattern(f"line-puffer:{width}")
