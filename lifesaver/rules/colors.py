"""How a rule's states look, in terms that suit any palette."""

from enum import Enum, auto
from typing import NamedTuple


class Role(Enum):
    SPARK = auto()  # The very front of what moves, such as an electron's head or an ant.
    ACTIVE = auto()  # What moves.
    GROUND = auto()  # What it paints over a wide area.
    STRUCTURE = auto()  # What it moves along or builds, such as a wire.
    MARK = auto()  # A trace or a label, which does nothing.


class OwnState(NamedTuple):
    role: Role = Role.ACTIVE
    color: tuple[int, int, int] | None = None  # Without one, the palette gives it.
    name: str = ""
    hue: float | None = None  # Its place in the palette, from 0 to 1. Without one, the states are spread evenly.
    warmth: float = 0  # How far it is from the look of its role toward that of what moves.


class StateColors(NamedTuple):
    """One of the first two has an entry for each state from 1 up."""

    decay: tuple[float, ...] = ()  # How far gone each is: 0 for a live cell, and rising toward 1.
    own: tuple[OwnState, ...] = ()
    drift: float = 0  # The share of the palette that goes by where a cell is, and not by its own state.

    @property
    def decays(self) -> bool:
        return any(self.decay)
