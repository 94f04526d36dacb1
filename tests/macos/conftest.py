import os
import shutil
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import pytest

from lifesaver.desktop.macos import bundles
from tests.macos import gnustep
from tests.support.programs import wait_for
from tests.support.x11 import xvfb

ROOT = Path(__file__).parents[2]
BUILD_ENVIRONMENT = dict(os.environ)  # From before the home is moved: pip and micromamba keep their settings there.


@pytest.fixture(scope="session")
def host_binary(tmp_path_factory):
    binary = tmp_path_factory.mktemp("host") / "host"
    gnustep.compile_host(binary)
    return binary


@pytest.fixture(scope="session")
def built_saver(tmp_path_factory, kernel_cache):
    saver = tmp_path_factory.mktemp("gnustep") / bundles.SAVER
    bundles.make_saver(saver, gnustep.compile_view, sys.executable)
    return saver


@pytest.fixture
def saver(built_saver, home):
    return shutil.copytree(built_saver, home / "Library/Screen Savers" / bundles.SAVER)


@pytest.fixture
def screen(monkeypatch):
    with xvfb("1920x1080") as server:
        monkeypatch.setenv("DISPLAY", server.name)
        yield server


@pytest.fixture
def start_host(host_binary, screen, programs, monkeypatch):
    with tempfile.TemporaryDirectory() as folder:  # A short path, since it will hold sockets.
        for name, value in gnustep.private_environment(Path(folder)).items():
            monkeypatch.setenv(name, value)
        names = Path(folder, "NSMessagePort", "names")
        # GNUstep would start these two servers itself, as daemons that outlive the test.
        for count, server in enumerate((["gdnc", "--no-fork"], ["gpbs", "--no-fork"]), 1):
            programs.start(*server)
            wait_for(lambda n=count: len({*names.glob("*")} - {names / "lock"}) >= n, server[0])
        yield partial(gnustep.Host, programs, host_binary)
        programs.end_all()


@pytest.fixture(scope="session")
def dist(tmp_path_factory, kernel_cache):
    """What the documented command makes."""
    output = tmp_path_factory.mktemp("dist")
    options = ["--output", output, "--bundle-python", "arm64", "--bundle-python", "x86_64"]
    _build(kernel_cache, ROOT / "packaging/macos/build.py", *options)
    return output


@pytest.fixture(scope="session")
def wheel(tmp_path_factory, kernel_cache):
    output = tmp_path_factory.mktemp("wheel")
    _build(kernel_cache, "-m", "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", output, ROOT)
    return next(output.glob("*.whl"))


def _build(cache, *arguments):
    environment = {**BUILD_ENVIRONMENT, "XDG_CACHE_HOME": str(cache), "XDG_STATE_HOME": str(cache)}
    subprocess.run([sys.executable, *arguments], env=environment, check=True, timeout=900)
