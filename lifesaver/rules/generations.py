"""Generations rules, such as 345/2/4: a rule of the nine cells, under which a cell that dies fades away."""

import re
from dataclasses import dataclass
from typing import ClassVar

from lifesaver.engine.cells import Cells
from lifesaver.engine.steppers import Stepper
from lifesaver.rules import isotropic, life_like, map_rule
from lifesaver.rules.life_like import LifeLike
from lifesaver.rules.neighborhood import Neighborhood
from lifesaver.rules.nine_cells import NineCellRule
from lifesaver.rules.rule import Counts, Rule, RuleError, check_states, decay_sentence


@dataclass(frozen=True)
class Generations(Rule):
    family: ClassVar[str] = "Generations"

    base: NineCellRule
    states: int = 3

    def __post_init__(self) -> None:
        check_states(self)
        if self.base.table[0]:
            raise RuleError(self, "birth on 0 neighbors needs a rule of two states")

    def __str__(self) -> str:
        return self.spelled_with(self.states)

    def spelled_with(self, states: int) -> str:
        return self.base.spelled_with(states)

    @property
    def description(self) -> str:
        return f"{self.base.description} {decay_sentence(self.states)}"

    @property
    def neighborhood(self) -> Neighborhood:
        return self.base.neighborhood

    @property
    def counts(self) -> tuple[Counts, Counts] | None:
        return self.base.counts

    def steppers(self) -> tuple[Stepper, ...]:
        return self.base.steppers()

    def alive_next(self, alive: Cells, phase: int) -> Cells:
        return self.base.alive_next(alive, phase)

    def with_counts(self, birth: Counts, survival: Counts, neighborhood: Neighborhood) -> Rule:
        return decaying(LifeLike(birth, survival, neighborhood), self.states)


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


def parse(text: str) -> Rule | None:
    for spelling in _SPELLINGS:
        if found := re.fullmatch(spelling, text, re.IGNORECASE):
            spelled = found["base"] + found["suffix"]
            base = life_like.parse(spelled) or isotropic.parse(spelled) or map_rule.parse_in_reading_order(spelled)
            return decaying(base, int(found["states"])) if base else None
    return None
