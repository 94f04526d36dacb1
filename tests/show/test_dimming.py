"""Brightness, the night, and the blank screen."""

from datetime import datetime, timedelta
from itertools import pairwise

import numpy as np
import pytest

from lifesaver.paint.layers import Dimmer
from lifesaver.paint.pixels import as_rgb, new_pixels
from lifesaver.paint.software import canvas as software
from lifesaver.settings.kinds import Hours
from lifesaver.settings.schema import Settings
from lifesaver.show.director import Director
from lifesaver.show.program import Program
from lifesaver.show.scenes.soup.plain import plain_scene
from tests.support.pictures import drawn
from tests.support.show import context_for

SIZE = (320, 180)
NIGHT = Hours(22 * 60, 7 * 60)


def show(now=lambda: datetime(2026, 1, 1, 12), live=True, **settings):
    return Director(Program(Settings(**{"scenes": ("soup",), **settings}), 1, now=now), *SIZE, live=live)


def test_by_default_nothing_is_dimmed():
    assert not any(isinstance(layer, Dimmer) for layer in show().frame(0.1))


def test_brightness_scales_every_pixel_of_every_frame_just_once():
    settings = {"overlay": ("clock",), "background": "navy", "camera": "still", "glow": 0, "scene_seconds": 2}
    full, dim = show(**settings), show(brightness=40, **settings)
    canvas = software.SoftwareCanvas(new_pixels(*SIZE))
    for _ in range(30):  # Only what changes is drawn again, and then a cross-fade begins.
        canvas.draw(dim.frame(0.1))
        assert abs(as_rgb(canvas.pixels) - 0.4 * drawn(full.frame(0.1), SIZE)).max() < 4


def test_a_new_level_reaches_cells_that_did_not_change():
    layers, canvas = show().frame(0.1), software.SoftwareCanvas(new_pixels(*SIZE))
    for level in 0.8, 0.7, 0.5:
        canvas.draw([*layers, Dimmer(level)])
    assert np.array_equal(as_rgb(canvas.pixels), drawn([*layers, Dimmer(0.5)], SIZE))


def test_the_soup_without_kernels_is_dimmed_too(monkeypatch):
    monkeypatch.setattr(software, "kernels_ready", lambda: False)
    layers = plain_scene(context_for(Settings(background="navy"), SIZE)).layers()
    assert abs(drawn([*layers, Dimmer(0.5)], SIZE) - 0.5 * drawn(layers, SIZE)).max() <= 1


@pytest.mark.parametrize(
    ("hour", "brightness", "live", "level"),
    [(23, 90, True, 0.4), (6, 90, True, 0.4), (7, 90, True, 0.9), (23, 20, True, 0.2), (23, 90, False, 0.9)],
)
def test_the_night_lowers_the_brightness_from_the_first_frame(hour, brightness, live, level):
    director = show(lambda: datetime(2026, 1, 1, hour), live, brightness=brightness, night_hours=NIGHT)
    assert director.frame(0)[-1] == Dimmer(level)


def test_night_falls_gently_and_a_black_night_costs_nothing_until_morning():
    now, levels = datetime(2026, 1, 1, 21, 59, 58), []
    director = show(lambda: now, night_hours=NIGHT, night_brightness=0, speed=1)
    for _ in range(30):
        now += timedelta(seconds=1)
        director.frame(1)
        levels.append(director.dimming.level)
    assert (levels[0], levels[-1]) == (1, 0)
    assert all(0 <= before - after < 0.06 for before, after in pairwise(levels))
    seconds = director.scene.seconds
    assert not drawn(director.frame(1), SIZE).any()
    assert (director.scene.seconds, director.pacing(60).wait) == (seconds, 1)
    now += timedelta(hours=9)
    assert drawn(director.frame(5), SIZE).any()
