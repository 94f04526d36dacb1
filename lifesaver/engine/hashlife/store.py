"""The nodes' memory: it grows up to a cap, and is then reused by collecting garbage."""

import mmap
import sys
import weakref
from collections.abc import Callable
from contextlib import suppress
from typing import Protocol, TypeVar

import numpy as np
from numpy.typing import NDArray

from lifesaver.engine.bitboard.kernels.words import Words
from lifesaver.engine.hashlife import walking
from lifesaver.engine.hashlife.nodes import (
    BRANCH,
    LEAF,
    LIMIT,
    NEXT_FREE,
    POPULATION,
    RESULT_KEY,
    USED,
    Fields,
    Index,
    Kinds,
    Lines,
    fill_table,
    intern,
)
from lifesaver.engine.hashlife.stepping import MOST_NEW_NODES
from lifesaver.errors import LifesaverError, reason

T = TypeVar("T")

MIB = 2**20
DEFAULT_MEMORY = 1024 * MIB
DEEPEST_LEVEL = 256

NODE_BYTES = 32
BYTES_PER_NODE = 46  # With its kind, its mark and its share of the table.
FIRST_TABLE_SLOTS = 2**12
FIRST_NODES = 2**17  # A store reserves addresses for its whole cap only once it has outgrown these.
TABLE_LOAD = 0.7
ENOUGH_FREE = 0.25  # If a collection frees less than this share, the results are dropped too.
LEAST_FREE = 0.1
KEPT_FOR_REUSE = 0.5  # A collection keeps useful garbage until this share is in use.

_HUGE_PAGE = 2 * MIB


class OutOfMemoryError(LifesaverError):
    """The pattern has outgrown the memory cap."""


class Holder(Protocol):
    def held_nodes(self) -> list[int]:
        """The nodes that must survive a collection."""


class Store:
    """A node keeps its number for as long as one of the `holders` leads to it."""

    def __init__(self, memory: int = DEFAULT_MEMORY) -> None:
        self.memory = memory
        self.holders: weakref.WeakSet[Holder] = weakref.WeakSet()
        self.collections = 0
        self.counters = np.zeros(3, np.int64)
        self.counters[[USED, NEXT_FREE]] = 1
        self._capacity = min(memory // BYTES_PER_NODE, 2**29)
        self._reserve(min(FIRST_NODES, self._capacity))
        self.kinds[0] = LEAF
        self._make_table(FIRST_TABLE_SLOTS)

    def _reserve(self, nodes: int) -> None:
        memory = _zeros(nodes * NODE_BYTES)
        self.kinds: Kinds = _zeros(nodes)
        self.words, self.floats = memory.view(np.uint64), memory.view(np.float64)
        self.fields: Fields = memory.view(np.int32).reshape(nodes, 8)
        self.lines: Lines = memory.view(np.uint16).reshape(nodes, 16)

    def _make_table(self, slots: int) -> None:
        self.table = _zeros(4 * slots).view(np.uint32)
        limit = min(int(slots * TABLE_LOAD), self._capacity)
        if limit > len(self.kinds):
            words, kinds = self.words, self.kinds
            self._reserve(self._capacity)
            self.words[: len(words)], self.kinds[: len(kinds)] = words, kinds
        self.counters[LIMIT] = limit
        fill_table(self.words, self.table, self.kinds, limit)

    @property
    def index(self) -> Index:
        return self.words, self.table, self.kinds, self.counters

    @property
    def used(self) -> int:
        return int(self.counters[USED])

    def grow(self) -> bool:
        """Make room for more nodes, unless the cap has been reached."""
        if self.counters[LIMIT] >= self._capacity:
            return False
        self._make_table(2 * len(self.table))
        return True

    def collect(self) -> None:
        """Free the nodes that no holder leads to."""
        roots = [node for holder in self.holders for node in holder.held_nodes()]
        marked, used = self._marked(roots, with_results=True)
        if used > self._capacity * (1 - ENOUGH_FREE):
            marked, used = self._marked(roots, with_results=False)
            branches = np.flatnonzero(marked[: self.counters[LIMIT]] == BRANCH)
            self.fields[branches, RESULT_KEY] = 0
        else:
            used += self._mark_reused(marked, int(self._capacity * KEPT_FOR_REUSE) - used)
        self.kinds = marked
        self.counters[[USED, NEXT_FREE]] = used, 1
        self._make_table(len(self.table))
        self.collections += 1
        if used + MOST_NEW_NODES > self._capacity * (1 - LEAST_FREE):
            raise self._out_of_memory()

    def _marked(self, roots: list[int], *, with_results: bool) -> tuple[Kinds, int]:
        marked = _zeros(len(self.kinds))
        nodes = np.array([0, *roots], np.int32)
        return marked, walking.mark(self.fields, self.kinds, marked, _stack(), nodes, with_results, len(marked))

    def _mark_reused(self, marked: Kinds, enough: int) -> int:
        """What was of use lately is likely to be again. The longest leaps come first, since they cost the most."""
        end = int(self.counters[LIMIT])
        nodes, keys = _zeros(4 * end).view(np.int32), _zeros(2 * end).view(np.uint16)
        count = walking.take_reused(self.fields, self.kinds, end, nodes, keys)
        by_cost = nodes[np.argsort(~keys[:count], kind="stable")]
        return walking.mark(self.fields, self.kinds, marked, _stack(), by_cost, True, enough)

    def _out_of_memory(self) -> OutOfMemoryError:
        return OutOfMemoryError(f"the pattern has outgrown HashLife's memory cap of {self.memory / MIB:,.4g} MiB")

    def building(self, build: Callable[[], T]) -> T:
        """Run a function that makes nodes. Nothing holds those yet, so if it needs a collection it starts again."""
        with suppress(OutOfMemoryError):
            return build()
        self.collect()
        return build()

    def leaves(self, lines: Lines) -> Fields:
        """The leaf for each 16 lines."""
        return self._intern(LEAF, np.array(lines, np.uint16, order="C").reshape(-1, 16).view(np.uint64))

    def branches(self, quarters: NDArray[np.integer]) -> Fields:
        """The branch for each four quarters."""
        return self._intern(BRANCH, np.array(quarters, np.int32, order="C").reshape(-1, 4).view(np.uint64))

    def _intern(self, kind: int, contents: Words) -> Fields:
        nodes = np.empty(len(contents), np.int32)
        done = 0
        while done < len(nodes):
            done += intern(*self.index, kind, contents[done:], nodes[done:])
            if done < len(nodes) and not self.grow():
                raise self._out_of_memory()
        return nodes

    def quarters(self, nodes: NDArray[np.integer]) -> Fields:
        return self.fields[nodes, :4]

    def count(self, branch: int) -> float:
        """A branch's population, to the precision of a float."""
        if branch and not self.floats[4 * branch + POPULATION]:
            walking.count(self.words, self.fields, self.floats, self.kinds, _stack(), branch)
        return float(self.floats[4 * branch + POPULATION])

    def nodes_below(self, root: int) -> int:
        return self._marked([root], with_results=False)[1]


def _stack() -> Fields:
    return np.empty(5 * (DEEPEST_LEVEL + 2), np.int32)


def _zeros(size: int) -> NDArray[np.uint8]:
    """Memory straight from the system, which is taken only when touched and goes back as soon as it is dropped."""
    private = {"flags": mmap.MAP_PRIVATE} if hasattr(mmap, "MAP_PRIVATE") else {}
    try:
        memory = mmap.mmap(-1, size, **private)
    except OSError as error:
        raise OutOfMemoryError(f"HashLife cannot have {size // MIB:,} MiB of memory: {reason(error)}") from error
    if sys.platform == "linux" and size > 2 * _HUGE_PAGE:
        with suppress(OSError):  # Nodes are visited at random, so large pages save much time.
            memory.madvise(mmap.MADV_HUGEPAGE)
    return np.frombuffer(memory, np.uint8)
