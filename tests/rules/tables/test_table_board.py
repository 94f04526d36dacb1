"""The table board beyond what bgolly can say, and the built-in rules as `evolve` reports them."""

import numpy as np
import pytest

from lifesaver.cli import main
from lifesaver.editing.pattern_session import PatternSession
from lifesaver.engine.array_board import ArrayBoard
from lifesaver.engine.cells import Box
from lifesaver.engine.cells.sparse import SparseCells
from lifesaver.engine.topology import Topology
from lifesaver.errors import LifesaverError
from lifesaver.patterns.formats.registry import parse_pattern
from lifesaver.rules.parsing import parse_rule
from lifesaver.rules.region import Region
from tests.support.life import read_pattern, soup, states_of
from tests.support.programs import evolve
from tests.support.tables import FALL

GRAY = "x = 5, y = 2, rule = LifeHistory\n2AF$2A!"
GLIDER = "x = 3, y = 3, rule = LifeHistory\n.E$2.A$3AD!"
FLASH = "@RULE Flash\n@TABLE\nn_states:2\nneighborhood:oneDimensional\nsymmetries:none\n0001\n1110"


def test_a_far_traveler_is_followed_in_little_memory():
    board = parse_pattern(f"x = 2, y = 1, rule = Fall\nAB!\n{FALL}").moved(2**70, -(2**70)).board()
    board.advance(200_000)
    assert states_of(board.cells()) == {(2**70, 200_000 - 2**70): 1, (2**70 + 1, 200_000 - 2**70): 2}
    assert board._store.count < 5000


def test_it_travels_along_an_endless_tube():
    board = parse_pattern("x = 3, y = 3, rule = LifeHistory:T0,9\n.A$2.A$3A!").board()
    board.advance(4000)
    assert (board.population, board.bounds.width) == (5, 1003)


def test_cells_may_be_put_on_a_board_that_is_running():
    rule = parse_rule("WireWorld")
    boards, random = [rule.universe(), ArrayBoard(rule.array_step(plain=True))], np.random.default_rng(1)
    for _ in range(9):
        cells = SparseCells.of(random.choice(np.uint8([0] * 9 + [1, 2, 3, 3]), (30, 30)), int(random.integers(9)))
        for board in boards:
            board.put(cells)
            board.advance(2)
        assert boards[0].cells().same_as(boards[1].cells())


def test_reading_from_afar_and_comparing():
    cells = SparseCells.of(soup(1, 90, 70) * 3, -33, 5)
    board = parse_rule("WireWorld").universe()
    board.put(cells)
    snapshot, fingerprint = board.snapshot(), board.fingerprint()
    for box, level in (Box(-20, 0, 50, 31), 0), (Box(-9, 1, 15, 30), 2), (Box(-2, -1, 4, 4), 70):
        assert np.array_equal(board.read(box, level), cells.read(box, level))
    board.put(SparseCells.of_points([900], [900], 2))
    assert (board.differences(snapshot), board.fingerprint() == fingerprint) == (1, False)


def test_a_rule_that_fills_empty_space_needs_a_bounded_board():
    with pytest.raises(LifesaverError, match="needs a bounded board"):
        parse_pattern(f"x = 1, y = 1, rule = Flash\no!\n{FLASH}").board()
    board = parse_pattern(f"x = 1, y = 1, rule = Flash:T40,30\no!\n{FLASH}").board()
    board.advance(1)
    assert board.population == 40 * 30 - 2


@pytest.mark.parametrize("wrap", [False, True])
def test_a_region_of_hexagons_runs_as_without_kernels(wrap):
    rule = parse_rule("B2/S34HHistory")
    region = Region(rule.neighborhood, 40, 30, wrap=wrap, seamless=True)
    boards = [region.board(rule, soup(2, 40, 30), plain=plain) for plain in (False, True)]
    for board in boards:
        board.advance(9)
    assert np.array_equal(*map(region.cells_of, boards))


@pytest.mark.parametrize("base", ["Life", "B36/S23", "B3/S2-i34q", "B2/S34H", "B13/S012V"])
def test_the_live_cells_of_a_history_rule_follow_its_base(base):
    boards = [parse_rule(name).universe(Topology.torus(30, 30)) for name in (base, f"{base}History")]
    for board in boards:
        board.put(SparseCells.of(soup(3, 30, 30), -15, -15))
        board.advance(7)
    assert np.array_equal(boards[0].read(boards[0].box), boards[1].read(boards[1].box) % 2)


@pytest.mark.parametrize(
    ("spellings", "name"),
    [
        (["Langton's Ant", "RL", "LangtonsAnt_RL"], "Langtons-Ant"),
        (["llrr", "langtonsant_llrr"], "LangtonsAnt_LLRR"),
        (["{{{1, 8, 1}, {1, 8, 1}}, {{1, 2, 1}, {0, 1, 0}}}"], "Turmite_181181121010"),
        (["wireworld", "Wire World"], "WireWorld"),
        (["Langton\u2019s loops"], "Langtons-Loops"),
        (["B3/S23History", "lifehistory"], "LifeHistory"),
    ],
)
def test_usual_spellings(spellings, name):
    assert {parse_rule(spelling) for spelling in spellings} == {parse_rule(name)}
    assert str(parse_rule(name)) == name


@pytest.mark.parametrize(("name", "cause"), [("LR" * 30, "300 states"), ("Turmite_120281", "an action for each")])
def test_a_turmite_that_cannot_be(name, cause):
    with pytest.raises(LifesaverError, match=cause):
        parse_rule(name)


def test_evolve_counts_live_cells_and_walls_kill(tmp_path):
    for name, text in ("gray", GRAY), ("glider", GLIDER), ("wire", "x = 3, y = 2, rule = WireWorld\nBAC$3C!"):
        (tmp_path / f"{name}.rle").write_text(text)
    reports = evolve(*sorted(tmp_path.glob("*.rle")), "--generations", 64)
    assert [(each["population"], each["status"]) for each in reports] == [
        (5, "running"), (0, "perished"), (6, "periodic"),
    ]  # fmt: skip


def test_marks_are_saved_as_they_have_become_unless_only_hashlife_can_go_so_far(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr("lifesaver.cli.engines.SHORT_SECONDS", 0)
    path, output = tmp_path / "a.rle", tmp_path / "b.rle"
    path.write_text(GLIDER)
    assert main(["evolve", str(path), "--generations=40", f"--output={output}"]) == 0
    states = states_of(read_pattern(output).cells)
    assert (states[1, 0], states[3, 2], states[5, 5], states[12, 12]) == (4, 4, 2, 1)
    assert main(["evolve", str(path), "--generations=2^40", f"--output={output}"]) == 0
    assert read_pattern(output).population == 5
    assert "marks are left out" in capsys.readouterr().err


@pytest.mark.parametrize("generations", [0, 4])
def test_marks_that_cannot_run_are_saved_or_said_to_be_left_out(tmp_path, capsys, generations):
    path, output = tmp_path / "a.rle", tmp_path / "b.rle"
    path.write_text("x = 3, y = 3, rule = LifeSuper\n.AD$2.AH$3A!")
    assert main(["evolve", str(path), f"--generations={generations}", f"--output={output}"]) == 0
    assert ("LifeSuper" in output.read_text()) == (generations == 0)
    assert ("marks are left out" in capsys.readouterr().err) == (generations > 0)


def test_marked_cells_stay_alive_when_the_editor_changes_to_life():
    pattern, session = parse_pattern(GLIDER), PatternSession()
    session.open(pattern, pattern.cells)
    session.set_world(parse_rule("Life"), None)
    assert list(states_of(session.cells).values()) == [1] * 5
