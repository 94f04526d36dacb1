"""The frame loop that all live hosts share."""

import time
from collections.abc import Sequence
from typing import Protocol

from lifesaver.hosts.tempo import Tempo
from lifesaver.paint.pixels import Damage, Pixels
from lifesaver.show.director import Director
from lifesaver.show.playlist import Program
from lifesaver.system import power

LONGEST_NAP = 0.09  # Input is heard this often, however low the frame rate.
SLEEP_CHECK_SECONDS = 1.0
BATTERY_CHECK_SECONDS = 30.0  # Some laptops take many milliseconds to answer.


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
    tempo = Tempo(program.settings.fps, time.monotonic(), exact=not hurried)
    is_display_asleep, asleep = power.display_sleep_probe(), False
    sleep_checked = time.monotonic()
    battery_checked = sleep_checked - BATTERY_CHECK_SECONDS + 1  # The first frame comes first.
    while host.poll():
        now = time.monotonic()
        if abs(now - sleep_checked) >= SLEEP_CHECK_SECONDS:
            asleep, sleep_checked = is_display_asleep(), now
        if program.settings.save_battery and abs(now - battery_checked) >= BATTERY_CHECK_SECONDS:
            tempo.on_battery, battery_checked = power.on_battery(), now
        if asleep or not host.is_seen():
            time.sleep(LONGEST_NAP)
            continue
        if tempo.wait(now) < 0.002:
            for number, screen in enumerate(host.screens):
                pixels = screen.pixels()
                if number not in shows or shows[number][0] != pixels.shape:
                    height, width = pixels.shape
                    shows[number] = (
                        pixels.shape,
                        Director(program, width, height, screen=number, live=True, hurried=hurried),
                    )
                screen.present(shows[number][1].frame(tempo.step, pixels))
            tempo.frame_took(now, time.monotonic())
        time.sleep(max(min(tempo.wait(time.monotonic()), LONGEST_NAP), 0))
