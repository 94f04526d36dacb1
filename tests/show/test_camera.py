"""The camera's geometry, and how the show directs it."""

import math
from itertools import groupby, pairwise

import numpy as np
import pytest

from lifesaver.engine.cells import Box, blank
from lifesaver.paint.camera import Camera
from lifesaver.paint.color import tints
from lifesaver.rules.lattice import HEXAGONAL, SQUARE
from lifesaver.rules.neighborhood import Neighborhood
from lifesaver.rules.parsing import parse_rule
from lifesaver.rules.region import Region
from lifesaver.settings.layers import load_preset
from lifesaver.settings.schema import Settings
from lifesaver.show.context import SceneContext
from lifesaver.show.scenes.soup.free_run import free_run
from lifesaver.show.scenes.soup.roaming import whole_zoom
from lifesaver.show.scenes.soup.soups import soup_scene
from tests.support.life import GLIDER, picture
from tests.support.show import still

AREA = Box(0, 0, 1280, 720)
TICK = 1 / 30


def context_for(seed=0, **settings):
    return SceneContext(Settings(scene_seconds=0, **settings), *AREA[2:], "aurora", np.random.default_rng(seed))


def cameras(scene, seconds):
    for _ in range(round(seconds / TICK)):
        scene.advance(TICK)
        yield scene.camera


def test_zooming_about_a_point_leaves_it_at_its_pixel():
    camera = Camera(3.5, -8, 12)
    assert camera.zoomed(0.37, (40, 2)).pixel_of((40, 2), AREA) == pytest.approx(camera.pixel_of((40, 2), AREA))


def test_a_glide_zooms_evenly_in_log_space():
    start, end = Camera(0, 0, 2), Camera(50, 20, 32)
    assert [start.toward(end, share).zoom for share in (0, 0.25, 0.5, 1)] == pytest.approx([2, 4, 8, 32])
    assert (start.toward(end, 1).x, start.toward(end, 0).y) == pytest.approx((50, 0))


@pytest.mark.parametrize("lattice", [SQUARE, HEXAGONAL])
@pytest.mark.parametrize("column", [-3, 0, 1])
def test_a_cells_drawn_neighbors_are_those_that_touch_it(lattice, column):
    def center(column, row):
        return lattice.center(column, lattice.y_of(column, row))

    distances = [math.dist(center(column, 0), center(column + dx, dy)) for dx, dy in lattice.drawn_offsets(column)]
    assert sorted(distances) == pytest.approx([1] * 6 if lattice is HEXAGONAL else [1] * 4 + [2**0.5] * 4)


@pytest.mark.parametrize("rule", ["B3/S23", "B2/S34H"])
def test_the_camera_holds_then_glides_smoothly_within_a_larger_world(rule):
    context = context_for(rule=parse_rule(rule), ending="standstill")
    scene = soup_scene(context, "random")
    neighborhood = parse_rule(rule).neighborhood
    world = context.region(neighborhood, whole_zoom(context)).rect
    assert world.width * world.height > 3.5 * math.prod(context.region(neighborhood).rect[2:])
    path = list(cameras(scene, 100))
    runs = [(zooms, len(list(run)) * TICK) for zooms, run in groupby(a.zoom != b.zoom for a, b in pairwise(path))]
    assert len(runs) > 8
    assert all(3 <= seconds <= 5.1 if zooms else 7.9 <= seconds <= 15.1 for zooms, seconds in runs[:-1])
    assert max(camera.zoom for camera in path) > 3 * min(camera.zoom for camera in path)
    for camera in path:
        view = camera.view(AREA)
        assert world.grown(2).union(view) == pytest.approx(world.grown(2))
    # How a point near the corner moves from frame to frame, and how much that changes.
    moves = np.array([b.pixel_of(a.point_at((0, 0), AREA), AREA) for a, b in pairwise(path)])
    assert abs(np.diff(moves, axis=0)).max() < 2.5


def scene_of(context, placed):
    region = context.region(Neighborhood.MOORE, whole_zoom(context))
    cells = blank(region.width, region.height)
    for patch, x, y in placed:
        cells[y : y + len(patch), x : x + patch.shape[1]] = patch
    return free_run(context, "test", region, cells, tints.even, revives=False, opening="whole")


@pytest.mark.parametrize("seed", range(4))
def test_it_closes_in_on_where_most_is_happening(seed):
    patch = (np.random.default_rng(1).random((50, 50)) < 0.35).astype(np.uint8)
    blinkers = [(picture("OOO"), x, y) for x in range(20, 120, 8) for y in range(100, 170, 8)]
    scene = scene_of(context_for(seed, max_age=0), [(patch, 230, 20), *blinkers])
    camera = list(cameras(scene, 21))[-1]
    assert camera.x > 40
    assert camera.y < -10


def test_it_travels_with_a_spaceship():
    followed = 0
    for seed in range(8):
        scene = scene_of(context_for(seed), [(picture(GLIDER), 90, 35)])
        before, after = list(cameras(scene, 20.2))[-2:]
        if before != after:
            followed += 1
            assert (after.x - before.x, after.y - before.y) == pytest.approx((2.5 * TICK, 2.5 * TICK))
            assert math.dist((after.x, after.y), SQUARE.rect_of(scene.universe.bounds).center) < 3
    assert followed


@pytest.mark.parametrize(
    "settings",
    [{"camera": "still"}, {"cell_size": 8}, {"area": (0, 0, 99.99, 100)}, {"cells": 5000}, {"wrap": False}],
    ids=str,
)
def test_these_settings_keep_the_board_on_the_screen_and_the_camera_still(settings):
    scene = soup_scene(context_for(**settings), "random")
    assert scene.universe.box[2:] == (160, 90)
    assert set(cameras(scene, 20)) == {Camera(0, 0, 8)}


def test_classic_has_no_glow_and_a_still_camera():
    settings = Settings().overlaid(load_preset("classic").values)
    scene = soup_scene(SceneContext(settings, *AREA[2:], "aurora", np.random.default_rng(0)), "random")
    assert len(set(cameras(scene, 20))) == 1
    [layer] = scene.layers()
    assert len(np.unique(still([layer], AREA[2:]))) == 2


@pytest.mark.parametrize("size", [(20, 12), (22, 30), (40, 7)])
def test_wrapped_hexagons_join_where_the_eye_expects(size):
    """On a true torus, the same cells two columns or a row further on have the same future."""
    rule = parse_rule("B2/S34H")
    region = Region(rule.neighborhood, *size, wrap=True, seamless=True)
    start = (np.random.default_rng(2).random(size[::-1]) < 0.3).astype(np.uint8)

    def future(cells):
        board = region.board(rule, cells)
        board.advance(12)
        return region.cells_of(board)

    assert future(start).any()
    assert np.array_equal(future(np.roll(start, (1, 6), (0, 1))), np.roll(future(start), (1, 6), (0, 1)))


@pytest.mark.parametrize("wrap", [True, False])
def test_any_part_of_a_wide_hexagonal_board_reads_as_it_is_drawn(wrap):
    rule, random = parse_rule("B2/S34H"), np.random.default_rng(1)
    region = Region(rule.neighborhood, 1100, 30, wrap=wrap, seamless=True)
    drawn = random.integers(0, 2, (30, 1100), np.uint8)
    view, truth = region.view(region.board(rule, drawn)), region.in_the_plane(drawn)
    for left, top, width in random.integers((-700, -30, 1), (600, 10, 1300), (40, 3)).tolist():
        box = Box(left, top, width, 40)
        expected = rule.lattice.upright(truth.read(rule.lattice.cells_under(box)), box)
        assert np.array_equal(rule.lattice.read_upright(view.read, box), expected)
