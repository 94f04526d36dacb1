import shutil
import subprocess
import sys

import psutil
import pytest

from lifesaver.jit.kernel import KERNELS
from lifesaver.system import places
from tests.support.programs import evolve, is_running, lifesaver, wait_for

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="moves the cache by XDG_CACHE_HOME")


@pytest.fixture
def own_cache(tmp_path, monkeypatch, kernel_cache):
    shutil.copytree(kernel_cache, tmp_path / "cache")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    (tmp_path / "blinker.rle").write_text("3o!")
    return places.kernel_cache()


def test_a_warm_start_imports_neither_numba_nor_the_extras(display, programs):
    saver = programs.start(sys.executable, "-X", "importtime", "-m", "lifesaver")
    display.wait_for_life()
    imported = {line.split("|")[-1].strip().partition(".")[0] for line in saver.output().splitlines()}
    assert "pygame" in imported
    assert not imported & {"numba", "PIL", "tqdm", "tkinter", "jeepney", "sv_ttk"}


@pytest.mark.parametrize("damage", [lambda data: data[:200], lambda data: data[:99] + bytes(900) + data[999:]])
def test_a_damaged_entry_is_compiled_again(own_cache, tmp_path, damage):
    [entry] = own_cache.glob("*fingerprint*")
    damaged = damage(entry.read_bytes())
    entry.write_bytes(damaged)
    assert evolve(tmp_path / "blinker.rle")[0]["period"] == 2
    assert entry.read_bytes() != damaged


def test_a_cache_that_cannot_be_written_is_done_without(own_cache, tmp_path):
    shutil.rmtree(own_cache)
    own_cache.write_text("in the way")
    done = lifesaver("evolve", tmp_path / "blinker.rle")
    assert (done.returncode, done.stderr) == (0, "")
    assert "period 2" in done.stdout


def test_the_first_start_draws_at_once_and_then_fills_the_cache(own_cache, display, programs):
    shutil.rmtree(own_cache)
    saver = programs.lifesaver()
    [compiler] = wait_for(psutil.Process(saver.pid).children, "the compiler")
    compiler.suspend()
    display.wait_for_life()
    compiler.resume()
    wait_for(lambda: len(list(own_cache.glob("*.bin"))) == len(KERNELS), "the kernels", 180)
    wait_for(lambda: not is_running(compiler), "the compiler's end")
    display.wait_for_life()
    assert saver.output() == ""


def test_the_compiler_ends_with_its_parent(own_cache, display, programs):
    shutil.rmtree(own_cache)
    saver = programs.lifesaver()
    [compiler] = wait_for(psutil.Process(saver.pid).children, "the compiler")
    saver.kill()
    wait_for(lambda: not is_running(compiler), "the compiler's end")
    assert len(list(own_cache.glob("*.bin"))) < len(KERNELS)


FORBID_JIT = """
import sys
from lifesaver.jit.backend import best_linker
def forbidden():
    raise PermissionError(1, "cannot allocate executable memory")
best_linker().check_jit_allowed = forbidden
from lifesaver.cli import main
sys.exit(main())
"""


def test_where_jit_is_forbidden_the_saver_still_draws(display, programs, tmp_path):
    programs.start(sys.executable, "-c", FORBID_JIT, "--seed", 1)
    display.wait_for_life()
    command = [sys.executable, "-c", FORBID_JIT, "render", "--output", tmp_path / "a.png"]
    assert "executable memory" in subprocess.run(command, capture_output=True, text=True).stderr


BOTH_LINKERS = """
import sys
from lifesaver.jit import backend, linker
if sys.argv.pop(1) == "llvmlite":
    backend.best_linker().link = linker.link
from lifesaver.cli import main
main()
"""


def test_both_linkers_draw_the_same_show(tmp_path):
    for name in "best", "llvmlite":
        show = f"render --seed 1 --size 320x200 --seconds 40 --every 2 --scene-seconds 2 --output {name}"
        command = [sys.executable, "-c", BOTH_LINKERS, name, *show.split(), "--scenes", "soup,patterns,ecosystem"]
        assert subprocess.run(command, cwd=tmp_path, capture_output=True).stderr == b""
    best, other = ([path.read_bytes() for path in sorted((tmp_path / n).iterdir())] for n in ("best", "llvmlite"))
    assert best == other != []
