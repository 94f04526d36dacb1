"""Random rules and soups that bgolly 3.3 cannot run: the same cells as a plain reading of their definitions."""

import re

import numpy as np
import pytest

from lifesaver.engine.cells import Box
from lifesaver.engine.cells.sparse import SparseCells
from lifesaver.patterns.pattern import Pattern
from lifesaver.rules.families.larger_than_life import SHAPES
from lifesaver.rules.parsing import parse_bounded_rule
from tests.rules.test_against_golly import TOPOLOGIES
from tests.support.life import soup

WIDTH, HEIGHT, STEPS = 70, 40, 6
AROUND_A_HEXAGON = (0, -1), (1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1)

# The board that lies so many boards to the right and down.
COPIES = {
    ":P70,40": lambda cells, right, down: cells * (right == down == 0),
    ":T70,40": lambda cells, right, down: cells,
    ":T70+5,40": lambda cells, right, down: np.roll(cells, -5 * down, axis=1),
    ":K70*,40": lambda cells, right, down: cells[:, :: -1 if down else 1],
    ":K70,40*": lambda cells, right, down: cells[:: -1 if right else 1],
    ":C70,40": lambda cells, right, down: cells[:: -1 if right else 1, :: -1 if down else 1],
}


def evolved(spelling, cells):
    board = Pattern(SparseCells.of(cells, -WIDTH // 2, -HEIGHT // 2), *parse_bounded_rule(spelling)).board()
    board.advance(STEPS)
    return board.cells()


def on_the_board(cells):
    return cells.read(Box(-WIDTH // 2, -HEIGHT // 2, WIDTH, HEIGHT))


def neighbors(cells, offsets, topology):
    """For each offset, whether the cell there is alive."""
    tiled = np.block([[COPIES[topology](cells == 1, right, down) for right in (-1, 0, 1)] for down in (-1, 0, 1)])
    return np.array([tiled[HEIGHT + dy : 2 * HEIGHT + dy, WIDTH + dx : 2 * WIDTH + dx] for dx, dy in offsets], int)


def next_states(cells, born, survives, states):
    older = (cells + 1) % states
    return np.select([cells == 0, (cells == 1) & survives], [born, cells], older)


@pytest.mark.parametrize("shape", SHAPES)
def test_every_shape_with_lists_of_counts(shape):
    """The shapes themselves are drawn in test_rules.py."""
    random = np.random.default_rng(ord(shape))
    for seed, topology in enumerate(COPIES):
        reach, states = int(random.integers(2, 6)), int(random.choice([2, 2, 3, 7]))
        steps = range(-reach, reach + 1)
        offsets = [(x, y) for x in steps for y in steps if (x or y) and SHAPES[shape].holds(x, y, reach)]
        birth, survival = (random.permutation(np.arange(1, len(offsets) + 1))[: len(offsets) // 2] for _ in "BS")
        spelling = f"R{reach},C{states},S{','.join(map(str, survival))},B{','.join(map(str, birth))},N{shape}"
        expected = first = soup(seed, WIDTH, HEIGHT)
        for _ in range(STEPS):
            counts = neighbors(expected, offsets, topology).sum(axis=0)
            expected = next_states(expected, np.isin(counts, birth), np.isin(counts, survival), states)
        assert np.array_equal(on_the_board(evolved(spelling + topology, first)), expected), spelling + topology


@pytest.mark.parametrize("topology", [text for text in TOPOLOGIES if not re.search("[TP,]0", text)])
def test_a_range_of_one_is_life_on_every_board(topology):
    """Tubes and strips aside, which Larger than Life closes."""
    cells = soup(1, WIDTH, HEIGHT)
    assert evolved(f"R1,C0,S2-3,B3{topology}", cells).same_as(evolved(f"B3/S23{topology}", cells))


def hexagonal_term(ring):
    """Ortho neighbors lie side by side, para ones are evenly spread, and the rest are meta."""
    count = sum(ring)
    if count not in (2, 3, 4):
        return str(count)
    groups = sum(ring[place] > ring[place - 1] for place in range(6))
    if groups == 1:
        return f"{count}o"
    return f"{count}p" if ring in (ring[2:] + ring[:2], ring[3:] + ring[:3]) else f"{count}m"


@pytest.mark.parametrize("topology", COPIES)
def test_isotropic_rules_on_hexagons(topology):
    random = np.random.default_rng(list(COPIES).index(topology))
    terms = np.array([hexagonal_term([index >> bit & 1 for bit in range(6)]) for index in range(64)])
    for states in 2, 4:
        birth, survival = (sorted(random.permutation(np.unique(terms[1:]))[:6]) for _ in "BS")
        spelling = f"{''.join(survival)}/{''.join(birth)}/{states}H{topology}"
        expected = first = soup(states, WIDTH, HEIGHT)
        for _ in range(STEPS):
            rings = np.tensordot(2 ** np.arange(6), neighbors(expected, AROUND_A_HEXAGON, topology), 1)
            expected = next_states(expected, np.isin(terms[rings], birth), np.isin(terms[rings], survival), states)
        assert np.array_equal(on_the_board(evolved(spelling, first)), expected), spelling
