"""Random rules and soups of each family, on each topology: the same cells as bgolly."""

import base64

import numpy as np
import pytest

from lifesaver.engine.cells.sparse import SparseCells
from lifesaver.patterns.formats.registry import WRITERS, parse_pattern
from lifesaver.patterns.pattern import Pattern
from lifesaver.rules.parsing import parse_bounded_rule
from tests.support.life import bgolly, golly_algorithm, read_pattern, soup

LETTERS = ["", "ce", "aceikn", "aceijknqry", "aceijknqrtwyz", "aceijknqry", "aceikn", "ce", ""]
PLAIN_TOPOLOGIES = ["", ":T70,40", ":P70,40"]
TOPOLOGIES = [
    *PLAIN_TOPOLOGIES, ":T0,40", ":T70,0", ":P0,40", ":P70,0", ":T70+5,40", ":T70,40-3", ":K70*,40", ":K70,40",
    ":K70*+1,40", ":K70,40*+3", ":K71*+1,40", ":C70,40", ":S70",
]  # fmt: skip


def some(random, items, share=0.4):
    return "".join(str(item) for item in items if random.random() < share)


def counts(random, lowest=1):
    suffix, most = [("", 8), ("", 8), ("H", 6), ("V", 4)][random.integers(4)]
    return some(random, range(lowest, most + 1)), some(random, range(most + 1)), suffix


def letters(random, lowest):
    chosen = [(count, some(random, LETTERS[count], 0.5)) for count in range(lowest, 9) if random.random() < 0.6]
    return "".join(f"{count}{some(random, '-') if text else ''}{text}" for count, text in chosen)


def life_like(random):
    return "B{}/S{}{}".format(*counts(random))


def birth_on_zero(random):
    return "B0{}/S{}{}".format(*counts(random))


def isotropic(random):
    return f"B{letters(random, 0)}/S{letters(random, 0)}"


def map_rule(random, first_byte=256):
    table = bytes([random.integers(first_byte)]) + random.bytes(random.choice([63, 63, 15, 3]))
    return "MAP" + base64.b64encode(table).decode().rstrip("=")


def states(random):
    return random.choice([3, 4, 5, 17, 256])


def generations(random):
    birth, survival, suffix = counts(random)
    return f"{survival}/{birth}/{states(random)}{suffix}"


def isotropic_generations(random):
    return f"{letters(random, 0)}/{letters(random, 1)}/{states(random)}"


def map_generations(random):
    return f"{map_rule(random, 128)}/{states(random)}"


def wolfram(random):
    return f"W{2 * random.integers(128)}"


def larger_than_life(random):
    reach, shape = random.choice([1, 2, 5, 11]), random.choice(list("MNC"))
    size = 2 * reach * (reach + 1)
    birth, survival = (f"{random.integers(1, size // 2 + 1)}..{random.integers(size // 2, size)}" for _ in "BS")
    return f"R{reach},C{random.choice([0, 0, 3, 9])},M{random.integers(2)},S{survival},B{birth},N{shape}"


def check(tmp_path, spelling, cells, steps):
    """Golly is given the spelling as it is here, and must come to the same usual one."""
    pattern = Pattern(cells, *parse_bounded_rule(spelling))
    text = WRITERS["rle"](pattern).replace(pattern.full_rule, spelling)
    (tmp_path / "in.rle").write_text(text)
    population = bgolly(tmp_path / "in.rle", steps, golly_algorithm(pattern.rule), tmp_path / "out.rle")
    golly = read_pattern(tmp_path / "out.rle")
    board = parse_pattern(text).board()
    board.advance(steps)
    assert (board.population, pattern.full_rule) == (population, golly.full_rule), spelling
    assert np.array_equal(board.cells().array(), golly.cells.array()), spelling


FAMILIES = life_like, birth_on_zero, isotropic, map_rule, generations, isotropic_generations, map_generations, wolfram


@pytest.mark.parametrize("family", FAMILIES)
def test_rules_of_nine_cells(tmp_path, family):
    random = np.random.default_rng(FAMILIES.index(family))
    for seed, topology in enumerate(TOPOLOGIES):
        check(tmp_path, family(random) + topology, SparseCells.of(soup(seed, 70, 40), -35, -20), 21 + seed)


@pytest.mark.parametrize("topology", PLAIN_TOPOLOGIES)
def test_larger_than_life(tmp_path, topology):
    random = np.random.default_rng(len(topology))
    for seed in range(10):
        check(tmp_path, larger_than_life(random) + topology, SparseCells.of(soup(seed, 70, 40), -35, -20), 9)


@pytest.mark.parametrize(
    "spelling",
    [
        "R70,C0,M1,S3000..7000,B2900..5000,NC:T150,141",
        "R64,C4,M0,S2000..3400,B3000..3300,NN:P150,140",
        "R3,C0,M1,S0..20,B0..18,NM:T150,140",
    ],
)
def test_long_ranges_and_birth_on_zero(tmp_path, spelling):
    check(tmp_path, spelling, SparseCells.of(soup(0, 150, 140), -75, -70), 3)


@pytest.mark.parametrize("rule", ["B3/S23", "B3/S2-i34q", "345/2/4", "B0123478/S01234678", "B3/S23:T0,40"])
def test_long_runs_in_which_tiles_come_to_rest(tmp_path, rule):
    check(tmp_path, rule, SparseCells.of(soup(7, 150, 40), -75, -20), 600)
