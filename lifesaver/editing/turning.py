"""Turning and mirroring cells."""

from collections.abc import Callable

import numpy as np

from lifesaver.engine.cells import Ints
from lifesaver.engine.cells.sparse import SparseCells
from lifesaver.rules.lattice import Lattice

Motion = Callable[[Lattice, Ints, Ints], tuple[Ints, Ints]]


def clockwise(lattice: Lattice, x: Ints, y: Ints) -> tuple[Ints, Ints]:
    return lattice.turned(x, y)


def counterclockwise(lattice: Lattice, x: Ints, y: Ints) -> tuple[Ints, Ints]:
    for _ in range(lattice.turns - 1):
        x, y = lattice.turned(x, y)
    return x, y


def left_for_right(lattice: Lattice, x: Ints, y: Ints) -> tuple[Ints, Ints]:
    return lattice.mirrored(x, y)


def top_for_bottom(lattice: Lattice, x: Ints, y: Ints) -> tuple[Ints, Ints]:
    return lattice.mirrored(-x, -y)


def transformed(cells: SparseCells, motion: Motion, lattice: Lattice) -> SparseCells:
    """About the cell (0, 0)."""
    return cells.transformed(np.array(motion(lattice, np.array([1, 0]), np.array([0, 1]))))
