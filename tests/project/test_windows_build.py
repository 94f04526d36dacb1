"""What can be checked of the Windows build and programs without Wine; tests/windows has the rest."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from lifesaver import cli
from lifesaver.cli import scr
from lifesaver.desktop import windows
from lifesaver.errors import LifesaverError
from lifesaver.system import places

SCRIPTS = Path(__file__).parents[2] / "packaging" / "windows"
WITH_COMMON = os.environ | {"PYTHONPATH": str(SCRIPTS.with_name("common"))}


def python(*arguments, **options):
    return subprocess.run([sys.executable, *arguments], cwd=SCRIPTS, capture_output=True, text=True, **options)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows needs other packages")
def test_the_build_names_missing_packages(tmp_path):
    done = python("build.py", env=os.environ | {"PATH": str(tmp_path)})
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert all(package in done.stderr for package in ("micromamba", "nsis", "wine"))


def test_the_uninstaller_names_each_file_and_then_its_folder(tmp_path):
    (tmp_path / "lib").mkdir()
    (tmp_path / "lib" / "$1 é.dll").touch()
    script = "import installer, pathlib, sys; print(installer.removal_script(pathlib.Path(sys.argv[1])), end='')"
    assert python("-c", script, tmp_path).stdout == 'Delete "$INSTDIR\\lib\\$$1 é.dll"\nRMDir "$INSTDIR\\lib"\n'


def test_the_wheels_are_those_for_windows():
    wanted = python("-c", "import inputs; print(*inputs.requirements())", env=WITH_COMMON).stdout
    assert all(name in wanted for name in ("numba", "pefile", "moderngl", "python-bidi"))
    assert "jeepney" not in wanted


@pytest.mark.parametrize(("given", "meant"), [([], ["/c"]), (["/S"], ["/S"])])
def test_a_scr_with_no_arguments_opens_the_settings(monkeypatch, given, meant):
    monkeypatch.setattr(sys, "argv", ["Lifesaver.scr", *given])
    monkeypatch.setattr(cli, "main", lambda words: words)
    assert scr.main() == meant


def test_a_scr_logs_a_failed_import(monkeypatch):
    monkeypatch.setitem(sys.modules, "lifesaver.cli.dispatch", None)
    assert scr.main() == 1
    assert "install Lifesaver again" in places.log_file().read_text()


def test_windows_needs_no_watcher():
    with pytest.raises(LifesaverError, match="needs no watcher"):
        windows.watch(None)
