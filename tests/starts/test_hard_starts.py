"""The saver must draw, whatever has gone wrong around it."""

import os
import shlex
import shutil
import sys

import psutil
import pytest

from lifesaver.jit.definition import KERNELS
from lifesaver.system import places
from tests.support.needs import need, need_mounts
from tests.support.programs import LIFESAVER, wait_for

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Linux only")

TRAILS = ("--coloring", "single", "--color", "red", "--form", "circle")


@pytest.fixture
def cache(home, monkeypatch, kernel_cache):
    shutil.copytree(kernel_cache, home / ".cache")
    monkeypatch.delenv("XDG_CACHE_HOME")
    return places.kernel_cache()


def wait_for_the_full_show(display, saver):
    """The plain soup that comes first has a handful of shades; the kernels' painter has hundreds."""
    display.wait_for_life()
    wait_for(lambda: len(set(display.grab()[..., 0].ravel().tolist())) > 60, "the kernels' painter", 240)
    assert (saver.poll(), saver.output()) == (None, "")


@pytest.mark.parametrize(
    "damage", [lambda data: data[: len(data) // 2], lambda data: os.urandom(len(data))], ids=["truncated", "garbage"]
)
def test_a_damaged_cache(display, programs, cache, damage):
    for entry in cache.iterdir():
        entry.write_bytes(damage(entry.read_bytes()))
    wait_for_the_full_show(display, programs.lifesaver(*TRAILS))


@pytest.mark.parametrize("options", ["ro", "size=4k"], ids=["a read-only home", "a full disk"])
def test_a_home_that_cannot_be_written(display, programs, cache, home, options):
    need_mounts()
    where = shlex.quote(str(home))
    script = f'mount -t tmpfs -o {options} tmpfs {where} && {{ cat /dev/zero >{where}/filler; }} 2>/dev/null; exec "$@"'
    wait_for_the_full_show(display, programs.start("unshare", "-m", "sh", "-c", script, "sh", *LIFESAVER, *TRAILS))


def test_four_copies_at_once_on_a_cold_cache(display, programs, cache):
    shutil.rmtree(cache)
    savers = []
    for n in range(4):
        programs.start(need("xev", "x11-utils"), "-name", f"host{n}", "-geometry", f"200x200+{210 * n}+0")
        savers.append(("/p", display.window(f"host{n}")))
    savers = [programs.lifesaver(*arguments) for arguments in savers]
    for n in range(4):
        display.wait_for_life((210 * n, 0, 210 * n + 200, 200))
    wait_for(lambda: len(list(cache.glob("*.bin"))) == len(KERNELS), "the kernels", 300)
    wait_for(lambda: not any(psutil.Process(saver.pid).children() for saver in savers), "the compilers' end", 300)
    for n, saver in enumerate(savers):
        display.wait_for_life((210 * n, 0, 210 * n + 200, 200))
        assert (saver.poll(), saver.output()) == (None, "")


JUMPING = """
import signal, sys, time
offset, real = [0], time.monotonic
time.monotonic = lambda: real() + offset[0]
signal.signal(signal.SIGUSR2, lambda *_: offset.__setitem__(0, float(sys.argv[1])) or print("jumped", flush=True))
from lifesaver.cli import main
main([])
"""


@pytest.mark.parametrize("seconds", [86_400, -86_400])
def test_a_jump_of_the_clock(display, programs, seconds):
    import signal

    saver = programs.start(sys.executable, "-c", JUMPING, seconds)
    display.wait_for_life()
    saver.send_signal(signal.SIGUSR2)
    wait_for(saver.output, "the jump")
    display.wait_for_life()
    display.xdotool("key", "a")
    assert saver.wait(20) == 0
