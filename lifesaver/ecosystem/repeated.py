"""A wrapped ecosystem, repeated like wallpaper, for a screen with more cells than one can afford."""

import numpy as np

from lifesaver.ecosystem.board import EcosystemBoard
from lifesaver.engine.cells import Box, Cells, blank
from lifesaver.engine.cells.sparse import SparseCells


class RepeatedBoard:
    def __init__(self, board: EcosystemBoard) -> None:
        self._board = board
        self._generation, self._states = board.generation, board.states()

    def read(self, box: Box, level: int = 0) -> Cells:
        if level:
            whole = Box(*(number << level for number in box))
            return SparseCells.of(self.read(whole), whole.left, whole.top).read(box, level)
        board = self._board
        if self._generation != board.generation:
            self._generation, self._states = board.generation, board.states()
        frame, shift = board.box, board.conditions.region.edge_shift
        cells = blank(box.width, box.height)
        x = box.left
        while x < box.right:
            laps, column = divmod(x - frame.left, frame.width)
            width = min(frame.width - column, box.right - x)
            rows = (np.arange(box.top, box.bottom) - frame.top - laps * shift) % frame.height
            cells[:, x - box.left : x - box.left + width] = self._states[rows, column : column + width]
            x += width
        return cells
