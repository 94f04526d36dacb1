"""Symmetries of a screenful of cells about its middle. Life keeps any symmetry that its grid has."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lifesaver.rules.lattice import HEXAGONAL, SQUARE

Picture = NDArray[Any]
Symmetry = Callable[[Picture], list[Picture]]  # All images of a picture, itself included.


def asymmetric(picture: Picture) -> list[Picture]:
    return [picture]


def half_turn(picture: Picture) -> list[Picture]:
    return [picture, picture[::-1, ::-1]]


def mirror(picture: Picture) -> list[Picture]:
    return [picture, picture[:, ::-1]]


def two_mirrors(picture: Picture) -> list[Picture]:
    return [*half_turn(picture), *half_turn(picture[:, ::-1])]


def quarter_turn(square: Picture) -> list[Picture]:
    return [np.rot90(square, turns) for turns in range(4)]


def kaleidoscope(square: Picture) -> list[Picture]:
    return [*quarter_turn(square), *quarter_turn(square.T)]


def sixth_turn(square: Picture) -> list[Picture]:
    """For hexagons in board coordinates, on a square with an odd side that is empty outside its hexagon."""
    side = len(square)
    y, x = np.indices(square.shape) - side // 2
    images = []
    for _ in range(6):
        images.append(square[(y + side // 2) % side, (x + side // 2) % side])
        x, y = x - y, x
    return images


def snowflake(square: Picture) -> list[Picture]:
    return [*sixth_turn(square), *sixth_turn(square.T)]


class Symmetries(NamedTuple):
    """Those of a lattice: for a round patch, for a whole rectangular world if it has any, and for small bursts."""

    mirrored_disc: Symmetry
    turned_disc: Symmetry
    mirrored_world: Symmetry | None
    turned_world: Symmetry | None
    of_bursts: tuple[Symmetry, ...]


SYMMETRIES = {
    SQUARE: Symmetries(kaleidoscope, quarter_turn, two_mirrors, half_turn, (kaleidoscope, mirror)),
    HEXAGONAL: Symmetries(snowflake, sixth_turn, None, None, (snowflake, sixth_turn)),
}


def random_cells(random: np.random.Generator, shape: tuple[int, int], share: float, symmetry: Symmetry) -> Picture:
    """Each cell alive with the chance `share`, and alike in all its images."""
    noise = random.integers(0, 2**16, shape, np.uint16)
    # The sum wraps round, so it is as evenly spread as the noise, and the same for every image.
    return np.asarray(sum(symmetry(noise), np.uint16(0)) < share * 2**16, np.uint8)
