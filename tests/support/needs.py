"""Skipping for want of a system package, which CI turns into a failure."""

import ctypes.util
import os
import shutil
import subprocess
import tempfile
from functools import cache
from pathlib import Path

import pytest


def lacking(package):
    if os.environ.get("LIFESAVER_REQUIRE_PACKAGES"):
        pytest.fail(f"the system package {package} is missing")
    pytest.skip(f"needs the system package {package}")


def need(program, package):
    """The path of a program, or of a file if `program` is a path."""
    found = shutil.which(program) or (program if "/" in program and Path(program).exists() else None)
    return found or lacking(package)


def need_library(name, package):
    return ctypes.util.find_library(name) or lacking(package)


def need_tk():
    try:
        import tkinter  # noqa: F401
    except ImportError:
        lacking("python3-tk")


def need_mesa():
    """Its software driver, which the library alone does not bring."""
    need_library("GL", "libgl1")
    if not any(Path("/usr").glob("lib*/dri/swrast_dri.so")) and not any(Path("/usr/lib").glob("*/dri/swrast_dri.so")):
        lacking("libgl1-mesa-dri")


@cache
def _can_mount():
    with tempfile.TemporaryDirectory() as folder:
        overlay = "mount", "-t", "overlay", "overlay", "-o", f"lowerdir={folder}:/usr/share", "/usr/share"
        return subprocess.run(["unshare", "-m", *overlay], capture_output=True).returncode == 0


def need_mounts():
    """Root may not mount in a container, unless that is a privileged one."""
    for program, package in ("unshare", "util-linux"), ("setpriv", "util-linux"), ("mount", "mount"):
        need(program, package)
    if not _can_mount():
        give_up = pytest.fail if os.environ.get("LIFESAVER_REQUIRE_PACKAGES") else pytest.skip
        give_up("needs root with the right to make private mounts")


def public_patterns():
    """Other people's pattern files, which are not part of the project."""
    folder = Path(os.environ.get("LIFESAVER_CORPUS", Path(__file__).parents[3] / "shared" / "patterns"))
    if not (folder / "corpus.zip").exists():
        pytest.skip("needs the public pattern corpus; LIFESAVER_CORPUS names its folder")
    return folder
