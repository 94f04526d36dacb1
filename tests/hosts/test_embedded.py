"""Drawing in a window that the test owns, as a host does."""

import signal
import sys

import pytest

from tests.support.needs import need
from tests.support.programs import wait_for
from tests.support.x11 import EVEN_SOUP, colored, xvfb

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="X11 only")


@pytest.fixture
def host(display, programs):
    process = programs.start(need("xev", "x11-utils"), "-geometry", "152x112+0+0", "-bw", 0, "-event", "structure")
    process.window = display.window("Event Tester")
    return process


@pytest.mark.parametrize(
    ("flags", "variable"),
    [
        ("", "{:#x}"),
        ("--root", "{}"),
        ("--root --window-id {:#x}", "0x1"),
        ("-window-id {}", None),
        ("/p {}", None),
        ("/P:{}", None),
        ("--root --speed banana --bogus 3 --pattern /no/such --cell-size 5", "{:#x}"),
    ],
)
def test_it_draws_in_the_window_and_ends_with_it(display, programs, host, monkeypatch, flags, variable):
    if variable:
        monkeypatch.setenv("XSCREENSAVER_WINDOW", variable.format(host.window))
    saver = programs.lifesaver(*flags.format(host.window).split())
    display.wait_for_life((0, 0, 152, 112))
    assert not colored(display.grab((152, 0, 1024, 768)))
    host.kill()
    assert saver.wait(20) == 0
    assert "Traceback" not in saver.output()


def test_it_follows_resizes_and_outlives_the_hosts_signals(display, programs, host):
    saver = programs.lifesaver("--window-id", host.window, *EVEN_SOUP)
    display.wait_for_life((0, 0, 152, 112))
    for each in signal.SIGSTOP, signal.SIGCONT, signal.SIGUSR1:
        saver.send_signal(each)
    display.xdotool("windowsize", host.window, 700, 500)
    display.wait_for_life((400, 300, 700, 500))
    assert display.box_of(host.window) == (0, 0, 700, 500)
    saver.terminate()
    assert (saver.wait(20), saver.output()) == (0, "")


def test_it_goes_on_after_the_window_was_hidden(display, programs, host):
    saver = programs.lifesaver("--window-id", host.window)
    display.wait_for_life((0, 0, 152, 112))
    display.xdotool("windowunmap", "--sync", host.window, "windowmap", "--sync", host.window)
    display.wait_for_life((0, 0, 152, 112))
    assert saver.poll() is None


def test_the_root_window(display, programs):
    programs.lifesaver("-root")
    display.wait_for_life()


@pytest.mark.parametrize(("depth", "without"), [(24, "MIT-SHM"), (16, "MIT-SHM"), (16, None)])
def test_any_depth_with_or_without_shared_memory(programs, monkeypatch, tmp_path, depth, without):
    def has_pure_red():
        display.run(need("xwd", "x11-apps"), "-root", "-silent", "-out", tmp_path / "screen")
        return (tmp_path / "screen").read_bytes()[-100_000:].count(red * 4) > 100

    red = b"\x00\xf8" if depth == 16 else b"\x00\x00\xff\x00"
    with xvfb("1001x701", depth, without) as display:
        monkeypatch.setenv("DISPLAY", display.name)
        saver = programs.lifesaver("--root", "--coloring", "single", "--color", "red", *EVEN_SOUP)
        wait_for(has_pure_red, "red cells in the lowest rows")
    assert (saver.wait(20), saver.output()) == (0, "")


def test_a_window_that_is_already_gone_is_no_crash(display, programs):
    saver = programs.lifesaver("/p", 0x7654321)
    assert saver.wait(30) == 0


def test_it_draws_though_a_broken_driver_causes_x_errors(display, programs, host, monkeypatch):
    monkeypatch.setenv("LIBGL_DRIVERS_PATH", "/no/such")
    saver = programs.lifesaver("--window-id", host.window, "--renderer", "gpu")
    display.wait_for_life((0, 0, 152, 112))
    assert "drawing without the GPU" in saver.output()
