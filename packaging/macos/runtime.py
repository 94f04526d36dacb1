"""A Python for macOS that runs from any folder: conda-forge's interpreter and Tk, and wheels from PyPI."""

import json
import os
import re
import shutil
import sys
import tempfile
import tomllib
from pathlib import Path

from lifesaver.desktop.macos.bundles import OLDEST_MACOS
from lifesaver.desktop.macos.tools import run_tool
from lifesaver.errors import LifesaverError

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
PYTHON = "3.12"
CONDA_PLATFORMS = {"arm64": "osx-arm64", "x86_64": "osx-64"}
WHEEL_PINS = {"arm64": ROOT / "constraints.txt", "x86_64": HERE / "constraints-x86_64.txt"}

# What to take from each conda package. OpenSSL, SQLite, ncurses and readline are left out: nothing uses them.
TAKEN = {
    "python": ["bin/python3", f"lib/python{PYTHON}"],
    "tk": ["lib/libtcl8.6.dylib", "lib/libtk8.6.dylib", "lib/tcl8", "lib/tcl8.6", "lib/tk8.6"],
    "bzip2": ["lib/libbz2.dylib"],
    "libexpat": ["lib/libexpat.1.dylib"],
    "libffi": ["lib/libffi.8.dylib"],
    "liblzma": ["lib/liblzma.5.dylib"],
    "libzlib": ["lib/libz.1.dylib"],
}
UNUSED_IN_INTERPRETER = shutil.ignore_patterns(
    "__pycache__", "config-3*", "demos", "ensurepip", "idlelib", "lib2to3", "test", "turtledemo",
    "_curses*.so", "_hashlib.*.so", "_sqlite3.*.so", "_ssl.*.so", "_test*.so", "readline.*.so",
)  # fmt: skip
UNUSED_IN_WHEELS = (
    "bin", "*.dist-info/direct_url.json", "numba/tests", "numba/cuda/tests", "numpy/**/tests",
    "pygame/docs", "pygame/examples", "pygame/tests",
    "numba/np/ufunc/omppool.*", "numba/np/ufunc/tbbpool.*",  # They need libraries that no wheel holds.
)  # fmt: skip
LICENSE_NAME = re.compile(r"licen[cs]e|copying|notice|^l?gpl", re.IGNORECASE)


def add_interpreter(architecture: str, python: Path, licenses: Path) -> None:
    for name, package in _conda_packages(architecture).items():
        for part in TAKEN[name]:
            (python / part).parent.mkdir(parents=True, exist_ok=True)
            if (package / part).is_dir():
                shutil.copytree(package / part, python / part, ignore=UNUSED_IN_INTERPRETER)
            else:
                shutil.copy(package / part, python / part)
        shutil.copytree(package / "info/licenses", licenses / name)


def _conda_packages(architecture: str) -> dict[str, Path]:
    """Their folders in micromamba's cache. The copies in an environment are patched, which breaks signatures."""
    if not shutil.which("micromamba"):
        raise LifesaverError("--bundle-python needs micromamba; install it, on a Mac with `brew install micromamba`")
    with tempfile.TemporaryDirectory() as scratch:
        environment = Path(scratch, "environment")
        run_tool(
            "micromamba", "create", "--yes", "--quiet", "--prefix", environment, "--root-prefix", ROOT / "build/conda",
            "--platform", CONDA_PLATFORMS[architecture], "--override-channels", "--channel", "conda-forge",
            "--no-deps", "--file", HERE / "constraints-conda.txt",
            environment={**os.environ, "CONDA_OVERRIDE_OSX": OLDEST_MACOS},
        )  # fmt: skip
        records = [json.loads(path.read_bytes()) for path in environment.glob("conda-meta/*.json")]
        run_tool("micromamba", "env", "remove", "--yes", "--quiet", "--prefix", environment)  # It keeps a list of them.
    folders = {record["name"]: Path(record["extracted_package_dir"]) for record in records}
    return {name: folders[name] for name in TAKEN}


def add_libraries(architecture: str, python: Path, licenses: Path) -> None:
    site = python / f"lib/python{PYTHON}/site-packages"
    pip = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
    install: list[str | Path] = [
        *pip, "install", "--target", site, "--no-compile", "--only-binary=:all:", "--python-version", PYTHON,
        "--platform", f"macosx_{OLDEST_MACOS.replace('.', '_')}_{architecture}",
    ]  # fmt: skip
    run_tool(*install, "--constraint", WHEEL_PINS[architecture], *_requirements())
    with tempfile.TemporaryDirectory() as wheels:
        run_tool(*pip, "wheel", "--no-deps", "--wheel-dir", wheels, ROOT)
        run_tool(*install, "--no-deps", *Path(wheels).glob("*.whl"))
    _copy_licenses(site, licenses)
    for unused in [path for pattern in UNUSED_IN_WHEELS for path in site.glob(pattern)]:
        if unused.is_dir():
            shutil.rmtree(unused)
        else:
            unused.unlink(missing_ok=True)


def _requirements() -> list[str]:
    """pip would judge their markers by the system that it runs on."""
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    parts = (requirement.partition(";") for requirement in listed)
    return [name for name, _, marker in parts if not re.search(r"== '(linux|win32)'|!= 'darwin'", marker)]


def _copy_licenses(site: Path, licenses: Path) -> None:
    for record in site.glob("*.dist-info/RECORD"):
        files = [Path(line.split(",")[0]) for line in record.read_text("utf-8").splitlines()]
        texts = [file for file in files if LICENSE_NAME.search(file.name) and file.suffix not in (".py", ".html")]
        for file in texts or [Path(record.parent.name, "METADATA")]:
            copy = licenses / record.parent.name.split("-")[0] / Path(*file.parts[1:])
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(site / file, copy)
