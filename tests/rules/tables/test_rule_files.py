"""Finding rule files, reading them as people save them, refusing bad ones, and keeping them with their patterns."""

import zipfile

import pytest

from lifesaver.cli import main
from lifesaver.errors import LifesaverError
from lifesaver.patterns.files import patterns_in
from lifesaver.patterns.formats.registry import parse_pattern, save_pattern
from lifesaver.rules.parsing import parse_rule
from lifesaver.rules.tables import shelves
from lifesaver.rules.tables.rule_file import read_rule_file
from lifesaver.rules.tables.shelves import RuleText
from lifesaver.settings.layers import load_settings
from tests.support.life import read_pattern, states_of
from tests.support.tables import FALL, gollys

PATTERN = "x = 2, y = 1, rule = Fall\nAB!\n"
RISE = FALL.replace("e,b\n", "e,d\n")
HEAD = "@RULE Bad\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n"
TREE = "@RULE Bad\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=5\n1 0 1\n2 0 0\n3 1 1\n4 2 2\n5 3 3\n"
WIDE = "@RULE Bad\n@TABLE\nn_states:256\nneighborhood:Moore\nsymmetries:permute\n"


@pytest.fixture(autouse=True)
def _own_places(tmp_path, monkeypatch):
    monkeypatch.setattr(shelves, "_chosen_folder", "")
    monkeypatch.setattr("lifesaver.system.places.user_data", lambda: tmp_path / "data")
    monkeypatch.chdir(tmp_path)


def written(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def rule_of(text):
    return read_rule_file("Fall", RuleText("Fall.rule", text))


def after_a_step(pattern):
    board = pattern.board()
    board.advance(1)
    return states_of(board.cells())


def test_the_nearest_place_wins(tmp_path):
    shelves.use_rule_folder(str(tmp_path / "chosen"))
    path = written(tmp_path / "a" / "a.rle", PATTERN)
    for number, folder in enumerate(["chosen", "data/rules", "a"]):
        written(tmp_path / folder / "Fall.rule", RISE if number % 2 else FALL)
        y = -1 if number % 2 else 1
        assert after_a_step(read_pattern(path)) == {(0, y): 1, (1, y): 2}
    for text in PATTERN + RISE, RISE + PATTERN, PATTERN + FALL.replace("Fall", "Other") + RISE:
        assert after_a_step(read_pattern(written(path, text))) == {(0, -1): 1, (1, -1): 2}


def test_a_zip_brings_its_own(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        for name, text in ("up/Fall.rule", RISE), ("up/a.rle", PATTERN), ("Fall.rule", FALL), ("b.rle", PATTERN):
            archive.writestr(name, text)
    assert [file.read().rule for file in patterns_in(tmp_path / "a.zip")] == [rule_of(RISE), rule_of(FALL)]


def test_an_installed_golly_is_asked_last():
    gollys("Rules")
    assert parse_rule("Banks-I").states == 2
    assert parse_rule("WireWorld").colors.own[0].color is None


@pytest.mark.parametrize("name", ["Maze", "WireWorld", "FallHistory", "Banks-9", "B3-fall"])
def test_a_file_beside_the_pattern_may_have_a_name_that_means_something_else(tmp_path, name):
    written(tmp_path / f"{name}.rule", FALL.replace("Fall", name))
    pattern = read_pattern(written(tmp_path / "a.rle", PATTERN.replace("Fall", name)))
    assert (str(pattern.rule), after_a_step(pattern)) == (name, {(0, 1): 1, (1, 1): 2})


def test_the_setting_and_its_flag_may_come_after_the_rule(tmp_path, capsys):
    written(tmp_path / "rules" / "Fall.rule", FALL)
    settings, warnings = load_settings(written(tmp_path / "a.ini", "rule = Fall\nrule_folder = rules\n"))
    assert (settings.rule, warnings) == (rule_of(FALL), [])
    written(tmp_path / "a.rle", PATTERN)
    assert main(["evolve", "a.rle"]) == 1
    assert f"put Fall.rule beside the pattern, in {tmp_path / 'data' / 'rules'} or in" in capsys.readouterr().err
    assert main(["evolve", "a.rle", "--rule", "Fall:T5", "--rule-folder", "rules"]) == 0
    assert "population 2, Fall, periodic with period 5" in capsys.readouterr().out
    assert main(["settings", "--show", "--rule=Fall", "--config", "a.ini"]) == 0


def test_a_name_cannot_lead_out_of_a_folder(tmp_path):
    written(tmp_path / "Fall.rule", FALL)
    with pytest.raises(LifesaverError, match="unsupported rule"):
        read_pattern(written(tmp_path / "a" / "a.rle", PATTERN.replace("Fall", "../Fall")))


@pytest.mark.parametrize("name", ["b.rle", "b.mc", "b.rle.gz"])
def test_a_rule_that_came_with_a_pattern_is_saved_with_it(tmp_path, name):
    written(tmp_path / "a" / "Fall.rule", FALL + "@COLORS\n2 1 2 3\n")
    pattern = read_pattern(written(tmp_path / "a" / "a.rle", PATTERN))
    for _ in range(2):
        save_pattern(pattern, tmp_path / name)
        again = read_pattern(tmp_path / name)
        assert (again.rule, again.rule.carried, again.postscript) == (pattern.rule, pattern.rule.carried, "")
        assert (states_of(again.cells), again.rule.colors.own[1].color) == (states_of(pattern.cells), (1, 2, 3))
        pattern = again


def test_it_is_not_copied_into_a_file_that_it_lies_beside(tmp_path):
    written(tmp_path / "Fall.rule", FALL)
    save_pattern(read_pattern(written(tmp_path / "a.rle", PATTERN)), tmp_path / "b.rle")
    assert "@RULE" not in (tmp_path / "b.rle").read_text()


def test_a_rule_that_the_pattern_does_not_use_is_kept_as_text():
    assert parse_pattern(f"x = 1, y = 1\no!\n{FALL}").postscript == FALL.strip()


@pytest.mark.parametrize(
    "untidy",
    [
        FALL.replace("\n", "\r\n").encode("utf-16"),
        FALL.replace("\n", "  # A remark.\r").encode("utf-8-sig"),
        FALL.replace(",", " , ").replace(":", " : ").replace("=", " = ").replace("\n", "\n\n\t").encode(),
        FALL.replace("neighborhood:vonN", "Neighbourhood:von n").replace("@TABLE", "Café\n@TABLE").encode("cp1252"),
        FALL.replace("a,b,c,d,e,b", "{0,1,2},b,c,d,e,b").encode() + b"@ICONS\nXPM\n@PYTHON\nimport os\n@TABLE\nx",
    ],
)
def test_an_untidy_file_is_the_same_rule(tmp_path, untidy):
    (tmp_path / "Fall.rule").write_bytes(untidy)
    assert read_pattern(written(tmp_path / "a.rle", PATTERN)).rule == rule_of(FALL)


def test_colors_and_names():
    own = rule_of(FALL + "@COLORS\n0 0 255 255 0 0 blue to red\n9 1 1 1\n2 7 8 9\nx\n@NAMES\n1 rain drop").colors.own
    assert [(state.color, state.name) for state in own] == [((0, 0, 255), "rain drop"), ((7, 8, 9), "")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("@RULE Bad\nJust words.", "line 1: .*neither a @TABLE nor a @TREE"),
        (HEAD.replace("n_states:3\n", ""), "line 2: .*n_states"),
        (HEAD.replace("3", "257"), "line 3: n_states should be a number from 2 to 256"),
        (HEAD.replace("vonNeumann", "Margolus"), "line 4: the neighborhood should be one of"),
        (HEAD.replace("none", "rotate8"), "line 5: the symmetry should be one of"),
        (HEAD + "0,1,0,0,0,1\nsymmetries:rotate4", "line 7: symmetries cannot change"),
        (HEAD + "0,1,0,0,1", "line 6: .*5 inputs and an output, but this has 5"),
        (HEAD + "0,1,0,0,0,0,0,0,0,1", "line 6: .*but this has 10"),
        (HEAD + "0,3,0,0,0,1", "line 6: a state should be a number from 0 to 2"),
        (HEAD + "0,a,0,0,0,1", "line 6: 'a' is no state"),
        (HEAD + "var a={}", "line 6: a variable needs some states"),
        (HEAD + "var a={1,2}\n0,1,0,0,0,a", "line 7: the output 'a'"),
        (TREE.replace("nodes=5", "nodes=6"), "line 5: num_nodes is 6, but 5"),
        (TREE.replace("1 0 1", "1 0 2"), "line 6: a state should be"),
        (TREE.replace("3 1 1", "3 1 2"), "line 8: .*only to those above"),
        (TREE.replace("3 1 1", "3 1 0"), "line 8: .*of the next depth"),
        (TREE.replace("3 1 1", "3 1"), "line 8: a node should be its depth and 2 more"),
        (TREE.replace("5 3 3", "4 2 2"), "line 10: the last node"),
        (WIDE + "0,1,2,3,4,5,6,7,8,9\n" * 99, "line 12: .*passes the limit"),
        (
            WIDE + f"var a={{{str([*range(256)])[1:-1]}}}\nvar b={{a}}\nvar c={{a}}\na,a,b,b,c,c,0,0,0,1",
            "line 9: .*limit",
        ),
    ],
    ids=lambda value: value[-25:],
)
def test_a_bad_rule_gets_its_line_and_cause(tmp_path, text, message):
    written(tmp_path / "Bad.rule", text)
    with pytest.raises(LifesaverError, match=rf"Bad\.rule, {message}"):
        read_pattern(written(tmp_path / "a.rle", "x = 1, y = 1, rule = Bad\no!"))


def test_a_fault_in_a_patterns_own_rule_has_the_line_of_that_file():
    with pytest.raises(LifesaverError, match="its @RULE, line 8: 'a' is no state"):
        parse_pattern(f"x = 1, y = 1, rule = Bad\no!\n{HEAD}0,a,0,0,0,1")
