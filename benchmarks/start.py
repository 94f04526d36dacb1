"""Time to the first frame, and peak memory, beside a script that only imports pygame and numpy and flips a frame."""

import mmap
import re
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path

import numpy as np

from benchmarks.report import Row
from benchmarks.xserver import FULL_HD, LIFESAVER, ULTRA_HD, peak_mebibytes, running, xvfb
from lifesaver.jit import fill_cache
from lifesaver.settings.ini import format_ini
from lifesaver.settings.schema import Settings
from lifesaver.system import places

SCRIPT = """
import os, time
os.environ.update(SDL_FRAMEBUFFER_ACCELERATION="0", SDL_NO_SIGNAL_HANDLERS="1")
import numpy, pygame
pygame.display.init()
{draw}
pygame.display.flip()
time.sleep(600)
"""
FILL = "pygame.display.set_mode((1920, 1080)).fill('red')"
GL_FILL = """
import moderngl
pygame.display.set_mode((1920, 1080), pygame.OPENGL | pygame.DOUBLEBUF)
moderngl.create_context().clear(1, 0, 0)
"""
PEER = [sys.executable, "-c", SCRIPT.format(draw=FILL)]
GL_PEER = [sys.executable, "-c", SCRIPT.format(draw=GL_FILL)]
# Mesa's driver that draws nothing leaves no pixel to wait for, so these end at their first swap.
NO_DRAWING = ["env", "GALLIUM_NOOP=1", sys.executable, "-c"]
UNTIL_SWAP = """
import signal, sys
from lifesaver.cli import main
def end_at_swap(event, details):  # ctypes looks the function up as it is first called.
    if event == "ctypes.dlsym" and details[1] == "SDL_GL_SwapWindow":
        signal.raise_signal(signal.SIGTERM)
sys.addaudithook(end_at_swap)
main(["--renderer", "gpu"])
"""
GL_SCRIPT_UNTIL_SWAP = SCRIPT.format(draw=GL_FILL).replace("time.sleep(600)", "os._exit(0)")
ROUNDS = 9
MIX_SECONDS = 300
MOST_MEBIBYTES = 130


def _milliseconds(scratch: Path, command: Sequence[str], *, thumbnail: bool = False) -> float:
    """Until a colored pixel is in the server's own frame buffer."""
    host = ["xev", "-geometry", "152x112+0+0", "-bw", "0"] if thumbnail else ["true"]
    with xvfb("-fbdir", str(scratch)), running(host), (scratch / "Xvfb_screen0").open("rb") as file:
        while thumbnail and not (found := re.search(rb'(0x\w+) "Event Tester"', _tree())):
            time.sleep(0.02)
        arguments = ["/p", found[1].decode()] if thumbnail and found else []
        screen = np.frombuffer(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ), np.uint8)[-1920 * 1080 * 4 :]
        whole = screen.reshape(1080, 1920, 4)
        seen = whole[:112:3, :152:3] if thumbnail else whole[::23, ::23]
        began = time.perf_counter()
        with running([*command, *arguments]) as program:
            while (seen[..., 0] == seen[..., 2]).all():
                if program.poll() is not None:
                    raise RuntimeError("a program ended before its first frame")
                time.sleep(0.002)
            return 1000 * (time.perf_counter() - began)


def _milliseconds_to_swap(script: str) -> float:
    with xvfb():
        began = time.perf_counter()
        subprocess.run([*NO_DRAWING, script], check=True, capture_output=True)
        return 1000 * (time.perf_counter() - began)


def _tree() -> bytes:
    return subprocess.run(["xwininfo", "-root", "-tree"], capture_output=True).stdout


def _medians(
    scratch: Path, ours: Sequence[str], peer: Sequence[str], *, thumbnail: bool = False, first_ever: bool = False
) -> tuple[float, float]:
    our_times, peer_times = [], []
    for _ in range(ROUNDS):
        if first_ever:
            shutil.rmtree(places.kernel_cache(), ignore_errors=True)
        our_times.append(_milliseconds(scratch, ours, thumbnail=thumbnail))
        peer_times.append(_milliseconds(scratch, peer))
    return statistics.median(our_times), statistics.median(peer_times)


def measure_start(scratch: Path) -> Iterator[Row]:
    def row(work: str, times: tuple[float, float], peer: str = "the script") -> Row:
        return Row(f"First frame, {work}", "ms", times[0], peer, times[1], at_most=1.5)

    settings = places.settings_file()
    settings.parent.mkdir(parents=True, exist_ok=True)
    settings.write_text(format_ini(Settings(), commented=True), "utf-8")
    yield row("software canvas", _medians(scratch, LIFESAVER, PEER))
    yield row("thumbnail", _medians(scratch, LIFESAVER, PEER, thumbnail=True))
    swaps = [[_milliseconds_to_swap(each) for each in (UNTIL_SWAP, GL_SCRIPT_UNTIL_SWAP)] for _ in range(ROUNDS)]
    ours, peer = np.median(swaps, axis=0).tolist()
    yield row("GPU canvas under `GALLIUM_NOOP=1`", (ours, peer), "the script with OpenGL")
    ours, peer = _medians(scratch, [*LIFESAVER, "--renderer", "gpu"], GL_PEER)
    yield Row("The same on Mesa's software driver, which draws on the processor", "ms", ours, "the script", peer)
    yield row("with no kernels compiled yet", _medians(scratch, LIFESAVER, PEER, first_ever=True))
    fill_cache()
    settings.unlink()


def _peak(command: Sequence[str], seconds: float, size: str = FULL_HD) -> float:
    with xvfb(size=size), running(command) as program:
        time.sleep(seconds)
        return peak_mebibytes(program.pid)


def _peaks(*commands: Sequence[str]) -> list[float]:
    """They run at once, each on an X server of its own."""
    with ExitStack() as stack:
        programs = []
        for command in commands:
            stack.enter_context(xvfb())
            programs.append(stack.enter_context(running(command)))
        time.sleep(MIX_SECONDS)
        return [peak_mebibytes(program.pid) for program in programs]


def measure_memory(_: Path) -> Iterator[Row]:
    """Under `auto`, so that what it takes to refuse Mesa's software driver is counted."""
    shows = {
        "the default mix": [],
        "the default mix in scenes of two seconds": ["--scene-seconds", "2"],  # Every kind, and many cross-fades.
        "one Life in Life after another": ["--scenes", "life-in-life"],
    }
    shutil.rmtree(places.driver_verdicts(), ignore_errors=True)
    for name, peak in zip(shows, _peaks(*([*LIFESAVER, *flags] for flags in shows.values())), strict=True):
        yield Row(f"Peak memory at 1080p in software, {name}", "MiB", peak, "the limit", MOST_MEBIBYTES, at_most=1)
    for name, choice in (
        ("Brian's Brain", "--preset brians-brain"),
        ("hexagons", "--rule B2/S34H --scenes soup"),
        ("ecosystems", "--scenes ecosystem"),
    ):
        finest = _peak([*LIFESAVER, *choice.split(), "--cell-size", "1", "--scene-seconds", "4"], 15, ULTRA_HD)
        yield Row(f"Peak memory, {name} at 4K with `--cell-size 1`", "MiB", finest, "400 MB", 400e6 / 2**20, at_most=1)
