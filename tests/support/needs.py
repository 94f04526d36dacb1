"""Skipping for want of a system package, which CI turns into a failure."""

import ctypes.util
import os
import shutil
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


def public_patterns():
    """Other people's pattern files, which are not part of the project."""
    folder = Path(os.environ.get("LIFESAVER_CORPUS", Path(__file__).parents[3] / "shared" / "patterns"))
    if not (folder / "corpus.zip").exists():
        pytest.skip("needs the public pattern corpus; LIFESAVER_CORPUS names its folder")
    return folder
