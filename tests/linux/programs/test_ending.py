"""The saver ends for the user, and only for the user, whatever other X programs do. It never hinders a locker."""

import signal
import sys
import time
from contextlib import closing

import pygame
import pytest

from lifesaver.hosts.sdl import held_keys
from lifesaver.system.xserver import XServer
from tests.support import x11_intruder
from tests.support.hosts import savers_of
from tests.support.needs import need
from tests.support.programs import is_running, wait_for
from tests.support.x11 import colored, start_openbox

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="X11 only")

on_both_desktops = pytest.mark.parametrize("desktop", ["bare", "openbox"], indirect=True)


@pytest.fixture
def desktop(request, display, programs):
    if getattr(request, "param", None) == "openbox":
        start_openbox(display, programs)
    with closing(XServer()) as display.server:
        yield display


@pytest.fixture
def intruder(programs):
    def start(deeds):
        process = programs.start(sys.executable, x11_intruder.__file__, *deeds.split())
        process.window = int(wait_for(process.output, "the other program").split()[1])
        return process

    return start


@on_both_desktops
@pytest.mark.parametrize("is_watched", [False, True])
def test_a_window_that_opens_gets_no_key_and_stays_hidden(desktop, programs, intruder, is_watched):
    started = programs.lifesaver(*["watch", "--idle-seconds", 1] * is_watched)
    desktop.wait_for_life()
    [saver] = savers_of(started) if is_watched else [started]
    ours, other = desktop.window("Lifesaver"), intruder("window")
    wait_for(lambda: desktop.server.focus() == ours, "the focus to come back")
    wait_for(lambda: not (desktop.grab((400, 300, 600, 500)) == 255).all(), "the window to be covered")
    desktop.wait_for_life()
    desktop.xdotool("key", "Return")
    wait_for(lambda: not is_running(saver) if is_watched else saver.poll() == 0, "the saver's end")
    assert "key" not in other.output()


def test_it_makes_way_for_a_window_that_will_not_let_go_of_the_focus(desktop, programs, intruder):
    saver = programs.lifesaver()
    desktop.wait_for_life()
    intruder("window stubborn")
    assert saver.wait(20) == 0


def test_it_leaves_the_focus_to_an_unmanaged_window_above_it_and_still_hears_a_key(desktop, programs, intruder):
    saver = programs.lifesaver()
    desktop.wait_for_life()
    other = intruder("unmanaged window")
    desktop.wait_for_life()
    assert desktop.server.focus() == other.window
    desktop.xdotool("key", "a")
    assert saver.wait(20) == 0


@pytest.mark.parametrize(("desktop", "device"), [("bare", "keyboard"), ("openbox", "pointer")], indirect=["desktop"])
def test_it_declines_while_a_grab_lasts_and_starts_if_it_ends_in_time(desktop, programs, intruder, device):
    other, began = intruder(device), time.monotonic()
    saver = programs.lifesaver()
    wait_for(lambda: time.monotonic() > began + 2, "the first saver to be well into its wait")
    second = programs.lifesaver()
    assert saver.wait(30) == 75
    assert time.monotonic() - began > 3
    assert f"another program holds the {device}" in saver.output()
    assert not colored(desktop.grab())
    other.kill()
    desktop.wait_for_life()
    assert second.poll() is None


@pytest.mark.parametrize(
    ("desktop", "grab", "action"),
    [
        ("openbox", "keyboard pointer", "key a"),
        ("bare", "keyboard pointer", "click 1"),
        ("openbox", "pointer", "mousemove_relative 40 0"),
        ("bare", "pointer", "mousemove 5 5"),
        ("bare", "keyboard frozen", "key a"),
        ("openbox", "pointer frozen", "click 1"),
        ("bare", "hotkey", "key a"),
    ],
    indirect=["desktop"],
)
def test_input_ends_it_whatever_grabs_later(desktop, programs, intruder, grab, action):
    saver = programs.lifesaver()
    desktop.wait_for_life()
    intruder(grab)  # That fails if the saver holds a grab.
    desktop.wait_for_life()
    assert saver.poll() is None
    desktop.xdotool(*action.split())
    assert (saver.wait(20), saver.output()) == (0, "")


@pytest.mark.parametrize(
    ("desktop", "flag", "keys"),
    [("bare", "/s", "ctrl+alt+l"), ("openbox", "/s", "Return"), ("openbox", "--window", "Escape")],
    indirect=["desktop"],
)
def test_a_key_that_was_down_at_the_start_counts_only_when_pressed_anew(desktop, programs, flag, keys):
    desktop.run(need("xset", "x11-xserver-utils"), "r", "rate", 100, 50)
    desktop.xdotool("keydown", keys)
    saver = programs.lifesaver(flag)
    desktop.wait_for_life()
    desktop.xdotool("keydown", keys)  # A remote desktop sends repeats of its own.
    desktop.wait_for_life()
    desktop.xdotool("keyup", keys)
    if flag == "/s":
        saver.send_signal(signal.SIGUSR1)  # The watcher's report of that release.
    desktop.wait_for_life()
    assert saver.poll() is None
    desktop.xdotool("key", keys)
    assert saver.wait(20) == 0


def test_another_key_counts_while_one_is_held(desktop, programs):
    desktop.xdotool("keydown", "a")
    saver = programs.lifesaver()
    desktop.wait_for_life()
    desktop.xdotool("key", "b")
    assert saver.wait(20) == 0


def key(kind, scancode):
    return pygame.Event(kind, scancode=scancode)


DOWN, UP, FOCUS = pygame.KEYDOWN, pygame.KEYUP, pygame.Event(pygame.WINDOWFOCUSGAINED)
A, B, SHIFT = pygame.KSCAN_A, pygame.KSCAN_B, pygame.KSCAN_LSHIFT


@pytest.mark.parametrize(
    ("down_at_start", "down_now", "events", "pressed"),
    [
        ("a", "a", [key(DOWN, A)], []),
        ("a", "", [key(DOWN, A), key(UP, A)], []),
        ("a", "ab", [key(DOWN, B)], [B]),
        ("a", "a", [key(DOWN, B), key(UP, B)], [B]),
        ("", "", [FOCUS, key(DOWN, SHIFT)], []),
        ("", "", [FOCUS, key(DOWN, A)], [A]),
        ("", "", [key(DOWN, SHIFT)], [SHIFT]),
    ],
)
def test_sdls_events_are_sorted_by_what_the_system_says_is_down(monkeypatch, down_at_start, down_now, events, pressed):
    monkeypatch.setattr(held_keys, "_keys_down_probe", lambda: iter([set(down_at_start), set(down_now)]).__next__)
    assert [event.scancode for event in held_keys.HeldKeys().new_presses(events)] == pressed
