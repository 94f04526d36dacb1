"""The editing model, without a window."""

import threading
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lifesaver.editing import hashlife_advancer, history, navigation, operations, turning
from lifesaver.editing.cancelling import never_cancelled
from lifesaver.editing.identify import Cycle, _speed, identify
from lifesaver.editing.lifespan import settling_of
from lifesaver.editing.operations import Block
from lifesaver.editing.pattern_session import PatternSession, prepared
from lifesaver.editing.worlds import LifeWorld
from lifesaver.engine.cells import Box
from lifesaver.engine.cells.sparse import SparseCells
from lifesaver.engine.hashlife.quadtree import Quadtree
from lifesaver.engine.hashlife.store import Store
from lifesaver.engine.topology import Topology
from lifesaver.paint.camera import Camera
from lifesaver.patterns.formats.registry import parse_pattern
from lifesaver.patterns.gallery import basics, gallery
from lifesaver.patterns.pattern import Pattern
from lifesaver.rules.families.life_like import CONWAY
from lifesaver.rules.lattice import HEXAGONAL
from lifesaver.rules.neighborhood import Neighborhood
from lifesaver.rules.parsing import parse_bounded_rule, parse_rule
from tests.support.life import GLIDER, picture, soup, states_of

TORUS = LifeWorld(topology=Topology.torus(40, 30))
ACORN = ".O..... ...O... OO..OOO"


def cells(rows):
    return SparseCells.of(picture(rows))


def torus_soup(seed):
    return SparseCells.of(soup(seed, 40, 30), -20, -15)


def finish(session):
    while session.target is not None:
        session.work()
    return states_of(session.cells)


def run(session, steps):
    for _ in range(steps):
        session.aim_at_next_step()
        session.work()
    return finish(session)


def go_to(session, generation):
    session.go_to(generation)
    return finish(session)


def test_the_statuses():
    session = PatternSession(cells=cells(GLIDER))
    seen = [session.status]
    session.set_running(True)
    run(session, 3)
    seen.append(session.status)
    session.set_running(False)
    seen.append(session.status)
    for rows in "O", "OO OO", "OOO":
        run(session := PatternSession(cells=cells(rows)), 2)
        seen.append(session.status)
    assert seen == ["waiting", "started", "interrupted", "perished", "steady", "periodic with period 2"]


def test_the_acorn_has_all_the_room_that_it_needs():
    session = PatternSession(cells=cells(ACORN))
    assert [len(go_to(session, generation)) for generation in (5206, 10**12, 0)] == [633, 633, 7]


@pytest.mark.parametrize("rule", ["B3/S23", "B3/S2-i34q", "B026/S1", "B2/S34H", "345/2/4", "B3/S23:K20*,20"])
def test_steps_of_any_size_and_going_back_agree_with_a_plain_board(rule):
    world, start = LifeWorld(*parse_bounded_rule(rule)), SparseCells.of(soup(3, 12, 12), -6, -6)
    session = PatternSession(world, start)

    def expected():
        board = world.board(start, 0)
        board.advance(session.generation)
        return states_of(board.cells())

    for session.step_size in 1, 8, 1, 32, 2:
        assert run(session, 3) == expected()
    for generation in 27, 400, 1, 133:
        assert (go_to(session, generation), session.generation) == (expected(), generation)


def test_undo_and_redo_cover_cells_rule_board_selection_and_notes():
    def state():
        return session.world, states_of(session.cells), session.selection, session.described, session.unsaved

    session, states = PatternSession(TORUS, cells(GLIDER)), []
    for change in (
        lambda: session.select(Box(0, 0, 99, 2)),
        lambda: session.paint([(5, 5), (99, 99)], 1),
        lambda: [session.describe(name, "Me", "") for name in ("A", "Ab")],
        lambda: session.set_world(parse_rule("B2/S34H"), Topology.plane(3, 3)),
        lambda: session.start_over(torus_soup(1)),
    ):
        states.append(state())
        change()
    last = state()
    assert [each[-1] for each in states] == [False, False, True, True, True]
    for earlier in reversed(states):
        session.undo()
        assert state() == earlier
    for _ in range(6):
        session.redo()
    assert state() == last


def test_undo_brings_back_the_past_and_stops_at_an_opened_file():
    session = PatternSession(TORUS, cells(".OO OO. .O."))
    drawing, later = states_of(session.cells), run(session, 100)
    session.start_over(SparseCells.empty())
    session.undo()
    assert (session.generation, states_of(session.cells)) == (100, later)
    assert go_to(session, 0) == drawing
    session.replace_all(torus_soup(1), TORUS)
    session.undo()
    assert session.cells.same_as(torus_soup(1))


def test_any_earlier_generation_in_bounded_memory(monkeypatch):
    monkeypatch.setattr(history, "MOST_SNAPSHOTS", 6)
    monkeypatch.setattr(history, "MOST_POINTS", 100)
    session = PatternSession(TORUS, torus_soup(4))
    past = [states_of(session.cells)] + [run(session, 1) for _ in range(300)]
    session.edit(torus_soup(5))
    past[-1:] = [states_of(session.cells)] + [run(session, 1) for _ in range(600)]
    assert 2 < len(session.history.snapshots) <= 6
    assert 40 < len(session.history.populations) <= 100
    for generation in 0, 1, 299, 300, 301, 799, 133, 900, 290:
        assert go_to(session, generation) == past[generation]
    assert run(session, 30) == past[320]


points = st.tuples(st.floats(-30, 30), st.floats(-30, 30))


@given(st.sampled_from([Neighborhood.MOORE, Neighborhood.HEXAGONAL]), points, points)
def test_a_fast_drag_leaves_no_gap(neighborhood, start, end):
    lattice = neighborhood.lattice
    passed = navigation.cells_along(lattice, start, end)
    assert (passed[0], lattice.cell_at(end) in passed) == (lattice.cell_at(start), True)
    assert all((b[0] - a[0], b[1] - a[1]) in neighborhood.offsets for a, b in pairwise(passed))


def test_zoom_keeps_a_point_at_its_pixel():
    area, camera = Box(0, 0, 640, 480), Camera(30, 30, 12)
    for steps in 3, -20:
        zoomed = navigation.zoomed(camera, steps, (11, 19))
        assert zoomed.pixel_of((11, 19), area) == pytest.approx(camera.pixel_of((11, 19), area))


@pytest.mark.parametrize("rule", ["B3/S23", "B2/S34H"])
def test_a_turned_or_mirrored_block_lives_the_same_life(rule):
    world, block = LifeWorld(parse_rule(rule)), Block.around(SparseCells.of(soup(8, 7, 7)))
    turns, pictures, populations = world.lattice.turns, set(), set()
    for turn in range(2 * turns):
        block = block.transformed(turning.top_for_bottom if turn == turns else turning.clockwise, world.lattice)
        assert block.box.holds(block.cells.bounds)
        session = PatternSession(world, block.cells)
        pictures.add(block.cells.array().tobytes())
        populations.add(tuple(len(run(session, 1)) for _ in range(12)))
    assert (len(pictures), len(populations)) == (2 * turns, 1)


@given(st.integers(1, 9), st.integers(1, 9))
def test_turning_there_and_back_moves_nothing(width, height):
    start = Block(SparseCells.of(soup(1, width, height), -3, 5), Box(-3, 5, width, height))
    for motions in [turning.clockwise] * 4, [turning.clockwise, turning.counterclockwise]:
        block = start
        for motion in motions:
            block = block.transformed(motion, CONWAY.lattice)
        assert (block.box, states_of(block.cells)) == (start.box, states_of(start.cells))


@pytest.mark.parametrize("rule", ["B3/S23", "B2/S34H"])
@pytest.mark.parametrize("name", ["clockwise", "counterclockwise", "left_for_right", "top_for_bottom"])
def test_a_tree_turns_as_a_list_of_its_cells_does(rule, name):
    motion, lattice, listed = getattr(turning, name), parse_rule(rule).lattice, SparseCells.of(soup(2, 70, 41), -9, 5)
    from_tree = turning.transformed(Quadtree.holding(listed), motion, lattice)
    assert states_of(from_tree) == states_of(turning.transformed(listed, motion, lattice))


def test_a_tree_with_too_many_cells_to_list_is_turned():
    tree = Quadtree.holding(cells("OOO O.."))
    for doubling in range(2, 42):
        tree = tree.overlaid(tree.moved(2**doubling, 0))
    turned = Block.around(tree).transformed(turning.clockwise, CONWAY.lattice).cells
    left, top, width, height = turned.bounds
    assert (turned.population, width, height) == (2**42, 2, 2**42 - 1)
    assert np.array_equal(turned.read(Box(left, top, 2, 3)), picture("OO .O .O"))


def test_hashlife_makes_room_without_holding_up_its_caller(monkeypatch):
    start = SparseCells.of(soup(1, 60, 60))
    session, may_grow, grow = PatternSession(cells=start), threading.Event(), Store.grow
    session.step_size = 512
    session.aim_at_next_step()
    monkeypatch.setattr(hashlife_advancer, "FEWEST_SLOW_NODES", 0)
    monkeypatch.setattr(Store, "grow", lambda store: may_grow.wait(30) and grow(store))
    session.work(0.001)
    assert (session.generation, session.universe.population) == (0, start.population)
    may_grow.set()
    board = session.world.board(start, 0)
    board.advance(512)
    assert finish(session) == states_of(board.cells())


def test_a_stamp_goes_round_edges_that_join_and_stops_at_others():
    row = SparseCells.of(np.ones((1, 3), np.uint8), 19, 0)
    assert set(states_of(operations.stamped(SparseCells.empty(), row, TORUS))) == {(19, 0), (-20, 0), (-19, 0)}
    walled = LifeWorld(topology=Topology.plane(40, 30))
    assert set(states_of(operations.stamped(SparseCells.empty(), row, walled))) == {(19, 0)}


@pytest.mark.parametrize("rule", ["B3/S23", "B2/S34H", "B3/S23:T9,7", "B2/S34H:T9,7", "B3/S23:P8,0", "345/2/4"])
def test_opening_keeps_a_pattern(rule):
    pattern = parse_pattern(f"#N Kept\nx = 5, y = 3, rule = {rule}\nbo2bo$2bo$3o!")
    session = PatternSession()
    session.open(pattern, prepared(pattern))
    back = session.pattern()
    assert (back.name, back.full_rule, states_of(back.cells)) == ("Kept", rule, states_of(pattern.cells))


def named(name, generations=0):
    board = next(entry for entry in (*basics(), *gallery()) if entry.name == name).pattern().board()
    board.advance(generations)
    return Block.around(board.cells()).transformed(turning.clockwise, CONWAY.lattice).cells


@pytest.mark.parametrize(
    ("name", "generations", "verdict"),
    [
        ("Eater 1", 0, "a still life."),
        ("Pulsar", 2, "an oscillator with period 3."),
        ("Glider", 3, "a spaceship with period 4 and speed c/4 diagonal."),
        ("Lightweight spaceship", 1, "a spaceship with period 4 and speed c/2 orthogonal."),
        ("Weekender", 5, "a spaceship with period 7 and speed 2c/7 orthogonal."),
        ("Gosper glider gun", 0, "a gun; it does not repeat within"),
    ],
)
def test_identify_names_a_pattern_in_any_phase_and_turn(name, generations, verdict, monkeypatch):
    monkeypatch.setattr("lifesaver.editing.identify.MOST_GENERATIONS", 100)
    assert identify(named(name, generations), CONWAY).text.startswith(f"{name}: {verdict}")


@pytest.mark.parametrize(
    ("rows", "verdict"),
    [
        ("OO", "It dies out after 1 generation."),
        ("OO O.", "After 1 generation it is a still life (Block)."),
        ("OO...OO OO...OO", "A still life. Its apgcode is xs8_33x33"),
    ],
)
def test_identify_says_what_a_pattern_comes_to(rows, verdict):
    assert identify(cells(rows), CONWAY).text == verdict


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("Block", "xs4_33"),
        ("Beehive", "xs6_696"),
        ("Eater 1", "xs7_178c"),
        ("Blinker", "xp2_7"),
        ("Pentadecathlon", "xp15_4r4z4r4"),
        ("Pulsar", "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401"),
        ("Glider", "xq4_153"),
        ("Lightweight spaceship", "xq4_6frc"),
        ("Heavyweight spaceship", "xq4_27deee6"),
        ("Copperhead", "xq10_o5995ozes88sezw33"),
    ],
)
def test_identify_gives_catagolues_code(name, code):
    verdict = identify(named(name, 1), CONWAY)
    assert verdict.apgcode == code
    assert verdict.text.endswith(code)


@pytest.mark.parametrize("code", ["xs8_33w33", "xs8_33y033", "xs8_33yz033", "xs8_33yzyzx33", "xq7_137/B368/S245"])
def test_a_code_is_given_back_with_its_gaps_and_its_rule(code):
    pattern = parse_pattern(code)
    given = identify(pattern.cells, pattern.rule).apgcode
    assert len(given) <= len(code)
    again = parse_pattern(given)
    assert again.rule == pattern.rule
    assert sorted(again.cells.bounds[2:]) == sorted(pattern.cells.bounds[2:])


@pytest.mark.parametrize(
    ("name", "outcome"),
    [
        ("Acorn", "after a lifespan of 5,206 generations it has settled, with a population of 633."),
        ("R-pentomino", "after a lifespan of 1,103 generations it has settled, with a population of 116."),
        ("Herschel", "after a lifespan of 128 generations it has settled, with a population of 24."),
        ("Pi-heptomino", "after a lifespan of 173 generations it is an oscillator with period 2."),
        ("Diehard", "it dies out after a lifespan of 130 generations."),
    ],
)
def test_identify_gives_a_methuselahs_lifespan(name, outcome, monkeypatch):
    monkeypatch.setattr("lifesaver.editing.identify.MOST_GENERATIONS", 200)
    assert identify(named(name, 0), CONWAY).text == f"{name}: a methuselah; {outcome}"


def test_a_glider_on_its_way_to_a_crash_has_not_settled(monkeypatch):
    monkeypatch.setattr("lifesaver.editing.identify.MOST_GENERATIONS", 10)
    glider, block = cells(GLIDER), cells("OO OO")
    assert identify(glider.overlaid(block.moved(-3000, 0)), CONWAY).text == "Its parts each repeat, and never meet."
    near, far = (settling_of(Pattern(glider.overlaid(block.moved(way, way))), never_cancelled) for way in (10, 3010))
    assert (far.lifespan, far.population) == (near.lifespan + 4 * 3000, near.population)


def test_identify_takes_cells_that_lie_far_apart():
    blinker = cells("OOO")
    assert identify(blinker.overlaid(blinker.moved(10**6, 10**6)), CONWAY).text == "An oscillator with period 2."


@pytest.mark.parametrize("board", ["T12,10", "T12+3,10", "T12,10+2", "T12,0", "K12*,10", "K12,10*", "C12,10", "S12"])
@pytest.mark.parametrize("rows", ["OO OO", "OOO", GLIDER])
def test_identify_gives_the_same_answer_across_a_seam(board, rows):
    _, topology = parse_bounded_rule(f"B3/S23:{board}")
    box, whole = topology.box, cells(rows)
    for corner in (box.right - 1, -1), (-1, box.bottom - 1 if topology.height else 0):
        split = operations.landed(whole.moved(*corner), LifeWorld(CONWAY, topology))
        assert identify(split, CONWAY, topology=topology) == identify(whole, CONWAY)


@pytest.mark.parametrize(
    ("board", "rows", "verdict"),
    [
        ("P3,1", "OOO", "it dies out after 2 generations."),
        ("T4,4", "OOOO .... OOOO", "a still life."),
        ("T3,3", "OOO", "it dies out after 2 generations."),
    ],
)
def test_identify_heeds_a_board_that_makes_a_difference(board, rows, verdict):
    _, topology = parse_bounded_rule(f"B3/S23:{board}")
    placed = cells(rows).moved(topology.box.left, topology.box.top)
    assert identify(placed, CONWAY, topology=topology).text.lower() == verdict


@pytest.mark.parametrize(
    ("move", "speed"), [((2, 0), "2c/5 orthogonal"), ((2, 1), "2c/5 diagonal"), ((3, 1), "(3,1)c/5 oblique")]
)
def test_a_speed_on_hexagons_is_the_same_at_every_heading(move, speed):
    for _ in range(6):
        move = HEXAGONAL.turned(*move)
        for heading in move, HEXAGONAL.mirrored(*move):
            assert _speed(Cycle(0, 5, heading, is_empty=False), HEXAGONAL) == speed


def test_the_peak_outlasts_thinning_and_goes_with_the_future_that_an_edit_drops(monkeypatch):
    monkeypatch.setattr(history, "MOST_POINTS", 64)
    session, board = PatternSession(cells=cells(ACORN)), LifeWorld().board(cells(ACORN), 0)
    counts = [board.population for _ in range(400) if board.advance(1)]
    session.step_size = 16
    while session.generation < 400:
        session.aim_at_next_step()
        while session.target:
            session.work()
    assert (session.history.peak, session.history.is_peak_exact) == (max(counts), True)
    session.go_to(100)
    while session.target:
        session.work()
    session.edit(SparseCells.empty())
    assert session.history.peak == max(counts[:99])
