"""The clock, the date and the user's message, over every scene. Unless placed, they move, so that nothing burns in."""

import math
from collections.abc import Collection
from concurrent.futures import Future
from functools import partial
from typing import NamedTuple

import numpy as np
from PIL import Image

from lifesaver.engine.cells import Box
from lifesaver.errors import reason
from lifesaver.paint.color.colors import Rgb
from lifesaver.paint.layers import Overlay
from lifesaver.patterns.text.fonts import Face
from lifesaver.patterns.text.lettering import OVERSAMPLING, fitted_ink, phrases_of, reduced, stacked
from lifesaver.patterns.text.typesetting import Ink
from lifesaver.settings.schema import Settings
from lifesaver.show.context import SceneContext
from lifesaver.show.text.ink import Label, margin_of
from lifesaver.system.local_time import date_text, time_text
from lifesaver.system.log import log

STAY_SECONDS = 40
FADE_SECONDS = 0.7
# As shares of the monitor's shorter side.
CLOCK_EM, DATE_EM, MESSAGE_EM, LINE_GAP, SHADOW_SPREAD = 0.14, 0.03, 0.042, 0.024, 0.05
SMALLEST_EM = 11  # Pixels.
CAPTION_BAND = 0.22  # The share of the height that is left to captions, at the top and at the bottom.
SIZES = {"small": 0.55, "medium": 1, "large": 1.6, "huge": 2.6}


def height_share(settings: Settings) -> float:
    """The most of a monitor's height that the overlay takes, with its margins."""
    return {"large": 0.42, "huge": 0.54}.get(settings.clock_size, 1 / 3) if "clock" in settings.overlay else 1 / 3


class Place(NamedTuple):
    """`across` and `down` are shares of the way through the room."""

    room: Box
    across: float
    down: float


class Words(NamedTuple):
    """What to show, and on which of its stays."""

    date: str
    time: str
    message: str
    stay: int


class TextOverlay:
    """Where a show spans several monitors, it keeps to the primary one."""

    def __init__(self, context: SceneContext) -> None:
        pane, random, place = context.panes[0], context.random, context.settings.clock_place
        self._context, self._pane, self._random = context, pane, random
        self._phrases = phrases_of(context.settings.text) or [""]
        self._area = self._usual_room = pane.grown(-margin_of(pane))
        self._moves = place == "moving"
        if self._moves:
            band = int(CAPTION_BAND * pane.height)
            self._usual_room = self._area._replace(top=pane.top + band, height=pane.height - 2 * band)
            self._place = Place(self._usual_room, random.random(), random.random())
        else:
            across, down = 1 + ("right" in place) - ("left" in place), 1 + ("bottom" in place) - ("top" in place)
            self._place = Place(self._usual_room, across / 2, down / 2)
        self._old_place = self._place
        self._words: Words | None = None  # The last that were sent to be lettered,
        self._shown_words: Words | None = None  # and the last that came back.
        self._lettering: Future[Label | None] | None = None
        self._shown: Label | None = None
        self._leaving: Label | None = None
        self._moved_at = -math.inf

    def update(self, seconds: float, room: Box | None, spelled: Collection[str]) -> None:
        """`room` is what a scene with words of its own has left for it. The parts that are `spelled` stand back."""
        room = (room and room.overlap(self._area)) or self._usual_room
        self._update_words(seconds, room, spelled)
        if self._is_misplaced(room) and not self.is_fading(seconds):
            self._move(seconds, room)

    def is_fading(self, seconds: float) -> bool:
        return seconds < self._moved_at + 2 * FADE_SECONDS

    def overlays(self, seconds: float, background: Rgb) -> list[Overlay]:
        """At a move, the new place fades in before the old one fades out, so that the time can always be read."""
        progress = (seconds - self._moved_at) / FADE_SECONDS
        lingers = self._shown and self._place != self._old_place
        overlays = self._placed(self._leaving, self._old_place, background, (2 if lingers else 1) - progress)
        overlays += self._placed(self._shown, self._place, background, progress)
        return overlays[::2] + overlays[1::2]  # No shadow may fall on the other's ink.

    def _words_at(self, seconds: float, spelled: Collection[str]) -> Words:
        settings, now, stay = self._context.settings, self._context.now(), int(seconds // STAY_SECONDS)
        parts = set(settings.overlay).difference(spelled)
        return Words(
            date_text(now) if "date" in parts else "",
            time_text(now, settings.clock_format) if "clock" in parts else "",
            self._phrases[stay % len(self._phrases)] if "text" in parts else "",
            stay if self._moves else 0,
        )

    def _update_words(self, seconds: float, room: Box, spelled: Collection[str]) -> None:
        words = self._words_at(seconds, spelled)
        if not self._lettering and words != self._words and not self.is_fading(seconds):
            letter = partial(_label, words, self._pane, self._context.settings)
            self._words, self._lettering = words, self._context.worker(letter)  # To find a font can take seconds.
        if not (self._words and self._lettering and self._lettering.done()):
            return
        old, new, label = self._shown_words, self._words, self._lettering.result()
        if not old:
            self._place = self._place._replace(room=room)
        elif new.stay != old.stay or (
            label and not room.holds(self._box(label, self._place)) and room != self._place.room
        ):
            self._move(seconds, room)
        elif (new.message, bool(new.time)) != (old.message, bool(old.time)):
            self._leaving, self._old_place, self._moved_at = self._shown, self._place, seconds
        self._shown, self._shown_words, self._lettering = label, new, None

    def _is_misplaced(self, room: Box) -> bool:
        if not self._shown or room == self._place.room:
            return False
        box = self._box(self._shown, self._place)
        return not room.holds(box) if self._moves else box != self._box(self._shown, self._place._replace(room=room))

    def _move(self, seconds: float, room: Box) -> None:
        self._leaving, self._old_place, self._moved_at = self._shown, self._place, seconds
        if self._moves:
            across = (self._place.across + self._random.uniform(0.3, 0.7)) % 1
            self._place = Place(room, across, self._random.random())
        else:
            self._place = self._place._replace(room=room)

    def _placed(self, label: Label | None, place: Place, background: Rgb, opacity: float) -> list[Overlay]:
        if not label or opacity <= 0:
            return []
        return label.overlays(*self._box(label, place)[:2], background, min(opacity, 1))

    def _box(self, label: Label, place: Place) -> Box:
        """A label that is too large for its room still keeps off the screen's edge."""
        area, room = self._area, place.room
        height, width = label.ink.shape
        left = room.left + round((room.width - width) * place.across)
        top = room.top + round((room.height - height) * place.down)
        left = min(max(left, area.left), area.right - width)
        top = min(max(top, area.top), area.bottom - height)
        return Box(left, top, width, height)


def _length(area: Box, share: float) -> int:
    return max(round(min(area.width, area.height) * share), 1)


def _label(words: Words, pane: Box, settings: Settings) -> Label | None:
    try:
        ink = _lettered(words, pane, settings)
    except Exception as error:  # The show must go on without it.
        log.error("the overlay failed: %s", reason(error), exc_info=error)
        return None
    return Label.of(ink, _length(pane, SHADOW_SPREAD)) if ink.size else None


def _lettered(words: Words, pane: Box, settings: Settings) -> Ink:
    """The date, the time and the message. Without a clock the others are larger, and they grow less than it does."""
    scale = SIZES[settings.clock_size]
    others = math.sqrt(scale) * (1 if "clock" in settings.overlay else 1.5)
    lines = [
        (words.date, DATE_EM * others, Face.TEXT),
        (words.time, CLOCK_EM * scale, Face.CLOCK),
        (words.message, MESSAGE_EM * others, Face.TEXT),
    ]
    margin = margin_of(pane)
    widest = max(min(pane.width - 2 * margin, _length(pane, 1.1)), 1)
    tallest = max(int(pane.height * height_share(settings)) - margin, 1)
    inks = [_smooth_ink(text, widest, tallest, max(_length(pane, em), SMALLEST_EM), face) for text, em, face in lines]
    ink = stacked([ink for ink in inks if ink.size] or inks[:1], max(_length(pane, LINE_GAP * math.sqrt(scale)), 3))
    if len(ink) <= tallest:
        return ink
    return np.array(Image.fromarray(ink).resize((max(ink.shape[1] * tallest // len(ink), 1), tallest)))


def _smooth_ink(text: str, width: int, height: int, size: int, face: Face) -> Ink:
    factor = OVERSAMPLING if size < 60 else 1
    return reduced(fitted_ink(text, factor * width, factor * height, factor * size, face)[0], factor)
