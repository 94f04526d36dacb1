"""python run.py soak [HOURS]: a simulated day of the full mix on each canvas, then the starts that must not fail."""

import os
import sys
import tempfile
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from functools import partial
from multiprocessing import get_context
from pathlib import Path

import psutil
import pytest

from benchmarks.xserver import use_scratch_home
from lifesaver.hosts.gpu.offscreen import Offscreen
from lifesaver.jit import fill_cache, prepare_kernels
from lifesaver.paint.layers import Layer
from lifesaver.paint.pixels import new_pixels
from lifesaver.paint.software.canvas import SoftwareCanvas
from lifesaver.settings.schema import Settings
from lifesaver.show.director import Director
from lifesaver.show.program import Program
from lifesaver.system.processes import return_large_blocks

SIZE = 1920, 1080
GPU_SIZE = 960, 540  # As many cells in fewer pixels, which spares a software driver.
# Every generation is run, but painting every frame would take days.
STEP_SECONDS, STEPS_PER_FRAME = 0.25, {"software": 12, "GPU": 120}
ALLOWED_GROWTH = 1.05


def soak(canvas: str, draw: Callable[[Sequence[Layer]], object], size: tuple[int, int], hours: int) -> bool:
    """Says whether memory stayed flat. The show is not a live one, so any exception ends it."""
    return_large_blocks()
    prepare_kernels(wait=True)
    director, process = Director(Program(Settings(), seed=1), *size), psutil.Process()
    director.has_gpu = canvas == "GPU"
    lows, scenes = [], 0
    for hour in range(1, hours + 1):
        sizes = []
        for _ in range(round(3600 / STEP_SECONDS / STEPS_PER_FRAME[canvas])):
            for _ in range(STEPS_PER_FRAME[canvas]):
                before = director.scene
                director.advance(STEP_SECONDS)
                scenes += director.scene is not before
            draw(director.layers())
            sizes.append(process.memory_info().rss / 2**20)
        lows.append(min(sizes[len(sizes) // 2 :]))
        print(f"{canvas}, hour {hour}: {scenes} scenes so far, {lows[-1]:.0f} to {max(sizes):.0f} MiB", flush=True)
    quarter = max(hours // 4, 1)
    return bool(min(lows[-quarter:]) <= ALLOWED_GROWTH * max(lows[:quarter]))


def soak_software(hours: int) -> bool:
    return soak("software", SoftwareCanvas(new_pixels(*SIZE)).draw, SIZE, hours)


def soak_gpu(hours: int) -> bool:
    os.environ["LP_NUM_THREADS"] = "0"  # With threads, Mesa keeps a gigabyte of past frames' triangles.
    with closing(Offscreen(strict=False)) as screen:
        return soak("GPU", partial(screen.picture, size=GPU_SIZE), GPU_SIZE, hours)


def main(hours: int) -> int:
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    with tempfile.TemporaryDirectory() as scratch, ProcessPoolExecutor(2, get_context("spawn")) as pool:
        use_scratch_home(scratch)
        fill_cache()
        soaks = [pool.submit(on_canvas, hours) for on_canvas in (soak_software, soak_gpu)]
        flat = all([each.result() for each in soaks])  # noqa: C419 (an exception in either must be seen)
    print("Memory is flat." if flat else "Memory grew.")
    return int(pytest.main(["-v", str(Path(__file__).parents[1] / "tests/starts")])) or int(not flat)


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 24))
