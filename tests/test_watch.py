"""The idle watcher, on a real X server and against stand-ins on a private D-Bus."""

import subprocess
import sys
import threading
from contextlib import suppress

import psutil
import pytest

from tests.support.hosts import private_bus
from tests.support.needs import need_library
from tests.support.programs import wait_for

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Linux only")


def savers_of(watcher):
    return psutil.Process(watcher.pid).children()


def test_on_plain_x11_it_starts_the_saver_after_each_idle_spell(display, programs):
    need_library("Xss", "libxss1")
    watcher = programs.lifesaver("watch", "--idle-seconds", 1)
    display.wait_for_life()
    [first] = savers_of(watcher)
    assert programs.lifesaver("watch").wait(30) == 1
    display.xdotool("key", "a")
    [second] = wait_for(lambda: [each for each in savers_of(watcher) if each != first], "a second saver")
    assert not first.is_running()
    watcher.terminate()
    assert (watcher.wait(20), second.is_running()) == (0, False)


SUSPEND = """
import ctypes, sys
from lifesaver.system.xlib import Connection
x11 = Connection()
ctypes.CDLL("libXss.so.1").XScreenSaverSuspend(x11.display, 1)
x11.x.XSync(x11.display, 0)
print("playing", flush=True)
sys.stdin.read()
"""
ASK = "from lifesaver.desktop.linux.idle import *; print(X11Clock(Inhibitors()).is_inhibited())"


def test_a_video_player_on_x11_inhibits_it(display, programs):
    need_library("Xss", "libxss1")
    need_library("XRes", "libxres1")
    assert display.run(sys.executable, "-c", ASK) == "False\n"
    player = programs.start(sys.executable, "-c", SUSPEND, stdin=subprocess.PIPE)
    wait_for(player.output, "the player")
    assert display.run(sys.executable, "-c", ASK) == "True\n"


class Gnome(threading.Thread):
    """Mutter's idle monitor and the session manager, as far as the watcher asks them."""

    def __init__(self):
        from jeepney.bus_messages import message_bus
        from jeepney.io.blocking import open_dbus_connection

        super().__init__(daemon=True)
        self.idle, self.inhibited, self.asked = 0, False, 0
        self._bus = open_dbus_connection()
        for name in "org.gnome.Mutter.IdleMonitor", "org.gnome.SessionManager":
            self._bus.send_and_get_reply(message_bus.RequestName(name))

    def run(self):
        from jeepney import HeaderFields, new_method_return

        with suppress(OSError):
            while call := self._bus.receive():
                member = call.header.fields.get(HeaderFields.member)
                if member == "GetIdletime":
                    self._bus.send(new_method_return(call, "t", (self.idle * 1000,)))
                elif member == "IsInhibited":
                    self.asked += 1
                    self._bus.send(new_method_return(call, "b", (self.inhibited and call.body == (8,),)))


def test_on_gnome_it_follows_mutter_and_its_inhibitors(display, programs, monkeypatch, tmp_path):
    bus = private_bus(programs, tmp_path, monkeypatch)
    gnome = Gnome()
    gnome.start()
    watcher = programs.lifesaver("watch", "--idle-seconds", 1)
    for gnome.inhibited, gnome.idle in (False, 0), (True, 500):
        gnome.asked = 0
        wait_for(lambda: gnome.asked >= 3, "three looks")
        assert savers_of(watcher) == []
    gnome.inhibited = False
    display.wait_for_life()
    gnome.idle = 0
    wait_for(lambda: not savers_of(watcher), "the saver's end")
    bus.terminate()
    assert (watcher.wait(30), watcher.output()) == (0, "")
