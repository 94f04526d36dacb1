"""The frame loop that all live hosts share."""

import time
from collections.abc import Sequence
from typing import Protocol

from lifesaver.paint.pixels import Damage, Pixels
from lifesaver.show.director import Director
from lifesaver.show.playlist import Program

LONGEST_NAP = 0.05  # Input is heard this often, however low the frame rate.
LONGEST_STEP = 0.25  # After a pause or a jump of the clock the show goes on, and does not catch up.


class Screen(Protocol):
    """Somewhere for one board to be seen."""

    def pixels(self) -> Pixels:
        """The same array for as long as it keeps what was painted on it."""

    def present(self, changed: Damage) -> None: ...


class Host(Protocol):
    @property
    def screens(self) -> Sequence[Screen]: ...

    def poll(self) -> bool:
        """Handle what has happened, and say whether to go on."""

    def is_seen(self) -> bool:
        """False while its windows are hidden, when nothing need be drawn."""


def run(host: Host, program: Program) -> None:
    shows: dict[int, tuple[tuple[int, ...], Director]] = {}
    hurried = program.seed is None
    interval = 1 / program.settings.fps
    due = time.monotonic()
    step = interval
    while host.poll():
        now = time.monotonic()
        if now < due - 0.002:
            time.sleep(min(due - now, LONGEST_NAP))
            continue
        for number, screen in enumerate(host.screens):
            pixels = screen.pixels()
            if number not in shows or shows[number][0] != pixels.shape:
                height, width = pixels.shape
                shows[number] = (
                    pixels.shape,
                    Director(program, width, height, screen=number, live=True, hurried=hurried),
                )
            screen.present(shows[number][1].frame(step, pixels))
        # Frames lie on a fixed beat, so that generations fall evenly among them. A late one skips beats.
        beats = int((time.monotonic() - due) / interval) + 1
        due += beats * interval
        step = min(beats * interval, max(LONGEST_STEP, interval)) if hurried else interval
        time.sleep(max(min(due - time.monotonic(), LONGEST_NAP), 0))
