"""Each Python installs Lifesaver, or is told at once which ones do."""

import runpy
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path
from types import SimpleNamespace

import pytest
from packaging.specifiers import SpecifierSet

ROOT = Path(__file__).parents[2]
pythons = SimpleNamespace(**runpy.run_path(ROOT / "packaging/common/pythons.py"))
RECENT = (99, 0)


@pytest.mark.parametrize(
    ("python", "advice"),
    [
        (((3, 10), "linux-x86_64", RECENT), "3.11 to 3.14"),
        (((3, 15), "win-amd64", RECENT), "3.11 to 3.14"),
        (((3, 14), "macos-x86_64", RECENT), "3.11 to 3.13"),
        (((3, 13), "win-arm64", RECENT), "3.11 to 3.14 for x64"),
        (((3, 13), "win32", RECENT), "for x64"),
        (((3, 13), "linux-armv7l", RECENT), "x86-64 or arm64"),
        (((3, 13), "linux-x86_64", (0, 0)), "glibc 2.28"),
        (((3, 13), "macos-arm64", (11, 7)), "macOS 12.0"),
        (((3, 14), "linux-x86_64", RECENT, False), "free-threaded"),
    ],
)
def test_a_python_without_wheels_is_told_which_ones_work(python, advice):
    assert advice in pythons.refusal(pythons.Python(*python))


def test_the_metadata_and_the_readme_name_the_same_versions():
    allowed = SpecifierSet(tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["requires-python"])
    working = [minor for minor in range(30) if not pythons.refusal(pythons.Python((3, minor), "win-amd64", RECENT))]
    assert working == [minor for minor in range(30) if f"3.{minor}.1" in allowed]
    assert f"Python 3.{working[0]} to 3.{working[-1]}" in (ROOT / "README.md").read_text("utf-8")


def test_run_py_refuses_before_it_makes_anything(tmp_path):
    shutil.copytree(ROOT / "packaging", tmp_path / "packaging")
    for name in "run.py", "pyproject.toml", "constraints.txt":
        shutil.copy(ROOT / name, tmp_path)
    newer = "import runpy, sys; sys.version_info = (3, 15, 0); runpy.run_path('run.py', run_name='__main__')"
    done = subprocess.run([sys.executable, "-c", newer], cwd=tmp_path, capture_output=True, text=True, timeout=60)
    assert (done.returncode, "this is Python 3.15" in done.stderr) == (1, True)
    assert not (tmp_path / ".venv").exists()
