"""Every figure in config/gallery.toml, proved by simulation."""

import numpy as np
import pytest

from lifesaver.patterns.formats import save_pattern
from lifesaver.patterns.gallery import gallery
from tests.support.life import cells_of
from tests.support.programs import evolve


def of_kind(*kinds):
    return pytest.mark.parametrize("exhibit", [e for e in gallery() if e.kind in kinds], ids=lambda e: e.name)


def shifted(cells, move):
    return {(x + move[0], y + move[1]) for x, y in cells}


def test_the_gallery_is_large_and_varied():
    kinds = {"gun", "puffer", "rake", "grower", "spaceship", "oscillator", "methuselah"}
    assert len({e.name for e in gallery()}) == len(gallery()) >= 40
    assert {e.kind for e in gallery()} == kinds
    assert len({e.rule for e in gallery()}) >= 4


@of_kind("oscillator", "spaceship")
def test_it_first_returns_after_its_period(exhibit):
    pattern = exhibit.pattern()
    colony, returns = pattern.colony(), []
    for generation in range(1, exhibit.period + 1):
        colony.step()
        if np.array_equal((now := pattern.grown_into(colony)).cells, pattern.cells):
            returns.append((generation, now.left, now.top))
    assert returns == [(exhibit.period, *exhibit.move)]
    assert any(exhibit.move) == (exhibit.kind == "spaceship")


@of_kind("gun")
def test_a_gun_fires_once_a_period(exhibit):
    pattern = exhibit.pattern()
    colony = pattern.colony()
    colony.step(600)
    engine, population, returns = colony.cells(pattern.box), colony.board.population, []
    for generation in range(1, exhibit.period + 1):
        colony.step()
        returns += [generation] * np.array_equal(colony.cells(pattern.box), engine)
    assert returns == [exhibit.period]
    assert colony.board.population > population


@of_kind("puffer", "rake", "grower")
def test_its_front_advances_and_it_grows(exhibit):
    pattern = exhibit.pattern()
    colony = pattern.colony()

    def front():
        depths = {cell: np.dot(cell, np.sign(exhibit.move)) for cell in cells_of(pattern.grown_into(colony))}
        edge = max(depths.values())
        return {cell for cell, depth in depths.items() if depth > edge - 6}

    colony.step(400)
    before = front()
    colony.step(exhibit.period)
    assert front() == shifted(before, exhibit.move) != before
    assert colony.board.population > pattern.population


@of_kind("methuselah")
def test_a_methuselah_settles_at_its_lifespan(exhibit):
    colony = exhibit.pattern().colony()
    colony.step(exhibit.lifespan - 2)
    populations = []
    for _ in range(200):
        populations.append(colony.board.population)
        colony.step()
    assert populations[2:-6] == populations[8:]
    assert populations[0] != populations[6]


@pytest.mark.parametrize(
    ("generation", "population"), [(0, 400), (100, 690), (200, 1034), (400, 1477), (800, 1749), (1000, 2042)]
)
def test_evolve_gives_the_line_puffers_populations(tmp_path, generation, population):
    puffer = next(e for e in gallery() if e.discoverer == "Hartmut Holzwart and Al Hensel")
    save_pattern(puffer.pattern(), tmp_path / "puffer.lif")
    assert evolve(tmp_path / "puffer.lif", "--generations", generation)[0]["population"] == population
