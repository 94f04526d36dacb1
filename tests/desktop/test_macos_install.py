"""`install`, `uninstall` and `doctor` as on macOS, with stand-ins for Apple's tools."""

import os
import plistlib
import shutil
import subprocess
import sys

import pytest

from lifesaver import __version__, desktop
from lifesaver.cli import main
from lifesaver.cli.commands import doctor, install, uninstall
from lifesaver.desktop import macos
from lifesaver.desktop.macos import artwork, bundles, launch_agent, selection
from lifesaver.desktop.macos.idle import QuartzClock
from lifesaver.desktop.record import InstallRecord, user_record_path
from lifesaver.hosts.sdl import fullscreen
from lifesaver.system import places
from tests.macos.apple_tools import AppleTools

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell")
LAUNCHCTL = """case $1 in
print) cat "$0.on" ;; bootstrap) echo 'state = running' >"$0.on" ;; bootout) rm "$0.on" ;;
esac"""


@pytest.fixture
def home(home, monkeypatch):
    odd = home / 'Jo\'s "$(home)" & <é>'
    odd.mkdir()
    monkeypatch.setenv("HOME", str(odd))
    return odd


@pytest.fixture(autouse=True)
def tools(tmp_path, monkeypatch):
    for module in desktop, doctor, install, uninstall:
        monkeypatch.setattr(module, "this_platform", lambda: macos)
    monkeypatch.setattr(artwork, "ICON_SIZE", 256)
    tools = AppleTools(tmp_path / "tools", monkeypatch)
    tools.replace("defaults", "exit 1")
    tools.replace("launchctl", LAUNCHCTL)
    return tools


@pytest.fixture
def saver(home):
    return home / "Library/Screen Savers/Lifesaver.saver"


@pytest.fixture
def app(home):
    return home / "Applications/Lifesaver Settings.app"


def run(*command):
    return subprocess.run(command, capture_output=True, text=True, timeout=60)


def problems():
    return [each.fact for each in macos.findings(InstallRecord(user_record_path(), dry_run=True)) if each.remedy]


def test_install_once_and_uninstall_without_a_trace(home, saver, app, tools, capsys):
    assert main(["install", "--dry-run", "--watcher"]) == 0
    assert not list(home.iterdir())
    assert not tools.calls("xcrun")

    assert main(["install", "--watcher"]) == 0
    for launcher in bundles.script(saver), bundles.executable(app):
        assert run(launcher, "--version").stdout == f"lifesaver {__version__}\n"
    signed = [call[-1].rpartition("/")[2] for call in tools.calls("codesign") if "--sign" in call]
    assert signed == [app.name, saver.name, app.name]
    agent = plistlib.loads(launch_agent.path().read_bytes())
    assert "lifesaver watch" in run(*agent["ProgramArguments"], "--help").stdout
    assert launch_agent.is_loaded()
    assert not problems()

    capsys.readouterr()
    assert main(["install"]) == 0
    assert "nothing was changed" in capsys.readouterr().out

    assert main(["uninstall"]) == 0
    assert not launch_agent.is_loaded()
    assert not list(home.iterdir())


def test_the_saver_reads_the_ini_of_the_shell_that_installed_it(home, saver, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(home / "dot files"))
    places.settings_file().parent.mkdir(parents=True)
    places.settings_file().write_text("density = 77")
    main(["install"])
    monkeypatch.delenv("XDG_CONFIG_HOME")
    assert "density = 77" in run(bundles.script(saver), "settings", "--show").stdout


def test_missing_compiler_names_both_remedies_and_leaves_the_watcher(home, saver, tools, capsys):
    tools.replace("xcode-select", "exit 2")
    assert main(["install"]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert "xcode-select --install" in line
    assert "zip" in line
    assert not tools.calls("xcrun")
    assert not (home / "Library/Screen Savers").exists()
    assert "command-line tools" in problems()[0]

    assert main(["install", "--watcher"]) == 0
    assert launch_agent.is_loaded()
    assert not saver.exists()


def test_failed_compile_keeps_the_installed_saver(saver, tools, capsys, monkeypatch):
    main(["install"])
    monkeypatch.setattr(macos.setup, "__version__", "99")
    assert "another version" in problems()[0]
    tools.replace("xcrun", "echo 'In a file:\nview.m:1: error: no SDK\n1 problem' >&2; exit 1")
    assert main(["install"]) == 1
    assert "xcrun failed: view.m:1: error: no SDK; " in capsys.readouterr().err
    assert list(saver.parent.iterdir()) == [saver]
    assert bundles.executable(saver).exists()


def test_doctor_finds_and_install_mends_what_is_gone(saver, app, tools):
    main(["install", "--watcher"])
    bundles.executable(saver).unlink()
    shutil.rmtree(app)
    run(tools.folder / "launchctl", "bootout")
    assert len(problems()) == 3
    main(["install"])
    assert not problems()


def test_doctor_says_whether_a_saver_will_start(home, saver, tools):
    def choose(path, seconds):
        tools.replace("defaults", f"case $4 in idleTime) echo {seconds} ;; *) echo 'path = \"{path}\";' ;; esac")

    main(["install"])
    choose("/System/Flurry.saver", 600)
    assert problems() == ["Lifesaver is not the chosen screen saver"]
    choose(saver.name, 0)
    assert problems() == ["the screen saver is set to start Never"]
    choose(saver.name, 600)
    assert problems() == []

    store = home / selection.WALLPAPER_STORE
    store.parent.mkdir(parents=True)
    for url, count in (saver.as_uri(), 0), ("file:///System/Flurry.saver", 1):
        choice = plistlib.dumps({"module": {"relative": url}}, fmt=plistlib.FMT_BINARY)
        store.write_bytes(plistlib.dumps({"Idle": {"Configuration": choice}}, fmt=plistlib.FMT_BINARY))
        assert len(problems()) == count

    main(["install", "--watcher"])
    (tools.folder / "launchctl.on").write_text("state = not running")
    assert "it has ended" in problems()[0]


def test_another_programs_saver_is_left_alone(saver, capsys):
    (saver / "Contents").mkdir(parents=True)
    (saver / "Contents/Info.plist").write_bytes(plistlib.dumps({"CFBundleIdentifier": "com.example.life"}))
    assert main(["install"]) == 1
    assert "another program's" in capsys.readouterr().err
    main(["uninstall"])
    assert (saver / "Contents/Info.plist").exists()


def test_a_folder_that_savers_cannot_read_is_pointed_out(home, monkeypatch):
    monkeypatch.setattr(places, "PACKAGE", home / "Downloads/lifesaver")
    assert "Downloads" in problems()[0]


@pytest.mark.parametrize(
    ("given", "passed"),
    [([], ["settings"]), (["-psn_0_1"], ["settings"]), (["/s"], ["/s"]), (["/p", "1 2"], ["/p", "1 2"])],
)
def test_launcher_passes_its_flags_to_a_python_at_any_path(home, saver, given, passed):
    python = home / "python"
    python.write_text('#!/bin/sh\nprintf "%s\\n" "$@"')
    python.chmod(0o755)
    bundles.make_saver(saver, lambda _: None, str(python))
    launcher = bundles.executable(bundles.resources(saver) / bundles.SETTINGS_APP)
    assert run(launcher, *given).stdout.splitlines() == ["-P", "-m", "lifesaver", *passed]


def test_launcher_shows_an_alert_when_it_cannot_start(home, saver, app, tools):
    bundles.make_settings_app(app)
    assert run(bundles.executable(app)).returncode == 1
    bundles.make_saver(saver, lambda _: None, str(home / "python"))
    assert run(bundles.executable(app)).returncode == 1
    no_saver, no_python = (call[-1] for call in tools.calls("osascript"))
    assert "Lifesaver.saver is not in" in no_saver
    assert no_python.startswith(f"{home}/python is gone")


def test_a_saver_without_python_finds_the_command_from_the_sandbox(home, saver, monkeypatch):
    bundles.make_saver(saver, lambda _: None, "")
    command = home / ".local/bin/lifesaver"
    command.parent.mkdir(parents=True)
    command.write_text('#!/bin/sh\necho "found $1"')
    command.chmod(0o755)
    monkeypatch.setenv("HOME", f"{home}/Library/Containers/com.apple.ScreenSaver.Engine.legacyScreenSaver/Data")
    assert run(bundles.script(saver), "_frames").stdout == "found _frames\n"


@pytest.mark.parametrize("held", [0, 1])
def test_a_video_holds_the_watcher_back(tools, held):
    report = f"Assertion status system-wide:\n   UserIsActive   1\n   PreventUserIdleDisplaySleep    {held}\n"
    tools.replace("pmset", f"echo '{report}   PreventUserIdleSystemSleep     1'")
    assert QuartzClock.__new__(QuartzClock).is_inhibited() == bool(held)


@pytest.mark.parametrize("locked", ["Yes", "No"])
def test_the_watcher_starts_nothing_behind_the_lock(tools, locked):
    other_user = '{"kCGSSessionOnConsoleKey"=No,"CGSSessionScreenIsLocked"=Yes}'
    ours = f'{{"kCGSSessionOnConsoleKey"=Yes,"CGSSessionScreenIsLocked"={locked}}}'
    tools.replace("ioreg", f"""echo '{{\n  "IOConsoleUsers" = ({other_user},{ours})\n}}'""")
    assert QuartzClock.__new__(QuartzClock).is_inhibited() == (locked == "Yes")


def test_fullscreen_turns_spaces_off_before_sdl_reads_the_hint(monkeypatch):
    monkeypatch.setattr(os, "environ", dict(os.environ))
    monkeypatch.setattr(fullscreen, "start_video", lambda: sys.exit(os.environ["SDL_VIDEO_MAC_FULLSCREEN_SPACES"]))
    with pytest.raises(SystemExit, match=r"^0$"):
        fullscreen.FullscreenHost("each", None)


def test_the_dialogs_switch_installs_and_leads_to_system_settings(tools, saver):
    tools.replace("open", "")
    macos.turn_on(InstallRecord(user_record_path()))
    assert (saver.is_dir(), tools.calls("open")) == (True, [[selection.PANE]])
    assert "System Settings" in macos.standing(InstallRecord(user_record_path())).note
    tools.replace("defaults", "case $4 in idleTime) echo 300 ;; *) echo Lifesaver.saver ;; esac")
    standing = macos.standing(InstallRecord(user_record_path()))
    assert (standing.is_on, standing.wait) == (True, 300)
    macos.set_wait(120)
    assert tools.calls("defaults")[-1][1:] == ["write", "com.apple.screensaver", "idleTime", "-int", "120"]


def test_without_a_compiler_the_dialogs_switch_runs_the_watcher(tools):
    tools.replace("xcode-select", "exit 2")
    for turn, is_on in (macos.turn_on, True), (macos.turn_off, False):
        turn(InstallRecord(user_record_path()))
        assert macos.standing(InstallRecord(user_record_path())).is_on == launch_agent.path().exists() == is_on
