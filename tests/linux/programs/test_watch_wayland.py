"""The idle watcher on a real sway."""

import signal
import sys
from contextlib import closing

import pytest

from lifesaver.system.bus import DAEMON, LOGIN_MANAGER, Bus, Service
from tests.support.hosts import FULLSCREEN_GAME, assert_no_saver_starts, private_bus, sandbox, savers_of
from tests.support.needs import need, need_library, need_mesa
from tests.support.programs import is_running, wait_for

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Linux only")

SCREENSAVER = Service("org.freedesktop.ScreenSaver")
OTHER_SERVER = """
from lifesaver.desktop.linux.idle.inhibit_service import InhibitService
InhibitService().run()
"""
# The saver's place is taken by a program that notes each report of input and goes on, as after a bumped desk.
WITH_A_LISTENER = """
import sys
from lifesaver.cli import main
from lifesaver.desktop import watcher
watcher.own_command = lambda: ["sh", "-c", "trap 'echo input' USR1; echo started; while :; do sleep 0.05; done", "sh"]
main(["watch", "--idle-seconds", sys.argv[1]])
"""


@pytest.fixture
def sway(programs, monkeypatch):
    need("sway", "sway")
    need("swayidle", "swayidle")
    with sandbox(programs) as user:
        (user.folder / "sway.conf").write_text("xwayland disable\noutput * resolution 320x240\n")
        headless = {"WLR_BACKENDS": "headless", "WLR_RENDERER": "pixman", "WLR_LIBINPUT_NO_DEVICES": "1"}
        user.start("sway", "-c", user.folder / "sway.conf", **headless)
        [socket] = wait_for(lambda: list((user.folder / "run").glob("wayland-?")), "sway")
        monkeypatch.setenv("XDG_RUNTIME_DIR", str(socket.parent))
        monkeypatch.setenv("WAYLAND_DISPLAY", socket.name)
        monkeypatch.setenv("XDG_CURRENT_DESKTOP", "sway")
        yield


def start_watcher(programs, idle_seconds):
    return programs.start(sys.executable, "-c", WITH_A_LISTENER, idle_seconds)


@pytest.mark.parametrize("has_server", [False, True], ids=["alone", "beside another idle daemon"])
def test_a_browsers_video_holds_it_off(sway, programs, tmp_path, monkeypatch, has_server):
    def owners():
        return browser.ask(DAEMON, "ListQueuedOwners", "s", SCREENSAVER.name) or []

    private_bus(programs, tmp_path, monkeypatch)
    with closing(Bus(timeout=30)) as browser:
        if has_server:
            programs.start(sys.executable, "-c", OTHER_SERVER)
            wait_for(owners, "the other daemon")
        watcher = start_watcher(programs, 1)
        wait_for(lambda: len(owners()) == 1 + has_server and savers_of(watcher), "the watcher")
        cookie = browser.ask(SCREENSAVER, "Inhibit", "ss", "firefox", "video-playing")
        [saver] = savers_of(watcher)
        saver.kill()
        wait_for(lambda: not is_running(saver), "the saver's end")
        assert_no_saver_starts(watcher, 2.5)
        if has_server:
            browser.call(SCREENSAVER, "UnInhibit", "u", cookie)
        else:
            browser.close()
        wait_for(lambda: savers_of(watcher), "the saver")


def test_the_video_keeps_the_users_own_lock_away_through_logind(programs, tmp_path, monkeypatch):
    need("/usr/lib/python3/dist-packages/dbusmock", "python3-dbusmock")
    private_bus(programs, tmp_path, monkeypatch)
    monkeypatch.setenv("WAYLAND_DISPLAY", "wayland-9")
    programs.start("/usr/bin/python3", "-m", "dbusmock", "--system", "--template", "logind")
    programs.start(sys.executable, "-c", OTHER_SERVER)
    with closing(Bus(timeout=30)) as browser:
        wait_for(lambda: browser.is_running(SCREENSAVER) and browser.is_running(LOGIN_MANAGER), "both services")
        cookie = browser.ask(SCREENSAVER, "Inhibit", "ss", "firefox", "video-playing")
        [(what, *_)] = browser.ask(LOGIN_MANAGER, "ListInhibitors")
        assert what == "idle"
        browser.call(SCREENSAVER, "UnInhibit", "u", cookie)
        wait_for(lambda: browser.ask(LOGIN_MANAGER, "ListInhibitors") == [], "the lock's end")


def test_a_fullscreen_game_holds_it_off(sway, programs):
    from lifesaver.desktop.linux.idle import active_window

    need_mesa()
    need_library("EGL", "libegl1")
    game = programs.start(sys.executable, "-c", FULLSCREEN_GAME)
    wait_for(active_window.is_fullscreen, "the game")
    watcher = start_watcher(programs, 1)
    assert_no_saver_starts(watcher, 3)
    game.send_signal(signal.SIGUSR1)
    wait_for(lambda: savers_of(watcher), "the saver")
    assert game.poll() is None


def test_input_is_reported_again_after_a_bumped_desk(sway, programs):
    def is_reported(count):
        programs.start(need("wtype", "wtype"), "a").wait(20)
        return watcher.output().count("input") >= count

    watcher = start_watcher(programs, 2)
    wait_for(lambda: "started" in watcher.output(), "the saver")
    wait_for(lambda: is_reported(3), "three reports, though the user is never idle for long", pause=0.2)
