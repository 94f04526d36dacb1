from itertools import islice

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lifesaver.engine.board import Board
from lifesaver.engine.cells import scatter
from lifesaver.engine.colony import Colony
from lifesaver.engine.cycles import CycleFinder
from lifesaver.engine.rule import CONWAY, Bounds, Grid, Rule, parse_bounded_rule, parse_rule
from lifesaver.errors import LifesaverError
from lifesaver.patterns.files import read_pattern
from lifesaver.patterns.formats import save_pattern
from lifesaver.patterns.pattern import Pattern
from tests.support.life import GLIDER, bgolly, board_with, generations, live_set, picture


@st.composite
def rules(draw):
    grid = draw(st.sampled_from(Grid))
    most = len(grid.neighbors)
    return Rule(draw(st.frozensets(st.integers(1, most))), draw(st.frozensets(st.integers(0, most))), grid)


def soup(seed, width, height, share=0.4):
    return (np.random.default_rng(seed).random((height, width)) < share).astype(np.uint8)


@pytest.mark.parametrize("width", [1, 2, 61, 62, 63, 64, 65, 127, 128, 129])
@settings(max_examples=40)
@given(
    rule=rules() | st.just(CONWAY),
    height=st.integers(1, 7),
    wrap=st.booleans(),
    max_age=st.sampled_from([0, 0, 1, 2, 3, 4, 5, 8, 9]),
    seed=st.integers(0, 999),
    steps=st.lists(st.integers(1, 5), min_size=5, max_size=5),
)
def test_the_kernel_equals_the_set_based_engine(width, rule, height, wrap, max_age, seed, steps):
    cells = soup(seed, width, height)
    board = Board(width, height, rule, wrap=wrap, max_age=max_age)
    board.place(cells)
    oracle = generations(live_set(cells), rule, (width, height), wrap, max_age)
    for count in steps:
        board.step(count)
        expected = list(islice(oracle, count))[-1]
        assert (live_set(board.cells()), board.population) == (expected, len(expected))


@pytest.mark.parametrize("max_age", [16, 17, 100])
def test_high_ages_on_a_board_of_several_chunks(max_age):
    cells = soup(1, 10, 600)
    board = Board(10, 600, CONWAY, wrap=True, max_age=max_age)
    board.place(cells)
    board.step(160)
    oracle = generations(live_set(cells), CONWAY, (10, 600), True, max_age)
    assert live_set(board.cells()) == next(islice(oracle, 159, None))


@pytest.mark.parametrize("max_age", [0, 6])
def test_a_growing_board_is_unbounded(max_age):
    cells = np.hstack([np.pad(picture(GLIDER)[::-1, ::-1], ((0, 7), (0, 30))), soup(3, 10, 10)])
    colony = Colony(cells, -5, 7, CONWAY, max_age=max_age)
    colony.step(700)
    box = colony.live_box()
    oracle = generations(live_set(cells, -5, 7), CONWAY, max_age=max_age)
    assert box.left < -150
    assert live_set(colony.cells(box), box.left, box.top) == next(islice(oracle, 699, None))


@pytest.mark.parametrize("suffix", ["", ":T100,70", ":P100,70"])
@pytest.mark.parametrize("rule", ["B3/S23", "B36/S23", "B3678/S34678", "B2/S", "B24/S35H", "B13/S012V"])
def test_soups_equal_bgolly(tmp_path, rule, suffix):
    pattern = Pattern(soup(7, 100, 70), -50, -35, *parse_bounded_rule(rule + suffix))
    save_pattern(pattern, tmp_path / "in.rle")
    population = bgolly(tmp_path / "in.rle", 200, output=tmp_path / "out.rle")
    colony = pattern.colony()
    colony.step(200)
    assert colony.board.population == population
    assert np.array_equal(pattern.grown_into(colony).cells, read_pattern(tmp_path / "out.rle").trimmed().cells)


@pytest.mark.parametrize("max_age", [1, 2, 10])
def test_a_block_never_dies(max_age):
    board = board_with("OO OO", max_age=max_age)
    board.step(100)
    assert board.population == 4


@pytest.mark.parametrize("max_age", [10, 10_000])
def test_a_blinker_dies_of_age(max_age):
    board = board_with("OOO", max_age=max_age)
    populations = []
    for steps in max_age, 1, 1:
        board.step(steps)
        populations.append(board.population)
    assert populations == [3, 2, 0]


@pytest.mark.parametrize(
    ("rows", "bounds", "max_age", "steps", "expected"),
    [
        ("O", None, 0, 1, ("perished", None)),
        ("OO OO", None, 5, 1, ("steady", 1)),
        ("OOO", None, 0, 2, ("periodic", 2)),
        ("OOO", None, 50, 20, ("running", None)),
        (GLIDER, None, 0, 500, ("running", None)),
        (GLIDER, Bounds(8, 6, wrap=True), 0, 96, ("periodic", 96)),
        (GLIDER, Bounds(8, 6, wrap=True), 100, 200, ("periodic", 96)),
        (GLIDER, Bounds(61, 59, wrap=True), 0, 10**12, ("periodic", 4 * 61 * 59)),
    ],
)
def test_status_and_period(rows, bounds, max_age, steps, expected):
    colony = Colony(picture(rows), 0, 0, CONWAY, bounds, max_age)
    colony.step(steps)
    assert (colony.status, colony.period, colony.board.generation) == (*expected, steps)


def test_skipping_whole_periods_ends_in_the_right_phase():
    colony = Colony(picture("OOO"), 0, 0, CONWAY)
    colony.step(10**9 + 1)
    assert colony.live_box() == (1, -1, 1, 3)


def test_a_period_longer_than_the_memory_is_found():
    finder = CycleFinder(memory=4)
    for step in range(200):
        finder.observe(step if step < 9 else 9 + (step - 9) % 37)
    assert finder.period == 37


@pytest.mark.parametrize(("count", "expected"), [(0, 0), (1, 1), (777, 777), (1200, 1200), (5000, 1200)])
def test_an_exact_number_of_cells(count, expected):
    assert scatter(np.random.default_rng(0), 40, 30, count).sum() == expected


@pytest.mark.parametrize("text", ["B3/S23", "b3/s23", "B3S23", "S23/B3", "23/3", " Life ", "B3/S32"])
def test_spellings_of_a_rule(text):
    assert parse_rule(text) == CONWAY


@pytest.mark.parametrize(
    "text", ["B2-a/S12", "WireWorld", "B3/S23:K30*,20", "B3/S23:T0,20", "B03/S23", "B7/S2H", "B39/S23", ""]
)
def test_a_rule_that_cannot_run_is_refused_by_name(text):
    with pytest.raises(LifesaverError, match="unsupported rule") as refusal:
        parse_bounded_rule(text)
    assert text in str(refusal.value)


def test_the_three_classic_numbers():
    assert CONWAY.numbers() == (2, 3, 3)
    assert str(CONWAY.with_numbers(lonely=1, crowd=5)) == "B3/S12345"
    assert str(parse_rule("B36/S238").with_numbers(birth=2)) == "B2/S238"
    assert parse_rule("B36/S23").numbers() is parse_rule("B3/S238").numbers() is None


def test_a_board_past_the_limit_is_refused():
    with pytest.raises(LifesaverError, match=r"2\^28"):
        Board(2**14, 2**14 + 1, CONWAY, wrap=False)
