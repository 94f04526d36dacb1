import gc
import os
from contextlib import suppress

os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
os.environ["LIFESAVER_CHECK_BOUNDS"] = "1"  # In this process, every kernel checks every index.

import pytest
from hypothesis import HealthCheck, settings

from lifesaver.system import log
from tests.support import kernels
from tests.support.needs import lacking
from tests.support.programs import Programs
from tests.support.x11 import two_monitor_xorg, xvfb

del os.environ["LIFESAVER_CHECK_BOUNDS"]  # The programs that the tests start run the kernels that users get.

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def move_home(patch, home, cache):
    for name in "HOME", "USERPROFILE", "WIN_PD_OVERRIDE_LOCAL_APPDATA", "WIN_PD_OVERRIDE_APPDATA":
        patch.setenv(name, str(home))
    for name in [name for name in os.environ if name.startswith(("XDG_", "SDL_", "XSCREENSAVER"))]:
        patch.delenv(name)
    for name in "DISPLAY", "WAYLAND_DISPLAY", "SWAYSOCK":
        patch.delenv(name, raising=False)
    for kind in "SESSION", "SYSTEM":
        patch.setenv(f"DBUS_{kind}_BUS_ADDRESS", "disabled:")
    patch.setenv("XDG_CACHE_HOME", str(cache))


@pytest.hookimpl(tryfirst=True)
def pytest_sessionstart(session):
    """The kernels are kept between runs, since compiling takes a while. It is done once, before the workers start."""
    if not hasattr(session.config, "workerinput") and not session.config.option.collectonly:
        kept = session.config.cache.mkdir("kernels")
        with pytest.MonkeyPatch.context() as patch:
            move_home(patch, kept, kept)
            kernels.compile_both_ways()


def pytest_collection_finish():
    gc.freeze()  # Or each collection of garbage would go through all that was imported.


@pytest.fixture(scope="session", autouse=True)
def kernel_cache(tmp_path_factory, pytestconfig):
    """For the programs that the tests start: a copy of today's entries alone, so no test can harm the kept ones."""
    kept, cache = pytestconfig.cache.mkdir("kernels"), tmp_path_factory.mktemp("cache")
    with pytest.MonkeyPatch.context() as patch:
        move_home(patch, kept, kept)
        entries = kernels.link_and_list_entries()
        move_home(patch, tmp_path_factory.mktemp("home"), cache)
        kernels.copy_into_cache(entries)
        yield cache


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch, kernel_cache):
    home = tmp_path_factory.mktemp("home")
    move_home(monkeypatch, home, kernel_cache)
    log.start_logging()
    return home


@pytest.fixture
def programs(tmp_path):
    started = Programs(tmp_path)
    yield started
    started.end_all()


@pytest.fixture
def display(monkeypatch):
    with xvfb() as server:
        monkeypatch.setenv("DISPLAY", server.name)
        yield server


@pytest.fixture
def two_monitors(tmp_path, monkeypatch):
    with two_monitor_xorg(tmp_path) as server:
        monkeypatch.setenv("DISPLAY", server.name)
        yield server


@pytest.fixture(scope="session")
def laptop_display():
    """Tk keeps its connection for the life of the process, so all its tests share one server."""
    with xvfb("1366x768") as server:
        yield server


@pytest.fixture
def app(laptop_display, monkeypatch):
    try:
        import tkinter as tk
    except ImportError:
        lacking("python3-tk")
    from lifesaver.ui.app import App

    monkeypatch.setenv("DISPLAY", laptop_display.name)
    failures = []
    monkeypatch.setattr(App, "report_callback_exception", lambda _self, _kind, error, _trace: failures.append(error))
    app = App()
    app.display, app.failures = laptop_display, failures
    yield app
    with suppress(tk.TclError):
        app.destroy()
    gc.collect()  # Tk's objects must not be collected later, by another thread.
    assert failures == []


@pytest.fixture
def chosen_file(app, monkeypatch):
    """The system's own file chooser is the one thing that is not driven."""
    from tkinter import filedialog

    monkeypatch.setattr("lifesaver.ui.choosers._commands", lambda *_: [])

    def choose(path):
        for name in "askopenfilename", "asksaveasfilename", "askdirectory":
            monkeypatch.setattr(filedialog, name, lambda **_: str(path))
        return path

    return choose
