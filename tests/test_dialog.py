from dataclasses import replace

import psutil
import pytest

from lifesaver.engine.rule import Grid, parse_rule
from lifesaver.settings.layers import load_preset, load_settings, preset_names
from lifesaver.settings.schema import RULE_NUMBERS, SCHEMA, Settings
from lifesaver.system import places
from tests.support.programs import lifesaver, wait_for
from tests.support.tk import descendants, press, retype, settle
from tests.support.x11 import xvfb


@pytest.fixture
def open_dialog(app):
    from lifesaver.ui.dialog.window import SettingsDialog
    from lifesaver.ui.toolkit import center

    def opened(ini=None):
        if ini is not None:
            places.settings_file().parent.mkdir(parents=True)
            places.settings_file().write_text(ini)
        dialog = SettingsDialog(app, places.settings_file(), *load_settings())
        center(app)
        app.update()
        return dialog

    return opened


def tab(dialog, title):
    found = next(each for each in dialog.tabs if each.title == title)
    dialog.notebook.select(found)
    dialog.update()
    return found


def said(dialog):
    return dialog.message.get("1.0", "end")


TYPED = {
    "cell_size": 7, "density": 12.5, "cells": 900, "max_age": 33, "speed": 2.5, "color": "#123456",
    "background": "navy", "trails": 0.0, "fps": 50, "scene_seconds": 9.0, "text": 'a ; "b" #1 é', "idle_seconds": 77,
    "pattern_folder": "/my; stuff", "ecosystem_folder": "~/zoo", "rule": parse_rule("B2/S34H"),
}  # fmt: skip
CLICKED = {
    "form": "circle", "coloring": "age", "palette": "ember", "ending": "standstill", "clock_format": "12h",
    "monitors": "span",
}  # fmt: skip
SWITCHED = ("wrap", "fades", "captions", "save_battery")


def test_every_setting_goes_from_its_control_to_the_saver_unchanged(open_dialog):
    dialog = open_dialog()
    fields, expected = dialog.fields, TYPED | CLICKED | dict.fromkeys(SWITCHED, False)
    assert set(fields) == set(SCHEMA)
    for name, value in TYPED.items():
        retype(fields[name].entry, str(value))
    for name, value in CLICKED.items():
        fields[name].buttons[value].invoke()
    for name in SWITCHED:
        fields[name].switch.invoke()
    for name in "scenes", "soups":
        next(iter(fields[name].buttons.values())).invoke()
        expected[name] = SCHEMA[name].default[1:]
    retype(fields["area"].entries[0], "12,5")
    expected["area"] = (12.5, 0, 100, 100)
    for title, name in ("Patterns", "skip_patterns"), ("Ecosystems", "skip_ecosystems"):
        tree = tab(dialog, title).browser.tree
        settle(dialog, tree.get_children, "the list")
        press(tree, "space")
        expected[name] = (tree.set("0", "Name"),)
    dialog.buttons["OK"].invoke()
    assert set(expected) == set(SCHEMA) - set(RULE_NUMBERS)
    assert all(value != SCHEMA[name].default for name, value in expected.items())
    assert load_settings() == (Settings(**expected), [])


def test_the_three_ways_to_say_a_rule_stay_in_step(open_dialog):
    dialog = open_dialog("lonely = 1\n")
    rules, fields = tab(dialog, "Rule"), dialog.fields

    def shown():
        ticked = [
            "".join(str(n) for n in range(9) if rules.counts[part, n].instate(["selected"]))
            for part in ("birth", "survival")
        ]
        numbers = "".join(fields[name].entry.get() for name in RULE_NUMBERS)
        return rules.named.get(), numbers, "/".join(ticked), fields["rule"].entry.get()

    assert shown() == ("Custom", "133", "3/123", "B3/S123")
    retype(fields["crowd"].entry, "5")
    assert shown() == ("Maze", "135", "3/12345", "B3/S12345")
    rules.named.set("Life")
    rules.named.event_generate("<<ComboboxSelected>>")
    rules.counts["birth", 6].invoke()
    assert shown() == ("HighLife", "", "36/23", "B36/S23")
    assert "cannot say B36/S23" in fields["lonely"].note["text"]
    assert fields["birth"].entry.instate(["disabled"])
    retype(fields["rule"].entry, "238/3")
    rules.grids[Grid.HEX].invoke()
    assert shown() == ("Custom", "233", "3/23", "B3/S23H")
    dialog.buttons["Apply"].invoke()
    assert "lonely" not in places.settings_file().read_text()
    assert str(load_settings()[0].life_rule) == "B3/S23H"


@pytest.mark.parametrize(
    ("name", "text", "allowed"),
    [
        ("speed", "5000", "0.5 to 1,000"),
        ("color", "blurple", "#rrggbb"),
        ("lonely", "7", "0 to 3"),
        ("rule", "B0/S", "birth on 0"),
    ],
)
def test_a_wrong_value_is_marked_and_not_saved(open_dialog, name, text, allowed):
    dialog = open_dialog()
    field = dialog.fields[name]
    retype(field.entry, text)
    dialog.buttons["OK"].invoke()
    settle(dialog, field.winfo_viewable, "the field's tab")
    assert allowed in field.note["text"]
    assert field.entry.instate(["invalid"])
    assert not places.settings_file().exists()
    dialog.buttons["Reset to defaults"].invoke()
    assert (dialog.draft.settings, dialog.draft.errors, field.entry.instate(["invalid"])) == (Settings(), {}, False)


def test_warnings_are_shown(open_dialog):
    dialog = open_dialog("fps = fast\n")
    assert "line 1: fps" in said(dialog)
    retype(dialog.fields["max_age"].entry, "0")
    assert "cycle breaker off" in dialog.fields["max_age"].note["text"]


def test_a_failed_save_says_why_and_stays_open(open_dialog):
    dialog = open_dialog("fps = 5\n")
    places.settings_file().chmod(0o444)
    retype(dialog.fields["fps"].entry, "6")
    dialog.buttons["OK"].invoke()
    assert "read-only" in said(dialog)
    assert places.settings_file().read_text() == "fps = 5\n"


def test_each_preset_is_one_click(open_dialog):
    dialog = open_dialog()
    for name in preset_names():
        tab(dialog, "Presets").buttons[name].invoke()
        assert replace(dialog.draft.settings, color="random") == Settings().overlaid(load_preset(name).values)
        assert tab(dialog, "Presets").buttons[name].instate(["selected"])


def test_the_preview_follows_a_change(open_dialog, app):
    dialog = open_dialog()
    retype(dialog.fields["background"].entry, "#000080")
    x, y = dialog.preview.winfo_rootx(), dialog.preview.winfo_rooty()
    box = x, y, x + dialog.preview.winfo_width(), y + dialog.preview.winfo_height()
    settle(dialog, lambda: (app.display.grab(box) == (0, 0, 128)).all(axis=2).mean() > 0.3, "a navy preview")
    retype(dialog.fields["text"].entry, "Hello")
    settle(dialog, lambda: (d := dialog.preview.director) and d.scene and d.scene.title == "Hello", "the words")


def test_a_slider_works_by_keyboard(open_dialog):
    field = tab(open_dialog(), "Board").fields["cell_size"]
    for _ in range(30):
        press(field.slider, "Right")
    assert int(field.entry.get()) == field.draft.settings.cell_size > 2


def test_the_browser_searches_previews_and_chooses(open_dialog, tmp_path):
    (tmp_path / "my {odd} gun.rle").write_text("3o!")
    (tmp_path / "bad gun.rle").write_text("3o?")
    dialog = open_dialog(f"pattern_folder = {tmp_path}")
    browser = tab(dialog, "Patterns").browser
    settle(dialog, browser.tree.get_children, "the list")
    retype(browser.search, "FILE gun")
    assert [browser.tree.set(row, "Name") for row in browser.tree.get_children()] == ["bad gun.rle", "my {odd} gun.rle"]
    browser.tree.selection_set("0")
    settle(dialog, lambda: "line 1" in said(dialog), "the file's error")
    browser.tree.selection_set("1")
    settle(
        dialog, lambda: (d := dialog.preview.director) and d.scene and d.scene.title == "my {odd} gun", "its preview"
    )
    browser.none.invoke()
    assert dialog.draft.settings.skip_patterns == ("bad gun.rle", "my {odd} gun.rle")


def test_it_fits_a_laptop_and_tab_reaches_every_control(open_dialog, app):
    dialog = open_dialog()
    for each in dialog.tabs:
        tab(dialog, each.title)
        reached, widget = set(), dialog.notebook
        while (widget := widget.tk_focusNext()) not in reached:
            reached.add(widget)
        kinds = ("TButton", "TCheckbutton", "TRadiobutton", "TEntry", "TSpinbox", "TCombobox", "TScale", "Treeview")
        usable = [w for w in descendants(dialog) if w.winfo_class() in kinds and w.winfo_viewable()]
        assert {w for w in usable if not w.instate(["disabled"])} <= reached
    assert app.winfo_width() <= 1366
    assert app.winfo_height() <= 768 - 80  # A title bar and a task bar.


def test_try_full_screen_runs_the_unsaved_settings_and_comes_back(open_dialog, app):
    dialog = open_dialog()
    retype(dialog.fields["background"].entry, "#000080")
    button = dialog.buttons["Try full screen"]
    button.invoke()
    settle(dialog, lambda: (app.display.grab() == (0, 0, 128)).all(axis=2).mean() > 0.4, "a navy screen")
    app.display.xdotool("click", 1)
    settle(dialog, lambda: button.instate(["!disabled"]), "the dialog's return")
    assert not places.settings_file().exists()


def test_about_gives_the_version(open_dialog, app):
    from lifesaver import __version__

    open_dialog().buttons["About"].invoke()
    assert any(__version__ in str(w["text"]) for w in descendants(app) if w.winfo_class() == "TLabel")


@pytest.mark.parametrize(
    ("call", "key", "saved"), [("/c", "Return", True), ("/C:1234", "Escape", False), ("settings", "Return", True)]
)
def test_enter_is_ok_and_escape_is_cancel(app, programs, call, key, saved):
    program = programs.lifesaver(call, "--fps", 9)
    app.display.xdotool("windowfocus", "--sync", app.display.window("Lifesaver Settings"), "key", key)
    assert (program.wait(30), program.output()) == (0, "")
    assert (load_settings()[0].fps == 9) == saved


def test_it_works_while_the_kernels_compile(app, programs, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "empty"))
    program = programs.lifesaver("settings")
    window = app.display.window("Lifesaver Settings")
    [compiler] = wait_for(psutil.Process(program.pid).children, "the compiler")
    compiler.suspend()
    app.display.wait_for_life(app.display.box_of(window))
    compiler.kill()


def test_it_grows_on_a_dense_screen(app, programs, monkeypatch):
    with xvfb("3000x1900") as display:
        monkeypatch.setenv("DISPLAY", display.name)
        display.run("xprop", "-root", "-f", "RESOURCE_MANAGER", "8s", "-set", "RESOURCE_MANAGER", "Xft.dpi: 192")
        programs.lifesaver("settings")
        left, _, right, _ = display.box_of(display.window("Lifesaver Settings"))
        assert right - left > 2000


def test_without_tkinter_one_line_names_the_package(tmp_path, monkeypatch):
    (tmp_path / "tkinter.py").write_text("raise ImportError")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    for command in "settings", "edit", "icon":
        done = lifesaver(command)
        assert (done.returncode, done.stderr.count("\n"), "tk" in done.stderr.partition(";")[2]) == (1, 1, True)
    assert lifesaver("render", "--output", tmp_path / "a.png", "--seconds", 0).returncode == 0
