"""The clock, the date and the user's message, over every scene. They move now and then, so that nothing burns in."""

import math
from concurrent.futures import Future
from functools import partial
from typing import NamedTuple

import numpy as np
from PIL import Image

from lifesaver.engine.cells import Box
from lifesaver.errors import reason
from lifesaver.paint.color.colors import Rgb
from lifesaver.paint.layers import Overlay
from lifesaver.patterns.text.lettering import fitted_ink, phrases_of, stacked
from lifesaver.patterns.text.typesetting import Ink
from lifesaver.show.context import SceneContext
from lifesaver.show.text.ink import Label
from lifesaver.system.local_time import date_text, time_text
from lifesaver.system.log import log

STAY_SECONDS = 40
FADE_SECONDS = 0.7
# As shares of the screen's shorter side.
CLOCK_EM, DATE_EM, MESSAGE_EM, LINE_GAP, SHADOW_SPREAD = 0.125, 0.03, 0.042, 0.022, 0.05
SMALLEST_EM = 11  # Pixels.
CAPTION_BAND = 0.17  # The share of the height that is left to captions, at the top and at the bottom.
SIDE_MARGIN = 0.05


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
    def __init__(self, context: SceneContext) -> None:
        area, random = context.area, context.random
        self._context, self._area, self._random = context, area, random
        self._phrases = phrases_of(context.settings.text) or [""]
        self._usual_room = _inset(area, SIDE_MARGIN, CAPTION_BAND)
        self._place = self._old_place = Place(self._usual_room, random.random(), random.random())
        self._words: Words | None = None  # The last that were sent to be lettered.
        self._lettering: Future[Label | None] | None = None
        self._shown: Label | None = None
        self._leaving: Label | None = None
        self._stay = 0
        self._moved_at = -math.inf

    def update(self, seconds: float, room: Box | None) -> None:
        """`room` is the part of the screen that the scene has left for it, if the scene has words of its own."""
        room = _inset(room, SIDE_MARGIN, SIDE_MARGIN) if room else self._usual_room
        self._update_words(seconds, room)
        if self._is_outside(room) and seconds >= self._moved_at + 2 * FADE_SECONDS:
            self._move(seconds, room)

    def is_fading(self, seconds: float) -> bool:
        return seconds < self._moved_at + 2 * FADE_SECONDS

    def overlays(self, seconds: float, background: Rgb) -> list[Overlay]:
        """At a move, the new place fades in before the old one fades out, so that the time can always be read."""
        progress = (seconds - self._moved_at) / FADE_SECONDS
        overlays = self._placed(self._leaving, self._old_place, background, 2 - progress)
        overlays += self._placed(self._shown, self._place, background, progress)
        return overlays[::2] + overlays[1::2]  # No shadow may fall on the other's ink.

    def _words_at(self, seconds: float) -> Words:
        settings, now, stay = self._context.settings, self._context.now(), int(seconds // STAY_SECONDS)
        return Words(
            date_text(now) if "date" in settings.overlay else "",
            time_text(now, settings.clock_format) if "clock" in settings.overlay else "",
            self._phrases[stay % len(self._phrases)] if "text" in settings.overlay else "",
            stay,
        )

    def _update_words(self, seconds: float, room: Box) -> None:
        words = self._words_at(seconds)
        if not self._lettering and words != self._words:  # To find a font for a rare letter can take seconds.
            self._words, self._lettering = words, self._context.worker(partial(_label, words, self._area))
        if not (self._words and self._lettering and self._lettering.done()):
            return
        if not self._shown:
            self._place = self._place._replace(room=room)
        elif self._words.stay != self._stay:
            self._move(seconds, room)
        self._shown, self._stay, self._lettering = self._lettering.result(), self._words.stay, None

    def _is_outside(self, room: Box) -> bool:
        if not self._shown or room == self._place.room:
            return False
        return not room.holds(self._box(self._shown, self._place))

    def _move(self, seconds: float, room: Box) -> None:
        self._leaving, self._old_place, self._moved_at = self._shown, self._place, seconds
        across = (self._place.across + self._random.uniform(0.3, 0.7)) % 1
        self._place = Place(room, across, self._random.random())

    def _placed(self, label: Label | None, place: Place, background: Rgb, opacity: float) -> list[Overlay]:
        if not label or opacity <= 0:
            return []
        return label.overlays(*self._box(label, place)[:2], background, min(opacity, 1))

    def _box(self, label: Label, place: Place) -> Box:
        """A label that is too large for its room still stays on the screen."""
        area, room = self._area, place.room
        height, width = label.ink.shape
        left = room.left + round((room.width - width) * place.across)
        top = room.top + round((room.height - height) * place.down)
        left = min(max(left, area.left), area.right - width)
        top = min(max(top, area.top), area.bottom - height)
        return Box(left, top, width, height)


def _inset(box: Box, across: float, down: float) -> Box:
    """Less those shares of its width and its height, on each side."""
    dx, dy = int(across * box.width), int(down * box.height)
    return Box(box.left + dx, box.top + dy, box.width - 2 * dx, box.height - 2 * dy)


def _length(area: Box, share: float) -> int:
    return max(round(min(area.width, area.height) * share), 1)


def _label(words: Words, area: Box) -> Label | None:
    try:
        inks = _lettered(words, area)
    except Exception as error:  # The show must go on without it.
        log.error("the overlay failed: %s", reason(error), exc_info=error)
        return None
    return Label.of(stacked(inks, max(_length(area, LINE_GAP), 3)), _length(area, SHADOW_SPREAD)) if inks else None


def _lettered(words: Words, area: Box) -> list[Ink]:
    """The date, the time and the message. What stands alone is larger."""
    lines = [(words.date, DATE_EM), (words.time, CLOCK_EM), (words.message, MESSAGE_EM)]
    enlargement = 1 if words.time else 1.5
    widest = max(min(area.width * 8 // 10, _length(area, 1)), 1)
    tallest = max(area.height * 2 // 5, 1)
    sizes = [(text, max(_length(area, em * enlargement), SMALLEST_EM)) for text, em in lines]
    inks = [_smooth_ink(text, widest, tallest, size) for text, size in sizes]
    return [ink for ink in inks if ink.size]


def _smooth_ink(text: str, width: int, height: int, size: int) -> Ink:
    """Small type is set larger and reduced, since whole pixels would space its letters unevenly."""
    factor = 3 if size < 60 else 1
    ink, _ = fitted_ink(text, factor * width, factor * height, factor * size)
    return np.array(Image.fromarray(ink).reduce(factor)) if ink.size else ink
