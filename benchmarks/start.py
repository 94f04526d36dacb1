"""Time to the first frame, and peak memory, beside a script that only imports pygame and numpy and flips a frame."""

import mmap
import re
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from benchmarks.report import Row
from benchmarks.xserver import LIFESAVER, running, xvfb
from lifesaver.jit import fill_cache
from lifesaver.system import places

PEER_SCRIPT = """
import os, time
os.environ.update(SDL_FRAMEBUFFER_ACCELERATION="0", SDL_NO_SIGNAL_HANDLERS="1")
import numpy, pygame
pygame.display.init()
pygame.display.set_mode((1920, 1080)).fill("red")
pygame.display.flip()
time.sleep(600)
"""
PEER = [sys.executable, "-c", PEER_SCRIPT]
ROUNDS = 9
MEMORY_SECONDS = 45


def _milliseconds(scratch: Path, command: Sequence[str], *, thumbnail: bool = False) -> float:
    """Until a colored pixel is in the server's own frame buffer."""
    host = ["xev", "-geometry", "152x112+0+0", "-bw", "0"] if thumbnail else ["true"]
    with xvfb("-fbdir", str(scratch)), running(host), (scratch / "Xvfb_screen0").open("rb") as file:
        while thumbnail and not (found := re.search(rb'(0x\w+) "Event Tester"', _tree())):
            time.sleep(0.02)
        arguments = ["/p", found[1].decode()] if thumbnail and found else []
        screen = np.frombuffer(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ), np.uint8)[-1920 * 1080 * 4 :]
        corner = screen.reshape(1080, 1920, 4)[:112:3, :152:3]
        began = time.perf_counter()
        with running([*command, *arguments]):
            while (corner[..., 0] == corner[..., 2]).all():
                time.sleep(0.002)
            return 1000 * (time.perf_counter() - began)


def _tree() -> bytes:
    return subprocess.run(["xwininfo", "-root", "-tree"], capture_output=True).stdout


def measure_start(scratch: Path) -> Iterator[Row]:
    for first_ever in False, True:
        for thumbnail in False, True:
            rounds = []
            for _ in range(ROUNDS):
                if first_ever:
                    shutil.rmtree(places.kernel_cache(), ignore_errors=True)
                rounds.append((_milliseconds(scratch, LIFESAVER, thumbnail=thumbnail), _milliseconds(scratch, PEER)))
            ours, peer = map(statistics.median, zip(*rounds, strict=True))
            work = (
                f"Start to first frame, {'thumbnail' if thumbnail else 'fullscreen'}{', first run ever' * first_ever}"
            )
            yield Row(work, "ms", ours, "the script", peer, at_most=1.5)
    fill_cache()


def measure_memory(_: Path) -> Iterator[Row]:
    def peak(command: Sequence[str], seconds: float) -> float:
        with xvfb(), running(command) as program:
            time.sleep(seconds)
            return int(Path(f"/proc/{program.pid}/status").read_text().partition("VmHWM:")[2].split()[0]) / 1024

    # Short scenes, so that every kind of scene and many cross-fades are counted.
    ours = peak([*LIFESAVER, "--scene-seconds", "2"], MEMORY_SECONDS)
    yield Row(
        "Peak memory at 1080p, through every kind of scene", "MiB", ours, "the script", peak(PEER, 2), at_most=2.2
    )
