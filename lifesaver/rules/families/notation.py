"""The birth and survival notation that several families share, in all the orders in which people write it."""

import re
from typing import NamedTuple

from lifesaver.rules.neighborhood import Neighborhood

# Any letter is taken here, so that the family can say which one is wrong.
_CONDITIONS = r"(?:[0-9][-0-9ac-gi-rtuw-z]*)?"
_BIRTH, _SURVIVAL = f"(?P<birth>{_CONDITIONS})", f"(?P<survival>{_CONDITIONS})"
_ORDERS = (
    f"b{_BIRTH}(?:(?:[/_]?s|[/_]){_SURVIVAL})?",
    f"s{_SURVIVAL}(?:(?:[/_]?b|[/_]){_BIRTH})?",
    f"{_SURVIVAL}[/_]b?{_BIRTH}",
    f"{_BIRTH}[/_]s{_SURVIVAL}",
)


class Conditions(NamedTuple):
    birth: str
    survival: str
    neighborhood: Neighborhood


def conditions_in(text: str) -> Conditions | None:
    """The parts of a rule that is spelled like B3/S23, B3S23, S23/B3, 23/3, B3_S23, B234 or B2/S34H."""
    for order in _ORDERS:
        if found := re.fullmatch(order + "(?P<suffix>[hv]?)", text.lower()):
            return Conditions(found["birth"] or "", found["survival"] or "", Neighborhood(found["suffix"].upper()))
    return None


def listed(words: list[str]) -> str:
    """As in "2, 3 or 5"."""
    *others, last = words
    return f"{', '.join(others)} or {last}" if others else last


def birth_and_survival_sentence(birth: list[str], survival: list[str], neighbors: str) -> str:
    born = f"A cell is born with {listed(birth)} of {neighbors} alive" if birth else "No cell is born"
    survives = f"survives with {listed(survival)}" if survival else "never survives"
    return f"{born}, and {survives}." if birth else f"{born}, and a live one {survives}."
