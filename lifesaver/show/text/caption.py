"""A scene's name, a sentence on what it does, and its credit. They come where there is least to see, drift, and go."""

import re
from collections.abc import Sequence
from dataclasses import replace

from lifesaver.engine.cells import Box
from lifesaver.paint.brightness import tile_luminance
from lifesaver.paint.color.colors import Rgb, luminance, parse_color
from lifesaver.paint.layers import CellLayer, Overlay
from lifesaver.patterns.text.fonts import Face
from lifesaver.patterns.text.lettering import flush_left, paragraph
from lifesaver.patterns.text.typesetting import Ink
from lifesaver.show.context import SceneContext
from lifesaver.show.pacing import LONGEST_STEADY, LONGEST_WAIT
from lifesaver.show.scene import Captions
from lifesaver.show.text.ink import Label, margin_of
from lifesaver.show.text.panes import some_pane

BEGINS, FADE_IN, FADE_OUT = 1.8, 1.2, 2.0  # Seconds.
STAYS, SECONDS_PER_LETTER = 6.0, 0.06  # The sentence adds the time that a slow reader needs.
SMALLEST_AREA = 200  # Pixels. In a thumbnail it would be unreadable or hide the pattern.
LONGEST_LINE, LONGEST_SENTENCE = 70, 140  # Letters.
WIDEST = 21  # Ems of the name.


def caption(context: SceneContext, name: str, credit: str, notes: str = "", *, delay: float = 0) -> Captions | None:
    pane = some_pane(context)
    if not (context.settings.captions and name and min(pane.width, pane.height) >= SMALLEST_AREA):
        return None
    size, margin = max(min(pane.width, pane.height) // 34, 13), margin_of(pane)
    sentence = _opening_sentences(notes)
    ink = _lettered(name, sentence, credit, size, min(WIDEST * size, pane.width - 3 * margin))
    ink = ink[: pane.height - 3 * margin].copy()
    if not ink.size:
        return None
    drift = int(context.random.choice((-1, 1))) * (margin // 2)
    return Caption(
        Label.on_a_plate(ink, size), _places(context, pane, ink), drift, parse_color(context.settings.background),
        BEGINS + delay, FADE_IN + STAYS + SECONDS_PER_LETTER * len(sentence) + FADE_OUT,
    )  # fmt: skip


class Caption:
    def __init__(
        self, label: Label, places: Sequence[Box], drift: int, background: Rgb, begins: float, lasts: float
    ) -> None:
        self._label, self._places, self._drift, self._background = label, places, drift, background
        self._begins, self._lasts = begins, lasts
        self._place: Box | None = None

    def __call__(self, seconds: float, cells: Sequence[CellLayer] = ()) -> list[Overlay]:
        seconds -= self._begins
        if not (opacity := self._opacity(seconds)):
            return []
        if not self._place:
            self._place = min(self._places, key=lambda place: sum(_light_near(place, layer) for layer in cells))
        left = self._place.left + round(self._drift * seconds / self._lasts)
        fading = (self._opacity(seconds + LONGEST_STEADY) - opacity) / LONGEST_STEADY
        return self._label.overlays(left, self._place.top, self._background, opacity, fading)

    def _opacity(self, seconds: float) -> float:
        return max(min(seconds / FADE_IN, (self._lasts - seconds) / FADE_OUT, 1), 0)

    def is_fading(self, seconds: float) -> bool:
        fades = (0, FADE_IN), (self._lasts - FADE_OUT, self._lasts)
        return any(first - LONGEST_WAIT < seconds - self._begins < last for first, last in fades)


def _light_near(place: Box, layer: CellLayer) -> float:
    area = place.grown(place.height // 2).overlap(layer.area) or place
    return float(abs(tile_luminance(replace(layer, area=area)) - luminance(layer.background)).mean())


def _places(context: SceneContext, pane: Box, ink: Ink) -> list[Box]:
    """The corners, and then the middle of the bottom and of the top, less the edge at which the overlay stands."""
    settings, random, margin = context.settings, context.random, margin_of(pane)
    height, width = ink.shape
    inset = margin + int(random.integers(margin // 3 + 1))
    tops = {"bottom": pane.bottom - inset - height, "top": pane.top + inset}
    if settings.overlay and pane == context.panes[0]:
        tops.pop(settings.clock_place.partition("-")[0], None)
    sides = random.permutation([pane.left + margin * 3 // 2, pane.right - margin * 3 // 2 - width]).tolist()
    corners = [Box(left, top, width, height) for top in tops.values() for left in sides]
    return corners + [Box(pane.left + (pane.width - width) // 2, top, width, height) for top in tops.values()]


def _opening_sentences(notes: str) -> str:
    """As many as are quickly read. A file's notes may hold anything, such as links, lists and directives."""
    lines = [line for line in notes[:2000].splitlines() if not re.search(r"://|www\.|\[\[|\.rle\b", line)]
    fitting = re.match(rf".{{12,{LONGEST_SENTENCE}}}[.!?](?= )", " ".join(" ".join(lines).split()) + " ")
    return fitting[0] if fitting else ""


def _lettered(name: str, sentence: str, credit: str, size: int, width: int) -> Ink:
    inks = [
        paragraph(name[:LONGEST_LINE], size, width, Face.TITLE),
        paragraph(sentence, max(size * 4 // 5, 12), width, Face.TEXT),
        paragraph(credit[:LONGEST_LINE], max(size * 5 // 8, 11), width, Face.TEXT) // 4 * 3,
    ]
    return flush_left([ink for ink in inks if ink.size] or inks, size // 5)
