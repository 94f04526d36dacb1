"""All that the releases offered and stored still works. Only the command line is used."""

import hashlib
import json
import shutil
import sys
from pathlib import Path

import pytest

from lifesaver.cli import main
from tests.release.results import cells_digest, flags_in, ini_values, is_picture, table_digests
from tests.support import programs

HERE = Path(__file__).parent
RELEASES = {folder: json.loads((folder / "answers.json").read_text("utf-8")) for folder in sorted(HERE.glob("0.*"))}
OF_FILES = ("evolve", "cells after 50", "cells as stored")
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="the install was made on Linux")


every_release = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
from_second_release = pytest.mark.parametrize("release", list(RELEASES)[1:], ids=lambda folder: folder.name)


def recorded(part):
    """A test for each answer in that part, as `name` and `answer`. One that an earlier release gave is left out."""
    cases = {}
    for release, answers in RELEASES.items():
        items = answers.get(part, {})
        for name, answer in items.items() if isinstance(items, dict) else enumerate(items):
            case = pytest.param(release, name, answer, id=f"{release.name} {name}")
            cases.setdefault((name, repr(answer), release if part in OF_FILES else None), case)
    return pytest.mark.parametrize(("release", "name", "answer"), list(cases.values()))


@pytest.fixture
def lifesaver(release, capsys, tmp_path, monkeypatch):
    """The command runs in a copy of the release's files, and must succeed without a warning."""
    shutil.copytree(release, tmp_path, dirs_exist_ok=True, ignore=shutil.ignore_patterns("home", "system"))
    monkeypatch.chdir(tmp_path)

    def run(*arguments, may_fail=False):
        try:
            status = main(list(map(str, arguments)))
        except SystemExit as ending:
            status = ending.code
        output, errors = capsys.readouterr()
        assert may_fail or (status, errors) == (0, "")
        return output

    return run


def shown(lifesaver, *arguments):
    return ini_values(lifesaver("settings", "--show", *arguments))


@recorded("flags")
def test_every_command_has_its_flags(lifesaver, name, answer):
    assert set(answer) <= flags_in(lifesaver(*name.split(), "--help"))


@from_second_release
def test_the_slash_flags_are_understood(lifesaver):
    assert lifesaver("/a") == lifesaver("-A") == ""
    assert lifesaver("/c", "--show") == lifesaver("/C:1234", "--show") == lifesaver("settings", "--show")
    assert lifesaver("/s", "--version") == lifesaver("/p", "1234", "--version") == lifesaver("--version")


@every_release
def test_every_setting_keeps_its_value(lifesaver, release):
    stored, flags = ini_values((release / "every-setting.ini").read_text("utf-8")), RELEASES[release]["every setting"]
    assert len(stored) == len(flags)
    for now in shown(lifesaver, "--config", "every-setting.ini"), shown(lifesaver, *flags):
        assert {name: now[name] for name in stored} == stored


@every_release
@pytest.mark.parametrize("ini", ["every-setting.ini", "default.ini"])
def test_an_ini_draws_and_is_left_as_it_was(lifesaver, release, tmp_path, ini):
    lifesaver("render", "--config", ini, "--seed", 1, "--seconds", 1, "--size", "320x200", "--output", "a.png")
    assert is_picture(tmp_path / "a.png")
    assert (tmp_path / ini).read_bytes() == (release / ini).read_bytes()


@recorded("choices")
def test_every_choice_is_still_offered(lifesaver, name, answer):
    setting = name.removeprefix("--").replace("-", "_")
    assert [shown(lifesaver, name, value)[setting] for value in answer] == answer


@recorded("presets")
def test_every_preset_draws_with_its_rule(lifesaver, tmp_path, name, answer):
    assert shown(lifesaver, "--preset", name)["rule"] == answer
    lifesaver("render", "--preset", name, "--seed", 1, "--seconds", 1, "--size", "320x200", "--output", "a.png")
    assert is_picture(tmp_path / "a.png")


@recorded("evolve")
def test_evolve_answers_the_same(lifesaver, monkeypatch, name, answer):
    monkeypatch.chdir("patterns")
    files = dict.fromkeys(expected["file"].partition("/")[0] for expected in answer)
    lines = lifesaver("evolve", *files, "--json", *name.split(), may_fail=True)
    reports = {report["file"]: report for report in map(json.loads, lines.splitlines())}
    for expected in answer:
        assert {fact: reports[expected["file"]].get(fact) for fact in expected} == expected


@recorded("cells after 50")
def test_a_saved_pattern_becomes_the_same_cells_and_keeps_its_words(lifesaver, tmp_path, name, answer):
    lifesaver("evolve", f"patterns/{name}", "--generations", 50, "--output", "later.rle")
    assert cells_digest(tmp_path / "later.rle") == answer
    assert {"#N Acorn", "#O Charles Corderman", "#C Seven cells."} <= {*Path("later.rle").read_text().splitlines()}


@recorded("cells as stored")
def test_a_saved_pattern_opens_with_every_state(lifesaver, tmp_path, name, answer):
    lifesaver(
        "evolve", f"patterns/{name}", "--generations", 0, "--output", "same.rle", may_fail=True
    )  # Gray cells warn.
    assert cells_digest(tmp_path / "same.rle") == answer


@recorded("ecosystem runs")
def test_an_ecosystem_runs_the_same(lifesaver, tmp_path, name, answer):
    line = lifesaver("ecosystem", "run", *answer["arguments"], "--generations", 15, "--output", "results")
    assert line == f"results: {answer['says']}"
    assert table_digests(tmp_path / "results") == answer["tables"]
    assert is_picture(tmp_path / "results/Final.png")


@from_second_release
def test_the_show_goes_on_from_its_history(lifesaver, release, monkeypatch):
    before = json.loads((release / "shown.json").read_bytes())
    monkeypatch.setattr("lifesaver.system.places.show_history", lambda: Path("shown.json"))
    lifesaver("render", "--scenes", "rules", "--seconds", 1, "--size", "320x200", "--output", "a.png")
    after = json.loads(Path("shown.json").read_bytes())
    assert len(after["rules"]) > len(before["rules"]) > 0
    assert {group: after[group][: len(names)] for group, names in before.items()} == before


def files_in(folder):
    """The cache and the log are not the install's."""
    names = {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}
    return {name for name in names if not name.startswith((".cache/", ".local/state/"))}


def renew_digests(record, root=""):
    """The release took them of files that held its own paths, where the fixtures have placeholders."""
    stored = json.loads(record.read_bytes())
    for name, digests in stored.get("digests", {}).items():
        digests[:] = [hashlib.sha256(Path(f"{root}{name}").read_bytes()).hexdigest()]
    record.write_text(json.dumps(stored))


@pytest.fixture
def installed_home(release, home, monkeypatch, kernel_cache):
    shutil.copytree(kernel_cache, home / ".cache")
    monkeypatch.delenv("XDG_CACHE_HOME")
    monkeypatch.setenv("XDG_CURRENT_DESKTOP", "GNOME")
    shutil.copytree(release / "home", home, dirs_exist_ok=True)
    for name in files_in(home):
        (home / name).write_bytes((home / name).read_bytes().replace(b"@HOME@", bytes(home)))
    record = home / ".local/share/lifesaver/installed.json"
    digest = hashlib.sha256((home / ".xscreensaver").read_bytes()).hexdigest()
    record.write_text(record.read_text().replace("@DIGEST@", digest))
    renew_digests(record)
    return home


def succeed(*arguments):
    done = programs.lifesaver(*arguments)
    assert (done.returncode, done.stderr) == (0, "")
    assert "Kept /" not in done.stdout


@on_linux
@every_release
@pytest.mark.parametrize("upgrade", [False, True], ids=["as it was", "upgraded"])
def test_a_users_install_is_undone(installed_home, upgrade):
    if upgrade:
        succeed("install", "--watcher")
        assert sys.executable in (installed_home / ".local/share/lifesaver/bin/lifesaver").read_text()
    succeed("uninstall")
    assert files_in(installed_home) == {".xscreensaver"}
    assert (installed_home / ".xscreensaver").read_text() == "mode: random\nprograms: \\\n  maze -root \\n\n"


@on_linux
@every_release
def test_an_install_for_all_users_is_undone(release, tmp_path, monkeypatch):
    shutil.copytree(release / "system", tmp_path / "root")
    renew_digests(tmp_path / "root/usr/share/lifesaver/installed.json", tmp_path / "root")
    monkeypatch.setenv("DESTDIR", str(tmp_path / "root"))
    assert len(files_in(tmp_path / "root")) > 5
    succeed("uninstall", "--system")
    assert files_in(tmp_path / "root") == set()


@from_second_release
@pytest.mark.parametrize(("flag", "name"), [("--config", "dialog.ini"), ("--preset", "Own look.ini")])
def test_what_the_dialog_saved_keeps_every_value(lifesaver, release, flag, name):
    path = release / name
    stored, now = ini_values(path.read_text("utf-8")), shown(lifesaver, flag, path)
    assert (stored["form"], stored["glow"], stored["camera"]) == ("solid", "0", "still")
    assert {name: now[name] for name in stored} == stored


@every_release
def test_results_of_a_release_are_replaced_by_force(lifesaver, tmp_path):
    lifesaver("ecosystem", "run", "Spirals", "--generations", 1, "--output", "pond", "--force")
    assert "Frog" not in (tmp_path / "pond/Species.csv").read_text("utf-8-sig")
