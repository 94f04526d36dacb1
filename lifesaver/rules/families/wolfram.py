"""Wolfram's elementary rules, such as W30. As in Golly, each row grows from the one above it, and no cell dies."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

from lifesaver.rules.families.nine_cells import SELF, NineCellRule
from lifesaver.rules.rule import RuleError


@dataclass(frozen=True)
class Wolfram(NineCellRule):
    family: ClassVar[str] = "Elementary"

    number: int

    def __post_init__(self) -> None:
        if self.number % 2 or self.number > 254:
            raise RuleError(self, "W is followed by an even number from 0 to 254")

    def __str__(self) -> str:
        return f"W{self.number}"

    @property
    def description(self) -> str:
        return f"A cell is born from the three above it by Wolfram's rule {self.number}, and never dies."

    @cached_property
    def table(self) -> bytes:
        return bytes(bool(index & SELF or self.number >> (index >> 6) & 1) for index in range(512))


def parse(text: str) -> Wolfram | None:
    found = re.fullmatch("[Ww]([0-9]{1,9})", text)
    return Wolfram(int(found[1])) if found else None
