"""Cells that stand up, and towers of time, on Mesa's software driver."""

import math
import sys
from dataclasses import replace
from datetime import datetime
from itertools import count, pairwise

import numpy as np
import pytest

from lifesaver.engine.cells import Box
from lifesaver.engine.cells.sparse import SparseCells
from lifesaver.hosts.gpu.shedding import SETTLING_FRAMES, Shedding
from lifesaver.paint.depth.towers import STILL_ALIVE, TowerRecorder
from lifesaver.paint.forms import FORMS
from lifesaver.paint.pixels import as_rgb
from lifesaver.rules.parsing import parse_rule
from lifesaver.settings.schema import Settings
from lifesaver.show import scene
from lifesaver.show.director import Director
from lifesaver.show.playlist.playlist import Playlist
from lifesaver.show.program import Program
from lifesaver.show.scenes.towers import STARTS, towers_scene
from tests.show.test_flashes import FPS, SIZE, most_changes_in_a_second, ninths, preset
from tests.support.needs import need_library
from tests.support.show import lit_tiles, still

DEEP_SOUP = Settings(scenes=("soup",), depth="always", captions=False)


@pytest.fixture(scope="module")
def offscreen():
    """One for all, since Mesa takes a second over each shader."""
    if sys.platform != "linux":
        pytest.skip("needs Mesa")
    need_library("EGL", "libegl1 libgl1-mesa-dri")
    offscreen = pytest.importorskip("lifesaver.hosts.gpu.offscreen").Offscreen(strict=False)
    yield offscreen
    offscreen.close()


@pytest.fixture
def gpu(offscreen):
    offscreen.canvas.shed = 0
    return offscreen


def show(settings, seconds=0, size=SIZE, seed=1, only=None):
    director = Director(replace(Program(settings, seed), only=only, now=lambda: datetime(2026, 6, 1, 10, 8)), *size)
    director.has_gpu = True
    for _ in range(2 * seconds):
        director.frame(0.5)
    return director


def seen(gpu, director, size=SIZE):
    return as_rgb(gpu.picture(director.layers(), size)).astype(int)


def share_in_depth(settings, minutes):
    director, deep = show(settings), []
    for _ in range(30 * minutes):
        director.advance(2)
        deep.append(director.scene.camera.relief > 0)
    return np.mean(deep)


def test_about_half_of_the_show_is_in_depth():
    assert 0.4 < share_in_depth(Settings(scenes=("soup", "rules", "ecosystem", "towers")), 15) < 0.62


@pytest.mark.parametrize(
    "settings",
    [Settings(depth="never"), preset("classic"), preset("light"), Settings(depth="always", cell_size=9),
     Settings(depth="always", wrap=False), Settings(scenes=("towers",), camera="still")],
)  # fmt: skip
def test_a_still_camera_and_never_keep_it_flat(settings):
    assert share_in_depth(replace(settings, scene_seconds=6), 1) == 0


def test_cinema_is_all_in_depth():
    assert share_in_depth(preset("cinema", scene_seconds=10), 2) == 1


@pytest.mark.parametrize("kind", ["soup", "towers"])
def test_it_goes_on_flat_when_the_driver_fails(kind):
    director = show(replace(DEEP_SOUP, scenes=(kind,)), 12)
    assert director.scene.camera.tilt > 0.5
    director.has_gpu = False
    for _ in range(8):
        layers = director.frame(0.5)
        assert not any(getattr(layer, "slant", None) for layer in layers)
    assert "soup" in director.scene.title
    assert lit_tiles(still(layers, SIZE)) >= 16


def test_the_camera_never_jumps():
    director, cameras = show(DEEP_SOUP), []
    for _ in range(50 * FPS):
        director.advance(1 / FPS)
        cameras.append(director.scene.camera)
    for before, after in pairwise(cameras):
        assert math.hypot(after.x - before.x, after.y - before.y) * after.zoom < 0.06 * SIZE[1]
        assert abs(math.log(after.zoom / before.zoom)) < 0.03
        assert max(abs(after.tilt - before.tilt), abs(after.turn - before.turn)) < 0.02


def test_a_still_life_is_one_column_and_a_blinker_many_blocks():
    life = parse_rule("Life")
    universe, recorder = life.universe(), TowerRecorder(life.lattice, Box(-10, -10, 20, 20))
    universe.put(SparseCells.of(np.array([[1, 1, 0, 0, 0, 0, 0, 0], [1, 1, 0, 0, 0, 1, 1, 1]], np.uint8), -4, 0))
    for _ in range(5):
        recorder.observe(universe, 1, 0)
        universe.advance(1)
    towers = recorder.towers()
    assert [born for _, _, born, died in towers.living.tolist() if died == STILL_ALIVE].count(1) == 5
    assert sorted(towers.ended[-towers.ended_count :, 2:].tolist()) == sorted([[n, n + 1] for n in range(1, 5)] * 2)


def test_the_test_frames_pass_and_notice_a_wrong_pass(gpu, monkeypatch):
    from lifesaver.hosts.gpu.trial_frames import draws_depth, draws_flat_cells
    from lifesaver.paint.gpu.relief import ReliefPasses

    assert draws_flat_cells(gpu.canvas)
    assert draws_depth(gpu.canvas)
    monkeypatch.setattr(ReliefPasses, "_send_towers", lambda self, _: self._send(np.zeros((1, 4), np.int16)))
    assert not draws_depth(gpu.canvas)


@pytest.mark.parametrize("rule", ["Life", "B2/S34H"])
def test_each_form_has_a_solid_of_its_own(gpu, rule):
    settings = replace(DEEP_SOUP, rule=parse_rule(rule), speed=2)
    pictures = [seen(gpu, show(replace(settings, form=form), 9)) for form in FORMS]
    assert all(lit_tiles(picture.max(axis=2)) >= 16 for picture in pictures)
    assert len({picture.tobytes() for picture in pictures}) == len(FORMS)


@pytest.mark.parametrize("kind", ["soup", "towers"])
def test_a_light_background_stays_light(gpu, kind):
    picture = seen(gpu, show(replace(DEEP_SOUP, scenes=(kind,), background="#ffffff"), 10))
    assert np.percentile(picture.min(axis=2), 90) > 215
    assert np.percentile(picture.min(axis=2), 2) < 120


@pytest.mark.parametrize("name", STARTS)
def test_towers_fill_the_screen_and_do_not_glare(gpu, name):
    for seconds, size in (1, SIZE), (40, SIZE[::-1]):
        director = show(DEEP_SOUP, seconds, size, only=lambda context: towers_scene(context, name))
        brightness = seen(gpu, director, size).max(axis=2)
        assert lit_tiles(brightness) >= 16
        assert brightness.mean() <= 110


def test_twenty_minutes_are_neither_empty_nor_glaring(gpu, monkeypatch):
    monkeypatch.setattr(scene, "FRAME_BUDGET", 0.25)  # So that a slow machine sees the same show.
    size, kinds = (640, 360), tuple(kind for kind in Settings().scenes if kind != "life-in-life")
    director, stills = show(Settings(captions=False, scenes=kinds), size=size, seed=3), []
    gpu.canvas.shed = 3  # Mesa is slow.
    for _ in range(40):
        for _ in range(30):
            director.frame(1)
        stills.append(seen(gpu, director, size).max(axis=2))
    assert np.mean([lit_tiles(brightness) >= 16 for brightness in stills]) >= 0.95
    assert max(brightness.mean() for brightness in stills) <= 110


def test_a_lean_neither_pops_nor_flashes(gpu):
    size, levels = (318, 180), []
    director = show(replace(DEEP_SOUP, form="solid", palette="neon"), size=size)
    gpu.canvas.shed = 4  # Mesa is slow.
    for _ in range(90):
        levels.append(ninths(gpu.picture(director.frame(1 / 11), size), 1))
    assert director.scene.camera.tilt > 0.8
    assert np.abs(np.diff(np.mean(levels, axis=1))).max() < 0.03
    assert max(most_changes_in_a_second(ninth.tolist(), 11) for ninth in np.transpose(levels)) <= 3


def test_every_quality_shows_the_same_scene(gpu):
    from lifesaver.paint.gpu.lens import QUALITIES

    director, pictures = show(replace(DEEP_SOUP, form="rounded"), 10), []
    for gpu.canvas.shed in range(len(QUALITIES)):
        pictures.append(seen(gpu, director))
    differences = [abs(fewer - more).mean() for more, fewer in pairwise(pictures)]
    assert 0 < min(differences) <= max(differences) < 8


def test_effects_are_shed_one_by_one_and_return_only_between_scenes():
    shedding, frame_numbers = Shedding(4), count(1)

    def level_after(on_gpu, slanted_layers):
        for _ in range(SETTLING_FRAMES):
            shedding.follow(next(frame_numbers), on_gpu, 0.007, slanted_layers)
        return shedding.level

    frames = [(0.006, 1), (0.02, 2), (0.008, 1), (0.008, 1), (0.005, 1), (0.001, 0), (0.001, 1), (0.001, 2), (1, 1)]
    assert [level_after(*each) for each in frames] == [0, 0, 1, 2, 2, 2, 2, 1, 3]


def test_towers_do_not_soon_repeat_a_palette():
    playlist = Playlist(Program(Settings(scenes=("towers",)), 1), np.random.default_rng(1))
    palettes = [playlist.next_scene(320, 180, has_gpu=True).look.palette for _ in range(12)]
    assert all(len(set(palettes[first : first + 5])) == 5 for first in range(8))
