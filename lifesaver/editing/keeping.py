"""The two places where the editor keeps patterns for the user."""

import re
from dataclasses import replace
from itertools import count
from pathlib import Path

from lifesaver.errors import LifesaverError
from lifesaver.patterns.formats import save_pattern
from lifesaver.patterns.pattern import Pattern
from lifesaver.system import places


def user_defined_slot() -> Path:
    return places.user_data() / "UserDefined.rle"


def add_to_screensaver(pattern: Pattern, name: str) -> Path:
    """It never replaces an earlier pattern of the same name."""
    if not pattern.population:
        raise LifesaverError("the board is empty; draw something first")
    # The prefix keeps it from being a name that Windows reserves, or that a collection passes over.
    stem = "pattern-" + "-".join(re.findall(r"[^\W_]+", name))[:40]
    paths = (places.user_patterns() / f"{stem.rstrip('-')}{f'-{n}' * (n > 1)}.rle" for n in count(1))
    path = next(path for path in paths if not path.exists())
    save_pattern(replace(pattern, name=name), path)
    return path
