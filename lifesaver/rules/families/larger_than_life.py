"""Larger than Life, such as R5,C0,M1,S34..58,B34..45,NM: birth and survival by the count in a wide neighborhood."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, NamedTuple

import numpy as np

from lifesaver.engine.bitboard.steppers import Limits, RangeStepper
from lifesaver.engine.cells import Cells
from lifesaver.engine.topology import Topology
from lifesaver.engine.universe import Board
from lifesaver.rules.families.bit_planes import BitPlaneRule
from lifesaver.rules.families.notation import birth_and_survival_sentence
from lifesaver.rules.neighborhood import Neighborhood
from lifesaver.rules.rule import RuleError

LONGEST_RANGE = 500


class WideShape(NamedTuple):
    name: str
    holds: Callable[[Any, Any, int], Any]  # From the offsets in x and in y, and the range.
    nearest: Neighborhood = Neighborhood.MOORE  # Which says on what lattice it is drawn.


SHAPES = {
    "M": WideShape("square", lambda x, y, r: np.maximum(abs(x), abs(y)) <= r),
    "N": WideShape("diamond", lambda x, y, r: abs(x) + abs(y) <= r),
    "C": WideShape("circle", lambda x, y, r: x * x + y * y <= r * r + r),
    "2": WideShape("circle", lambda x, y, r: x * x + y * y <= r * r),
    "+": WideShape("cross", lambda x, y, r: x * y == 0),
    "X": WideShape("saltire", lambda x, y, r: abs(x) == abs(y)),
    "*": WideShape("star", lambda x, y, r: (abs(x) == abs(y)) | (x * y == 0)),
    "#": WideShape("hash", lambda x, y, r: (abs(x) == 1) | (abs(y) == 1)),
    "B": WideShape("checkerboard", lambda x, y, r: (x + y) % 2 == 1),
    "D": WideShape("checkerboard", lambda x, y, r: (x + y) % 2 == 0),
    "H": WideShape("hexagon", lambda x, y, r: abs(x - y) <= r, Neighborhood.HEXAGONAL),
    "A": WideShape("snowflake", lambda x, y, r: (x == y) | (x * y == 0), Neighborhood.HEXAGONAL),
    "3": WideShape("tripod", lambda x, y, r: np.where(x + y > 0, x == y, x * y == 0), Neighborhood.HEXAGONAL),
}


@dataclass(frozen=True)
class LargerThanLife(BitPlaneRule):
    family: ClassVar[str] = "Larger than Life"

    birth: Limits
    survival: Limits
    reach: int = 1
    states: int = 2
    counts_itself: bool = False
    shape: str = "M"

    def __post_init__(self) -> None:
        if not 1 <= self.reach <= LONGEST_RANGE:
            raise RuleError(self, f"the range R is 1 to {LONGEST_RANGE}, not {self.reach}")
        self.check_states()
        if self.shape not in SHAPES:
            raise RuleError(self, f"the neighborhood N{self.shape[:20]} is none of N{', N'.join(SHAPES)}")
        size = self._neighbor_count + 1
        for letter, limits in ("S", self.survival), ("B", self.birth):
            for lowest, highest in limits:
                if lowest > highest:
                    raise RuleError(self, f"the limits {letter}{lowest}..{highest} are the wrong way round")
                if highest > size:
                    raise RuleError(self, f"{letter} counts {highest:,}, and the neighborhood has only {size:,} cells")

    def __str__(self) -> str:
        start = f"R{self.reach},C{self.states if self.states > 2 else 0}"
        if len(self.birth) == len(self.survival) == 1:
            survival, birth = ("{}..{}".format(*limits[0]) for limits in (self.survival, self.birth))
            return f"{start},M{int(self.counts_itself)},S{survival},B{birth},N{self.shape}"
        survival, birth = (",".join(_spans(limits, "-")) for limits in (self.survival, self.birth))
        return f"{start}{',M1' if self.counts_itself else ''},S{survival},B{birth},N{self.shape}"

    @property
    def neighborhood(self) -> Neighborhood:
        return SHAPES[self.shape].nearest

    @property
    def description(self) -> str:
        cells = self._neighbor_count + self.counts_itself
        sentence = birth_and_survival_sentence(
            _spans(self.birth, " to "), _spans(self.survival, " to "), f"the {cells:,} cells around it"
        )
        itself = ", and include the cell itself" if self.counts_itself else ""
        return (
            f"{sentence} Those lie in a {SHAPES[self.shape].name} of range {self.reach}{itself}." + self.decay_sentence
        )

    def _mask(self) -> Cells:
        """The neighborhood, with the cell itself."""
        offsets = np.arange(-self.reach, self.reach + 1)
        mask = np.asarray(SHAPES[self.shape].holds(offsets, offsets[:, None], self.reach), np.uint8)
        mask[self.reach, self.reach] = 1
        return mask

    @cached_property
    def _neighbor_count(self) -> int:
        return int(np.count_nonzero(self._mask())) - 1

    def steppers(self) -> tuple[RangeStepper]:
        """A stepper always counts the cell itself, which adds 1 for a live cell and nothing for any other."""
        extra = 0 if self.counts_itself else 1
        survival = tuple((lowest + extra, highest + extra) for lowest, highest in self.survival)
        return (RangeStepper(self._mask(), self.birth, survival),)

    def alive_next(self, alive: Cells, phase: int) -> Cells:
        return self.steppers()[0].alive_next(alive)

    def fitted(self, topology: Topology | None) -> Topology | None:
        """Golly makes each side at least twice the range, an endless one too."""
        least = 2 * self.reach
        return topology and topology.resized(max(topology.width, least), max(topology.height, least))

    def universe(
        self, topology: Topology | None = None, max_age: int = 0, first_generation: int = 0, usable: Cells | None = None
    ) -> Board:
        if any(lowest == 0 for lowest, _ in self.birth) and not (topology and topology.finite):
            raise RuleError(self, "birth on 0 neighbors would fill the plane; give a bounded board, as in :T200,200")
        return super().universe(topology, max_age, first_generation, usable)


NAMED = {
    "Bosco's Rule": "R5,C0,M1,S34..58,B34..45,NM",
    "Bugsmovie": "R10,C0,M1,S123..212,B123..170,NM",
    "Globe": "R8,C0,M0,S163..223,B74..252,NM",
    "Majority": "R4,C0,M1,S41..81,B41..81,NM",
    "Waffle": "R7,C0,M1,S100..200,B75..170,NM",
    "Modern Art": "R10,C255,M1,S2..3,B3..3,NM",
}

_NUMBER = "[0-9]{1,9}"
_SPAN = rf"{_NUMBER}(?:(?:\.\.|-){_NUMBER})?"
_SPANS = f"(?:{_SPAN}(?:,{_SPAN})*)?"
_CATAGOLUE = "(?:g#)?r#b#t#s#t#".replace("#", f"({_NUMBER})")  # Evans's five numbers, after the states.
# In their order: the letter, what follows it, and how it reads. Golly 4 leaves out M and N where they are M0 and NM.
_FIELDS = (
    ("R", _NUMBER, "R5"),
    ("C", _NUMBER, "C0"),
    ("M", "[01]", "M0 or M1"),
    ("S", _SPANS, "S34..58"),
    ("B", _SPANS, "B34..45"),
    ("N", ".+", "NM"),
)


def _spans(limits: Limits, dash: str) -> list[str]:
    return [str(lowest) if lowest == highest else f"{lowest}{dash}{highest}" for lowest, highest in limits]


def _limits(spans: str) -> Limits:
    ends = [re.findall("[0-9]+", span) for span in spans.split(",") if span]
    return tuple((int(numbers[0]), int(numbers[-1])) for numbers in ends)


def _fields(text: str) -> dict[str, str]:
    fields = {"M": "0", "N": "M"}
    parts = re.split(",(?![0-9])", text.upper())
    for letter, value, example in _FIELDS:
        if letter in fields and not (parts and parts[0].startswith(letter)):
            continue
        if not parts:
            raise RuleError(text, f"it ends where a part like {example} should follow")
        part = parts.pop(0)
        if not re.fullmatch(letter + value, part):
            raise RuleError(text, f"{part[:30]!r} stands where a part like {example} should")
        fields[letter] = part[1:]
    if parts:
        raise RuleError(text, f"{parts[0][:30]!r} follows the end of the rule")
    return fields


def parse(text: str) -> LargerThanLife | None:
    if re.fullmatch(",".join([_NUMBER] * 5), text):  # Kellie Evans's notation.
        reach, *limits = map(int, text.split(","))
        return LargerThanLife(((limits[0], limits[1]),), ((limits[2], limits[3]),), reach, counts_itself=True)
    if found := re.fullmatch(_CATAGOLUE, text, re.IGNORECASE):
        states, reach, *limits = map(int, found.groups("2"))
        return LargerThanLife(((limits[0], limits[1]),), ((limits[2], limits[3]),), reach, states, counts_itself=True)
    if not re.match("[Rr][0-9]+(,|$)", text):
        return None
    fields = _fields(text)
    birth, survival = _limits(fields["B"]), _limits(fields["S"])
    states = max(int(fields["C"]), 2)
    return LargerThanLife(birth, survival, int(fields["R"]), states, fields["M"] == "1", fields["N"])
