"""The order in which the letters of a line stand, when some of them read from right to left."""

import unicodedata
from collections.abc import Sequence

# get_display reorders a string, but does not say where each letter came from or which way it runs. So each letter is
# followed by its index, as two of Unicode's tag characters. The algorithm moves those with their letter.
_DIGITS = 48
_HIGH, _LOW = 0xE0020, 0xE0020 + _DIGITS
MOST_LETTERS = _DIGITS**2
_MARKS = "\N{LEFT-TO-RIGHT MARK}\N{RIGHT-TO-LEFT MARK}"
_LEFTWARD_CLASSES = {"R", "AL", "AN", "RLE", "RLO", "RLI"}


def visual_order(letters: Sequence[str]) -> list[tuple[str, bool]]:
    """The letters from left to right, each with whether it reads leftward."""
    if not _has_leftward("".join(letters)):
        return [(letter, False) for letter in letters]
    from bidi import get_base_level, get_display  # type: ignore[import-untyped]

    line = "".join(_tagged(letter, index) for index, letter in enumerate(letters[:MOST_LETTERS]))
    line += _MARKS[get_base_level(line)]  # Else the last tags would count as trailing space.
    tags = [ord(character) for character in get_display(line) if _is_tag(character)]
    ordered = []
    for left, right in zip(tags[::2], tags[1::2], strict=True):
        high, low = sorted((left, right))
        ordered.append((letters[(high - _HIGH) * _DIGITS + low - _LOW], left > right))
    return ordered


def direction_mark(paragraph: str) -> str:
    """An invisible letter to start each of its lines with, so that they all keep its direction."""
    if not _has_leftward(paragraph):
        return ""
    from bidi import get_base_level

    return _MARKS[get_base_level(paragraph)]


def _has_leftward(text: str) -> bool:
    return any(unicodedata.bidirectional(character) in _LEFTWARD_CLASSES for character in text)


def _is_tag(character: str) -> bool:
    return _HIGH <= ord(character) < _LOW + _DIGITS


def _tagged(letter: str, index: int) -> str:
    high, low = divmod(index, _DIGITS)
    untagged = "".join(character for character in letter if not _is_tag(character))  # Some flags are spelled in tags.
    return untagged[:1] + chr(_HIGH + high) + chr(_LOW + low) + untagged[1:]
