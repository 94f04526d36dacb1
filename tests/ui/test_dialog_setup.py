"""What the dialog does beyond its own window: setting the saver up, exporting, and the monitors."""

import sys

import psutil
import pytest
from PIL import Image

from lifesaver.desktop.standing import Standing
from lifesaver.engine.cells import Box
from lifesaver.hosts.render_mark import is_marked
from tests.support.dialog import field, open_dialog, said, saved
from tests.support.needs import need
from tests.support.tk import answer, descendants, retype, settle


def children_with(word):
    return [child for child in psutil.Process().children() if child.status() != "zombie" and word in child.cmdline()]


@pytest.mark.skipif(sys.platform != "linux", reason="Linux only")
def test_one_button_starts_the_watcher_now_and_at_login_and_undoes_that(app, home, monkeypatch):
    monkeypatch.setenv("XDG_CURRENT_DESKTOP", "KDE")
    card = open_dialog(app).pages["Home"].setup
    autostart = home / ".config/autostart/lifesaver-watch.desktop"
    settle(app, lambda: card.standing, "the standing")
    assert "is not your screensaver" in card.title["text"]
    try:
        card.button.invoke()
        settle(app, lambda: card.button["text"] == "Turn off", "the set-up")
        assert (len(children_with("watch")), autostart.exists(), card.standing.note) == (1, True, "")
        card.button.invoke()
        settle(app, lambda: card.button["text"] == "Turn on", "the undoing")
        settle(app, lambda: not children_with("watch"), "the watcher's end")
    finally:
        for child in children_with("watch"):
            child.kill()
    assert not autostart.exists()
    assert (home / ".local/share/applications/lifesaver-settings.desktop").exists()


def test_the_systems_own_wait_is_shown_and_changed_only_if_the_user_changes_it(app, monkeypatch):
    from lifesaver.desktop import this_platform

    waits = [600]
    monkeypatch.setattr(this_platform(), "standing", lambda _: Standing(True, waits[-1]))
    monkeypatch.setattr(this_platform(), "set_wait", waits.append)
    dialog = open_dialog(app)
    entry = dialog.pages["Home"].setup.entry
    settle(app, lambda: entry.get() == "10", "the system's wait")
    for minutes, expected in (None, [600]), ("soon", [600]), ("4", [600, 240]):
        if minutes:
            retype(entry, minutes)
        assert dialog.apply() == (minutes != "soon")
        assert waits == expected


def test_the_map_numbers_the_monitors_from_the_left_and_keeps_one_that_is_unplugged(app, monkeypatch):
    boxes = [Box(0, 0, 1920, 1080), Box(1920, 0, 1080, 1920), Box(-1280, 0, 1280, 1024)]
    monkeypatch.setattr("lifesaver.ui.dialog.controls.screen_fields.monitor_boxes", lambda: boxes)
    dialog = open_dialog(app, "monitors = primary")
    monitors = settle(app, lambda: field(dialog, "monitors", "Screen").monitors, "the map")
    assert [number for number, button in monitors.items() if button.instate(["selected"])] == [2]
    for number, expected in (2, (2,)), (3, (2, 3)), (1, "each"), (2, (1, 3)):
        monitors[number].invoke()
        assert dialog.draft.settings.monitors == expected
    dialog.draft.update({"monitors": (1, 4)})
    monitors[2].invoke()
    dialog.apply()
    assert saved().monitors == (1, 2, 4)


def test_a_still_has_the_screens_size_and_the_unsaved_settings(app, chosen_file, tmp_path):
    chosen_file(tmp_path / "My wall 1.0")
    dialog = open_dialog(app, "scenes = soup\ndensity = 1\nglow = 0\nfps = 2\nrenderer = software")
    retype(field(dialog, "background", "Style").entry, "navy")
    dialog.side.export_menu.invoke(0)
    settle(app, lambda: "Saved to" in said(dialog), "the picture")
    assert is_marked(tmp_path / "My wall 1.0.png")
    with Image.open(tmp_path / "My wall 1.0.png") as picture:
        assert (picture.size, max(picture.getcolors(10**6))[1]) == ((1366, 768), (0, 0, 128))


def test_a_cancelled_clip_leaves_nothing_but_the_earlier_file(app, chosen_file, tmp_path):
    need("ffmpeg", "ffmpeg")
    chosen_file(tmp_path / "clip.mp4").write_text("earlier")
    open_dialog(app, "scenes = soup\nrenderer = software").side.export_menu.invoke(1)
    answer(app, "3600")
    saving = settle(app, lambda: next((w for w in descendants(app) if hasattr(w, "progress")), None), "the bar")
    settle(app, lambda: saving.progress["value"] > 0, "progress")
    [child] = children_with("render")
    [ffmpeg] = child.children()
    saving.buttons["Cancel"].invoke()
    settle(app, lambda: not children_with("render"), "the child's end")
    assert ([path.read_text() for path in tmp_path.iterdir()], ffmpeg.is_running()) == (["earlier"], False)
