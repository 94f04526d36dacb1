"""From runs of cells to a tree and back, in memory that follows neither a run's length nor the population."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from lifesaver.engine.cells import Ints
from lifesaver.engine.cells.runs import Runs
from lifesaver.engine.hashlife import squares
from lifesaver.engine.hashlife.nodes import LEAF_LEVEL
from lifesaver.engine.hashlife.squares import LEAF_SIDE, Integers
from lifesaver.engine.hashlife.store import Store
from lifesaver.errors import LifesaverError

LONG_RUN = 4 * LEAF_SIDE
FULL_LINE = (1 << LEAF_SIDE) - 1
NODES_TOGETHER = 2**12
LINES_TOGETHER = 2**15
MOST_NODES_ABREAST = 2**20


def builders(store: Store, runs: Runs, left: int, top: int) -> Iterator[Callable[[], tuple[int, int]]]:
    """Functions that each give a root and its level. Together they hold the runs, which count from (left, top)."""
    (left, dx), (top, dy) = divmod(left, LEAF_SIDE), divmod(top, LEAF_SIDE)
    is_long = runs.length >= LONG_RUN
    for build, chosen in (_root_of_short, ~is_long), (_root_of_long, is_long):
        if chosen.any():
            yield partial(build, store, runs.chosen(chosen).moved(dx, dy), left, top)


def _root_of_short(store: Store, runs: Runs, left: int, top: int) -> tuple[int, int]:
    columns, y, bits = _cut_into_lines(runs)
    places, leaf_of = squares.distinct(np.column_stack((columns, y // LEAF_SIDE)))
    lines = np.zeros(len(places) * LEAF_SIDE, np.uint16)
    np.add.at(lines, leaf_of * LEAF_SIDE + y % LEAF_SIDE, bits.astype(np.uint16))
    return squares.assembled(store, store.leaves(lines), LEAF_LEVEL, places, left, top)


def _cut_into_lines(runs: Runs) -> tuple[Ints, Ints, Ints]:
    """For each part of a run that lies in one leaf: that leaf's column, the run's y, and the part's bits."""
    ends = runs.x + runs.length
    first_columns = runs.x // LEAF_SIDE
    counts = (ends - 1) // LEAF_SIDE - first_columns + 1
    run = np.repeat(np.arange(len(counts)), counts)
    first_parts = np.cumsum(counts) - counts
    columns = first_columns[run] + np.arange(len(run)) - first_parts[run]
    start = np.maximum(runs.x[run] - columns * LEAF_SIDE, 0)
    end = np.minimum(ends[run] - columns * LEAF_SIDE, LEAF_SIDE)
    return columns, runs.y[run], (1 << end) - (1 << start)


def _root_of_long(store: Store, runs: Runs, left: int, top: int) -> tuple[int, int]:
    """As `squares.assembled`, but on each level a stretch of equal nodes side by side is handled as one."""
    (first, head), (last, tail) = np.divmod(runs.x, LEAF_SIDE), np.divmod(runs.x + runs.length, LEAF_SIDE)
    bits = np.concatenate((FULL_LINE + 1 - (1 << head), np.full_like(head, FULL_LINE), (1 << tail) - 1))
    starts, stops = np.concatenate((first, first + 1, last)), np.concatenate((first + 1, last, last + 1))
    y, line = np.divmod(np.tile(runs.y, 3), LEAF_SIDE)
    y, starts, stops, lines = _stretches(y, starts, stops, line, bits, LEAF_SIDE)
    nodes, level = store.leaves(lines.astype(np.uint16)), LEAF_LEVEL
    while True:
        is_last = min(left, top) >= -1 and max(left + int(stops.max()) - 1, top + int(y.max())) <= 0
        if is_last:
            left, top = left + 1, top + 1
        y, starts, stops = y + (top & 1), starts + (left & 1), stops + (left & 1)
        # A stretch gives the western quarters of one stretch of parents, and the eastern ones of another.
        starts, stops = (np.concatenate((edges + 1 >> 1, edges >> 1)) for edges in (starts, stops))
        quarter = np.concatenate((2 * (y & 1), 2 * (y & 1) + 1))
        y, starts, stops, quarters = _stretches(np.tile(y >> 1, 2), starts, stops, quarter, np.tile(nodes, 2), 4)
        nodes, level, left, top = store.branches(quarters), level + 1, left >> 1, top >> 1
        if is_last:
            return int(nodes[0]), level


def _stretches(
    y: Integers, starts: Integers, stops: Integers, slots: Integers, values: Integers, width: int
) -> tuple[Integers, Integers, Integers, Integers]:
    """Lay stretches that each fill one of `width` slots over each other. It gives y, starts, stops and all slots."""
    edges, edge_of = squares.distinct(np.column_stack((np.concatenate((starts, stops)), np.tile(y, 2))))
    sums = np.zeros((len(edges), width), np.int32)
    np.add.at(sums, (edge_of, np.tile(slots, 2)), np.concatenate((values, -values)).astype(np.int32))
    np.cumsum(sums, axis=0, out=sums)
    filled = np.flatnonzero(sums.any(axis=1))
    return edges[filled, 1], edges[filled, 0], edges[filled + 1, 0], sums[filled]


def runs_of(store: Store, root: int, level: int) -> Iterator[Runs]:
    """The cells of a branch that lies around the origin, in reading order and a few at a time."""
    corner = np.array([-(1 << level - 1)], np.int64)
    pending: list[tuple[Integers, Ints, Ints, int]] = [(np.array([root]), corner, corner, level)]
    while pending:
        nodes, x, y, level = pending.pop()
        if len(nodes) > NODES_TOGETHER and y[0] < y[-1]:
            cut = np.searchsorted(y, max(y[len(y) // 2], y[0] + 1))
            pending += [(nodes[part], x[part], y[part], level) for part in (slice(cut, None), slice(cut))]
        elif len(nodes) > MOST_NODES_ABREAST:
            raise LifesaverError("its rows are too long to list; only macrocell (.mc) can hold them")
        elif level == LEAF_LEVEL:
            yield from _runs_in_leaves(store, nodes, x, y)
        else:
            quarters = store.quarters(nodes)
            parent, quarter = np.nonzero(quarters)
            x, y = x[parent] + ((quarter & 1) << level - 1), y[parent] + ((quarter >> 1) << level - 1)
            order = np.argsort(y, kind="stable")
            pending.append((quarters[parent, quarter][order], x[order], y[order], level - 1))


def _runs_in_leaves(store: Store, leaves: Integers, x: Ints, y: Ints) -> Iterator[Runs]:
    """The leaves are in reading order. If they are many, they all lie abreast."""
    lines_at_once = LEAF_SIDE if len(leaves) <= NODES_TOGETHER else 1
    for first in range(0, LEAF_SIDE, lines_at_once):
        lines = store.lines[leaves, first : first + lines_at_once]
        line, leaf = np.nonzero(lines.T)
        order = np.argsort(y[leaf] + line, kind="stable")
        for start in range(0, len(order), LINES_TOGETHER):
            chosen = order[start : start + LINES_TOGETHER]
            yield _runs_in_lines(
                lines[leaf[chosen], line[chosen]], x[leaf[chosen]], y[leaf[chosen]] + line[chosen] + first
            )


def _runs_in_lines(bits: Integers, x: Ints, y: Ints) -> Runs:
    starts, ends = (
        np.flatnonzero(np.unpackbits((bits & ~beside).view(np.uint8), bitorder="little").view(bool))
        for beside in (bits << 1, bits >> 1)
    )
    line = starts >> LEAF_LEVEL
    return Runs(x[line] + (starts & LEAF_SIDE - 1), y[line], ends + 1 - starts, np.ones(len(line), np.uint8)).joined()
