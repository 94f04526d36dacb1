"""The keys that steer the show, in a window and over the whole screen."""

import signal
import sys
import time

import pygame
import pytest

from lifesaver.hosts.remote import Command, Remote
from lifesaver.hosts.sdl import held_keys, user_input
from lifesaver.settings.layers import load_settings
from lifesaver.settings.schema import Settings
from lifesaver.show.director import Director
from lifesaver.show.program import Program
from tests.support.hosts import savers_of
from tests.support.needs import need
from tests.support.programs import is_running, wait_for
from tests.support.x11 import start_openbox

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="X11 only")
MEDIA_NEXT, VOLUME_UP = 258 | 1 << 30, 128 | 1 << 30


def wait_until_still(display):
    def is_still():
        before = display.grab()
        time.sleep(0.5)
        return (display.grab() == before).all()

    wait_for(is_still, "the picture to stand still")


@linux_only
def test_a_window_pauses_goes_on_and_saves_what_is_left_out(display, programs, tmp_path):
    start_openbox(display, programs)
    ini = tmp_path / "own.ini"
    ini.write_text("; Mine\nscenes = rules\nskip_rules = Maze\n")
    window = programs.lifesaver("--window", "--config", ini, "--glow", 0, "--skip-rules", "Coral")
    display.wait_for_life()
    display.xdotool("key", "space")
    wait_until_still(display)
    display.xdotool("key", "Delete")
    display.wait_for_life()
    settings, _ = load_settings(ini)
    assert (len(settings.skip_rules), settings.skip_rules[0], settings.glow) == (2, "Maze", 50)
    assert "; Mine" in ini.read_text()
    display.xdotool("key", "Escape")
    assert window.wait(30) == 0


@linux_only
def test_under_the_watcher_control_keys_steer_and_any_other_ends_the_saver(display, programs, tmp_path):
    (ini := tmp_path / "own.ini").write_text("control_keys = yes\nscenes = soup\n")
    watcher = programs.lifesaver("watch", "--idle-seconds", 1, "--config", ini)
    display.wait_for_life()
    [saver] = savers_of(watcher)
    display.xdotool("key", "XF86AudioRaiseVolume", "XF86AudioPlay")
    wait_until_still(display)
    display.xdotool("key", "Right")
    display.wait_for_life()
    assert is_running(saver)
    display.xdotool("key", "a")
    wait_for(lambda: not is_running(saver), "the saver's end")


@pytest.mark.parametrize(
    ("has_remote", "key", "commands"),
    [
        (True, pygame.K_RIGHT, [Command.NEXT]),
        (True, MEDIA_NEXT, [Command.NEXT]),
        (True, VOLUME_UP, [Command.NOTHING]),
        (True, pygame.K_SPACE, []),
        (False, pygame.K_RIGHT, []),
    ],
)
def test_where_sdl_tells_of_keys_only_control_keys_excuse_the_watchers_report(monkeypatch, has_remote, key, commands):
    monkeypatch.setattr(pygame.display, "get_driver", lambda: "wayland")
    monkeypatch.setattr(pygame.key, "get_focused", lambda: True)
    monkeypatch.setattr(held_keys, "_keys_down_probe", lambda: set)
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    remote = Remote(print, "")
    heard = user_input.UserInput(remote if has_remote else None)
    heard._note_report()
    assert heard.is_user_back([pygame.Event(pygame.KEYDOWN, key=key, scancode=0)]) == (not commands)
    assert list(remote.commands) == commands


def test_a_scene_is_left_out_even_if_that_cannot_be_saved(tmp_path):
    director = Director(Program(Settings(scenes=("rules",), captions=False), 1), 320, 180)
    before = len(director.frame(1))
    title, remote = director.scene.title, Remote(lambda _: (tmp_path / "no" / "folder").touch(), "")
    remote.commands.append(Command.LEAVE_OUT)
    remote.steer([director])
    director.frame(1)
    assert len(director.frame(1)) == before + 2  # The notice, and its shadow.
    assert director.scene.title != title


@linux_only
def test_a_media_key_that_the_desktop_grabs_steers_too(display, programs, tmp_path):
    action = f'<action name="Execute"><command>touch {tmp_path}/louder</command></action>'
    bindings = f'<keyboard><keybind key="XF86AudioRaiseVolume">{action}</keybind></keyboard>'
    (tmp_path / "rc.xml").write_text(f'<openbox_config xmlns="http://openbox.org/3.4/rc">{bindings}</openbox_config>')
    programs.start(need("openbox", "openbox"), "--config-file", tmp_path / "rc.xml")
    wait_for(lambda: "window id" in display.run("xprop", "-root", "_NET_SUPPORTING_WM_CHECK"), "openbox")
    saver = programs.lifesaver("--control-keys", "--scenes", "soup")
    display.wait_for_life()
    display.xdotool("keydown", "XF86AudioRaiseVolume", "sleep", 1, "keyup", "XF86AudioRaiseVolume", "key", "Up")
    wait_until_still(display)
    assert (saver.poll(), (tmp_path / "louder").exists()) == (None, True)
    display.xdotool("key", "Shift_L")
    assert saver.wait(30) == 0
