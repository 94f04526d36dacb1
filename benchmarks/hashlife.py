"""The `evolve` command far into the future, beside Golly's HashLife, on files of Debian's golly package."""

import json
import statistics
import subprocess
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from benchmarks.report import Row

PATTERNS = Path("/usr/share/golly/Patterns")
CASES = (  # The file, the exponent of the generation, and the population then by Golly 3.3.
    ("HashLife/metapixel-galaxy.mc.gz", 20, 6_835_194),
    ("HashLife/metapixel-p216-gun.mc.gz", 20, 122_028_190),
    ("HashLife/metacatacryst.mc", 26, 82_122_372),
    ("HashLife/gotts-dots.mc", 40, 1_726_765_752_225),
    ("HashLife/jagged.mc", 22, 2_086_415),
    ("HashLife/demonoid-c512-hashlife-friendly.mc.gz", 18, 106_762),
    ("Life/Breeders/breeder.lif", 30, 1_501_200_785_119_337),
    ("Life/Methuselahs/rabbits.lif", 30, 1_744),
)
ROUNDS = 3  # The two take turns, and each one's best round counts.
SHORTEST_TIMED = 0.5  # Seconds of Golly's.

# A child's peak memory starts from its parent's, so each command gets a small parent of its own.
LAUNCHER = """
import os, sys
_, status, usage = os.wait4(os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ), 0)
print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)
sys.exit(bool(status))
"""


@dataclass(frozen=True)
class Run:
    output: str  # Its last line.
    seconds: float
    mebibytes: float


def _run(command: Sequence[str]) -> Run:
    done = subprocess.run([sys.executable, "-Sc", LAUNCHER, *command], stdout=subprocess.PIPE, text=True, check=True)
    *_, output, usage = done.stdout.splitlines()
    return Run(output, *map(float, usage.split()))


def _ours(file: Path | str, generations: int) -> Run:
    return _run([sys.executable, "-m", "lifesaver", "evolve", str(file), "--generations", str(generations), "--json"])


def _golly(file: Path, generations: int) -> Run:
    return _run(["bgolly", "-a", "HashLife", "-M", "1000", "-m", str(generations), "-i", str(generations), str(file)])


def _best(runs: Sequence[Run]) -> Run:
    return min(runs, key=lambda run: run.seconds)


def measure(scratch: Path) -> Iterator[Row]:
    """A program's start-up is what it takes for one generation of a glider."""
    glider = scratch / "glider.rle"
    glider.write_text("x = 3, y = 3\nbo$2bo$3o!\n")
    our_start = _best([_ours(glider, 1) for _ in range(ROUNDS)])
    golly_start = _best([_golly(glider, 1) for _ in range(ROUNDS)])
    times: list[tuple[float, float]] = []
    for name, exponent, population in CASES:
        file, generations = PATTERNS / name, 2**exponent
        rounds = [(_ours(file, generations), _golly(file, generations)) for _ in range(ROUNDS)]
        ours, golly = map(_best, zip(*rounds, strict=True))
        work = f"`{file.name}` to generation 2^{exponent}"
        populations = json.loads(ours.output)["population"], int(golly.output.split()[-1].replace(",", ""))
        if populations != (population, population):
            sys.exit(f"{work}: our population and Golly's are {populations}, and should be {population}")
        our_seconds, golly_seconds = ours.seconds - our_start.seconds, golly.seconds - golly_start.seconds
        exact = f"{work}, exactly {population:,} cells"
        if golly_seconds < SHORTEST_TIMED:  # The noise in the start-up would hide the rest.
            yield Row(f"{exact}, start-up included", "s", ours.seconds, "HashLife", golly.seconds)
            continue
        times.append((our_seconds, golly_seconds))
        yield Row(exact, "s", our_seconds, "HashLife", golly_seconds, at_most=2)
        memory = ours.mebibytes - our_start.mebibytes
        yield Row("Its peak memory over our base", "MiB", memory, "HashLife", golly.mebibytes, at_most=1.5)
    our_mean, golly_mean = map(statistics.geometric_mean, zip(*times, strict=True))
    yield Row(f"Geometric mean of the {len(times)} long runs", "s", our_mean, "HashLife", golly_mean, at_most=1)
