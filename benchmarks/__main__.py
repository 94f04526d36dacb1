"""python run.py benchmark [NAME...]"""

import compileall
import sys
import tempfile
from pathlib import Path

from benchmarks import engine, frames, hashlife, saver, start, windows
from benchmarks.xserver import use_scratch_home
from lifesaver.jit import fill_cache, prepare_kernels
from lifesaver.system import places

BENCHMARKS = {
    "engine": engine.measure,
    "hashlife": hashlife.measure,
    "cpu": saver.measure_cpu,
    "start": start.measure_start,
    "memory": start.measure_memory,
    "gaps": frames.measure_gaps,
    "exit": saver.measure_exit,
    "windows": windows.measure,
}


def main(names: list[str]) -> None:
    if set(names) - set(BENCHMARKS):
        sys.exit(f"choose among {', '.join(BENCHMARKS)}")
    with tempfile.TemporaryDirectory() as scratch:
        use_scratch_home(scratch)
        compileall.compile_dir(places.PACKAGE, quiet=1)  # As pip does when it installs.
        fill_cache()
        prepare_kernels(wait=True)
        print("| Work | Lifesaver | Peer | Ratio | Target |\n|---|---|---|---|---|")
        for name in names or BENCHMARKS:
            for row in BENCHMARKS[name](Path(scratch)):
                print(row, flush=True)


main(sys.argv[1:])
