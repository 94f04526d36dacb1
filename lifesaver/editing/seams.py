"""Putting together the objects that lie across the joined edges of a board."""

from collections import deque

import numpy as np

from lifesaver.engine.cells.sparse import SparseCells
from lifesaver.engine.topology import Topology

MOST_CELLS = 5000
REACH = 4  # Cells this close are taken for parts of one object.

_NEAR = [(dx, dy) for dx in range(-REACH, REACH + 1) for dy in range(-REACH, REACH + 1)]
_DX, _DY = np.array(sorted(_NEAR, key=lambda step: step[0] ** 2 + step[1] ** 2)).T


def unfolded(cells: SparseCells, topology: Topology) -> SparseCells:
    """The cells on a plane, each beside its neighbors from across a seam. Too many stay as they are."""
    if not topology.wraps or cells.population > MOST_CELLS:
        return cells
    x, y, states = (column.tolist() for column in cells.points())
    waiting = dict(zip(zip(x, y, strict=True), states, strict=True))
    placed = {}
    while waiting:
        first, state = waiting.popitem()
        placed[first], frontier = state, deque([first])
        while frontier:
            from_x, from_y = frontier.popleft()
            near_x, near_y = from_x + _DX, from_y + _DY
            columns = (column.tolist() for column in (near_x, near_y, *topology.wrapped(near_x, near_y)))
            for plane_x, plane_y, board_x, board_y, exists in zip(*columns, strict=True):
                if exists and (board_x, board_y) in waiting:
                    placed[plane_x, plane_y] = waiting.pop((board_x, board_y))
                    frontier.append((plane_x, plane_y))
    return SparseCells.of_points([x for x, _ in placed], [y for _, y in placed], list(placed.values()))


def folds_into(plane: SparseCells, board: SparseCells, topology: Topology) -> bool:
    """Whether the cells of a plane, laid on the board, are just the board's."""
    if plane.population != board.population:
        return False
    x, y, states = plane.points()
    x, y, exists = topology.wrapped(x, y)
    return bool(exists.all()) and SparseCells.of_points(x, y, states).same_as(board)
