"""The built-in patterns: ordinary files in config/gallery, whose comments say what each one does."""

import gzip
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

from lifesaver.patterns.files import PatternFile
from lifesaver.patterns.line_puffer import line_puffer
from lifesaver.patterns.pattern import Pattern
from lifesaver.rules.tables.shelves import with_user_folders
from lifesaver.system import places

ENDINGS = (".rle", ".mc", ".rle.gz", ".mc.gz")
_FACT = re.compile(r"#C (Kind|Period|Move|Lifespan|Pace|Widths|Scene|Rows): *(.+)")


@dataclass(frozen=True)
class GalleryEntry:
    """What a file's comments say. docs/gallery.md explains the facts, and the tests prove them."""

    path: Path
    name: str
    kind: str
    description: str
    discoverer: str
    year: str
    rule: str
    period: int
    move: tuple[int, int]
    lifespan: int
    pace: float
    widths: range  # For the line puffer, those that the show builds it at.
    rows: tuple[int, ...]  # How many rows of a tiling are in view at first and at last.
    is_giant: bool  # Whether it is best seen in a time-lapse, from ever farther away.
    width: int = field(default=0, compare=False)  # One to build it at, in place of its file's cells.

    @property
    def credit(self) -> str:
        return ", ".join(filter(None, (self.discoverer, self.year)))

    def pattern(self) -> Pattern:
        if self.width:
            return replace(line_puffer(self.width), notes=self.description)
        with with_user_folders():  # A file of the user's must not change a built-in rule here.
            pattern = replace(PatternFile.at(self.path), shelves=()).read()
        return replace(pattern, name=self.name, author=self.credit, notes=self.description)


@cache
def gallery() -> tuple[GalleryEntry, ...]:
    """The patterns that the show plays."""
    return _entries_in(places.shipped("config") / "gallery")


@cache
def basics() -> tuple[GalleryEntry, ...]:
    """The small, common objects, which are for building with and too plain for the show."""
    return _entries_in(places.shipped("config") / "gallery" / "basics")


def _entries_in(folder: Path) -> tuple[GalleryEntry, ...]:
    paths = [path for path in folder.iterdir() if path.name.endswith(ENDINGS) and not path.name.startswith(".")]
    return tuple(read_entry(path) for path in sorted(paths))


def read_entry(path: Path) -> GalleryEntry:
    """No cells are read. A file that states no facts is still an entry, named after the file."""
    name, credit, rule = PatternFile.at(path).stem, "", "B3/S23"
    facts: dict[str, str] = {}
    sentences = []
    for line in _header_lines(path):
        text = line[2:].strip()
        if fact := _FACT.fullmatch(line):
            facts[fact[1]] = fact[2]
        elif line.startswith("#N"):
            name = text or name
        elif line.startswith("#O"):
            credit = text
        elif line.startswith("#C "):
            sentences.append(text)
        elif stated := re.search(r"(?:^#R +(?=\S*/)|^x.*rule *= *)(\S+)", line):
            rule = stated[1]
    discoverer, year = _split_credit(credit)
    across, down = facts.get("Move", "0, 0").split(",")
    narrowest, widest = facts.get("Widths", "1 to 0").split(" to ")
    return GalleryEntry(
        path=path,
        name=name,
        kind=facts.get("Kind", "pattern"),
        description=" ".join(sentences),
        discoverer=discoverer,
        year=year,
        rule=rule,
        period=int(facts.get("Period", 0)),
        move=(int(across), int(down)),
        lifespan=int(facts.get("Lifespan", 0)),
        pace=float(facts.get("Pace", 1)),
        widths=range(int(narrowest), int(widest) + 1),
        rows=tuple(map(int, facts.get("Rows", "90, 180").split(","))),
        is_giant="giant" in (facts.get("Kind"), facts.get("Scene")),
    )


def _header_lines(path: Path) -> Iterator[str]:
    opener = gzip.open if path.suffix == ".gz" else open
    with opener(path, "rt", encoding="utf-8-sig", errors="replace") as file:
        for line in file:
            if not line.startswith(("#", "[", "x", "\n")):
                return
            yield line.strip()


def _split_credit(credit: str) -> tuple[str, str]:
    discoverer, _, year = credit.rpartition(", ")
    return (discoverer, year) if year.isdigit() else (credit, "")
