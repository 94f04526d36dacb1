import gc
import itertools

import numpy as np
import psutil
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lifesaver.engine.cells import Box
from lifesaver.engine.cells.sparse import SparseCells
from lifesaver.engine.hashlife.quadtree import Quadtree
from lifesaver.engine.hashlife.store import MIB, OutOfMemoryError
from lifesaver.engine.hashlife.universe import HashLife
from lifesaver.errors import LifesaverError
from lifesaver.patterns.formats.registry import parse_pattern
from lifesaver.rules.families.life_like import CONWAY
from lifesaver.rules.parsing import parse_rule

GLIDER = parse_pattern("bo$2bo$3o!").cells
ACORN = parse_pattern("bo$3bo$2o2b3o!").cells
RULES = ["B3/S23", "B36/S23", "B2/S", "B2/S34H", "B13/S012V", "B3/S2-i34q", "B2-a/S12", "B013/S23", "B0123478/S34678"]

seeds = st.integers(0, 2**32)
places = st.integers(-70, 70)
boxes = st.builds(Box, places, places, st.integers(0, 90), st.integers(0, 90))


def soup(seed, side=40, left=0, top=0):
    random = np.random.default_rng(seed)
    return SparseCells.of((random.random((side, side)) < random.uniform(0.05, 0.6)).astype(np.uint8), left, top)


def listed(cells):
    x, y, _ = cells.points()
    return set(zip(x.tolist(), y.tolist(), strict=True))


def life(cells, **options):
    return HashLife(cells, CONWAY.hashlife_tables(), **options)


def count_rules():
    counts = st.frozensets(st.sampled_from("012345678")).map(sorted).map("".join)
    return st.builds("B{}/S{}".format, counts, counts)


@st.composite
def isotropic_rules(draw):
    def conditions():
        letters = {2: "cekain", 3: "cekainyqjr", 4: "cekainyqjrtwz", 5: "cekainyqjr", 6: "cekain"}
        counts = draw(st.frozensets(st.sampled_from([*letters]), min_size=1))
        return "".join(
            f"{n}{draw(st.sampled_from(['', '-']))}{draw(st.sampled_from(letters[n]))}" for n in sorted(counts)
        )

    return f"B{conditions()}/S{conditions()}"


rules = st.sampled_from(RULES) | count_rules() | isotropic_rules()


@settings(max_examples=60)
@given(seeds, rules, st.lists(st.integers(0, 40), min_size=1, max_size=5), places, places)
def test_it_runs_as_the_board_does(seed, spelling, steps, left, top):
    rule, cells = parse_rule(spelling), soup(seed, 24, left, top)
    board, universe = rule.universe(), HashLife(cells, rule.hashlife_tables(), memory=200_000)
    board.put(cells)
    for step in steps:
        board.advance(step)
        assert universe.advance(step) == step
        assert listed(universe.cells()) == listed(board.cells())
        assert (universe.population, universe.bounds) == (board.population, board.bounds)


@settings(max_examples=12)
@given(seeds, st.sampled_from(RULES[:2]), st.lists(st.integers(300, 1100), min_size=3, max_size=3))
def test_slices_and_collections_change_nothing(seed, spelling, steps):
    rule, cells = parse_rule(spelling), SparseCells.of(np.random.default_rng(seed).integers(0, 2, (64, 64), np.uint8))
    board, universe = rule.universe(), HashLife(cells, rule.hashlife_tables(), memory=50_000)
    board.put(cells)
    first = universe.cells()
    for step in steps:
        while step:
            done = universe.advance(step, budget=2e-4)
            board.advance(done)
            step -= done
            assert np.array_equal(universe.read(Box(-20, -20, 99, 99)), board.read(Box(-20, -20, 99, 99)))
    assert listed(universe.cells()) == listed(board.cells())
    assert listed(first) == listed(cells)
    assert universe.store.collections


def test_a_leap_goes_on_where_its_last_slice_ended():
    whole, sliced = life(ACORN), life(ACORN)
    whole.advance(2**13)
    shares = []
    while not sliced.advance(2**13, budget=1e-3):
        assert sliced.cells().same_as(ACORN)
        shares.append(sliced.generations_under_way / 2**13)
    assert len(shares) > 5
    assert 0 <= shares[0] < shares[-1] <= 1
    assert sliced.population == 633
    assert sliced.store.used == whole.store.used


def test_an_edit_between_slices_counts():
    universe = life(ACORN)
    assert universe.advance(2**13, budget=1e-3) == 0
    universe.put(GLIDER.moved(10**6, 10**6))
    universe.advance(2**13)
    assert universe.population == 633 + 5


def test_generations_and_places_are_exact_past_64_bits():
    universe, distance = life(GLIDER), 2**100 + 1
    universe.advance(4 * distance)
    assert universe.generation == 4 * distance
    assert universe.bounds == GLIDER.bounds.moved(distance, distance)
    assert np.array_equal(universe.read(universe.bounds), GLIDER.array())
    assert universe.read(Box(0, 0, 2, 2), level=100).tolist() == [[0, 0], [0, 1]]
    with pytest.raises(LifesaverError, match="cannot reach"):
        universe.advance(2**300)


def test_populations_are_exact_past_64_bits():
    """In the replicator's rule, one cell becomes 8 copies of itself at each power of two."""
    universe = HashLife(SparseCells.of(np.ones((1, 1), np.uint8)), parse_rule("B1357/S02468").hashlife_tables())
    for exponent in range(1, 80, 2):
        universe.advance(1 << exponent)
    assert universe.population == 9**40


def test_a_pattern_that_outgrows_the_cap_is_refused_and_kept():
    universe = HashLife(soup(1), parse_rule("B2/S").hashlife_tables(), memory=30_000)
    with pytest.raises(OutOfMemoryError, match="memory cap"):
        universe.advance(2**40)
    board = parse_rule("B2/S").universe()
    board.put(soup(1))
    board.advance(universe.generation)
    assert universe.generation > 50
    assert board.cells().same_as(universe.cells())


def test_the_memory_stays_under_the_cap_and_goes_back_at_once():
    def resident():
        return psutil.Process().memory_info().rss

    cells = SparseCells.of(np.random.default_rng(1).integers(0, 2, (512, 512), np.uint8))
    life(cells).advance(1)
    gc.collect()
    before, universe = resident(), life(cells, memory=24 * MIB)
    while not universe.store.collections:
        universe.advance(256)
    universe.cells().within(Box(3, 3, 99, 99))
    assert 12 * MIB < resident() - before < 28 * MIB
    del universe
    assert resident() - before < 4 * MIB


@given(seeds, places, places, boxes, st.integers(0, 9))
def test_reading_gives_the_shares_rounded_up(seed, left, top, box, level):
    cells = soup(seed, 70, left, top)
    box = box.moved(-box.left + (box.left >> level), -box.top + (box.top >> level))
    counts = np.zeros((box.height, box.width), np.int64)
    for x, y in listed(cells):
        if box.left <= x >> level < box.right and box.top <= y >> level < box.bottom:
            counts[(y >> level) - box.top, (x >> level) - box.left] += 1
    expected = -(-255 * counts // 4**level) if level else counts
    assert np.array_equal(Quadtree.holding(cells).read(box, level), expected)


@settings(max_examples=50)
@given(seeds, seeds, boxes, places | st.integers(-(2**50), 2**50), places)
def test_a_tree_is_cut_moved_and_overlaid_as_a_set_is(seed, other_seed, box, dx, dy):
    cells, other = soup(seed, 70, -30, -9), soup(other_seed, 9, dx, dy)
    tree, points = Quadtree.holding(cells), listed(cells)
    inside = points & set(itertools.product(range(box.left, box.right), range(box.top, box.bottom)))
    assert listed(tree.within(box)) == inside
    assert listed(tree.without(box)) == points - inside
    assert listed(tree.moved(dx, dy)) == {(x + dx, y + dy) for x, y in points}
    assert tree.moved(dx, dy).bounds == cells.bounds.moved(dx, dy)
    assert listed(tree.overlaid(other)) == points | listed(other)
    assert tree.within(box).overlaid(tree.without(box)).same_as(tree)


def test_edits_make_room_for_themselves():
    universe = life(soup(1), memory=20_000)
    for dx in range(300):
        universe.restore(universe.cells().moved(dx, 1), 0)
    assert universe.store.collections
    assert listed(universe.cells()) == listed(soup(1).moved(sum(range(300)), 300))


def test_a_snapshot_comes_back_in_step_with_an_alternating_rule():
    universe = HashLife(soup(2), parse_rule("B013/S23").hashlife_tables())
    universe.advance(3)
    snapshot = universe.cells()
    universe.advance(5)
    later = universe.cells()
    universe.restore(snapshot, 3)
    universe.advance(5)
    assert universe.cells().same_as(later)
