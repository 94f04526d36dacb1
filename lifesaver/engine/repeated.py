"""A wrapped board, repeated like wallpaper, so that no camera can find its edge."""

from collections.abc import Callable

from lifesaver.engine.cells import Box, Cells, blank
from lifesaver.engine.cells.sparse import SparseCells
from lifesaver.engine.universe import Board


class Repeated:
    def __init__(
        self, board: Board, tile: Box | None = None, shift: int = 0, states: Callable[[], Cells] | None = None
    ) -> None:
        """The board's `states` lie at `tile`, if not at its own box. Each copy to the right is `shift` rows lower."""
        self._board, self._tile, self._shift = board, tile or board.box, shift
        self._read_states = states or (lambda: board.read(board.box))
        self._generation, self._states = board.generation, self._read_states()

    def _next_states(self, generations: int) -> Cells:
        return self._read_states()

    def read(self, box: Box, level: int = 0) -> Cells:
        if level:
            whole = Box(*(number << level for number in box))
            return SparseCells.of(self.read(whole), whole.left, whole.top).read(box, level)
        tile, generation = self._tile, self._board.generation
        if generation != self._generation:
            self._generation, self._states = generation, self._next_states(generation - self._generation)
        cells = blank(box.width, box.height)
        x = box.left
        while x < box.right:
            laps, column = divmod(x - tile.left, tile.width)
            width = min(tile.width - column, box.right - x)
            first_row = (box.top - tile.top - laps * self._shift) % tile.height
            strip, part = cells[:, x - box.left : x - box.left + width], self._states[:, column : column + width]
            for y in range(-first_row, box.height, tile.height):
                strip[max(y, 0) : y + tile.height] = part[max(-y, 0) : box.height - y]
            x += width
        return cells
