"""The editor's board, selection and stamps, through its real widgets."""

import threading

import numpy as np
import pytest
from PIL import Image

from lifesaver.editing.files.pictures import LIFTED_COLOR
from lifesaver.engine.cells import Box, bounding_box
from lifesaver.paint.camera import Camera
from lifesaver.paint.pixels import pixel_of
from lifesaver.patterns.formats.registry import parse_pattern
from tests.support.life import GLIDER, bgolly, cells_of, live_set, picture, read_pattern, states_of
from tests.support.programs import lifesaver, wait_for
from tests.support.tk import answer, mouse, open_editor, paste, press, prompt, retype, settle


@pytest.fixture
def editor(app):
    return open_editor(app)


def live(editor):
    return set(states_of(editor.session.cells))


def keys(editor, *names):
    for name in names:
        press(editor.view, name)


def enter_rule(editor, rule):
    keys(editor, "u")
    retype(editor.board_tab.rule, rule)
    press(editor.board_tab.rule, "Return")


def go_to(app, editor, generation):
    keys(editor, "j")
    answer(app, generation)
    settle(app, lambda: editor.session.target is None, f"generation {generation}")


def stamp(app, editor, name, at):
    keys(editor, "p")
    retype(prompt(app).search, name)
    answer(app, button="Stamp")
    mouse(app, editor.view, 1, at)


def color_at(editor, cell):
    editor.view.refresh()
    drawn = []
    editor.view.bind("<<Drawn>>", drawn.append, add=True)
    settle(editor, lambda: drawn, "a picture")
    x, y = map(int, editor.view.middle_of(cell))
    red, green, blue = editor.view.photo.get(x, y)
    return red << 16 | green << 8 | blue


def test_a_gun_and_eater_loop_is_built_identified_saved_and_shown(app, editor, tmp_path, chosen_file):
    stamp(app, editor, "gosper glider", (-5, -10))
    gun = live(editor)
    stamp(app, editor, "eater", (-20, 10))
    keys(editor, "F4")
    mouse(app, editor.view, 1, (-22, 8), (-19, 11))
    keys(editor, "Control-i")
    assert editor.build_tab.verdict["text"] == "Eater 1: a still life. Its apgcode is xs7_178c"
    editor.build_tab.copy_code.invoke()
    assert editor.clipboard_get() == "xs7_178c"
    keys(editor, "greater", "m")
    mouse(app, editor.view, 1, (-20, 10), (0, 5), (10, 6))
    assert gun < live(editor)

    go_to(app, editor, "120")
    keys(editor, "Control-a", "Control-i")
    assert editor.build_tab.verdict["text"].startswith("An oscillator with period 30. Its apgcode is xp30_")
    path = chosen_file(tmp_path / "loop.rle")
    keys(editor, "Control-s")
    assert bgolly(path, 3000, output=tmp_path / "golly.rle") == editor.session.universe.population
    assert np.array_equal(read_pattern(tmp_path / "golly.rle").cells.array(), editor.session.cells.array())

    keys(editor, "Control-d")
    answer(app, "../My loop")
    options = "--scenes", "patterns", "--seconds", 1, "--size", "480x270", "--no-captions", "--glow", 0
    assert lifesaver("render", "--output", tmp_path / "a.png", *options).stderr == ""
    shown = bounding_box(np.asarray(Image.open(tmp_path / "a.png")).max(axis=2) > 60)
    built = editor.session.cells.bounds
    assert shown.width / shown.height == pytest.approx(built.width / built.height, rel=0.12)


def test_a_glider_is_drawn_by_mouse_and_stepped(app, editor):
    mouse(app, editor.view, 1, (1, 0))
    mouse(app, editor.view, 1, (2, 1))
    mouse(app, editor.view, 1, (0, 2), (10, 2))
    mouse(app, editor.view, 3, (10, 2), (3, 2))
    assert editor.place_label["text"].split()[:4] == ["x", "3", "y", "2"]
    keys(editor, *["period"] * 4)
    assert editor.status["text"].split() == ["Generation", "4", "Population", "5", "Interrupted"]
    assert live(editor) == live_set(picture(GLIDER), 1, 1)


def test_each_state_of_a_hexagonal_rule_is_drawn_under_the_pointer(app, editor):
    enter_rule(editor, "34/2/4H")
    drawn = {(-3, -2): 1, (4, 3): 2, (1, 7): 3}
    for cell in drawn:
        mouse(app, editor.view, 1, cell)
        keys(editor, "d")
    assert states_of(editor.session.cells) == drawn
    assert len({color_at(editor, cell) for cell in (*drawn, (0, 0))}) == 4


def test_each_command_has_its_own_key_and_the_keys_work(app, editor):
    shortcuts, session = list(editor.commands.keys.values()), editor.session
    assert all(shortcuts)
    assert len(set(shortcuts)) == len(shortcuts)
    for key, population in ("i", 16_000), ("r", 5600), ("Shift-R", 2000), ("Delete", 0), ("Control-z", 2000):
        keys(editor, key)
        assert session.universe.population == population
    keys(editor, "w", "c", "bracketright", "braceright", "b")
    assert "0 to 1,000,000" in answer(app, "-1", "70").error["text"]
    answer(app, "50", "70")
    answer(app, button="Drop them")
    assert editor.board_tab.rule.get() == "B3/S23:T50,70"
    assert (editor.view.look.coloring, editor.runner.speed, session.step_size) == ("single", 15, 2)
    keys(editor, "u")
    for widget, key in (editor.board_tab.rule, "i"), (editor.view, "Alt-i"):
        press(widget, key)
    assert session.universe.population < 2000


def test_every_command_on_a_selection_and_its_undo(app, editor):
    corner, far = {(0, 0), (1, 0), (2, 0), (0, 1)}, {(9, 9)}
    editor.session.paint(corner | far, 1)
    keys(editor, "F4")
    mouse(app, editor.view, 1, (2, 2), (0, 0))
    assert editor.session.selection == Box(0, 0, 3, 3)
    for pressed, expected in (
        (["greater"], {(2, 0), (2, 1), (2, 2), (1, 0)} | far),
        (["less"], {(0, 0), (0, 1), (0, 2), (1, 2)} | far),
        (["m"], {(0, 0), (1, 0), (2, 0), (2, 1)} | far),
        (["y"], {(0, 2), (1, 2), (2, 2), (0, 1)} | far),
        (["Delete"], far),
        (["Shift-Delete"], corner),
        (["Control-space"], {(1, -1), (0, 0), (1, 0), (0, 1)} | far),
        (["Control-m", "Right", "Down", "Down", "Return"], {(x + 1, y + 2) for x, y in corner} | far),
        (["Control-x"], far),
    ):
        keys(editor, *pressed)
        assert live(editor) == expected, pressed
        keys(editor, "Control-z")
        assert (live(editor), editor.session.selection) == (corner | far, Box(0, 0, 3, 3))
    assert np.array_equal(parse_pattern(editor.clipboard_get()).cells.array(), picture("OOO O.."))
    keys(editor, "a", "Control-Key-5")
    assert (len(live(editor)), editor.session.selection) == (35, Box(0, 0, 10, 10))
    keys(editor, "k", "Control-c")
    assert len(cells_of(parse_pattern(editor.clipboard_get()))) == 35


@pytest.mark.parametrize("by", ["mouse", "keys"])
def test_cells_that_are_being_moved_turn_gray_at_their_old_place(app, editor, by):
    editor.session.paint([(0, 0), (1, 0), (0, 1), (1, 1)], 1)
    keys(editor, "F4", "Control-a")
    lit, view = color_at(editor, (0, 0)), editor.view
    if by == "mouse":
        for event, cell in ("<ButtonPress-1>", (0, 0)), ("<Motion>", (6, 0)):
            x, y = map(int, view.middle_of(cell))
            view.event_generate(event, x=x, y=y)
    else:
        keys(editor, "Control-m", "Right", "Right", "Right")
    assert color_at(editor, (0, 0)) == pixel_of(LIFTED_COLOR) != lit
    assert len(live(editor)) == 4


@pytest.mark.parametrize("text", ["xq4_153", "!Name: g\r\n.O.\r\n..O\r\nOOO", "#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2"])
def test_a_paste_floats_and_looks_unlike_placed_cells(app, editor, text):
    paste(editor, text)
    cell = min(states_of(editor.view.tool.floating()))
    floating = color_at(editor, cell)
    assert not live(editor)
    keys(editor, "Return", "Control-i")
    assert editor.message["text"].startswith("Glider: a spaceship")
    assert floating != color_at(editor, cell) != 0


def test_the_stamps_pop_up_from_the_board_and_open_on_the_basics(app, editor):
    mouse(app, editor.view, 3, (-20, -10))
    picker = prompt(app)
    rows = picker.tree.get_children()[:8]
    names = [picker.tree.set(row, "name") for row in rows]
    assert (names[0], names[4:]) == ("Glider", ["Block", "Blinker", "Eater 1", "Gosper glider gun"])

    def pictures():
        return {str(app.tk.call(picker.tree.item(row, "image")[0], "data")) for row in rows}

    settle(app, lambda: len(pictures()) == 8, "a picture for each")
    answer(app, button="Stamp")
    keys(editor, "Return", "t")
    assert editor.session.cells.bounds == Box(-21, -11, 3, 3)
    answer(app, "Hi", "12")
    keys(editor, "x", "m")
    mouse(app, editor.view, 1, (10, 0))
    assert editor.session.universe.population > 25


def test_while_it_runs_the_view_follows_and_drawing_waits(app, editor):
    paste(editor, "bo$2bo$3o!")
    keys(editor, "Return", "f")
    editor.runner.speed, editor.session.step_size, start = 0.5, 128, editor.view.camera
    settle(app, lambda: not app.tk.call("after", "info"), "the picture")
    keys(editor, "space")
    settle(app, lambda: editor.view.camera != start, "the view to follow")
    mouse(app, editor.view, 1, editor.view.middle_cell)
    assert (editor.session.universe.population, editor.session.running) == (5, True)
    keys(editor, "space")
    assert editor.chart.find_withtag("population")
    editor.chart.event_generate("<Button-1>", x=0, y=5)
    assert editor.session.generation == 0


def test_going_far_forward_and_cancelling(app, editor):
    def escape_once_under_way():
        """From within Tk's loop, which `update` does not leave while a slow machine is kept busy."""
        if "Escape or Stop cancels" in editor.message["text"] and editor.session.generation:
            editor.view.focus_force()
            editor.view.event_generate("<Escape>")

    paste(editor, "bo$3bo$2o2b3o!")
    keys(editor, "Return")
    go_to(app, editor, "2^70")
    keys(editor, "f")
    assert "Population 633" in editor.status["text"]
    assert color_at(editor, (0, 0)) != 0
    assert editor.view.camera.zoom < 2**-55
    enter_rule(editor, "B2/S:T200,200")
    answer(app, button="Drop them")
    keys(editor, "r", "j")
    editor.view.bind("<<Drawn>>", lambda _: escape_once_under_way(), add=True)
    answer(app, "1e9")
    settle(app, lambda: editor.session.target is None, "the cancel")
    assert (editor.session.target, editor.start["text"]) == (None, "Start")
    assert 0 < editor.session.generation < 10**9


@pytest.mark.parametrize(
    "rule", ["B3/S2-i34q:K40*,30", "345/2/4:C40,30", "B0123478/S01234678:S30", "B2/S34H:T30+3,20", "B36/S23:T0,20"]
)
def test_any_family_on_any_board_runs_as_its_saved_file_does(app, editor, tmp_path, chosen_file, rule):
    enter_rule(editor, rule)
    path = chosen_file(tmp_path / "soup.rle")
    keys(editor, "r", "Control-s")
    go_to(app, editor, "20")
    board = read_pattern(path).board()
    board.advance(20)
    assert (read_pattern(path).full_rule, states_of(board.cells())) == (rule, states_of(editor.session.cells))
    assert color_at(editor, min(live(editor))) != 0


def test_gollys_keys(app, editor):
    paste(editor, "xq4_153")
    keys(editor, "Return", "Tab", "Tab", "l", "a", "Delete", "z")
    assert (editor.session.generation, len(live(editor)), editor.view.lines) == (2, 5, False)
    keys(editor, "Shift-Z")
    assert not live(editor)
    keys(editor, "z", "Return")
    assert editor.session.running


def test_cells_keep_their_colors_through_a_pan_and_an_edit(editor):
    editor.session.paint([(0, 0), (20, 0)], 1)
    before = [color_at(editor, cell) for cell in ((0, 0), (20, 0))]
    keys(editor, "Right", "Down")
    assert before[0] != color_at(editor, (20, 0)) == before[1]
    editor.session.paint([(5, 5)], 1)
    assert color_at(editor, (20, 0)) == before[1]


def test_cancelling_ends_work_that_has_no_end_in_sight(app, editor):
    enter_rule(editor, "B2/S:T200,200")
    keys(editor, "r", "a", *["braceright"] * 40)
    before, threads = editor.session.cells, set(threading.enumerate())
    editor.commands.actions["Advance"]()
    note = settle(app, app.grab_current, "the note")
    [worker] = set(threading.enumerate()) - threads
    note.buttons["Cancel"].invoke()
    settle(app, lambda: not worker.is_alive(), "the work to end")
    assert (editor.is_waiting, editor.session.cells.same_as(before)) == (False, True)


def test_small_turns_of_a_wheel_add_up(editor):
    from lifesaver.ui.board.wheel import vertical_pixels

    zooms = []
    for delta in [15] * 8 + [-120] * 2:
        editor.view.event_generate("<MouseWheel>", delta=delta, x=9, y=9)
        zooms.append(editor.view.camera.zoom)
    assert zooms == [12] * 7 + [16, 12, 10]
    assert [vertical_pixels(packed) for packed in (5 << 16 | 7, -3 << 16 | 0xFFFE)] == [7, -2]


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


@pytest.mark.parametrize("board", ["P30,8", "T30,8", "P0,8"])
def test_a_turn_that_does_not_fit_is_asked_about(app, editor, board):
    enter_rule(editor, f"B3/S23:{board}")
    editor.session.paint([(x, 3) for x in range(12)], 1)
    row = live(editor)
    keys(editor, "a", "x")
    assert "4 cells would be lost" in answer(app, button="Cancel").asked
    assert live(editor) == row
    keys(editor, "x")
    answer(app, button="Drop them")
    assert len(live(editor)) == 8


def test_cells_are_kept_on_the_board_where_they_fit(app, editor):
    enter_rule(editor, "B3/S23:P30,8")
    editor.session.paint([(x, 3) for x in range(5)], 1)
    keys(editor, "a", "x")
    column = {(2, y) for y in range(-1, 4)}
    assert live(editor) == column
    keys(editor, "Control-m", "Down", "Right", "Return")
    assert "1 cell would be lost" in answer(app, button="Move inside").asked
    assert live(editor) == {(3, y) for _, y in column}


def test_states_that_a_rule_lacks_are_asked_about(app, editor):
    paste(editor, "x = 3, y = 1, rule = /2/3\nABB!")
    keys(editor, "Return")
    enter_rule(editor, "B3/S23")
    assert "2 cells would be lost" in answer(app, button="Cancel").asked
    assert (len(live(editor)), editor.board_tab.rule.get()) == (3, str(editor.session.world.rule))


def test_edges_join_again_as_they_did(editor):
    enter_rule(editor, "B3/S23:K20*,10")
    keys(editor, "w", "w")
    assert editor.board_tab.rule.get() == "B3/S23:K20*,10"


def test_identify_sees_a_block_across_the_seam(editor):
    enter_rule(editor, "B3/S23:T8,8")
    editor.session.paint([(-4, 0), (3, 0), (-4, 1), (3, 1)], 1)
    keys(editor, "Control-i")
    assert editor.message["text"] == "Block: a still life. Its apgcode is xs4_33"


def test_the_chart_gives_the_acorns_true_peak(app, editor):
    paste(editor, "bo$3bo$2o2b3o!")
    keys(editor, "Return")
    go_to(app, editor, "5206")
    settle(app, lambda: "5,206" in editor.status["text"], "the status")
    assert "up to 1,057." in editor.chart.itemcget("label", "text")
    go_to(app, editor, "1e9")
    settle(app, lambda: "that were counted" in editor.chart.itemcget("label", "text"), "the label")


def test_the_rule_is_in_sight_whichever_tab_is_open(editor):
    assert editor.rule_label.winfo_viewable()
    assert editor.rule_label["text"] == "Rule B3/S23"
    paste(editor, "xq7_137/b368s245")
    assert editor.rule_label["text"] == "Rule B368/S245"


def test_the_line_puffers_stamp_asks_for_a_width(app, editor):
    keys(editor, "p")
    retype(prompt(app).search, "line puffer")
    answer(app, button="Stamp")
    assert "from 1 to 2,000" in answer(app, "5000").error["text"]
    answer(app, "80")
    keys(editor, "Return")
    assert np.array_equal(editor.session.cells.array(), parse_pattern("line-puffer:80").cells.array())


@pytest.mark.parametrize("zoom", [1 / 2, 1 / 16, 2**-20])
def test_a_lone_cell_is_seen_from_afar_beside_a_crowd(editor, zoom):
    lone = round(-200 / zoom), 0
    editor.session.paint([lone, *((x, y) for x in range(64) for y in range(64))], 1)
    editor.view.move(Camera(0, 0, zoom))
    crowd = color_at(editor, (1, 1))
    assert max(color_at(editor, lone).to_bytes(3)) > max(crowd.to_bytes(3)) / 2 > 60
