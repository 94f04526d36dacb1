"""`install`, `doctor` and `uninstall` touch only what is provably Lifesaver's."""

import base64
import json
import os
import sys
from pathlib import Path

import pytest

from lifesaver.cli import main
from lifesaver.desktop.record import user_record_path
from lifesaver.system import places
from tests.support.hosts import savers_on
from tests.support.x11 import Display

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Linux only")

LIST = "timeout:\t0:10:00\nmode:\trandom\nselected:\t-1\nprograms:\t\\\n\tmaze -root\t\\n\\\n\t{}\t\\n\\\n\n"
LAUNCHER = ".local/share/applications/lifesaver-settings.desktop"


@pytest.fixture
def dot_file(home):
    return home / ".xscreensaver"


@pytest.fixture
def wrapper(home):
    return places.user_data() / "bin/lifesaver"


def run(*arguments):
    assert main(arguments) == 0


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def files_in(home):
    return {str(path.relative_to(home)) for path in home.rglob("*") if not path.is_dir()}


@pytest.mark.parametrize(
    "entry",
    [
        "glitchpeg --root --directory ~/Pictures/lifesaver",
        '"Lifesaver" glslideshow --root',
        '- GL: "Candy" gltext --root --text "lifesaver"',
        "/opt/candy/lifesaver --root",
        "phosphor --root --program '{wrapper} --help'",
        "{wrapper}-old --root",
        "xmatrix --root --text it's lifesaver",
    ],
)
@pytest.mark.parametrize("options", [[], ["--select"]])
def test_another_hacks_entry_is_not_taken_for_ours(dot_file, wrapper, entry, options):
    from lifesaver.desktop.linux.starters import xscreensaver

    original = LIST.format(entry.format(wrapper=wrapper))
    dot_file.write_text(original)
    assert [finding.remedy for finding in xscreensaver.findings(wrapper)] == ["run `lifesaver install`"]
    run("install", *options)
    assert f'"Lifesaver"\t{wrapper} --root' in dot_file.read_text()
    assert ("selected:\t2" in dot_file.read_text()) == bool(options)
    assert [finding.remedy for finding in xscreensaver.findings(wrapper)] == [""]
    edit(dot_file, "0:10:00", "0:05:00")
    run("uninstall")
    assert dot_file.read_text() == original.replace("0:10:00", "0:05:00")


def test_the_users_own_entries_for_the_wrapper_stay(dot_file, wrapper):
    original = LIST.format(f"{wrapper} --root --preset calm")
    dot_file.write_text(original)
    run("install")
    assert dot_file.read_text() == original

    dot_file.write_text(LIST.format("qix -root"))
    run("install")
    edit(dot_file, "qix -root", f"{wrapper} --root --preset calm")
    run("uninstall")
    assert dot_file.read_text() == original


def test_our_entry_is_still_ours_once_xscreensaver_has_rewritten_it(dot_file, wrapper):
    original = LIST.format("qix -root").replace("random", "one").replace("-1", "1")
    dot_file.write_text(original)
    run("install", "--select")
    edit(dot_file, f'"Lifesaver"\t{wrapper} --root', f"- {wrapper}   \\\n\t--root --speed 5")
    edit(dot_file, "\tmaze -root\t\\n\\\n", "")
    edit(dot_file, "selected:\t2", "selected:\t1")
    run("uninstall")
    assert dot_file.read_text() == "timeout:\t0:10:00\nmode:\tone\nselected:\t0\nprograms:\t\\\n\tqix -root\t\\n\\\n\n"


def test_a_second_install_does_not_forget_what_the_user_chose_in_between(dot_file):
    dot_file.write_text(LIST.format("qix -root"))
    run("install")
    edit(dot_file, "random", "blank")
    run("install", "--select")
    run("uninstall")
    assert dot_file.read_text() == LIST.format("qix -root").replace("random", "blank")


@pytest.mark.parametrize(
    "text",
    [
        "programs: maze \\\n -root \\\n\nlock: True\n",
        "programs: \\\r\n maze -root \\n\\\r\n\r\nlock: True\r\n",
        "programs: qix\n# programs: qix\n  Programs : maze -root\nlock: True",
        "lock: True\nprograms: maze -root \\n\\",
    ],
)
def test_the_list_is_read_as_xscreensaver_reads_it(text):
    from lifesaver.desktop.linux.starters import xscreensaver_file

    added = xscreensaver_file.with_entry(text, Path("/a b/lifesaver"))
    maze, ours = xscreensaver_file.entries(added)
    assert (maze.words, ours.program) == (("maze", "-root"), "/a b/lifesaver")
    removed = xscreensaver_file.without_entry(added, ours)
    assert [entry.words for entry in xscreensaver_file.entries(removed)] == [maze.words]
    assert xscreensaver_file.value_of(removed, "lock") == "True"


def test_a_file_that_the_user_changed_is_neither_replaced_nor_removed(home, capsys):
    run("install", "--watcher")
    autostart = home / ".config/autostart/lifesaver-watch.desktop"
    edit(autostart, " watch", " watch --preset calm")
    changed = autostart.read_text()
    for command in ["install", "--watcher"], ["uninstall"]:
        capsys.readouterr()
        run(*command)
        assert f"Kept {autostart}" in capsys.readouterr().out
        assert autostart.read_text() == changed
    assert files_in(home) == {".config/autostart/lifesaver-watch.desktop"}


@pytest.mark.parametrize("make", [lambda path: path.write_text("mine"), lambda path: path.symlink_to("x"), os.mkfifo])
def test_a_file_that_was_there_first_is_left_alone(home, make):
    launcher = home / LAUNCHER
    launcher.parent.mkdir(parents=True)
    make(launcher)
    before = launcher.lstat()
    run("install")
    run("uninstall")
    assert (launcher.lstat().st_ino, launcher.lstat().st_mtime_ns) == (before.st_ino, before.st_mtime_ns)
    assert files_in(home) == {LAUNCHER}


def test_a_record_without_digests_removes_just_the_unchanged_files(home):
    entry = (
        "[Desktop Entry]\nType=Application\nName=Lifesaver\nComment=Starts the screensaver when you are idle\n"
        'Exec="/home/a b/bin/lifesaver" watch\nIcon=/home/a b/lifesaver.png\nNoDisplay=true\n'
    )
    replaced = base64.b64encode(b"earlier").decode()
    cases = {"same": (entry, None), "changed": (entry + "Hidden=true\n", replaced), "replacing": (entry, replaced)}
    files = {}
    for folder, (content, earlier) in cases.items():
        path = home / folder / "lifesaver-watch.desktop"
        path.parent.mkdir()
        path.write_text(content)
        files[str(path)] = earlier
    user_record_path().parent.mkdir(parents=True)
    user_record_path().write_text(json.dumps({"format": 1, "files": files, "folders": [], "facts": {}}))
    run("uninstall")
    assert {name: (home / name).read_text() for name in files_in(home)} == {
        "changed/lifesaver-watch.desktop": entry + "Hidden=true\n",
        "changed/lifesaver-watch.desktop.old": "earlier",
        "replacing/lifesaver-watch.desktop": "earlier",
    }


@pytest.mark.parametrize("stored", ["", "[]", '{"files": []}', '{"files": {"a": null}}', '{"format": 9}'])
def test_a_damaged_record_is_named_and_nothing_is_removed(stored, capsys):
    user_record_path().parent.mkdir(parents=True)
    user_record_path().write_text(stored)
    assert main(["uninstall"]) == 1
    assert f"cannot read {user_record_path()}" in capsys.readouterr().err
    assert user_record_path().read_text() == stored


def test_the_tests_overlook_a_lifesaver_without_a_display(programs):
    programs.start(sys.executable, "-c", "import time; time.sleep(60)", "-m", "lifesaver")
    assert savers_on(Display(":9999", None)) == []
