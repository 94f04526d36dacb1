"""Next, pause, and not this one again."""

import pytest

from lifesaver.settings.schema import Settings
from lifesaver.show.director import Director
from lifesaver.show.program import Program
from lifesaver.show.scenes.rule_starts import TOURED

TICK = 0.1
SIZE = (320, 180)


def started(**settings):
    director = Director(Program(Settings(**settings), 1), *SIZE)
    director.frame(TICK)
    return director


def frames_to_next_scene(director):
    scene = director.scene
    return next(frame for frame in range(1, 100) if director.frame(TICK) and director.scene is not scene)


def test_a_skip_comes_at_once_but_never_so_often_that_it_flashes():
    director = started(scenes=("soup",), fades=False)
    director.advance(2)
    director.skip()
    assert frames_to_next_scene(director) == 1
    director.skip()
    assert 9 <= frames_to_next_scene(director) <= 11


def test_a_pause_holds_the_picture_until_a_skip():
    director = started(scenes=("soup",), scene_seconds=2)
    before = director.frame(TICK)
    director.paused = True
    assert all(director.frame(1) == before for _ in range(5))
    assert director.pacing(60).wait >= 0.25
    director.skip()
    assert frames_to_next_scene(director) < 12
    assert not director.paused


@pytest.mark.parametrize(
    ("kind", "setting"), [("patterns", "skip_patterns"), ("rules", "skip_rules"), ("ecosystem", "skip_ecosystems")]
)
def test_a_scene_knows_what_leaves_it_out(kind, setting):
    entry = started(scenes=(kind,)).scene.skip_entry
    assert entry.setting == setting
    assert started(scenes=(kind,), **{setting: (entry.name,)}).scene.skip_entry not in (entry, None)


def test_what_is_left_out_goes_at_once_and_stays_away():
    director = started(scenes=("rules",), skip_rules=tuple(TOURED)[2:], fades=False)
    entry = director.scene.skip_entry
    director.leave_out(entry)
    for _ in range(3):
        assert frames_to_next_scene(director) < 12
        assert director.scene.skip_entry != entry
        director.skip()
