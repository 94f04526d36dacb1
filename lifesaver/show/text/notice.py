"""A line at the top of the screen for a few seconds, in answer to a key."""

from functools import partial

from lifesaver.paint.color.colors import Rgb
from lifesaver.paint.layers import Overlay
from lifesaver.patterns.text.fonts import Face
from lifesaver.patterns.text.lettering import paragraph
from lifesaver.show.context import SceneContext
from lifesaver.show.text.ink import Label, margin_of

FADE_SECONDS = 0.3
SECONDS, SECONDS_PER_LETTER = 1.5, 0.055
LONGEST = 200  # Letters.


class Notice:
    def __init__(self, context: SceneContext, text: str) -> None:
        self._pane, text = context.panes[0], text[:LONGEST]
        size = max(min(self._pane[2:]) // 38, 13)
        self._lettering = context.worker(partial(_label, text, size, self._pane.width - 2 * margin_of(self._pane)))
        self._seconds, self._lasts = 0.0, SECONDS + SECONDS_PER_LETTER * len(text)

    @property
    def is_over(self) -> bool:
        return self._seconds >= self._lasts

    def advance(self, seconds: float) -> None:
        if self._lettering.done():
            self._seconds += seconds

    def overlays(self, background: Rgb) -> list[Overlay]:
        if not self._seconds or self._lettering.exception():
            return []
        label, pane = self._lettering.result(), self._pane
        opacity = min(self._seconds, self._lasts - self._seconds, FADE_SECONDS) / FADE_SECONDS
        left = pane.left + (pane.width - label.ink.shape[1]) // 2
        return label.overlays(left, pane.top + margin_of(pane), background, opacity)


def _label(text: str, size: int, width: int) -> Label:
    return Label.on_a_plate(paragraph(text, size, width, Face.TEXT), size)
