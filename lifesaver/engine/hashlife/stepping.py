"""The kernel that finds a branch's result: its middle, some generations later.

The branch is cut into a grid of 4×4 nodes. These are joined into 3×3 overlapping ones, and each is replaced by its own
result. Those are joined into 2×2 and replaced again, or only cut to their middles if the time is already up. Joined
once more, they are the result. A stack of such grids stands in for recursion, so that the work can pause.
"""

from lifesaver.engine.bitboard.kernels.words import Words
from lifesaver.engine.cells import Ints
from lifesaver.engine.hashlife.leaves import Rows, future_leaf, middle_leaf
from lifesaver.engine.hashlife.nodes import (
    LEAF_LEVEL,
    LIMIT,
    NE,
    NW,
    RESULT,
    RESULT_KEY,
    REUSED,
    SE,
    SW,
    USED,
    Fields,
    Index,
    Kinds,
    Lines,
    Table,
    join,
)
from lifesaver.jit import helper, kernel

# A frame of the stack: its branch, the side of the part of its grid that is in use, and the next place in that.
FRAME, NODE, SIDE, PLACE, GRID = 20, 0, 1, 2, 4
DEPTH, WORK = range(2)  # In `progress`.
FINISHED, PAUSED, FULL = range(3)
MOST_NEW_NODES = 32  # In one turn of the loop.


@helper
def result_key(level: int, exponent: int, parity: int) -> int:
    """A branch can look at most a quarter of its side ahead."""
    return 2 * min(exponent, level - 2) + parity + 1


@helper
def next_place(place: int, side: int) -> int:
    return place + 1 if (place & 3) + 1 < side else (place | 3) + 1


@helper
def cut(fields: Fields, stack: Fields, grid: int, branch: int) -> None:
    for quarter in range(4):
        child = fields[8 * branch + quarter]
        corner = grid + (quarter & 2) * 4 + (quarter & 1) * 2
        stack[corner], stack[corner + 1] = fields[8 * child + NW], fields[8 * child + NE]
        stack[corner + 4], stack[corner + 5] = fields[8 * child + SW], fields[8 * child + SE]


@helper
def join_grid(index: Index, fields: Fields, stack: Fields, frame: int, side: int, level: int, to_middles: bool) -> None:
    """Replace each 2×2 nodes of the grid by one of this level, or by the middle of that."""
    for y in range(side - 1):
        for x in range(side - 1):
            at = frame + GRID + 4 * y + x
            nw, ne, sw, se = stack[at], stack[at + 1], stack[at + 4], stack[at + 5]
            if side == 4 and x != 1 and y != 1:  # The corners are the branch's own quarters.
                stack[at] = fields[8 * stack[frame + NODE] + y + (x >> 1)]
            elif to_middles and level == LEAF_LEVEL + 1:
                stack[at] = middle_leaf(index, nw, ne, sw, se)
            else:
                if to_middles:
                    nw, ne, sw, se = fields[8 * nw + SE], fields[8 * ne + SW], fields[8 * sw + NE], fields[8 * se + NW]
                stack[at] = join(index, nw, ne, sw, se)
    stack[frame + SIDE] = side - 1
    stack[frame + PLACE] = 4 * side if to_middles else 0


@kernel
def leap(
    words: Words, table: Table, kinds: Kinds, counters: Ints, fields: Fields, lines: Lines,
    rows: Rows, gates: Fields, work_per_step: int, stack: Fields, progress: Ints,
    top_level: int, exponent: int, parity: int, work_limit: int,
) -> int:  # fmt: skip
    """Go on finding results 2^exponent generations later. The first frame's grid is the root, of `top_level`."""
    assert len(stack) >= top_level * FRAME
    index = words, table, kinds, counters
    depth, work, status = progress[DEPTH], 0, FINISHED
    leaf_steps = 1 << min(exponent, LEAF_LEVEL - 1)
    while True:
        if work >= work_limit or counters[USED] + MOST_NEW_NODES > counters[LIMIT]:
            status = PAUSED if work >= work_limit else FULL
            break
        frame, level = depth * FRAME, top_level - depth  # The level of the grid's nodes, when they have been joined.
        side, place = stack[frame + SIDE], stack[frame + PLACE]
        key, node = result_key(level, exponent, parity), 0
        while place < 4 * side:
            node = stack[frame + GRID + place]
            if fields[8 * node + RESULT_KEY] & ~REUSED == key:
                fields[8 * node + RESULT_KEY] = key | REUSED
            elif node:
                if level > LEAF_LEVEL + 1:
                    break
                fields[8 * node + RESULT] = future_leaf(index, fields, lines, rows, gates, node, leaf_steps, parity)
                fields[8 * node + RESULT_KEY] = key
                work += 2 + leaf_steps * work_per_step
            stack[frame + GRID + place] = fields[8 * node + RESULT]
            place = next_place(place, side)
        stack[frame + PLACE] = place

        if place < 4 * side:  # That node's result has to be found first.
            depth, frame, level, side = depth + 1, frame + FRAME, level - 1, 4
            stack[frame + NODE] = node
            cut(fields, stack, frame + GRID, node)
        elif depth == 0:
            break
        time_is_up = side == 3 and exponent < level - 1
        join_grid(index, fields, stack, frame, side, level, time_is_up)
        work += 2 * side
        if side == 2:
            node = stack[frame + NODE]
            fields[8 * node + RESULT] = stack[frame + GRID]
            fields[8 * node + RESULT_KEY] = result_key(level + 1, exponent, parity)
            depth, frame = depth - 1, frame - FRAME
            stack[frame + GRID + stack[frame + PLACE]] = fields[8 * node + RESULT]
            stack[frame + PLACE] = next_place(stack[frame + PLACE], stack[frame + SIDE])
    progress[DEPTH], progress[WORK] = depth, work
    return status
