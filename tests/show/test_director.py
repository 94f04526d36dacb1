"""One scene after another: fades, captions, faults, and building in the background."""

import math
import threading

import numpy as np
import pytest

from lifesaver.ecosystem.board import EcosystemBoard
from lifesaver.ecosystem.conditions import Conditions, Fate
from lifesaver.engine.cells.sparse import SparseCells
from lifesaver.paint.cell_image import CellImage
from lifesaver.paint.layers import Overlay
from lifesaver.rules.parsing import parse_rule
from lifesaver.rules.region import Region
from lifesaver.settings.schema import Settings
from lifesaver.show import scene as scene_module
from lifesaver.show.context import SceneContext
from lifesaver.show.director import Director
from lifesaver.show.pacing import EARLY
from lifesaver.show.program import Program
from lifesaver.show.scenes.soup.plain import plain_scene
from lifesaver.show.scenes.soup.soups import soup_scene
from lifesaver.show.text.caption import caption
from lifesaver.system import places
from lifesaver.system.background import in_background
from tests.support.pictures import drawn
from tests.support.programs import wait_for
from tests.support.show import run_out

TICK = 0.1
SIZE = (320, 180)


def context_for(settings, size=SIZE, seed=0):
    return SceneContext(settings, *size, "aurora", np.random.default_rng(seed))


def test_scenes_cross_fade():
    settings = Settings(scenes=("text",), text="I|.", scene_seconds=3, coloring="single", color="white", glow=0)
    director = Director(Program(settings, 1), *SIZE)
    first = drawn(director.frame(0), SIZE)[..., 0] == 255
    levels = [np.median(drawn(director.frame(TICK), SIZE)[first]) for _ in range(39)]
    assert levels[28] == 255 > levels[33] > levels[35] > levels[38] > 100


@pytest.mark.parametrize(("easing", "is_smooth"), [(True, True), (None, False), (False, False)])
def test_a_cross_fade_needs_more_frames_only_with_easing(easing, is_smooth):
    settings = Settings(scenes=("text",), scene_seconds=3, speed=10, easing=easing)
    director = Director(Program(settings, 1), *SIZE)
    while len(director.frame(TICK)) < 2:
        assert director.pacing(10).wait > 0
    assert director.pacing(10).wait == (0 if is_smooth else 0.1)


def test_a_huge_scene_frees_its_memory_and_is_cut_not_faded(monkeypatch):
    monkeypatch.setattr(scene_module, "MOST_TEXELS_IN_A_FADE", 100)
    director = Director(Program(Settings(scenes=("soup",), scene_seconds=3, cell_size=4), 1), *SIZE)
    director.frame(TICK)
    first = director.scene
    while director.scene is first:
        layers = director.frame(TICK)
    assert first.image.texel_count == 0
    assert [layer.opacity for layer in layers] == [1]


def test_a_caption_fades_in_drifts_and_fades_out():
    first, second = (caption(context_for(Settings(), (640, 360), seed), "Pulsar", "John Conway") for seed in (1, 2))
    assert first(0) == first(12) == []
    assert 0 < first(2)[-1].opacity < first(5)[-1].opacity > first(10.5)[-1].opacity
    assert len({first(4)[-1].left, first(8)[-1].left, second(4)[-1].left}) == 3
    assert caption(context_for(Settings(captions=False), (640, 360)), "Pulsar", "") is None


def test_a_caption_fades_with_its_scene():
    settings = Settings(scenes=("ecosystem",))
    director = Director(Program(settings, 1), 640, 360)
    director.advance(5)
    [*_, whole], [*_, half] = director.scene.layers(), director.scene.layers(0.5)
    assert isinstance(half, Overlay)
    assert half.opacity == whole.opacity / 2 > 0


def test_a_live_show_outlasts_a_fault_in_a_scene(monkeypatch):
    monkeypatch.setattr(CellImage, "advance", lambda *_: 1 / 0)
    director = Director(Program(Settings(), 1), *SIZE, live=True)
    assert drawn(director.frame(TICK), SIZE).any()
    assert director.scene.title == "plain soup"
    assert "ZeroDivisionError" in places.log_file().read_text()
    with pytest.raises(ZeroDivisionError):
        Director(Program(Settings(), 1), *SIZE).frame(TICK)


class SlowBuilder:
    """Each scene is finished, or fails, only when the test says so."""

    def __init__(self):
        self.may_finish, self.fails, self.threads = threading.Semaphore(0), False, []
        program = Program(Settings(scene_seconds=1, fades=False), only=self, worker=in_background)
        self.director = Director(program, *SIZE, live=True)

    def __call__(self, context):
        self.threads.append(threading.current_thread())
        assert self.may_finish.acquire(timeout=60)
        if self.fails:
            raise RuntimeError("no such scene")
        return soup_scene(context, "random")

    def finish(self):
        old = self.director.scene
        self.may_finish.release()
        self.threads[-1].join()
        self.director.frame(0)
        assert self.director.scene is not old

    def run(self, frames):
        pictures = [drawn(self.director.frame(TICK), SIZE) for _ in range(frames)]
        wait_for(lambda: self.threads and self.threads[-1].is_alive(), "the building to begin")
        return pictures


def test_frames_go_on_while_a_scene_is_built_in_a_thread():
    builder = SlowBuilder()
    assert builder.run(6)[-1].any()  # A plain soup stands in for a slow first scene.
    builder.finish()
    first, pictures = builder.director.scene, builder.run(30)
    assert builder.director.scene is first
    assert not np.array_equal(pictures[-2], pictures[-1])
    builder.finish()
    assert len(builder.threads) == 2
    assert threading.main_thread() not in builder.threads


def test_a_fault_during_a_build_starts_no_second_one_and_a_failed_build_is_survived(monkeypatch):
    builder = SlowBuilder()
    builder.run(1)
    builder.finish()
    builder.run(15)
    with monkeypatch.context() as patch:
        patch.setattr(CellImage, "advance", lambda *_: 1 / 0)
        builder.run(15)
    assert builder.director.scene.title == "plain soup"
    assert len(builder.threads) == 2
    builder.fails = True
    builder.finish()
    assert "no such scene" in places.log_file().read_text()
    builder.fails = False
    builder.run(15)
    builder.finish()
    assert builder.director.scene.title == "random soup"


@pytest.mark.parametrize("rule", ["B3/S23", "/2/3", "R5,C0,M1,S34..58,B34..45,NM"])
def test_a_frames_generations_keep_within_its_budget(rule):
    scene = soup_scene(context_for(Settings(cell_size=1, speed=1000, rule=parse_rule(rule)), (1920, 1080)), "random")
    observations, observe = [], scene.image.observe
    scene.image.observe = lambda *arguments, **options: observations.append(observe(*arguments, **options))
    scene.advance(0.25)
    generations = scene.universe.generation
    assert len(observations) == 1
    assert generations == 1 or 3 * generations * scene.universe.step_seconds <= scene_module.FRAME_BUDGET


def test_a_small_board_runs_at_the_speed_that_was_asked():
    scene = soup_scene(context_for(Settings(cell_size=4, speed=1000, ending="standstill")), "random")
    for _ in range(20):
        scene.advance(0.05)
    assert scene.universe.generation == 1000


def test_an_ecosystem_of_wrapped_hexagons_joins_as_a_soup_does():
    rule = parse_rule("B2/S34H")
    region = Region(rule.neighborhood, 22, 14, wrap=True, seamless=True)
    start = (np.random.default_rng(2).random((14, 22)) < 0.3).astype(np.uint8)
    soup = region.board(rule, start)
    ecosystem = EcosystemBoard(Conditions(region, Fate(frozenset({2}), frozenset({0, 1, 2, 5, 6}))))
    adult = 4
    ecosystem.put(SparseCells.of(region.unwrapped.on_board(start) * adult, *region.frame[:2]))
    for universe in soup, ecosystem:
        universe.advance(15)
    assert soup.population == ecosystem.population > 0
    box = region.unwrapped.frame
    assert np.array_equal(ecosystem.read(box), adult * region.view(soup).read(box))


@pytest.mark.parametrize("spelling", ["B36/S23", "/2/3", "B2/S34H", "B0123478/S34678", "R5,C0,M1,S34..58,B34..45,NM"])
def test_the_plain_soup_runs_the_rule_that_was_chosen(spelling):
    rule = parse_rule(spelling)
    scene = plain_scene(context_for(Settings(rule=rule, wrap=False)))
    region = Region.filling(rule.neighborhood, 80 * rule.lattice.pitch, 45, wrap=False)
    real = region.board(rule, region.cells_of(scene.universe))
    run_out(scene, 0.75)
    real.advance(scene.universe.generation)
    assert real.generation > 5
    assert real.population
    assert real.cells().same_as(scene.universe.cells())
    assert drawn(scene.layers(), SIZE).any()


def test_a_live_show_fades_in_from_its_very_first_frame():
    director = Director(Program(Settings(scenes=("text",), hold_seconds=9), 1), *SIZE, fades_in=True)
    peaks = [drawn(director.frame(seconds), SIZE).max() for seconds in (0, 0.4, 0.4, 1, 1)]
    assert 15 < peaks[0] < peaks[1] < peaks[2] < peaks[3] == peaks[4]


@pytest.mark.parametrize("depth", ["never", "always"])
def test_with_a_gpu_each_layer_leads_to_where_the_next_begins(depth):
    director = Director(Program(Settings(scenes=("soup",), depth=depth), 1), *SIZE)
    director.has_gpu = True
    layer, seconds, layer_count, moves = director.frame(0)[-1], 0, 0, 0
    while seconds < 40:
        pacing = director.pacing(math.inf)
        step = pacing.steady + EARLY + 1e-9 if pacing.is_animated else pacing.wait
        old, layer, seconds, layer_count = layer, director.frame(step)[-1], seconds + step, layer_count + 1
        assert layer.place.down == pytest.approx(old.place.down + step * old.drift.down)
        if old.slant:
            assert layer.slant.view.distance == pytest.approx(old.slant.view.distance + step * old.slant.drift[3])
        moves += bool(old.drift.down)
    assert moves > 10
    assert layer_count < 1.15 * director.scene.universe.generation
