"""What real screensaver hosts need around them."""

import os
import shlex
import shutil
import stat
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import numpy as np
import psutil

from lifesaver.system import places
from tests.support.needs import need, need_mounts
from tests.support.programs import is_running, wait_for

BUS_CONFIG = """<busconfig><listen>{address}</listen><auth>EXTERNAL</auth>
<policy context="default">
<allow user="*"/><allow own="*"/><allow send_destination="*"/><allow receive_sender="*"/></policy>
</busconfig>"""
# It does not ask to keep the screen on. At SIGUSR1 it goes back into a window.
FULLSCREEN_GAME = """
import itertools, os, signal, pygame
os.environ["SDL_VIDEO_ALLOW_SCREENSAVER"] = "1"
pygame.display.init()
window = pygame.Window("Game")
signal.signal(signal.SIGUSR1, lambda *_: window.set_windowed())
for frame in itertools.count():
    pygame.event.wait(100)
    if frame == 5:
        window.set_fullscreen(desktop=True)
    window.get_surface()
    window.flip()
"""
NOBODY = 65534
NAVY = (0, 0, 128)


def private_bus(programs, folder, monkeypatch):
    (folder / "bus.conf").write_text(BUS_CONFIG.format(address=f"unix:abstract=lifesaver-{os.urandom(6).hex()}"))
    bus = programs.start(need("dbus-daemon", "dbus"), "--print-address", f"--config-file={folder}/bus.conf")
    address = wait_for(lambda: next((x for x in bus.output().splitlines() if x.startswith("unix:")), ""), "the bus")
    for kind in "SESSION", "SYSTEM":
        monkeypatch.setenv(f"DBUS_{kind}_BUS_ADDRESS", address)
    return bus


def savers_of(watcher):
    return [child for child in psutil.Process(watcher.pid).children() if is_running(child) and _is_saver(child)]


def _is_saver(process):
    with suppress(psutil.Error):
        return "/s" in process.cmdline()
    return False


def assert_no_saver_starts(watcher, seconds):
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        assert (watcher.poll(), savers_of(watcher)) == (None, [])
        time.sleep(0.1)


def wait_until_resting(pid, timeout=60):
    """Until it takes next to no CPU time in a second, which only a saver that draws nothing does."""
    process = psutil.Process(pid)
    wait_for(lambda: process.cpu_percent(1) < 1.5, "the saver to stop drawing", timeout)
    assert is_running(process)


def savers_on(display):
    """Every Lifesaver process on this display, whoever its parent is by now."""
    opened_at = psutil.Process(display.pid).create_time()
    found = []
    for process in psutil.process_iter():
        with suppress(psutil.Error):
            if process.create_time() < opened_at:  # It belongs to an earlier server that had the same number.
                continue
            is_lifesaver = "-m lifesaver" in " ".join(process.cmdline())
            if is_lifesaver and process.environ().get("DISPLAY", "").partition(".")[0] == display.name:
                found.append(process)
    return found


class OrdinaryUser:
    """Hosts refuse to run as root. Each kind has `_enter`, the command that leads to the user's view of the system."""

    def __init__(self, folder, programs):
        self.folder = folder
        self.home = folder / "home"
        self._programs = programs
        self.home.mkdir()
        (folder / "run").mkdir(0o700)
        self.take(self.home)
        self.take(folder / "run")

    def take(self, folder):
        for path in folder, *folder.rglob("*"):
            os.chown(path, NOBODY, NOBODY)

    def start(self, *command, **variables):
        kept = {name: value for name, value in os.environ.items() if name.startswith(("DISPLAY", "DBUS_"))}
        environment = {"PATH": "/usr/sbin:/usr/bin:/bin", "HOME": str(self.home), "LANG": "C.UTF-8", **kept}
        environment |= {"XDG_RUNTIME_DIR": str(self.folder / "run"), "NO_AT_BRIDGE": "1", **variables}
        user = "setpriv", "--reuid", NOBODY, "--regid", NOBODY, "--clear-groups"
        return self._programs.start(*self._enter(), *user, *command, env=environment, cwd=self.home)

    def run(self, *command, **variables):
        process = self.start(*command, **variables)
        return process.output() if process.wait(60) == 0 else None


class Sandbox(OrdinaryUser):
    """On a system where `lifesaver install --system` has been run.

    Each command gets its own mounts: the installed files over /usr, a user database that has the test's home, and a
    way through to this Python even where it lies below /root.
    """

    def __init__(self, folder, programs):
        super().__init__(folder, programs)
        self._python_folders = {Path(sys.prefix), Path(sys.base_prefix), places.PACKAGE.parent}
        shutil.copytree(places.kernel_cache(), self.home / ".cache/lifesaver/kernels")
        self.take(self.home)
        (folder / "passwd").write_text(f"root:x:0:0::/root:/bin/sh\nuser:x:{NOBODY}:{NOBODY}::{self.home}:/bin/sh\n")
        install = programs.lifesaver("install", "--system", env={**os.environ, "DESTDIR": str(folder / "root")})
        assert install.wait(60) == 0

    def _mounts(self):
        root = shlex.quote(str(self.folder))
        yield f"mount --bind {root}/passwd /etc/passwd"
        for name in "libexec", "share":
            yield f"mount -t overlay overlay -o lowerdir={root}/root/usr/{name}:/usr/{name} /usr/{name}"
        on_the_way = {parent for folder in self._python_folders for parent in (folder, *folder.parents)}
        closed = {folder for folder in on_the_way if not folder.stat().st_mode & stat.S_IXOTH}
        for folder in closed:  # In an overlay, the top layer's mode is the one that counts.
            (self.folder / "open" / folder.relative_to("/")).mkdir(0o755, parents=True, exist_ok=True)
        for folder in (each for each in closed if closed.isdisjoint(each.parents)):
            layers = shlex.quote(f"{self.folder}/open{folder}:{folder}")
            yield f"mount -t overlay overlay -o lowerdir={layers} {shlex.quote(str(folder))}"

    def _enter(self):
        return "unshare", "-m", "sh", "-c", f'{" && ".join(self._mounts())} && exec "$@"', "sh"


@contextmanager
def sandbox(programs, kind=Sandbox):
    need_mounts()
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)
        try:
            yield kind(Path(folder), programs)
        finally:
            programs.end_all()


def share_of_navy(picture):
    return (picture == NAVY).all(axis=2).mean()


def set_navy_background(user, folder=".config", more="scenes = soup"):
    (user.home / folder / "lifesaver").mkdir(parents=True)
    (user.home / folder / "lifesaver/lifesaver.ini").write_text(f"background = navy\nglow = 0\n{more}\n")
    user.take(user.home)


def start_mate_screensaver(user, **variables):
    """With Lifesaver chosen, and active. It needs a `private_bus`."""
    variables |= {"GSETTINGS_BACKEND": "keyfile", "XDG_CURRENT_DESKTOP": "MATE"}
    daemon = need("mate-screensaver", "mate-screensaver")  # It brings the settings' schema too.
    gsettings = need("gsettings", "libglib2.0-bin")
    for key, value in ("mode", "single"), ("themes", "['screensavers-lifesaver']"), ("lock-enabled", "false"):
        assert user.run(gsettings, "set", "org.mate.screensaver", key, value, **variables) == ""
    user.start(daemon, "--no-daemon", **variables)
    wait_for(lambda: "inactive" in (user.run("mate-screensaver-command", "--query") or ""), "the daemon")
    user.run("mate-screensaver-command", "--activate")


def open_xscreensaver_controls(display):
    """Press the Settings button in xscreensaver-settings, and check that it shows Lifesaver's own controls."""
    main = display.window("XScreenSaver: Lifesaver Settings")
    display.xdotool("key", "alt+s")
    left, top, right, bottom = display.box_of(display.window("XScreenSaver: Lifesaver Settings", other_than=main))
    wait_for(lambda: len(np.unique(display.grab((left, top, right, bottom)))) > 50, "the controls")
    assert bottom - top > 450  # Without the XML it holds one command line.
