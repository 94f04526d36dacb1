"""The board that needs no kernel runs every family as the bit planes do."""

import numpy as np
import pytest

from lifesaver.engine.array_board import ArrayBoard
from lifesaver.engine.cells import Box
from lifesaver.engine.cells.sparse import SparseCells
from lifesaver.engine.topology import parse_topology
from lifesaver.jit.kernel import Kernel
from lifesaver.rules.parsing import parse_rule
from lifesaver.rules.region import Region

SPELLINGS = [
    *("Life", "B2/S34H", "B13/S012V", "B2-a/S12", "MAPFgFoF2gXgH5oF4B+gH4A6A", "W30", "B0123478/S01234678", "B01/S2"),
    *("Star Wars", "12/2/256", "Bosco's Rule", "R3,C5,M0,S4..12,B6..9,NC", "R2,C0,S1,3,B2,4-5,N3"),
]


RULES = [parse_rule(spelling) for spelling in SPELLINGS]


def soup(width, height, density=0.4):
    return (np.random.default_rng(1).random((height, width)) < density).view(np.uint8)


def assert_alike(plain, real):
    snapshots = plain.snapshot(), real.snapshot()
    for steps in 1, 2, 21:
        assert plain.advance(steps) == real.advance(steps)
        assert plain.cells().same_as(real.cells())
        for fact in "generation", "population", "bounds", "settled":
            assert getattr(plain, fact) == getattr(real, fact)
        assert plain.differences(snapshots[0]) == real.differences(snapshots[1])
    assert np.array_equal(plain.read(Box(-9, -9, 18, 18), 2), real.read(Box(-9, -9, 18, 18), 2))


@pytest.mark.parametrize("board", ["", "P30,21", "T30+4,21", "T0,21", "P30,0", "K30*,21", "C30,21", "S24"])
@pytest.mark.parametrize("rule", RULES, ids=str)
def test_it_runs_as_the_bit_planes_do(rule, board):
    topology = parse_topology(board)
    plain, real = ArrayBoard(rule.array_step(plain=True), topology, 1), rule.universe(topology, first_generation=1)
    for each in plain, real:
        each.put(SparseCells.of(soup(40, 20), -17, -9))
    assert_alike(plain, real)


@pytest.mark.parametrize("wrap", [False, True])
@pytest.mark.parametrize("density", [0.01, 0.4])
@pytest.mark.parametrize("rule", RULES, ids=str)
def test_a_plain_region_calls_no_kernel(rule, wrap, density, monkeypatch):
    region = Region.filling(rule.neighborhood, 40, 30, wrap=wrap)
    drawn = soup(region.width, region.height, density)
    with monkeypatch.context() as patch:
        for method in "__call__", "bound":
            patch.setattr(Kernel, method, lambda *_: pytest.fail("a kernel was called"))
        plain = region.board(rule, drawn, plain=True)
        snapshot, mark = plain.snapshot(), plain.fingerprint()
        assert plain.advance(9, 1.5 * plain.step_seconds) == 1
        assert plain.differences(snapshot) or plain.settled or plain.fingerprint() != mark
        assert region.view(plain).read(region.frame).sum() <= region.cells_of(plain).sum()
        region.view(plain).read(region.frame, 1)
    real = region.board(rule, drawn)
    real.advance(1)
    assert_alike(plain, real)


def test_a_blinker_comes_back_to_its_fingerprint():
    board = ArrayBoard(parse_rule("Life").array_step(plain=True))
    board.put(SparseCells.of(np.ones((1, 3), np.uint8), 500, 0))
    first, second, third = board.fingerprints(3)
    assert first == third != second
