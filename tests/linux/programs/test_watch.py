"""The idle watcher on a real X server. test_desktops.py has GNOME and KDE."""

import os
import signal
import subprocess
import sys
from contextlib import closing

import pytest

from lifesaver.cli import main
from lifesaver.desktop.record import user_record_path
from lifesaver.system.bus import DAEMON, Bus, Service
from lifesaver.system.xserver import XServer
from tests.support.hosts import FULLSCREEN_GAME, assert_no_saver_starts, private_bus, savers_of
from tests.support.needs import need, need_library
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


def test_doctor_tells_of_a_watcher_that_has_ended_or_died(display, programs):
    from lifesaver.desktop.linux.idle.watching import process_finding

    for ending, fact in ("terminate", "it is not running"), ("kill", "it has died"):
        watcher = programs.lifesaver("watch", "--idle-seconds", 1)
        [saver] = wait_for(lambda watcher=watcher: savers_of(watcher), "the saver")
        assert process_finding("watch").fact == "it is running"
        saver.kill()
        getattr(watcher, ending)()
        watcher.wait(20)
        finding = process_finding("watch")
        assert (fact in finding.fact, finding.remedy) == (True, "run `watch &`")


def test_uninstall_ends_the_users_watchers_and_their_savers_on_every_display(display, programs, tmp_path, monkeypatch):
    assert main(["install", "--watcher"]) == 0
    with xvfb() as second:
        watchers = [
            programs.lifesaver("watch", "--idle-seconds", 1, env=os.environ | variables)
            for variables in ({}, {"DISPLAY": second.name}, {"HOME": str(tmp_path)})
        ]
        savers = [wait_for(lambda each=each: savers_of(each), "the saver")[0] for each in watchers]
        watchers[1].send_signal(signal.SIGSTOP)
        monkeypatch.delenv("DISPLAY")
        assert main(["uninstall", "--dry-run"]) == 0
        assert all(map(is_running, savers))
        assert main(["uninstall"]) == 0
        assert [watchers[0].wait(5), watchers[1].wait(5), watchers[2].poll()] == [0, 0, None]
        assert list(map(is_running, savers)) == [False, False, True]


def test_a_watcher_that_uninstall_cannot_find_ends_by_itself(display, programs):
    assert main(["install", "--watcher"]) == 0
    watcher = programs.lifesaver("watch", "--idle-seconds", 1)
    [saver] = wait_for(lambda: savers_of(watcher), "the saver")
    user_record_path().unlink()
    saver.terminate()
    assert watcher.wait(20) == 0


def test_it_waits_quietly_while_another_program_holds_the_keyboard(display, programs):
    holder = programs.start(sys.executable, "-m", "tests.support.x11_intruder", "keyboard")
    wait_for(holder.output, "the grab")
    watcher = programs.lifesaver("watch", "--idle-seconds", 1)
    wait_for(lambda: "holds the keyboard" in watcher.output() and not savers_of(watcher), "the saver to decline")
    assert_no_saver_starts(watcher, 2)
    holder.kill()
    display.wait_for_life()
    assert len(watcher.output().splitlines()) == 1


def test_a_fullscreen_game_holds_it_off(display, programs):
    from lifesaver.desktop.linux.idle import active_window

    programs.start(need("openbox", "openbox"))
    wait_for(lambda: "0x" in display.run(need("xprop", "x11-utils"), "-root", "_NET_SUPPORTING_WM_CHECK"), "Openbox")
    game = programs.start(sys.executable, "-c", FULLSCREEN_GAME)
    wait_for(active_window.is_fullscreen, "the game")
    watcher = programs.lifesaver("watch", "--idle-seconds", 1)
    assert_no_saver_starts(watcher, 3)
    game.send_signal(signal.SIGUSR1)
    wait_for(lambda: savers_of(watcher), "the saver")
    assert game.poll() is None


@pytest.mark.parametrize("extension", ["MIT-SCREEN-SAVER", "X-Resource"])
def test_doctor_names_the_extension_that_the_server_lacks(monkeypatch, extension):
    from lifesaver.desktop.linux.idle.watching import source_finding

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
