"""The ecosystem lab, through its real widgets."""

import numpy as np
import pytest

from lifesaver.ecosystem.conditions import Conditions, Link
from lifesaver.ecosystem.occupants import Occupant
from lifesaver.ecosystem.reading import load_ecosystem
from tests.support.programs import lifesaver
from tests.support.tk import answer, mouse, press, retype, settle


@pytest.fixture
def lab(app):
    from lifesaver.ui.lab.window import Lab

    window = Lab(app)
    settle(app, window.view.winfo_viewable, "the lab")
    return window


def fill_in(panel, button=None, **texts):
    for name, text in texts.items():
        widget = panel.inputs[name]
        widget.set(text) if hasattr(widget, "set") else retype(widget, text)
    if button:
        panel.buttons[button].invoke()
    return panel


def test_an_ecosystem_is_built_in_the_panels_saved_and_loaded(app, lab, tmp_path, chosen_file):
    grid = fill_in(lab.choose("Grid"), "Apply", grid="Hexagons", territory="Hexagon", width="31", height="31")
    assert len(grid.neighbors.find_withtag("number")) == 7
    fate = lab.choose("Fate")
    fate.boxes["Birth", 8].invoke()
    assert "only 6" in fate.verdict["text"]
    for count in 8, 4:
        fate.boxes["Birth", count].invoke()
    assert "conflict on 4" in fate.verdict["text"]
    species = fill_in(lab.choose("Species"), "Add")
    app.update()
    assert "same name" in fill_in(species, "Apply", name="life").error["text"]
    fill_in(species, "Apply", name="=Fox {", color="orange", two_sexes=True)
    fill_in(lab.choose("Stages"), "Apply", species="=Fox {", egg="2", adult="9")
    fill_in(lab.choose("Feed chain"), "Add", predator="=Fox {", prey="Life", prey_stage="adult", takes_cell=True)
    fill_in(lab.choose("Intoxication"), "Apply", species="=Fox {", generations="3")
    fill_in(lab.choose("Draw and scatter"), "Scatter", probability="40%")
    fill_in(lab.choose("Lattice"), "Fill", species="=Fox {")
    conditions, start = lab.session.world.conditions, lab.session.cells.copy()
    fox = conditions.species[1]
    assert (fox.two_sexes, fox.lifetimes, fox.intoxication) == (True, (2, 0, 0, 9, 0), 3)
    assert (conditions.links, conditions.fate.birth) == ((Link(1, None, 0, 3, True),), {3, 4})

    for _ in range(5):
        press(lab.view, "period")
    assert len(lab.chart.find_withtag("population")) == 2
    end, folder = lab.session.cells.copy(), chosen_file(tmp_path / "saved")
    press(lab.view, "Control-s")
    assert load_ecosystem(folder).conditions == conditions
    assert np.array_equal(load_ecosystem(folder).start()[0], start)
    lab.commands.actions["New"]()
    assert (lab.session.world.conditions, lab.session.cells.any()) == (conditions, False)
    lab.commands.actions["Throw away"]()
    assert lab.session.world.conditions == Conditions()
    for panel in list(lab.panels.values())[:6]:
        panel.buttons[f"Load {panel.part}.csv from a folder…"].invoke()
    lab.commands.actions["Load final state"]()
    assert (lab.session.world.conditions, lab.session.generation) == (conditions, 5)
    assert np.array_equal(lab.session.cells, end)


def test_a_fill_that_is_no_longer_possible_does_not_spoil_the_folder(lab, tmp_path, chosen_file):
    fill_in(lab.choose("Lattice"), "Fill", k_to="8")
    fill_in(lab.choose("Grid"), "Apply", grid="Squares, 4 neighbors")
    folder = chosen_file(tmp_path)
    lab.save()
    assert np.array_equal(load_ecosystem(folder).start()[0], lab.session.cells)


def test_saving_asks_before_it_replaces_a_start_or_a_result(app, lab, tmp_path):
    lifesaver("ecosystem", "run", "The hunt", "--generations", 3, "--output", tmp_path)
    before = {name: (tmp_path / name).read_bytes() for name in ("Initial.csv", "Final.csv", "Random.csv")}
    lab.files.open(tmp_path)
    fill_in(lab.choose("Lattice"), "Fill")
    lab.session.undo()
    lab.save()
    press(lab.view, "period")
    lab.save()
    answer(app, button="Cancel")
    fill_in(lab.choose("Species"), "Apply", color="red")
    lab.save()
    answer(app, button="Cancel")
    assert {name: (tmp_path / name).read_bytes() for name in before} == before
    assert load_ecosystem(tmp_path).fills == list(lab.session.world.fills)


def test_forgetting_species_takes_their_organisms(lab):
    lab.commands.actions["Spirals"]()
    panel, (_, jade, azure) = lab.choose("Species"), lab.session.world.census(lab.session.board)
    for button, census in ("Forget", (jade, azure)), ("Forget last", (jade,)), ("Forget all", (0,)):
        panel.buttons[button].invoke()
        assert lab.session.world.census(lab.session.board) == census


def test_a_cell_is_inspected_changed_and_marked_with_its_sex(app, lab):
    panel = lab.choose("Cell")
    lab.view.zoom(9)
    mouse(app, lab.view, 1, (52, 49))
    assert (panel.inputs["x"].get(), panel.inputs["y"].get(), panel.inputs["state"].get()) == ("2", "-1", "empty")
    fill_in(panel, "Apply", state="inhabited", sex="female", born="-4")
    assert Occupant.of(int(lab.session.cells[49, 52])) == Occupant(1, 0, 1, 3, -4)
    settle(
        app,
        lambda: (
            "♀" in [lab.view.itemcget(i, "text") for i in lab.view.find_withtag("mark") if lab.view.type(i) == "text"]
        ),
        "the sign",
    )
