"""The idle watcher on a real X server. tests/linux has GNOME and KDE."""

import subprocess
import sys
from contextlib import closing

import pytest

from lifesaver.system.bus import DAEMON, Bus, Service
from lifesaver.system.xserver import XServer
from tests.support.hosts import assert_no_saver_starts, private_bus, savers_of
from tests.support.needs import need_library
from tests.support.programs import is_running, lifesaver, wait_for
from tests.support.x11 import xvfb

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Linux only")

SCREENSAVER = Service("org.freedesktop.ScreenSaver")
VIDEO_PLAYER = """
import ctypes, sys
xlib = ctypes.CDLL("libX11.so.6")
xlib.XOpenDisplay.restype = ctypes.c_void_p
display = ctypes.c_void_p(xlib.XOpenDisplay(None))
ctypes.CDLL("libXss.so.1").XScreenSaverSuspend(display, 1)
xlib.XSync(display, 0)
print("playing", flush=True)
sys.stdin.read()
"""


def test_on_plain_x11_it_starts_the_saver_after_each_idle_spell(display, programs, monkeypatch):
    monkeypatch.setenv("XDG_CURRENT_DESKTOP", "Budgie:GNOME")
    watcher = programs.lifesaver("watch", "--idle-seconds", 1)
    display.wait_for_life()
    [first] = savers_of(watcher)
    assert programs.lifesaver("watch").wait(30) == 1
    display.xdotool("key", "a")
    [second] = wait_for(lambda: [each for each in savers_of(watcher) if each != first], "a second saver")
    assert not is_running(first)
    watcher.terminate()
    assert (watcher.wait(20), second.is_running()) == (0, False)


def test_a_video_player_holds_it_off(display, programs):
    need_library("Xss", "libxss1")
    player = programs.start(sys.executable, "-c", VIDEO_PLAYER, stdin=subprocess.PIPE)
    wait_for(player.output, "the player")
    watcher = programs.lifesaver("watch", "--idle-seconds", 1)
    assert_no_saver_starts(watcher, 3)
    player.kill()
    wait_for(lambda: savers_of(watcher), "the saver")


def test_it_serves_the_browsers_inhibitor_once_the_name_is_free(display, programs, monkeypatch, tmp_path):
    def owners():
        return browser.ask(DAEMON, "ListQueuedOwners", "s", SCREENSAVER.name)

    private_bus(programs, tmp_path, monkeypatch)
    with closing(XServer()) as server, closing(Bus(timeout=30)) as browser:
        with closing(Bus()) as desktop:
            desktop.ask(DAEMON, "RequestName", "su", SCREENSAVER.name, 0)
            [desktops_name] = owners()
            programs.lifesaver("watch")
            wait_for(lambda: len(owners()) == 2, "the watcher to queue for the name")
            assert owners()[0] == desktops_name
        wait_for(lambda: len(owners()) == 1, "the watcher to own the name")

        first, second = (browser.ask(SCREENSAVER, "Inhibit", "ss", "browser", "video") for _ in range(2))
        assert browser.call(SCREENSAVER, "Inhibit", "u", 1) is None
        for cookie in first, first, 999:
            assert browser.call(SCREENSAVER, "UnInhibit", "u", cookie) == ()
        wait_for(server.is_saver_suspended, "the second inhibitor to hold")
        browser.call(SCREENSAVER, "UnInhibit", "u", second)
        wait_for(lambda: not server.is_saver_suspended(), "the inhibitors' end")

        browser.ask(SCREENSAVER, "Inhibit", "ss", "browser", "video")
        wait_for(server.is_saver_suspended, "the inhibitor")
        browser.close()
        wait_for(lambda: not server.is_saver_suspended(), "the inhibitor to go with its program")


def test_doctor_tells_of_a_watcher_that_died(display, programs):
    from lifesaver.desktop.linux.watching import process_finding

    for ending, is_problem in ("terminate", False), ("kill", True):
        watcher = programs.lifesaver("watch", "--idle-seconds", 1)
        [saver] = wait_for(lambda watcher=watcher: savers_of(watcher), "the saver")
        assert process_finding().fact == "it is running"
        saver.kill()
        getattr(watcher, ending)()
        watcher.wait(20)
        assert bool(process_finding().remedy) == is_problem


@pytest.mark.parametrize("extension", ["MIT-SCREEN-SAVER", "X-Resource"])
def test_doctor_names_the_extension_that_the_server_lacks(monkeypatch, extension):
    from lifesaver.desktop.linux.watching import source_finding

    with xvfb(without=extension) as display:
        monkeypatch.setenv("DISPLAY", display.name)
        assert extension in source_finding().remedy


def test_it_ends_quietly_with_the_server_and_loudly_without_one(programs, monkeypatch):
    assert "no desktop answers" in lifesaver("watch").stderr
    with xvfb() as display:
        monkeypatch.setenv("DISPLAY", display.name)
        watcher = programs.lifesaver("watch", "--idle-seconds", 1)
        [saver] = wait_for(lambda: savers_of(watcher), "the saver")
        saver.kill()
    assert watcher.wait(30) == 0
