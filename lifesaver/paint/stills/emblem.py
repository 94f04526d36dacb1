"""Lifesaver's icon: a glider on a dark tile. It needs no kernel, so it is there at once."""

import numpy as np
from numpy.typing import NDArray

from lifesaver.paint.color.colors import gradient
from lifesaver.paint.forms import FORMS, shape_of, stamp
from lifesaver.rules.lattice import SQUARE

GLIDER = ((1, 0), (2, 1), (2, 2), (1, 2), (0, 2))
TILE_COLOR = (16, 18, 32)


def emblem(size: int) -> NDArray[np.uint8]:
    """Indexed [y, x], with red, green, blue and alpha."""
    cell = size // 4
    edge = (size - 3 * cell + 1) // 2
    y, x = abs(np.indices((size, size)) + 0.5 - size / 2) - 0.3 * size
    alpha = np.clip(0.2 * size + 0.5 - np.hypot(np.maximum(x, 0), np.maximum(y, 0)), 0, 1)
    colors = np.full((size, size, 3), TILE_COLOR, np.float64)
    cover = stamp(shape_of(FORMS["rounded"], SQUARE, cell, aligned=True), cell)[..., None]
    for (column, row), color in zip(GLIDER, gradient("aurora", np.linspace(0, 1, 5)), strict=True):
        spot = colors[edge + row * cell :, edge + column * cell :][:cell, :cell]
        spot += (color - spot) * cover
    return np.dstack([colors, 255 * alpha]).round().astype(np.uint8)
