"""How nodes lie in memory, and the kernels that find a node by its content.

A node is 32 bytes, which kernels see as `words` of 64 bits, `fields` of 32 and `lines` of 16.
A leaf is 16 lines of 16 cells, with cell x in bit x. A branch has the fields named below.

`table` finds a node by its content, with linear probing. An entry is a node's number, and above
that as many bits of its hash as fit, so that a probe seldom has to look at a wrong node.
"""

import numpy as np
from numpy.typing import NDArray

from lifesaver.engine.bitboard.kernels.words import NONE, Word, Words, spread
from lifesaver.engine.cells import Ints
from lifesaver.jit import helper, kernel

Fields = NDArray[np.int32]
Lines = NDArray[np.uint16]
Floats = NDArray[np.float64]
Table = NDArray[np.uint32]
Kinds = NDArray[np.uint8]
Index = tuple[Words, Table, Kinds, Ints]  # All that it takes to find or make a node. The last is the counters.

LEAF_LEVEL = 4
FREE, LEAF, BRANCH = 0, 1, 2

# A branch's fields.
NW, NE, SW, SE = range(4)
RESULT = 4  # Its middle, of half its side, some generations later.
RESULT_KEY = 5  # Which generations those are; 0 if there is no result.
REUSED = 1 << 16  # A bit of that field, set if the result has been of use again since the last collection.
POPULATION = 3  # Its last word, as a float, which is exact up to 2^53. It is 0 until it has been counted.

# A store's counters.
USED, LIMIT, NEXT_FREE = range(3)


@helper
def hashed(kind: int, a: Word, b: Word, c: Word, d: Word) -> int:
    """32 bits, of which the highest tells a leaf from a branch."""
    mixed = a * Word(0x9E3779B97F4A7C15) + (b ^ b >> 29) * Word(0xD6E8FEB86659FD93)
    mixed += (c ^ c >> 31) * Word(0xBF58476D1CE4E5B9) + (d ^ d >> 27) * Word(0x94D049BB133111EB)
    mixed = (mixed ^ mixed >> 32) * Word(0xD6E8FEB86659FD93)
    return int(np.int64(mixed >> 33)) | (kind & LEAF) << 31


@helper
def find(index: Index, kind: int, a: Word, b: Word, c: Word, d: Word) -> int:
    """The node with these words, made if it is new."""
    if not a | b | c | d:
        return 0
    words, table, kinds, counters = index
    mask, code = len(table) - 1, hashed(kind, a, b, c, d)
    slot, tag = code & mask, code & ~mask
    while table[slot]:
        node = table[slot] ^ tag
        at = 4 * node
        starts_alike = node <= mask and words[at] == a and words[at + 1] == b
        if starts_alike and (kind == BRANCH or (words[at + 2] == c and words[at + 3] == d)):
            return int(node)
        slot = slot + 1 & mask
    node = counters[NEXT_FREE]
    while kinds[node] & (LEAF | BRANCH):  # LLVM would turn a plain test for zero into a call of strlen.
        node += 1
    counters[NEXT_FREE] = node + 1
    counters[USED] += 1
    kinds[node], table[slot] = kind, tag | node
    at = 4 * node
    words[at], words[at + 1], words[at + 2], words[at + 3] = a, b, c, d
    return int(node)


@helper
def pair(west: int, east: int) -> Word:
    return Word(Word(west) | Word(east) << 32)


@helper
def join(index: Index, nw: int, ne: int, sw: int, se: int) -> int:
    return find(index, BRANCH, pair(nw, ne), pair(sw, se), NONE, NONE)


@kernel
def intern(words: Words, table: Table, kinds: Kinds, counters: Ints, kind: int, contents: Words, nodes: Fields) -> int:
    """Find the nodes that have these contents, and say for how many there was room."""
    assert len(contents) == len(nodes) * (4 if kind == LEAF else 2)
    for i in range(len(nodes)):
        if counters[USED] >= counters[LIMIT]:
            return i
        if kind == LEAF:
            a, b, c, d = contents[4 * i], contents[4 * i + 1], contents[4 * i + 2], contents[4 * i + 3]
        else:
            a, b, c, d = contents[2 * i], contents[2 * i + 1], NONE, NONE
        nodes[i] = find((words, table, kinds, counters), kind, a, b, c, d)
    return len(nodes)


@kernel
def fill_table(words: Words, table: Table, kinds: Kinds, end: int) -> None:
    """Enter the nodes before `end` into an empty table."""
    assert end <= len(kinds)
    mask = len(table) - 1
    for node in range(1, end):
        kind, at = kinds[node], 4 * node
        if kind != FREE:
            rest = spread(kind == LEAF)  # Only a branch's quarters tell it from another.
            code = hashed(kind, words[at], words[at + 1], words[at + 2] & rest, words[at + 3] & rest)
            slot = code & mask
            while table[slot]:
                slot = slot + 1 & mask
            table[slot] = code & ~mask | node
