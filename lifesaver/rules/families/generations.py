"""Generations rules, such as 345/2/4: a rule of the nine cells, under which a cell that dies fades away."""

import re
from dataclasses import dataclass
from typing import ClassVar

from lifesaver.engine.bitboard.steppers import Stepper
from lifesaver.engine.cells import Cells
from lifesaver.rules.families import isotropic, life_like, map_rule
from lifesaver.rules.families.bit_planes import BitPlaneRule
from lifesaver.rules.families.nine_cells import NineCellRule
from lifesaver.rules.neighborhood import Neighborhood
from lifesaver.rules.rule import Rule, RuleError


@dataclass(frozen=True)
class Generations(BitPlaneRule):
    family: ClassVar[str] = "Generations"

    base: NineCellRule
    states: int = 3

    def __post_init__(self) -> None:
        self.check_states()
        if self.base.table[0]:
            raise RuleError(self, "birth on 0 neighbors needs a rule of two states")

    def __str__(self) -> str:
        return self.base.spelled_with(self.states)

    @property
    def description(self) -> str:
        return self.base.description + self.decay_sentence

    @property
    def neighborhood(self) -> Neighborhood:
        return self.base.neighborhood

    def steppers(self) -> tuple[Stepper, ...]:
        return self.base.steppers()

    def alive_next(self, alive: Cells, phase: int) -> Cells:
        return self.base.alive_next(alive, phase)


NAMED = {
    "Brian's Brain": "/2/3",
    "Star Wars": "345/2/4",
    "Banners": "2367/3457/5",
    "Bloomerang": "234/34678/24",
    "Caterpillars": "124567/378/4",
    "Fireworks": "2/13/21",
    "Frogs": "12/34/3",
    "Lava": "12345/45678/8",
    "BelZhab": "23/23/8",
    "Faders": "2/2/25",
    "Prairie on Fire": "345/34/6",
    "SediMental": "45678/25678/4",
    "Spirals": "2/234/5",
    "Worms": "3467/25/6",
    "Sticks": "3456/2/6",
    "Transers": "345/26/5",
    "Xtasy": "1456/2356/16",
}

_STATES = "(?P<states>[0-9]{1,9})"
_MAP_LETTERS = "|".join(f"[^=]{{{length}}}" for length in map_rule.NEIGHBORHOOD_BY_LENGTH)
_SPELLINGS = (
    rf"(?P<base>map(?:{_MAP_LETTERS})(?:==)?)/{_STATES}(?P<suffix>)",
    rf"(?P<base>(?!map)(?:[^/_]*[/_][^/_]*|b[^/_s]*s[^/_]*|s[^/_b]*b[^/_]*))[/_][cg]?{_STATES}(?P<suffix>[hv]?)",
    rf"g{_STATES}(?P<base>b.*)(?P<suffix>)",  # As Catagolue spells it.
)


def decaying(base: NineCellRule, states: int) -> Rule:
    return base if states == 2 else Generations(base, states)


def _parts(text: str) -> tuple[NineCellRule | None, int] | None:
    for spelling in _SPELLINGS:
        if found := re.fullmatch(spelling, text, re.IGNORECASE):
            spelled = found["base"] + found["suffix"]
            base = life_like.parse(spelled) or isotropic.parse(spelled) or map_rule.parse_in_reading_order(spelled)
            return base, int(found["states"])
    return None


def parse(text: str) -> Rule | None:
    base, states = _parts(text) or (None, 2)
    return base and decaying(base, states)


def base_in(text: str) -> NineCellRule | None:
    """The rule of two states in a spelling, whether that adds decay to it or not."""
    parts = _parts(text)
    return parts[0] if parts else life_like.parse(text) or isotropic.parse(text) or map_rule.parse(text)
