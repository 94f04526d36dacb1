"""Gallery patterns in company, users' patterns as drawn, and ecosystems."""

from dataclasses import replace

import numpy as np
import pytest

from lifesaver.ecosystem.files.collection import built_in_ecosystems
from lifesaver.ecosystem.files.reading import load_ecosystem
from lifesaver.ecosystem.occupants import census
from lifesaver.engine.cells import Box
from lifesaver.patterns.formats.registry import parse_pattern
from lifesaver.patterns.gallery import gallery
from lifesaver.settings.schema import Settings
from lifesaver.show.scenes.ecosystem import ecosystem_scene
from lifesaver.show.scenes.patterns import arrangement
from lifesaver.show.scenes.patterns.gallery_pattern import gallery_scene
from lifesaver.show.scenes.patterns.own_pattern import own_pattern_scene
from lifesaver.show.scenes.patterns.tiling import GlowingWires
from tests.support.show import context_for, lit_tiles, run_out, still

ENTRIES = {entry.name: entry for entry in gallery()}
PLAIN = Settings(captions=False, glow=0, trails=0)
GLIDER = parse_pattern("bo$2bo$3o!")
LETTER_F = parse_pattern("5o$o$4o$o$o$o!")


def is_in_view(scene, context, rule):
    cells, view = rule.lattice.rect_of(scene.universe.bounds), scene.camera.view(context.area)
    return view.union(cells) == pytest.approx(view)


@pytest.mark.parametrize("entry", [e for e in gallery() if not e.is_giant], ids=lambda entry: entry.name)
def test_no_gallery_pattern_sits_in_an_empty_screen(entry):
    scene = gallery_scene(context_for(PLAIN), entry)
    run_out(scene, 14, tick=2)
    assert not scene.over
    assert lit_tiles(still(scene.layers(), (640, 360))) >= 12


@pytest.mark.parametrize("size", [(1920, 1080), (600, 1000)])
@pytest.mark.parametrize("name", ["Gosper glider gun", "Wide backrake", "Pulsar", "Persian rug"])
def test_the_camera_opens_close_and_draws_back(name, size):
    scene = gallery_scene(context_for(PLAIN, size), ENTRIES[name])
    zooms = [scene.camera.zoom]
    while not scene.over:
        scene.advance(1)
        zooms.append(scene.camera.zoom)
    assert zooms == sorted(zooms, reverse=True)
    assert zooms[0] >= 1.8 * zooms[-1]


@pytest.mark.parametrize("fixed", [{"camera": "still"}, {"cell_size": 5}])
def test_a_still_camera_stays_still(fixed):
    context = context_for(replace(PLAIN, **fixed))
    for scene in gallery_scene(context, ENTRIES["Puffer train"]), own_pattern_scene(context, GLIDER):
        first = scene.camera
        run_out(scene, tick=1)
        assert scene.camera == first


@pytest.mark.parametrize(
    "name", ["Pulsar", "Newshuttle", "Copperhead", "Seal", "Gosper glider gun", "Space rake", "Dense blinker puffer"]
)
def test_copies_do_not_collide(name):
    entry = ENTRIES[name]
    alone = entry.pattern().board()
    together = arrangement.arranged(entry, (), 16 / 9, 500, np.random.default_rng(1)).pattern.board()
    assert together.population > 4 * alone.population

    def growth_in_a_period(board):
        board.advance(240)
        before = board.population
        board.advance(4 * entry.period)
        return board.population - before

    each, in_all = growth_in_a_period(alone), growth_in_a_period(together)
    assert in_all % each == 0 if each else in_all == 0
    assert in_all >= 4 * each


def test_a_race_has_ships_of_different_speeds(monkeypatch):
    monkeypatch.setattr(arrangement, "RACE_CHANCE", 1)
    race = arrangement.arranged(ENTRIES["Loafer"], gallery(), 16 / 9, 200, np.random.default_rng(1)).pattern
    board = race.board()
    board.advance(1260)  # A whole number of every racer's periods.
    assert race.name == "Loafer, in a race"
    assert board.population == race.population
    assert board.bounds.width > race.cells.bounds.width + 100


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("size", [(640, 360), (360, 640)])
def test_a_users_pattern_holds_as_drawn_and_then_runs(size, seed):
    context = context_for(PLAIN, size, seed)
    scene = own_pattern_scene(context, LETTER_F)
    run_out(scene, 3)
    assert scene.universe.cells().same_as(LETTER_F.cells)
    assert is_in_view(scene, context, LETTER_F.rule)
    run_out(scene, 3)
    assert scene.universe.generation > 10


@pytest.mark.parametrize(("letters", "seconds"), [("bo$2bo$3o!", 90), ("3o!", 90), ("2o$2o!", 8.5), ("o!", 5)])
def test_a_users_pattern_runs_while_it_changes(letters, seconds):
    scene = own_pattern_scene(context_for(replace(PLAIN, scene_seconds=90)), parse_pattern(letters))
    assert run_out(scene, tick=0.25) == pytest.approx(seconds, abs=1)


@pytest.mark.parametrize("letters", ["bo$2bo$3o!", "o2bo$4bo$o3bo$b4o!"])
def test_the_camera_keeps_up_with_a_users_spaceship(letters):
    context, ship = context_for(PLAIN), parse_pattern(letters)
    scene = own_pattern_scene(context, ship)
    while not scene.over:
        scene.advance(0.5)
        assert is_in_view(scene, context, ship.rule), scene.seconds


@pytest.mark.parametrize(
    "text",
    ["#CXRLE Pos=-7,33\nx=0,y=0,rule=B2/S34H\n3o$obo$b3o!", "3o600$600b3o!", "x=3,y=3,rule=B3/S23:T9,9\n3o!"],
)
def test_any_users_pattern_opens_in_view(text):
    context, pattern = context_for(PLAIN), parse_pattern(text)
    scene = own_pattern_scene(context, pattern)
    assert is_in_view(scene, context, pattern.rule)
    assert still(scene.layers(), (640, 360)).any()


@pytest.mark.parametrize("size", [(640, 360), (360, 640)])
@pytest.mark.parametrize("name", built_in_ecosystems())
def test_a_scattered_ecosystem_fills_the_screen(name, size):
    ecosystem = load_ecosystem(built_in_ecosystems()[name])
    saved = replace(ecosystem, state=ecosystem.start(), scattered=True)
    context = context_for(PLAIN, size)
    scene = ecosystem_scene(context, name, saved)
    world, view = scene.universe.conditions.region.rect, scene.camera.view(context.area)
    assert (world.width, world.height) == pytest.approx((view.width, view.height), abs=2.5)


@pytest.mark.parametrize("name", built_in_ecosystems())
def test_an_ecosystem_of_too_many_cells_is_repeated_at_the_chosen_cell_size(monkeypatch, name):
    monkeypatch.setattr("lifesaver.show.scenes.ecosystem.MOST_CELLS", 50_000)
    monkeypatch.setattr("lifesaver.show.scenes.ecosystem.MOST_TILE_CELLS", 40_000)
    context = context_for(replace(PLAIN, cell_size=1, captions=False))
    scene = ecosystem_scene(context, name, load_ecosystem(built_in_ecosystems()[name]))
    run_out(scene, 4, tick=0.5)
    assert (scene.camera.zoom, scene.universe.box.area <= 40_000) == (1, True)
    assert lit_tiles(still(scene.layers(), (640, 360))) == 32


@pytest.mark.parametrize("name", built_in_ecosystems())
def test_a_built_in_ecosystem_keeps_all_its_species_moving_for_a_minute(name):
    board = ecosystem_scene(context_for(), name, load_ecosystem(built_in_ecosystems()[name])).universe
    board.advance(400)
    assert min(census(board.words(), len(board.conditions.species))) > 20
    assert board.changes > 500


@pytest.mark.parametrize("name", ["Acorn", "Blom", "Justyna", "Two-glider mess"])
def test_a_methuselah_and_its_mirror_images_last_the_scene(name):
    scene = gallery_scene(context_for(PLAIN), ENTRIES[name])
    run_out(scene, 18, tick=0.5)
    middle = Box(-60, -60, 120, 120)
    before = scene.universe.read(middle)
    scene.universe.advance(2)
    assert np.count_nonzero(scene.universe.read(middle) != before) > 20


def test_a_thumbnail_has_room_for_a_wide_ring():
    scene = gallery_scene(context_for(PLAIN, (152, 112)), ENTRIES["Soldier bugs"])
    assert scene.camera.zoom == 1


@pytest.mark.parametrize("seed", range(3))
def test_the_camera_does_not_cross_empty_space_between_copies(seed):
    scene = gallery_scene(context_for(PLAIN, (960, 540), seed), ENTRIES["New gun 2"])
    for _ in range(24):
        scene.advance(1)
        view = scene.camera.view(Box(0, 0, 960, 540))
        assert scene.universe.read(Box(*map(round, view))).any(), scene.seconds


def test_a_tiling_is_repeated_and_its_wires_stay_warm_behind_an_electron():
    board = parse_pattern("x = 12, y = 1, rule = WireWorld:T12,3\nBA10C!").board()
    view = GlowingWires(board)
    for _ in range(4):
        board.advance(1)
        row = view.read(Box(6, 3, 7, 1))[0].tolist()
    assert row == [8, 9, 10, 11, 2, 1, 3]
