"""What a layer that is seen at a slant has beyond a flat one."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lifesaver.engine.cells import Box
from lifesaver.paint.depth.view import View
from lifesaver.paint.forms import Form
from lifesaver.rules.lattice import Point

Places = NDArray[np.int16]

PALETTE_STOPS = 8
FLOOR_HEIGHT = 0.62  # Of a generation in the towers, in cells.


@dataclass(frozen=True)
class Solids:
    """The cells that are lit, or were lately."""

    places: Places = field(compare=False)  # A column and a row for each.
    revision: int  # That of the records.


@dataclass(frozen=True)
class Towers:
    """A block is its column and its row in `box`, the generation of its birth, and that of its death."""

    living: Places = field(compare=False)
    ended: Places = field(compare=False)  # A ring that is filled backward, so that the top ones are drawn first.
    ended_count: int  # Of all time.
    box: Box
    generation: int
    phase: float  # How far the top one has risen,
    speed: float  # and how fast, in generations a second.
    height: float  # For how many generations back all blocks are there.
    light: float  # Up to 1. A crowded city is dimmed.


class Slant(NamedTuple):
    view: View
    drift: tuple[float, ...]  # How the view's numbers change in a second.
    form: Form
    palette: str
    solids: Solids | None = None
    towers: Towers | None = None
    tower_corner: Point = (0, 0)  # That of their box, from the corner of the records.
