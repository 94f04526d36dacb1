"""Every figure in config/gallery, proved by simulation."""

import math
import re
from pathlib import Path

import numpy as np
import pytest

from lifesaver.engine.topology import Topology
from lifesaver.patterns.gallery import basics, gallery, read_entry
from lifesaver.rules.parsing import parse_bounded_rule
from lifesaver.settings.schema import Settings
from lifesaver.show.scenes.patterns.gallery_pattern import TILINGS
from lifesaver.show.scenes.patterns.tiling import SECONDS
from lifesaver.show.scenes.rule_starts import TOURED
from tests.support.programs import evolve

ENTRIES = basics() + gallery()
PAGE = (Path(__file__).parents[2] / "docs/gallery.md").read_text("utf-8")
REPEATING = ("still life", "oscillator", "spaceship")
GUN_WARM_UP = 900
FRONT_WARM_UP = 400
FRONT_DEPTH = 6

# skip_patterns may hold any of these.
FIRST_NAMES = """
Gosper glider gun | Simkin glider gun | Twin bees gun | Bi-gun | Period-22 gun | Vacuum gun | Gunstar |
Lightweight spaceship gun | Middleweight spaceship gun | Sidecar gun | Line puffer | First puffer | Puffer train |
Blinker puffer | Noah's ark | Diagonal puffer | Breeder | Blinker ship | Period-8 backrake | Period-12 backrake |
Space rake | Wide backrake | Spacefiller | Wickstretcher | Copperhead | Loafer | Weekender | Canada goose |
Schick engine | Dragon | Snail | Spider | Seal | Swan | 7-engine Cordership | 13-engine Cordership | 124P37 |
132P37 | 124P21 | Centinal | Hectic | Newshuttle | Pi orbital | Popover | Traffic circle | Period-44 pi hassler |
Pinball | Pulsar | Kok's galaxy | R-pentomino | Acorn | Switch engine | Multum in parvo | Thunderbird |
HighLife replicator | Jellyfish | Day & Night gun and antigun | Ladder
"""


def each(entries):
    return pytest.mark.parametrize("entry", list(entries), ids=lambda entry: entry.name)


def shorter_periods(period):
    """Whatever repeats after `period` and also sooner repeats after one of these."""
    return [period // factor for factor in range(period, 1, -1) if period % factor == 0]


def advanced_to(board, generation):
    board.advance(generation - board.generation)
    return board


def cell_set(cells):
    return set(zip(*(values.tolist() for values in cells.points()), strict=True))


def depth_alike(before, after, move):
    """How far behind the leading edge two sets of cells first differ."""
    across, down = np.sign(move).tolist()

    def foremost(cells):
        return max(x * across + y * down for x, y, _ in cells)

    return foremost(before) - foremost(before ^ after)


def test_the_gallery_is_large_and_varied():
    assert len(gallery()) >= 200
    assert len({entry.name.casefold() for entry in ENTRIES}) == len(ENTRIES)
    assert len({parse_bounded_rule(entry.rule)[0] for entry in gallery()}) >= 20
    assert sum(entry.path.stat().st_size for entry in ENTRIES) < 2**21


def test_the_first_releases_names_are_kept():
    assert set(re.split(r"\s*\|\s*", FIRST_NAMES.strip())) <= {entry.name for entry in gallery()}


def test_each_file_is_an_ordinary_pattern_with_a_sentence():
    families = set()
    for entry in ENTRIES:
        pattern = entry.pattern()
        assert pattern.population, entry.name
        assert not pattern.warnings, entry.name
        assert entry.description.endswith("."), entry.name
        families.add(pattern.rule.family)
    assert families >= {"Life-like", "Isotropic", "Generations", "Larger than Life"}


def test_every_kind_is_one_that_the_page_explains():
    assert {entry.kind for entry in gallery() if f"`{entry.kind}`" not in PAGE} == set()


def test_the_page_lists_the_tour():
    rows = [f"| {start.name} | `{start.spelling}` | {start.description} |" for start in TOURED.values()]
    assert "|---|\n" + "\n".join(rows) + "\n\n" in PAGE
    assert f"a tour of {len(rows)} other rules" in " ".join(PAGE.split())


def test_a_period_in_words_is_the_proved_one():
    stated = {}
    for entry in ENTRIES:
        if found := re.search(r"(?:[Pp]eriod-|every )(\d+)", f"{entry.name} {entry.description}"):
            stated[entry] = int(found[1])
    assert stated
    assert {entry.name for entry, period in stated.items() if period != entry.period} == set()


def test_any_pattern_file_can_be_added(tmp_path):
    (tmp_path / "mine.rle").write_text("#O Ann, of Leeds\nx = 3, y = 1, rule = B36/S23\n3o!")
    entry = read_entry(tmp_path / "mine.rle")
    assert (entry.name, entry.credit, entry.year, entry.rule) == ("mine", "Ann, of Leeds", "", "B36/S23")
    assert entry.pattern().population == 3


@each(entry for entry in ENTRIES if entry.period and entry.kind in REPEATING)
def test_it_first_returns_after_its_period(entry):
    board = entry.pattern().board()
    start = board.cells()
    for generation in shorter_periods(entry.period):
        assert not np.array_equal(advanced_to(board, generation).cells().array(), start.array())
    assert advanced_to(board, entry.period).cells().same_as(start.moved(*entry.move))
    assert any(entry.move) == (entry.kind == "spaceship")


@each(entry for entry in ENTRIES if entry.period and entry.kind not in REPEATING and not any(entry.move))
def test_its_engine_first_returns_after_its_period(entry):
    board = entry.pattern().board()
    box = board.bounds
    engine = advanced_to(board, GUN_WARM_UP).read(box)
    for generation in shorter_periods(entry.period):
        assert not np.array_equal(advanced_to(board, GUN_WARM_UP + generation).read(box), engine)
    assert np.array_equal(advanced_to(board, GUN_WARM_UP + entry.period).read(box), engine)


@each(entry for entry in ENTRIES if entry.kind not in REPEATING and any(entry.move))
def test_more_of_its_front_returns_after_its_period_than_sooner(entry):
    """The very front is often a small escort, which would return after any multiple of its own short period."""
    board = entry.pattern().board()
    before = cell_set(advanced_to(board, FRONT_WARM_UP).cells())
    most_parts = math.gcd(entry.period, *entry.move)
    depths = []
    for parts in (parts for parts in range(most_parts, 0, -1) if most_parts % parts == 0):
        cells = advanced_to(board, FRONT_WARM_UP + entry.period // parts).cells()
        moved_back = cells.moved(*(-distance // parts for distance in entry.move))
        depths.append(depth_alike(before, cell_set(moved_back), entry.move))
    *sooner, after_its_period = depths
    assert after_its_period >= FRONT_DEPTH
    assert after_its_period > max(sooner, default=0)


@each(entry for entry in ENTRIES if entry.lifespan)
def test_a_methuselah_settles_at_its_lifespan(entry):
    board = entry.pattern().board()
    populations = [advanced_to(board, entry.lifespan + later).population for later in range(-2, 100)]
    assert populations[2:-6] == populations[8:]
    assert populations[0] != populations[6]


def test_evolve_gives_the_line_puffers_population():
    puffer = next(entry for entry in gallery() if entry.name == "Line puffer")
    assert evolve(puffer.path, "--generations", 1000)[0]["population"] == 2042


@each(entry for entry in ENTRIES if entry.kind in TILINGS)
def test_a_tiling_is_a_torus_that_is_still_going_when_its_scene_ends(entry):
    pattern = entry.pattern()
    assert pattern.topology == Topology.torus(pattern.topology.width, pattern.topology.height)
    assert (entry.kind == "circuit") == (entry.rule.partition(":")[0] == "WireWorld")
    assert advanced_to(pattern.board(), round(SECONDS * Settings().speed * entry.pace)).changes
