"""Where the editor and the lab keep things for the user and for the screensaver."""

import re
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from lifesaver.ecosystem.files.collection import added_ecosystems_folder
from lifesaver.ecosystem.files.reading import Ecosystem
from lifesaver.ecosystem.files.writing import Files, write_files
from lifesaver.editing.files.ecosystem_folder import initial_file, setup_files
from lifesaver.errors import LifesaverError
from lifesaver.patterns.formats.registry import save_pattern
from lifesaver.patterns.pattern import Pattern
from lifesaver.rules.algorithms import suits_hashlife
from lifesaver.settings.layers import load_settings
from lifesaver.system import places

MOST_CELLS_AS_RLE = 1_000_000
_RESERVED_ON_WINDOWS = re.compile(r"con|prn|aux|nul|com\d|lpt\d", re.IGNORECASE)


def user_defined_slot() -> Path:
    return places.user_data() / "UserDefined.rle"


def suits_macrocell(pattern: Pattern) -> bool:
    is_large = pattern.population > MOST_CELLS_AS_RLE
    return is_large and suits_hashlife(pattern.rule, pattern.topology, pattern.cells, edited=True)


def add_pattern(pattern: Pattern) -> Path:
    # The prefix keeps it from being a name that Windows reserves, or that a collection passes over.
    stem = "-".join(["pattern", *_words(pattern.name)])[:48].rstrip("-")
    ending = ".mc" if suits_macrocell(pattern) else ".rle"
    path = _first_free(places.user_patterns() / f"{each}{ending}" for each in _numbered(stem, "-"))
    save_pattern(pattern, path)
    return path


def add_ecosystem(ecosystem: Ecosystem, name: str, about: Files) -> Path:
    """The screensaver shows it under its folder's name."""
    if not ecosystem.start()[0].any():
        raise LifesaverError("the board is empty; scatter or draw something first")
    stem = " ".join(_words(name)) or "Ecosystem"
    if _RESERVED_ON_WINDOWS.fullmatch(stem):
        stem += " ecosystem"
    path = _first_free(added_ecosystems_folder() / each for each in _numbered(stem, " "))
    files = setup_files(ecosystem) | about
    if ecosystem.state:
        files |= initial_file(ecosystem)
    write_files(path, files)
    return path


def note_on_adding(scene: str, title: str) -> str:
    """`title` is what the settings dialog calls the scene."""
    settings, _ = load_settings()
    if scene in settings.scenes:
        return "Added to your screensaver."
    return f"Added. Tick {title} in Lifesaver Settings to see it."


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", name)


def _numbered(stem: str, separator: str) -> Iterator[str]:
    yield stem
    for number in count(2):
        yield f"{stem}{separator}{number}"


def _first_free(paths: Iterator[Path]) -> Path:
    """Nothing that was added earlier is ever replaced."""
    return next(path for path in paths if not path.exists())
