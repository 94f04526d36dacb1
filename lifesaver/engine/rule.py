"""Rules, and the ways in which people spell them."""

import re
from dataclasses import dataclass, replace
from enum import Enum

from lifesaver.errors import LifesaverError

Cell = tuple[int, int]


class Grid(Enum):
    """Which cells are neighbors. The value is the suffix of the rule string."""

    SQUARE = ""
    HEX = "H"
    CROSS = "V"

    @property
    def neighbors(self) -> tuple[Cell, ...]:
        """Offsets, clockwise from the top, with y growing downward."""
        return _NEIGHBORS[self]


_NEIGHBORS = {
    Grid.SQUARE: ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)),
    Grid.HEX: ((0, -1), (1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1)),
    Grid.CROSS: ((0, -1), (1, 0), (0, 1), (-1, 0)),
}


@dataclass(frozen=True)
class Rule:
    """The neighbor counts at which an empty cell is born and a live one survives."""

    birth: frozenset[int]
    survival: frozenset[int]
    grid: Grid = Grid.SQUARE
    states: int = 2  # With more, a cell that dies decays through them, as in Golly's Generations.

    def __post_init__(self) -> None:
        most = len(self.grid.neighbors)
        if 0 in self.birth:
            raise LifesaverError(f"unsupported rule {self}: birth on 0 neighbors would strobe the screen")
        if max(self.birth | self.survival, default=0) > most:
            raise LifesaverError(f"unsupported rule {self}: a cell on this grid has only {most} neighbors")
        if not 2 <= self.states <= 256:
            raise LifesaverError(f"unsupported rule {self}: a Generations rule has 2 to 256 states")

    def __str__(self) -> str:
        if self.states != 2:
            return f"{digits(self.survival)}/{digits(self.birth)}/{self.states}{self.grid.value}"
        return f"B{digits(self.birth)}/S{digits(self.survival)}{self.grid.value}"

    def numbers(self) -> tuple[int, int, int] | None:
        """The rule as (lonely, birth, crowd), if three numbers can say it."""
        if len(self.birth) != 1 or not self.survival:
            return None
        lonely, crowd = min(self.survival), max(self.survival)
        return (lonely, min(self.birth), crowd) if len(self.survival) == crowd - lonely + 1 else None

    def with_numbers(self, lonely: int | None = None, birth: int | None = None, crowd: int | None = None) -> "Rule":
        """This rule with those of the three classic numbers that are given."""
        survival = self.survival
        if lonely is not None or crowd is not None:
            most = len(self.grid.neighbors)
            lowest, highest = min(survival, default=0), max(survival, default=most)
            # One number alone moves one end, and leaves the gaps that the rule has between its ends.
            gaps = set(range(lowest, highest)) - survival if survival and None in (lonely, crowd) else set()
            lowest, highest = lowest if lonely is None else lonely, highest if crowd is None else crowd
            survival = frozenset(range(lowest, min(highest, most) + 1)) - gaps
        return replace(self, birth=self.birth if birth is None else frozenset({birth}), survival=survival)


@dataclass(frozen=True)
class Bounds:
    """The size and the edges of a board, as a rule's `:T` or `:P` suffix gives them."""

    width: int
    height: int
    wrap: bool

    def __str__(self) -> str:
        return f":{'T' if self.wrap else 'P'}{self.width},{self.height}"


CONWAY = Rule(frozenset({3}), frozenset({2, 3}))

NAMED_RULES = {
    "Life": "B3/S23",
    "HighLife": "B36/S23",
    "Day & Night": "B3678/S34678",
    "Maze": "B3/S12345",
    "Mazectric": "B3/S1234",
    "Coral": "B3/S45678",
    "Morley": "B368/S245",
    "2x2": "B36/S125",
    "34 Life": "B34/S34",
    "Diamoeba": "B35678/S5678",
    "Anneal": "B4678/S35678",
    "Seeds": "B2/S",
    "Replicator": "B1357/S1357",
    "Life without Death": "B3/S012345678",
    "Hexagonal Life": "B2/S34H",
    "Brian's Brain": "/2/3",
    "Star Wars": "345/2/4",
}

_SPELLINGS = (
    r"B(?P<birth>[0-9]*)[/_]?S(?P<survival>[0-9]*)",
    r"S(?P<survival>[0-9]*)[/_]?B(?P<birth>[0-9]*)",
    r"(?P<survival>[0-9]*)/(?P<birth>[0-9]*)",
)


def digits(counts: frozenset[int]) -> str:
    return "".join(map(str, sorted(counts)))


def _squeezed(text: str) -> str:
    return "".join(text.split()).upper()


_BY_NAME = {_squeezed(name): rule for name, rule in NAMED_RULES.items()} | {"CONWAY": "B3/S23"}


def parse_rule(text: str) -> Rule:
    """The rule that is spelled like B3/S23, B3S23, S23/B3, 23/3, 345/2/4 or Life."""
    spelled = _BY_NAME.get(_squeezed(text), _squeezed(text))
    for spelling in _SPELLINGS:
        if match := re.fullmatch(spelling + "(?:/[CG]?(?P<states>[0-9]{1,4}))?(?P<grid>[HV]?)", spelled):
            birth, survival = (frozenset(map(int, match[part])) for part in ("birth", "survival"))
            return Rule(birth, survival, Grid(match["grid"]), int(match["states"] or 2))
    raise LifesaverError(
        f"unsupported rule {text.strip()[:60]!r}: give birth and survival counts, as in B3/S23, B2/S34H or 345/2/4"
    )


def parse_bounded_rule(text: str) -> tuple[Rule, Bounds | None]:
    """A rule that may end in `:T30,20` for a torus or `:P30,20` for a bounded plane."""
    name, colon, suffix = text.partition(":")
    rule = parse_rule(name)
    if not colon:
        return rule, None
    match = re.fullmatch(r"([TP])([1-9][0-9]{0,11})(?:,([1-9][0-9]{0,11}))?", _squeezed(suffix))
    if not match:
        raise LifesaverError(
            f"unsupported rule {text.strip()[:60]!r}: the board must be a plain torus (:T30,20) "
            "or a bounded plane (:P30,20)"
        )
    return rule, Bounds(int(match[2]), int(match[3] or match[2]), wrap=match[1] == "T")
