"""The running saver: its share of a core beside xscreensaver's cloudlife, and how soon a key ends it."""

import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path

import psutil

from benchmarks.report import Row
from benchmarks.xserver import FULL_HD, LIFESAVER, ULTRA_HD, running, xvfb
from lifesaver.settings.schema import Settings
from lifesaver.show.director import Director
from lifesaver.show.program import Program

CLOUDLIFE = ["/usr/libexec/xscreensaver/cloudlife", "--root"]
SOFTWARE = [*LIFESAVER, "--renderer", "software"]
# Mesa's driver that takes every call and draws nothing, which leaves the work that a real GPU would leave.
GPU = ["env", "GALLIUM_NOOP=1", *LIFESAVER, "--renderer", "gpu"]
BARE_LOOP = ["env", "GALLIUM_NOOP=1", sys.executable, "-m", "benchmarks.bare_loop"]
SETTLING_SECONDS = 3
MEASURED_SECONDS = 300
SHARE = "% of a core"


def _cpu_seconds(pids: Sequence[int]) -> float:
    processes = [psutil.Process(pid) for pid in pids]
    if any(process.status() == psutil.STATUS_ZOMBIE for process in processes):
        raise RuntimeError("a program ended while it was being measured")
    return float(sum(sum(process.cpu_times()[:2]) for process in processes))


def percents_of(groups: Sequence[Sequence[int]], seconds: float) -> list[float]:
    """How much of one core each group of processes uses from now on."""
    before = [_cpu_seconds(pids) for pids in groups]
    time.sleep(seconds)
    return [100 * (_cpu_seconds(pids) - used) / seconds for pids, used in zip(groups, before, strict=True)]


def _side_by_side(*runs: tuple[Sequence[str], str]) -> list[float]:
    """Each command has an X server of its own, of that size. They run at once, so a busy machine slows all alike."""
    with ExitStack() as stack:
        groups = []
        for command, size in runs:
            server = stack.enter_context(xvfb(size=size))
            program = stack.enter_context(running(command))
            groups.append([server, program.pid])
        time.sleep(SETTLING_SECONDS)
        return percents_of(groups, MEASURED_SECONDS)


def measure_cpu(_: Path) -> Iterator[Row]:
    peer, software, software_4k, light, gpu, gpu_4k, bare = _side_by_side(
        (CLOUDLIFE, FULL_HD),
        (SOFTWARE, FULL_HD),
        (SOFTWARE, ULTRA_HD),
        ([*SOFTWARE, "--preset", "light"], FULL_HD),
        (GPU, FULL_HD),
        (GPU, ULTRA_HD),
        (BARE_LOOP, FULL_HD),
    )
    yield Row("The default show, software canvas, 1080p", SHARE, software, "cloudlife", peer, at_most=1)
    yield Row("The default show, software canvas, 4K", SHARE, software_4k, "the same at 1080p", software, at_most=2)
    yield Row("The preset `light`, software canvas, 1080p", SHARE, light, "cloudlife", peer, at_most=0.5)
    yield Row("The default show, GPU canvas, 1080p", SHARE, gpu, "cloudlife", peer, at_most=0.5)
    yield Row("The default show, GPU canvas, 4K", SHARE, gpu_4k, "cloudlife at 1080p", peer, at_most=0.5)
    yield Row("A bare loop of one draw and a swap, 1080p", SHARE, bare, "cloudlife", peer)


def _seconds_to_first_glide(seed: int) -> float:
    director, seconds, step = Director(Program(Settings(), seed), 1920, 1080), 0.0, 0.05
    while not (director.scene and director.scene.is_moving):
        director.advance(step)
        seconds += step
    return seconds


def _milliseconds_to_exit(options: Sequence[str], size: str, after: float) -> float:
    with xvfb(size=size), running([*LIFESAVER, *options]) as program:
        time.sleep(after)
        if program.poll() is not None:
            raise RuntimeError("the saver ended before the key was pressed")
        began = time.perf_counter()
        with subprocess.Popen(["xdotool", "key", "--delay", "0", "a"]):
            program.wait()
            return 1000 * (time.perf_counter() - began)


def measure_exit(_: Path) -> Iterator[Row]:
    for work, options, size, after in (
        ("in a glide", "--seed 1", FULL_HD, _seconds_to_first_glide(1) + 2),
        ("in Life in Life", "--scenes life-in-life", FULL_HD, 6),
        ("`--cell-size 1 --speed 1000`", "--cell-size 1 --speed 1000", FULL_HD, 2),
        ("Brian's Brain at 4K with `--cell-size 1`", "--cell-size 1 --preset brians-brain", ULTRA_HD, 3),
        ("8K with `--cell-size 1`", "--cell-size 1", "7680x4320", 4),
        ("an ecosystem at 8K with `--cell-size 1`", "--cell-size 1 --scenes ecosystem", "7680x4320", 6),
    ):
        worst = max(_milliseconds_to_exit(options.split(), size, after + 0.13 * turn) for turn in range(3))
        yield Row(f"Key to exit, {work}", "ms", worst, "the limit", 200, at_most=1)
