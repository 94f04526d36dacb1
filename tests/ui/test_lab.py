"""The ecosystem lab, through its real widgets."""

import csv

import numpy as np
import pytest

from lifesaver.ecosystem.conditions import Conditions, Link
from lifesaver.ecosystem.files.collection import all_ecosystems
from lifesaver.ecosystem.files.reading import load_ecosystem
from lifesaver.ecosystem.occupants import Occupant
from lifesaver.errors import LifesaverError
from tests.ecosystem.test_ecosystem_files import folder_with
from tests.support.life import states_of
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
        if name == "species":
            widget.event_generate("<<ComboboxSelected>>")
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
    for title in list(lab.panels)[:6]:
        panel = lab.choose(title)
        panel.buttons[f"Load {panel.part}.csv from a folder…"].invoke()
    lab.commands.actions["Load final state"]()
    assert (lab.session.world.conditions, lab.session.generation) == (conditions, 5)
    assert np.array_equal(lab.session.cells, end)


def test_a_fill_that_is_no_longer_possible_does_not_spoil_the_folder(app, lab, tmp_path, chosen_file):
    fill_in(lab.choose("Lattice"), "Fill", k_to="8")
    fill_in(lab.choose("Grid"), "Apply", grid="Squares, 4 neighbors")
    assert "drop 1 saved fill" in answer(app, button="Change anyway").asked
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
    panel, (_, jade, azure) = lab.choose("Species"), lab.session.world.census(lab.session.universe)
    for button, census in ("Forget", (jade, azure)), ("Forget last", (jade,)), ("Forget all", (0,)):
        panel.buttons[button].invoke()
        assert lab.session.world.census(lab.session.universe) == census


def test_a_cell_is_inspected_changed_and_marked_with_its_sex(app, lab):
    panel = lab.choose("Cell")
    lab.view.zoom(9)
    mouse(app, lab.view, 1, (2, -1))
    assert (panel.inputs["x"].get(), panel.inputs["y"].get(), panel.inputs["state"].get()) == ("2", "-1", "empty")
    fill_in(panel, "Apply", state="inhabited", sex="female", born="-4")
    assert Occupant.of(int(lab.session.cells[49, 52])) == Occupant(1, 0, 1, 3, -4)
    assert panel.traits["text"].split("\n") == [
        "Productivity: productive, so it can be a parent",
        "Activity: active, so it can hunt",
    ]
    settle(
        app,
        lambda: (
            "♀" in [lab.view.itemcget(i, "text") for i in lab.view.find_withtag("mark") if lab.view.type(i) == "text"]
        ),
        "the sign",
    )


def test_what_is_typed_is_kept(app, lab):
    fill_in(lab.choose("Species"), "Add", name="Fox", color="orange", two_sexes=True)
    life, fox = lab.session.conditions.species
    assert (life, fox.name, fox.color, fox.two_sexes) == (Conditions().species[0], "Fox", "orange", True)
    stages = fill_in(lab.choose("Stages"), egg="4")
    fill_in(stages, species="Fox", larva="7")
    fill_in(lab.choose("Grid"), width="wide")
    assert [each.lifetimes[:2] for each in lab.session.conditions.species] == [(4, 0), (0, 7)]
    grid = lab.choose("Fate")
    assert (grid.title, grid.inputs["width"].get(), "should be" in grid.error["text"]) == ("Grid", "wide", True)
    lab.session.undo()
    assert grid.inputs["width"].get() == "wide"


def test_closing_asks_about_typed_values_and_saves_them(app, lab, tmp_path, chosen_file):
    fill_in(lab.choose("Intoxication"), generations="5")
    chosen_file(tmp_path)
    app.tk.call("::tk::mac::Quit")
    answer(app, button="Save")
    assert load_ecosystem(tmp_path).conditions.species[0].intoxication == 5


@pytest.mark.parametrize("name", ["Fate.csv", "Initial.csv"])
def test_saving_asks_if_a_file_changed_or_appeared_on_disk(app, lab, tmp_path, name):
    lab.files.open(folder_with(tmp_path))
    (tmp_path / name).write_text("theirs")
    lab.save()
    assert f"{name} changed on disk" in answer(app, button="Cancel").asked
    assert (tmp_path / name).read_text() == "theirs"
    lab.save()
    answer(app, button="Replace")
    assert load_ecosystem(tmp_path).conditions == lab.session.conditions
    lab.save()
    assert "Saved" in lab.message["text"]


def test_saving_keeps_notes_and_the_files_own_spelling(app, lab, tmp_path):
    noted = "birth,death,why\n2 3,6,it looks good\n"
    (folder_with(tmp_path, Fate=None) / "fate.CSV").write_text(noted)
    lab.files.open(tmp_path)
    fill_in(lab.choose("Draw and scatter"), "Scatter", species="<b>")
    lab.save()
    assert (lab.unsaved, (tmp_path / "fate.CSV").read_text()) == (False, noted)
    lab.choose("Fate").boxes["Birth", 4].invoke()
    lab.save()
    assert "columns in fate.CSV" in answer(app, button="Replace").asked
    assert [path.name for path in tmp_path.glob("[Ff]ate*")] == ["fate.CSV"]


def test_the_results_are_those_of_the_command(app, lab, tmp_path, chosen_file):
    lab.files.open(folder_with(tmp_path / "in"))
    for key in ["period"] * 8 + ["comma"] * 2:
        press(lab.view, key)
    current, shown = lab.session.history.latest_population, lab.session.universe.population
    assert f"Current generation 8, population {current}" in lab.status["text"]
    assert f"Shown generation 6, population {shown}" in lab.status["text"]
    mine = chosen_file(tmp_path / "mine")
    press(lab.view, "Control-r")
    settle(app, lambda: "Saved the results" in lab.message["text"], "the results")
    lifesaver("ecosystem", "run", tmp_path / "in", "--generations", 6, "--output", tmp_path / "theirs")
    for name in "Process.csv", "Log.html", "Initial.png", "Final.png", "Final.csv":
        assert (mine / name).read_bytes() == (tmp_path / "theirs" / name).read_bytes()
    assert len(list(csv.reader((mine / "Process.csv").read_text("utf-8-sig").splitlines()))) == 8


def test_a_scattered_ecosystem_spreads_in_the_saver_and_a_drawn_one_keeps_its_cells(app, lab, tmp_path, chosen_file):
    fill_in(lab.choose("Draw and scatter"), "Scatter")
    chosen_file(tmp_path)
    lab.save()
    assert load_ecosystem(tmp_path).spreads
    press(lab.view, "Control-d")
    answer(app, "Spirals")
    assert lab.message["text"] == "Added to your screensaver."
    fill_in(lab.choose("Cell"), "Apply", state="unlivable")
    press(lab.view, "Control-d")
    answer(app, "../Spirals")
    found = all_ecosystems("")
    scattered, drawn = load_ecosystem(found["Spirals (yours)"]), load_ecosystem(found["Spirals 2"])
    assert (scattered.spreads, drawn.spreads) == (True, False)
    assert np.array_equal(drawn.start()[0], lab.session.cells)


def test_the_timer_is_typed_in_milliseconds(app, lab):
    retype(lab.timer, "250")
    press(lab.timer, "Return")
    assert lab.runner.speed == 4
    press(lab.view, "bracketright")
    assert lab.timer.get() == str(round(1000 / lab.runner.speed)) != "250"


def test_organisms_are_drawn_and_erased_by_mouse(app, lab):
    fill_in(lab.choose("Grid"), "Apply", grid="Hexagons", width="21", height="21")
    mouse(app, lab.view, 1, (0, -3), (0, 3))
    mouse(app, lab.view, 3, (0, 0))
    assert set(states_of(lab.session.universe.cells())) == {(0, y) for y in (-3, -2, -1, 1, 2, 3)}


@pytest.mark.parametrize("grids", [["Hexagons"], ["Squares, 4 neighbors", "Hexagons"]])
def test_trying_other_grids_and_going_back_loses_nothing(lab, grids):
    lab.choose("Fate").boxes["Birth", 7].invoke()
    lab.choose("Fate").boxes["Death", 8].invoke()
    fill_in(lab.choose("Draw and scatter"), "Scatter")
    conditions, cells = lab.session.conditions, lab.session.cells
    for grid in *grids, "Squares, 8 neighbors":
        fill_in(lab.choose("Grid"), "Apply", grid=grid)
        assert lab.panel.inputs["grid"].get() == grid
        assert np.array_equal(lab.session.cells, cells)
    assert lab.session.conditions == conditions


def test_life_that_was_saved_on_hexagons_is_life_on_squares(lab, tmp_path, chosen_file):
    fill_in(lab.choose("Grid"), "Apply", grid="Hexagons")
    chosen_file(tmp_path)
    lab.save()
    lab.files.open(tmp_path)
    fill_in(lab.choose("Grid"), "Apply", grid="Squares, 8 neighbors")
    assert lab.session.conditions == Conditions()


@pytest.mark.parametrize("typed", [{"width": "11"}, {"grid": "Hexagons", "territory": "Hexagon"}])
def test_a_smaller_territory_is_asked_about(app, lab, typed):
    fill_in(lab.choose("Draw and scatter"), "Scatter", probability="100%")
    fill_in(lab.choose("Grid"), **typed)
    assert lab.choose("Fate").title == "Grid"
    answer(app, button="Cancel")
    assert (lab.session.conditions, lab.panel.has_typed) == (Conditions(), False)
    fill_in(lab.panel, "Apply", **typed)
    asked = answer(app, button="Change anyway").asked
    assert f"drop {101 * 101 - lab.session.universe.population:,} filled cells" in asked


def test_loading_other_species_is_asked_about(app, lab, tmp_path, chosen_file):
    lab.commands.actions["The hunt"]()
    before = lab.session.conditions
    chosen_file(folder_with(tmp_path))
    lab.choose("Species").buttons["Load Species.csv from a folder…"].invoke()
    assert "feed chain link" in answer(app, button="Cancel").asked
    assert lab.session.conditions == before


def test_a_note_without_a_heading_is_kept_or_asked_about(app, lab, tmp_path, chosen_file):
    noted = "birth,death,\n2 3,6,my note\n"
    (folder_with(tmp_path / "in", Fate=noted) / "About.txt").write_text("A pond")
    lab.files.open(tmp_path / "in")
    fill_in(lab.choose("Species"), "Apply", color="red")
    lab.save()
    assert not lab.unsaved
    lab.choose("Fate").boxes["Birth", 4].invoke()
    lab.save()
    chosen_file(tmp_path / "copy")
    assert "Fate.csv" in answer(app, button="Save elsewhere…").asked
    assert [(tmp_path / name).read_text() for name in ("in/Fate.csv", "copy/About.txt")] == [noted, "A pond"]


def test_the_chart_counts_all_species_and_each_curve_stays_with_its_own(app, lab):
    def curves():
        chart = lab.chart
        return {chart.itemcget(line, "fill"): chart.coords(line)[:6] for line in chart.find_withtag("population")}

    lab.commands.actions["Spirals"]()
    totals = [lab.session.universe.population]
    for _ in range(4):
        press(lab.view, "period")
        totals.append(lab.session.universe.population)
    assert f"up to {max(totals):,}." in lab.chart.itemcget("label", "text")
    before = lab.session.history.points()[2]
    colors = list(curves())
    lab.choose("Species").buttons["Forget"].invoke()
    fill_in(lab.panel, "Add")
    lines = lab.session.world.lines()
    assert list(curves()) == colors[1:]
    assert [lab.session.history.points()[2].get(line) for line in lines] == [before[1], before[2], None]


def test_skipping_a_stage_that_organisms_are_in_is_asked_about(app, lab):
    fill_in(lab.choose("Cell"), "Apply", state="inhabited")
    fill_in(lab.choose("Stages"), "Apply", egg="2", adult="0")
    assert "stage of 1 organism" in answer(app, button="Cancel").asked
    assert lab.session.conditions == Conditions()


def test_a_state_that_could_not_be_read_back_is_not_saved(lab, tmp_path, chosen_file):
    lab.session.place_by_hand(lab.session.cells, generation=2**31)
    folder = chosen_file(tmp_path / "late")
    with pytest.raises(LifesaverError, match="no generation past"):
        lab.save()
    assert (folder.exists(), lab.unsaved) == (False, True)


def test_a_table_that_mixes_encodings_is_backed_up(lab, tmp_path):
    mixed = "species\nGrüße\n".encode() + "Café\n".encode("cp1252")
    (tmp_path / "Fate.csv").write_text("birth,death\n3,0")
    (tmp_path / "Species.csv").write_bytes(mixed)
    lab.files.open(tmp_path)
    lab.save()
    assert [path.read_bytes() for path in tmp_path.glob("*.bak*")] == [mixed]
