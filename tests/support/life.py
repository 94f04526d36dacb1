"""Pictures of boards, random rules and soups, and the two oracles: a set-based engine and Golly."""

import subprocess
from collections import Counter

import numpy as np
from hypothesis import strategies as st

from lifesaver.engine.cells.sparse import SparseCells
from lifesaver.engine.topology import Topology
from lifesaver.patterns.files import patterns_in
from lifesaver.rules.families.life_like import LifeLike
from lifesaver.rules.neighborhood import Neighborhood
from lifesaver.rules.parsing import parse_rule
from tests.support.needs import need

GLIDER = ".O. ..O OOO"
# Spelled out here, so that the oracle shares nothing with the engine.
CROSS = [(0, -1), (1, 0), (0, 1), (-1, 0)]
NEIGHBORS = {"V": CROSS, "H": [*CROSS, (1, 1), (-1, -1)], "": [*CROSS, (1, 1), (-1, -1), (1, -1), (-1, 1)]}


def picture(rows):
    return np.array([[c == "O" for c in row] for row in rows.split()], np.uint8)


def soup(seed, width, height, share=0.4):
    return (np.random.default_rng(seed).random((height, width)) < share).astype(np.uint8)


@st.composite
def rules(draw):
    """Life-like rules without birth on 0."""
    neighborhood = draw(st.sampled_from(Neighborhood))
    most = len(neighborhood.offsets)
    birth, survival = draw(st.frozensets(st.integers(1, most))), draw(st.frozensets(st.integers(0, most)))
    return LifeLike(birth, survival, neighborhood)


def live_set(cells, left=0, top=0):
    return {(x + left, y + top) for y, x in np.argwhere(cells).tolist()}


def states_of(cells):
    """The state at each place of some SparseCells."""
    left, top, _, _ = cells.bounds or (0, 0, 0, 0)
    columns = (column.tolist() for column in cells.moved(-left, -top).points())
    return {(x + left, y + top): state for x, y, state in zip(*columns, strict=True)}


def cells_of(pattern):
    return set(states_of(pattern.cells))


def read_pattern(path):
    return patterns_in(path)[0].read_named()


def board_with(rows, size=(12, 12), at=(4, 4), rule="B3/S23", wrap=False, max_age=0):
    """`at` counts from the corner of the board."""
    topology = Topology.plane(*size).with_wrap(wrap)
    board = parse_rule(rule).universe(topology, max_age)
    board.put(SparseCells.of(picture(rows), topology.box.left + at[0], topology.box.top + at[1]))
    return board


def generations(live, rule, size=None, wrap=False, max_age=0):
    """Every generation after `live` under a Life-like rule, straight from the definitions."""

    def around(cells):
        near = [(x + dx, y + dy) for x, y in cells for dx, dy in NEIGHBORS[rule.neighborhood.value]]
        if wrap:
            return [(x % size[0], y % size[1]) for x, y in near]
        return [(x, y) for x, y in near if not size or (0 <= x < size[0] and 0 <= y < size[1])]

    ages, changed = dict.fromkeys(live, 0), set()
    while True:
        counts, stirred = Counter(around(ages)), set(around(changed))
        born = {cell: 0 for cell, count in counts.items() if count in rule.birth and cell not in ages}
        older = {cell: age + (cell in stirred) for cell, age in ages.items() if counts[cell] in rule.survival}
        new = born | {cell: age for cell, age in older.items() if not max_age or age < max_age}
        ages, changed = new, set(new) ^ set(ages)
        yield set(ages)


def golly_algorithm(rule):
    if rule.family == "Larger than Life":
        return rule.family
    return "Generations" if rule.colors.decays else "QuickLife"


def bgolly(path, steps, algorithm="QuickLife", output=None):
    """The population after so many generations."""
    command = [need("bgolly", "golly"), "-a", algorithm, "-m", steps, "-i", max(steps, 1), path]
    command[1:1] = ["-o", output] if output else []
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, check=True)
    last = [line for line in done.stdout.splitlines() if line[:1].isdigit()][-1]
    return int(last.split(": ")[1].split()[0].replace(",", ""))
