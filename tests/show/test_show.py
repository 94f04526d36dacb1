"""The whole show, over many minutes."""

import gc
import weakref
from dataclasses import replace
from itertools import cycle

import numpy as np
import pytest

from lifesaver.settings.layers import load_preset, preset_names
from lifesaver.settings.schema import Settings
from lifesaver.show.director import Director
from lifesaver.show.program import Program
from tests.support.show import lit_tiles, still

SIZES = [(1, 1), (3, 200), (152, 112), (333, 201)]


def test_twenty_minutes_are_neither_empty_nor_glaring():
    size = 640, 360
    director = Director(Program(Settings(captions=False), seed=1), *size)
    stills, scenes = [], weakref.WeakSet()
    for _ in range(120):
        for _ in range(10):
            director.advance(1)
        stills.append(still(director.layers(), size))
        scenes.add(director.scene)
    assert np.mean([lit_tiles(brightness) >= 16 for brightness in stills]) >= 0.85
    assert max(brightness.mean() for brightness in stills) <= 110
    gc.collect()
    assert len(scenes) <= 2, "scenes that are over must be freed"


@pytest.mark.parametrize(
    ("preset", "size"), [*zip(preset_names(), cycle(SIZES)), *(("default", size) for size in SIZES)]
)
def test_every_preset_runs_at_any_size(preset, size):
    settings = replace(Settings().overlaid(load_preset(preset).values), scene_seconds=1, scenes=Settings().scenes)
    director, seen = Director(Program(settings, 3), *size), []
    for _ in range(24):
        director.advance(1)
        still(director.layers(), size)
        if director.scene not in seen:
            seen.append(director.scene)
    assert len(seen) > 8


@pytest.mark.parametrize("kind", ["soup", "patterns", "rules", "ecosystem"])
def test_the_cells_keep_to_their_area(kind):
    director = Director(Program(Settings(area=(50, 0, 100, 25), scenes=(kind,)), 1), 400, 400)
    director.advance(0)
    brightness = still(director.layers(), (400, 400))
    assert brightness[:100, 200:].any()
    assert not brightness[100:].any()
    assert not brightness[:, :200].any()
