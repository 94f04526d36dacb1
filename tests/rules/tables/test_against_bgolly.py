"""Random tables and trees, the built-in rules and Golly's library: the same cells and states as bgolly."""

import os
import re
from contextlib import suppress

import numpy as np
import pytest

from lifesaver.engine.array_board import ArrayBoard
from lifesaver.engine.cells.sparse import SparseCells
from lifesaver.errors import LifesaverError
from lifesaver.patterns.formats.registry import save_pattern
from lifesaver.patterns.pattern import Pattern
from lifesaver.rules.parsing import parse_bounded_rule, parse_rule
from lifesaver.rules.tables.table_rule import TableRule
from tests.rules.test_against_golly import TOPOLOGIES
from tests.support.life import read_pattern
from tests.support.tables import agrees_with_bgolly, gollys

SYMMETRIES = {
    ("vonNeumann", 5): "none rotate4 rotate4reflect reflect_horizontal permute",
    ("Moore", 9): "none rotate4 rotate8 rotate4reflect rotate8reflect reflect_horizontal permute",
    ("hexagonal", 7): "none rotate2 rotate3 rotate6 rotate6reflect permute",
    ("oneDimensional", 3): "none reflect permute",
}
KINDS = [(*neighborhood, symmetry) for neighborhood, names in SYMMETRIES.items() for symmetry in names.split()]
ROUNDS = int(os.environ.get("LIFESAVER_TABLE_ROUNDS", "2"))
HUGE = "Goucher-replicator.mc.gz", "Banks-IV-constructor.rle.gz"  # bgolly takes seconds for each.


def random_table(random, neighborhood, inputs, symmetry):
    states = int(random.choice([2, 3, 4, 7, 40, 256]))
    used = [0, *random.choice(np.arange(1, states), min(states - 1, 3), replace=False).tolist()]
    lines = ["@TABLE", f"n_states:{states}", f"neighborhood:{neighborhood}", f"symmetries:{symmetry}"]
    lines += [f"var any{place}={{{','.join(map(str, random.permutation(used)))}}}" for place in range(inputs)]
    lines += [f"var {name}={{{','.join(map(str, random.permutation(used)[:2]))}}}" for name in ("b", "a", "Z")]
    lines.append(",".join("0" * (inputs + 1)))
    for _ in range(random.integers(3, 25)):
        terms = [f"any{place}" for place in range(inputs)]
        for place in random.choice(inputs, 3, replace=False):
            terms[place] = str(random.choice([*used, "a", "b", "Z"]))
        outputs = [*used, *(term for term in terms if not term.isdigit())][: len(used) + 2]
        lines.append(",".join([*terms, str(random.choice(outputs))]))
    return lines, used


def random_tree(random, neighbors):
    """The first node of each depth is where empty space leads."""
    states, width = int(random.choice([2, 3, 5, 30])), 4
    nodes = []
    for depth in range(1, neighbors + 2):
        below = len(nodes) - width
        for number in range(1 if depth > neighbors else width):
            entries = random.integers(states, size=states) if depth == 1 else random.integers(width, size=states)
            entries[0] *= number > 0
            nodes.append(" ".join(map(str, [depth, *entries + below * (depth > 1)])))
    return ["@TREE", f"num_states={states}", f"num_neighbors={neighbors}", f"num_nodes={len(nodes)}", *nodes], states


def check(tmp_path, rule_text, soup, generations, rules=None):
    rule, topology = parse_bounded_rule(rule_text)
    pattern = Pattern(SparseCells.of(soup.astype(np.uint8)), rule, topology).centered()
    save_pattern(pattern, tmp_path / "soup.rle")
    board, plain = pattern.board(), ArrayBoard(rule.array_step(plain=True), topology)
    plain.put(pattern.cells)
    for each in board, plain:
        each.advance(generations)
    assert agrees_with_bgolly(board.cells(), tmp_path / "soup.rle", generations, tmp_path, rules)
    assert board.cells().same_as(plain.cells())
    assert (board.bounds, board.changes) == (plain.bounds, plain.changes)
    assert board.population == np.isin(plain.cells().array(), rule.counted_states).sum()


@pytest.fixture
def check_file(tmp_path, monkeypatch):
    monkeypatch.setattr("lifesaver.rules.tables.shelves._chosen_folder", str(tmp_path))

    def run(lines, soup, topology):
        (tmp_path / "Random.rule").write_text("\n".join(["@RULE Random", *lines, ""]))
        check(tmp_path, f"Random{topology}", soup, 12, tmp_path)

    return run


@pytest.mark.parametrize("seed", range(ROUNDS * len(KINDS)))
def test_a_random_table(check_file, seed):
    random = np.random.default_rng(seed)
    lines, used = random_table(random, *KINDS[seed % len(KINDS)])
    check_file(lines, random.choice(used, (38, 66)), TOPOLOGIES[seed % len(TOPOLOGIES)])


@pytest.mark.parametrize("seed", range(ROUNDS * len(TOPOLOGIES) // 2))
def test_a_random_table_whose_signals_last_one_generation(check_file, seed):
    """The board takes short cuts for those."""
    random = np.random.default_rng(seed)
    lines = ["@TABLE", "n_states:5", "neighborhood:Moore", "symmetries:permute"]
    lines += [f"var {kind}{i}={{0,2,3,4{',1' * (kind == 'any')}}}" for kind in ("any", "quiet") for i in range(8)]
    lines += [f"{state},{','.join(f'any{i}' for i in range(8))},{state + 1}" for state in (1, 2)]
    for state, signals in (3, 1), (3, 2), (4, 3), (0, 4), (random.choice([3, 4]), random.integers(2)):
        around = ["1"] * signals + [f"quiet{i}" for i in range(8 - signals)]
        lines.append(f"{state},{','.join(around)},{random.choice([1, 1, 1, 2, 3, 4])}")
    check_file(lines, random.choice([0, 1, 2, 3, 3, 4], (38, 66)), TOPOLOGIES[seed % len(TOPOLOGIES)])


@pytest.mark.parametrize("seed", range(ROUNDS * len(TOPOLOGIES) // 2))
def test_a_random_tree(check_file, seed):
    random = np.random.default_rng(seed)
    lines, states = random_tree(random, int(random.choice([4, 8])))
    check_file(lines, random.integers(states, size=(38, 66)), TOPOLOGIES[seed % len(TOPOLOGIES)])


@pytest.mark.parametrize(
    "name",
    [
        "WireWorld", "LifeHistory", "Langtons-Loops", "Langtons-Ant", "LangtonsAnt_LLRR", "Turmite_181181121010",
        "Turmite_1202822111121111812a0281282", "AbsoluteTurmite_0N21S10E00S01W11N2",
        "AbsoluteTurmite_1N10S11S30N21W01N11S20E1",
    ],
)  # fmt: skip
def test_a_built_in_rule(tmp_path, monkeypatch, name):
    monkeypatch.setattr("lifesaver.rules.tables.lookup.golly_shelves", list)
    random, states = np.random.default_rng(1), parse_rule(name).states
    # So large a soup has nearly every neighborhood of Langton's loops.
    soup = random.integers(states, size=(300, 300)) * (random.random((300, 300)) < np.linspace(0.3, 2, 300))
    check(tmp_path, name, soup[:: 1 if "Loops" in name else 4], 3)


def test_gollys_library(tmp_path):
    agreed = 0
    for path in sorted(gollys("Patterns").rglob("*.*")):
        is_another_family = re.search("/(Life/(?!Bounded)|HashLife|Larger|Generations|Life-Like|Non-Tot)", str(path))
        if is_another_family or path.suffix == ".zip" or (path.name in HUGE and ROUNDS <= 2):
            continue
        pattern = None
        with suppress(LifesaverError):
            pattern = read_pattern(path)
        if pattern and isinstance(pattern.rule, TableRule):
            board = pattern.board()
            board.advance(64)
            assert agrees_with_bgolly(board.cells(), path, 64, tmp_path), path
            agreed += 1
    assert agreed == 87 - len(HUGE) * (ROUNDS <= 2)
