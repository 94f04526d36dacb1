"""The pipe protocol, spoken to the real program as the macOS view speaks it."""

import io
import queue
import select
import struct
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from lifesaver.hosts.pipe import MOST_PIXELS, PipeHost, capped
from lifesaver.paint.pixels import damage
from lifesaver.system import places
from tests.jit.test_kernel_cache import FORBID_JIT
from tests.support.programs import LIFESAVER, wait_for
from tests.support.x11 import EVEN_SOUP, wait_for_life

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="only macOS uses the pipe")

CONTAINER = "Library/Containers/com.apple.ScreenSaver.Engine.legacyScreenSaver/Data"
SOUP = ("--glow", "0", *EVEN_SOUP)


def read_frame(pipe, picture=None):
    magic, width, height, patches = struct.unpack("<4s3I", pipe.read(16))
    assert magic == b"LIF1"
    if picture is None or picture.shape[:2] != (height, width):
        picture = np.zeros((height, width, 4), np.uint8)
    for _ in range(patches):
        left, top, columns, rows = struct.unpack("<4I", pipe.read(16))
        patch = np.frombuffer(pipe.read(4 * columns * rows), np.uint8)
        picture[top : top + rows, left : left + columns] = patch.reshape(rows, columns, 4)
    assert (picture[..., 3] == 255).all()
    return picture


class View:
    def __init__(self, programs, *flags, program=LIFESAVER):
        self.child = programs.start(*program, "_frames", *flags, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self._picture = None

    def send(self, text):
        self.child.stdin.write(text.encode())
        self.child.stdin.flush()

    def frame(self, width=320, height=200):
        self.send(f"frame {width} {height}\n")
        assert select.select([self.child.stdout], [], [], 60)[0], self.child.output()
        self._picture = read_frame(self.child.stdout, self._picture)
        return self._picture[..., :3]

    def wait_for_background(self, color):
        wait_for(lambda: (self.frame() == color).all(axis=-1).mean() > 0.2, f"a background of {color}")


@pytest.mark.parametrize(
    ("size", "sent"),
    [
        ((1920, 1200), (1920, 1200)),
        ((3456, 2234), (1728, 1117)),
        ((5120, 2880), (1707, 960)),
        ((1, 99999), (1, 99999)),
    ],
)
def test_large_sizes_are_divided_by_a_whole_number(size, sent):
    assert capped(*size) == sent


def test_life_comes_at_each_size_that_is_asked_for(programs):
    view = View(programs, *SOUP)
    view.send("hello\nframe 0 0\nframe -1 5\n" + "9" * 1000 + "\n")
    wait_for_life(view.frame)
    assert view.frame(1, 1).shape == (1, 1, 3)
    assert view.frame(99999, 99999).size <= 3 * MOST_PIXELS
    assert "Traceback" not in view.child.output()


class Requests:
    """`send` returns once the host has dealt with the line, and is back for the next."""

    def __init__(self):
        self._lines, self._waiting = queue.Queue(), queue.Queue()

    def readline(self, limit):
        self._waiting.put(True)
        return self._lines.get()

    def send(self, line):
        self._waiting.get(timeout=30)
        self._lines.put(line)
        self._waiting.put(self._waiting.get(timeout=30))


def test_requests_do_not_add_up_and_only_changes_are_sent():
    requests, pipe = Requests(), io.BytesIO()
    host = PipeHost(requests, pipe, lambda: None)
    assert not host.is_seen()
    for _ in range(3):
        requests.send(b"frame 40 30\n")
    host.pixels()[:] = 0x112233
    host.present(damage())
    assert not host.is_seen()
    first_frame = pipe.tell()

    requests.send(b"frame 40 30\n")
    host.present(damage())
    assert host.is_seen()
    host.pixels()[5:7, 10:13] = 0xFF8000
    host.present(damage([(10, 5, 3, 2)]))
    assert pipe.tell() - first_frame == 16 + 16 + 4 * 3 * 2

    pipe.seek(0)
    expected = np.full((30, 40, 4), (0x11, 0x22, 0x33, 255))
    expected[5:7, 10:13] = 255, 128, 0, 255
    assert (read_frame(pipe, read_frame(pipe)) == expected).all()


def test_a_reader_that_stalls_finds_no_queue(programs):
    stalled, eager = View(programs, *SOUP), View(programs, *SOUP)
    stalled.frame()
    for _ in range(20):
        eager.frame()
    stalled.child.stdin.close()
    assert stalled.child.stdout.read() == b""


@pytest.mark.parametrize("ending", ["requests", "frames", "signal"])
def test_it_ends_quietly_even_in_the_middle_of_a_frame(programs, ending):
    view = View(programs, *SOUP)
    view.send("frame 1920 1080\n")
    assert view.child.stdout.read(4) == b"LIF1"
    {"requests": view.child.stdin.close, "frames": view.child.stdout.close, "signal": view.child.terminate}[ending]()
    assert view.child.wait(30) == 0
    assert view.child.output() == ""


def enter_sandbox(home, monkeypatch):
    (home / CONTAINER).mkdir(parents=True)
    monkeypatch.setenv("HOME", str(home / CONTAINER))
    monkeypatch.delenv("XDG_CACHE_HOME")


def save_ini(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def test_in_the_sandbox_it_reads_the_real_home_and_writes_the_container(programs, home, monkeypatch):
    real_ini, compiled = places.settings_file(), places.kernel_cache()
    save_ini(real_ini, "glow = 0\nbackground = #0000ff\nspeed = fast")
    enter_sandbox(home, monkeypatch)
    save_ini(places.settings_file(), "glow = 0\nbackground = #ff0000")
    installed = home / places.kernel_cache().relative_to(home / CONTAINER)
    installed.parent.mkdir(parents=True, exist_ok=True)
    installed.symlink_to(compiled)

    view = View(programs, *SOUP)
    view.wait_for_background((0, 0, 255))
    assert {path.name for path in places.kernel_cache().iterdir()} == {path.name for path in compiled.glob("*.bin")}
    assert list(home.rglob("*.log")) == [places.log_file()]

    save_ini(real_ini, "glow = 0\nbackground = #00ff00")
    view.wait_for_background((0, 255, 0))


def test_it_runs_where_it_can_write_nothing(programs, home, monkeypatch):
    enter_sandbox(home, monkeypatch)
    Path.home().rmdir()
    Path.home().touch()  # No folder can be made below a file, even by root.
    wait_for_life(View(programs, *SOUP).frame)


def test_it_runs_where_jit_is_forbidden(programs):
    view = View(programs, program=[sys.executable, "-c", FORBID_JIT])
    wait_for_life(view.frame)
    wait_for(lambda: places.log_file().exists() and "executable memory" in places.log_file().read_text(), "the log")


def test_the_monitors_setting_comes_before_the_first_frame(programs):
    view = View(programs, *SOUP, "--monitors", "primary")
    assert view.child.stdout.read(16) == struct.pack("<4s3I", b"MON1", 2, 0, 0)
    assert view.frame().shape == (200, 320, 3)
