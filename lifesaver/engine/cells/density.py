"""Counting cells by squares, for a view that is zoomed out."""

from typing import NamedTuple

import numpy as np

from lifesaver.engine.cells import Box, Cells, Ints, check_size


class Squares(NamedTuple):
    """How the squares of a view lie over some cells, in numbers that fit 64 bits at any level.

    The cell that is (x, y) from the corner of `cells` counts in `counts[(y + skip_y) >> level, (x + skip_x) >> level]`.
    """

    cells: Box
    counts: Ints
    level: int
    skip_x: int
    skip_y: int


class Density:
    """The counts for a box of squares that are 2^level cells a side."""

    def __init__(self, box: Box, level: int) -> None:
        check_size(box.width, box.height)
        self._box, self._level = box, level
        self._parts: list[tuple[Box, Ints]] = []

    def part_over(self, area: Box) -> Squares | None:
        """The part of the view that covers `area`, for the caller to add to."""
        level = self._level
        cells = area.overlap(Box(*(number << level for number in self._box)))
        if cells is None:
            return None
        part = cells.squares(level)
        counts = np.zeros((part.height, part.width), np.int64)
        self._parts.append((part, counts))
        # Squares larger than the area cut it at most once each way, so smaller ones can stand for them.
        small_level = min(level, max(cells.width, cells.height).bit_length())
        side, small_side = 1 << level, 1 << small_level
        skip_x = max(small_side - (side - cells.left % side), 0)
        skip_y = max(small_side - (side - cells.top % side), 0)
        return Squares(cells, counts, small_level, skip_x, skip_y)

    def shares(self, gain: int = 1) -> Cells:
        """How full each square is, from 0 to 255 and rounded up."""
        box = self._box
        if len(self._parts) == 1 and self._parts[0][0] == box:
            total = self._parts[0][1]
        else:
            total = np.zeros((box.height, box.width), np.int64)
            for part, counts in self._parts:
                total[part.moved(-box.left, -box.top).slices] += counts
        scale = max(255 * gain / 4**self._level, 1e-40)
        return np.asarray(np.minimum(np.ceil(total * scale), 255), np.uint8)
