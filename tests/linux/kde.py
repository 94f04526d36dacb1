"""KWin on two virtual monitors, with its lock screen and KDE's power manager."""

import os
import shutil
from contextlib import closing, contextmanager

import numpy as np
from jeepney import new_method_call
from jeepney.io.blocking import open_dbus_connection

from lifesaver.system import wayland
from lifesaver.system.bus import Bus, Service
from tests.linux.desktop import PATIENCE, Desktop
from tests.support.needs import need
from tests.support.programs import wait_for

LOCKER = Service("org.freedesktop.ScreenSaver")
SCREENSHOTS = Service("org.kde.KWin", "/org/kde/KWin/ScreenShot2", "org.kde.KWin.ScreenShot2")
SLEEP = Service(
    "org.freedesktop.PowerManagement",
    "/org/freedesktop/PowerManagement/Inhibit",
    "org.freedesktop.PowerManagement.Inhibit",
)
POLICY = Service("org.kde.Solid.PowerManagement.PolicyAgent")
LOGIN = "org.freedesktop.login1"
LOGIN_SESSION_MOCK = Service(LOGIN, "/org/freedesktop/login1/session/auto", "org.freedesktop.DBus.Mock")
FAKE_INPUT = wayland.Interface(
    "org_kde_kwin_fake_input",
    4,
    "authenticate:ss pointer_motion:ff button axis touch_down touch_motion touch_up touch_cancel touch_frame "
    "pointer_motion_absolute keyboard_key:uu",
)


class Kde(Desktop):
    monitors = (0, 0, 800, 600), (800, 0, 1600, 600)

    def log_in(self):
        self.variables |= {"XDG_CURRENT_DESKTOP": "KDE", "QT_QPA_PLATFORM": "wayland"}
        self.start_buses(WAYLAND_DISPLAY="wayland-0")
        (self.folder / "home/.config").mkdir()
        self.lock_when_idle(False)
        # Debian's binary asks for a capability that a container may lack. A copy runs without it.
        kwin = shutil.copy(need("kwin_wayland", "kwin-wayland"), self.folder)
        options = ["--virtual", "--width", "800", "--height", "600", "--output-count", "2", "--socket", "wayland-0"]
        self.start(kwin, *options, KWIN_WAYLAND_NO_PERMISSION_CHECKS="1", KWIN_SCREENSHOT_NO_PERMISSION_CHECKS="1")
        self.wait_for_name(LOCKER.name)
        self.wait_for_name("org.kde.KWin")
        self.variables["WAYLAND_DISPLAY"] = "wayland-0"
        self.start(need("/usr/lib/x86_64-linux-gnu/libexec/org_kde_powerdevil", "powerdevil"))
        self.wait_for_name(POLICY.name)
        self.wait_for_name(SLEEP.name)
        with self.joined():
            self._compositor = wayland.Compositor(PATIENCE)
        [self._input] = self._compositor.bind(FAKE_INPUT)
        self._send("authenticate", "tests", "to act as a user")

    def _send(self, request, *arguments):
        self._input.request(request, *arguments)
        self._compositor.wait_for_answers()

    def grab(self):
        reader, writer = os.pipe()
        with open_dbus_connection(self.variables["DBUS_SESSION_BUS_ADDRESS"], enable_fds=True) as bus:
            call = new_method_call(SCREENSHOTS.address(), "CaptureWorkspace", "a{sv}h", ({}, writer))
            [facts] = bus.send_and_get_reply(call, timeout=PATIENCE).body
        os.close(writer)
        with os.fdopen(reader, "rb") as pipe:
            pixels = np.frombuffer(pipe.read(), np.uint8)
        return pixels.reshape(facts["height"][1], -1, 4)[..., 2::-1]

    def set_key(self, key, is_down):
        self._send("keyboard_key", key, is_down)

    def move_pointer(self, right, down):
        self._send("pointer_motion", right * 256, down * 256)

    def make_primary(self, number):
        self.run(need("kscreen-doctor", "libkf5screen-bin"), f"output.{number + 1}.primary")

    def lock_when_idle(self, is_wanted):
        """A minute is the shortest time that KDE offers."""
        settings = f"[Daemon]\nAutolock={is_wanted}\nTimeout=1\nLockGrace=0\n"
        (self.folder / "home/.config/kscreenlockerrc").write_text(settings)
        self.bus.call(Service("org.kde.screensaver", "/ScreenSaver"), "configure")

    def is_locked(self):
        return self.bus.ask(LOCKER, "GetActive")

    def is_idling_inhibited(self):
        return self.bus.ask(POLICY, "HasInhibition", "u", 4)

    def lock(self):
        self.bus.call(LOCKER, "Lock")
        wait_for(self.is_locked, "the lock", PATIENCE)

    def unlock(self):
        self.system_bus.call(LOGIN_SESSION_MOCK, "EmitSignal", "sssav", f"{LOGIN}.Session", "Unlock", "", [])
        wait_for(lambda: not self.is_locked(), "the desktop", PATIENCE)

    @contextmanager
    def playing_music(self):
        with closing(Bus(timeout=PATIENCE)) as player:
            assert player.ask(SLEEP, "Inhibit", "ss", "player", "music")
            wait_for(lambda: player.ask(SLEEP, "HasInhibit"), "the inhibitor", PATIENCE)
            yield
