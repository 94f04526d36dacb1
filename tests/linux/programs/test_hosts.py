"""Debian's real screensaver hosts, after a real install, judged by pixels."""

import io
import os
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

from tests.support.hosts import (
    open_xscreensaver_controls,
    private_bus,
    sandbox,
    savers_of,
    savers_on,
    set_navy_background,
    share_of_navy,
    start_mate_screensaver,
    wait_until_resting,
)
from tests.support.needs import need
from tests.support.programs import LIFESAVER, is_running, wait_for
from tests.support.x11 import LEFT_MONITOR, RIGHT_MONITOR, colored, wait_for_life

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Linux only")


@pytest.fixture
def user(programs):
    with sandbox(programs) as made:
        yield made


def start_xscreensaver(user):
    need("xscreensaver", "xscreensaver")
    assert "select Lifesaver" in user.run(*LIFESAVER, "install")
    with (user.home / ".xscreensaver").open("a") as file:
        file.write("fade: False\nunfade: False\nlock: False\n")
    user.start("xscreensaver", "--no-splash")
    wait_for(lambda: user.run("xscreensaver-command", "-version"), "the daemon")


SWITCH = """
from lifesaver.desktop import linux, record
new = lambda: record.InstallRecord(record.user_record_path())
for step in lambda: None, lambda: linux.turn_on(new()), lambda: linux.set_wait(3690), lambda: linux.turn_off(new()):
    step()
    print("now", linux.standing(new()).is_on, linux.standing(new()).wait)
"""


def test_the_dialogs_switch_uses_a_running_xscreensaver_and_gives_it_its_choice_back(display, user):
    need("xscreensaver", "xscreensaver")
    (user.home / ".xscreensaver").write_text("timeout: 7\nmode: blank\n")
    user.take(user.home)
    user.start("xscreensaver", "--no-splash")
    wait_for(lambda: user.run("xscreensaver-command", "-version"), "the daemon")
    told = [line for line in user.run(sys.executable, "-c", SWITCH).splitlines() if line.startswith("now")]
    assert told == ["now False 420", "now True 420", "now True 3690", "now False 3690"]
    assert "timeout: 1:01:30\nmode: blank\n" in (user.home / ".xscreensaver").read_text()


@pytest.mark.parametrize("renderer", ["auto", "gpu"])
def test_xscreensaver_runs_it_on_two_monitors_until_a_key(two_monitors, user, renderer):
    set_navy_background(user, more=f"renderer = {renderer}\nfps = 5\ndepth = never")  # A floor is no plain navy.
    start_xscreensaver(user)
    assert user.run("xscreensaver-command", "-activate")
    for monitor in LEFT_MONITOR, RIGHT_MONITOR:
        wait_for(lambda box=monitor: share_of_navy(two_monitors.grab(box)) > 0.4, "the saver", pause=0.2)
        two_monitors.wait_for_life(monitor)
    assert len(savers_on(two_monitors)) == 2
    # Mesa's driver is a software one, which only `gpu` takes.
    has_fallen_back = any("without the GPU" in log.read_text() for log in user.home.rglob("lifesaver.log"))
    assert has_fallen_back == (renderer == "auto")
    # It ignores input for a moment after it has blanked the screen.
    wait_for(lambda: not two_monitors.xdotool("key", "a") and not savers_on(two_monitors), "the savers' end")
    wait_for(lambda: not colored(two_monitors.grab()), "the desktop")


def test_xscreensaver_settings_shows_its_preview_and_its_controls(two_monitors, user, programs):
    display = two_monitors
    programs.start(need("openbox", "openbox"))
    set_navy_background(user)
    start_xscreensaver(user)
    settings = user.start("xscreensaver-settings")
    wait_for(lambda: share_of_navy(display.grab()) > 0.03, "the preview, by the INI")
    display.wait_for_life()
    [preview] = savers_on(display)
    assert [word for word in preview.cmdline() if word.startswith("--")] == ["--root", "--window-id"]
    open_xscreensaver_controls(display)
    assert "lifesaver.xml" not in settings.output()


def test_mate_screensaver_shows_it_with_the_users_settings(display, user, programs, tmp_path, monkeypatch):
    private_bus(programs, tmp_path, monkeypatch)
    set_navy_background(user, "elsewhere")
    start_mate_screensaver(user, XDG_CONFIG_HOME=f"{user.home}/elsewhere")
    wait_for(lambda: share_of_navy(display.grab()) > 0.4, "the saver")
    display.wait_for_life()
    user.run("mate-screensaver-command", "--deactivate")
    wait_for(lambda: not savers_on(display), "the saver's end")


def test_a_monitor_that_is_lit_later_is_covered(two_monitors, programs):
    programs.start(need("openbox", "openbox"))
    two_monitors.xdotool("mousemove", 50, 50)
    two_monitors.xrandr("--output DUMMY1 --off")
    programs.lifesaver()
    two_monitors.wait_for_life((0, 0, 800, 600))
    for _ in range(2):
        two_monitors.xrandr("--output DUMMY1 --off")
        two_monitors.xrandr("--output DUMMY0 --mode 1024x768 --output DUMMY1 --mode 800x600 --pos 1024x0")
        two_monitors.wait_for_life(RIGHT_MONITOR)


STRIPPED_CHILD = """
import locale, time
from lifesaver.hosts.x11.host_environment import adapt_to_host
adapt_to_host()
print(time.strftime("%H:%M", time.localtime(0)), locale.setlocale(locale.LC_TIME, ""))
"""


def test_the_time_zone_and_the_locale_come_back_under_a_host_that_strips_them():
    host = ["sh", "-c", 'env -i "$@"; true', "host", sys.executable, "-c", STRIPPED_CHILD]
    shown = subprocess.check_output(host, env=os.environ | {"TZ": "IST-5:30", "LC_TIME": "C.UTF-8", "LC_ALL": ""})
    assert shown == b"05:30 C.UTF-8\n"


def test_xsecurelock_shows_it(display, user):
    locker = user.start(need("xsecurelock", "xsecurelock"), XSECURELOCK_SAVER="saver_lifesaver")
    display.wait_for_life()
    locker.terminate()
    wait_for(lambda: not savers_on(display), "the saver's end")


def test_sway_starts_it_through_swayidle_and_a_key_ends_it(user):
    for program in "sway", "swayidle", "grim", "wtype":
        need(program, program)
    (user.folder / "sway.conf").write_text("xwayland disable\noutput * resolution 800x600\n")
    user.start(
        "sway",
        "-c",
        user.folder / "sway.conf",
        WLR_BACKENDS="headless",
        WLR_RENDERER="pixman",
        WLR_LIBINPUT_NO_DEVICES="1",
        WLR_HEADLESS_OUTPUTS="2",
    )
    [socket] = wait_for(lambda: list((user.folder / "run").glob("wayland-?")), "sway")

    wayland, runtime = (
        {"WAYLAND_DISPLAY": socket.name, "XDG_CURRENT_DESKTOP": "sway"},
        {"XDG_RUNTIME_DIR": str(socket.parent)},
    )

    def grab():
        shot = subprocess.run(["grim", "-t", "ppm", "-"], env=os.environ | wayland | runtime, capture_output=True)
        return np.asarray(Image.open(io.BytesIO(shot.stdout))) if shot.stdout else np.zeros((1, 1, 3), np.uint8)

    wait_for(lambda: grab().shape == (600, 1600, 3), "its output")
    set_navy_background(user)
    watcher = user.start(*LIFESAVER, "watch", "--idle-seconds", 2, "--fps", 10, **wayland)
    wait_for(
        lambda: all(
            share_of_navy(edge) > 0.4 for half in np.split(grab(), 2, axis=1) for edge in (half[:2], half[-2:])
        ),
        "both outputs",
    )
    wait_for_life(lambda: grab()[:, :800])
    wait_for_life(lambda: grab()[:, 800:])
    [saver] = savers_of(watcher)
    sway = {"SWAYSOCK": str(next((user.folder / "run").glob("sway-ipc.*")))}
    # A headless output cannot be switched off, but other workspaces hide the windows just as well.
    show = "focus output HEADLESS-1; workspace {}; focus output HEADLESS-2; workspace {}"
    assert user.run("swaymsg", show.format(3, 4), **sway) is not None
    wait_until_resting(saver.pid)
    assert user.run("swaymsg", show.format(1, 2), **sway) is not None
    wait_for_life(lambda: grab()[:, :800])
    assert user.run("swaymsg", "create_output", **sway) is not None
    wait_for(lambda: grab().shape[1] == 2400 and share_of_navy(grab()[:, 1600:]) > 0.4, "the new output", pause=0.2)
    assert savers_of(watcher) == [saver]
    user.run("wtype", "a", **wayland)
    wait_for(lambda: not is_running(saver), "the saver's end")
