"""python run.py benchmark [NAME...]"""

import os
import sys
import tempfile
from pathlib import Path

os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"

import lifesaver.cli.compile  # noqa: F401 (registers every kernel)
from benchmarks import engine, saver
from lifesaver.jit import fill_cache, prepare_kernels

BENCHMARKS = {"engine": engine.measure, "cpu": saver.measure_cpu, "exit": saver.measure_exit}


def main(names: list[str]) -> None:
    if set(names) - set(BENCHMARKS):
        sys.exit(f"choose among {', '.join(BENCHMARKS)}")
    with tempfile.TemporaryDirectory() as scratch:
        for kind in "CONFIG", "CACHE", "DATA", "STATE":
            os.environ[f"XDG_{kind}_HOME"] = f"{scratch}/{kind.lower()}"
        fill_cache()
        prepare_kernels(wait=True)
        print("| Work | Lifesaver | Peer | Ratio | Target |\n|---|---|---|---|---|")
        for name in names or BENCHMARKS:
            for row in BENCHMARKS[name](Path(scratch)):
                print(row, flush=True)


main(sys.argv[1:])
