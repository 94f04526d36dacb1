"""Fields of tint: which part of the palette each point of the plane starts from, from 0 to 1."""

from collections.abc import Callable

import numpy as np

from lifesaver.rules.lattice import Array, Point, Rect

Tints = Callable[[Array, Array], Array]


def _folded(field: Array) -> Array:
    """Up from 0 to 1 and down again, so that a palette repeats without a seam."""
    return np.asarray(np.abs(field - 2 * np.rint(field / 2)))


def even(x: Array, y: Array) -> Array:
    """The start of the palette everywhere."""
    return np.zeros_like(x + y)


def waves(random: np.random.Generator, rect: Rect) -> Tints:
    """Broad winding bands that meet themselves across the edges of `rect`."""
    phase_y, phase_x, start = random.random(3).tolist()
    slant = int(random.integers(-1, 2))

    def tints(x: Array, y: Array) -> Array:
        across, down = (x - rect.left) / rect.width, (y - rect.top) / rect.height
        winding = 0.2 * np.sin(2 * np.pi * (down + phase_y)) + 0.12 * np.sin(2 * np.pi * (2 * across + phase_x))
        return _folded(2 * (across + start) + winding + 2 * down * slant)

    return tints


def rings(random: np.random.Generator, center: Point, reach: float) -> Tints:
    """The palette from the center out to `reach` cells, and back again beyond."""
    start = int(random.integers(2))
    return lambda x, y: _folded(np.sqrt((x - center[0]) ** 2 + (y - center[1]) ** 2) / max(reach, 1) + start)


def sweep(random: np.random.Generator, rect: Rect) -> Tints:
    """The palette once along the longer side of `rect`, a little aslant."""
    direction, slant = int(random.choice((-1, 1))), random.uniform(-0.4, 0.4)

    def tints(x: Array, y: Array) -> Array:
        across, down = (x - rect.center[0]) / rect.width, (y - rect.center[1]) / rect.height
        along, aside = (across, down) if rect.width >= rect.height else (down, across)
        return _folded(0.5 + along * direction + aside * slant)

    return tints
