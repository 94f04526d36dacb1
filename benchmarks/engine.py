"""The boards beside Golly's algorithms, on one thread, through the `evolve` command.

Both sides are timed in CPU seconds, as the difference between a long run and a short one. That leaves out their
start, and their reading of the file.
"""

import contextlib
import io
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks.report import Row
from lifesaver.cli import main
from lifesaver.engine.cells import scatter
from lifesaver.engine.cells.sparse import SparseCells
from lifesaver.patterns.formats.registry import save_pattern
from lifesaver.patterns.pattern import Pattern
from lifesaver.rules.parsing import parse_rule

# The two take turns, and each one's best round counts. Short work gets more rounds, since noise sways it more.
LEAST_ROUNDS, LEAST_SECONDS = 11, 40
FULL_HD, SQUARE = (1920, 1080), (1024, 1024)


class Case(NamedTuple):
    rule: str
    size: tuple[int, int]
    algorithm: str
    target: float
    first: int = 0
    last: int = 1000
    max_age: int = 0
    percent: int = 35


CASES = (
    Case("B3/S23", FULL_HD, "QuickLife", 6),
    Case("B3/S23", FULL_HD, "QuickLife", 2.5, max_age=100),
    Case("B3/S23", FULL_HD, "QuickLife", 1.3, first=1000, last=5000),
    Case("B36/S23", FULL_HD, "QuickLife", 4),
    Case("B3/S2-i34q", SQUARE, "QuickLife", 1),
    Case("345/2/4", SQUARE, "Generations", 20, last=200),
    Case("Bosco's Rule", SQUARE, "Larger than Life", 2, last=200, percent=50),
)
GOLLY = Path("/usr/share/golly")
# Files of Golly's library, and their generations.
TABLES = {
    "Loops/Langtons-Loops.rle": 4000,
    "WireWorld/primes.mc": 2000,
    "Margolus/DLA.rle": 300,
    "Other-Rules/HPP-demo.rle": 150,
}
TABLE_ROUNDS = 5


def _ours(path: Path, generations: int, max_age: int = 0) -> float:
    """The command runs in this process, since Python's start would drown the reading of a file."""
    words = ["evolve", str(path), "--generations", str(generations), "--max-age", str(max_age)]
    began = time.process_time()
    with contextlib.redirect_stdout(io.StringIO()):
        if main(words):
            raise RuntimeError(f"lifesaver {' '.join(words)} failed")
    return time.process_time() - began


def _golly(path: Path, generations: int, algorithm: str = "QuickLife") -> float:
    steps = ["-s", f"{GOLLY}/Rules/", "-i", "1"] if algorithm == "RuleLoader" else ["-i", "100"]
    command = ["bgolly", "-q", "-q", "-a", algorithm, "-m", str(generations), *steps, str(path)]
    before = _children_seconds()
    subprocess.run(command, capture_output=True, check=True)
    return _children_seconds() - before


def _children_seconds() -> float:
    """`os.times` counts in steps of 10 ms, which is a seventh of Golly's shortest work here."""
    if sys.platform == "win32":
        raise OSError("Windows does not tell the CPU time of children")
    else:  # noqa: RET506 (mypy follows platform checks only through else)
        import resource

        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime


def _best_times(*runs: Callable[[], float], count: int = LEAST_ROUNDS, seconds: float = LEAST_SECONDS) -> list[float]:
    rounds: list[list[float]] = []
    while len(rounds) < count or sum(map(sum, rounds)) < seconds:
        rounds.append([run() for run in runs])
    return [min(times) for times in zip(*rounds, strict=True)]


def _soup_file(path: Path, rule: str, size: tuple[int, int], percent: int) -> Path:
    width, height = size
    cells = scatter(np.random.default_rng(1), width, height, width * height * percent // 100)
    save_pattern(Pattern(SparseCells.of(cells), parse_rule(rule)), path)
    return path


def _stepping(case: Case, scratch: Path) -> Row:
    path = _soup_file(scratch / "soup.rle", case.rule, case.size, case.percent)
    ours, golly = partial(_ours, path, max_age=case.max_age), partial(_golly, path, algorithm=case.algorithm)
    our_short, our_long, golly_short, golly_long = _best_times(
        *(partial(run, generations) for run in (ours, golly) for generations in (case.first, case.last))
    )
    width, height = case.size
    gigacells = width * height * (case.last - case.first) / 1e9
    aging = f", `--max-age` {case.max_age}" if case.max_age else ""
    work = f"`evolve`, {width}×{height} soup of {case.rule}, generations {case.first:,}–{case.last:,}{aging}"
    our_speed, golly_speed = gigacells / (our_long - our_short), gigacells / (golly_long - golly_short)
    return Row(work, "Gcell/s", our_speed, f"Golly's {case.algorithm}", golly_speed, at_least=case.target)


def _reading(scratch: Path) -> Row:
    small = _soup_file(scratch / "small.rle", "B3/S23", (4, 4), 35)
    large = _soup_file(scratch / "soup.rle", "B3/S23", FULL_HD, 35)
    our_small, our_large, golly_small, golly_large = _best_times(
        *(partial(run, path, 0) for run in (_ours, _golly) for path in (small, large))
    )
    ours, golly = 1000 * (our_large - our_small), 1000 * (golly_large - golly_small)
    return Row("`evolve`, reading a 1920×1080 soup from RLE", "ms", ours, "Golly", golly, at_most=1)


def _table(name: str, generations: int) -> Row:
    path = GOLLY / "Patterns" / name
    sides = partial(_ours, path), partial(_golly, path, algorithm="RuleLoader")
    runs = (partial(side, count) for side in sides for count in (1, 1 + generations))
    our_short, our_long, golly_short, golly_long = _best_times(*runs, count=TABLE_ROUNDS, seconds=0)
    ours, golly = generations / (our_long - our_short), generations / (golly_long - golly_short)
    return Row(f"`evolve`, {path.name}, {generations:,} generations", "gen/s", ours, "Golly's RuleLoader", golly, 2)


def measure(scratch: Path) -> Iterator[Row]:
    for case in CASES:
        yield _stepping(case, scratch)
    yield _reading(scratch)
    for name, generations in TABLES.items():
        yield _table(name, generations)
