"""The built-in patterns, and the facts about them that the tests prove."""

import tomllib
from dataclasses import dataclass, replace
from functools import cache

from lifesaver.patterns.formats import parse_pattern
from lifesaver.patterns.pattern import Pattern
from lifesaver.system import places


@dataclass(frozen=True)
class Exhibit:
    """An entry of config/gallery.toml, which explains the fields."""

    name: str
    kind: str
    description: str
    cells: str
    discoverer: str = ""
    rule: str = "B3/S23"
    period: int = 0
    move: tuple[int, int] = (0, 0)
    lifespan: int = 0
    pace: float = 1

    def pattern(self) -> Pattern:
        pattern = parse_pattern(f"x = 0, y = 0, rule = {self.rule}\n{self.cells}")
        return replace(pattern, name=self.name, author=self.discoverer, description=self.description)


@cache
def gallery() -> tuple[Exhibit, ...]:
    entries = tomllib.loads((places.shipped("config") / "gallery.toml").read_text("utf-8"))["pattern"]
    return tuple(Exhibit(**{**entry, "move": tuple(entry.get("move", (0, 0)))}) for entry in entries)
