"""Life in an icon, through its real widgets."""

import numpy as np
import pytest

from tests.support.tk import answer, press, prompt, settle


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
