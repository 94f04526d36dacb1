"""What the editor opens and saves, and that it loses nothing."""

import os
from pathlib import Path

import pytest
from PIL import Image

from lifesaver.editing.files import library
from lifesaver.patterns.formats.registry import parse_pattern
from lifesaver.system import places
from tests.support.life import read_pattern, states_of
from tests.support.tables import FALL
from tests.support.tk import answer, finish, open_editor, paste, press, retype, settle

NOTED = (
    "#CXRLE Pos=-70,31\n#N Glider\n#O Richard Guy\n#C First.\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\nLast words.\n"
)


@pytest.fixture
def editor(app):
    return open_editor(app)


def opened(editor, path, text):
    path.write_text(text)
    editor.files.open(path)
    finish(editor)
    return path


def test_save_keeps_the_position_and_every_note(editor, tmp_path):
    path = opened(editor, tmp_path / "a.rle", NOTED)
    assert editor.notes_tab.notes.get("1.0", "end").split() == ["First.", "Last", "words."]
    editor.session.paint([(-60, 40)], 1)
    press(editor.view, "Control-s")
    for kept in "Pos=-70,31", "#N Glider", "#O Richard Guy", "#C First.", "Last words.":
        assert kept in path.read_text()
    assert (read_pattern(path).population, editor.unsaved) == (6, False)


def test_the_name_the_author_and_the_notes_are_edited(app, editor, tmp_path):
    path, tab = opened(editor, tmp_path / "a.rle", NOTED), editor.notes_tab
    press(editor.view, "Control-Shift-I")
    retype(tab.name, "Zoë's")
    retype(tab.author, "Zoë")
    tab.notes.insert("end", "\n\nx = 1, y = 1!")
    press(tab.notes, "r")
    settle(app, lambda: editor.session.described[2].endswith("!r"), "the typing")
    assert editor.title().startswith("•")
    press(tab.notes, "Control-s")
    saved = read_pattern(path)
    assert (saved.name, saved.author, saved.population) == ("Zoë's", "Zoë", 5)
    assert saved.notes == "First.\nLast words.\n\nx = 1, y = 1!r"


def test_saving_asks_if_the_file_changed_on_disk(app, editor, tmp_path, chosen_file):
    path = opened(editor, tmp_path / "a.rle", NOTED)
    times, theirs = path.stat(), NOTED.replace("First", "Other")
    path.write_text(theirs)
    os.utime(path, ns=(times.st_atime_ns, times.st_mtime_ns))
    press(editor.view, "r")
    press(editor.view, "Control-s")
    assert "changed on disk" in answer(app, button="Cancel").asked
    chosen_file(tmp_path / "b.rle")
    editor.close()
    answer(app, button="Save")
    answer(app, button="Save as…")
    assert (path.read_text(), read_pattern(tmp_path / "b.rle").population, editor.winfo_exists()) == (theirs, 5600, 0)


def test_saving_asks_before_a_later_generation_replaces_the_files_own(app, editor, tmp_path):
    path = opened(editor, tmp_path / "a.rle", NOTED)
    press(editor.view, "period")
    press(editor.view, "Control-s")
    assert path.read_text() == NOTED
    assert "holds generation 0" in answer(app, button="Save anyway").asked
    assert states_of(read_pattern(path).cells) == states_of(editor.session.cells)


def test_marks_are_kept_and_a_format_without_them_is_asked_about(app, editor, tmp_path, chosen_file):
    path = opened(editor, tmp_path / "marked.rle", "x = 2, y = 1, rule = LifeHistory\nAD!")
    press(editor.view, "Control-s")
    assert "AD!" in path.read_text()
    chosen_file(tmp_path / "plain.cells")
    press(editor.view, "Control-Shift-S")
    assert "marks" in answer(app, button="Cancel").asked
    assert not (tmp_path / "plain.cells").exists()


@pytest.mark.parametrize("rule", ["WireWorld", "LifeHistory", "Langtons-Loops", "LangtonsAnt_LLRR"])
def test_each_state_is_picked_by_its_swatch_drawn_and_saved(editor, tmp_path, rule):
    path, picker = opened(editor, tmp_path / "a.rle", f"x = 1, y = 1, rule = {rule}\nA!"), editor.build_tab.states
    editor.update()
    states = editor.session.world.rule.colors.own
    for number, state in enumerate(states, 1):
        left, top, right, bottom = picker.swatches.bbox(f"state{number}")
        picker.swatches.event_generate("<Button-1>", x=(left + right) // 2, y=(top + bottom) // 2)
        assert picker.name["text"] == state.name
        editor.session.paint([(number - 1, 0)], editor.build_tab.ink)
    press(editor.view, "Control-s")
    saved = read_pattern(path)
    assert (str(saved.rule), saved.cells.array().tolist()) == (rule, [list(range(1, len(states) + 1))])


def test_a_patterns_own_rule_can_be_given_a_board(editor, tmp_path):
    opened(editor, tmp_path / "a.rle", f"x = 2, y = 1, rule = Fall\nAB!\n{FALL}")
    editor.tabs.select(editor.board_tab)
    editor.update()
    retype(editor.board_tab.rule, "Fall:T9,9")
    press(editor.board_tab.rule, "Return")
    assert editor.session.pattern().full_rule == "Fall:T9,9"


def test_marked_cells_are_pasted_into_life_as_live_ones(editor):
    editor.session.paint([(90, 90)], 1)
    editor.building.stamp(parse_pattern("x = 4, y = 1, rule = LifeHistory\nABCD!"))
    assert editor.building.placer.block.cells.array().tolist() == [[1, 0, 1]]


def test_a_plaintext_file_is_written_back_without_a_question(editor, tmp_path):
    path = opened(editor, tmp_path / "a.cells", "!Name: Row\nOOO\n")
    editor.session.paint([(9, 9)], 1)
    press(editor.view, "Control-s")
    assert (read_pattern(path).name, read_pattern(path).population) == ("Row", 4)


@pytest.mark.parametrize("name", ["a.rle", "a.lif", "a.cells", "a.mc", "a.rle.gz"])
def test_every_format_is_saved_and_opened(editor, tmp_path, chosen_file, name):
    opened(editor, tmp_path / "in.rle", "#N Named\n#O Me\n#C A note.\nx = 3, y = 3, rule = B36/S23\nbo$2bo$3o!")
    before = editor.session.described, editor.session.world, states_of(editor.session.cells)
    chosen_file(tmp_path / name)
    for key in "Control-Shift-S", "Control-n", "Control-o":
        press(editor.view, key)
    assert editor.files.title == name
    assert (editor.session.described, editor.session.world, states_of(editor.session.cells)) == before


def test_a_bad_file_leaves_the_board_and_a_cut_off_one_is_told_of(app, editor, tmp_path):
    press(editor.view, "r")
    (tmp_path / "bad.rle").write_text("x = 1, y = 1\n3?")
    app.after_idle(editor.files.open, tmp_path / "bad.rle")
    settle(app, lambda: app.failures, "the error")
    assert ("bad.rle, line 2" in str(app.failures.pop()), editor.session.universe.population) == (True, 5600)
    opened(editor, tmp_path / "cut.rle", "x = 9, y = 9\n3o$")
    assert "cut off" in answer(app).asked


@pytest.mark.parametrize("gap", ["999997b", "1000000$1000000b"])
def test_blinkers_a_million_cells_apart_open_and_run(app, editor, tmp_path, gap):
    opened(editor, tmp_path / "far.rle", f"x = 0, y = 0\n3o{gap}3o!")
    press(editor.view, "period")
    settle(app, lambda: editor.session.generation == 1 and editor.view.camera.zoom < 1 / 1000, "a step")
    assert editor.session.universe.population == 6
    assert editor.session.universe.bounds.height in (3, 1_000_003)
    for key in "a", "greater", "Control-i":
        press(editor.view, key)
    assert editor.message["text"] == "An oscillator with period 2."


def test_an_apgcode_opens_as_a_file_does(editor):
    editor.files.open(Path("xq4_153"))
    finish(editor)
    assert (editor.files.title, editor.session.universe.population) == ("xq4_153", 5)


@pytest.mark.parametrize(
    ("chooser", "window"), [("askopenfilename", ".__tk_filedialog"), ("askdirectory", ".__tk_choosedir")]
)
def test_tks_own_chooser_can_be_read_in_the_dark_theme(monkeypatch, request, tmp_path, chooser, window):
    from tkinter import filedialog

    def look_and_close():
        canvas = f"{window}.contents.icons.cHull.canvas"
        is_shown = app.tk.call("winfo", "exists", window) and app.tk.call("winfo", "viewable", window)
        for item in app.tk.splitlist(app.tk.call(canvas, "find", "withtag", "text")) if is_shown else ():
            listed.append(tuple(str(app.tk.call(canvas, "itemcget", item, option)) for option in ("-text", "-fill")))
        if listed:
            app.tk.call(f"{window}.contents.f2.cancel", "invoke")
        else:
            app.after(20, look_and_close)

    monkeypatch.setenv("LIFESAVER_THEME", "dark")
    app, listed = request.getfixturevalue("app"), []
    for name in "shown", ".hidden":
        (tmp_path / name).mkdir()
    app.after(20, look_and_close)
    getattr(filedialog, chooser)(parent=app, initialdir=tmp_path)
    assert listed == [("shown", "black")]


def test_keeping_and_exporting(app, editor, tmp_path, chosen_file):
    press(editor.view, "Shift-R")
    press(editor.view, "Control-Shift-U")
    assert not library.user_defined_slot().exists()
    answer(app, button="Save")
    for key in "Control-n", "Control-u":
        press(editor.view, key)
    for _ in range(2):
        press(editor.view, "Control-d")
        answer(app, "Zoë's soup")
    added = [(each.name, each.population) for each in map(read_pattern, places.user_patterns().iterdir())]
    assert added == [("Zoë's soup", 2000)] * 2
    chosen_file(tmp_path / "a.png")
    press(editor.view, "Control-e")
    assert len(Image.open(tmp_path / "a.png").getcolors(10**6)) > 100
    chosen_file(tmp_path / "a.gif")
    press(editor.view, "Control-Shift-E")
    answer(app, "3")
    assert Image.open(tmp_path / "a.gif").n_frames == 3


@pytest.mark.parametrize("name", ["a.rle", "a.mc", "a.rle.gz"])
def test_the_generation_is_saved_and_reopened(editor, tmp_path, chosen_file, name):
    opened(editor, tmp_path / "in.rle", NOTED)
    for _ in range(3):
        press(editor.view, "period")
    cells = states_of(editor.session.cells)
    chosen_file(tmp_path / name)
    for key in "Control-Shift-S", "Control-n", "Control-o":
        press(editor.view, key)
    assert (editor.session.generation, states_of(editor.session.cells)) == (3, cells)


def test_a_script_that_places_cells_is_told_of(app, editor, tmp_path):
    script = "x = 1, y = 1, rule = B36/S23\n{}!\n#C [[ RLE ship bo$2bo$3o! PASTE ship 0 0 ]]\n"
    opened(editor, tmp_path / "a.rle", script.format("b"))
    assert "script" in answer(app).asked
    paste(editor, script.format("b"))
    settle(app, lambda: app.failures, "the error")
    assert "script" in str(app.failures.pop())
    editor.session.paint([(9, 9)], 1)
    paste(editor, script.format("o").replace("B36", "B3"))
    assert "script" in editor.message["text"]


def test_a_file_that_could_not_be_opened_again_is_not_written(app, editor, tmp_path, chosen_file):
    opened(editor, tmp_path / "far.rle", "x = 0, y = 0\n" + "9000bo$" * 9000 + "o!")
    editor.session.paint([(5, 5)], 1)
    path = chosen_file(tmp_path / "far.cells")
    press(editor.view, "Control-Shift-S")
    settle(app, lambda: app.failures, "the error")
    assert ("could not be opened again" in str(app.failures.pop()), path.exists(), editor.unsaved) == (
        True,
        False,
        True,
    )
