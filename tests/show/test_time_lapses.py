import gc
import math
import subprocess
import sys
import weakref
from itertools import pairwise
from types import SimpleNamespace

import numpy as np
import pytest

from lifesaver.engine.cells import Box
from lifesaver.engine.cells.sparse import SparseCells
from lifesaver.engine.hashlife.store import Store
from lifesaver.engine.hashlife.universe import HashLife
from lifesaver.engine.topology import Topology
from lifesaver.patterns import metapixels
from lifesaver.patterns.formats.registry import parse_pattern
from lifesaver.patterns.gallery import gallery
from lifesaver.patterns.pattern import Pattern
from lifesaver.rules.families.life_like import CONWAY
from lifesaver.rules.lattice import SQUARE
from lifesaver.settings.scenes import SCENE_KINDS
from lifesaver.settings.schema import SCENES, Settings
from lifesaver.show.playlist.playlist import Playlist
from lifesaver.show.program import Program
from lifesaver.show.scenes.giants import giant_pattern as giant
from lifesaver.show.scenes.giants import life_in_life
from lifesaver.show.scenes.giants.giant_pattern import giant_scene
from lifesaver.show.scenes.giants.time_lapse import MEMORY
from lifesaver.show.scenes.giants.trial import is_giant
from lifesaver.show.scenes.patterns.own_pattern import own_pattern_scene
from tests.support.life import soup
from tests.support.show import context_for, run_out, still

SIZE = 320, 200
FAR_BLINKERS = "3o1000000$1000000b3o!"
ROW_OF_BLINKERS = "3o1000b" * 40 + "!"


def entry_named(name):
    return next(entry for entry in gallery() if entry.name == name)


def small_context(**settings):
    return context_for(Settings(**settings), SIZE)


def cameras_to_the_end(scene):
    cameras = [scene.camera]
    while not scene.over:
        scene.advance(0.1)
        cameras.append(scene.camera)
    return cameras


def assert_no_cut(cameras):
    for before, after in pairwise(cameras):
        assert 0.85 < after.zoom / before.zoom < 1.001
        assert math.dist((before.x, before.y), (after.x, after.y)) * after.zoom < SIZE[1] / 10


def share_in_view(scene):
    box = SQUARE.drawn_within(scene.camera.view(Box(0, 0, *SIZE)))
    return scene.universe.cells().within(box).population / scene.universe.population


def large_cells(universe, rows, columns):
    """Each is on if there are spaceships in the middle of its face."""
    density = universe.read(Box(0, 0, 8 * columns, 8 * rows), metapixels.LEVEL - 3)
    return (density[4::8, 4::8] > 0).astype(np.uint8)


def test_the_large_cells_follow_life_exactly():
    cells = np.pad(soup(5, 8, 6, 0.5), 1)
    rows, columns = cells.shape
    topology = Topology.plane(columns, rows)
    board = CONWAY.universe(topology)
    board.put(SparseCells.of(cells, topology.box.left, topology.box.top))
    universe = HashLife(metapixels.in_metapixels(cells), CONWAY.hashlife_tables(), MEMORY)
    universe.advance(metapixels.PERIOD // 2)  # The faces change early in each period.
    seen = set()
    for _ in range(8):
        assert np.array_equal(large_cells(universe, rows, columns), board.read(topology.box))
        seen.add(board.read(topology.box).tobytes())
        universe.advance(metapixels.PERIOD)
        board.advance(1)
    assert len(seen) == 8
    assert Box(0, 0, columns * metapixels.SIDE, rows * metapixels.SIDE).grown(16).holds(universe.bounds)


def test_life_in_life_draws_back_from_spaceships_to_a_pattern_that_plays():
    scene = life_in_life.life_in_life_scene(small_context(), entry_named("Gosper glider gun"))
    assert scene.camera.zoom >= 4
    assert still(scene.layers(), SIZE).max() > 100
    cameras = cameras_to_the_end(scene)
    assert_no_cut(cameras)
    assert cameras[-1].zoom * metapixels.SIDE < SIZE[0] / 36
    assert cameras[-1] == cameras[-200]
    assert scene.universe.generation > 24 * metapixels.PERIOD


def test_life_in_life_plays_another_pattern_each_time_and_credits_brice_due(monkeypatch):
    credits = []
    monkeypatch.setattr(life_in_life, "caption", lambda context, title, credit, *_, delay: credits.append(credit))
    next_scene = life_in_life.scenes(Settings(), np.random.default_rng(1))
    for _ in range(3):
        next_scene(small_context())
    assert len(set(credits)) == 3
    assert all("Brice Due" in credit for credit in credits)
    assert set(life_in_life.PLAYERS) <= {entry.name for entry in gallery()}


def test_a_scenes_memory_goes_back_without_waiting_for_pythons_collector():
    gc.collect()
    gc.disable()
    try:
        before = weakref.WeakSet(found for found in gc.get_objects() if type(found) is Store)
        scene = life_in_life.life_in_life_scene(small_context(), entry_named("Pulsar"))
        run_out(scene, 1)
        assert len([found for found in gc.get_objects() if type(found) is Store]) > len(before)
        del scene
        assert [found for found in gc.get_objects() if type(found) is Store and found not in before] == []
    finally:
        gc.enable()


@pytest.mark.parametrize(
    ("name", "generations"), [("Breeder", 10_000), ("Line puffer", 2000), ("Sierpinski builder", 10_000)]
)
def test_a_giant_opens_on_single_cells_and_ends_whole_in_view(name, generations):
    scene = giant_scene(small_context(), entry_named(name).pattern())
    assert (scene.camera.zoom >= 1.5, scene.speed) == (True, 10)
    cameras = cameras_to_the_end(scene)
    assert_no_cut(cameras)
    assert cameras[-1].zoom < 0.25
    assert cameras[-1] == cameras[-20]
    assert scene.universe.generation > generations
    assert share_in_view(scene) > 0.95
    lit_columns = still(scene.layers(), SIZE).max(axis=0) > 40
    assert lit_columns.mean() > 0.5


def test_a_users_giant_stands_still_at_first_and_has_the_whole_scene():
    scene = giant_scene(small_context(scene_seconds=70), parse_pattern(ROW_OF_BLINKERS), hold=4.5)
    run_out(scene, 4)
    assert (scene.universe.generation, share_in_view(scene)) == (0, 1 / 40)
    assert run_out(scene, tick=1) == pytest.approx(66, abs=1.1)
    assert share_in_view(scene) == 1


@pytest.mark.parametrize("camera", ["moving", "still"])
@pytest.mark.parametrize("text", ["2o798b2o$2o798b2o!", "2o$2o1000000$1000000b2o$1000000b2o!", "o900$900bo!"])
def test_a_users_giant_in_which_nothing_moves_ends(text, camera):
    scene = own_pattern_scene(small_context(scene_seconds=0, camera=camera), parse_pattern(text))
    assert run_out(scene, 30) < 10


def test_the_camera_stays_close_to_what_would_vanish_from_afar():
    scene = giant_scene(small_context(scene_seconds=3), parse_pattern(FAR_BLINKERS))
    assert len(set(cameras_to_the_end(scene))) == 1
    assert scene.universe.generation == pytest.approx(30, abs=2)
    assert np.count_nonzero(still(scene.layers(), SIZE) > 100) > 30


@pytest.mark.parametrize("settings", [{"camera": "still"}, {"cell_size": 5}])
def test_a_still_camera_sees_the_whole_giant_throughout(settings):
    scene = giant_scene(small_context(scene_seconds=3, **settings), parse_pattern(ROW_OF_BLINKERS))
    assert len(set(cameras_to_the_end(scene))) == 1
    assert share_in_view(scene) == 1


def test_a_giant_that_outgrows_its_memory_ends_quietly(monkeypatch):
    monkeypatch.setattr(giant, "MEMORY", 20_000)
    scene = giant_scene(
        small_context(scene_seconds=0, speed=500), parse_pattern("x=2,y=2,rule=B2/S\n2o$bo$o!"), hold=4.5
    )
    assert run_out(scene, 100) < 100
    assert scene.universe.has_failed


def test_giants_are_told_from_other_patterns():
    context = small_context()
    for name in "Breeder", "Spacefiller", "Line puffer", "Turing machine":
        assert is_giant(context, entry_named(name).pattern()), name
    for name in "Gosper glider gun", "Acorn", "Pulsar", "Copperhead":
        assert not is_giant(context, entry_named(name).pattern()), name
    assert is_giant(context, parse_pattern(FAR_BLINKERS))
    assert not is_giant(context, Pattern(SparseCells.of(soup(1, 800, 100))))
    assert not is_giant(small_context(camera="still"), entry_named("Breeder").pattern())


def test_the_other_scenes_do_without_hashlife():
    modules = "lifesaver.cli.commands.saver, lifesaver.show.scenes.soup.soups, lifesaver.show.scenes.patterns.picker"
    code = f"import sys, {modules}; print([name for name in sys.modules if 'hashlife' in name])"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).splitlines()[-1] == "[]"


@pytest.mark.parametrize("others", [("soup",), SCENES[:-1]])
def test_life_in_life_comes_at_most_once_in_a_quarter_of_an_hour(monkeypatch, others):
    def minute_of(kind):
        return lambda settings, random: (
            lambda context: SimpleNamespace(leans_at=math.inf, title=kind, seconds=60, is_busy=False)
        )

    for kind in SCENES:
        monkeypatch.setattr(f"lifesaver.show.scenes.{SCENE_KINDS[kind].module}.scenes", minute_of(kind))
    playlist = Playlist(Program(Settings(scenes=(*others, "life-in-life")), seed=1), np.random.default_rng(1))
    minutes = [minute for minute in range(240) if playlist.next_scene(1920, 1080).title == "life-in-life"]
    assert len(minutes) > 4
    assert min(np.diff(minutes)) >= 15


def test_a_time_lapse_is_coarser_in_its_glide_than_at_rest():
    scene = giant_scene(context_for(Settings(scene_seconds=6), (1920, 1080)), entry_named("Turing machine").pattern())
    texel_sizes = []
    while not scene.over:
        scene.advance(0.1)
        texel_sizes.append((scene.camera.zoom, scene.image.layers()[-1].place.down))
    last_zoom, at_rest = texel_sizes[-1]
    assert 2 <= at_rest < 2.8 < min(size for zoom, size in texel_sizes if zoom > 1.01 * last_zoom)
