"""`doctor` says whether a saver will really start. Scripts stand in for hypridle and for Xfce's and GNOME's tools."""

import os
import re
import shlex
import subprocess
import sys
from contextlib import closing

import pytest

from lifesaver.cli import main
from lifesaver.desktop import this_platform
from lifesaver.desktop.record import InstallRecord, user_record_path
from lifesaver.system.bus import DAEMON, Bus
from tests.support.hosts import private_bus, sandbox
from tests.support.needs import need
from tests.support.programs import LIFESAVER, wait_for

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Linux only")


def problems():
    findings = this_platform().findings(InstallRecord(user_record_path(), dry_run=True))
    return "\n".join(each.fact for each in findings if each.remedy)


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


@pytest.fixture
def tool(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")

    def make(name, script=""):
        (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / name).chmod(0o755)

    return make


def test_xscreensaver_must_run_and_be_set_to_show_it(display, programs, home):
    need("xscreensaver", "xscreensaver")
    with sandbox(programs) as user:
        user.run(*LIFESAVER, "install")
        doctor = user.start(*LIFESAVER, "doctor")
        assert (doctor.wait(120), "PROBLEM Desktop: xscreensaver is not running" in doctor.output()) == (1, True)
        user.start("xscreensaver", "--no-splash")
        assert main(["install"]) == 0
        wait_for(lambda: not problems(), "xscreensaver", pause=0.2)
        with (home / ".xscreensaver").open("a") as file:
            file.write("mode: blank\n")
        assert "set to show something else" in problems()


def test_on_hyprland_install_gives_hypridle_its_listener(tmp_path, monkeypatch, capsys):
    home = tmp_path / "Zoë's #1"
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.setenv("XDG_CURRENT_DESKTOP", "Hyprland")
    monkeypatch.setattr("lifesaver.desktop.linux.running.own_processes", lambda: processes)
    processes = []
    assert main(["install"]) == 0
    listener = re.search(r"listener \{.*\}", capsys.readouterr().out, re.DOTALL)[0]
    program, flag = shlex.split(re.search("on-timeout = (.*)", listener)[1].replace("##", "#"))
    assert (b"lifesaver" in subprocess.check_output([program, "--version"]), flag) == (True, "/s")
    assert "timeout = 240" in listener

    config = home / ".config/hypr/hypridle.conf"
    write(config, "source = ./more/*.conf\n# " + listener.replace("\n", "\n# "))
    assert "no listener" in problems()
    write(config.parent / "more/saver.conf", f"source = ../hypridle.conf\n{listener}")
    assert problems() == "hypridle is not running, so no saver will start"
    processes.append(this_platform().running.Process(1, ["/usr/bin/hypridle"]))
    assert problems() == ""
    write(config.parent / "more/lock.conf", "listener {\n  timeout = 60 # 1 min\n  on-timeout = hyprlock\n}")
    assert "after 60 s" in problems()
    assert main(["uninstall"]) == 0
    assert "saver.conf" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("desktop", "config"), [("sway", "sway/config"), ("i3", "i3/config"), ("Hyprland", "hypr/hyprland.conf")]
)
def test_a_bare_window_manager_needs_the_line_that_install_gives(home, monkeypatch, capsys, desktop, config):
    monkeypatch.setenv("XDG_CURRENT_DESKTOP", desktop)
    assert main(["install", "--watcher"]) == 0
    line = re.search(f"put `(exec.*)` in .*{config}", capsys.readouterr().out)[1]
    write(home / ".config" / config, f"# {line}\n")
    assert problems() == "this desktop does not start it at login"
    by_variable = f"set $saver {line.split()[-2]}\r\nexec $saver watch\r\n"
    for working in line, by_variable, "exec dex --autostart":
        write(home / ".config" / config, working)
        assert problems() == ""


def test_an_autostart_file_that_is_turned_off(home, monkeypatch):
    monkeypatch.setenv("XDG_CURRENT_DESKTOP", "ubuntu:GNOME")
    assert (main(["install"]), problems()) == (0, "")
    with (home / ".config/autostart/lifesaver-watch.desktop").open("a") as entry:
        entry.write("X-GNOME-Autostart-enabled=false\n")
    assert "turned off" in problems()


@pytest.mark.parametrize("desktop", ["GNOME", "X-Cinnamon", "KDE", "i3"])
def test_a_screen_that_goes_dark_first(display, home, monkeypatch, tool, desktop):
    monkeypatch.setenv("XDG_CURRENT_DESKTOP", desktop)
    main(["install", "--watcher"])
    for minutes in 0, 2, 5:
        tool("gsettings", f"echo uint32 {60 * minutes}")
        write(home / ".config/kscreenlockerrc", f"[Daemon]\nAutolock={minutes > 0}\nTimeout={minutes or 1}\n")
        if desktop == "i3":
            display.run(need("xset", "x11-xserver-utils"), "s", 60 * minutes)
        assert ("blanked after" in problems()) == (minutes == 2)


@pytest.mark.parametrize("desktop", ["MATE", "XFCE"])
def test_the_desktops_own_program_must_run_and_be_set_to_show_it(home, tmp_path, monkeypatch, programs, tool, desktop):
    def change(setting):
        key, value = setting.split()
        if desktop == "MATE":
            subprocess.run([need("gsettings", "libglib2.0-bin"), "set", "org.mate.screensaver", key, value], check=True)
        else:
            write(tmp_path / f"xfconf{key}", value)

    if desktop == "MATE":
        need("mate-screensaver", "mate-screensaver")
        chosen, off = ["mode single", "themes ['screensavers-lifesaver']"], "idle-activation-enabled false"
    else:
        tool("xfce4-screensaver")
        tool("xfconf-query", f'cat {tmp_path}/xfconf"$4"')
        chosen, off = ["/saver/mode 2", "/saver/themes/list screensavers-lifesaver"], "/saver/enabled false"
    monkeypatch.setenv("XDG_CURRENT_DESKTOP", desktop)
    monkeypatch.setenv("GSETTINGS_BACKEND", "keyfile")
    monkeypatch.setattr("lifesaver.desktop.linux.starters.xscreensaver.SYSTEM_HACK", home)
    private_bus(programs, tmp_path, monkeypatch)
    assert "is not running" in problems()
    with closing(Bus()) as daemon:
        daemon.ask(DAEMON, "RequestName", "su", f"org.{desktop.lower()}.ScreenSaver", 0)
        assert problems().endswith("something else")
        for setting in chosen:
            change(setting)
        assert problems() == ""
        change(off)
        assert "not to start" in problems()
