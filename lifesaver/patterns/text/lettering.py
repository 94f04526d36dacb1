"""Text broken into lines and as large as a box allows, as ink or as cells."""

import unicodedata
from collections.abc import Sequence

import numpy as np
from PIL import Image

from lifesaver.engine.cells import Cells, blank, bounding_box
from lifesaver.patterns.text.direction import direction_mark
from lifesaver.patterns.text.fonts import Face
from lifesaver.patterns.text.typesetting import Ink, clusters, drawable, typeset

TRIAL_SIZE = 40
MOST_LINES = 12
LONGEST_WORD = 24
INK_THRESHOLD = 120
OVERSAMPLING = 3  # Small type is set so much larger and reduced, since whole pixels would space its letters unevenly.
LEADING = 1.35


def phrases_of(text: str) -> list[str]:
    """The parts of the `text` setting, which take turns."""
    return [phrase.strip() for phrase in text.split("|") if phrase.strip()]


def stacked(inks: Sequence[Ink], gap: int) -> Ink:
    """Centered, one above another."""
    width = max(ink.shape[1] for ink in inks)
    padded = []
    for ink in inks:
        spare = width - ink.shape[1]
        padded.append(np.pad(ink, ((gap, 0), (spare // 2, spare - spare // 2))))
    return np.vstack(padded)[gap:]


def _cropped(ink: Ink) -> Ink:
    box = bounding_box(ink)
    return ink[box.slices] if box else blank(0, 0)


def _as_cells(ink: Ink) -> Cells:
    return _cropped((ink > INK_THRESHOLD).astype(np.uint8))


def _block(lines: Sequence[str], size: int, face: Face) -> Ink:
    """The lines are not cropped one by one, so that their baselines are evenly spaced."""
    return _cropped(stacked([typeset(line, size, face) for line in lines], size // 8))


def _unbreakables(text: str) -> list[str]:
    """Words with their spaces, and single letters of the scripts that are written without spaces."""
    pieces = [""]
    for letter in clusters(text):
        may_break = is_dense(letter) or pieces[-1].endswith(" ") or len(pieces[-1]) >= LONGEST_WORD
        if pieces[-1] and may_break:
            pieces.append("")
        pieces[-1] += letter
    return pieces


def is_dense(text: str) -> bool:
    """Whether it has Chinese, Japanese or Korean letters, which have many strokes and no spaces between them."""
    return any(unicodedata.east_asian_width(letter) == "W" and letter.isalpha() for letter in text)


def _broken(pieces: Sequence[str], count: int) -> list[str]:
    """At most `count` lines of about equal length."""
    lengths = [len(piece) + is_dense(piece) for piece in pieces]  # A dense letter is twice as wide.
    total, done = sum(lengths), 0
    lines = [""] * count
    for piece, length in zip(pieces, lengths, strict=True):
        middle = (done + length / 2) / total
        lines[min(int(middle * count), count - 1)] += piece
        done += length
    mark = direction_mark("".join(pieces))
    return [mark + line.strip() for line in lines if line.strip()]


def _best_lines(text: str, width: int, height: int, largest: int, face: Face) -> tuple[list[str], float]:
    """The way to break the text that lets it be largest, and about how large that is."""
    pieces = _unbreakables(text)
    best_lines, best_size = [text], 0.0
    for count in range(1, min(len(pieces), MOST_LINES) + 1):
        lines = _broken(pieces, count)
        rows, columns = _block(lines, TRIAL_SIZE, face).shape
        size = min(TRIAL_SIZE * width / max(columns, 1), TRIAL_SIZE * height / max(rows, 1), largest)
        if size < best_size or best_size == largest:
            break
        if size > best_size:
            best_lines, best_size = lines, size
    return best_lines, best_size


def fitted_ink(text: str, width: int, height: int, largest: int, face: Face = Face.CELLS) -> tuple[Ink, int]:
    """The text within a box, and the size to the em at which it fits."""
    text = drawable(text)
    if not text:
        return blank(0, 0), 0
    lines, estimate = _best_lines(text, width, height, largest, face)
    for size in range(max(int(estimate), 1), 0, -1):
        ink = _block(lines, size, face)
        if ink.shape[0] <= height and ink.shape[1] <= width:
            break
    return ink[:height, :width], size


def reduced(ink: Ink, factor: int) -> Ink:
    return np.array(Image.fromarray(ink).reduce(factor)) if ink.size else ink


def flush_left(inks: Sequence[Ink], gap: int) -> Ink:
    """One above another."""
    width = max(ink.shape[1] for ink in inks)
    return np.vstack([np.pad(ink, ((gap, 0), (0, width - ink.shape[1]))) for ink in inks])[gap:]


def paragraph(text: str, size: int, width: int, face: Face) -> Ink:
    """In the fewest lines of about equal length that keep within `width`, if any do."""
    pieces, size = _unbreakables(drawable(text)), OVERSAMPLING * size
    if not any(pieces):
        return blank(0, 0)
    for count in range(1, MOST_LINES + 1):
        lines = [typeset(line, size, face) for line in _broken(pieces, count)]
        if max(line.shape[1] for line in lines) <= OVERSAMPLING * width:
            break
    gap = max(round(LEADING * size) - len(lines[0]), 0)
    return reduced(flush_left(lines, gap), OVERSAMPLING)[:, : max(width, 1)].copy()


def fitted_cells(text: str, width: int, height: int, largest: int) -> tuple[Cells, int]:
    ink, size = fitted_ink(text, width, height, largest)
    return _as_cells(ink), size


def text_cells(text: str, size: int) -> Cells:
    """One line of text, `size` cells to the em."""
    return _as_cells(typeset(text, size))
