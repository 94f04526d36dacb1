"""Setting a line of text in any script, as ink from 0 to 255.

SDL_ttf shapes with HarfBuzz, but only one font, script and direction at a time. So a line is cut into
runs. Their order follows a simple form of the bidirectional algorithm, without nested embedding.
"""

import unicodedata
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray

from lifesaver.patterns.fonts import FONT_LOCK, bundled_font, font_for, open_font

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


def _directions(letters: list[str]) -> tuple[bool, list[bool]]:
    """Whether the line, and each of its letters, reads from right to left."""
    classes = [unicodedata.bidirectional(letter[0]) for letter in letters]
    line = next((c != "L" for c in classes if c in ("L", "R", "AL")), False)
    known = [{"L": False, "EN": False, "AN": False, "R": True, "AL": True}.get(c) for c in classes]
    leftward = []
    for i, own in enumerate(known):
        before = next((d for d in reversed(known[: i + 1]) if d is not None), line)
        after = own if own is not None else next((d for d in known[i:] if d is not None), line)
        leftward.append(before if before == after else line)
    return line, leftward


def _script(letter: str) -> str:
    return _SCRIPT_TAGS.get(unicodedata.name(letter[0], "").partition(" ")[0], "Zyyy")


def _runs(text: str) -> Iterator[Run]:
    """The runs from left to right."""
    letters = clusters(text)
    line_leftward, directions = _directions(letters)
    stretches = [list(group) for _, group in groupby(zip(letters, directions, strict=True), lambda p: p[1])]
    for stretch in stretches[::-1] if line_leftward else stretches:
        leftward, runs = stretch[0][1], []
        for script, group in groupby((letter for letter, _ in stretch), _script):
            part = list(group)
            shared = font_for(_visible("".join(part)))
            fonts = [shared or font_for(_visible(letter)) or bundled_font() for letter in part]
            for font, same in groupby(zip(part, fonts, strict=True), lambda pair: pair[1]):
                runs.append(Run("".join(letter for letter, _ in same), font, script, leftward))
        yield from runs[::-1] if leftward else runs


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


def typeset(text: str, size: int) -> Ink:
    """One line, `size` pixels to the em."""
    printable = "".join(c for c in " ".join(text.split()) if unicodedata.category(c) not in ("Cc", "Cs"))
    pieces = [_drawn(run, size) for run in _runs(unicodedata.normalize("NFC", printable))]
    above = max((baseline for _, baseline in pieces), default=0)
    below = max((len(ink) - baseline for ink, baseline in pieces), default=1)
    padded = [np.pad(ink, ((above - base, below - len(ink) + base), (0, 0))) for ink, base in pieces]
    return np.hstack(padded) if padded else np.zeros((1, 0), np.uint8)
