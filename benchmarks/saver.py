"""The running saver beside xscreensaver's cloudlife, at 1080p."""

import subprocess
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

import psutil

from benchmarks.report import Row
from benchmarks.xserver import LIFESAVER, running, xvfb
from lifesaver.ecosystem.collection import built_in_ecosystems

CLOUDLIFE = ["/usr/libexec/xscreensaver/cloudlife", "--root"]
SETTLING_SECONDS = 1.5
MEASURED_SECONDS = 60


def percent_of(pids: Sequence[int], seconds: float) -> float:
    """How much of one core these processes use from now on."""
    processes = [psutil.Process(pid) for pid in pids]
    before = sum(sum(process.cpu_times()[:2]) for process in processes)
    time.sleep(seconds)
    if any(process.status() == psutil.STATUS_ZOMBIE for process in processes):
        raise RuntimeError("a program ended while it was being measured")
    return float(100 * (sum(sum(process.cpu_times()[:2]) for process in processes) - before) / seconds)


def cpu_percent(command: Sequence[str], seconds: float = MEASURED_SECONDS) -> float:
    with xvfb() as server, running(command) as program:
        time.sleep(SETTLING_SECONDS)
        return percent_of([server, program.pid], seconds)


def measure_cpu(_: Path) -> Iterator[Row]:
    ours, peer = cpu_percent(LIFESAVER), cpu_percent(CLOUDLIFE)
    yield Row("The default show for a minute, with the X server", "% of a core", ours, "cloudlife", peer, at_most=0.6)
    others = "|".join(name for name in built_in_ecosystems() if name != "Spirals")
    spirals = cpu_percent([*LIFESAVER, "--scenes", "ecosystem", "--skip-ecosystems", others])
    # The default show's first minute is one soup.
    yield Row("Spirals, an ecosystem of three species", "% of a core", spirals, "the default soup", ours, at_most=2)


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
