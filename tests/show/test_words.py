"""The text and clock scenes, and the overlay."""

import os
import subprocess
import sys
from dataclasses import replace
from datetime import datetime, timedelta

import numpy as np
import pytest

from lifesaver.engine.cells import Box, bounding_box
from lifesaver.paint.layers import Overlay
from lifesaver.paint.software.canvas import SoftwareCanvas
from lifesaver.patterns.text.lettering import text_cells
from lifesaver.rules.parsing import parse_rule
from lifesaver.settings.schema import PLACES, Settings
from lifesaver.show.director import Director
from lifesaver.show.program import Program
from lifesaver.show.scenes.text import text_scene
from lifesaver.show.text.overlay import STAY_SECONDS
from tests.support.needs import need
from tests.support.show import still

START = datetime(2026, 12, 25, 15, 7, 30)
TEXT = Settings(scenes=("text",), glow=0)


class Show:
    """A director whose wall clock runs with it."""

    def __init__(self, settings, size=(320, 180), seed=1, monitors=()):
        self.now = START
        self.director = Director(Program(settings, seed, now=lambda: self.now, monitors=monitors), *size)
        self.director.advance(0)

    def run(self, seconds, step=0.5):
        for _ in range(round(seconds / step)):
            self.now += timedelta(seconds=step)
            self.director.advance(step)
        return self.director.scene

    def inks(self):
        overlays = [layer for layer in self.director.layers() if isinstance(layer, Overlay)]
        return overlays[len(overlays) // 2 :]


@pytest.mark.parametrize(("clock_format", "title"), [("24h", "15:07"), ("12h", "3:07")])
def test_the_clock_tells_the_time(clock_format, title):
    assert Show(Settings(scenes=("clock",), clock_format=clock_format)).director.scene.title == title


def test_words_hold_for_as_long_as_asked_even_past_the_longest_scene():
    show = Show(replace(TEXT, hold_seconds=20, scene_seconds=5))
    first = show.director.scene
    assert (show.run(19.5) is first, first.universe.generation) == (True, 0)
    assert show.run(1.5).universe.generation > 0


@pytest.mark.parametrize(("others", "longest"), [((), 32), (("soup",), 16)])
def test_exploded_words_give_way_sooner_to_other_scenes(others, longest):
    program = Program(replace(TEXT, scenes=("text", *others), hold_seconds=2, speed=1))
    scene = text_scene(program.context(160, 90, "ocean", np.random.default_rng(1)), "Life")
    scene.advance(longest - 1)
    assert not scene.over
    scene.advance(2)
    assert scene.over


def test_a_clock_that_holds_for_minutes_stays_right():
    show = Show(Settings(scenes=("clock",), clock_format="24h", hold_seconds=110, glow=0))
    for seconds, title in (28, "15:07"), (4, "15:08"), (60, "15:09"), (16, "15:09"):
        scene = show.run(seconds, step=1)
        assert (scene.title, scene.universe.generation) == (title, 0)
    assert show.run(5, step=1).universe.generation > 0


@pytest.mark.parametrize("cell_size", [1, 20, 128])
def test_letters_are_legible_at_any_cell_size(cell_size):
    scene = Show(replace(TEXT, text="Happy birthday", cell_size=cell_size), (640, 360)).director.scene
    assert scene.universe.population >= 0.9 * text_cells("Happy birthday", 14).sum()


def test_a_letter_that_no_font_has_does_not_cost_the_phrase():
    plain, adorned = (Show(replace(TEXT, text=text)).director.scene for text in ("Hi", "\U0010fffd | Hi \U0010fffd"))
    assert adorned.universe.population == plain.universe.population


def test_there_is_no_overlay_unless_asked_for():
    assert Show(TEXT).inks() == []


def test_the_overlay_can_always_be_read_and_moves_on():
    show = Show(replace(TEXT, scenes=("soup",), overlay=("clock", "date", "text"), scene_seconds=9, speed=1))
    boxes, pictures = set(), set()
    for _ in range(4 * STAY_SECONDS + 8):
        show.run(0.5)
        clearest = max(show.inks(), key=lambda ink: ink.opacity)
        assert clearest.opacity > 0.9
        assert clearest.box.overlap(clearest.box._replace(left=0, top=0, width=320, height=180)) == clearest.box
        boxes.add(clearest.box)
        pictures.add(clearest.mask.tobytes())
    assert len({box.left // 8 for box in boxes}) >= 3
    assert len(pictures) == 2  # 15:07 and 15:08.


@pytest.mark.parametrize("size", [(480, 270), (270, 480)])
@pytest.mark.parametrize("rule", ["B3/S23", "B2/S34H"])
def test_the_overlay_keeps_clear_of_the_words_of_a_scene(size, rule):
    settings = Settings(scenes=("text", "clock", "soup"), overlay=("clock", "date", "text"), text="Back at three")
    show = Show(replace(settings, rule=parse_rule(rule), glow=0, hold_seconds=5, scene_seconds=3, speed=1), size)
    canvas = SoftwareCanvas(np.zeros(size[::-1], np.uint32))
    rooms = set()
    for _ in range(200):
        scene = show.run(0.5)
        inks = show.inks()
        if scene.title in ("Back at three", "15:07", "15:08", "15:09") and 3 < scene.seconds < 4.5:
            canvas.draw(scene.layers())
            assert canvas.pixels.any()
            assert not any(canvas.pixels[ink.box.slices].any() for ink in inks)
            rooms.add(inks[-1].top < size[1] / 2)
        assert sum(ink.opacity for ink in inks) > 0.9
    assert rooms == {True, False}  # Above the words, and below them.


@pytest.mark.parametrize("size", [(1, 1), (40, 30), (180, 320)])
@pytest.mark.parametrize("text", ["", "W" * 200, "many words " * 20])
def test_the_overlay_fits_any_screen(size, text):
    for ink in Show(Settings(scenes=("soup",), overlay=("text",), text=text), size).inks():
        assert (min(ink.left, ink.top) >= 0, ink.box.right <= size[0], ink.box.bottom <= size[1]) == (True,) * 3


def test_the_overlay_is_dark_on_a_light_background():
    [ink] = Show(replace(TEXT, overlay=("clock",), background="ivory")).inks()
    assert np.max(ink.color) < 60


@pytest.mark.parametrize("part", ["clock", "text"])
def test_the_overlay_stands_back_while_a_scene_spells_the_same(part):
    show = Show(Settings(scenes=(part,), overlay=(part,), hold_seconds=4))
    for _ in range(12):
        show.run(0.5)
        assert show.inks() == []
    show.run(3)
    assert [ink.opacity > 0.9 for ink in show.inks()] == [True]


@pytest.mark.parametrize("place", PLACES)
@pytest.mark.parametrize("size", [(640, 360), (300, 500)])
def test_a_placed_clock_stays_there_and_off_the_edge(place, size):
    show = Show(Settings(scenes=("soup",), overlay=("clock",), clock_place=place, speed=0.5), size)
    show.run(STAY_SECONDS + 3, step=STAY_SECONDS + 3)
    [ink] = show.inks()
    across, down = 2 * ink.left + ink.box.width - size[0], 2 * ink.top + ink.box.height - size[1]
    assert np.sign(int(across / 9)) == ("right" in place) - ("left" in place)
    assert np.sign(int(down / 9)) == ("bottom" in place) - ("top" in place)
    assert Box(0, 0, *size).grown(-12).holds(ink.box)


def test_each_clock_size_is_larger_than_the_last():
    settings = Settings(scenes=("soup",), overlay=("clock",))
    sizes = "small", "medium", "large", "huge"
    heights = [len(Show(replace(settings, clock_size=size), (640, 360)).inks()[0].mask) for size in sizes]
    assert (np.diff(np.log(heights)) > 0.3).all()


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("kind", ["clock", "text", "rules"])
def test_words_are_never_split_between_monitors(kind, seed):
    size, monitors = (840, 300), (Box(360, 0, 480, 270), Box(0, 60, 360, 240))
    settings = Settings(scenes=(kind,), overlay=("clock", "date"), clock_size="huge", text="Back at three", glow=0)
    show = Show(settings, size, seed, monitors)
    scene = show.run(3.5)
    boxes = [layer.box for layer in show.director.layers() if isinstance(layer, Overlay) and layer.color != (0, 0, 0)]
    if kind != "rules":
        boxes.append(bounding_box(still(scene.layers(), size)))
    assert len(boxes) == 2
    assert all(any(monitor.grown(-6).holds(box) for monitor in monitors) for box in boxes)


TELL_THE_TIME = """
from datetime import datetime
from lifesaver.system.local_time import date_text, time_text
now = datetime(2026, 12, 25, 15, 7)
print(time_text(now, "auto"), date_text(now))
"""


@pytest.mark.parametrize(
    ("region", "written"),
    [
        ("en_US", "3:07 Friday, December 25"),
        ("en_GB", "15:07 Friday 25 December"),
        ("de_DE", "15:07 Freitag, 25. Dezember"),
    ],
)
def test_the_time_and_date_follow_the_region(tmp_path, region, written):
    source = need(f"/usr/share/i18n/locales/{region}", "locales")
    subprocess.run([need("localedef", "locales"), "-i", source, "-f", "ISO-8859-1", tmp_path / region], check=True)
    environment = {**os.environ, "LOCPATH": str(tmp_path), "LC_ALL": region}
    told = subprocess.run([sys.executable, "-c", TELL_THE_TIME], env=environment, capture_output=True, text=True)
    assert told.stdout.strip() == written
