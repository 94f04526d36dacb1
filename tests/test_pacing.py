"""The frame loop, on a clock of the test's own."""

import sys

import pytest

from lifesaver.hosts import loop
from lifesaver.paint.pixels import new_pixels
from lifesaver.settings.schema import Settings
from lifesaver.show.playlist import Program
from lifesaver.system import power


class Bench:
    """A host, its screen and the clock, for a minute."""

    def __init__(self, cost, seen):
        self.now, self.frames, self.polls = 0.0, 0, []
        self.screens, self._pixels, self._cost = [self], new_pixels(40, 30), cost
        self.is_seen = lambda: seen

    def monotonic(self):
        return self.now

    def sleep(self, seconds):
        self.now += seconds

    def poll(self):
        self.polls.append(self.now)
        return self.now < 60

    def pixels(self):
        return self._pixels

    def present(self, _):
        self.frames += 1
        self.now += self._cost


@pytest.mark.parametrize(
    ("changes", "cost", "battery", "asleep", "seen", "fps"),
    [
        ({}, 0.002, False, False, True, 20),
        ({"fps": 1}, 0.002, False, False, True, 1),
        ({}, 0.07, False, False, True, 6.7),
        ({}, 0.002, True, False, True, 12),
        ({"save_battery": False}, 0.002, True, False, True, 20),
        ({}, 0.002, False, True, True, 0.35),
        ({}, 0.002, False, False, False, 0),
    ],
    ids=["usual", "slow", "overloaded", "battery", "battery ignored", "display asleep", "hidden"],
)
def test_the_frame_rate_gives_way_and_input_is_still_heard(monkeypatch, changes, cost, battery, asleep, seen, fps):
    bench = Bench(cost, seen)
    monkeypatch.setattr(loop, "time", bench)
    monkeypatch.setattr(power, "on_battery", lambda: battery)
    monkeypatch.setattr(power, "display_sleep_probe", lambda: lambda: asleep)
    loop.run(bench, Program(Settings(scenes=("soup",), **changes), seed=1))
    assert bench.frames / 60 == pytest.approx(fps, abs=0.2)
    assert max(b - a for a, b in zip(bench.polls, bench.polls[1:], strict=False)) < 0.2


@pytest.mark.skipif(sys.platform != "linux", reason="Linux only")
def test_a_mouses_battery_is_not_the_computers(tmp_path, monkeypatch):
    monkeypatch.setattr(power, "POWER_SUPPLIES", tmp_path)
    for name, text in {"mouse/status": "Discharging", "mouse/scope": "Device", "BAT0/status": "Charging"}.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text + "\n")
    assert not power.on_battery()
    (tmp_path / "BAT0/status").write_text("Discharging\n")
    assert power.on_battery()
