"""How a rule's states look, in terms that suit any palette."""

from enum import Enum, auto
from typing import NamedTuple


class Role(Enum):
    ACTIVE = auto()  # What moves, such as a signal or an ant.
    STRUCTURE = auto()  # What it moves along or builds, such as a wire.
    MARK = auto()  # A trace or a label, which does nothing.


class OwnState(NamedTuple):
    role: Role = Role.ACTIVE
    color: tuple[int, int, int] | None = None  # Without one, the palette gives it.


class StateColors(NamedTuple):
    """One of the two has an entry for each state from 1 up."""

    decay: tuple[float, ...] = ()  # How far gone each is: 0 for a live cell, and rising toward 1.
    own: tuple[OwnState, ...] = ()

    @property
    def decays(self) -> bool:
        return any(self.decay)
