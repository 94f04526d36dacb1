"""The step kernel beside Golly's unbounded QuickLife, on one thread."""

import re
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks.report import Row
from lifesaver.engine.board import Board
from lifesaver.engine.cells import scatter
from lifesaver.engine.rule import parse_rule
from lifesaver.patterns.formats import save_pattern
from lifesaver.patterns.pattern import Pattern

WIDTH, HEIGHT = 1920, 1080
ROUNDS = 11  # The two take turns, and each one's best round counts.
CASES = (  # Rule, max_age, first and last generation, target.
    ("B3/S23", 0, 0, 1000, 6),
    ("B36/S23", 0, 0, 1000, 4),
    ("B3/S23", 100, 0, 1000, 2),
    ("B3/S23", 0, 1000, 5000, 1.3),
)


def _ours(soup: Pattern, max_age: int, first: int, last: int) -> float:
    board = Board(WIDTH, HEIGHT, soup.rule, wrap=True, max_age=max_age)
    board.place(soup.cells)
    board.step(first)
    began = time.perf_counter()
    board.step(last - first)
    return time.perf_counter() - began


def _golly(path: Path, first: int, last: int) -> float:
    """By bgolly's own timestamps, which leave out its start and its reading of the file."""
    command = ["bgolly", "-b", "-a", "QuickLife", "-m", str(last), "-i", "1000", str(path)]
    output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    stamps = {int(g.replace(",", "")): float(t) for t, g in re.findall(r"^(\S+) ([\d,]+)$", output, re.M)}
    return stamps[last] - stamps[first]


def measure(scratch: Path) -> Iterator[Row]:
    cells = scatter(np.random.default_rng(1), WIDTH, HEIGHT, WIDTH * HEIGHT * 35 // 100)
    for rule, max_age, first, last, target in CASES:
        soup = Pattern(cells, rule=parse_rule(rule))
        save_pattern(soup, scratch / "soup.rle")
        rounds = [(_ours(soup, max_age, first, last), _golly(scratch / "soup.rle", first, last)) for _ in range(ROUNDS)]
        ours, golly = (WIDTH * HEIGHT * (last - first) / min(times) / 1e9 for times in zip(*rounds, strict=True))
        work = f"{rule}, generations {first:,}–{last:,}, " + (f"`max_age` {max_age}" if max_age else "no aging")
        yield Row(work, "Gcell/s", ours, "QuickLife", golly, at_least=target)
