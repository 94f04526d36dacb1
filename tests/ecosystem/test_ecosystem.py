import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lifesaver.ecosystem.appearance import ecosystem_coloring
from lifesaver.ecosystem.board import EcosystemBoard
from lifesaver.ecosystem.conditions import Conditions, Fate, Link, Species
from lifesaver.ecosystem.files.reading import Ecosystem
from lifesaver.ecosystem.fills import LatticeFill, RandomFill
from lifesaver.ecosystem.occupants import Occupant
from lifesaver.ecosystem.states import states_of
from lifesaver.engine.cells import Box
from lifesaver.engine.cells.sparse import SparseCells
from lifesaver.engine.repeated import Repeated
from lifesaver.paint.look import PLAIN_LOOK
from lifesaver.rules.neighborhood import Neighborhood
from lifesaver.rules.parsing import parse_rule
from lifesaver.rules.region import Region
from lifesaver.rules.variants import counts_in
from tests.support.ecology import ADULT, EGG, LARVA, OLD, fate, next_cells, story
from tests.support.life import rules, soup

A, B, C = (Species(name) for name in "ABC")


@st.composite
def ecosystems(draw):
    grid = draw(st.sampled_from(Neighborhood))
    shape = draw(
        st.sampled_from(["plane", "torus", "hexagon"] if grid is Neighborhood.HEXAGONAL else ["plane", "torus"])
    )
    region = Region(grid, draw(st.integers(1, 9)), draw(st.integers(1, 9)), shape == "torus", shape == "hexagon")
    lifetimes = st.tuples(*[st.sampled_from([0, 0, 1, 2, 3, -1])] * 5).filter(any)
    count = draw(st.sampled_from([1, 2, 3, 16]))
    species = tuple(
        Species(str(n), "red", draw(st.booleans()), draw(lifetimes | st.just(A.lifetimes)), draw(st.integers(-1, 3)))
        for n in range(count)
    )
    index, stage = st.integers(0, count - 1), st.none() | st.integers(0, 4)
    links = draw(st.lists(st.builds(Link, index, stage, index, stage, st.booleans()), max_size=5))
    most = len(grid.offsets)
    laws = Fate(
        draw(st.frozensets(st.integers(1, most), min_size=2)), draw(st.frozensets(st.integers(0, most), max_size=3))
    )
    return Conditions(region, laws, species, tuple(links), draw(st.integers(0, 10**14)))


def random_cells(conditions, seed):
    random = np.random.default_rng(seed)

    def word():
        index = int(random.integers(len(conditions.species)))
        state, stage = random.choice([0] * 8 + [1] * 8 + [2, 3, 4]), random.choice(conditions.species[index].stages)
        return Occupant(int(state), index, int(random.integers(4)), int(stage), -3, level=2).word(conditions)

    usable = conditions.region.usable
    return np.array([word() for _ in range(usable.size)], np.uint64).reshape(usable.shape) * usable


@settings(max_examples=50)
@given(ecosystems(), st.integers(0, 99))
def test_the_kernel_equals_the_plain_reference(conditions, seed):
    cells = random_cells(conditions, seed)
    board = EcosystemBoard(conditions, cells)
    for generation in range(1, 6):
        board.advance(1)
        cells = next_cells(cells, conditions, generation)
        assert np.array_equal(board.words(), cells)


@given(rules(), st.booleans(), st.integers(1, 70), st.integers(1, 20))
def test_one_plain_species_equals_the_life_engine(rule, wrap, width, height):
    region, cells = Region(rule.neighborhood, width, height, wrap), soup(1, width, height)
    conditions = Conditions(region, Fate(rule.birth, frozenset(range(9)) - rule.survival))
    ecosystem = EcosystemBoard(conditions, cells * np.uint64(Occupant().word(conditions)))
    life = region.board(rule, cells)
    for board in ecosystem, life:
        board.advance(12)
    assert np.array_equal(ecosystem.words() > 0, region.cells_of(life))


@pytest.mark.parametrize("rule", ["/2/3", "345/2/4", "34/2/5H", "12/13/6V"])
def test_one_species_with_poison_equals_a_generations_rule(rule):
    rule, cells = parse_rule(rule), soup(2, 60, 40)
    region, (birth, survival) = Region(rule.neighborhood, 60, 40, wrap=True), counts_in(rule)
    laws = Fate(birth, frozenset(range(9)) - survival), (Species(intoxication=rule.states - 2),)
    conditions = Conditions(region, *laws)
    ecosystem = EcosystemBoard(conditions, cells * np.uint64(Occupant().word(conditions)))
    life = region.board(rule, cells)
    for board in ecosystem, life:
        board.advance(30)
    assert np.array_equal(ecosystem.words() > 0, region.cells_of(life) > 0)


def test_stages_pass_in_order_and_the_last_ends_in_death():
    assert story("e", 7, species=(Species(lifetimes=(1, 2, 0, 1, 2)),)) == list("llAoo..")


def test_poison_wears_off_and_blocks_births_until_then():
    laws = {"fate": fate("1"), "species": (Species(lifetimes=(0, 0, 0, 1, 0), intoxication=2), B)}
    assert story("AB", 4, **laws) == ["2B", "1B", ".B", "BB"]


def test_deserted_and_unlivable_cells_stay_so():
    assert story("XA.", 3, fate=fate("1", "012"), species=(Species(intoxication=-1),)) == ["X#A", "X##", "X##"]


def test_the_eaten_leave_no_corpse():
    assert story("AB", 1, species=(Species("A", intoxication=2), B), links=(Link(1, None, 0, None),)) == [".B"]


def test_the_first_predator_by_number_takes_the_cell():
    links = Link(1, None, 0, None, True), Link(2, None, 0, None, True)
    assert story("BAC", 1, species=(A, B, C), links=links) == ["BCC"]
    assert story(".B. .AC", 1, species=(A, B, C), links=links) == [".B. .BC"]


def test_only_active_stages_hunt_and_only_the_named_stage_is_eaten():
    insect = Species("A", lifetimes=(-1, -1, -1, -1, -1))
    hunts = {"species": (insect, B), "links": (Link(0, None, 1, None),)}
    assert story("eBXlBXpBXABXoB", 1, **hunts) == ["eBXl.XpBXA.Xo."]
    assert story("lBA", 1, species=(insect, B), links=(Link(1, ADULT, 0, LARVA),)) == [".BA"]


def test_only_adults_breed_but_all_crowd():
    insect = (Species(lifetimes=(-1, -1, 0, -1, -1)),)
    assert story("A.AXl.o", 1, fate=fate("2"), species=insect) == ["AeAXl.o"]
    assert story("eAo", 1, fate=fate("", "2"), species=insect) == ["e.o"]


def test_the_commonest_species_that_can_breed_has_the_child():
    sexed = Species("A", two_sexes=True)
    assert story("AAX X.B", 1, fate=fate("3"), species=(A, B)) == ["AAX XAB"]
    assert story("FFX X.B", 1, fate=fate("3"), species=(sexed, B)) == ["AAX XBB"]
    assert story("F.MXF.FXH.", 1, fate=fate("12"), species=(sexed,)) == ["AAAXA.AXAA"]


def test_a_hexagonal_region_and_a_lattice():
    conditions = Conditions(Region(Neighborhood.HEXAGONAL, 7, 7, hexagon=True))
    assert conditions.region.usable.sum() == 37
    cells = np.zeros((7, 7), np.uint64)
    LatticeFill(cx=-2, ux=4, i_to=2, k_from=1, k_to=5, k_step=2).apply(cells, conditions, np.random.default_rng(0))
    filled = {conditions.region.position(column, row) for row, column in np.argwhere(cells).tolist()}
    assert filled == {(-2, -1), (-1, 1), (-3, 0), (2, -1), (3, 1), (1, 0)}


def test_species_stages_and_poison_look_different():
    conditions = Conditions(species=(Species("a", "red", lifetimes=(1,) * 5), Species("b", "blue", lifetimes=(1,) * 5)))
    occupants = [Occupant(species=n, stage=stage) for n in (0, 1) for stage in range(EGG, OLD + 1)]
    words = [each.word(conditions) for each in (*occupants, Occupant(2), Occupant(3), Occupant(4))]
    texels = ecosystem_coloring(conditions, PLAIN_LOOK).table[0, states_of(np.array(words, np.uint64), conditions)]
    assert len(set(texels.tolist())) == 13


@pytest.mark.parametrize("grid", [Neighborhood.MOORE, Neighborhood.HEXAGONAL])
def test_a_repeated_board_has_at_each_position_the_cell_that_its_edges_join_it_to(grid):
    region, random = Region(grid, 10, 7, wrap=True, seamless=True), np.random.default_rng(1)
    conditions = Conditions(region)
    board = EcosystemBoard(conditions, Ecosystem(conditions, [RandomFill(0.4)]).start()[0])
    repeated = Repeated(board, board.box, region.edge_shift, board.states)
    for left, top in random.integers(-30, 30, (4, 2)).tolist():
        columns, rows = region.place(np.arange(left, left + 33), np.arange(top, top + 20)[:, None])
        expected = states_of(board.words(), conditions)[rows, columns]
        assert expected.any()
        assert np.array_equal(repeated.read(Box(left, top, 33, 20)), expected)
        board.advance(1)
    dense = SparseCells.of(repeated.read(Box(-16, -16, 32, 32)), -16, -16)
    assert np.array_equal(repeated.read(Box(-2, -2, 4, 4), 3), dense.read(Box(-2, -2, 4, 4), 3))
