"""The oldest and the newest Python that each system is promised have a wheel for every pin."""

import runpy
import shutil
import subprocess
import sys

import pytest

from tests.support.bundles import ROOT
from tests.wheel.test_installed import PIP_ENVIRONMENT

PYTHONS = runpy.run_path(ROOT / "packaging/common/pythons.py")


def wheel_tags(system):
    major, minor = PYTHONS["SYSTEMS"][system]
    name, machine = system.split("-")
    if name == "linux":
        return [f"manylinux2014_{machine}", *(f"manylinux_{major}_{each}_{machine}" for each in range(minor + 1))]
    return [f"macosx_{major}_{minor}_{machine}" if name == "macos" else f"{name}_{machine}"]


@pytest.mark.parametrize("system", PYTHONS["SYSTEMS"])
@pytest.mark.parametrize("end", [min, max])
def test_every_pin_has_a_wheel(system, end, tmp_path):
    python, refusal = PYTHONS["Python"], PYTHONS["refusal"]
    minor = end(each for each in range(30) if not refusal(python((3, each), system, PYTHONS["SYSTEMS"][system])))
    pins = ROOT / ("packaging/macos/constraints-x86_64.txt" if system == "macos-x86_64" else "constraints.txt")
    left_out = ("#", "moderngl", "glcontext") if system == "linux-aarch64" else "#"
    wanted = [pin for pin in pins.read_text().splitlines() if not pin.startswith(left_out)]
    command = [sys.executable, "-m", "pip", "download", "--dest", tmp_path, "--quiet", "--no-deps"]
    command += ["--only-binary=:all:", f"--python-version=3.{minor}"]
    command += [f"--platform={tag}" for tag in wheel_tags(system)]
    done = subprocess.run([*command, *wanted], env=PIP_ENVIRONMENT, capture_output=True, text=True, timeout=900)
    shutil.rmtree(tmp_path)
    assert done.returncode == 0, done.stderr
