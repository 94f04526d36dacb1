"""Life-like rules, such as B3/S23: the numbers of live neighbors at which a cell is born and survives."""

from dataclasses import dataclass
from typing import ClassVar

from lifesaver.rules.families.nine_cells import Counts, NineCellRule, table_of
from lifesaver.rules.families.notation import birth_and_survival_sentence, conditions_in
from lifesaver.rules.neighborhood import Neighborhood
from lifesaver.rules.rule import RuleError


@dataclass(frozen=True)
class LifeLike(NineCellRule):
    family: ClassVar[str] = "Life-like"

    birth: Counts
    survival: Counts
    neighborhood: Neighborhood = Neighborhood.MOORE

    def __post_init__(self) -> None:
        most, highest = len(self.neighborhood.offsets), max(self.birth | self.survival, default=0)
        if highest > most:
            raise RuleError(self, f"it counts {highest}, and a cell on this grid has only {most} neighbors")

    def __str__(self) -> str:
        return f"B{digits(self.birth)}/S{digits(self.survival)}{self.neighborhood.value}"

    def spelled_with(self, states: int) -> str:
        return f"{digits(self.survival)}/{digits(self.birth)}/{states}{self.neighborhood.value}"

    @property
    def description(self) -> str:
        neighbors = f"its {len(self.neighborhood.offsets)} neighbors"
        sentence = birth_and_survival_sentence(list(digits(self.birth)), list(digits(self.survival)), neighbors)
        return sentence + self.negative_sentence

    @property
    def table(self) -> bytes:
        return table_of(self.birth, self.survival, self.neighborhood)


CONWAY = LifeLike(frozenset({3}), frozenset({2, 3}))

NAMED = {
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
    "Amoeba": "B357/S1358",
    "Walled Cities": "B45678/S2345",
    "Assimilation": "B345/S4567",
    "Coagulations": "B378/S235678",
    "Stains": "B3678/S235678",
    "Land Rush": "B35/S234578",
    "Seeds": "B2/S",
    "Serviettes": "B234/S",
    "Replicator": "B1357/S1357",
    "Life without Death": "B3/S012345678",
    "Hexagonal Life": "B2/S34H",
}


def digits(counts: Counts) -> str:
    return "".join(map(str, sorted(counts)))


def parse(text: str) -> LifeLike | None:
    conditions = conditions_in(text)
    if not conditions or (conditions.birth + conditions.survival).strip("0123456789"):
        return None
    birth, survival = frozenset(map(int, conditions.birth)), frozenset(map(int, conditions.survival))
    return LifeLike(birth, survival, conditions.neighborhood)
