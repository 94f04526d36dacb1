"""What a headless desktop needs around it: a home, buses and services of its own."""

import os
import shutil
import signal
import tempfile
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

import pytest

from lifesaver.system.bus import DAEMON, Bus, Service
from tests.support.hosts import BUS_CONFIG
from tests.support.needs import need
from tests.support.programs import Programs, wait_for

DEBIANS_PYTHON = "/usr/bin/python3"
PATIENCE = 90  # Seconds. Software GL on a busy machine is slow.
KEY_A, KEY_SHIFT = 30, 42  # In the kernel's numbering.
LOGIN_MOCK = Service("org.freedesktop.login1", interface="org.freedesktop.DBus.Mock")


class Desktop:
    """Each kind gives `monitors`, as boxes in its screenshots, and the actions of a user."""

    def __init__(self, folder):
        self.folder = folder
        self._programs = Programs(folder)
        self._groups = []
        self.runtime = folder / "run"
        self.runtime.mkdir(0o700)
        (folder / "home").mkdir()
        # What a program needs to be part of the session.
        self.variables = {
            "XDG_RUNTIME_DIR": str(self.runtime),
            "XDG_SESSION_ID": "c1",
            "XDG_SESSION_TYPE": "wayland",
            "DBUS_SESSION_BUS_ADDRESS": f"unix:path={self.runtime}/bus",
            "DBUS_SYSTEM_BUS_ADDRESS": f"unix:path={self.runtime}/system-bus",
            "LIBGL_ALWAYS_SOFTWARE": "1",
        }

    def start(self, *command, **variables):
        """In a process group of its own, so that the services that it starts end with it."""
        basics = {"PATH": "/usr/bin:/bin", "HOME": str(self.folder / "home"), "LANG": "C.UTF-8", "NO_AT_BRIDGE": "1"}
        process = self._programs.start(*command, env=basics | self.variables | variables, start_new_session=True)
        self._groups.append(process.pid)
        return process

    def run(self, *command, **variables):
        process = self.start(*command, **variables)
        assert process.wait(PATIENCE) == 0, process.output()
        return process.output()

    def start_buses(self, **variables):
        daemon = need("dbus-daemon", "dbus")
        self.start(daemon, "--session", "--address", self.variables["DBUS_SESSION_BUS_ADDRESS"], **variables)
        config = self.folder / "system-bus.conf"
        config.write_text(BUS_CONFIG.format(address=self.variables["DBUS_SYSTEM_BUS_ADDRESS"]))
        self.start(daemon, "--config-file", config)
        wait_for(lambda: (self.runtime / "bus").exists() and (self.runtime / "system-bus").exists(), "the buses")
        with self.joined():
            self.bus = Bus("SESSION", PATIENCE)
            self.system_bus = Bus("SYSTEM", PATIENCE)
        self.mock("org.freedesktop.login1", "--template", "logind")
        self.mock("org.freedesktop.UPower", "--template", "upower")
        manager = "org.freedesktop.login1.Manager"
        self.system_bus.call(LOGIN_MOCK, "AddProperty", "ssv", manager, "BlockInhibited", ("s", ""))
        for session in "c1", "auto":  # GNOME asks for its own by name, and KDE as "auto".
            assert self.system_bus.call(LOGIN_MOCK, "AddSession", "ssusb", session, "seat0", os.getuid(), "root", True)

    def mock(self, name, *arguments):
        need("/usr/lib/python3/dist-packages/dbusmock", "python3-dbusmock")
        self.start(DEBIANS_PYTHON, "-m", "dbusmock", "--system", *arguments)
        self.wait_for_name(name, self.system_bus)

    def wait_for_name(self, name, bus=None):
        wait_for(lambda: (bus or self.bus).ask(DAEMON, "NameHasOwner", "s", name), name, PATIENCE, pause=0.1)

    def press_key(self, key=KEY_A):
        for is_down in True, False:
            self.set_key(key, is_down)

    @contextmanager
    def playing_video(self):
        """As a browser asks for it."""
        with closing(Bus(timeout=PATIENCE)) as player:
            assert player.ask(Service("org.freedesktop.ScreenSaver"), "Inhibit", "ss", "player", "video") is not None
            wait_for(self.is_idling_inhibited, "the inhibitor", PATIENCE, pause=0.2)
            yield

    @contextmanager
    def joined(self):
        """This process, and those that it starts, are part of the session."""
        with pytest.MonkeyPatch.context() as patch:
            for name, value in self.variables.items():
                patch.setenv(name, value)
            yield self

    def end(self):
        self._programs.end_all()
        for group in self._groups:
            with suppress(ProcessLookupError):
                os.killpg(group, signal.SIGKILL)


@contextmanager
def running(kind):
    with ExitStack() as cleanup:
        folder = tempfile.mkdtemp()  # The path of a socket must be short.
        cleanup.callback(shutil.rmtree, folder, ignore_errors=True)
        desktop = kind(Path(folder))
        cleanup.callback(desktop.end)
        desktop.log_in()
        yield desktop
