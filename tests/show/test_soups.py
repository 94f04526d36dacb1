"""Soups, how they end, and the tour of rules."""

from dataclasses import replace

import numpy as np
import pytest

from lifesaver.paint.color import tints
from lifesaver.rules.neighborhood import Neighborhood
from lifesaver.rules.parsing import parse_rule
from lifesaver.settings.layers import load_preset
from lifesaver.settings.schema import SCHEMA, SOUPS, SPARSE_SOUPS, Settings
from lifesaver.show.scenes.rule_starts import TOURED
from lifesaver.show.scenes.rules import rule_scene
from lifesaver.show.scenes.soup.free_run import free_run
from lifesaver.show.scenes.soup.soups import soup_scene
from tests.support.life import GLIDER, picture
from tests.support.show import context_for, lit_tiles, run_out, still

CLASSIC = Settings().overlaid(load_preset("classic").values)
STILL = Settings(camera="still")
BLINKERS = [("OOO", x, y) for x in range(10, 150, 10) for y in (5, 10)]
CONVOY = [(GLIDER, 10 * n, 30) for n in range(1, 12)]


def run_of(settings, placed, size=(640, 360), **options):
    context = context_for(settings, size)
    region = context.region(Neighborhood.MOORE)
    cells = np.zeros((region.height, region.width), np.uint8)
    for rows, x, y in placed:
        shape = picture(rows)
        cells[y : y + shape.shape[0], x : x + shape.shape[1]] = shape
    return free_run(context, "test", region, cells, tints.even, zoom=context.cell_size, **options)


def cells_of(scene):
    return scene.universe.read(scene.universe.box)


@pytest.mark.parametrize("placed", [[], [("OO OO", 5, 5)], BLINKERS, CONVOY[:1], CONVOY, CONVOY + BLINKERS])
def test_a_board_that_perished_stands_or_repeats_is_ended(placed):
    assert run_out(run_of(Settings(max_age=0), placed, revives=False)) < 11


def test_a_quiet_soup_is_revived_by_spaceships():
    scene = run_of(Settings(max_age=0), BLINKERS)
    assert run_out(scene) > 12
    assert scene.universe.population != 3 * len(BLINKERS)


def test_classic_waits_for_aging_to_stop_the_board():
    scene = run_of(replace(CLASSIC, max_age=1000), [*BLINKERS, ("OO OO", 5, 50)])
    assert 100 < run_out(scene) < 104
    assert (scene.universe.population, scene.universe.changes) == (4, 0)


@pytest.mark.parametrize(("max_age", "placed"), [(100, CONVOY[:1]), (0, BLINKERS)])
def test_classic_ends_a_cycle_that_aging_cannot(max_age, placed):
    scene = run_of(replace(CLASSIC, max_age=max_age), placed, size=(644, 364))
    assert run_out(scene) < 80
    assert scene.universe.changes


def test_density_and_exact_count():
    assert soup_scene(context_for(replace(STILL, density=20)), "random").universe.population == 160 * 90 // 5
    hexagons = Settings(cells=123, rule=parse_rule("B2/S34H"), wrap=False)
    assert soup_scene(context_for(hexagons), "mirrored").universe.population == 123


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(("kind", "axes"), [("mirrored", 1), ("rotated", (0, 1))])
def test_symmetric_soups_stay_symmetric_to_their_end(kind, axes, seed):
    scene = soup_scene(context_for(STILL, (300, 204), seed), kind)
    assert cells_of(scene).any()
    run_out(scene)
    assert np.array_equal(cells_of(scene), np.flip(cells_of(scene), axes))


@pytest.mark.parametrize("seed", range(4))
def test_seeds_stay_an_ornament_in_a_rule_that_explodes(seed):
    scene = soup_scene(context_for(Settings(rule=parse_rule("Replicator"), max_age=0), seed=seed), "seeds")
    scene.universe.advance(75)
    cells = cells_of(scene)
    assert cells.any()
    assert any(np.array_equal(cells, np.roll(cells[:, ::-1], shift, axis=1)) for shift in range(cells.shape[1]))


@pytest.mark.parametrize("size", [(70, 70), (3, 200), (333, 201)])
@pytest.mark.parametrize("rule", ["Life", "Hexagonal Life", "Brian's Brain", "Bosco's Rule"])
@pytest.mark.parametrize("kind", SOUPS)
def test_every_soup_starts_in_every_family(kind, rule, size):
    scene = soup_scene(context_for(Settings(rule=parse_rule(rule), density=60), size), kind)
    assert scene.universe.population


def test_hexagons_outside_the_screens_rectangle_stay_dead():
    context = context_for(Settings(rule=parse_rule("B12/S0123456H"), wrap=False))
    scene = soup_scene(context, "random")
    run_out(scene, 3)
    drawn = context.region(Neighborhood.HEXAGONAL).cells_of(scene.universe)
    assert scene.universe.population == drawn.sum() > drawn.size / 3


def test_the_tour_has_25_rules_from_every_family():
    rules = {start.rule for start in TOURED.values()}
    assert len(rules) == len(TOURED) >= 25
    assert {rule.family for rule in rules} == {"Life-like", "Isotropic", "Generations", "Larger than Life"}


@pytest.mark.parametrize("start", TOURED.values(), ids=TOURED)
def test_each_rule_is_alive_and_fills_the_screen_midway(start):
    assert start.form in SCHEMA["form"].kind.options
    assert set(start.settings()["soups"]) <= set(SOUPS + SPARSE_SOUPS)
    scene = rule_scene(context_for(Settings(captions=False)), start)
    run_out(scene, start.seconds / 2, tick=0.5)
    brightness = still(scene.layers(), (640, 360))
    assert (scene.title, scene.over) == (start.name, False)
    assert lit_tiles(brightness) >= 16
    assert brightness.mean() <= 110


@pytest.mark.parametrize("seed", range(8))
def test_seeds_that_would_put_each_other_out_are_drawn_again(seed):
    scene = rule_scene(context_for(Settings(captions=False), (1920, 1080), seed), TOURED["Xtasy"])
    scene.universe.advance(220)
    assert scene.universe.population


@pytest.mark.parametrize("name", ["Diamoeba", "Coral", "Faders", "Worms", "Xtasy", "SediMental", "Globe"])
def test_a_rule_that_is_apt_to_die_out_lives_in_a_thumbnail(name):
    start = TOURED[name]
    for seed in range(15):
        scene = rule_scene(context_for(Settings(captions=False), (152, 112), seed), start)
        run_out(scene, 6, tick=0.5)
        assert np.count_nonzero(still(scene.layers(), (152, 112)) > 40) > 50, seed


def test_an_empty_board_does_not_sit_black():
    scene = soup_scene(context_for(Settings(rule=TOURED["Coral"].rule, cells=1)), "random")
    run_out(scene)
    assert scene.seconds < 1.5


def test_the_tour_keeps_the_users_form_and_scales_to_their_speed():
    start = TOURED["Anneal"]
    usual = rule_scene(context_for(), start)
    chosen = rule_scene(context_for(Settings(form="outlined", speed=5)), start)
    assert (usual.image.look.form, usual.speed) == (start.form, start.speed)
    assert (chosen.image.look.form, chosen.speed) == ("outlined", start.speed / 2)


@pytest.mark.parametrize("name", ["Bosco's Rule", "Majority", "Globe"])
def test_a_far_seeing_rule_lives_at_the_default_density(name):
    scene = soup_scene(context_for(Settings(rule=TOURED[name].rule)), "random")
    run_out(scene, 3, tick=0.5)
    assert scene.universe.population > 1000


@pytest.mark.parametrize(("rule", "density"), [("Bosco's Rule", 35), ("Globe", 35), ("HighLife", None)])
def test_a_chosen_density_is_kept_even_if_it_is_the_usual_one(rule, density):
    scene = soup_scene(context_for(replace(STILL, rule=TOURED[rule].rule, density=density)), "random")
    assert scene.universe.population == round(160 * 90 * 0.35)
