"""Cells as a plain array, one byte each and indexed [y, x]: the form in which they travel between parts."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lifesaver.errors import LifesaverError

Cells = NDArray[np.uint8]
Ints = NDArray[np.int64]

MAX_CELLS = 2**28


class Box(NamedTuple):
    """A rectangle of cells or of pixels."""

    left: int
    top: int
    width: int
    height: int

    @property
    def right(self) -> int:
        return self.left + self.width

    @property
    def bottom(self) -> int:
        return self.top + self.height

    @property
    def area(self) -> int:
        return self.width * self.height

    @property
    def slices(self) -> tuple[slice, slice]:
        return slice(self.top, self.bottom), slice(self.left, self.right)

    def moved(self, dx: int, dy: int) -> "Box":
        return Box(self.left + dx, self.top + dy, self.width, self.height)

    def grown(self, margin: int) -> "Box":
        return Box(self.left - margin, self.top - margin, self.width + 2 * margin, self.height + 2 * margin)

    def squares(self, level: int) -> "Box":
        """The squares of 2^level cells a side that cover it."""
        left, top = self.left >> level, self.top >> level
        return Box(left, top, (self.right - 1 >> level) + 1 - left, (self.bottom - 1 >> level) + 1 - top)

    def overlap(self, other: "Box") -> "Box | None":
        left, top = max(self.left, other.left), max(self.top, other.top)
        right, bottom = min(self.right, other.right), min(self.bottom, other.bottom)
        return Box(left, top, right - left, bottom - top) if left < right and top < bottom else None

    def holds(self, other: "Box") -> bool:
        return self.union(other) == self

    def union(self, other: "Box") -> "Box":
        left, top = min(self.left, other.left), min(self.top, other.top)
        return Box(left, top, max(self.right, other.right) - left, max(self.bottom, other.bottom) - top)


def check_size(width: int, height: int) -> None:
    if width * height > MAX_CELLS:
        raise LifesaverError(f"a size of {width:,}×{height:,} is past the board limit of 2^28 cells")


def blank(width: int, height: int) -> Cells:
    check_size(width, height)
    return np.zeros((height, width), np.uint8)


def cropped(cells: Cells, place: Box, box: Box) -> Cells:
    """What lies in `box`, of cells that lie at `place`."""
    result = blank(box.width, box.height)
    if shared := place.overlap(box):
        result[shared.moved(-box.left, -box.top).slices] = cells[shared.moved(-place.left, -place.top).slices]
    return result


def bounding_box(cells: Cells) -> Box | None:
    """The smallest box around the live cells."""
    rows, columns = np.any(cells, axis=1), np.any(cells, axis=0)
    if not rows.any():
        return None
    left, top = int(columns.argmax()), int(rows.argmax())
    return Box(left, top, len(columns) - int(columns[::-1].argmax()) - left, len(rows) - int(rows[::-1].argmax()) - top)


def scatter(random: np.random.Generator, width: int, height: int, count: int) -> Cells:
    """Exactly `count` live cells at random places, or all cells if there are fewer."""
    cells = blank(width, height)
    flat = cells.reshape(-1)
    count = min(count, flat.size)
    # Come close by chance, then put right the difference: shuffling millions of cells would stall a frame.
    flat[:] = random.integers(0, 65535, flat.size, np.uint16) < 65535 * count // flat.size
    surplus = int(np.count_nonzero(flat)) - count
    candidates = np.flatnonzero(flat == (surplus > 0))
    flat[random.choice(candidates, abs(surplus), replace=False)] ^= 1
    return cells
