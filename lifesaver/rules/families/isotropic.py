"""Isotropic rules, such as B2-a/S12. Letters name the ways in which so many neighbors can lie.

They are Alan Hensel's on squares, and o, m and p (ortho, meta and para) on hexagons.
"""

import re
from dataclasses import dataclass
from functools import cache, cached_property
from typing import ClassVar

from lifesaver.rules.families.life_like import LifeLike
from lifesaver.rules.families.nine_cells import SELF, NineCellRule, bit_of, counts_of, neighbor_bits
from lifesaver.rules.families.notation import birth_and_survival_sentence, conditions_in
from lifesaver.rules.neighborhood import Neighborhood
from lifesaver.rules.rule import RuleError

Arrangement = tuple[int, str]  # A count and its letter. A count with only one arrangement has no letter.

_COMPASS = dict(zip(("N", "NE", "E", "SE", "S", "SW", "W", "NW"), Neighborhood.MOORE.offsets, strict=True))
# One example of each. Those of more than half of the neighbors are the negatives of these.
_SQUARE_EXAMPLES = (
    {"": ""},
    {"c": "NE", "e": "N"},
    {"a": "N NE", "c": "NE SE", "e": "N E", "i": "N S", "k": "N SE", "n": "NE SW"},
    {
        "a": "N NE E", "c": "NE SE SW", "e": "N E S", "i": "NW N NE", "j": "N NE W",
        "k": "N E SW", "n": "N NE SE", "q": "N NE SW", "r": "N NE S", "y": "N SE SW",
    },
    {
        "a": "N NE E SE", "c": "NE SE SW NW", "e": "N E S W", "i": "N NE SE S", "j": "N NE S W",
        "k": "N NE SE W", "n": "NW N NE SE", "q": "N NE E SW", "r": "N NE E S", "t": "NW N NE S",
        "w": "N NE SW W", "y": "N NE SE SW", "z": "N NE S SW",
    },
)  # fmt: skip
_HEXAGONAL_EXAMPLES = (
    {"": ""},
    {"": "N"},
    {"o": "N E", "m": "N SE", "p": "N S"},
    {"o": "N E SE", "m": "N E S", "p": "N SE W"},
)
_EXAMPLES = {Neighborhood.MOORE: _SQUARE_EXAMPLES, Neighborhood.HEXAGONAL: _HEXAGONAL_EXAMPLES}


@dataclass(frozen=True)
class Isotropic(NineCellRule):
    family: ClassVar[str] = "Isotropic"

    birth: frozenset[Arrangement]
    survival: frozenset[Arrangement]
    neighborhood: Neighborhood = Neighborhood.MOORE

    def __str__(self) -> str:
        birth, survival = map("".join, self._terms())
        return f"B{birth}/S{survival}{self.neighborhood.value}"

    def spelled_with(self, states: int) -> str:
        birth, survival = map("".join, self._terms())
        return f"{survival}/{birth}/{states}{self.neighborhood.value}"

    def _terms(self) -> tuple[list[str], list[str]]:
        return _terms(self.birth, self.neighborhood), _terms(self.survival, self.neighborhood)

    @property
    def description(self) -> str:
        sentence = birth_and_survival_sentence(*self._terms(), f"its {len(self.neighborhood.offsets)} neighbors")
        return (
            f"{sentence} Letters say how those neighbors must lie, or after a minus must not.{self.negative_sentence}"
        )

    @cached_property
    def table(self) -> bytes:
        arrangements, neighbors = _arrangements(self.neighborhood), neighbor_bits(self.neighborhood)
        return bytes(arrangements[i & neighbors] in (self.survival if i & SELF else self.birth) for i in range(512))


NAMED = {
    "tlife": "B3/S2-i34q",
    "Just Friends": "B2-a/S12",
    "Snowflakes": "B2ci3ai4c8/S02ae3eijkq4iz5ar6i7e",
    "Salad": "B2i34c/S2-i3",
    "LeapLife": "B2n3/S23-q",
}


def _letters(count: int, neighborhood: Neighborhood) -> list[str]:
    return list(_EXAMPLES[neighborhood][min(count, len(neighborhood.offsets) - count)])


@cache
def _arrangements(neighborhood: Neighborhood) -> dict[int, Arrangement]:
    """The arrangement of each set of neighbors, given as the bits of a table's index."""
    found: dict[int, Arrangement] = {}
    lattice, most, everyone = neighborhood.lattice, len(neighborhood.offsets), neighbor_bits(neighborhood)
    for count, examples in enumerate(_EXAMPLES[neighborhood]):
        for letter, example in examples.items():
            cells = [_COMPASS[point] for point in example.split()]
            for _ in range(lattice.turns):
                cells = [lattice.turned(*cell) for cell in cells]
                for image in cells, [lattice.mirrored(*cell) for cell in cells]:
                    bits = sum(map(bit_of, image))
                    found[bits] = count, letter
                    if 2 * count < most:
                        found[everyone - bits] = most - count, letter
    return found


def _terms(arrangements: frozenset[Arrangement], neighborhood: Neighborhood) -> list[str]:
    """Each count with its letters, or with those that it lacks where that is shorter."""
    terms = []
    for count in sorted({count for count, _ in arrangements}):
        letters = _letters(count, neighborhood)
        present = "".join(letter for letter in letters if (count, letter) in arrangements)
        absent = "".join(letter for letter in letters if (count, letter) not in arrangements)
        terms.append(f"{count}{min(present, '-' + absent, key=len)}" if absent else str(count))
    return terms


def _check_repeats(terms: list[str], text: str) -> None:
    """A count may come twice only to add letters. Programs differ on what 2a2-c or 22a means."""
    first_by_count: dict[str, str] = {}
    for term in terms:
        first = first_by_count.setdefault(term[0], term)
        if first != term and not (first[1:].isalpha() and term[1:].isalpha()):
            raise RuleError(text, f"{first!r} and {term!r} both count {term[0]}; give that count once")


def _parse_terms(conditions: str, neighborhood: Neighborhood, text: str) -> frozenset[Arrangement]:
    arrangements: set[Arrangement] = set()
    most = len(neighborhood.offsets)
    terms = re.findall("[0-9][^0-9]*", conditions)
    _check_repeats(terms, text)
    for term in terms:
        count, letters = int(term[0]), term[1:].removeprefix("-")
        if count > most:
            raise RuleError(text, f"it counts {count}, and a cell on this grid has only {most} neighbors")
        known = _letters(count, neighborhood)
        if stray := next((letter for letter in letters if letter not in known), None):
            choice = f"takes only the letters {''.join(known)}" if any(known) else "takes no letters"
            raise RuleError(text, f"{stray!r} in {term!r} is out of place, since {count} {choice}")
        excluded = term[1:2] == "-" or not letters
        chosen = set(known) - set(letters) if excluded else set(letters)
        arrangements |= {(count, letter) for letter in chosen}
    return frozenset(arrangements)


def parse(text: str) -> NineCellRule | None:
    conditions = conditions_in(text)
    if not conditions:
        return None
    neighborhood = conditions.neighborhood
    if neighborhood not in _EXAMPLES:
        raise RuleError(text, f"letters cannot go with {neighborhood.value}")
    birth, survival = (_parse_terms(part, neighborhood, text) for part in (conditions.birth, conditions.survival))
    rule = Isotropic(birth, survival, neighborhood)
    counts = counts_of(rule.table, neighborhood)
    return LifeLike(*counts, neighborhood) if counts else rule
