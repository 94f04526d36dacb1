"""The editor, the lab and the icon, through their real widgets."""

import numpy as np
import pytest
from PIL import Image

from lifesaver.ecosystem.conditions import Conditions, Link
from lifesaver.ecosystem.occupants import Occupant
from lifesaver.ecosystem.reading import load_ecosystem
from lifesaver.editing import keeping
from lifesaver.engine.rule import Grid, parse_rule
from lifesaver.patterns.files import read_pattern
from lifesaver.system import places
from tests.support.life import GLIDER, bgolly, cells_of, live_set, picture
from tests.support.programs import wait_for
from tests.support.tk import descendants, press, retype, settle


@pytest.fixture
def editor(app):
    from lifesaver.ui.editor.window import new_editor

    window = new_editor(app)
    settle(app, lambda: hasattr(window.view, "pixels") and window.view.winfo_viewable(), "the editor")
    return window


@pytest.fixture
def lab(app):
    from lifesaver.ui.lab.window import Lab

    window = Lab(app)
    settle(app, window.view.winfo_viewable, "the lab")
    return window


@pytest.fixture
def chosen_file(app, monkeypatch):
    """The system's own file chooser is the one thing that is not driven."""
    from tkinter import filedialog

    def choose(path):
        for name in "askopenfilename", "asksaveasfilename", "askdirectory":
            monkeypatch.setattr(filedialog, name, lambda **_: str(path))
        return path

    return choose


def prompt(app):
    return settle(
        app, lambda: next((w for w in descendants(app) if hasattr(w, "bar") and w.winfo_viewable()), None), "a prompt"
    )


def answer(app, *texts, button="OK"):
    asked = prompt(app)
    for entry, text in zip(getattr(asked, "entries", []), texts, strict=False):
        retype(entry, text)
    asked.buttons[button].invoke()
    return asked


def mouse(app, view, button, *cells):
    """Real events from the X server: press on the first cell, jump through the rest, release."""
    moves = [
        ("mousemove", int(view.winfo_rootx() + x), int(view.winfo_rooty() + y))
        for x, y in map(view.viewport.middle_of, cells)
    ]
    released = []
    view.bind(f"<ButtonRelease-{button}>", released.append, add=True)
    app.display.xdotool(
        *moves[0], "mousedown", button, *(word for move in moves[1:] for word in move), "mouseup", button
    )
    settle(app, lambda: released, "the mouse")


def test_a_glider_drawn_by_mouse_and_stepped_is_read_by_bgolly(app, editor, tmp_path, chosen_file):
    mouse(app, editor.view, 1, (81, 50))
    mouse(app, editor.view, 1, (82, 51))
    mouse(app, editor.view, 1, (80, 52), (90, 52))
    mouse(app, editor.view, 3, (90, 52), (83, 52))
    for _ in range(4):
        press(editor.view, "period")
    assert editor.status["text"].split() == ["Generation", "4", "Population", "5", "Interrupted"]
    path = chosen_file(tmp_path / "mine.rle")
    press(editor.view, "Control-s")
    assert bgolly(path, 4, output=tmp_path / "golly.rle") == 5
    assert np.array_equal(read_pattern(tmp_path / "golly.rle").cells, picture(GLIDER))
    assert cells_of(read_pattern(path)) == live_set(picture(GLIDER), 1, 1)
    assert not editor.session.unsaved


def test_a_hexagon_is_drawn_under_the_pointer(app, editor):
    retype(editor.rule, "B2/S34H")
    press(editor.rule, "Return")
    settle(app, lambda: editor.view.viewport.grid is Grid.HEX, "hexagons")
    for cell in (77, 48), (84, 53):
        mouse(app, editor.view, 1, cell)
        x, y = map(int, editor.view.viewport.middle_of(cell))
        settle(app, lambda x=x, y=y: editor.view.pixels[y, x] > 0x404040, "its pixels")
    assert live_set(editor.session.cells) == {(77, 48), (84, 53)}


def test_each_command_has_its_own_key_and_the_keys_work(app, editor):
    keys, session = list(editor.commands.keys.values()), editor.session
    assert all(keys)
    assert len(set(keys)) == len(keys)
    for key, population in ("i", 16_000), ("r", 5600), ("Shift-R", 2000), ("Delete", 0), ("Control-z", 2000):
        press(editor.view, key)
        assert session.board.population == population
    for key in "w", "c", "bracketright", "b":
        press(editor.view, key)
    assert "1 to 100,000" in answer(app, "0", "70").error["text"]
    answer(app, "50", "70")
    assert (session.cells.shape, session.world.territory.wrap) == ((70, 50), True)
    assert (editor.view.look.coloring, editor.runner.speed) == ("single", 15)
    for widget, key in (editor.rule, "i"), (editor.view, "Control-i"):
        press(widget, key)
    assert session.board.population < 2000


def test_while_it_runs_the_view_follows_and_editing_waits(app, editor):
    editor.clipboard_clear()
    editor.clipboard_append("#C From a wiki\r\nx = 3, y = 3, rule = B3/S23\r\nbo$2bo$3o!")
    for key in "Control-v", "x", "m", "Return", "f":
        press(editor.view, key)
    assert editor.session.board.population == 5
    editor.runner.speed, start = 120, editor.view.viewport
    press(editor.view, "space")
    settle(app, lambda: editor.view.viewport.center != start.center, "the view to follow")
    editor.runner.speed = 0.5
    mouse(app, editor.view, 1, tuple(map(int, editor.view.viewport.center)))
    assert (editor.session.board.population, editor.session.running) == (5, True)
    press(editor.view, "space")
    assert editor.chart.find_withtag("population")
    editor.chart.event_generate("<Button-1>", x=0, y=5)
    assert editor.session.generation == 0
    press(editor.view, "Control-c")
    assert "rule = B3/S23" in editor.clipboard_get()


def test_stamping_text_and_a_gallery_pattern(app, editor):
    press(editor.view, "t")
    answer(app, "Hi", "12")
    mouse(app, editor.view, 1, (80, 35))
    letters = editor.session.board.population
    press(editor.view, "p")
    retype(prompt(app).search, "gosper")
    answer(app, button="Stamp")
    mouse(app, editor.view, 1, (80, 60))
    assert editor.session.board.population == letters + 36 > 56


@pytest.mark.parametrize("name", ["a.rle", "a.lif", "a.cells", "a.mc", "a.rle.gz"])
def test_every_format_is_saved_and_opened(editor, tmp_path, chosen_file, name):
    editor.set_rule(parse_rule("B36/S23"))
    press(editor.view, "r")
    before = editor.files.pattern()
    chosen_file(tmp_path / name)
    for key in "Control-Shift-S", "Control-n", "Control-o":
        press(editor.view, key)
    assert editor.files.title == name
    assert (editor.session.world.rule, live_set(editor.files.pattern().cells)) == (before.rule, live_set(before.cells))


def test_a_bad_file_leaves_the_board_and_closing_asks_first(app, editor, tmp_path, chosen_file):
    press(editor.view, "r")
    before = editor.session.cells.copy()
    chosen_file(tmp_path / "bad.rle").write_text("x = 1, y = 1\n3?")
    press(editor.view, "Control-o")
    answer(app, button="Don't save")
    assert "bad.rle, line 2" in str(app.failures.pop())
    assert np.array_equal(editor.session.cells, before)
    editor.close()
    answer(app, button="Cancel")
    editor.close()
    answer(app, button="Save")
    assert (editor.winfo_exists(), read_pattern(tmp_path / "bad.rle").population) == (0, 5600)


def test_keeping_and_exporting(app, editor, tmp_path, chosen_file):
    press(editor.view, "Shift-R")
    press(editor.view, "Control-Shift-U")
    assert not keeping.user_defined_slot().exists()
    answer(app, button="Save")
    for key in "Control-n", "Control-u", "Control-d":
        press(editor.view, key)
    answer(app, "Zoë's soup")
    [added] = map(read_pattern, places.user_patterns().iterdir())
    assert (added.name, added.population) == ("Zoë's soup", 2000)
    chosen_file(tmp_path / "a.png")
    press(editor.view, "Control-e")
    assert len(Image.open(tmp_path / "a.png").getcolors(10**6)) > 100
    chosen_file(tmp_path / "a.gif")
    press(editor.view, "Control-Shift-E")
    answer(app, "3")
    settle(app, lambda: "Exported a.gif" in editor.message["text"], "the GIF")
    assert Image.open(tmp_path / "a.gif").n_frames == 3


@pytest.mark.parametrize(("argument", "title"), [("missing.rle", "Lifesaver"), ("--lab", "Untitled .* Lifesaver Lab")])
def test_the_program_shows_a_window_and_ends_with_it(app, programs, argument, title):
    program = programs.lifesaver("edit", argument)
    window = app.display.window(title)
    if argument != "--lab":
        app.display.xdotool("windowfocus", "--sync", window, "key", "Return")
        window = app.display.window("Untitled .* Lifesaver Editor")
    wait_for(
        lambda: app.display.xdotool("windowfocus", window, "key", "ctrl+w", check=False) or program.poll() is not None,
        "its end",
    )
    assert (program.returncode, program.output()) == (0, "")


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


@pytest.fixture
def icon(app, monkeypatch):
    from lifesaver.ui import icon
    from lifesaver.ui.toolkit import center

    beeps = []
    monkeypatch.setattr(icon, "beep", lambda starting: beeps.append(starting))
    made = icon.Icon(app)
    made.beeps = beeps
    center(app)
    settle(app, made.winfo_viewable, "the icon")
    return made


def test_a_click_starts_and_stops_the_icon_and_a_drag_moves_it(app, icon):
    def taskbar():
        return app.display.run("xprop", "-id", app.display.window("Life"), "-notype", "32c", "_NET_WM_ICON")

    x, y, first = icon.winfo_rootx() + 20, icon.winfo_rooty() + 20, taskbar()
    app.display.xdotool("mousemove", x, y, "click", 1)
    settle(app, lambda: icon.session.generation > 2, "Life")
    assert taskbar() != first
    app.display.xdotool("click", 1)
    settle(app, lambda: not icon.session.running, "the stop")
    settle(app, lambda: not app.tk.call("after", "info"), "no timer to be left")
    app.display.xdotool("mousedown", 1, "mousemove", x + 60, y + 30, "mouseup", 1)
    settle(app, lambda: (icon.winfo_rootx() + 20, icon.winfo_rooty() + 20) == (x + 60, y + 30), "the move")
    assert (icon.beeps, icon.session.running) == ([True, False], False)


def test_the_icons_menu(app, icon):
    for entry in "Sound", "Start", "Wrap":
        icon.menu.invoke(entry)
    assert (icon.beeps, icon.session.running, icon.session.world.territory.wrap) == ([], True, False)
    icon.menu.invoke("Number…")
    answer(app, "77")
    assert (icon.session.board.population, icon.session.running) == (77, False)
    before = icon.session.cells.copy()
    for entry in "Reset", "Info", "Edit":
        icon.menu.invoke(entry)
    assert icon.session.cells.sum() == 77 > (icon.session.cells & before).sum()
    settle(app, icon.editor.view.winfo_viewable, "the editor")
    press(icon.editor.view, "Delete")
    assert icon.session.board.population == 0
    icon.menu.invoke("Quit")
    assert set(prompt(app).buttons) == {"Save", "Don't save", "Cancel"}


def test_the_two_beeps_differ_in_pitch_and_need_no_device(tmp_path, monkeypatch):
    from lifesaver.ui.beeps import RATE, beep

    monkeypatch.setenv("SDL_AUDIODRIVER", "disk")
    pitches = []
    for starting in True, False:
        monkeypatch.setenv("SDL_DISKAUDIOFILE", str(tmp_path / "sound"))
        beep(starting=starting).join()
        samples = np.fromfile(tmp_path / "sound", np.int16)
        pitches.append(np.abs(np.fft.rfft(samples)).argmax() * RATE / len(samples))
    assert pitches[0] > 2 * pitches[1] > 400
    monkeypatch.setenv("SDL_AUDIODRIVER", "none")
    beep(starting=True).join()
