"""A new family of rules is one module, its kernel and one line in the list. It then runs wherever a rule does."""

import json
from dataclasses import dataclass, replace
from typing import ClassVar

import numpy as np
import pytest
from PIL import Image

from lifesaver.cli import main
from lifesaver.editing.files.pictures import thumbnail
from lifesaver.editing.pattern_session import PatternSession
from lifesaver.editing.worlds import LifeWorld
from lifesaver.engine.array_board import ArrayStep
from lifesaver.engine.bitboard.steppers import RangeStepper
from lifesaver.paint.color.colorings import coloring_for
from lifesaver.paint.look import PLAIN_LOOK
from lifesaver.paint.pixels import as_rgb
from lifesaver.rules import parsing
from lifesaver.rules.colors import OwnState, Role, StateColors
from lifesaver.rules.families.bit_planes import BitPlaneRule
from lifesaver.rules.region import Region
from lifesaver.rules.rule import Rule
from lifesaver.settings.layers import load_settings
from tests.support.life import picture, read_pattern, states_of

RED, BLUE = (255, 0, 0), (0, 0, 255)


@dataclass(frozen=True)
class Knights(BitPlaneRule):
    """A cell is born a knight's move from just one live cell, and dies at once."""

    family: ClassVar[str] = "Knights"
    description = "Cells leap as knights do."
    reach = 2

    def __str__(self):
        return "Knights"

    def steppers(self):
        return (RangeStepper(picture(".O.O. O...O ..... O...O .O.O."), ((1, 1),), ()),)

    def alive_next(self, alive, phase):
        return self.steppers()[0].alive_next(alive)


@dataclass(frozen=True)
class Traffic(Rule):
    """Three states, none of which decays: empty road, a red car and a blue one."""

    family: ClassVar[str] = "Traffic"
    description = "Red cars drive east and blue ones south, in turns, wherever the cell ahead is empty."
    colors = StateColors(own=(OwnState(Role.ACTIVE, RED), OwnState(Role.ACTIVE, BLUE)))
    phases = 2

    def __str__(self):
        return "Traffic"

    def array_step(self, *, plain):
        def next_cells(cells, phase):
            car, here = phase + 1, cells[1:-1, 1:-1]
            behind, ahead = (cells[:-2, 1:-1], cells[2:, 1:-1]) if phase else (cells[1:-1, :-2], cells[1:-1, 2:])
            return np.where((here == 0) & (behind == car), behind, here * ((here != car) | (ahead > 0)))

        return ArrayStep(next_cells, phases=self.phases)


MOVES = {(x, y): 1 for x in range(-2, 3) for y in range(-2, 3) if abs(x * y) == 2}
# Each rule with some cells in RLE, a number of generations, and the states after those.
CASES = [(Knights(), "o!", 1, MOVES), (Traffic(), "AB!", 100, {(49, 0): 1, (1, 50): 2})]
every_family = pytest.mark.parametrize(
    ("rule", "cells", "generations", "later"), CASES, ids=["bit planes", "own states"]
)


@pytest.fixture(autouse=True)
def _listed(monkeypatch):
    family = parsing.Family({"Knights": Knights(), "Traffic": Traffic()}.get)
    monkeypatch.setattr(parsing, "FAMILIES", (*parsing.FAMILIES, family))


@pytest.fixture
def file(tmp_path, rule, cells):
    (tmp_path / "a.rle").write_text(f"x = 2, y = 1, rule = {rule}\n{cells}")
    return tmp_path / "a.rle"


def rendered(tmp_path, *flags):
    picture = tmp_path / "a.png"
    assert main(["render", *map(str, flags), "--size=160x90", "--seconds=1", "--seed=1", f"--output={picture}"]) == 0
    with Image.open(picture) as frame:
        return np.asarray(frame.convert("RGB"), int).reshape(-1, 3)


@every_family
@pytest.mark.parametrize("ending", ["rle", "mc"])
def test_it_runs_in_evolve_and_is_saved(file, rule, generations, later, ending, capsys):
    output = file.with_name(f"out.{ending}")
    assert main(["evolve", str(file), f"--generations={generations}", "--json", f"--output={output}"]) == 0
    saved = read_pattern(output)
    assert (json.loads(capsys.readouterr().out)["rule"], saved.rule, states_of(saved.cells)) == (str(rule), rule, later)


@every_family
def test_it_runs_in_the_session_of_the_editor_and_the_icon(file, generations, later):
    pattern, session = read_pattern(file), PatternSession()
    session.open(pattern, pattern.cells)
    session.go_to(generations)
    while session.target is not None:
        session.work()
    assert states_of(session.cells) == later


@pytest.mark.parametrize("rule", [Knights(), Traffic()], ids=str)
def test_it_runs_in_the_saver_from_the_ini(rule, tmp_path):
    (tmp_path / "a.ini").write_text(f"rule = {rule}\nscenes = soup\n")
    settings, warnings = load_settings(tmp_path / "a.ini")
    assert (settings.rule, warnings) == (rule, [])
    assert len(np.unique(rendered(tmp_path, "--config", tmp_path / "a.ini"), axis=0)) > 20


@pytest.mark.parametrize("from_file", [False, True], ids=["soup", "pattern"])
def test_the_saver_shows_its_states_in_their_own_colors(from_file, tmp_path):
    (tmp_path / "a.rle").write_text("x = 2, y = 1, rule = Traffic\nAB!")
    flags = ["--pattern", tmp_path / "a.rle"] if from_file else ["--rule=Traffic", "--scenes=soup"]
    red, green, blue = rendered(tmp_path, *flags, "--no-captions", "--glow=0", "--no-fades", "--trails=0").T
    assert (red > blue + 60).any()
    assert (blue > red + 60).any()
    assert green.max() < 30


def test_the_editor_draws_each_of_its_states_in_that_color():
    session = PatternSession(LifeWorld(Traffic()))
    session.paint([(0, 0)], 1)
    session.paint([(1, 0)], 2)
    assert {RED, BLUE} <= set(map(tuple, as_rgb(thumbnail(session.pattern(), 60, 60)).reshape(-1, 3).tolist()))


def test_a_soup_of_it_stays_symmetric_and_runs_without_kernels():
    half = np.random.default_rng(1).integers(0, 2, (20, 15), np.uint8)
    start = Traffic().start_from(np.hstack((half, half[:, ::-1])))
    assert (np.unique(start).tolist(), np.array_equal(start, start[:, ::-1])) == ([0, 1, 2], True)
    region = Region(Traffic().neighborhood, 30, 20, wrap=True)
    board = region.board(Traffic(), start, plain=True)
    board.advance(9)
    later = region.cells_of(board)
    assert not np.array_equal(later, start)
    assert np.array_equal(np.bincount(later.ravel()), np.bincount(start.ravel()))


def test_no_state_of_its_own_is_drawn_as_decay():
    red, blue = coloring_for(replace(PLAIN_LOOK, coloring="age"), Traffic()).table[0, 1:3].tolist()
    assert (red & 0xFFFFFF, blue & 0xFFFFFF, red >> 24) == (0xFF0000, 0x0000FF, blue >> 24)


@pytest.mark.parametrize(("rule", "cells"), [(Traffic(), "AB!")])
def test_a_change_of_state_is_a_difference(file):
    pattern = read_pattern(file)
    board = pattern.board()
    snapshot = board.snapshot()
    board.put(pattern.cells.translated([0, 2, 1]))
    assert (board.population, board.differences(snapshot)) == (2, 2)
