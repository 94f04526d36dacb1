from pathlib import Path

import psutil
import pytest

from lifesaver.rules.parsing import parse_rule
from lifesaver.settings.kinds import Hours
from lifesaver.settings.schema import RULE_NUMBERS, SCHEMA, Settings
from lifesaver.system import places
from tests.support.dialog import browser, field, open_dialog, page, said, saved, wait_for_scene, write_ini
from tests.support.needs import need
from tests.support.programs import compiler_of, lifesaver
from tests.support.tk import descendants, press, retype, settle
from tests.support.x11 import xvfb

TYPED = {
    "cell_size": 7, "density": 12.5, "cells": 900, "max_age": 33, "speed": 2.5, "color": "#123456", "glow": 20,
    "background": "navy", "trails": 0.0, "fps": 50, "scene_seconds": 9.0, "text": 'a ; "b" #1 é',
    "pattern_folder": "/my; stuff", "ecosystem_folder": "~/zoo", "rule": parse_rule("B2/S34H"), "hold_seconds": 20,
    "brightness": 80, "night_brightness": 5, "blank_after": 30, "picture_folder": "/photos", "rule_folder": "/rules",
    "night_hours": Hours(1320, 420),
}  # fmt: skip
CLICKED = {
    "form": "circle", "coloring": "age", "palette": "ember", "ending": "standstill", "clock_format": "12h",
    "monitors": "span", "camera": "still", "renderer": "software", "depth": "never", "clock_size": "huge",
    "clock_place": "top-right", "easing": False,
}  # fmt: skip
SWITCHED = ("wrap", "fades", "captions", "save_battery", "control_keys")
LISTS = {"Patterns": "skip_patterns", "Ecosystems": "skip_ecosystems", "Rules": "skip_rules"}


def navy_share(picture):
    """Glow lightens it."""
    return (picture[..., 2].astype(int) - picture[..., 0] > 50).mean()


def test_every_setting_goes_from_its_control_to_the_saver_unchanged(app):
    dialog = open_dialog(app)
    expected = TYPED | CLICKED | {name: not SCHEMA[name].default for name in SWITCHED} | {"idle_seconds": 90}
    for title, name in LISTS.items():
        pictures = browser(dialog, title).pictures
        press(pictures, "space")
        expected[name] = (pictures.items[0].key,)
    fields = {name: control for title in dialog.tabs.buttons for name, control in page(dialog, title).fields.items()}
    retype(fields["idle_seconds"].entry, "1,5")
    for name, value in TYPED.items():
        retype(fields[name].entry, SCHEMA[name].kind.format(value))
    for name, value in CLICKED.items():
        fields[name].buttons[SCHEMA[name].kind.format(value)].invoke()
    for name in *SWITCHED, "presets":
        fields[name].switch.invoke()
    for name in "scenes", "soups", "overlay":
        next(iter(fields[name].buttons.values())).invoke()
        expected[name] = SCHEMA[name].default[1:]
    retype(fields["area"].entries[0], "12,5")
    expected |= {"area": (12.5, 0, 100, 100), "overlay": ("clock",), "presets": ("default",)}
    dialog.buttons["OK"].invoke()
    assert set(expected) == set(SCHEMA) - {*RULE_NUMBERS, "own_palettes"}
    assert all(value != SCHEMA[name].default for name, value in expected.items())
    assert saved() == Settings(**expected)


def test_ok_keeps_what_was_saved_since_the_dialog_opened(app):
    dialog = open_dialog(app, "speed = 5\nfps = 9\n")
    retype(field(dialog, "fps", "Screen").entry, "30")
    write_ini("speed = 7 ; by hand\ntext = Hello\nfps = 9\n")
    dialog.buttons["OK"].invoke()
    assert places.settings_file().read_text() == "speed = 7 ; by hand\ntext = Hello\nfps = 30\n"


def test_a_change_or_a_flag_is_saved_once_and_the_dialog_follows_the_file(app):
    dialog = open_dialog(app, "", flags={"fps": 9})
    assert "command line changed fps" in said(dialog)
    speed = field(dialog, "speed")
    retype(speed.entry, "3")
    dialog.buttons["Apply"].invoke()
    assert saved() == Settings(fps=9, speed=3)
    write_ini("speed = 4\nfps = 11\n")
    dialog.buttons["Apply"].invoke()
    assert (saved(), speed.entry.get()) == (Settings(fps=11, speed=4), "4")
    write_ini("speed = 20\n")
    app.event_generate("<FocusIn>")
    assert speed.entry.get() == "20"
    retype(speed.entry, "4")
    dialog.buttons["OK"].invoke()
    assert saved() == Settings(speed=4)


def test_saved_to_goes_away_at_the_next_change(app):
    dialog = open_dialog(app)
    dialog.buttons["Apply"].invoke()
    assert "Saved to" in said(dialog)
    retype(field(dialog, "speed").entry, "3")
    assert "Saved" not in said(dialog)


@pytest.mark.parametrize(
    ("title", "name", "text", "allowed"),
    [("Home", "speed", "5000", "0.5 to 1,000"), ("Rule", "rule", "B9/S", "8 neighbors")],
)
def test_a_wrong_value_is_marked_and_not_saved(app, title, name, text, allowed):
    dialog = open_dialog(app)
    wrong = field(dialog, name, title)
    retype(wrong.entry, text)
    page(dialog, "Screen")
    dialog.buttons["OK"].invoke()
    settle(dialog, wrong.winfo_viewable, "the field's page")
    assert allowed in wrong.note
    assert wrong.entry.instate(["invalid"])
    assert not places.settings_file().exists()
    dialog.buttons["Reset to defaults"].invoke()
    assert (dialog.draft.settings, dialog.draft.errors, wrong.entry.instate(["invalid"])) == (Settings(), {}, False)


def test_warnings_are_shown(app):
    dialog = open_dialog(app, "fps = fast\n")
    assert "line 1: fps" in said(dialog)
    camera = field(dialog, "camera", "Scenes")
    retype(field(dialog, "cell_size", "Style").entry, "8")
    assert "stands still while you set the cell size" in camera.note


def test_a_failed_save_says_why_and_stays_open(app):
    dialog = open_dialog(app, "fps = 5\n")
    places.settings_file().chmod(0o444)
    retype(field(dialog, "fps", "Screen").entry, "6")
    dialog.buttons["OK"].invoke()
    assert "read-only" in said(dialog)
    assert places.settings_file().read_text() == "fps = 5\n"


def test_the_preview_follows_a_change_and_shows_only_what_the_saver_will(app):
    dialog = open_dialog(app)
    preview = dialog.side.preview
    retype(field(dialog, "background", "Style").entry, "#000080")
    x, y = preview.winfo_rootx(), preview.winfo_rooty()
    box = x, y, x + preview.winfo_width(), y + preview.winfo_height()
    settle(dialog, lambda: navy_share(app.display.grab(box)) > 0.5, "a navy preview")
    message = field(dialog, "text", "Scenes")
    retype(message.entry, "Hello")
    wait_for_scene(dialog, "Hello")

    field(dialog, "presets").buttons["calm"].invoke()
    assert "does not show your message or the clock" in said(dialog)
    retype(message.entry, "Unseen")
    assert "does not show it" in message.note
    scene = settle(dialog, lambda: preview.director and preview.director.scene, "a scene")
    assert scene.title != "Unseen"
    field(dialog, "scenes", "Scenes").buttons["text"].invoke()
    wait_for_scene(dialog, "Unseen")


def test_the_buttons_under_the_preview_pause_skip_and_leave_a_scene_out(app):
    dialog = open_dialog(app, "scenes = rules\nrenderer = software")
    side, preview = dialog.side, dialog.side.preview
    first = settle(app, lambda: preview.skip_entry, "a rule")
    side.pause_button.invoke()
    settle(app, lambda: preview.director.paused, "the pause")
    side.next_button.invoke()
    settle(app, lambda: preview.skip_entry != first and side.never_button.instate(["!disabled"]), "the next rule")
    second = preview.skip_entry
    side.never_button.invoke()
    dialog.apply()
    assert (saved().skip_rules, preview.director.paused) == ((second[1],), False)
    settle(app, lambda: preview.skip_entry != second, "a third rule")


def test_a_slider_works_by_keyboard(app):
    size = field(open_dialog(app), "cell_size", "Style")
    for _ in range(30):
        press(size.slider, "Right")
    assert int(size.entry.get()) == size.draft.settings.cell_size > 2


def test_the_patterns_are_searched_checked_previewed_and_chosen(app, tmp_path):
    (tmp_path / "my {odd} gun.rle").write_text("3o!")
    (tmp_path / "bad gun.rle").write_text("3o?")
    dialog = open_dialog(app, f"pattern_folder = {tmp_path}")
    patterns = browser(dialog, "Patterns")
    total = len(patterns.pictures.items)
    assert patterns.note.startswith(f"{total - 1} of {total} take part. 1 cannot run")
    retype(patterns.search, "GUN.rle")
    bad, good = patterns.pictures.items
    assert (bad.key, bad.fault[:6], good.key) == ("bad gun.rle", "line 1", "my {odd} gun.rle")
    assert settle(dialog, lambda: patterns.pictures.pictures.get(good), "its picture").startswith(b"\x89PNG")
    patterns.pictures.event_generate("<Button-1>", x=70, y=50)
    settle(dialog, lambda: "line 1" in said(dialog), "the file's error")
    press(patterns.pictures, "Right")
    wait_for_scene(dialog, "my {odd} gun")
    patterns.none.invoke()
    assert dialog.draft.settings.skip_patterns == ("my {odd} gun.rle",)
    patterns.pictures.event_generate("<Button-1>", x=patterns.pictures.corner(1)[0] + 15, y=15)
    assert dialog.draft.settings.skip_patterns == ()


def test_a_hint_is_read_under_the_preview_and_moves_no_row(app):
    dialog = open_dialog(app)
    rows = page(dialog, "Style").fields
    places_before = [row.winfo_rooty() for row in rows.values()]
    press(rows["glow"].entry, "End")
    assert "How much light" in said(dialog)
    retype(rows["glow"].entry, "lots")
    rows["coloring"].buttons["single"].invoke()
    app.update()
    assert ("0 to 100" in said(dialog), [row.winfo_rooty() for row in rows.values()]) == (True, places_before)


def test_it_says_when_a_character_cannot_be_drawn(app):
    message = field(open_dialog(app), "text", "Scenes")
    retype(message.entry, "Hi \U0010fffd")
    settle(app, lambda: "U+10FFFD" in message.note, "the warning")
    retype(message.entry, "Hi")
    settle(app, lambda: message.tone == "Help", "the warning's end")


def test_no_control_is_cut_on_a_netbook_and_the_keyboard_reaches_every_control(app):
    dialog = open_dialog(app)
    app.geometry("1004x524")  # 1024 by 600, less a frame and a task bar.
    settle(dialog, lambda: app.winfo_height() == 524, "the new size")
    kinds = ("TButton", "TCheckbutton", "TRadiobutton", "TEntry", "TSpinbox", "TCombobox", "TScale")
    by_arrow_keys = {*dialog.tabs.buttons.values(), *field(dialog, "presets").buttons.values()}
    for title in dialog.tabs.buttons:
        assert dialog.tabs.current == title
        app.update()
        reached, widget = set(), dialog
        while (widget := widget.tk_focusNext()) not in reached:
            reached.add(widget)
        shown = [w for w in descendants(dialog) if w.winfo_class() in kinds and w.winfo_viewable()]
        assert {w for w in shown if not w.instate(["disabled"])} <= reached | by_arrow_keys
        assert [w for w in shown if w.winfo_width() < w.winfo_reqwidth() and w.winfo_manager() != "place"] == []
        assert title not in ("Home", "Library") or not dialog.pages[title].overflows
        assert dialog.side.preview.winfo_width() > 420
        press(dialog.buttons["OK"], "Control-Tab")


def test_a_small_window_scrolls_to_the_control_that_has_the_keyboard(app):
    dialog = open_dialog(app)
    app.geometry("900x420")
    last = field(dialog, "area", "Rule").entries[-1]
    settle(dialog, lambda: dialog.pages["Rule"].overflows, "the new size")
    press(last, "End")
    settle(dialog, lambda: last.winfo_rooty() + last.winfo_height() < dialog.buttons["OK"].winfo_rooty(), "a scroll")


def test_try_full_screen_runs_the_unsaved_settings_and_the_selected_pattern(app, tmp_path):
    (tmp_path / "block.rle").write_text("2o$2o!")
    dialog = open_dialog(app, f"pattern_folder = {tmp_path}")
    retype(field(dialog, "background", "Style").entry, "#000080")
    browser(dialog, "Patterns").pictures.select(0)
    wait_for_scene(dialog, "block")
    dialog.side.try_button.invoke()
    settle(dialog, lambda: navy_share(app.display.grab()) > 0.5, "a navy screen")
    commands = [child.cmdline() for child in psutil.Process().children()]
    [command] = [words for words in commands if "--pattern" in words]
    assert Path(command[-1]).read_text() == "2o$2o!"
    app.display.xdotool("click", 1)
    settle(dialog, lambda: dialog.side.try_button.instate(["!disabled"]), "the dialog's return")
    assert saved().background == "#000000"


def test_about_gives_the_version(app):
    from lifesaver import __version__

    open_dialog(app).buttons["About"].invoke()
    assert any(__version__ in str(w["text"]) for w in descendants(app) if w.winfo_class() == "TLabel")


@pytest.mark.parametrize(("call", "key", "is_saved"), [("/c", "Return", True), ("/C:1234", "Escape", False)])
def test_enter_is_ok_and_escape_is_cancel(app, programs, call, key, is_saved):
    program = programs.lifesaver(call, "--fps", 9)
    app.display.xdotool("windowfocus", "--sync", app.display.window("Lifesaver Settings"), "key", key)
    assert (program.wait(30), program.output()) == (0, "")
    assert (saved().fps == 9) == is_saved


def test_it_works_while_the_kernels_compile(app, programs, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "empty"))
    program = programs.lifesaver("settings")
    window = app.display.window("Lifesaver Settings")
    compiler = compiler_of(program)
    compiler.suspend()
    app.display.wait_for_life(app.display.box_of(window))
    compiler.kill()


def test_it_grows_on_a_dense_screen(app, programs, monkeypatch):
    need("xprop", "x11-utils")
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
