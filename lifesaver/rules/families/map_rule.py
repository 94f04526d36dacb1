"""MAP rules: any rule of the nine cells, as its whole table in base64.

Golly orders the cells of a hexagonal table in two ways. Its Generations algorithm takes them in reading order, as for
the other neighborhoods. QuickLife and HashLife swap the upper and the lower row. So the spelling follows the number of
states, and a file runs here as it does there.
"""

import base64
import re
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

import numpy as np

from lifesaver.rules.families.nine_cells import SELF, NineCellRule, bit_of
from lifesaver.rules.neighborhood import Neighborhood
from lifesaver.rules.rule import RuleError

NEIGHBORHOOD_BY_LENGTH = {86: Neighborhood.MOORE, 22: Neighborhood.HEXAGONAL, 6: Neighborhood.VON_NEUMANN}


@dataclass(frozen=True)
class MapRule(NineCellRule):
    family: ClassVar[str] = "MAP"

    outcomes: bytes  # A bit for each way in which the cell and its neighbors can be, highest bit first.
    neighborhood: Neighborhood = Neighborhood.MOORE

    def __str__(self) -> str:
        return _spelled(self.with_rows_swapped().outcomes)

    def spelled_with(self, states: int) -> str:
        return f"{_spelled(self.outcomes)}/{states}"

    def with_rows_swapped(self) -> "MapRule":
        """From one of Golly's orders to the other."""
        if self.neighborhood is not Neighborhood.HEXAGONAL:
            return self
        upper_middle_lower = np.unpackbits(np.frombuffer(self.outcomes, np.uint8)).reshape(4, 8, 4)
        return MapRule(np.packbits(upper_middle_lower.T).tobytes(), self.neighborhood)

    @property
    def description(self) -> str:
        neighbors = len(self.neighborhood.offsets)
        sentence = f"A table gives a cell's next state for each way in which it and its {neighbors} neighbors can be."
        return sentence + self.negative_sentence

    @cached_property
    def table(self) -> bytes:
        seen = sorted([SELF, *map(bit_of, self.neighborhood.offsets)])
        places = (sum(1 << place for place, bit in enumerate(seen) if index & bit) for index in range(512))
        return bytes(self.outcomes[place // 8] >> 7 - place % 8 & 1 for place in places)


def _spelled(outcomes: bytes) -> str:
    return "MAP" + base64.b64encode(outcomes).decode().rstrip("=")


def parse(text: str) -> MapRule | None:
    rule = parse_in_reading_order(text)
    return rule and rule.with_rows_swapped()


def parse_in_reading_order(text: str) -> MapRule | None:
    if text[:3].upper() != "MAP":
        return None
    letters = text[3:].removesuffix("==")
    if stray := re.search("[^A-Za-z0-9+/]", letters):
        raise RuleError(text, f"{stray[0]!r} is no letter of base64")
    if len(letters) not in NEIGHBORHOOD_BY_LENGTH:
        raise RuleError(text, f"MAP is followed by 86, 22 or 6 letters of base64, not by {len(letters)}")
    return MapRule(base64.b64decode(letters + "=="), NEIGHBORHOOD_BY_LENGTH[len(letters)])
