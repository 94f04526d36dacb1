"""Real lockers lock over the saver, and a saver never gets over them."""

import subprocess
import sys
import time
from contextlib import closing

import pytest

from lifesaver.hosts.sdl.fullscreen import MONITOR_CHECK_SECONDS
from lifesaver.system.xserver import XServer
from tests.support.hosts import NOBODY, private_bus, sandbox
from tests.support.needs import need
from tests.support.programs import wait_for
from tests.support.x11 import LEFT_MONITOR, colored, start_openbox

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Linux only")

NO_PASSWORD_FITS = "$6$salt$" + "x" * 86  # slock and xtrlock refuse a user who has none.


@pytest.fixture
def user(programs):
    with sandbox(programs) as made:
        passwd = made.folder / "passwd"
        passwd.write_text(passwd.read_text().replace("user:x:", f"user:{NO_PASSWORD_FITS}:"))
        with passwd.open("a") as file:
            file.write(f"nobody:x:{NOBODY}:{NOBODY}::/:/bin/false\n")
        yield made


def xscreensaver(user):
    (user.home / ".xscreensaver").write_text("mode: blank\nfade: False\nunfade: False\n")
    user.start(need("xscreensaver", "xscreensaver"), "--no-splash")
    wait_for(lambda: user.run("xscreensaver-command", "-version"), "the daemon")
    user.run("xscreensaver-command", "-lock")


def mate(user):
    variables = {"GSETTINGS_BACKEND": "memory", "XDG_CURRENT_DESKTOP": "MATE"}
    user.start(need("mate-screensaver", "mate-screensaver"), "--no-daemon", **variables)
    wait_for(lambda: "inactive" in (user.run("mate-screensaver-command", "--query") or ""), "the daemon")
    user.run("mate-screensaver-command", "--lock")


def slock(user):
    program = need("slock", "suckless-tools")
    try:
        subprocess.run([program, "-v"], capture_output=True)
    except PermissionError:
        pytest.skip("slock needs a capability that this machine withholds")
    user.start(program)


LOCKERS = {
    "xscreensaver": xscreensaver,
    "mate-screensaver": mate,
    "xsecurelock": lambda user: user.start(need("xsecurelock", "xsecurelock"), XSECURELOCK_SAVER="saver_blank"),
    "i3lock": lambda user: user.start(need("i3lock", "i3lock"), "--nofork", "--color", "000000"),
    "slock": slock,
    "xtrlock": lambda user: user.start(need("xtrlock", "xtrlock"), "-b"),
}


@pytest.mark.parametrize(("locker", "is_managed"), list(zip(LOCKERS, [True, True, False] * 2, strict=True)))
def test_it_locks_over_the_saver_and_stays_on_top(display, user, programs, tmp_path, monkeypatch, locker, is_managed):
    def is_locked():
        return server.is_keyboard_grabbed() and not colored(display.grab())

    private_bus(programs, tmp_path, monkeypatch)
    if is_managed:
        start_openbox(display, programs)
    with closing(XServer()) as server:
        first = programs.lifesaver()
        display.wait_for_life()
        LOCKERS[locker](user)
        wait_for(is_locked, "the lock", pause=0.2)
        second = programs.lifesaver()
        while second.poll() is None:
            assert is_locked()
            time.sleep(0.2)
        assert (second.returncode, "holds the keyboard" in second.output()) == (75, True)
        display.xdotool("key", "a")
        assert (first.wait(20), first.output(), server.is_keyboard_grabbed()) == (0, "", True)


def test_a_change_of_monitors_brings_no_window_over_the_locker(two_monitors, user, programs):
    two_monitors.xdotool("mousemove", 50, 50)
    saver = programs.lifesaver()
    two_monitors.wait_for_life(LEFT_MONITOR)
    locker = LOCKERS["xtrlock"](user)
    wait_for(lambda: not colored(two_monitors.grab()), "the lock")
    with closing(XServer()) as server:
        windows = set(server.children(server.root))
        two_monitors.xrandr("--output DUMMY1 --off")
        time.sleep(1.5 * MONITOR_CHECK_SECONDS)
        assert (set(server.children(server.root)), colored(two_monitors.grab()), saver.poll()) == (windows, 0, None)
        locker.kill()
        wait_for(lambda: set(server.children(server.root)) - windows, "new windows once it is unlocked")
