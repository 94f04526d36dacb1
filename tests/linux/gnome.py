"""GNOME Shell on two virtual monitors, with its session manager and its power and inhibitor services."""

import json
import shutil
from contextlib import closing, contextmanager

import numpy as np
from PIL import Image

from lifesaver.system.bus import Bus, Service
from tests.linux.desktop import KEY_SHIFT, PATIENCE, Desktop
from tests.support.needs import need
from tests.support.programs import wait_for

SHELL = Service("org.gnome.Shell")
SHIELD = Service("org.gnome.Shell.ScreenShield", "/org/gnome/ScreenSaver", "org.gnome.ScreenSaver")
DISPLAYS = Service("org.gnome.Mutter.DisplayConfig")
REMOTE = Service("org.gnome.Mutter.RemoteDesktop")
SESSION_MANAGER = Service("org.gnome.SessionManager")
INHIBITS_SUSPEND, INHIBITS_IDLE = 4, 8

SESSION = "[GNOME Session]\nName=Test\nRequiredComponents=test-shell;\n"
SHELL_ENTRY = """[Desktop Entry]
Type=Application
Name=Shell
Exec=gnome-shell --headless --wayland --unsafe-mode --virtual-monitor 1024x600 --virtual-monitor 800x600
X-GNOME-Autostart-Phase=DisplayServer
X-GNOME-Autostart-Notify=true
"""
SETTINGS = """[org/gnome/shell]
welcome-dialog-last-shown-version='999'
[org/gnome/desktop/session]
idle-delay=uint32 0
[org/gnome/desktop/background]
picture-uri=''
primary-color='#808080'
"""


class Gnome(Desktop):
    monitors = (0, 0, 1024, 600), (1024, 0, 1824, 600)

    def log_in(self):
        need("gnome-shell", "gnome-shell")
        self._write_session()
        self.variables |= {"XDG_CURRENT_DESKTOP": "GNOME", "GSETTINGS_BACKEND": "keyfile"}
        self.start_buses()
        self._offer_a_display_manager()
        manager = need("/usr/libexec/gnome-session-binary", "gnome-session-bin")
        autostart = self.folder / "home/.config/autostart"
        self.start(manager, "--builtin", "--disable-acceleration-check", "--session=test", f"--autostart={autostart}")
        self.wait_for_name("org.freedesktop.ScreenSaver")
        wait_for(lambda: self.evaluate("Main.layoutManager._startingUp") is False, "the shell", PATIENCE, pause=0.2)
        for name in "WAYLAND_DISPLAY", "DISPLAY", "XAUTHORITY":
            self.variables[name] = self.evaluate(f"imports.gi.GLib.getenv('{name}')")
        self._input = Service(REMOTE.name, self.bus.ask(REMOTE, "CreateSession"), f"{REMOTE.name}.Session")
        self.bus.call(self._input, "Start")
        self.move_pointer(200, 200)  # The devices appear with their first events.
        self.press_key(KEY_SHIFT)

    def _write_session(self):
        files = {
            ".config/gnome-session/sessions/test.session": SESSION,
            ".config/autostart/test-shell.desktop": SHELL_ENTRY,
            ".config/glib-2.0/settings/keyfile": SETTINGS,
        }
        for name, text in files.items():
            path = self.folder / "home" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text)
        for plugin in "ScreensaverProxy", "Power":
            entry = need(f"/etc/xdg/autostart/org.gnome.SettingsDaemon.{plugin}.desktop", "gnome-settings-daemon")
            shutil.copy(entry, self.folder / "home/.config/autostart")

    def _offer_a_display_manager(self):
        """Without one the shell has no lock screen."""
        name, path = "org.gnome.DisplayManager", "/org/gnome/DisplayManager/Manager"
        self.mock(name, name, path, f"{name}.Manager")
        mock = Service(name, path, "org.freedesktop.DBus.Mock")
        self.system_bus.call(mock, "AddProperty", "ssv", f"{name}.Manager", "Version", ("s", "43.0"))

    def evaluate(self, script):
        succeeded, result = self.bus.call(SHELL, "Eval", "s", script) or (False, "")
        return json.loads(result) if succeeded and result else None

    def grab(self):
        path = self.folder / "screenshot.png"
        assert self.bus.ask(Service("org.gnome.Shell.Screenshot"), "Screenshot", "bbs", False, False, str(path))
        return np.asarray(Image.open(path).convert("RGB"))

    def set_key(self, key, is_down):
        self.bus.call(self._input, "NotifyKeyboardKeycode", "ub", key, is_down)

    def move_pointer(self, right, down):
        self.bus.call(self._input, "NotifyPointerMotionRelative", "dd", right, down)

    def make_primary(self, number):
        serial, outputs, *_ = self.bus.call(DISPLAYS, "GetCurrentState")
        layout = []
        for index, ((connector, *_), modes, _) in enumerate(outputs):
            left, top, *_ = self.monitors[index]
            layout.append((left, top, 1.0, 0, index == number, [(connector, modes[0][0], {})]))
        signature = "uua(iiduba(ssa{sv}))a{sv}"
        assert self.bus.call(DISPLAYS, "ApplyMonitorsConfig", signature, serial, 1, layout, {}) is not None

    def set_display_on(self, is_on):
        self.bus.set(DISPLAYS, "PowerSaveMode", "i", 0 if is_on else 3)

    def lock_when_idle(self, is_wanted):
        settings = "new imports.gi.Gio.Settings({schema_id: 'org.gnome.desktop.session'})"
        assert self.evaluate(f"{settings}.set_uint('idle-delay', {10 if is_wanted else 0})")

    def is_locked(self):
        return self.bus.ask(SHIELD, "GetActive")

    def is_idling_inhibited(self):
        return self.bus.ask(SESSION_MANAGER, "IsInhibited", "u", INHIBITS_IDLE)

    def lock(self):
        self.evaluate("Main.screenShield.lock(false)")
        wait_for(self.is_locked, "the lock", PATIENCE)

    def unlock(self):
        self.evaluate("Main.screenShield._continueDeactivate(false)")  # `deactivate` would wait for GDM.
        wait_for(lambda: not self.is_locked(), "the desktop", PATIENCE)
        self.set_display_on(True)

    @contextmanager
    def playing_music(self):
        with closing(Bus(timeout=PATIENCE)) as player:
            assert player.ask(SESSION_MANAGER, "Inhibit", "susu", "player", 0, "music", INHIBITS_SUSPEND)
            yield

    def notifications(self):
        return self.evaluate("Main.messageTray.getSources().flatMap(s => s.notifications.map(n => n.bannerBodyText))")
