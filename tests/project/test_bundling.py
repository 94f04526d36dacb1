"""The parts that the builds for all systems share."""

import importlib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

ROOT = Path(__file__).parents[2]


@pytest.fixture
def common(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "packaging/common")
    return importlib.import_module


def allows(requirements, name, version):
    ours = [requirement for requirement in map(Requirement, requirements) if requirement.name == name]
    return bool(ours) and all(version in requirement.specifier for requirement in ours)


@pytest.mark.parametrize(
    ("name", "last", "next"),
    [("numba", "0.62.1", "0.63.0"), ("llvmlite", "0.45.1", "0.46.0"), ("moderngl", "5.12", "5.13")],
)
def test_only_intel_macs_stop_at_their_last_wheels(common, name, last, next):
    dependencies_on = common("dependencies").dependencies_on
    intel = dependencies_on("darwin", "x86_64", "3.12.0")
    assert allows(intel, name, last)
    assert not allows(intel, name, next)
    for system, machine in ("darwin", "arm64"), ("win32", "AMD64"), ("linux", "x86_64"):
        assert allows(dependencies_on(system, machine, "3.12.0"), name, next)


@pytest.mark.parametrize(
    ("system", "machine", "pins"),
    [
        ("darwin", "x86_64", "packaging/macos/constraints-x86_64.txt"),
        ("darwin", "arm64", "constraints.txt"),
        ("win32", "AMD64", "constraints.txt"),
    ],
)
def test_each_dependency_of_a_bundle_has_a_pin_that_fits(common, system, machine, pins):
    versions = dict(pin.replace("_", "-").split("==") for pin in common("conda_packages").pins_in(ROOT / pins))
    requirements = common("dependencies").dependencies_on(system, machine, "3.12.0")
    for requirement in map(Requirement, requirements):
        assert versions[requirement.name] in requirement.specifier


def test_a_library_with_no_known_license_stops_the_build(common, tmp_path):
    (tmp_path / "libnovel-3.dll").touch()
    with pytest.raises(SystemExit, match="libnovel"):
        list(common("licenses").of_pygame_libraries(tmp_path))


def test_a_package_with_no_license_text_stops_the_build(common, tmp_path):
    licenses = common("licenses")
    with pytest.raises(SystemExit, match="bare came with no license"):
        licenses.write(tmp_path, [licenses.of_conda_package("bare", "1", tmp_path)])
