"""The kernel cache as programs meet it. Most tests use two small kernels, which compile quickly."""

import os
import shutil
import subprocess
import sys

import pytest

from lifesaver.jit.definition import KERNELS
from lifesaver.system import places
from tests.support.programs import compiler_of, is_running, wait_for

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="moves the cache by XDG_CACHE_HOME")
own_loader = pytest.mark.skipif(sys.platform != "linux" or os.uname().machine != "x86_64", reason="needs our loader")

HELPER = "from lifesaver.jit import helper\n@helper\ndef step(a): return a + {}\n"
KERNEL = "from lifesaver.jit import kernel\nfrom far import step\n@kernel\ndef run(a: int) -> int: return step(a)\n"
CALL = "import sys, small; print(small.run(1), *(name for name in ('numba', 'llvmlite') if name in sys.modules))"
LAST = """
import math, numpy.typing
from lifesaver.jit import kernel
@kernel
def last(items: numpy.typing.NDArray[numpy.float64], count: int) -> float:
    assert 0 < count <= len(items)
    return math.exp(math.atan2(0.0, count)) * items[count - 1]
"""
CALL_LAST = """
import numpy, last
for count in 3, 4:
    try:
        print(last.last(numpy.array([1.0, 2.0, 4.0]), count))
    except ValueError as error:
        print(error)
"""


def python(source, *arguments):
    done = subprocess.run([sys.executable, "-c", source, *map(str, arguments)], capture_output=True, text=True)
    assert done.stderr == ""
    return done.stdout.strip()


@pytest.fixture
def own_cache(tmp_path, monkeypatch, kernel_cache):
    shutil.copytree(kernel_cache, tmp_path / "cache")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return places.kernel_cache()


def use_modules_in(folder, patch):
    patch.setenv("PYTHONPATH", str(folder))
    patch.setenv("PYTHONDONTWRITEBYTECODE", "1")
    patch.setenv("XDG_CACHE_HOME", str(folder / "cache"))


@pytest.fixture(scope="module")
def compiled_once(tmp_path_factory):
    folder = tmp_path_factory.mktemp("small")
    (folder / "far.py").write_text(HELPER.format(1))
    (folder / "small.py").write_text(KERNEL)
    with pytest.MonkeyPatch.context() as patch:
        use_modules_in(folder, patch)
        return folder, python(CALL)


@pytest.fixture
def entry(compiled_once, tmp_path, monkeypatch):
    """The one entry in the cache, which is that of `small.run`."""
    shutil.copytree(compiled_once[0], tmp_path, dirs_exist_ok=True)
    use_modules_in(tmp_path, monkeypatch)
    [path] = places.kernel_cache().iterdir()
    return path


def test_a_kernel_that_nobody_prepared_waits_for_a_child_to_compile_it(compiled_once):
    assert compiled_once[1] in ("2", "2 llvmlite")


def test_a_late_kernel_links_itself_and_the_show_stays_ready(entry):
    written = entry.stat().st_mtime_ns
    late = "from lifesaver import jit; jit.prepare_kernels(wait=False); import small"
    assert python(f"{late}; print(jit.kernels_ready(), small.run(1))") == "True 2"
    assert entry.stat().st_mtime_ns == written


def test_an_edit_of_a_helper_in_another_module_is_obeyed_and_old_versions_go(entry, tmp_path):
    for age in range(1, 6):
        old = shutil.copy(entry, entry.with_name(f"small.run-{age}.bin"))
        os.utime(old, (1000 - age, 1000 - age))
    (tmp_path / "far.py").write_text(HELPER.format(5))
    assert python(CALL).split()[0] == "6"
    kept = {path.name for path in entry.parent.iterdir()}
    assert len(kept) == 4
    assert kept > {entry.name, "small.run-1.bin", "small.run-2.bin"}


def test_a_damaged_entry_is_compiled_again(entry):
    intact = entry.read_bytes()
    entry.write_bytes(intact[:99] + bytes(200) + intact[299:])
    assert python(CALL).split()[0] == "2"
    assert len(entry.read_bytes()) == len(intact)
    assert any(entry.read_bytes()[99:299])


def test_a_cache_that_cannot_be_written_is_done_without(entry):
    shutil.rmtree(entry.parent)
    entry.parent.write_text("in the way")
    assert python(CALL) == "2 numba llvmlite"


def test_a_length_is_refused_in_the_code_that_users_get_too(entry, tmp_path):
    (tmp_path / "last.py").write_text(LAST)
    assert python(CALL_LAST).splitlines() == ["4.0", "a check in last.last failed, with len(items)=3, count=4"]


BREAK_LOADER = """
from lifesaver.jit import elf
def refuse(symbol, code):
    print("tried")
    raise OSError("an unknown relocation")
elf.link = refuse
"""


@own_loader
def test_when_our_loader_fails_llvmlite_links_the_cached_code_and_that_is_remembered(entry):
    assert python(CALL) == "2"
    assert python(BREAK_LOADER + CALL) == "tried\n2 llvmlite"
    assert python(BREAK_LOADER + CALL) == "2 llvmlite"
    report = "import small, lifesaver.jit as jit; print(*jit.linker_fallbacks())"
    assert python(report) == "small.run (an unknown relocation)"


@own_loader
def test_our_loader_links_every_kernel():
    link_all = "from lifesaver import jit; jit.cache_state(); jit.prepare_kernels(wait=True)"
    assert python(f"{link_all}; import sys; print('llvmlite' in sys.modules, *jit.linker_fallbacks())") == "False"


RENDER = """
import sys
from lifesaver.cli import main
main(sys.argv[1:])
print("llvmlite" in sys.modules, "numba" in sys.modules)
"""


@own_loader
def test_both_linkers_draw_the_same_show(own_cache, tmp_path):
    show = "render --seed 1 --size 320x200 --seconds 12 --every 2 --scene-seconds 2 --scenes soup,patterns,ecosystem"
    ours = python(RENDER, *show.split(), "--output", tmp_path / "ours")
    theirs = python(BREAK_LOADER + RENDER, *show.split(), "--output", tmp_path / "theirs")
    assert (ours.splitlines()[-1], theirs.splitlines()[-1]) == ("False False", "True False")
    ours, theirs = ([path.read_bytes() for path in sorted((tmp_path / name).iterdir())] for name in ("ours", "theirs"))
    assert ours == theirs
    assert len(set(ours)) > 3


def test_a_warm_start_imports_neither_numba_nor_the_extras(display, programs):
    saver = programs.start(sys.executable, "-X", "importtime", "-m", "lifesaver")
    display.wait_for_life()
    imported = {line.split("|")[-1].strip().partition(".")[0] for line in saver.output().splitlines()}
    assert "pygame" in imported
    assert not imported & {"numba", "PIL", "tqdm", "tkinter", "sv_ttk"}


def test_what_is_imported_is_ready_before_the_rest_is_compiled(own_cache, compiled_once, monkeypatch, programs):
    monkeypatch.setenv("PYTHONPATH", str(compiled_once[0]))
    smallest = min(own_cache.glob("*.bin"), key=lambda path: path.stat().st_size)
    smallest.unlink()
    source = f"""
import os, time, small
from lifesaver import jit
jit.prepare_kernels(wait=False)
while not jit.kernels_ready():
    time.sleep(0.01)
print(os.path.exists({str(smallest)!r}), flush=True)
time.sleep(300)
"""
    program = programs.start(sys.executable, "-c", source)
    assert wait_for(program.output, "the first kernel", 120).strip() == "False"
    wait_for(smallest.exists, "the rest", 120)


def test_the_first_start_draws_at_once_and_its_compiler_ends_with_it(own_cache, display, programs):
    shutil.rmtree(own_cache)
    saver = programs.lifesaver()
    compiler = compiler_of(saver)
    compiler.suspend()
    display.wait_for_life()
    saver.kill()
    compiler.resume()
    wait_for(lambda: not is_running(compiler), "the compiler's end")
    assert len(list(own_cache.glob("*.bin"))) < len(KERNELS)
    assert saver.output() == ""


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
