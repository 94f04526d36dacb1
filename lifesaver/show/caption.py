"""A pattern's name and discoverer, which fade in at a new spot each time, drift, and fade out."""

import numpy as np

from lifesaver.engine.cells import Box
from lifesaver.paint import kernels
from lifesaver.paint.colors import Rgb, packed
from lifesaver.paint.painter import Painter
from lifesaver.paint.pixels import Damage, Pixels, damage
from lifesaver.patterns.typesetting import Ink, typeset
from lifesaver.show.stage import Stage

TIMES = (1.8, 3.0, 9.0, 11.0)  # It begins to fade in, is fully there, begins to fade out, is gone.
OPACITY = 215
SMALLEST_STAGE = 200  # Pixels. In a thumbnail it would be unreadable or hide the pattern.
LONGEST_LINE = 70
PLACES_TRIED = 12


class Caption:
    def __init__(
        self, stage: Stage, name: str, author: str, background: Rgb, action: Box, *, shaded: bool = False
    ) -> None:
        """It keeps clear of the pixels in `action` if it can. On a busy scene it is `shaded` by a dark plate."""
        area, random = stage.area, stage.random
        self._under: tuple[Pixels, Box, Pixels] | None = None
        self._ink: Ink | None = None
        self._color = 0x101010 if sum(background) > 3 * 140 else 0xF0F0F0
        if not (stage.settings.captions and name and min(area.width, area.height) >= SMALLEST_STAGE):
            return
        size = max(min(area.width, area.height) // 38, 13)
        margin = size * 3 // 2
        self._drift = int(random.choice((-margin, margin)))
        self._ink = _lettered(name, author, size)[: area.height - 2 * margin, : area.width - 4 * margin].copy()
        height, width = self._ink.shape
        self._plate = _plate(width, height, size // 2) if shaded else None
        self._background = int(packed(background))

        def somewhere() -> Box:
            left = area.left + 2 * margin + int(random.integers(area.width - 4 * margin - width + 1))
            inset = margin + int(random.integers(margin))
            return Box(
                left,
                area.top + inset if random.random() < 0.3 else area.bottom - inset - height,
                width,
                height,
            )

        def hidden(box: Box) -> int:
            shared = box.grown(margin).overlap(action)
            return shared.width * shared.height if shared else 0

        self._box = min((somewhere() for _ in range(PLACES_TRIED)), key=hidden)

    def over(self, painter: Painter, pixels: Pixels, seconds: float) -> Damage:
        """Let the painter paint, with the caption on top."""
        changes = self._lift(pixels), painter.paint(pixels), self._lay(pixels, seconds)
        return np.concatenate(changes)

    def _lift(self, pixels: Pixels) -> Damage:
        """Put back what the caption covered, since the painter redraws only cells that changed."""
        under, self._under = self._under, None
        if under is None:
            return damage()
        canvas, box, covered = under
        if canvas is pixels:
            pixels[box.slices] = covered
        return damage([box])

    def _lay(self, pixels: Pixels, seconds: float) -> Damage:
        if self._ink is None or not TIMES[0] < seconds < TIMES[-1]:
            return damage()
        box = self._box.moved(round(self._drift * seconds / TIMES[-1]), 0)
        self._under = pixels, box, pixels[box.slices].copy()
        opacity = round(float(np.interp(seconds, TIMES, (0, OPACITY, OPACITY, 0))))
        pitch = pixels.shape[1]
        for mask, color in (self._plate, self._background), (self._ink, self._color):
            if mask is not None:
                kernels.overlay(pixels, mask, box.top * pitch + box.left, pitch, box.width, box.height, color, opacity)
        return damage([box])


def _lettered(name: str, author: str, size: int) -> Ink:
    lines = [typeset(name[:LONGEST_LINE], size)]
    if author:
        lines.append(typeset(author[:LONGEST_LINE], max(size * 2 // 3, 11)) // 3 * 2)
    width = max(1, *(line.shape[1] for line in lines))
    block = np.vstack([np.pad(line, ((0, size // 5), (0, width - line.shape[1]))) for line in lines])
    return np.pad(block, ((size // 2, size // 3), (size * 2 // 3,) * 2))


def _plate(width: int, height: int, corner: int) -> Ink:
    x, y = abs(np.arange(width) + 0.5 - width / 2), abs(np.arange(height)[:, None] + 0.5 - height / 2)
    outside = np.hypot(np.maximum(x - width / 2 + corner, 0), np.maximum(y - height / 2 + corner, 0)) - corner
    return np.asarray(255 * np.clip(0.5 - outside, 0, 1), np.uint8)
