import io
import shlex
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from xml.etree import ElementTree

import pytest

from lifesaver.cli import main
from lifesaver.cli.arguments import parse_arguments
from lifesaver.system import places
from tests.support.needs import need, need_tk
from tests.support.programs import lifesaver, wait_for

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Linux only")

DOT_FILE = b"""# Caf\xe9
timeout:\t0:07:00
mode:\t\tone
selected:\t1

programs:\t\t\t\t\t\t\t\t      \\
\t\t\t\tmaze --root\t\t\t\t    \\n\\
- GL: \t\t   "My flurry" \tflurry --root\t\t\t\t      \\
\t\t\t\t  --preset rgb\t\t\t\t    \\n\\


pointerHysteresis:  10
"""


def snapshot(folder):
    return {path: path.is_file() and (path.read_bytes(), path.stat().st_mode) for path in folder.rglob("*")}


def ran(*arguments):
    with redirect_stdout(io.StringIO()) as output, redirect_stderr(io.StringIO()) as errors:
        status = main(arguments)
    assert (status, errors.getvalue()) == (0, "")
    return output.getvalue()


@pytest.mark.parametrize("old", [None, DOT_FILE, b"lock: True", b"programs: maze -root", b"programs: \\\n maze \\n\n"])
@pytest.mark.parametrize("options", [[], ["--select", "--watcher"]])
def test_install_twice_changes_nothing_and_uninstall_undoes_it(home, old, options):
    need("xscreensaver", "xscreensaver")
    need("/etc/X11/app-defaults/XScreenSaver", "xscreensaver-data")
    from lifesaver.desktop.linux.starters import xscreensaver

    if old:
        (home / ".xscreensaver").write_bytes(old)
    before = snapshot(home)
    assert "Would" in ran("install", "--dry-run", *options)
    assert snapshot(home) == before
    assert "Next:" in ran("install", *options)
    installed, text = snapshot(home), (home / ".xscreensaver").read_text("latin-1")
    assert xscreensaver.is_only_saver(places.user_data() / "bin/lifesaver") == bool(options or not old)
    assert "maze" in text.partition('"Lifesaver"')[0]
    assert "nothing was changed" in ran("install", *options)
    ran("uninstall", "--dry-run")
    assert snapshot(home) == installed
    ran("uninstall")
    assert snapshot(home) == before


def test_uninstall_keeps_what_the_user_did_since(home):
    (home / ".xscreensaver").write_bytes(DOT_FILE)
    ran("install", "--select")
    (home / ".xscreensaver").write_bytes((home / ".xscreensaver").read_bytes() + b"lock: True\n")
    places.user_patterns().mkdir()
    (places.user_patterns() / "mine.rle").write_text("3o!")
    ran("uninstall")
    assert (home / ".xscreensaver").read_bytes() == DOT_FILE + b"lock: True\n"
    assert {path.name for path in home.rglob("*") if path.is_file()} == {".xscreensaver", "mine.rle"}


@pytest.mark.parametrize(
    ("desktop", "wayland", "autostart", "advice"),
    [("ubuntu:GNOME", "w", True, "does not lock"), ("sway", "w", True, "exec "), ("MATE", "", False, "--system")],
)
def test_install_finds_the_desktop(home, monkeypatch, desktop, wayland, autostart, advice):
    if desktop == "MATE":
        need("mate-screensaver", "mate-screensaver")
    monkeypatch.setattr("lifesaver.desktop.linux.starters.xscreensaver.SYSTEM_HACK", home / "absent")
    monkeypatch.setenv("XDG_CURRENT_DESKTOP", desktop)
    monkeypatch.setenv("WAYLAND_DISPLAY", wayland)
    assert advice in ran("install")
    assert (home / ".config/autostart/lifesaver-watch.desktop").exists() == autostart


def test_a_read_only_xscreensaver_file_stops_only_an_install_that_needs_it(home, capsys):
    (home / ".xscreensaver").write_bytes(DOT_FILE)
    (home / ".xscreensaver").chmod(0o444)
    assert main(["install", "--watcher", "--select"]) == 1
    assert main(["install", "--watcher"]) == 0
    assert "xscreensaver will not list Lifesaver" in capsys.readouterr().err
    assert (home / ".config/autostart/lifesaver-watch.desktop").exists()
    ran("uninstall")
    assert (home / ".xscreensaver").read_bytes() == DOT_FILE


def test_launchers_work_from_an_awkward_home(tmp_path, monkeypatch):
    home = tmp_path / "Zoë's $HOME `x`"
    monkeypatch.setenv("HOME", str(home))
    ran("install", "--watcher")
    entries = list(home.rglob("*.desktop"))
    assert len(entries) == 3
    subprocess.run([need("desktop-file-validate", "desktop-file-utils"), *entries], check=True)
    [wrapper] = home.rglob("bin/lifesaver")
    assert "lifesaver" in subprocess.run([wrapper, "--version"], capture_output=True, text=True, env={}).stdout


def test_the_system_files_go_below_destdir(tmp_path, home, monkeypatch):
    root = tmp_path / "root"
    root.mkdir()
    monkeypatch.setenv("DESTDIR", str(root))
    ran("install", "--system", "--prefix", "/opt/x")
    share = root / "opt/x/share"
    entry = (share / "applications/screensavers/lifesaver.desktop").read_text()
    assert "Exec=/opt/x/libexec/xscreensaver/lifesaver --root" in entry
    assert (root / "opt/x/libexec/xsecurelock/saver_lifesaver").stat().st_mode & 0o111 == 0o111
    man = subprocess.run(
        [need("man", "man-db"), "--warnings", "-l", share / "man/man6/lifesaver.6"], capture_output=True
    )
    assert (b"--cell-size" in man.stdout, man.stderr) == (True, b"")

    controls = ElementTree.parse(share / "xscreensaver/config/lifesaver.xml")
    for menu in controls.iter("select"):
        untouched, *options = menu
        assert "arg-set" not in untouched.attrib
        for option in options:
            assert menu.get("id") in parse_arguments(shlex.split(option.get("arg-set")))
    ran("uninstall", "--system", "--prefix", "/opt/x")
    assert snapshot(root) == snapshot(home) == {}


def test_doctor_gives_a_remedy_for_each_problem(display, monkeypatch, programs):
    from lifesaver.desktop.linux.idle.watching import process_finding

    need_tk()
    ran("install", "--watcher")
    programs.lifesaver("watch")
    wait_for(lambda: not process_finding("").remedy, "the watcher")
    assert "x11, 1024x768" in lifesaver("doctor", check=True).stdout
    places.settings_file().parent.mkdir(parents=True)
    places.settings_file().write_text("fps = fast")
    Path(places.user_data() / "bin/lifesaver").unlink()
    monkeypatch.delenv("DISPLAY")
    done = lifesaver("doctor")
    lines = done.stdout.splitlines()
    problems = {line.split()[1]: lines[i + 1] for i, line in enumerate(lines) if line.startswith("PROBLEM")}
    assert (done.returncode, set(problems)) == (1, {"Display:", "Install:", "Settings:"})
    assert all("Remedy" in line for line in problems.values())
    assert "Tk:" in done.stdout
    assert "Compile cache:" in done.stdout
