"""How evenly frames come."""

import json
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path

from benchmarks.report import Row
from benchmarks.xserver import xvfb
from lifesaver.cli import main
from lifesaver.hosts.frame_limiter import USUAL_RATE
from lifesaver.hosts.screen import MayGoOn, PixelScreen
from lifesaver.jit import fill_cache
from lifesaver.paint.layers import Layer
from lifesaver.system import places
from lifesaver.system.processes import end_now

GAP_SECONDS = 30
USUAL_GAP = 1000 / USUAL_RATE


def _gaps(*options: str) -> list[float]:
    """In milliseconds, shortest first."""
    with xvfb():
        times = json.loads(subprocess.check_output([sys.executable, "-m", __name__, *options]))
    return sorted(1000 * (later - earlier) for earlier, later in pairwise(times))


def measure_gaps(_: Path) -> Iterator[Row]:
    def row(work: str, gap: float) -> Row:
        return Row(work, "ms", gap, "the usual gap", USUAL_GAP)

    yield row("Worst gap between frames, through every kind of scene", _gaps("--scene-seconds", "2")[-1])
    busiest = _gaps("--cell-size", "1", "--speed", "1000")
    yield row("Median gap between frames, `--cell-size 1 --speed 1000`", busiest[len(busiest) // 2])
    shutil.rmtree(places.kernel_cache())
    yield row("Worst gap between frames, while the kernels compile and load", _gaps()[-1])
    fill_cache()


def _print_frame_times() -> None:
    """The real saver, with a note of the time at which each frame reaches the screen."""
    times: list[float] = []
    draw = PixelScreen.draw

    def timed_draw(self: PixelScreen, layers: Sequence[Layer], may_go_on: MayGoOn) -> None:
        draw(self, layers, may_go_on)
        times.append(time.monotonic())
        if times[-1] - times[0] > GAP_SECONDS:
            print(json.dumps(times), flush=True)
            end_now()

    PixelScreen.draw = timed_draw  # type: ignore[method-assign]
    main()


if __name__ == "__main__":
    _print_frame_times()
