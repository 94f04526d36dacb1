"""Setting a line of text in any script, as ink from 0 to 255.

SDL_ttf shapes with HarfBuzz, but only one font, script and direction at a time. So a line is cut into runs.
"""

import unicodedata
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray

from lifesaver.patterns.text.direction import visual_order
from lifesaver.patterns.text.fonts import FONT_LOCK, Face, bundled_font, font_for, open_font

Ink = NDArray[np.uint8]

# Scripts that need shaping, by the first word of their letters' Unicode names.
_SCRIPT_TAGS = {
    "ADLAM": "Adlm", "ARABIC": "Arab", "BALINESE": "Bali", "BENGALI": "Beng", "DEVANAGARI": "Deva",
    "GUJARATI": "Gujr", "GURMUKHI": "Guru", "HANGUL": "Hang", "HEBREW": "Hebr", "JAVANESE": "Java",
    "KANNADA": "Knda", "KHMER": "Khmr", "LAO": "Laoo", "MALAYALAM": "Mlym", "MONGOLIAN": "Mong",
    "MYANMAR": "Mymr", "NKO": "Nkoo", "ORIYA": "Orya", "SINHALA": "Sinh", "SYRIAC": "Syrc",
    "TAMIL": "Taml", "TELUGU": "Telu", "THAANA": "Thaa", "THAI": "Thai", "TIBETAN": "Tibt",
}  # fmt: skip

_INVISIBLE = ("Zs", "Zl", "Zp", "Cc", "Cf", "Cs")


class Run(NamedTuple):
    text: str
    font: Path
    script: str
    leftward: bool


def clusters(text: str) -> list[str]:
    """The letters, each with the marks and joiners that belong to it."""
    found: list[str] = []
    for letter in text:
        if found and unicodedata.category(letter) in ("Mn", "Mc", "Me", "Cf"):
            found[-1] += letter
        else:
            found.append(letter)
    return found


def _visible(text: str) -> str:
    """The letters that a font must have: not spaces, joiners or variation selectors."""
    drawn = {c for c in text if unicodedata.category(c) not in _INVISIBLE and not "\ufe00" <= c <= "\ufe0f"}
    return "".join(sorted(drawn))


def uncovered(text: str) -> str:
    """The letters that no installed font has."""
    return "" if font_for(_visible(text)) else "".join(c for c in _visible(text) if not font_for(c))


def drawable(text: str) -> str:
    """The text with single spaces, and without the letters that no installed font has."""
    printable = "".join(c for c in " ".join(text.split()) if unicodedata.category(c) not in ("Cc", "Cs"))
    composed = unicodedata.normalize("NFC", printable)
    missing = uncovered(composed)
    kept = "".join(letter for letter in clusters(composed) if letter[0] not in missing)
    return " ".join("".join(c for c in kept if c not in missing).split())


def _script(letter: str) -> str:
    return _SCRIPT_TAGS.get(unicodedata.name(letter[0], "").partition(" ")[0], "Zyyy")


def _runs(text: str, face: Face) -> Iterator[Run]:
    """The runs from left to right."""
    placed = visual_order(clusters(text))
    for (script, leftward), group in groupby(placed, lambda pair: (_script(pair[0]), pair[1])):
        letters = [letter for letter, _ in group]
        for font, same_font in _by_font(letters, face):
            in_reading_order = reversed(same_font) if leftward else same_font
            yield Run("".join(in_reading_order), font, script, leftward)


def _by_font(letters: list[str], face: Face) -> Iterator[tuple[Path, list[str]]]:
    """All the letters in one font if any has them all, and otherwise each in a font that has it."""
    shared = font_for(_visible("".join(letters)), face)
    for font, group in groupby(letters, lambda letter: shared or font_for(_visible(letter), face) or bundled_font()):
        yield font, list(group)


def _drawn(run: Run, size: int) -> tuple[Ink, int]:
    """The run's ink and the row of its baseline."""
    with FONT_LOCK:
        font = open_font(run.font, size)
        try:
            font.set_script(run.script)
            font.set_direction(pygame.DIRECTION_RTL if run.leftward else pygame.DIRECTION_LTR)
            return pygame.surfarray.array_alpha(font.render(run.text, True, "white")).T, font.get_ascent()
        except pygame.error:  # The run has no width.
            return np.zeros((1, 0), np.uint8), 0
        finally:
            del font  # Closing it needs the lock too.


def typeset(text: str, size: int, face: Face = Face.CELLS) -> Ink:
    """One line, `size` pixels to the em."""
    pieces = [_drawn(run, size) for run in _runs(drawable(text), face)]
    above = max((baseline for _, baseline in pieces), default=0)
    below = max((len(ink) - baseline for ink, baseline in pieces), default=1)
    padded = [np.pad(ink, ((above - base, below - len(ink) + base), (0, 0))) for ink, base in pieces]
    return np.hstack(padded) if padded else np.zeros((1, 0), np.uint8)
