"""A scene's name and credit, which fade in at a new spot each time, drift, and fade out."""

from typing import NamedTuple

import numpy as np

from lifesaver.engine.cells import Box
from lifesaver.paint.color.colors import Rgb, parse_color
from lifesaver.paint.layers import Overlay
from lifesaver.patterns.text.typesetting import Ink, typeset
from lifesaver.show.context import SceneContext
from lifesaver.show.pacing import LONGEST_WAIT
from lifesaver.show.scene import Captions
from lifesaver.show.text.ink import Label

TIMES = (1.8, 3.0, 9.0, 11.0)  # It begins to fade in, is fully there, begins to fade out, is gone.
SMALLEST_AREA = 200  # Pixels. In a thumbnail it would be unreadable or hide the pattern.
LONGEST_LINE = 70
PLACES_TRIED = 12


def caption(
    context: SceneContext, name: str, credit: str, *, avoid: Box | None = None, delay: float = 0
) -> Captions | None:
    """It keeps clear of the pixels in `avoid` if it can."""
    area = context.area
    if not (context.settings.captions and name and min(area.width, area.height) >= SMALLEST_AREA):
        return None
    size = max(min(area.width, area.height) // 38, 13)
    margin = size * 3 // 2
    ink = _lettered(name, credit, size)[: area.height - 2 * margin, : area.width - 4 * margin].copy()
    label = Label.of(ink, size)
    drift = int(context.random.choice((-margin, margin)))
    places = [_somewhere(context, ink, margin) for _ in range(PLACES_TRIED)]
    box = min(places, key=lambda place: _shared_area(place.grown(margin), avoid))
    return Caption(label, box, drift, parse_color(context.settings.background), delay)


class Caption(NamedTuple):
    label: Label
    box: Box
    drift: int
    background: Rgb
    delay: float

    def __call__(self, seconds: float) -> list[Overlay]:
        seconds -= self.delay
        begins, is_there, leaves, is_gone = TIMES
        if not begins < seconds < is_gone:
            return []
        opacity = min((seconds - begins) / (is_there - begins), (is_gone - seconds) / (is_gone - leaves), 1)
        return self.label.overlays(
            self.box.left + round(self.drift * seconds / is_gone), self.box.top, self.background, opacity
        )

    def is_fading(self, seconds: float) -> bool:
        return any(first - LONGEST_WAIT < seconds - self.delay < last for first, last in (TIMES[:2], TIMES[2:]))


def _somewhere(context: SceneContext, ink: Ink, margin: int) -> Box:
    area, random = context.area, context.random
    height, width = ink.shape
    left = area.left + 2 * margin + int(random.integers(area.width - 4 * margin - width + 1))
    inset = margin + int(random.integers(margin))
    top = area.top + inset if random.random() < 0.3 else area.bottom - inset - height
    return Box(left, top, width, height)


def _shared_area(box: Box, other: Box | None) -> int:
    shared = other and box.overlap(other)
    return shared.area if shared else 0


def _lettered(name: str, credit: str, size: int) -> Ink:
    lines = [typeset(name[:LONGEST_LINE], size)]
    if credit:
        lines.append(typeset(credit[:LONGEST_LINE], max(size * 2 // 3, 11)) // 4 * 3)
    width = max(1, *(line.shape[1] for line in lines))
    return np.vstack([np.pad(line, ((0, size // 5), (0, width - line.shape[1]))) for line in lines])
