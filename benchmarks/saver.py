"""The running saver beside xscreensaver's cloudlife, at 1080p."""

import subprocess
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

import psutil

from benchmarks.report import Row
from benchmarks.xserver import LIFESAVER, running, xvfb

CLOUDLIFE = ["/usr/libexec/xscreensaver/cloudlife", "--root"]
SETTLING_SECONDS = 1.5
MEASURED_SECONDS = 60


def cpu_percent(command: Sequence[str], seconds: float = MEASURED_SECONDS) -> float:
    """Of one core, the X server's share included."""
    with xvfb() as server, running(command) as program:
        time.sleep(SETTLING_SECONDS)
        processes = [psutil.Process(pid) for pid in (server, program.pid)]
        before = sum(sum(process.cpu_times()[:2]) for process in processes)
        time.sleep(seconds)
        if program.poll() is not None:
            raise RuntimeError(f"{command} ended early")
        return float(100 * (sum(sum(process.cpu_times()[:2]) for process in processes) - before) / seconds)


def measure_cpu(_: Path) -> Iterator[Row]:
    ours, peer = cpu_percent(LIFESAVER), cpu_percent(CLOUDLIFE)
    yield Row("The default show for a minute, with the X server", "% of a core", ours, "cloudlife", peer, at_most=0.6)


def measure_exit(_: Path) -> Iterator[Row]:
    def milliseconds(options: list[str]) -> float:
        with xvfb(), running([*LIFESAVER, *options]) as program:
            time.sleep(SETTLING_SECONDS)
            began = time.perf_counter()
            with subprocess.Popen(["xdotool", "key", "--delay", "0", "a"]):
                program.wait()
                return 1000 * (time.perf_counter() - began)

    for options in [], ["--cell-size", "1", "--speed", "1000"]:
        worst = max(milliseconds(options) for _ in range(5))
        work = f"Key to exit, worst of 5, {f'`{chr(32).join(options)}`' if options else 'defaults'}"
        yield Row(work, "ms", worst, "the limit", 200, at_most=1)
