"""How evenly frames come."""

import json
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks.report import Row
from benchmarks.xserver import xvfb
from lifesaver.cli import main
from lifesaver.hosts.frame_limiter import USUAL_RATE, FrameLimiter
from lifesaver.jit import fill_cache
from lifesaver.system import places
from lifesaver.system.processes import end_now

GAP_SECONDS = 30
USUAL_GAP = 1000 / USUAL_RATE


class Frame(NamedTuple):
    shown: float
    next_due: float


def _frames(*options: str) -> list[tuple[Frame, Frame]]:
    """Each frame with the one after it."""
    with xvfb():
        printed = subprocess.check_output([sys.executable, "-m", __name__, *options])
    return list(pairwise(Frame(*frame) for frame in json.loads(printed)))


def _worst_delay(*options: str) -> float:
    """A quiet picture waits for its next frame on purpose, so only the time beyond that counts."""
    return 1000 * max(later.shown - earlier.next_due for earlier, later in _frames(*options))


def measure_gaps(_: Path) -> Iterator[Row]:
    def row(work: str, gap: float) -> Row:
        return Row(work, "ms", gap, "the usual gap", USUAL_GAP)

    yield row("Worst delay of a frame, through every kind of scene", _worst_delay("--scene-seconds", "2"))
    gaps = [later.shown - earlier.shown for earlier, later in _frames("--cell-size", "1", "--speed", "1000")]
    yield row("Median gap between frames, `--cell-size 1 --speed 1000`", 1000 * statistics.median(gaps))
    shutil.rmtree(places.kernel_cache())
    yield row("Worst delay of a frame, while the kernels compile and load", _worst_delay())
    fill_cache()


def _print_frame_times() -> None:
    """The real saver, with a note of each frame."""
    frames: list[Frame] = []
    frame_took = FrameLimiter.frame_took

    def noted(self: FrameLimiter, *args: Any, **kwargs: Any) -> None:
        frame_took(self, *args, **kwargs)
        now = time.monotonic()
        frames.append(Frame(now, now + max(self.wait(now), 0)))
        if now - frames[0].shown > GAP_SECONDS:
            print(json.dumps(frames), flush=True)
            end_now()

    FrameLimiter.frame_took = noted  # type: ignore[method-assign]
    main()


if __name__ == "__main__":
    _print_frame_times()
