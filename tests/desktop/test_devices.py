"""Gamepads and power supplies, with files and pipes standing in for the kernel's."""

import os
import sys
from types import SimpleNamespace

import pytest

from lifesaver.system import power
from tests.support.programs import wait_for

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Linux only")

XBOX_PAD, KEYBOARD, MOUSE = (
    "7cdb000000000000 0 0 0 0",
    "1000000000007 ff9f207ac14057ff 0 fffffffffffffffe",
    "1f0000 0 0 0 0",
)
KEYBOARD_WITH_EVERY_BUTTON = " ".join(["f" * 16] * 5)
ACCESSORY = {"port/type": "USB", "port/status": "Discharging", "port/online": "0"}
FULL = {"BAT0/type": "Battery", "BAT0/status": "Not charging"}
DRAINING = {"BAT0/type": "Battery", "BAT0/status": "Discharging"}


def write_all(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text + "\n")


@pytest.mark.parametrize(
    ("supplies", "expected"),
    [
        (ACCESSORY | FULL, False),
        (ACCESSORY | {"port/type": "USB_PD", "port/scope": "System"}, False),
        (ACCESSORY | DRAINING | {"AC/type": "Mains", "AC/online": "0"}, True),
        (ACCESSORY | DRAINING | {"port/online": "1"}, True),
        (DRAINING | {"AC/type": "Mains", "AC/online": "1"}, False),
        ({"ups/type": "UPS", "ups/status": "Discharging"}, True),
    ],
)
def test_only_the_computers_own_battery_counts(tmp_path, monkeypatch, supplies, expected):
    monkeypatch.setattr(power, "POWER_SUPPLIES", tmp_path)
    write_all(tmp_path, supplies)
    assert power.on_battery() == expected


@pytest.fixture
def plug_in(tmp_path, monkeypatch):
    from lifesaver.desktop.linux.idle import gamepads

    monkeypatch.setattr(gamepads, "DEVICES", tmp_path)
    monkeypatch.setattr(gamepads, "DESCRIPTIONS", tmp_path / "sys")
    monkeypatch.setattr(gamepads, "SEARCH_SECONDS", 0)
    axes = SimpleNamespace(ioctl=lambda *_: gamepads.AXIS.pack(0, -32768, 32767, 16, 128, 0))
    monkeypatch.setattr(gamepads, "fcntl", axes)
    pipes = []

    def plug_in(keys):
        name = f"event{len(pipes)}"
        write_all(tmp_path, {f"sys/{name}/device/capabilities/key": keys})
        os.mkfifo(tmp_path / name)
        pipes.append(pipe := os.open(tmp_path / name, os.O_RDWR))
        return lambda *events: os.write(pipe, b"".join(gamepads.EVENT.pack(0, 0, *each) for each in events))

    yield plug_in
    for pipe in pipes:
        os.close(pipe)


def test_a_gamepad_holds_the_saver_off_and_ends_it(plug_in):
    from lifesaver.desktop.linux.idle.idle_sources import Mutter
    from lifesaver.desktop.linux.idle.inhibitors import Inhibitors

    send = plug_in(XBOX_PAD)
    source = Mutter(Inhibitors())
    source.idle_seconds = lambda: 1000
    assert not source.is_inhibited()
    for events in [(1, 0x130, 1)], [(3, 0, 0), (3, 0, 20000)]:
        send(*events)
        wait_for(source.is_inhibited, "the gamepad to count")
        assert not source.is_inhibited()
    checks = source.input_checks()
    assert not next(checks)
    send((1, 0x130, 1))
    wait_for(lambda: next(checks), "the gamepad to end the saver")


def test_a_jittering_stick_and_other_devices_do_not_count(plug_in):
    from lifesaver.desktop.linux.idle.gamepads import Gamepads

    pads, send = Gamepads(), plug_in(XBOX_PAD)
    assert not pads.were_used()
    for keys in KEYBOARD, MOUSE, KEYBOARD_WITH_EVERY_BUTTON, "0":
        plug_in(keys)((1, 30, 1))
    for _ in range(2000):  # More than a pipe holds, so many have been read by the end.
        send((3, 0, 3000), (3, 0, 5000), (0, 0, 0))
    assert not pads.were_used()
    plug_in(XBOX_PAD)
    assert pads.were_used()
