"""The kernels that visit nodes: to count their cells, to draw them, and to tell which are still needed.

The nodes' layout is described in `nodes`. Each kernel keeps its own stack in place of recursion.
"""

import numpy as np
from numpy.typing import NDArray

from lifesaver.engine.bitboard.kernels.words import NONE, Word, Words, bit_count
from lifesaver.engine.cells import Cells, Ints
from lifesaver.engine.hashlife.nodes import (
    BRANCH,
    FREE,
    LEAF,
    LEAF_LEVEL,
    POPULATION,
    RESULT,
    RESULT_KEY,
    REUSED,
    Fields,
    Floats,
    Kinds,
    Lines,
)
from lifesaver.jit import helper, kernel


@helper
def leaf_population(words: Words, leaf: int) -> int:
    total = NONE
    for i in range(4):
        total += bit_count(words[4 * leaf + i])
    return int(np.int64(total))


@kernel
def count(words: Words, fields: Fields, floats: Floats, kinds: Kinds, stack: Fields, root: int) -> None:
    """Give a branch its population, and all the branches below it."""
    stack[0], depth = root, 0
    while depth >= 0:
        node, total, next_depth = stack[depth], 0.0, depth
        for quarter in range(4):
            child = fields[8 * node + quarter]
            if kinds[child] == LEAF:
                total += leaf_population(words, child)
            elif floats[4 * child + POPULATION]:
                total += floats[4 * child + POPULATION]
            else:
                next_depth += 1
                stack[next_depth] = child
        if next_depth == depth:
            floats[4 * node + POPULATION] = total
            next_depth -= 1
        depth = next_depth


@helper
def rounded_up(share: float) -> int:
    whole = int(min(share, 255))
    return min(whole + (whole < share), 255)


@helper
def draw_leaf(
    words: Words, lines: Lines, leaf: int, level: int, out: Cells, left: int, top: int, width: int, height: int
) -> None:
    side = 16 >> level
    first, last = max(-left, 0), min(side, width - left)
    columns = (Word(1) << Word(1 << level)) - Word(1)
    # A word holds four lines. The mask picks one square's cells from as many of them as the square covers.
    mask = columns * Word(0x0001000100010001 if level > 1 else 0x00010001)
    for y in range(max(-top, 0), min(side, height - top)):
        start = (top + y) * width + left
        if level == 0:
            for x in range(first, last):
                out[start + x] = lines[16 * leaf + y] >> x & 1
            continue
        line = y << level
        upper = words[4 * leaf + (line >> 2)] >> Word(16 * (line & 3))
        lower = words[4 * leaf + (line >> 2) + 1] if level == 3 else NONE
        if upper | lower:
            for x in range(first, last):
                shift = Word(x << level)
                cells = np.int64(bit_count(upper >> shift & mask) + bit_count(lower >> shift & mask))
                out[start + x] = 255 * cells + (1 << 2 * level) - 1 >> 2 * level


@kernel
def draw(
    words: Words, fields: Fields, lines: Lines, floats: Floats, stack: Ints,
    root: int, root_level: int, root_left: int, root_top: int,
    level: int, share_of_a_cell: float, out: Cells, width: int, height: int,
) -> None:  # fmt: skip
    """Draw a counted branch into zeros, a value for each square of 2^level cells. Places are in such squares."""
    assert len(out) == width * height
    stack[0], stack[1], stack[2], stack[3] = root, root_level, root_left, root_top
    end = 4
    while end:
        end -= 4
        node, child_level, node_left, node_top = stack[end], stack[end + 1] - 1, stack[end + 2], stack[end + 3]
        side = 1 << child_level - level
        for quarter in range(4):
            child = fields[8 * node + quarter]
            left, top = node_left + (quarter & 1) * side, node_top + (quarter >> 1) * side
            if not child or left >= width or top >= height or left + side <= 0 or top + side <= 0:
                continue
            if child_level == level == LEAF_LEVEL:
                out[top * width + left] = 255 * leaf_population(words, child) + 255 >> 8
            elif child_level == level:
                out[top * width + left] = rounded_up(floats[4 * child + POPULATION] * share_of_a_cell)
            elif child_level == LEAF_LEVEL:
                draw_leaf(words, lines, child, level, out, left, top, width, height)
            else:
                stack[end], stack[end + 1], stack[end + 2], stack[end + 3] = child, child_level, left, top
                end += 4


@kernel
def mark(
    fields: Fields, kinds: Kinds, marked: Kinds, stack: Fields, roots: Fields, with_results: bool, enough: int
) -> int:
    """Copy into `marked` the kinds of the nodes that the roots lead to, and say how many were not there yet.

    The last roots are left out once that is `enough`.
    """
    assert len(marked) == len(kinds)
    total = 0
    for i in range(len(roots)):
        if total >= enough:
            break
        stack[0], end = roots[i], 1
        while end:
            end -= 1
            node = stack[end]
            if marked[node] != FREE:
                continue
            marked[node] = kinds[node]
            total += 1
            if kinds[node] == BRANCH:
                has_result = with_results and fields[8 * node + RESULT_KEY] != 0
                for field in range(RESULT + 1 if has_result else RESULT):
                    stack[end] = fields[8 * node + field]
                    end += 1
    return total


@kernel
def take_reused(fields: Fields, kinds: Kinds, end: int, nodes: Fields, keys: NDArray[np.uint16]) -> int:
    """List the branches before `end` whose results were reused, with their keys, and say how many they are."""
    assert min(len(kinds), len(nodes), len(keys)) >= end
    total = 0
    for node in range(end):
        key = fields[8 * node + RESULT_KEY]
        if kinds[node] == BRANCH and key & REUSED:
            fields[8 * node + RESULT_KEY] = keys[total] = key ^ REUSED
            nodes[total] = node
            total += 1
    return total
