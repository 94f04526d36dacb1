"""A board of fixed size: its cells, their ages, and the step from one generation to the next."""

from typing import Protocol

import numpy as np

from lifesaver.engine import kernels
from lifesaver.engine.cells import Box, Cells, bounding_box, check_size
from lifesaver.engine.kernels import Words
from lifesaver.engine.rule import Rule

WORD_BITS = 64


class Evolving(Protocol):
    """What it takes to run a board and to judge how it is doing."""

    width: int
    height: int
    generation: int

    @property
    def population(self) -> int: ...
    @property
    def changes(self) -> int: ...
    def step(self, generations: int = 1) -> None: ...
    def snapshot(self) -> Words: ...
    def differences(self, snapshot: Words) -> int: ...
    def fingerprint(self) -> int: ...
    def age_census(self) -> tuple[int, ...]: ...


class AnyBoard(Evolving, Protocol):
    """A board that runs a rule: this module's, or the one for Generations rules."""

    rule: Rule

    def confine(self, territory: Cells) -> None: ...
    def place(self, cells: Cells, left: int = 0, top: int = 0) -> None: ...
    def cells(self, box: Box | None = None) -> Cells: ...
    def live_box(self) -> Box | None: ...
    def reframed(self, frame: Box) -> "AnyBoard": ...


class Board:
    def __init__(self, width: int, height: int, rule: Rule, *, wrap: bool, max_age: int = 0) -> None:
        check_size(width, height)
        self.width, self.height, self.rule = width, height, rule
        self.wrap, self.max_age = wrap, max_age
        self.generation = 0
        self._stride = (width + 2 + WORD_BITS - 1) // WORD_BITS  # Two bits of halo to a row.
        self._size = ((2 * kernels.LEAD + (height + 2) * self._stride) // kernels.LINE + 1) * kernels.LINE
        self._before, self._cells, self._spare, self._territory = _planes(4, self._size)
        self._ages = _planes(kernels.age_planes(max_age), self._size)
        [self._carry] = _planes(1, kernels.CHUNK)
        self._rows(self._territory)[:] = self._packed(np.ones((1, width), np.uint8), 0)
        self._terms = kernels.rule_terms(rule.birth, rule.survival)

    @property
    def box(self) -> Box:
        return Box(0, 0, self.width, self.height)

    def _rows(self, plane: Words) -> Words:
        first = kernels.LEAD + self._stride
        return plane[first : first + self.height * self._stride].reshape(self.height, self._stride)

    def _packed(self, cells: Cells, left: int) -> Words:
        """Whole rows of words that hold `cells` from column `left` on."""
        packed = np.packbits(np.pad(cells, ((0, 0), (left % 8, 0))), axis=1, bitorder="little")
        rows = np.zeros((len(cells), self._stride * 8), np.uint8)
        rows[:, left // 8 : left // 8 + packed.shape[1]] = packed
        return rows.view(np.uint64)

    def confine(self, territory: Cells) -> None:
        """Keep every cell dead where `territory`, an array as large as the board, is zero."""
        self._rows(self._territory)[:] = self._packed(territory, 0)
        self._cells &= self._territory
        self._before &= self._territory

    def place(self, cells: Cells, left: int = 0, top: int = 0) -> None:
        """Bring `cells` to life, as far as they lie on the board. That stirs nothing and ages no one."""
        target = Box(left, top, cells.shape[1], cells.shape[0]).overlap(self.box)
        if target is None:
            return
        rows = slice(target.top, target.bottom)
        born = self._packed(cells[target.moved(-left, -top).slices], target.left)
        born &= self._rows(self._territory)[rows] & ~self._rows(self._cells)[rows]
        self._rows(self._cells)[rows] |= born
        self._rows(self._before)[rows] |= born

    def cells(self, box: Box | None = None) -> Cells:
        """The cells in a box that lies on the board, or all of them."""
        box = box or self.box
        packed = self._rows(self._cells).view(np.uint8)[box.top : box.bottom, box.left // 8 :]
        skip = box.left % 8
        return np.unpackbits(packed, axis=1, count=skip + box.width, bitorder="little")[:, skip:]

    def step(self, generations: int = 1) -> None:
        planes = self._before, self._cells, self._spare
        kernels.advance(
            *planes, self._ages, self._carry, self._territory,
            self.width, self.height, self._stride, self._size, self.wrap,
            self._terms, len(self.rule.grid.neighbors), self.max_age, generations,
        )  # fmt: skip
        self._before, self._cells, self._spare = (planes[(generations + i) % 3] for i in range(3))
        self.generation += generations

    def snapshot(self) -> Words:
        """The cells in packed form, to be compared with later ones by `differences`."""
        return np.asarray(self._cells & self._territory)

    @property
    def population(self) -> int:
        return _count(self.snapshot())

    def differences(self, snapshot: Words) -> int:
        return _count(self.snapshot() ^ snapshot)

    @property
    def changes(self) -> int:
        """How many cells were born or died in the last step."""
        return self.differences(self._before & self._territory)

    def age_census(self) -> tuple[int, ...]:
        """Numbers that follow the cells' ages and do not depend on where those cells are."""
        return tuple(np.bitwise_count(self._ages).sum(axis=1).tolist())

    def fingerprint(self) -> int:
        """A hash of all that decides the board's future: with aging, that is more than its cells."""
        planes = [self._cells, self._before, *self._ages] if self.max_age else [self._cells]
        total = 0
        for plane in planes:
            total = kernels.fingerprint(plane, self._territory, self._size, total)
        return total

    def live_box(self) -> Box | None:
        """The smallest box around the live cells."""
        words = self._rows(self.snapshot())
        rows = np.flatnonzero(words.any(axis=1))
        columns = np.unpackbits(np.bitwise_or.reduce(words).view(np.uint8), bitorder="little")
        across = bounding_box(columns[None])
        return across and Box(across.left, int(rows[0]), across.width, int(rows[-1] - rows[0]) + 1)

    def reframed(self, frame: Box) -> "Board":
        """The same life on a board that covers `frame`, whose left edge must lie on a whole word."""
        board = Board(frame.width, frame.height, self.rule, wrap=self.wrap, max_age=self.max_age)
        board.generation = self.generation
        old, new = Box(0, 0, self._stride, self.height), Box(0, 0, board._stride, board.height)
        dx, dy = frame.left // WORD_BITS, frame.top
        if kept := old.overlap(new.moved(dx, dy)):
            sources, targets = ((b._before, b._cells, *b._ages) for b in (self, board))
            for source, target in zip(sources, targets, strict=True):
                board._rows(target)[kept.moved(-dx, -dy).slices] = self._rows(source)[kept.slices]
        return board


def _planes(count: int, size: int) -> Words:
    """Zeros that begin on a cache line."""
    words = np.zeros(count * size + kernels.LINE, np.uint64)
    skip = -(words.ctypes.data // words.itemsize) % kernels.LINE
    return words[skip : skip + count * size].reshape(count, size)


def _count(words: Words) -> int:
    return int(np.bitwise_count(words).sum())
