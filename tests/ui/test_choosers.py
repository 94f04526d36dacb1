"""The desktop's file choosers on Linux: the real zenity, and a stand-in for the portal on a real bus."""

import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from lifesaver.system.bus import connect
from tests.support.hosts import private_bus
from tests.support.needs import need
from tests.support.programs import wait_for

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Linux only")


@pytest.mark.parametrize(("status", "chosen"), [(0, Path("/my films/é#1.mp4")), (1, None)])
def test_the_portal_is_asked_first(app, programs, tmp_path, monkeypatch, status, chosen):
    from jeepney import DBusAddress, MessageType, message_bus, new_method_return, new_signal

    from lifesaver.ui.choosers import PORTAL, Wish, choose

    def serve():
        while (call := portal.receive(timeout=30)).header.message_type is not MessageType.method_call:
            pass
        portal.send(new_method_return(call, "o", ("/request/1",)))
        for path, uri in ("/request/0", "file:///other"), ("/request/1", "file:///my%20films/%C3%A9%231.mp4"):
            request = DBusAddress(path, interface="org.freedesktop.portal.Request")
            portal.send(new_signal(request, "Response", "ua{sv}", (status, {"uris": ("as", [uri])})))
        return call.body[2]

    private_bus(programs, tmp_path, monkeypatch)
    with closing(connect("SESSION")) as portal, ThreadPoolExecutor() as pool:
        portal.send_and_get_reply(message_bus.RequestName(PORTAL.name))
        options = pool.submit(serve)
        assert choose(app, Wish("save", "Save", [("Videos", ".mp4")], "a.mp4")) == chosen
    assert options.result()["filters"][1] == [("Videos", [(0, "*.mp4"), (0, "*.MP4")])]


def test_without_a_portal_zenity_is_used(app, tmp_path):
    from lifesaver.ui.choosers import Wish, choose

    def accept():
        window = app.display.window("Keep it")

        def press_enter():
            app.display.xdotool("windowfocus", window, "key", "Return", check=False)
            return chosen

        wait_for(press_enter, "the answer", pause=0.3)

    need("zenity", "zenity")
    chosen = []
    with ThreadPoolExecutor() as pool:
        pool.submit(accept)
        chosen.append(choose(app, Wish("save", "Keep it", [("Pictures", ".png")], "my é.png", tmp_path)))
    assert chosen == [tmp_path / "my é.png"]
