"""What becomes of a cell, given the states of the nine cells around it."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from lifesaver.engine.cells import Cells, Ints

# The inputs are numbered so: the cell itself, and then its neighbors clockwise from the top.
INPUTS = (0, 0), (0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)
CELL, N, NE, E, SE, S, SW, W, NW = range(9)
_WORDS_AT_ONCE = 2**20


@dataclass(frozen=True, eq=False)
class Transition(ABC):
    states: int
    order: tuple[int, ...]  # The inputs that count, as `entries` takes them.
    entries: NDArray[np.uint64]

    @abstractmethod
    def next_states(self, inputs: Cells) -> Cells:
        """`inputs` has a row for each input in `order`, and a column for each cell."""

    @property
    @abstractmethod
    def changeable(self) -> NDArray[np.bool_]:
        """For each state, whether anything may change it."""

    @property
    @abstractmethod
    def as_neighbors(self) -> NDArray[np.uint64]:
        """A row for each state. Two with the same row are the same to their neighbors."""

    @property
    @abstractmethod
    def fates(self) -> list[int | None]:
        """For each state, the next one if it is plain that no neighbor has a say in that."""

    @cached_property
    def kinds(self) -> list[int]:
        """For each state, the first that its neighbors cannot tell from it."""
        firsts: dict[bytes, int] = {}
        return [firsts.setdefault(row.tobytes(), state) for state, row in enumerate(self.as_neighbors)]

    @cached_property
    def fills_space(self) -> bool:
        return bool(self.next_states(np.zeros((len(self.order), 1), np.uint8))[0])

    def next_cells(self, bordered: Cells, _phase: int = 0) -> Cells:
        """A step of an array board, without a kernel."""
        height, width = (side - 2 for side in bordered.shape)
        offsets = (INPUTS[place] for place in self.order)
        inputs = np.stack([bordered[1 + dy :, 1 + dx :][:height, :width].ravel() for dx, dy in offsets])
        return self.next_states(inputs).reshape(height, width)


@dataclass(frozen=True, eq=False)
class Tree(Transition):
    """A node has an entry for each state of its input: where the next node starts, or at last the new state.

    The root is the last node, and the cell itself is the last input.
    """

    leaves: Ints

    def next_states(self, inputs: Cells) -> Cells:
        node = np.full(inputs.shape[1], self.entries.size - self.states, np.uint64)
        for states in inputs:
            node = self.entries.ravel()[node + states]
        return node.astype(np.uint8)

    @property
    def as_neighbors(self) -> NDArray[np.uint64]:
        return np.delete(self.entries, self.leaves, axis=0).T

    @cached_property
    def fates(self) -> list[int | None]:
        return [int(ends[0]) if (ends == ends[0]).all() else None for ends in self.entries[self.leaves].T]

    @cached_property
    def changeable(self) -> NDArray[np.bool_]:
        return np.asarray((self.entries[self.leaves] != np.arange(self.states)).any(axis=0))


@dataclass(frozen=True, eq=False)
class Table(Transition):
    """`entries[input, state]` has a bit for each row that allows that state there. The cell itself is the first input.

    The first row that allows all the inputs gives its output. With none, the cell stays as it is.
    """

    outputs: Cells

    @classmethod
    def of(cls, order: tuple[int, ...], sets: NDArray[np.bool_], rows: NDArray[np.int32], outputs: Cells) -> "Table":
        """`sets[number, state]` tells which states each set has, and a row names a set for each input."""
        states, words = sets.shape[1], len(rows) // 64 + 1
        entries = np.zeros((len(order), states, words * 8), np.uint8)
        by_state = np.ascontiguousarray(sets.T)
        for bits, column in zip(entries, rows.T, strict=True):
            packed = np.packbits(by_state.take(column, axis=1), axis=1, bitorder="little")
            bits[:, : packed.shape[1]] = packed
        return cls(states, order, entries.view(np.uint64), np.pad(outputs, (0, words * 64 - len(rows))))

    def next_states(self, inputs: Cells) -> Cells:
        whole_columns = np.ascontiguousarray(inputs.T).view(f"V{len(inputs)}").ravel()
        _, firsts, places = np.unique(whole_columns, return_index=True, return_inverse=True)
        batches = len(firsts) * self.entries.shape[2] // _WORDS_AT_ONCE + 1
        answers: Cells = np.concatenate([self._look_up(inputs[:, some]) for some in np.array_split(firsts, batches)])
        return np.asarray(answers[places], np.uint8)

    @property
    def as_neighbors(self) -> NDArray[np.uint64]:
        return self.entries[1:].swapaxes(0, 1)

    @cached_property
    def fates(self) -> list[int | None]:
        allows_any = _bits(np.bitwise_and.reduce(self.entries[1:], axis=(0, 1)))
        firsts = (np.flatnonzero(_bits(rows))[:1] for rows in self.entries[0])
        return [int(self.outputs[first[0]]) if allows_any[first].any() else None for first in firsts]

    def _look_up(self, inputs: Cells) -> Cells:
        matches = np.bitwise_and.reduce([bits[states] for bits, states in zip(self.entries, inputs, strict=True)])
        first = (matches > 0).argmax(axis=1)
        word = matches[np.arange(len(first)), first]
        bit = _bits(word).reshape(-1, 64).argmax(axis=1)
        return np.asarray(np.where(word > 0, self.outputs[first * 64 + bit], inputs[0]), np.uint8)

    @cached_property
    def changeable(self) -> NDArray[np.bool_]:
        return np.array([(self.outputs[_bits(rows)] != state).any() for state, rows in enumerate(self.entries[0])])


def _bits(words: NDArray[np.uint64]) -> NDArray[np.bool_]:
    return np.unpackbits(words.view(np.uint8), bitorder="little").view(bool)
