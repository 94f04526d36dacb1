"""The `monitors` setting, with a view on each of two monitors."""

import numpy as np
import pytest

from tests.macos.test_view import replace_program, save_ini
from tests.support.programs import wait_for
from tests.support.x11 import LEFT_MONITOR, RIGHT_MONITOR

# It announces `span`, and paints each pixel's place into its color.
PAINT_PLACES = """
import sys, numpy as np
from lifesaver.hosts.pipe import PipeHost
from lifesaver.paint.pixels import damage, whole
host = PipeHost(sys.stdin.buffer, sys.stdout.buffer, lambda: None)
host.announce_monitors("span")
while host.poll():
    if host.is_seen():
        pixels = host.pixels()
        y, x = np.indices(pixels.shape)
        pixels[:] = x // 8 << 16 | y // 8 << 8
        host.present(damage([whole(pixels)]))
"""


@pytest.fixture
def screen(two_monitors):
    return two_monitors


@pytest.fixture
def start_saver(start_host, saver):
    def start(monitors):
        save_ini(f"monitors = {monitors}\nscenes = soup\nsoups = random")
        host = start_host(saver)
        host.tell("monitor 0", "start", "monitor 1", "start")
        return host

    return start


@pytest.mark.parametrize(("monitors", "children"), [("each", 2), ("span", 1)])
def test_both_monitors_show_life(start_saver, screen, monitors, children):
    host = start_saver(monitors)
    screen.wait_for_life(LEFT_MONITOR)
    screen.wait_for_life(RIGHT_MONITOR)
    wait_for(lambda: len(host.children()) == children, f"{children} children")


@pytest.mark.parametrize(
    ("monitors", "lit", "dark"), [("primary", LEFT_MONITOR, RIGHT_MONITOR), ("2,3", RIGHT_MONITOR, LEFT_MONITOR)]
)
def test_a_monitor_that_is_not_chosen_is_black(start_saver, screen, monitors, lit, dark):
    host = start_saver(monitors)
    screen.wait_for_life(lit)
    wait_for(lambda: len(host.children()) == 1, "one child")
    screen.wait_for_life(lit)
    assert not screen.grab(dark).any()


def test_span_gives_each_monitor_its_own_part_of_one_picture(start_saver, saver, screen):
    replace_program(saver, PAINT_PLACES)
    start_saver("span")

    def shows_its_place(box):
        left, top, right, bottom = box
        y, x = np.mgrid[top:bottom, left:right]
        return (screen.grab(box)[..., :2] == np.dstack([x // 8, y // 8])).all()

    wait_for(lambda: shows_its_place(LEFT_MONITOR) and shows_its_place(RIGHT_MONITOR), "the exact picture")
