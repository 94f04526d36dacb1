"""The boards, against the set-based oracle."""

from itertools import islice

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lifesaver.engine.bitboard.kernels.hashes import hash_words
from lifesaver.engine.cells import Box, scatter
from lifesaver.engine.cells.sparse import SparseCells
from lifesaver.engine.cycles import CycleFinder, CycleWatcher
from lifesaver.engine.topology import Topology
from lifesaver.errors import LifesaverError
from lifesaver.patterns.formats.registry import parse_pattern
from lifesaver.patterns.pattern import Pattern
from lifesaver.rules.families.life_like import CONWAY
from lifesaver.rules.parsing import parse_bounded_rule, parse_rule
from tests.support.life import GLIDER, board_with, generations, live_set, picture, rules, soup, states_of


def filled(cells, rule=CONWAY, wrap=True, max_age=0, usable=None):
    topology = Topology.plane(*cells.shape[::-1]).with_wrap(wrap)
    board = rule.universe(topology, max_age, usable=usable)
    board.put(SparseCells.of(cells, topology.box.left, topology.box.top))
    return board


def board_of(rows, rule="B3/S23", max_age=0):
    return Pattern(SparseCells.of(picture(rows)), *parse_bounded_rule(rule)).board(max_age)


@pytest.mark.parametrize("width", [1, 2, 63, 64, 65, 128, 129])
@settings(max_examples=25)
@given(
    rule=rules() | st.just(CONWAY),
    height=st.sampled_from([1, 2, 3, 7, 30, 31]),
    wrap=st.booleans(),
    max_age=st.sampled_from([0, 0, 0, 1, 2, 3, 4, 5, 9, 16, 17, 18]),
    seed=st.integers(0, 999),
    steps=st.lists(st.integers(1, 4), min_size=4, max_size=4),
)
def test_the_kernel_equals_the_set_based_engine(width, rule, height, wrap, max_age, seed, steps):
    cells = soup(seed, width, height)
    cells[3:-3] = 0
    board = filled(cells, rule, wrap, max_age)
    oracle = generations(live_set(cells), rule, (width, height), wrap, max_age)
    now = live_set(cells)
    for count in steps:
        board.advance(count)
        *_, before, now = now, *islice(oracle, count)
        assert (live_set(board.read(board.box)), board.population) == (now, len(now))
        assert (board.changes, board.settled) == (len(now ^ before), not now or now == before)


@pytest.mark.parametrize("max_age", [0, 16, 17, 100])
def test_tiles_that_rest_wake_in_time(max_age):
    """Gliders cross edges and corners of tiles in each direction, and run into ash."""
    cells = np.zeros((200, 200), np.uint8)
    cells[90:104, 120:134] = soup(5, 14, 14)
    glider = picture(GLIDER)
    for turn, (x, y) in enumerate([(50, 18), (40, 150), (140, 150), (150, 60)]):
        cells[y : y + 3, x : x + 3] = np.rot90(glider, turn)
    board = filled(cells, max_age=max_age)
    board.advance(400)
    oracle = generations(live_set(cells), CONWAY, (200, 200), True, max_age)
    assert live_set(board.read(board.box)) == next(islice(oracle, 399, None))


def test_cells_put_among_resting_ones_take_effect():
    board = board_of("OO OO")
    board.advance(10)
    board.put(SparseCells.of(picture("OOO"), 20, 20))
    board.put(SparseCells.of(picture("OOO"), 5000, 20))
    board.advance(11)
    blinkers = {(x, y) for x in (21, 5001) for y in (19, 20, 21)}
    assert set(states_of(board.cells())) == live_set(picture("OO OO")) | blinkers


@pytest.mark.parametrize("max_age", [0, 6])
def test_a_growing_board_is_unbounded(max_age):
    cells = np.hstack([np.pad(picture(GLIDER)[::-1, ::-1], ((0, 7), (0, 30))), soup(3, 10, 10)])
    board = Pattern(SparseCells.of(cells, -5, 7)).board(max_age)
    board.advance(700)
    oracle = generations(live_set(cells, -5, 7), CONWAY, max_age=max_age)
    assert board.bounds.left < -150
    assert set(states_of(board.cells())) == next(islice(oracle, 699, None))


@pytest.mark.parametrize("max_age", [0, 50])
def test_far_clumps_have_boards_of_their_own_until_they_meet(max_age):
    start = live_set(picture(GLIDER)) | live_set(picture(GLIDER)[::-1, ::-1], 1500, 1501)
    board = Pattern(SparseCells.of_points(*zip(*start, strict=True))).board(max_age)
    apart = board.step_seconds
    board.advance(3200)
    assert set(states_of(board.cells())) == next(islice(generations(start, CONWAY, max_age=max_age), 3199, None))
    assert apart < CONWAY.universe(Topology.plane(1500, 1500), max_age).step_seconds


def test_gliders_that_fly_apart_stay_cheap():
    start = live_set(picture(GLIDER)) | live_set(picture(GLIDER)[::-1, ::-1], -9, -9)
    board = Pattern(SparseCells.of_points(*zip(*start, strict=True))).board()
    board.advance(4000)
    moved = {(x + 1000, y + 1000) if x >= 0 else (x - 1000, y - 1000) for x, y in start}
    assert set(states_of(board.cells())) == moved
    assert sum(words.size for _, words in board.snapshot()) * 64 < board.bounds.area / 4


@pytest.mark.parametrize("distance", [5500, 10**6, 10**15])
def test_a_generations_pattern_costs_what_its_cells_cost(distance):
    size = distance + 3
    board = parse_pattern(f"x = {size}, y = {size}, rule = /2/3\n2A{distance}${distance}b2A!").board()
    board.advance(30)
    assert board.population == 732
    assert board.step_seconds < 0.001


def test_differences_outlast_a_change_of_boards():
    board = board_of(GLIDER)
    snapshot = board.snapshot()
    board.advance(2)
    assert board.differences(snapshot) == len(set(states_of(board.cells())) ^ live_set(picture(GLIDER)))
    board.advance(1000)
    assert board.differences(snapshot) == 10


@pytest.mark.parametrize("rule", ["B3/S23", "345/2/25", "B3/S23:T150,90", "R2,C3,M1,S3..6,B3..4,NN"])
@settings(max_examples=20)
@given(level=st.integers(0, 7), corner=st.tuples(st.integers(-12, 3), st.integers(-12, 3)), seed=st.integers(0, 9))
def test_reading_any_box_at_any_level(rule, level, corner, seed):
    board = Pattern(SparseCells.of(soup(seed, 130, 70), -65, -35), *parse_bounded_rule(rule)).board()
    board.advance(3)
    box = Box(*corner, 13, 11)
    expected = np.zeros((11, 13), int)
    for (x, y), state in states_of(board.cells()).items():
        if box.holds(Box(x >> level, y >> level, 1, 1)):
            expected[(y >> level) - box.top, (x >> level) - box.left] += 255 if level else state
    assert np.array_equal(board.read(box, level), np.ceil(expected / 4**level))


def test_a_confined_board_keeps_to_its_region():
    region = soup(2, 70, 40, 0.9)
    board = filled(soup(1, 70, 40), parse_rule("B2/S"), usable=region)
    board.advance(5)
    assert board.population
    assert not (board.read(board.box) & ~region).any()


def test_a_budget_limits_the_steps_but_allows_one():
    board = filled(soup(1, 500, 500))
    assert board.advance(100, budget=0) == 1
    assert 5 <= board.advance(100, budget=10 * board.step_seconds) <= 15
    assert board_of("OOO").advance(10**9, budget=0.01) < 10_000  # A call costs something, however small the board.


@pytest.mark.parametrize("max_age", [1, 2, 10])
def test_a_block_never_dies(max_age):
    board = board_with("OO OO", max_age=max_age)
    board.advance(100)
    assert board.population == 4


@pytest.mark.parametrize("rule", ["B3/S23", "B3/S23-q"])
@pytest.mark.parametrize("max_age", [10, 15, 16, 17, 32, 33, 48, 49, 144, 145, 1500])
def test_a_blinker_dies_of_age(rule, max_age):
    board = board_with("OOO", rule=rule, max_age=max_age)
    populations = []
    for steps in max_age, 1, 1:
        board.advance(steps)
        populations.append(board.population)
    assert populations == [3, 2, 0]


@pytest.mark.parametrize(
    ("rows", "rule", "max_age", "steps", "expected"),
    [
        ("O", "Life", 0, 1, ("perished", None)),
        ("OO OO", "Life", 5, 1, ("steady", 1)),
        ("OOO", "Life", 0, 1, ("running", None)),
        ("OOO", "Life", 0, 2, ("periodic", 2)),
        ("OOO", "Life", 50, 20, ("running", None)),
        (GLIDER, "Life", 0, 500, ("running", None)),
        (GLIDER, "Life:T8,6", 0, 95, ("running", None)),
        (GLIDER, "Life:T8,6", 0, 96, ("periodic", 96)),
        (GLIDER, "Life:T8,6", 100, 200, ("periodic", 96)),
        (GLIDER, "Life:T61,59", 0, 10**12, ("periodic", 4 * 61 * 59)),
        ("O", "/2/5", 0, 3, ("running", None)),
        ("O", "/2/5", 0, 4, ("perished", None)),
        # The even rule leaves a lone cell alone, and the odd one does not.
        ("O", "B012345678/S:P9,9", 0, 1, ("running", None)),
    ],
)
def test_status_and_period(rows, rule, max_age, steps, expected):
    watcher = CycleWatcher(board_of(rows, rule, max_age))
    watcher.advance(steps)
    assert (watcher.status, watcher.period, watcher.board.generation) == (*expected, steps)


def test_skipping_whole_periods_ends_in_the_right_phase():
    watcher = CycleWatcher(board_of("OOO"))
    assert watcher.advance(10**9 + 1) == 10**9 + 1
    assert watcher.board.bounds == (1, -1, 1, 3)


@pytest.mark.parametrize("rough", [False, True])
@pytest.mark.parametrize(("rule", "max_age"), [("Life", 0), ("Life", 9), ("345/2/4", 0), ("B01245/S0125", 0)])
def test_steps_give_the_fingerprints_that_hashing_afresh_gives(rule, max_age, rough):
    cells = np.pad(soup(1, 40, 30), 70)
    board, twin = (filled(cells, parse_rule(rule), max_age=max_age) for _ in "12")
    for steps in 1, 2, 5, 32, 7, 32, 31:
        for stepped in board.fingerprints(steps, rough=rough):
            twin.advance(1)
            twin.put(twin.cells())
            assert twin.fingerprint(rough=rough) == stepped


def test_the_states_of_a_narrow_board_have_fingerprints_that_differ_in_both_halves():
    board = filled(soup(1, 3, 500), parse_rule("B1357/S02468"), wrap=False)
    marks = np.array([mark for _ in range(10) for mark in board.fingerprints(32)]).view(np.uint32)
    assert len(set(marks)) == len(marks)


def test_every_single_bit_has_a_fingerprint_of_its_own():
    planes = np.packbits(np.eye(4096, dtype=np.uint8), axis=1).view(np.uint64)
    assert len({hash_words(plane) for plane in planes}) == 4096


def test_a_period_longer_than_the_memory_is_found():
    finder = CycleFinder(memory=4)
    for step in range(200):
        finder.observe(step if step < 9 else 9 + (step - 9) % 37)
    assert finder.period == 37


@pytest.mark.parametrize(("count", "expected"), [(0, 0), (1, 1), (777, 777), (1200, 1200), (5000, 1200)])
def test_an_exact_number_of_cells(count, expected):
    assert scatter(np.random.default_rng(0), 40, 30, count).sum() == expected


def test_a_board_past_the_limit_is_refused():
    with pytest.raises(LifesaverError, match=r"2\^28"):
        CONWAY.universe(Topology.plane(2**14, 2**14 + 1))
