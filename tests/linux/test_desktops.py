"""The real saver and watcher on GNOME and KWin, judged by screenshots. `.ci/gnome` and `.ci/kde` run these."""

import os
import re
import shlex
import sys

import psutil
import pytest

from lifesaver.system import places
from tests.linux.desktop import KEY_A, KEY_SHIFT, PATIENCE
from tests.linux.gnome import SHELL, Gnome
from tests.support.hosts import assert_no_saver_starts, savers_of, wait_until_resting
from tests.support.programs import is_running, lifesaver, wait_for
from tests.support.x11 import wait_for_life

STARTS = int(os.environ.get("LIFESAVER_STARTS", "3"))
IDLE_SECONDS = 2
KEY_UP, KEY_RIGHT = 103, 106
ALL_BLUE = f"""
scenes = soup
coloring = single
color = blue
background = navy
captions = no
fps = 10
idle_seconds = {IDLE_SECONDS}
"""
NOTES = """
import pygame
pygame.display.init()
window = pygame.Window("Notes", (300, 200))
while True:
    window.get_surface().fill("red")
    window.flip()
    if pygame.event.wait(500).type == pygame.KEYDOWN:
        print("typed", flush=True)
"""

on_each_route = pytest.mark.parametrize("desktop", ["gnome", "gnome-wayland", "kde"], indirect=True)


@pytest.fixture(autouse=True)
def blue_show(home):
    places.settings_file().parent.mkdir(parents=True)
    places.settings_file().write_text(ALL_BLUE)


def monitor_pictures(desktop):
    picture = desktop.grab()
    return [picture[top:bottom, left:right] for left, top, right, bottom in desktop.monitors]


def is_blue(picture):
    """All over, so that a panel or a banner would be noticed."""
    red, green, blue = picture.astype(int).transpose(2, 0, 1)
    return (blue > red + green + 40).mean() > 0.998


def wait_until_covered(desktop):
    wait_for(lambda: all(map(is_blue, monitor_pictures(desktop))), "both monitors to be covered", PATIENCE, pause=0.3)


def wait_for_saver(watcher):
    [saver] = wait_for(lambda: savers_of(watcher), "the saver", PATIENCE)
    return saver


def wait_for_end(saver):
    wait_for(lambda: not is_running(saver), "the saver's end", PATIENCE)


def wait_for_drawing(desktop):
    wait_for_life(desktop.grab, timeout=PATIENCE)


@on_each_route
@pytest.mark.parametrize("renderer", ["auto", "gpu"])
def test_every_start_covers_both_monitors_until_a_key(desktop, programs, renderer, monkeypatch, tmp_path):
    """Under `auto` the first start tries Mesa's software driver and falls back. The others remember that."""
    monkeypatch.setenv("MESA_TEST", str(tmp_path))  # What is remembered of a driver goes by such variables.
    for _ in range(STARTS):
        saver = programs.lifesaver("--renderer", renderer)
        wait_until_covered(desktop)
        assert not (isinstance(desktop, Gnome) and desktop.notifications())
        assert saver.poll() is None
        desktop.press_key()
        assert (saver.wait(PATIENCE), saver.output()) == (0, "")
        wait_for(lambda: not any(map(is_blue, monitor_pictures(desktop))), "the desktop", PATIENCE)
    log = places.log_file().read_text() if places.log_file().exists() else ""
    assert log.count("without the GPU") == (STARTS if renderer == "auto" else 0)


@on_each_route
def test_a_hotkey_that_is_still_held_does_not_end_it(desktop, programs):
    for key in KEY_SHIFT, KEY_A:
        desktop.set_key(key, True)
    saver = programs.lifesaver()
    try:
        wait_until_covered(desktop)
        for _ in range(3):  # Long enough for repeats to begin.
            wait_for_drawing(desktop)
    finally:
        for key in KEY_A, KEY_SHIFT:
            desktop.set_key(key, False)
    wait_for_drawing(desktop)
    assert saver.poll() is None
    desktop.press_key(KEY_SHIFT)
    assert saver.wait(PATIENCE) == 0


def test_once_installed_it_starts_on_idle_and_outlasts_a_bumped_desk(desktop, programs, home):
    assert lifesaver("install").returncode == 0
    entry = (home / ".config/autostart/lifesaver-watch.desktop").read_text()
    watcher = programs.start(*shlex.split(re.search("^Exec=(.*)", entry, re.MULTILINE)[1]))
    saver = wait_for_saver(watcher)
    wait_until_covered(desktop)
    doctor = lifesaver("doctor")
    assert (doctor.returncode, "Watcher: it is running" in doctor.stdout) == (0, True), doctor.stdout

    desktop.move_pointer(1, 0)
    with pytest.raises(psutil.TimeoutExpired):
        saver.wait(4)
    desktop.move_pointer(7, 0)
    wait_for_end(saver)
    assert wait_for_saver(watcher) != saver
    assert watcher.output() == ""


def test_a_video_holds_it_off_and_music_does_not(desktop, programs):
    with desktop.playing_music():
        with desktop.playing_video():
            watcher = programs.lifesaver("watch")
            assert_no_saver_starts(watcher, 4 * IDLE_SECONDS)
        wait_for_saver(watcher)


def test_the_desktop_locks_over_it_and_then_it_rests(desktop, programs):
    watcher = programs.lifesaver("watch", "--fps", 30)
    saver = wait_for_saver(watcher)
    wait_until_covered(desktop)
    desktop.lock_when_idle(True)
    wait_for(desktop.is_locked, "the desktop's own lock", 60 + PATIENCE, pause=0.5)
    wait_until_resting(saver.pid)

    desktop.press_key()
    wait_for_end(saver)
    assert_no_saver_starts(watcher, 4 * IDLE_SECONDS)
    desktop.lock_when_idle(False)
    desktop.unlock()
    wait_for_saver(watcher)


@on_each_route
def test_it_draws_again_when_the_lock_is_gone(desktop, programs):
    saver = programs.lifesaver("--fps", 30)
    wait_until_covered(desktop)
    desktop.lock()
    wait_until_resting(saver.pid)
    desktop.unlock()
    wait_until_covered(desktop)
    wait_for_drawing(desktop)


@on_each_route
def test_primary_is_the_desktops_primary(desktop, programs):
    def is_only_on_the_right():
        left, right = monitor_pictures(desktop)
        return is_blue(right) and not left.any()

    desktop.make_primary(1)
    programs.lifesaver("--monitors", "primary")
    wait_for(is_only_on_the_right, "the saver on the right monitor alone", PATIENCE, pause=0.3)


@pytest.mark.parametrize("desktop", ["gnome", "gnome-wayland"], indirect=True)
def test_it_closes_the_overview_and_rests_while_the_display_is_off(desktop, programs):
    desktop.bus.set(SHELL, "OverviewActive", "b", True)
    wait_for(lambda: desktop.bus.get(SHELL, "OverviewActive"), "the overview")
    saver = programs.lifesaver("--fps", 30)
    wait_until_covered(desktop)
    desktop.set_display_on(False)
    wait_until_resting(saver.pid)
    desktop.set_display_on(True)
    wait_for_drawing(desktop)


def test_on_gnome_it_covers_a_window_that_is_always_on_top(gnome, programs):
    notes = programs.start(sys.executable, "-c", NOTES, env=os.environ | {"SDL_VIDEODRIVER": "wayland"})
    window = "global.get_window_actors().map(actor => actor.meta_window).find(window => window.title == 'Notes')"
    wait_for(lambda: gnome.evaluate(f"{window}.has_focus()"), "the window", PATIENCE)
    assert gnome.evaluate(f"{window}.make_above(); {window}.is_above()")
    saver = programs.lifesaver()
    wait_until_covered(gnome)
    assert gnome.notifications() == []
    gnome.press_key()
    assert saver.wait(PATIENCE) == 0
    assert "typed" not in notes.output()


def test_on_kde_it_outlives_swayidle_under_any_desktop_name(kde, programs, monkeypatch):
    def swayidles():
        return [child for child in psutil.Process(watcher.pid).children() if child.name() == "swayidle"]

    monkeypatch.setenv("XDG_CURRENT_DESKTOP", "Budgie:GNOME")
    watcher = programs.lifesaver("watch")
    [first] = wait_for(swayidles, "swayidle", PATIENCE)
    first.kill()
    wait_for(lambda: "swayidle has ended" in watcher.output(), "a warning", PATIENCE)
    wait_for(swayidles, "another swayidle", PATIENCE)
    wait_until_covered(kde)


def test_on_kde_doctor_tries_swayidle(kde, tmp_path, monkeypatch):
    assert lifesaver("install").returncode == 0
    assert "ok      Watcher: swayidle" in lifesaver("doctor").stdout
    (tmp_path / "swayidle").write_text("#!/bin/sh\necho no idle protocol >&2; exit 1\n")
    (tmp_path / "swayidle").chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    assert "PROBLEM Watcher: swayidle ends at once (no idle protocol)" in lifesaver("doctor").stdout


@on_each_route
def test_control_keys_steer_the_watchers_saver_and_any_other_ends_it(desktop, programs):
    saver = wait_for_saver(programs.lifesaver("watch", "--control-keys"))
    wait_until_covered(desktop)
    wait_for_drawing(desktop)
    desktop.press_key(KEY_UP)
    wait_until_resting(saver.pid)
    desktop.press_key(KEY_RIGHT)
    wait_for_drawing(desktop)
    assert is_running(saver)
    desktop.press_key(KEY_A)
    wait_for_end(saver)
