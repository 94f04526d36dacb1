"""The builders' parts do what their descriptions say, and the search finds them."""

import numpy as np
import pytest

from lifesaver.editing.stamps import matching, stamps
from lifesaver.engine.cells.sparse import SparseCells
from lifesaver.patterns.pattern import Pattern
from tests.support.life import GLIDER, picture, states_of

STAMPS = stamps()
FLIPS = [np.diag([across, down]) for across in (1, -1) for down in (1, -1)]


def cells_named(name):
    return next(entry for entry in STAMPS if entry.name == name).pattern().cells


def after(cells, generations):
    board = Pattern(cells).board()
    board.advance(generations)
    return board.cells()


def places_of(part, whole):
    """Each way to move `part` so that all its cells are among those of `whole`."""
    live, own = set(states_of(whole)), list(states_of(part))
    moves = [(x - own[0][0], y - own[0][1]) for x, y in live]
    return [part.moved(dx, dy) for dx, dy in moves if all((x + dx, y + dy) in live for x, y in own)]


def with_signal(name, signal):
    """The stamp with its signal, and the bare stamp in the same place."""
    fed = cells_named(f"{name} with a {signal}")
    [bare] = places_of(cells_named(name), fed)
    return fed, bare


def heading(glider):
    assert glider.population == 5
    now, later = glider.bounds, after(glider, 4).bounds
    return later.left - now.left, later.top - now.top


@pytest.mark.parametrize(
    ("name", "degrees"), [("Snark", 90), ("Buckaroo", 90), ("Boojum reflector", 180), ("Rectifier", 180)]
)
def test_a_reflector_turns_its_glider_and_mends(name, degrees):
    fed, bare = with_signal(name, "glider")
    going_in, coming_out = heading(fed.differences(bare)), heading(after(fed, 600).differences(bare))
    assert round(np.degrees(np.arccos(np.dot(going_in, coming_out) / 2))) == degrees


@pytest.mark.parametrize(
    ("name", "signal", "generations", "turn"),
    [
        ("R64", "Herschel", 64, [[0, -1], [1, 0]]),
        ("Fx77", "Herschel", 77, [[1, 0], [0, -1]]),
        ("L112", "Herschel", 112, [[0, 1], [-1, 0]]),
        ("Syringe", "glider", 127, [[1, 0], [0, 1]]),
    ],
)
def test_a_conduit_gives_a_herschel_and_mends(name, signal, generations, turn):
    fed, bare = with_signal(name, signal)
    assert fed.population - bare.population == cells_named(signal.title()).population
    arrived = after(fed, generations)
    [herschel] = places_of(cells_named("Herschel").transformed(np.array(turn)), arrived)
    assert arrived.within(herschel.bounds.grown(1)).same_as(herschel)
    left = after(arrived.differences(herschel), 400)
    assert left.within(bare.bounds).same_as(bare)
    assert left.population - bare.population in (0, 5)  # A Herschel gives off a glider as it goes in.


@pytest.mark.parametrize(
    ("name", "directions", "most_lanes"), [("Eater 1", 1, 1), ("Eater 2", 1, 4), ("Eater 3", 1, 2), ("Eater 5", 2, 1)]
)
def test_an_eater_swallows_gliders(name, directions, most_lanes):
    eater, glider = Pattern(cells_named(name)).centered().cells, SparseCells.of(picture(GLIDER))

    def lanes_eaten(turn):
        shots = (glider.moved(lane - 18, -18).transformed(turn) for lane in range(-9, 10))
        return sum(after(eater.overlaid(shot), 140).same_as(eater) for shot in shots)

    lanes = [lanes_eaten(turn) for turn in FLIPS]
    assert (np.count_nonzero(lanes), max(lanes)) == (directions, most_lanes)


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("lwss", "Lightweight spaceship"),
        ("HWSS", "Heavyweight spaceship"),
        ("mwss gun", "Middleweight spaceship gun"),
        ("eater2", "Eater 2"),
        ("eater", "Eater 1"),
        ("fishhook", "Eater 1"),
        ("herschel", "Herschel"),
        ("snark", "Snark"),
        ("r pentomino", "R-pentomino"),
        ("pi", "Pi-heptomino"),
        ("p46 shuttle", "Twin bees shuttle"),
        ("koks", "Kok's galaxy"),
        ("line puffer", "Line puffer"),
        ("", "Glider"),
    ],
)
def test_search_knows_what_builders_say(query, first):
    assert STAMPS[matching(STAMPS, query)[0]].name == first
