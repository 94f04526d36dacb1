import os
import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lifesaver.cli import engines
from lifesaver.cli.arguments import UsageError, parse_arguments
from lifesaver.cli.engines import ENGINES, Job
from lifesaver.engine.cells.sparse import SparseCells
from lifesaver.engine.cycles import CycleWatcher
from lifesaver.engine.hashlife.store import DEFAULT_MEMORY
from lifesaver.engine.hashlife.universe import HashLife
from lifesaver.patterns.formats.registry import parse_pattern
from lifesaver.patterns.gallery import gallery
from lifesaver.patterns.pattern import Pattern
from lifesaver.rules.parsing import parse_bounded_rule, parse_rule
from tests.support.life import soup, states_of
from tests.support.needs import need
from tests.support.programs import evolve, lifesaver

R_PENTOMINO = parse_pattern("b2o$2o$bo!")


def run(engine, pattern, generations=None, memory=DEFAULT_MEMORY, max_age=0):
    until_settled = generations is None
    most = 1000 if until_settled else generations
    return ENGINES[engine](Job(pattern, most, until_settled, max_age, memory, lambda _: None))


def facts(outcome):
    return outcome.universe.generation, outcome.status, outcome.period, states_of(outcome.universe.cells())


@pytest.mark.parametrize(
    ("text", "count"),
    [("0", 0), ("1e9", 10**9), ("2^40", 2**40), ("2**70", 2**70), ("1.5E3", 1500), ("1e23", 10**23), ("100.0", 100),
     ("1,000", 1000), ("1.000.000", 10**6), ("1 000", 1000), ("1_000", 1000), ("9007199254740993", 2**53 + 1)],
)  # fmt: skip
def test_generations_are_read_exactly(text, count):
    assert parse_arguments(["evolve", "x", "--generations", text]).generations == count


@pytest.mark.parametrize("text", ["-1", "1.5", "1e-1", "2^201", "1e99", "2^", "many", "nan", "", "9" * 5000])
def test_other_generations_are_refused(text):
    with pytest.raises(UsageError, match="such as 500, 1e9 or 2"):
        parse_arguments(["evolve", "x", f"--generations={text}"])


@settings(max_examples=40)
@given(
    st.integers(0, 9999),
    st.sampled_from(["B3/S23", "B36/S125", "B2/S34H", "B3678/S34678", "B3/S2-i34q", "B01245/S0125"]),
    st.none() | st.integers(0, 150),
)
def test_hashlife_gives_the_boards_status_and_period(seed, rule, generations):
    pattern = Pattern(SparseCells.of(soup(seed, 5, 4, 0.5)), parse_rule(rule))
    expected = facts(run("board", pattern, generations))
    assert facts(run("hashlife", pattern, generations)) == expected


@pytest.mark.parametrize(
    ("text", "max_age", "expected"),
    [
        ("o!", 0, (1, "perished", None)),
        ("2o$o!", 0, (2, "steady", 1)),
        ("3o!", 0, (2, "periodic", 2)),
        ("bo$2bo$3o!", 0, (1000, "running", None)),
        # These two have the same rough fingerprint again long before their states repeat.
        ("3o!", 100, (102, "perished", None)),
        ("x = 4, y = 5, rule = B3/S23:T16,20\nb3o$o2bo$3bo$3bo$obo!", 0, (40, "periodic", 40)),
    ],
)
def test_without_a_count_it_stops_as_soon_as_the_pattern_has_settled(text, max_age, expected):
    assert facts(run("auto", parse_pattern(text), max_age=max_age))[:3] == expected


@settings(max_examples=150)
@given(
    st.integers(0, 9999),
    st.sampled_from(["B3/S23", "B2/S34H", "B3/S2-i34q", "B01245/S0125", "345/2/4"]),
    st.sampled_from(["", ":T8,6", ":T6,70", ":P70,6", ":T0,7"]),
    st.sampled_from([0, 3, 20]),
    st.none() | st.integers(0, 150),
)
def test_the_rough_first_run_changes_no_result(seed, spelling, grid, max_age, generations):
    rule, topology = parse_bounded_rule(spelling + grid)
    pattern = Pattern(SparseCells.of(soup(seed, 5, 4, 0.5), -2, -2), rule, topology=topology)
    max_age *= rule.ages
    watcher = CycleWatcher(pattern.board(max_age))
    for _ in range(1000 if generations is None else generations):
        if generations is not None or watcher.status == "running":
            watcher.advance(1)
    expected = facts(engines.Outcome(watcher.board, watcher.status, watcher.period))
    assert facts(run("board", pattern, generations, max_age=max_age)) == expected


def test_a_leap_finds_a_long_period_but_not_before_it_is_complete():
    entry = max((entry for entry in gallery() if entry.kind == "oscillator"), key=lambda entry: entry.period)
    assert entry.period > 100
    for generations, period in (entry.period - 1, None), (entry.period, entry.period), (10**30, entry.period):
        assert run("hashlife", entry.pattern(), generations).period == period


def test_auto_leaves_the_board_for_a_long_run():
    assert not isinstance(run("auto", R_PENTOMINO, 1103).universe, HashLife)
    outcome = run("auto", R_PENTOMINO, 10**9)
    assert isinstance(outcome.universe, HashLife)
    assert facts(outcome) == facts(run("hashlife", R_PENTOMINO, 10**9))
    assert (outcome.universe.population, outcome.status) == (116, "running")


@pytest.mark.parametrize("memory", [DEFAULT_MEMORY, 10_000])
def test_auto_stays_on_the_board_where_hashlife_is_slow_or_full(monkeypatch, memory):
    monkeypatch.setattr(engines, "SHORT_SECONDS", 0)
    monkeypatch.setattr(engines, "SLICE_SECONDS", 1e-3)
    pattern = Pattern(SparseCells.of(soup(1, 200, 200)), parse_rule("B34/S34"))
    outcome = run("auto", pattern, 600, memory)
    assert not isinstance(outcome.universe, HashLife)
    assert outcome.universe.cells().same_as(run("board", pattern, 600).universe.cells())


@pytest.mark.parametrize("text", ["3o29997b3o!", "3o1000000$1000000b3o!"])
@pytest.mark.parametrize("generations", [None, 2**40 + 1])
def test_far_blinkers_run_at_once(text, generations):
    outcome = run("auto", parse_pattern(text), generations)
    assert (outcome.universe.generation, outcome.universe.population, outcome.period) == (generations or 2, 6, 2)


def test_an_apgcode_runs_past_64_bits():
    [report] = evolve("xq4_153", "--generations", "2^100")
    assert (report["generation"], report["population"], report["status"]) == (2**100, 5, "running")


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("--max-age 9", "cannot run aging; use --engine board"),
        ("--size 9x9", "cannot run the bounded grid :P9,9"),
        ("--rule 345/2/4", "cannot run 345/2/4"),
    ],
)
def test_hashlife_says_what_it_cannot_do(flags, words):
    done = lifesaver("evolve", "xq4_153", "--engine", "hashlife", *flags.split())
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert words in done.stderr


def test_a_pattern_that_outgrows_the_memory_cap_gets_a_clear_error(tmp_path):
    (tmp_path / "line.rle").write_text("".join(f"{n * n}bo$" for n in range(9000)) + "!")
    [report] = evolve(tmp_path / "line.rle", "--generations", "1e9", "--memory", 1)
    assert "memory cap of 1 MiB; allow more with --memory" in report["error"]


@pytest.mark.skipif(sys.platform == "win32", reason="it needs a pseudo-terminal")
def test_a_long_leap_shows_progress_on_a_terminal(programs):
    import termios

    ours, theirs = os.openpty()
    termios.tcsetwinsize(theirs, (24, 100))
    programs.lifesaver("evolve", "xq4_153", "--rule", "B34/S234", "--generations", "2^30", stderr=theirs)
    os.close(theirs)
    seen = b""
    with os.fdopen(ours, "rb", buffering=0) as terminal:
        while b"generations/s" not in seen:
            seen += terminal.read(1000)
    assert b"/1.07G" in seen


@pytest.mark.parametrize(
    ("name", "generations", "population"),
    [
        ("Life/Breeders/breeder.lif", "2^30", 1_501_200_785_119_337),
        ("HashLife/metacatacryst.mc", "2^26", 82_122_372),
        ("HashLife/metapixel-galaxy.mc.gz", "2^20", 6_835_194),
    ],
)
def test_far_futures_have_gollys_populations(name, generations, population):
    [report] = evolve(need(f"/usr/share/golly/Patterns/{name}", "golly"), "--generations", generations)
    assert report["population"] == population


@pytest.mark.parametrize(("shape", "count", "period"), [("3o!", 10_000, 2), ("2bo4bo$2ob4ob2o$2bo4bo!", 500, 15)])
def test_many_scattered_oscillators_have_their_period(shape, count, period):
    x, y, _ = parse_pattern(shape).cells.points()
    places = np.random.default_rng(1).integers(10**7, size=(2, count, 1))
    pattern = Pattern(SparseCells.of_points((places[0] + x).ravel(), (places[1] + y).ravel()))
    outcome = run("auto", pattern)
    assert (outcome.universe.generation, outcome.period) == (period, period)
