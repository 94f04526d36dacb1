"""What a tree holds: how many cells, how far they reach, and where they are."""

import numpy as np

from lifesaver.engine.cells import Box, Cells, blank
from lifesaver.engine.hashlife import walking
from lifesaver.engine.hashlife.nodes import LEAF_LEVEL, NE, NW, SE, SW
from lifesaver.engine.hashlife.squares import LEAF_SIDE
from lifesaver.engine.hashlife.store import Store

EXACT_IN_A_FLOAT = 2**53


def population(store: Store, branch: int, known: dict[int, int]) -> int:
    """Exact, however large."""
    if branch not in known:
        estimate = store.count(branch)
        if estimate < EXACT_IN_A_FLOAT:
            return int(estimate)
        known[branch] = sum([population(store, quarter, known) for quarter in store.fields[branch, :4].tolist()])
    return known[branch]


def bounds(store: Store, root: int, level: int) -> Box:
    """The box around the cells of a branch that has some, measured from its corner."""
    left, leaves = _margin(store, root, level, [NW, SW], [NE, SE])
    columns = int(np.bitwise_or.reduce(store.lines[leaves], axis=None))
    left += (columns & -columns).bit_length() - 1

    right, leaves = _margin(store, root, level, [NE, SE], [NW, SW])
    right += LEAF_SIDE - int(store.lines[leaves].max()).bit_length()

    top, leaves = _margin(store, root, level, [NW, NE], [SW, SE])
    top += int(store.lines[leaves].any(axis=0).argmax())

    bottom, leaves = _margin(store, root, level, [SW, SE], [NW, NE])
    bottom += int(store.lines[leaves, ::-1].any(axis=0).argmax())
    return Box(left, top, (1 << level) - left - right, (1 << level) - top - bottom)


def _margin(store: Store, root: int, level: int, outer: list[int], inner: list[int]) -> tuple[int, list[int]]:
    """How far from one side the first leaves lie, and those leaves."""
    margin, nodes = 0, [root]
    while level > LEAF_LEVEL:
        level -= 1
        quarters = store.fields[nodes]
        found = set(quarters[:, outer].ravel().tolist()) - {0}
        if not found:
            found = set(quarters[:, inner].ravel().tolist()) - {0}
            margin += 1 << level
        nodes = list(found)
    return margin, nodes


def drawn(store: Store, root: int, root_level: int, box: Box, level: int, gain: int) -> Cells:
    """What `Universe.read` gives, for a branch that lies around the origin."""
    out = blank(box.width, box.height)
    if not out.size:
        return out
    if level:
        store.count(root)
    if level >= root_level:  # Each quarter of the root lies in a square of its own.
        for quarter, child in enumerate(store.fields[root, :4].tolist()):
            x, y = (quarter & 1) - 1 - box.left, (quarter >> 1) - 1 - box.top
            if 0 <= x < box.width and 0 <= y < box.height:
                is_leaf = root_level == LEAF_LEVEL + 1
                cells = int(np.bitwise_count(store.lines[child]).sum()) if is_leaf else population(store, child, {})
                out[y, x] = min(-(-255 * gain * cells >> 2 * level), 255)
        return out

    # The kernel's places are 64-bit numbers, so the larger branches are taken apart here.
    stack = np.empty(4 * 4 * 64, np.int64)
    half, share_of_a_cell = 1 << root_level - 1 - level, 255 * gain / 4**level
    pending = [(root, root_level, -half - box.left, -half - box.top)]
    while pending:
        node, node_level, left, top = pending.pop()
        side = 1 << node_level - level
        if not node or not Box(left, top, side, side).overlap(Box(0, 0, box.width, box.height)):
            continue
        if side < 2**60:
            arrays = store.words, store.fields, store.lines, store.floats, stack
            walking.draw(*arrays, node, node_level, left, top, level, share_of_a_cell, out, box.width, box.height)
            continue
        for quarter, child in enumerate(store.fields[node, :4].tolist()):
            pending.append((child, node_level - 1, left + (quarter & 1) * side // 2, top + (quarter >> 1) * side // 2))
    return out
