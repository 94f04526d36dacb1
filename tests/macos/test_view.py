"""The view's own source, compiled against GNUstep and loaded by a host."""

import shlex
import subprocess
import sys

import numpy as np
import pytest

from lifesaver.desktop.macos import bundles
from lifesaver.system import places
from tests.macos.gnustep import WILL_STOP
from tests.support.programs import is_running, wait_for
from tests.support.x11 import colored

PREVIEW, FULL = (0, 0, 304, 190), (0, 0, 1920, 1080)
OPTIONS_BUTTON = (1830, 1060, 1832, 1062)


def replace_program(saver, python_source):
    bundles.script(saver).write_text(f'exec {shlex.join([sys.executable, "-c", python_source])} "$@"\n')


def save_ini(text):
    places.settings_file().parent.mkdir(parents=True, exist_ok=True)
    places.settings_file().write_text(text)


def share_of(color, picture):
    return (picture == color).all(axis=-1).mean()


def ink(picture):
    """How many pixels are gray text, if the ground is black."""
    return int((picture.min(axis=-1) > 90).sum()) if share_of(0, picture) > 0.6 and not colored(picture) else 0


def click_options(screen):
    """GNUstep loses a release that comes in the same instant as the press."""
    screen.xdotool("mousemove", *OPTIONS_BUTTON[:2], "mousedown", 1)
    wait_for(lambda: share_of(255, screen.grab(OPTIONS_BUTTON)) == 1, "the button to light up")
    screen.xdotool("mouseup", 1)


@pytest.fixture
def running(start_host, saver, screen):
    host = start_host(saver)
    host.tell("preview 304 190", "start")
    screen.wait_for_life(PREVIEW)
    return host


def test_life_fills_the_whole_screen(start_host, saver, screen):
    save_ini("scenes = soup\nsoups = random")
    start_host(saver).tell("saver 1920 1080", "start")
    for corner in (0, 0, 200, 200), (1720, 880, 1920, 1080):
        screen.wait_for_life(corner)


def test_preview_stays_in_its_box_and_follows_a_resize(running, screen):
    save_ini("glow = 0\nbackground = #0000ff\nscenes = soup\nsoups = random")
    wait_for(lambda: share_of((0, 0, 255), screen.grab(PREVIEW)) > 0.2, "the saved background")
    assert not colored(screen.grab((304, 0, 900, 600)))
    child = running.only_child()
    running.tell("resize 900 600")
    screen.wait_for_life((600, 400, 900, 600))
    assert running.only_child() == child


def test_patches_land_upright_and_in_their_colors(start_host, saver, screen):
    replace_program(
        saver,
        """
import os, sys, time
from lifesaver.hosts.pipe import PipeHost
from lifesaver.paint.pixels import damage
host = PipeHost(sys.stdin.buffer, sys.stdout.buffer, lambda: os._exit(0))
for color, (left, top, width, height) in (0x102030, (0, 0, 304, 190)), (0xFF8000, (10, 20, 50, 30)):
    while not host.is_seen():
        time.sleep(0.01)
    host.pixels()[:] = color
    host.present(damage([(left, top, width, height)]))
time.sleep(60)
""",
    )
    start_host(saver).tell("preview 304 190", "start")
    expected = np.full((190, 304, 3), (0x10, 0x20, 0x30))
    expected[20:50, 10:60] = 255, 128, 0
    wait_for(lambda: (screen.grab(PREVIEW) == expected).all(), "the exact picture")


def test_5k_screen_asks_in_pixels_and_is_filled_by_a_capped_frame(start_host, saver, screen, tmp_path):
    save_ini("glow = 0\nbackground = #0000ff\nscenes = soup\nsoups = random")
    program = saver / "program.sh"
    bundles.script(saver).rename(program)
    requests = tmp_path / "requests"
    bundles.script(saver).write_text(f'tee {shlex.quote(str(requests))} | sh {shlex.quote(str(program))} "$@"')
    start_host(saver, SCALE="4").tell("saver 1280 720", "start")
    wait_for(lambda: share_of((0, 0, 255), screen.grab((1080, 520, 1280, 720))) > 0.2, "the far corner")
    screen.wait_for_life((1080, 520, 1280, 720))
    assert set(requests.read_text().splitlines()[:2]) == {"frame 5120 2880"}


def test_it_runs_when_the_host_skips_start_animation(start_host, saver, screen):
    start_host(saver).tell("preview 304 190")
    screen.wait_for_life(PREVIEW)


def test_ghost_views_start_nothing(start_host, saver, screen):
    host = start_host(saver)
    host.tell("saver 0 0", "start", "draw", "offscreen 1920 1080", "start", "draw", "preview 304 190", "start")
    screen.wait_for_life(PREVIEW)
    assert len(host.children()) == 1


def test_willstop_ends_every_child_and_then_the_host(running, screen):
    save_ini("scenes = soup\nsoups = random")
    running.tell("saver 800 600")
    screen.wait_for_life((400, 300, 800, 600))
    children = running.children()
    assert len(children) == 2
    running.post(WILL_STOP)
    wait_for(lambda: not any(map(is_running, children)), "the children to end")
    assert running.process.wait(30) == 0


def test_the_macs_sleep_ends_the_child_and_then_the_host(running):
    child = running.only_child()
    running.process.stdin.write(b"sleep\n")
    wait_for(lambda: not is_running(child), "the child to end")
    assert running.process.wait(30) == 0


def test_old_views_that_are_started_again_add_no_child_and_the_new_one_keeps_its_host(start_host, saver, screen):
    host = start_host(saver)
    host.tell("saver 800 600", "start")
    for _ in range(3):
        child = host.only_child()
        host.tell("keep", "again", "start-kept", "start", "draw")
        wait_for(lambda ended=child: not is_running(ended), "the old view's child to end")
    screen.wait_for_life((0, 0, 800, 600))
    host.only_child()
    with pytest.raises(subprocess.TimeoutExpired):
        host.process.wait(3)  # Longer than the host would wait before it ends.


def test_a_preview_ends_with_system_settings_and_is_not_started_again(start_host, saver, screen):
    host = start_host(saver)
    host.tell("open-settings", "preview 304 190", "start")
    child = host.only_child()
    host.tell("quit-settings")
    wait_for(lambda: not is_running(child), "the child to end")
    host.tell("start", "draw")
    assert not host.children()


def test_a_newer_preview_ends_the_older_one(running):
    child = running.only_child()
    running.tell("keep", "preview 300 180", "start")
    wait_for(lambda: not is_running(child), "the child to end")
    running.tell("start-kept", "draw")
    running.only_child()


@pytest.mark.parametrize("order", ["stop", "remove"])
def test_child_ends_with_its_view(running, order):
    child = running.only_child()
    running.tell(order)
    wait_for(lambda: not is_running(child), "the child to end")
    assert running.process.poll() is None


def test_child_ends_with_a_killed_host(running):
    child = running.only_child()
    running.process.kill()
    wait_for(lambda: not is_running(child), "the child to end")


@pytest.mark.parametrize(("away", "back"), [("hide", "show"), ("close", "open"), ("cover", "uncover")])
def test_only_a_view_on_screen_has_a_child(running, screen, away, back):
    child = running.only_child()
    running.tell(away)
    wait_for(lambda: not is_running(child), "the child to end")
    running.tell("start", "draw")
    assert not running.children()
    running.tell(back)
    screen.wait_for_life(PREVIEW)


def test_it_runs_in_a_window_that_is_always_reported_as_covered(start_host, saver, screen):
    start_host(saver).tell("cover", "preview 304 190", "start")
    screen.wait_for_life(PREVIEW)


def test_killed_child_is_told_of_and_replaced(running, screen):
    running.only_child().kill()
    wait_for(lambda: ink(screen.grab(PREVIEW)) > 100, "a message")
    screen.wait_for_life(PREVIEW)


def test_the_reason_on_screen_is_the_childs_last_line(start_host, saver, screen):
    def picture(*lines):
        replace_program(saver, f"raise SystemExit({chr(10).join(lines)!r})")
        host = start_host(saver)
        host.tell("saver 1920 1080", "start")
        wait_for(lambda: ink(screen.grab(FULL)) > 100, "a message")
        host.tell("draw")
        shown = screen.grab(FULL)
        host.process.kill()
        wait_for(lambda: not ink(screen.grab(FULL)), "the window to go")
        return shown

    alone = picture("No module named numpy")
    assert (picture("Traceback:", "  and more", "No module named numpy") == alone).all()
    assert ink(picture("No module named numpy, nor any other that Lifesaver needs")) > ink(alone) + 500


@pytest.mark.parametrize(
    "output",
    [
        "b'Welcome to this shell, which talks too much'",
        "struct.pack('<4s3I', b'LIF1', 2**31, 2**31, 0)",
        "struct.pack('<4s7I', b'LIF1', 8, 8, 1, 2**32 - 1, 0, 2, 2)",
    ],
    ids=["no header", "too large", "patch outside"],
)
def test_bad_frames_give_a_message_and_end_the_child(start_host, saver, screen, output):
    replace_program(saver, f"import os, signal, struct; os.write(1, {output}); signal.pause()")
    host = start_host(saver)
    host.tell("preview 304 190", "start")
    wait_for(lambda: ink(screen.grab(PREVIEW)) > 100, "a message")
    wait_for(lambda: not host.children(), "the child to end")


@pytest.mark.parametrize("refused", ["the shell", "Python"])
def test_when_the_sandbox_refuses_the_advice_is_the_watcher(start_host, saver, screen, refused):
    bundles.script(saver).write_text('exec "$0"')
    bundles.script(saver).chmod(0o644)
    host = start_host(saver, **{"REFUSE_CHILDREN": "1"} if refused == "the shell" else {})
    host.tell("preview 304 190", "start")
    wait_for(lambda: ink(screen.grab(PREVIEW)) > 100, "a message")
    host.tell("error")
    assert "lifesaver install --watcher" in host.process.output()


def test_options_opens_the_settings_app(running, screen):
    click_options(screen)
    screen.wait_for_life(screen.box_of(screen.window("Lifesaver Settings")))
    assert running.children("settings")
