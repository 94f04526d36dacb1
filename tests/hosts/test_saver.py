"""The real program on real X servers, judged by its pixels."""

import numpy as np
import pytest

from lifesaver.system import places
from tests.support.needs import need
from tests.support.programs import wait_for
from tests.support.x11 import EVEN_SOUP, LEFT_MONITOR, RIGHT_MONITOR, colored, start_openbox, xvfb


@pytest.mark.parametrize(
    "action",
    [
        "key a",
        "key shift",
        "click 1",
        "click 4",
        "mousemove_relative 40 0",
        "mousemove_relative 1 1 " * 8,
        "SIGTERM",
    ],
)
def test_it_draws_until_the_user_is_back(display, programs, action):
    saver = programs.lifesaver("/s")
    display.wait_for_life()
    assert saver.poll() is None
    if action == "SIGTERM":
        saver.terminate()
    else:
        display.xdotool(*action.split())
    assert (saver.wait(20), saver.output()) == (0, "")


def test_a_bumped_desk_does_not_end_it_and_the_display_may_sleep(display, programs):
    def sleep_settings():
        return display.run(need("xset", "x11-xserver-utils"), "q")

    before = sleep_settings()
    saver = programs.lifesaver()
    display.wait_for_life()
    display.xdotool("mousemove_relative", 2, 1)
    display.wait_for_life()
    assert saver.poll() is None
    assert sleep_settings() == before
    display.run("xset", "s", "noblank", "s", "1")
    wait_for(lambda: not colored(display.grab()), "the server's own blanking")


def test_it_starts_whatever_the_ini_holds(display, programs):
    places.settings_file().parent.mkdir(parents=True)
    places.settings_file().write_text("rule = nonsense\n[[[\ncoloring = single\ncolor = lime\ntrails = 0\nfades = no")
    programs.lifesaver()
    display.wait_for_life()
    assert not display.grab()[..., [0, 2]].any()


def test_a_screen_of_sixteen_bits(programs, monkeypatch, tmp_path):
    def has_pure_red():
        display.run(need("xwd", "x11-apps"), "-root", "-silent", "-out", tmp_path / "screen")
        return (tmp_path / "screen").read_bytes().count(b"\x00\xf8" * 4) > 1000

    with xvfb(depth=16) as display:
        monkeypatch.setenv("DISPLAY", display.name)
        programs.lifesaver("--coloring", "single", "--color", "red")
        wait_for(has_pure_red, "red cells")


@pytest.fixture
def desktop(request, two_monitors, programs):
    if request.param == "openbox":
        start_openbox(two_monitors, programs)
    return two_monitors


@pytest.mark.parametrize(("desktop", "monitors"), [("bare", "each"), ("openbox", "span")], indirect=["desktop"])
def test_two_monitors(desktop, programs, monitors):
    saver = programs.lifesaver("--monitors", monitors)
    for monitor in LEFT_MONITOR, RIGHT_MONITOR:
        desktop.wait_for_life(monitor)
    first = desktop.window("Lifesaver")
    windows = first, desktop.window("Lifesaver", other_than=first)
    assert {desktop.box_of(window) for window in windows} == {LEFT_MONITOR, RIGHT_MONITOR}
    assert all("FULLSCREEN" in desktop.run("xprop", "-id", window, "_NET_WM_STATE") for window in windows)
    desktop.xdotool("key", "a")
    assert (saver.wait(20), saver.output()) == (0, "")


@pytest.mark.parametrize(("monitors", "lit"), [("each", [False, True] * 2), ("span", [False, False, True, True])])
def test_span_is_one_board(two_monitors, programs, monitors, lit):
    programs.lifesaver("--monitors", monitors, "--area", "60,0,100,100", *EVEN_SOUP)
    two_monitors.wait_for_life(RIGHT_MONITOR)
    halves = np.split(two_monitors.grab((0, 0, 1824, 600)), [512, 1024, 1424], axis=1)
    assert [half.any() for half in halves] == lit


@pytest.mark.parametrize(
    ("monitors", "lit", "dark"),
    [
        ("primary", LEFT_MONITOR, RIGHT_MONITOR),
        ("2,3", RIGHT_MONITOR, LEFT_MONITOR),
        ("3", LEFT_MONITOR, RIGHT_MONITOR),
    ],
)
def test_a_monitor_that_is_not_chosen_is_black(two_monitors, programs, monitors, lit, dark):
    two_monitors.run(need("xsetroot", "x11-xserver-utils"), "-solid", "white")
    programs.lifesaver("--monitors", monitors)
    two_monitors.wait_for_life(lit)
    wait_for(lambda: not two_monitors.grab(dark).any(), "a black monitor")


@pytest.mark.parametrize(("desktop", "monitors"), [("bare", "span"), ("openbox", "each")], indirect=["desktop"])
def test_monitors_may_be_unplugged_and_resized(desktop, programs, monitors):
    desktop.xdotool("mousemove", 50, 50)
    saver = programs.lifesaver("--monitors", monitors, *EVEN_SOUP)
    desktop.wait_for_life(RIGHT_MONITOR)
    for change in (
        "--output DUMMY1 --off",
        "--output DUMMY0 --mode 800x600",
        "--output DUMMY0 --mode 1024x768",
    ):
        desktop.xrandr(change)
        desktop.wait_for_life((0, 0, 800, 600))
    desktop.wait_for_life((800, 600, 1024, 768))
    assert (saver.poll(), saver.output()) == (None, "")


def test_a_window_follows_its_size_and_ignores_the_mouse(display, programs):
    saver = programs.lifesaver("--window", *EVEN_SOUP)
    window = display.window("Lifesaver")
    display.xdotool("windowmove", window, 0, 0, "windowsize", window, 1000, 750, "mousemove", 30, 30, "click", 1)
    display.wait_for_life((880, 500, 1000, 750))
    assert "128, 128" in display.run(
        "xprop", "-id", str(window), "-f", "_NET_WM_ICON", "32c", "=$0, $1", "_NET_WM_ICON"
    )
    display.xdotool("key", "Escape")
    assert saver.wait(20) == 0


def test_a_spanning_clock_keeps_to_one_monitor(two_monitors, programs):
    programs.lifesaver("--monitors", "span", "--scenes", "clock", "--hold-seconds", 50, "--glow", 0)
    wait_for(lambda: sorted(two_monitors.grab(box).any() for box in (LEFT_MONITOR, RIGHT_MONITOR)) == [0, 1], "a clock")
