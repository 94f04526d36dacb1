"""Putting a table together from rows of sets of states, each with its turned and mirrored copies."""

from array import array
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from functools import cache
from itertools import permutations
from math import factorial, prod

import numpy as np

from lifesaver.engine.tables.transition import CELL, NE, NW, SE, SW, E, N, S, Table, W

Order = tuple[int, ...]

MOORE, VON_NEUMANN = (CELL, N, NE, E, SE, S, SW, W, NW), (CELL, N, E, S, W)
HEXAGONAL, ONE_DIMENSIONAL = (CELL, N, E, SE, S, W, NW), (CELL, W, E)
PERMUTE = "permute"
# For each symmetry, how many turns it has and whether they are mirrored too.
SYMMETRIES: dict[Order, dict[str, tuple[int, bool]]] = {
    VON_NEUMANN: {"rotate4": (4, False), "rotate4reflect": (4, True), "reflect_horizontal": (1, True)},
    MOORE: {
        "rotate4": (4, False), "rotate8": (8, False), "rotate4reflect": (4, True), "rotate8reflect": (8, True),
        "reflect_horizontal": (1, True),
    },
    HEXAGONAL: {"rotate2": (2, False), "rotate3": (3, False), "rotate6": (6, False), "rotate6reflect": (6, True)},
    ONE_DIMENSIONAL: {"reflect": (2, False)},
}  # fmt: skip


def copy_count(order: Order, symmetry: str, neighbors: Sequence[Hashable]) -> int:
    """How many `copies` there are, without making those of `permute`."""
    if symmetry == PERMUTE:
        return factorial(len(neighbors)) // prod(map(factorial, Counter(neighbors).values()))
    return len(copies(order, symmetry, neighbors))


def copies(order: Order, symmetry: str, neighbors: Sequence[Hashable]) -> list[Order]:
    """The different ways for a row to lie. Each says from which place of the row each input is taken."""
    if symmetry == PERMUTE:
        groups = Counter(neighbors).most_common()
        places = [neighbors.index(symbol) + 1 for symbol, _ in groups]
        return [(0, *map(places.__getitem__, each)) for each in _shuffles(tuple(count for _, count in groups))]
    different = {tuple(neighbors[place - 1] for place in way[1:]): way for way in _motions(order, symmetry)}
    return list(different.values())


@cache
def _shuffles(counts: tuple[int, ...]) -> list[Order]:
    return list(set(permutations([group for group, count in enumerate(counts) for _ in range(count)])))


@cache
def _motions(order: Order, symmetry: str) -> list[Order]:
    turns, is_mirrored = SYMMETRIES[order].get(symmetry, (1, False))
    ring = len(order) - 1
    return [
        (0, *((start + way * place) % ring + 1 for place in range(ring)))
        for way in ((1, -1) if is_mirrored else (1,))
        for start in range(0, ring, ring // turns)
    ]


class Rows:
    """Sets of states go by their numbers. That of a single state is the state."""

    def __init__(self, states: int, order: Order) -> None:
        self.states, self.order = states, order
        self._numbers = {frozenset({state}): state for state in range(states)}
        self._rows, self._outputs = array("i"), array("B")

    def number(self, states: Iterable[int]) -> int:
        return self._numbers.setdefault(frozenset(states), len(self._numbers))

    def add(self, inputs: Sequence[int], output: int, symmetry: str = "none") -> None:
        self.add_copies(inputs, output, copies(self.order, symmetry, inputs[1:]))

    def add_copies(self, inputs: Sequence[int], output: int, ways: list[Order]) -> None:
        self._rows.extend([inputs[place] for way in ways for place in way])
        self._outputs.extend([output] * len(ways))

    def table(self) -> Table:
        sets = np.zeros((len(self._numbers), self.states), bool)
        for members, number in self._numbers.items():
            sets[number, list(members)] = True
        rows = np.array(self._rows, np.int32).reshape(-1, len(self.order))
        return Table.of(self.order, sets, rows, np.array(self._outputs, np.uint8))
