"""The frame loop, on a clock of the test's own."""

import math
import sys
import threading
from itertools import pairwise

import pytest

from lifesaver.hosts import loop
from lifesaver.hosts.gpu import driver_timer
from lifesaver.hosts.screen import Screen
from lifesaver.paint.layers import Dimmer, blank_layer
from lifesaver.patterns.formats.registry import parse_pattern
from lifesaver.rules.parsing import parse_rule
from lifesaver.settings.schema import Settings
from lifesaver.show.director import Director
from lifesaver.show.pacing import Pacing
from lifesaver.show.program import Program
from lifesaver.show.scenes.patterns.own_pattern import own_pattern_scene
from lifesaver.system import power

RESTLESS = parse_rule("B34/S34")  # Life may settle, and then needs fewer frames.


class Bench(Screen):
    """A host, its screen and the clock."""

    def __init__(self, monkeypatch, cost=0.0015, seen=True, battery=False, asleep=False, seconds=20):
        self.now, self.frames, self.layers, self.polls = 0.0, 0, 0, []
        self.screens, self._cost, self.seconds = [self], cost, seconds
        self.is_seen = lambda: seen
        monkeypatch.setattr(loop, "time", self)
        monkeypatch.setattr("lifesaver.show.director.OPENING_SECONDS", 0.001)
        monkeypatch.setattr(loop, "FIRST_SCENE_WAIT", 60)  # This clock would outrun its thread.
        monkeypatch.setattr("lifesaver.show.scene.Scene.over", False)  # A cross-fade has a rate of its own.
        monkeypatch.setattr("lifesaver.show.flashes.FlashGuard.watch", lambda *_: None)  # So few cells would flash.
        monkeypatch.setattr(power, "on_battery", lambda: battery)
        monkeypatch.setattr(power, "display_sleep_probe", lambda: lambda: asleep)

    def frame_rate(self, seed=None, **settings):
        settings = Settings(**{"scenes": ("soup",), "camera": "still", "cell_size": 1, "rule": RESTLESS, **settings})
        loop.run(self, Program(settings, seed))
        assert max(b - a for a, b in pairwise(self.polls)) < 0.2  # Input is still heard.
        return self.frames / self.seconds

    def monotonic(self):
        return self.now

    def sleep(self, seconds):
        self.now += seconds

    def poll(self):
        self.polls.append(self.now)
        return self.now < self.seconds

    def size(self):
        return 120, 90

    def draw(self, layers, may_go_on):
        self.frames += 1
        self.layers += 1
        self.now += self._cost

    def draw_later(self, seconds):
        self.frames += 1
        self.now += self._cost


@pytest.mark.parametrize(
    ("settings", "conditions", "fps"),
    [
        ({}, {}, 20),
        ({}, {"cost": 0.0025}, 10),
        ({}, {"cost": 0.01}, 10),
        ({"speed": 4}, {"cost": 0.0025}, 12),
        ({"speed": 7}, {"cost": 0.01}, 7),
        ({"speed": 60}, {"cost": 0.01}, 10),
        ({"easing": True}, {"cost": 0.01}, 20),
        ({}, {"cost": 0.0001}, 60),
        ({"speed": 2}, {"cost": 0.0001}, 12),
        ({"speed": 2, "easing": True}, {"cost": 0.01}, 20),
        ({"easing": False}, {"cost": 0.0001}, 10),
        ({"fps": 25}, {"cost": 0.0001}, 25),
        ({"fps": 1}, {}, 1),
        ({}, {"cost": 0.07}, 6.9),
        ({}, {"battery": True}, 10.5),
        ({"save_battery": False}, {"battery": True}, 20),
        ({}, {"asleep": True}, 1.1),
        ({}, {"seen": False}, 0),
    ],
)
def test_the_software_canvas_draws_as_often_as_is_needed_and_cheap(monkeypatch, settings, conditions, fps):
    assert Bench(monkeypatch, **conditions).frame_rate(**settings) == pytest.approx(fps, abs=0.5)


@pytest.mark.parametrize(("battery", "fps"), [(False, 60), (True, 31.5)])
def test_the_gpu_canvas_draws_at_sixty_and_half_that_on_battery(monkeypatch, battery, fps):
    bench = Bench(monkeypatch, battery=battery)
    bench.has_gpu = True
    assert bench.frame_rate() == pytest.approx(fps, abs=0.4)
    assert bench.layers / bench.frames == pytest.approx(1 / 6, abs=0.01), "layers are made once a generation"


def test_the_gpu_canvas_gets_layers_once_a_generation_of_a_slow_scene_too(monkeypatch):
    bench = Bench(monkeypatch)
    bench.has_gpu = True
    bench.frame_rate(speed=5)
    assert bench.layers / bench.seconds == pytest.approx(5, abs=0.6)


@pytest.mark.parametrize(
    ("settings", "layers"),
    [({"speed": 15}, 15), ({"speed": 24}, 12), ({"speed": 40}, 13.3), ({"speed": 24, "easing": True}, 24)],
)
def test_the_gpu_canvas_eases_fast_generations_in_several_at_a_time(monkeypatch, settings, layers):
    bench = Bench(monkeypatch)
    bench.has_gpu = True
    assert bench.frame_rate(**settings) == pytest.approx(60, abs=0.4)
    assert bench.layers / bench.seconds == pytest.approx(layers, abs=0.6)


def test_the_gpu_canvas_draws_a_resting_density_only_when_its_records_change(monkeypatch):
    bench = Bench(monkeypatch, seconds=5)
    bench.has_gpu, bench.size = True, lambda: (400, 320)
    assert bench.frame_rate(scenes=("life-in-life",), captions=False, cell_size=None) == pytest.approx(15, abs=1)
    assert bench.frames - bench.layers < 6, "but for the opening"


STILL_LIFE = parse_pattern("2o$2o!")


@pytest.mark.parametrize("has_gpu", [False, True])
@pytest.mark.parametrize(
    "program",
    [
        Program(Settings(scenes=("text",), hold_seconds=60, depth="never"), 1),
        Program(Settings(captions=False, depth="never"), 1, only=lambda scene: own_pattern_scene(scene, STILL_LIFE)),
        Program(Settings(scenes=("soup",), camera="still", rule=parse_rule("B3/S012345678"), max_age=0), 1),
    ],
    ids=["held text", "standing pattern", "settled board"],
)
def test_a_picture_that_does_not_change_is_not_drawn_again_and_the_loop_sleeps(monkeypatch, program, has_gpu):
    bench, changes, frames = Bench(monkeypatch, seconds=30), [], []
    bench.has_gpu, bench.draw_later = has_gpu, lambda _: changes.append(bench.now)
    bench.draw = lambda layers, _: frames.append(layers) or (frames[-2:-1] == [layers] or changes.append(bench.now))
    monkeypatch.setattr("lifesaver.show.endings.REVIVALS", 0)
    loop.run(bench, program)
    assert 0 <= max(changes) < 12
    assert sum(layers == frames[-1] for layers in frames) < 4.2 * 30


@pytest.mark.parametrize(("cost", "fps"), [(0.0008, 60), (0.0015, 30), (0.0026, 20), (0.006, 15), (0.01, 12)])
def test_a_glide_is_drawn_more_often_where_that_is_affordable(monkeypatch, cost, fps):
    monkeypatch.setattr(Director, "pacing", lambda *_: Pacing())
    assert Bench(monkeypatch, cost).frame_rate() == pytest.approx(fps, abs=0.6)


class Driver:
    """A stand-in for a graphics driver, on the bench's clock. A swap waits until few enough frames are queued."""

    def __init__(self, monkeypatch, hertz, gpu_seconds, spins, queue):
        self.bench = bench = Bench(monkeypatch)
        self._period, self._gpu_seconds, self._spins, self._queue = 1 / hertz, gpu_seconds, spins, queue
        self._shown_at, self._gpu_free_at, self.spun = [0.0] * 3, 0.0, 0.0
        self.elapsed, self.monotonic = gpu_seconds * 1e9, bench.monotonic
        self.refresh_rate = lambda: round(hertz)
        monkeypatch.setattr(driver_timer, "time", self)
        timer = driver_timer.DriverTimer(self)

        def draw(*_):
            bench.frames += 1
            bench.driver_time = timer.draw_and_show(self.draw)

        bench.draw, bench.draw_later, bench.has_gpu = draw, draw, True

    def thread_time(self):
        return self.spun

    def new_timer_query(self):
        return self

    def __enter__(self):
        pass

    def __exit__(self, *_):
        pass

    def make_current(self):
        pass

    def draw(self):
        self.bench.now += 0.0005
        self._gpu_free_at = max(self._gpu_free_at, self.bench.now) + self._gpu_seconds

    def show(self):
        refresh = math.ceil(self._gpu_free_at / self._period) * self._period
        self._shown_at.append(max(refresh, self._shown_at[-1] + self._period))
        waited = max(self._shown_at[-1 - self._queue] - self.bench.now, 0)
        self.bench.now += waited
        self.spun += waited * self._spins


@pytest.mark.parametrize("queue", [0, 1, 2])
@pytest.mark.parametrize(("hertz", "spins"), [(59.94, True), (59.94, False), (50, True), (30, False)])
def test_a_swap_may_sleep_but_does_not_spin_for_long(monkeypatch, hertz, spins, queue):
    driver = Driver(monkeypatch, hertz, 0.001, spins, queue)
    assert driver.bench.frame_rate() > hertz * (0.9 if hertz > 59 else 0.55)
    assert driver.spun / driver.bench.seconds < (0.2 if hertz > 59 else 0.35)


@pytest.mark.parametrize("queue", [0, 2])
@pytest.mark.parametrize(("gpu_seconds", "spins"), [(0.012, False), (0.025, False), (0.025, True)])
def test_a_weak_gpu_rests_for_half_of_the_time(monkeypatch, gpu_seconds, spins, queue):
    driver = Driver(monkeypatch, 60, gpu_seconds, spins, queue)
    assert 0.25 < driver.bench.frame_rate() * gpu_seconds < 0.56  # It takes two seconds to notice.
    assert driver.spun / driver.bench.seconds < 0.5


def test_a_swap_that_outlasts_a_refresh_is_work_whatever_the_driver_says(monkeypatch):
    driver = Driver(monkeypatch, 60, 0.025, spins=False, queue=0)
    driver.elapsed = 0
    assert driver.bench.frame_rate() * 0.025 < 0.53


def test_the_user_is_heard_while_a_huge_frame_is_computed(monkeypatch):
    computing, may_finish, frame = threading.Event(), threading.Event(), Director.frame

    def stuck_after_the_first(director, seconds):
        if bench.frames:
            computing.set()
            assert may_finish.wait(60)
        return frame(director, seconds)

    bench = Bench(monkeypatch)
    bench.poll = lambda: not computing.is_set()
    monkeypatch.setattr(Director, "is_huge", True)
    monkeypatch.setattr(Director, "frame", stuck_after_the_first)
    loop.run(bench, Program(Settings(), seed=1))
    may_finish.set()
    assert bench.frames == 1


def test_the_user_is_heard_while_a_huge_frame_is_drawn(monkeypatch):
    def draw_for_a_second(layers, may_go_on):
        for _ in range(20):
            bench.now += 0.05
            if not may_go_on():
                return

    bench = Bench(monkeypatch, seconds=0.5)
    bench.draw = draw_for_a_second
    bench.frame_rate()
    assert bench.now < bench.seconds + 0.15


def test_no_long_nap_follows_a_slow_frame(monkeypatch):
    assert Bench(monkeypatch, cost=0.15).frame_rate(fps=1) == pytest.approx(1, abs=0.1)


def test_a_screen_that_closes_in_the_middle_of_a_frame_is_drawn_no_further(monkeypatch):
    def draw_and_close(layers, may_go_on):
        answers.append(may_go_on())
        bench.screens = []
        answers.append(may_go_on())

    bench, answers = Bench(monkeypatch, seconds=1), []
    bench.draw = draw_and_close
    bench.frame_rate()
    assert answers == [True, False]


@pytest.mark.skipif(sys.platform != "linux", reason="Linux only")
def test_a_mouses_battery_is_not_the_computers(tmp_path, monkeypatch):
    monkeypatch.setattr(power, "POWER_SUPPLIES", tmp_path)
    for name, text in {"mouse/status": "Discharging", "mouse/scope": "Device", "BAT0/status": "Charging"}.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text + "\n")
    assert not power.on_battery()
    (tmp_path / "BAT0/status").write_text("Discharging\n")
    assert power.on_battery()


@pytest.mark.parametrize("battery", [False, True])
def test_a_blanked_saver_fades_to_black_and_only_listens(monkeypatch, battery):
    bench, shown = Bench(monkeypatch, battery=battery, seconds=30), []
    bench.draw = lambda layers, _: shown.append((bench.now, layers[-1]))
    bench.frame_rate(seed=1, blank_after=0.1)
    fading = [(at, layer.level) for at, layer in shown if isinstance(layer, Dimmer)]
    assert 6 <= fading[0][0] < 6.5
    assert all(0 < before[1] - after[1] < 0.05 for before, after in pairwise(fading))
    late = [layer for at, layer in shown if at > 20]
    assert 0 < len(late) <= 10
    assert all(layer == blank_layer((0, 0, 0)) for layer in late)
