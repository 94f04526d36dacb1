"""Lifesaver as pip installs it, in a new environment, and run far from the checkout."""

import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

import pytest
from PIL import Image

from lifesaver.settings.schema import SCHEMA
from lifesaver.system import places
from tests.support.bundles import ROOT, missing_from
from tests.support.programs import wait_for

PIP_ENVIRONMENT = dict(os.environ)  # From before the home is moved: pip and git keep their settings there.


def pip(python, *arguments):
    command = [sys.executable, "-m", "pip", "--python", python, "--quiet", "--disable-pip-version-check", *arguments]
    subprocess.run(command, env=PIP_ENVIRONMENT, cwd=Path(python).parent, check=True, timeout=900)


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    folder = tmp_path_factory.mktemp("environment")
    venv.create(folder, symlinks=True)
    yield folder / "bin/python"
    shutil.rmtree(folder)


@pytest.fixture(scope="module", params=["wheel", "git"])
def program(request, python, tmp_path_factory):
    """The git URL gives the last commit, and the wheel the working tree."""
    source = f"git+{ROOT.as_uri()}"
    if request.param == "wheel":
        folder = tmp_path_factory.mktemp("wheel")
        pip(python, "wheel", "--no-deps", "--wheel-dir", folder, ROOT)
        [source] = folder.iterdir()
    pip(python, "install", "--constraint", ROOT / "constraints.txt", source)
    yield python.with_name("lifesaver")
    pip(python, "uninstall", "--yes", "lifesaver")


@pytest.fixture(autouse=True)
def far_from_the_checkout(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONPATH", raising=False)


def run(*command):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, timeout=600)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def test_it_holds_every_module_and_data_file(python, program):
    package = Path(run(python, "-c", "import lifesaver; print(*lifesaver.__path__)").strip())
    assert package.is_relative_to(python.parents[1])
    assert missing_from(package) == []


@pytest.mark.parametrize("renderer", ["software", "gpu"])
def test_the_saver_runs_and_ends_on_a_key(program, display, programs, renderer):
    saver = programs.start(program, "--renderer", renderer)
    display.wait_for_life()
    display.xdotool("key", "a")
    assert (saver.wait(30), saver.output()) == (0, "")


def test_a_first_start_draws_and_compiles_its_kernels(program, display, programs, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    saver = programs.start(program)
    display.wait_for_life()
    wait_for(lambda: list(places.kernel_cache().glob("*.bin")), "the first kernel", 180)
    assert (saver.poll(), saver.output()) == (None, "")


def test_every_scene_draws(program):
    for scene in SCHEMA["scenes"].kind.options:
        options = "--size", "320x200", "--seconds", 2, "--seed", 1, "--picture-folder", ROOT / "docs/images"
        run(program, "render", "--output", "a.png", *options, "--scenes", scene)
        assert Image.open("a.png").getcolors(2) is None, scene


def test_the_presets_are_found(program):
    assert "ending = standstill" in run(program, "settings", "--show", "--preset", "classic").splitlines()


@pytest.mark.parametrize(("command", "title"), [("settings", "Lifesaver Settings"), ("edit", '[^"]*Lifesaver Editor')])
def test_its_windows_open(program, display, programs, command, title):
    process = programs.start(program, command)
    display.window(title)
    assert process.output() == ""


def test_it_installs_a_launcher_that_runs(program, tmp_path, monkeypatch):
    monkeypatch.setenv("DESTDIR", str(tmp_path))
    run(program, "install", "--system")
    assert run(tmp_path / "usr/libexec/xscreensaver/lifesaver", "--version") == run(program, "--version")


def test_pip_refuses_a_system_without_wheels_before_it_fetches_them(python):
    environment = PIP_ENVIRONMENT | {"_PYTHON_HOST_PLATFORM": "win-arm64"}
    command = [sys.executable, "-m", "pip", "--python", python, "install", "--dry-run", ROOT]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=300)
    assert (done.returncode, "for x64" in done.stderr, "numba" in done.stdout) == (1, True, False)
