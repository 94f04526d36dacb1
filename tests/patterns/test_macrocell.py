from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lifesaver.engine.cells.sparse import SparseCells
from lifesaver.errors import LifesaverError
from lifesaver.patterns.formats import macrocell
from lifesaver.patterns.formats.registry import parse_pattern, save_pattern
from lifesaver.patterns.pattern import Pattern
from lifesaver.rules.parsing import parse_rule
from tests.support.life import bgolly, read_pattern, states_of
from tests.support.needs import need

places = st.integers(-40, 40) | st.integers(-(2**90), 2**90)


def random_pattern(seed, spelling, left=0, top=0):
    rule, random = parse_rule(spelling), np.random.default_rng(seed)
    states = random.integers(0, rule.states, random.integers(1, 40, 2)).astype(np.uint8)
    return Pattern(SparseCells.of(states, left, top), rule)


def doubled(first_nodes, first_level, last_level, rule="B3/S23"):
    """A file in which each node is four of the one before."""
    above = [f"{level}{f' {n}' * 4}" for n, level in enumerate(range(first_level + 1, last_level + 1), 1)]
    return "\n".join(["[M2]", f"#R {rule}", first_nodes, *above])


@settings(max_examples=20)
@given(st.integers(0, 999), st.sampled_from(["B3/S23", "345/2/4", "/2/256"]), places, places)
def test_cells_come_back_in_their_places_and_states(seed, rule, left, top):
    pattern = random_pattern(seed, rule, left, top)
    again = parse_pattern(macrocell.write(pattern))
    assert (states_of(again.cells), again.rule) == (states_of(pattern.cells), pattern.rule)


def test_the_notes_and_the_generation_come_back():
    text = "[M2] (golly 3.3)\n#R B3/S23\n#G 12345\n#N Block\n#O Nobody\n#C It stays.\n#X unknown\n**$**$\n4 0 0 0 1"
    again = parse_pattern(macrocell.write(parse_pattern(text)))
    assert (again.name, again.author, again.notes) == ("Block", "Nobody", "It stays.")
    assert (again.generation, again.other_lines) == (12345, ("#X unknown",))


@pytest.mark.parametrize(("rule", "algorithm"), [("B3/S23", "HashLife"), ("345/2/4", "Generations")])
def test_golly_puts_the_cells_in_the_same_places(tmp_path, rule, algorithm):
    pattern = random_pattern(1, rule, -7, 30)
    save_pattern(pattern, tmp_path / "ours.rle")
    save_pattern(pattern, tmp_path / "ours.mc")
    board = pattern.board()
    board.advance(5)
    for source in "ours.rle", "ours.mc":
        bgolly(tmp_path / source, 5, algorithm, output=tmp_path / "golly.mc")
        assert states_of(read_pattern(tmp_path / "golly.mc").cells) == states_of(board.cells())


def test_a_size_costs_nothing():
    pattern = parse_pattern(doubled("$.**$.**$", 3, 103))
    assert pattern.population == 4 * 4**100
    assert pattern.cells.bounds.width == 2**103 - 6
    assert parse_pattern(macrocell.write(pattern)).cells.same_as(pattern.cells)
    with pytest.raises(LifesaverError, match="only macrocell"):
        pattern.cells.points()


def test_over_a_million_cells_of_many_states_are_read_whole():
    cells = parse_pattern(doubled("1 1 2 3 0", 1, 11, "345/2/4")).cells
    assert cells.bounds == (-1024, -1023, 2048, 2048)
    assert np.array_equal(cells.array(), np.tile([[1, 2], [3, 0]], (1024, 1024)))


def test_what_could_not_be_read_back_is_not_written():
    pattern = parse_pattern("x = 0, y = 0, rule = 345/2/4\n2000000B99$A!")
    with pytest.raises(LifesaverError, match="RLE holds more"):
        macrocell.write(pattern)


def test_life_history_keeps_its_odd_states_alive():
    small = parse_pattern(doubled("1 1 2 3 4", 1, 1, "LifeHistory")).without_marks()
    assert states_of(small.cells) == {(-1, 0): 1, (-1, 1): 1}
    assert small.history.population == 4
    assert states_of(parse_pattern(macrocell.write(small)).cells) == states_of(small.history)
    assert parse_pattern(doubled("1 1 2 3 4", 1, 41, "LifeHistory")).population == 2 * 4**40


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[M2]\n#R B3/S23", "line 2: the file ends before"),
        ("[M2]\n*********$", "line 2: a leaf"),
        ("[M2]\n$$$$$$$$*$", "line 2: a leaf"),
        ("[M2]\n*$\n4 1 2 0 0", "line 3: node 2 is used before"),
        ("[M2]\n*$\n5 1 0 0 0", "line 3: the quarters"),
        ("[M2]\n*$\n4 1 0 0", "line 3: a node should be five"),
        ("[M2]\n999 0 0 0 0", "line 2: unsupported size"),
        ("[M2]\n#R 345/2/4\n1 0 4 0 0", "line 3: state 4"),
        ("[M2]\n#R Unheard\n1 0 1 0 0", "line 2: .*Unheard"),
        (doubled("1 1 2 3 0", 1, 14, "345/2/4"), "unsupported size: with more than two states"),
    ],
)
def test_a_broken_file_gets_its_line_and_cause(text, words):
    with pytest.raises(LifesaverError, match=words):
        parse_pattern(text)


def test_the_largest_of_gollys_files_is_saved_whole(tmp_path):
    pattern = read_pattern(Path(need("/usr/share/golly/Patterns/HashLife/metapixel-p216-gun.mc.gz", "golly")))
    save_pattern(pattern, tmp_path / "gun.mc")
    assert pattern.population == bgolly(tmp_path / "gun.mc", 0, "HashLife") == 128_116_349
