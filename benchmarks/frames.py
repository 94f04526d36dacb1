"""What a frame costs as the screen grows, and how evenly frames come."""

import json
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from benchmarks.report import Row
from benchmarks.xserver import xvfb
from lifesaver.hosts import loop
from lifesaver.hosts.fullscreen import FullscreenHost
from lifesaver.hosts.sdl import WindowScreen
from lifesaver.jit import fill_cache, prepare_kernels
from lifesaver.paint.pixels import Damage, new_pixels
from lifesaver.settings.schema import Settings
from lifesaver.show.director import Director
from lifesaver.show.playlist import Program
from lifesaver.system import places
from lifesaver.system.processes import end_now

FRAME = 1 / Settings().fps
GAP_SECONDS = 40


def measure_scale(_: Path) -> Iterator[Row]:
    def milliseconds(width: int, height: int) -> float:
        director, pixels = Director(Program(Settings(cell_size=1), 1), width, height), new_pixels(width, height)
        director.frame(FRAME, pixels)
        began = time.process_time()
        for _ in range(100):
            director.frame(FRAME, pixels)
        return 10 * (time.process_time() - began)

    large, small = map(min, zip(*((milliseconds(3840, 2160), milliseconds(1920, 1080)) for _ in range(3)), strict=True))
    yield Row("CPU for a frame of 3840×2160 at cell size 1", "ms", large, "1920×1080", small, at_most=4.5)


def measure_gaps(_: Path) -> Iterator[Row]:
    for cold, work in (True, "while the kernels compile and load"), (False, "through every kind of scene"):
        if cold:
            shutil.rmtree(places.kernel_cache())
        with xvfb():
            done = subprocess.run(
                [sys.executable, "-m", __name__, "60" if cold else "2"], capture_output=True, check=True
            )
        gap = max(later - earlier for earlier, later in pairwise(json.loads(done.stdout)))
        yield Row(f"Worst gap between frames, {work}", "ms", 1000 * gap, "the frame time", 1000 * FRAME)
        fill_cache()


def _print_frame_times(scene_seconds: float) -> None:
    """The real saver, with a note of the time at which each frame reaches the screen."""
    times: list[float] = []

    class Timed(WindowScreen):
        def present(self, changed: Damage) -> None:
            super().present(changed)
            times.append(time.monotonic())
            if times[-1] - times[0] > GAP_SECONDS:
                print(json.dumps(times), flush=True)
                end_now()

    host = FullscreenHost("each")
    host.screens[0].__class__ = Timed
    prepare_kernels(wait=False)
    loop.run(host, Program(Settings(scene_seconds=scene_seconds)))


if __name__ == "__main__":
    _print_frame_times(float(sys.argv[1]))
