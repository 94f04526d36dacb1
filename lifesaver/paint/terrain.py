"""Fields of tint: which part of the palette each part of a board starts from."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from lifesaver.engine.cells import Box
from lifesaver.paint.kernels import FULL, Levels

Field = NDArray[np.floating[Any]]


def _levels(field: Field) -> Levels:
    return (np.clip(field, 0, 1) * FULL).astype(np.uint16)


def _folded(field: Field) -> Field:
    """Up from 0 to 1 and down again, so that a palette repeats without a seam."""
    return np.abs((field + 1) % 2 - 1)


def _axes(columns: int, rows: int) -> tuple[Field, Field]:
    return np.arange(columns, dtype=np.float32) + 0.5, np.arange(rows, dtype=np.float32)[:, None] + 0.5


def waves(random: np.random.Generator, columns: int, rows: int) -> Levels:
    """Broad winding bands that meet themselves across the edges of a torus."""
    x, y = _axes(columns, rows)
    x, y = x / columns, y / rows
    a, b, c = random.random(3).tolist()
    winding = 0.2 * np.sin(2 * np.pi * (y + a)) + 0.12 * np.sin(2 * np.pi * (2 * x + b))
    return _levels(_folded(2 * (x + c) + winding + 2 * y * int(random.integers(-1, 2))))


def rings(random: np.random.Generator, columns: int, rows: int, reach: float, squeeze: float = 1) -> Levels:
    """The palette from the middle out to `reach` cells, where a column is `squeeze` of a row wide."""
    x, y = _axes(columns, rows)
    distance = np.hypot((x - columns / 2) * squeeze, y - rows / 2)
    return _levels(_folded(distance / max(reach, 1) + int(random.integers(2))))


def sweep(random: np.random.Generator, columns: int, rows: int, box: Box) -> Levels:
    """The palette once across a box, a little aslant."""
    x, y = _axes(columns, rows)
    x, y = (x - box.left) / box.width - 0.5, (y - box.top) / box.height - 0.5
    along, across = (x, y) if box.width >= box.height else (y, x)
    slope = along * int(random.choice((-1, 1))) + across * random.uniform(-0.4, 0.4)
    return _levels(_folded(0.5 + slope))
