from dataclasses import replace

import numpy as np
from PIL import Image

from lifesaver.paint.color.colors import palette_colors
from lifesaver.settings.ini import format_ini
from lifesaver.settings.layers import load_preset, preset_names
from lifesaver.settings.schema import Settings
from lifesaver.system import places
from tests.support.dialog import field, open_dialog, page, said, saved
from tests.support.tk import answer, press, prompt, retype, settle


def test_each_look_is_one_click_and_leaves_the_overlay_on(app):
    dialog = open_dialog(app, "overlay = clock, text")
    looks = field(dialog, "presets")
    for name in preset_names():
        looks.buttons[name].invoke()
        expected = Settings(overlay=("clock", "text")).overlaid(load_preset(name).values)
        assert replace(dialog.draft.settings, color="random") == expected
        assert [each for each, tile in looks.buttons.items() if tile.instate(["selected"])] == [name]
        assert "does not show" not in said(dialog)


def test_pictures_show_that_they_are_loading_and_then_arrive(app, monkeypatch):
    def corner_and_colors(photo):
        pixels = {photo.get(x, y) for x in range(0, photo.width(), 3) for y in range(0, photo.height(), 3)}
        return photo.get(0, 0), max(np.ptp(pixel) for pixel in pixels)

    with monkeypatch.context() as compiling:
        compiling.setattr("lifesaver.ui.dialog.controls.thumbnails.kernels_ready", lambda: False)
        thumbnails = field(open_dialog(app, thumbnails=True), "presets").thumbnails
        photo = thumbnails.of(load_preset("default"))
        corner, color = corner_and_colors(photo)
        assert (min(corner) > 40, color) == (True, 0)
    settle(app, lambda: corner_and_colors(photo)[1] > 60, "the picture")


def test_a_look_is_saved_takes_turns_and_is_renamed_and_deleted(app):
    dialog = open_dialog(app, "background = navy\nspeed = 4\ntext = Private\n")
    looks = field(dialog, "presets")
    looks.actions["Save as…"].invoke()
    refused = answer(app, "Calm")
    assert "built-in" in refused.error["text"]
    answer(app, "Blue hour")
    assert load_preset("blue-hour").values.items() >= {"background": "navy", "speed": 4}.items()
    assert "Private" not in (places.user_presets() / "Blue hour.ini").read_text()

    looks.switch.invoke()
    looks.buttons["calm"].invoke()
    dialog.buttons["Apply"].invoke()
    assert saved().presets == ("Blue hour", "calm")
    assert "take turns" in field(dialog, "speed").note

    looks.buttons["Blue hour"].invoke()
    looks.buttons["Blue hour"].invoke()
    looks.actions["Rename…"].invoke()
    answer(app, "Dusk")
    assert (saved().presets, load_preset("dusk").values["speed"]) == (("Dusk", "calm"), 4)
    looks.actions["Delete…"].invoke()
    answer(app, button="Delete")
    assert (saved().presets, list(places.user_presets().iterdir()), "Dusk" in looks.buttons) == (("calm",), [], False)


def test_a_look_is_replaced_only_after_asking(app):
    places.user_presets().mkdir(parents=True)
    (places.user_presets() / "Mine.ini").write_text("speed = 2")
    (places.user_presets() / "notes.ini").write_text("; nothing")
    dialog = open_dialog(app)
    assert "notes.ini is not a preset" in said(dialog)
    for button, speed in ("Cancel", 2), ("Replace", 10):
        field(dialog, "presets").actions["Save as…"].invoke()
        answer(app, "mine")
        answer(app, button=button)
        assert load_preset("Mine").values["speed"] == speed


def test_the_arrow_keys_move_among_the_looks(app):
    looks = field(open_dialog(app), "presets")
    press(looks.buttons["default"], "Right")
    assert app.focus_get() is looks.buttons["cinema"]


def test_the_gradient_is_edited_with_the_picker(app):
    dialog = open_dialog(app, "palette = red, blue\ncoloring = single")
    gradient = page(dialog, "Style").gradient
    press(gradient.buttons["Add"], "space")
    picker = prompt(app)
    settle(app, lambda: app.focus_get() is picker.entry, "the keyboard")
    app.display.xdotool("type", "gold")
    settle(app, lambda: picker.entry.get() == "gold", "the typing")
    picker.buttons["OK"].invoke()
    assert (dialog.draft.settings.palette, dialog.draft.settings.coloring) == ("#ff0000, #0000ff, #ffd700", "inherited")

    gradient.stops[0].invoke()
    picker = prompt(app)
    press(picker.shades, "Down")
    assert palette_colors(dialog.draft.settings.palette)[0] == (250, 0, 0)
    picker.buttons["Cancel"].invoke()
    press(gradient.stops[0], "Shift-Right")
    press(gradient.stops[2], "Delete")
    dialog.buttons["OK"].invoke()
    assert saved().palette == "#0000ff, #ff0000"


def test_picking_the_one_color_makes_it_show(app):
    dialog = open_dialog(app)
    for button, expected in ("Cancel", Settings()), ("OK", Settings(coloring="single", color="#ffd700")):
        page(dialog, "Style").fields["color"].picker.invoke()
        picker = prompt(app)
        retype(picker.entry, "gold")
        picker.buttons[button].invoke()
        assert dialog.draft.settings == expected


def test_a_palette_is_taken_from_a_picture(app, chosen_file, tmp_path):
    picture = Image.new("RGB", (300, 200), "#101010")
    for left, color in enumerate(("#ff8000", "#0040ff", "#f0f020")):
        picture.paste(color, (100 * left, 0, 100 * left + 100, 80))
    picture.save(chosen_file(tmp_path / "sunset.png"))
    dialog = open_dialog(app)
    button = page(dialog, "Style").gradient.buttons["From a picture…"]
    button.invoke()
    settle(app, lambda: dialog.draft.settings.palette != "random", "the palette")
    assert dialog.draft.settings.palette == "#f0f020, #ff8000, #0040ff"
    chosen_file(tmp_path / "letter.png").write_text("Dear Ann")
    button.invoke()
    settle(app, lambda: "letter.png is not a picture" in said(dialog), "the refusal")


def test_in_a_tall_window_the_fields_stay_close_under_the_looks(app):
    dialog = open_dialog(app)
    app.geometry("1160x1200")
    tiles, colors = field(dialog, "presets").buttons.values(), field(dialog, "speed")

    def gap():
        return colors.winfo_rooty() - max(tile.winfo_rooty() + tile.winfo_height() for tile in tiles)

    settle(app, lambda: dialog.winfo_height() == 1200, "the new size")
    app.update()
    assert 0 <= gap() < 80


def test_an_own_palette_stays_to_go_back_to(app):
    mine = "#ff0000, gold, #0000ff"
    for leave in "swatch", "look", "reset":
        dialog = open_dialog(app, f"palette = {mine}\n")
        buttons = {
            "swatch": field(dialog, "palette", "Style").buttons["ocean"],
            "look": field(dialog, "presets").buttons["calm"],
            "reset": dialog.buttons["Reset to defaults"],
        }
        buttons[leave].invoke()
        dialog.buttons["Apply"].invoke()
        assert (saved().palette != mine, saved().own_palettes) == (True, (mine,))
        dialog.destroy()
    dialog = open_dialog(app)
    page(dialog, "Style").gradient.buttons["Reverse"].invoke()
    second = dialog.draft.settings.palette
    field(dialog, "palette", "Style").own_buttons[mine].invoke()
    dialog.buttons["Apply"].invoke()
    assert (saved().palette, saved().own_palettes) == (mine, (second, mine))
    assert field(dialog, "palette", "Style").own_buttons[mine].instate(["selected"])


def test_an_own_palette_is_kept_when_a_flag_replaces_it(app):
    open_dialog(app, "palette = red, blue\n", flags={"palette": "ocean"}).buttons["Apply"].invoke()
    assert (saved().palette, saved().own_palettes) == ("ocean", ("red, blue",))


def test_the_one_color_can_be_new_with_each_scene_and_the_background_cannot(app):
    dialog = open_dialog(app, "color = gold")
    field(dialog, "color", "Style").random.invoke()
    assert dialog.draft.settings.color == "random"
    assert not hasattr(field(dialog, "background", "Style"), "random")


def test_a_look_that_was_changed_stays_marked_as_changed(app):
    places.settings_file().parent.mkdir(parents=True)
    places.settings_file().write_text(format_ini(replace(Settings().overlaid(load_preset("calm").values), glow=9)))
    dialog = open_dialog(app)
    looks = field(dialog, "presets")

    def marks():
        return [name for name, tile in looks.buttons.items() if tile.instate(["selected"])], bool(
            looks.badge.winfo_manager()
        )

    assert marks() == (["calm"], True)
    looks.buttons["embers"].invoke()
    assert marks() == (["embers"], False)
    retype(field(dialog, "speed").entry, "77")
    assert marks() == (["embers"], True)


def test_of_the_looks_that_take_turns_the_preview_shows_the_one_that_was_clicked(app, monkeypatch):
    dialog, played = open_dialog(app, "presets = calm"), []
    monkeypatch.setattr(dialog.side.preview, "play", lambda settings, **_: played.append(settings))
    field(dialog, "presets").buttons["embers"].invoke()
    assert (played[-1].palette, played[-1].presets, dialog.draft.settings.presets) == ("ember", (), ("calm", "embers"))
