"""Nothing may flash: no large area changes brightness more than three times a second."""

from dataclasses import replace
from itertools import cycle

import numpy as np
import pytest

from lifesaver.paint.pixels import as_rgb, new_pixels
from lifesaver.paint.software.canvas import SoftwareCanvas
from lifesaver.patterns.formats.registry import parse_pattern
from lifesaver.rules.parsing import parse_rule
from lifesaver.settings.layers import load_preset, preset_names
from lifesaver.settings.schema import Settings
from lifesaver.show.director import Director
from lifesaver.show.program import Program
from lifesaver.show.scenes.patterns.own_pattern import own_pattern_scene

FPS = 20
SIZE = (480, 270)
NOTICEABLE = 0.05  # Of full luminance. The web's guidelines count from 0.1.
LUMINANCE = ((np.arange(256) / 255) ** 2.2).astype(np.float32)
WEIGHTS = np.array([0.2126, 0.7152, 0.0722], np.float32)


def ninths(pixels, step):
    """The mean luminance of each ninth of the screen, from every `step`th pixel each way."""
    return (
        (LUMINANCE[as_rgb(pixels)[::step, ::step]] @ WEIGHTS)
        .reshape(3, len(pixels) // 3 // step, 3, -1)
        .mean(axis=(1, 3))
        .ravel()
    )


def most_changes_in_a_second(levels, fps=FPS):
    """A change is a swing of NOTICEABLE, the other way from the last."""
    changes, low, high, direction = [], levels[0], levels[0], 0
    for frame, level in enumerate(levels):
        low, high = min(low, level), max(high, level)
        swing = 1 if level - low >= NOTICEABLE else -1 if high - level >= NOTICEABLE else 0
        if swing:
            changes += [frame] * (swing != direction)
            low, high, direction = level, level, swing
    return max((sum(first <= frame < first + fps for frame in changes) for first in changes), default=0)


def test_the_measure_sees_a_strobe_and_not_a_fade():
    assert most_changes_in_a_second([0, 0, 0.06, 0.06] * 10) == 10
    assert most_changes_in_a_second(np.linspace(0, 1, 40)) == 1


def worst_ninth(program, seconds, fps=FPS, step=1):
    director, canvas, levels = Director(program, *SIZE), SoftwareCanvas(new_pixels(*SIZE)), []
    for _ in range(fps * seconds):
        canvas.draw(director.frame(1 / fps))
        levels.append(ninths(canvas.pixels, step))
    assert np.max(levels) > 0.005
    return max(most_changes_in_a_second(ninth.tolist(), fps) for ninth in np.transpose(levels))


def preset(name, **changes):
    return replace(Settings().overlaid(load_preset(name).values), **changes)


@pytest.mark.parametrize("name", preset_names())
def test_no_preset_flashes(name):
    settings = preset(name, scene_seconds=6)
    assert worst_ninth(Program(settings, seed=1), 9 if settings.scenes == ("soup",) else 48, step=5) <= 3


BIRTH_ON_0, ALL_BORN = parse_rule("R5,C0,M1,S34..58,B0..45,NM"), parse_rule("B12345678/S")
STROBES = {
    "birth on 0": Settings(rule=BIRTH_ON_0, scenes=("soup",)),
    "on white": Settings(rule=BIRTH_ON_0, scenes=("soup",), background="white"),
    "no survivor": preset("classic", rule=ALL_BORN),
    "fast": preset("classic", rule=ALL_BORN, speed=970),
    "hexagons": preset("classic", rule=parse_rule("B123456/SH"), color="white"),
    "decay": preset("classic", rule=parse_rule("R2,C3,M1,S0..0,B0..25,NM"), color="white"),
    "short scenes": preset("classic", scene_seconds=0.1),
    "large cells": preset("classic", cell_size=40, color="white", rule=parse_rule("Seeds")),
    "words": preset("classic", scenes=("text",), hold_seconds=0, rule=ALL_BORN, color="white"),
}


@pytest.mark.parametrize(("name", "fps"), [*zip(STROBES, cycle((20, 60)))])
def test_no_setting_flashes(name, fps):
    assert worst_ninth(Program(STROBES[name], seed=1), 4, fps) <= 3


def test_no_file_flashes_and_it_still_runs():
    pattern, scenes = parse_pattern("x = 1, y = 1, rule = R2,C0,M1,S0..0,B0..5,NM:T160,90\no!"), []
    program = Program(
        Settings(), 1, only=lambda context: scenes.append(own_pattern_scene(context, pattern)) or scenes[0]
    )
    assert worst_ninth(program, 12) <= 3
    assert scenes[0].universe.generation > 8


def test_the_soup_without_kernels_does_not_flash(monkeypatch):
    monkeypatch.setattr("lifesaver.show.director.kernels_ready", lambda: False)
    monkeypatch.setattr("lifesaver.show.director.kernels_failed", lambda: True)
    assert worst_ninth(Program(STROBES["no survivor"], seed=1), 4) <= 3


def test_an_ordinary_soup_keeps_its_speed():
    director = Director(Program(preset("classic", cell_size=3), seed=1), *SIZE)
    for _ in range(10 * FPS):
        director.frame(1 / FPS)
    assert director.scene.universe.generation == 100
