"""All that release 0.1.0 offered and stored still works. Only the command line is used."""

import hashlib
import json
import shutil
import sys
from pathlib import Path

import pytest

from lifesaver.cli import main
from tests.release.results import cells_digest, flags_in, ini_values, is_picture, table_digests
from tests.support import programs

FIXTURES = Path(__file__).with_name("0.1.0")
ANSWERS = json.loads((FIXTURES / "answers.json").read_text("utf-8"))
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="the install was made on Linux")


@pytest.fixture
def lifesaver(capsys, tmp_path, monkeypatch):
    """It runs in a copy of the fixtures, and must succeed without a warning."""
    shutil.copytree(FIXTURES, tmp_path, dirs_exist_ok=True, ignore=shutil.ignore_patterns("home", "system"))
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


@pytest.mark.parametrize(("command", "flags"), ANSWERS["flags"].items(), ids=list(ANSWERS["flags"]))
def test_every_command_has_its_flags(lifesaver, command, flags):
    assert set(flags) <= flags_in(lifesaver(*command.split(), "--help"))


def test_the_slash_flags_are_understood(lifesaver):
    assert lifesaver("/a") == lifesaver("-A") == ""
    assert lifesaver("/c", "--show") == lifesaver("/C:1234", "--show") == lifesaver("settings", "--show")
    assert lifesaver("/s", "--version") == lifesaver("/p", "1234", "--version") == lifesaver("--version")


@pytest.mark.parametrize(
    "arguments", [["--config", "every-setting.ini"], ANSWERS["every setting"]], ids=["INI", "flags"]
)
def test_every_setting_keeps_its_value(lifesaver, arguments):
    stored = ini_values((FIXTURES / "every-setting.ini").read_text("utf-8"))
    now = shown(lifesaver, *arguments)
    assert len(stored) == len(ANSWERS["every setting"])
    assert {name: now[name] for name in stored} == stored


@pytest.mark.parametrize("ini", ["every-setting.ini", "default.ini"])
def test_an_ini_draws_and_is_left_as_it_was(lifesaver, tmp_path, ini):
    lifesaver("render", "--config", ini, "--seed", 1, "--seconds", 1, "--size", "320x200", "--output", "a.png")
    assert is_picture(tmp_path / "a.png")
    assert (tmp_path / ini).read_bytes() == (FIXTURES / ini).read_bytes()


@pytest.mark.parametrize("flag", ANSWERS["choices"])
def test_every_choice_is_still_offered(lifesaver, flag):
    name = flag.removeprefix("--").replace("-", "_")
    assert [shown(lifesaver, flag, value)[name] for value in ANSWERS["choices"][flag]] == ANSWERS["choices"][flag]


@pytest.mark.parametrize(("preset", "rule"), ANSWERS["presets"].items())
def test_every_preset_draws_with_its_rule(lifesaver, tmp_path, preset, rule):
    assert shown(lifesaver, "--preset", preset)["rule"] == rule
    lifesaver("render", "--preset", preset, "--seed", 1, "--seconds", 1, "--size", "320x200", "--output", "a.png")
    assert is_picture(tmp_path / "a.png")


@pytest.mark.parametrize("flags", ANSWERS["evolve"])
def test_evolve_answers_the_same(lifesaver, monkeypatch, flags):
    monkeypatch.chdir("patterns")
    lines = lifesaver("evolve", *ANSWERS["cells after 50"], "several.zip", "--json", *flags.split(), may_fail=True)
    reports = {report["file"]: report for report in map(json.loads, lines.splitlines())}
    for expected in ANSWERS["evolve"][flags]:
        assert {name: reports[expected["file"]].get(name) for name in expected} == expected


@pytest.mark.parametrize(("name", "digest"), ANSWERS["cells after 50"].items(), ids=list(ANSWERS["cells after 50"]))
def test_a_saved_pattern_becomes_the_same_cells_and_keeps_its_words(lifesaver, tmp_path, name, digest):
    lifesaver("evolve", f"patterns/{name}", "--generations", 50, "--output", "later.rle")
    assert cells_digest(tmp_path / "later.rle") == digest
    assert {"#N Acorn", "#O Charles Corderman", "#C Seven cells."} <= {*Path("later.rle").read_text().splitlines()}


@pytest.mark.parametrize("run", ANSWERS["ecosystem runs"], ids=lambda run: " ".join(run["arguments"]))
def test_an_ecosystem_runs_the_same(lifesaver, tmp_path, run):
    line = lifesaver("ecosystem", "run", *run["arguments"], "--generations", 15, "--output", "results")
    assert line == f"results: {run['says']}"
    assert table_digests(tmp_path / "results") == run["tables"]
    assert is_picture(tmp_path / "results/Final.png")


def files_in(folder):
    """The cache and the log are not the install's."""
    names = {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}
    return {name for name in names if not name.startswith((".cache/", ".local/state/"))}


@pytest.fixture
def installed_home(home, monkeypatch, kernel_cache):
    shutil.copytree(kernel_cache, home / ".cache")
    monkeypatch.delenv("XDG_CACHE_HOME")
    monkeypatch.setenv("XDG_CURRENT_DESKTOP", "GNOME")
    shutil.copytree(FIXTURES / "home", home, dirs_exist_ok=True)
    for name in files_in(home):
        (home / name).write_bytes((home / name).read_bytes().replace(b"@HOME@", bytes(home)))
    record = home / ".local/share/lifesaver/installed.json"
    digest = hashlib.sha256((home / ".xscreensaver").read_bytes()).hexdigest()
    record.write_text(record.read_text().replace("@DIGEST@", digest))
    return home


def succeed(*arguments):
    done = programs.lifesaver(*arguments)
    assert (done.returncode, done.stderr) == (0, "")
    assert "Kept /" not in done.stdout


@on_linux
@pytest.mark.parametrize("upgrade", [False, True], ids=["as it was", "upgraded"])
def test_a_users_install_is_undone(installed_home, upgrade):
    if upgrade:
        succeed("install", "--watcher")
        assert sys.executable in (installed_home / ".local/share/lifesaver/bin/lifesaver").read_text()
    succeed("uninstall")
    assert files_in(installed_home) == {".xscreensaver"}
    assert (installed_home / ".xscreensaver").read_text() == "mode: random\nprograms: \\\n  maze -root \\n\n"


@on_linux
def test_an_install_for_all_users_is_undone(tmp_path, monkeypatch):
    shutil.copytree(FIXTURES / "system", tmp_path / "root")
    monkeypatch.setenv("DESTDIR", str(tmp_path / "root"))
    assert len(files_in(tmp_path / "root")) > 5
    succeed("uninstall", "--system")
    assert files_in(tmp_path / "root") == set()


@pytest.mark.parametrize(("flag", "name"), [("--config", "dialog.ini"), ("--preset", "Own look.ini")])
def test_what_the_second_release_saved_keeps_every_value(lifesaver, flag, name):
    path = FIXTURES.with_name("7fc102e") / name
    stored, now = ini_values(path.read_text("utf-8")), shown(lifesaver, flag, path)
    assert (stored["form"], stored["glow"], stored["camera"]) == ("solid", "0", "still")
    assert {name: now[name] for name in stored} == stored


def test_results_of_a_release_are_replaced_by_force(lifesaver, tmp_path):
    lifesaver("ecosystem", "run", "Spirals", "--generations", 1, "--output", "pond", "--force")
    assert "Frog" not in (tmp_path / "pond/Species.csv").read_text("utf-8-sig")
