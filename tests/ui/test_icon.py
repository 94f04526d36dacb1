"""Life in an icon, through its real widgets."""

import re

import pytest

from lifesaver.rules.parsing import parse_bounded_rule
from tests.support.needs import need, need_tk
from tests.support.programs import wait_for
from tests.support.tk import answer, press, settle


@pytest.fixture
def icon(app, monkeypatch):
    from lifesaver.ui.icon import window as icon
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
    assert (icon.beeps, icon.session.running, icon.session.world.topology.wraps) == ([], True, False)
    icon.menu.invoke("Number…")
    answer(app, "77")
    settle(app, lambda: (icon.session.universe.population, icon.session.running) == (77, False), "77 cells")
    before = icon.session.cells
    for entry in "Reset", "Info", "Edit":
        icon.menu.invoke(entry)
    assert (icon.session.cells.population, icon.session.cells.same_as(before)) == (77, False)
    settle(app, icon.editor.view.winfo_viewable, "the editor")
    press(icon.editor.view, "Shift-R")
    assert icon.session.universe.population == 128
    for entry in "Reset", "Quit":
        icon.menu.invoke(entry)
        assert "Save the changes" in answer(app, button="Cancel").asked
    assert icon.session.universe.population == 128


@pytest.mark.parametrize("rule", ["B2/S34H:T20,20", "345/2/4:K32*,32", "R2,C0,M1,S5..9,B6..8,NM:S30", "B3/S2-i3:T0,0"])
def test_the_icon_shows_any_rule_on_any_board(app, icon, rule):
    icon.session.set_world(*parse_bounded_rule(rule))
    pictures = set()
    for _ in range(3):
        icon.runner.step()
        pictures.add(str(app.tk.call(icon["image"], "data")))
    assert len(pictures) == 3


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_a_menus_ticks_stand_out(monkeypatch, request, theme):
    monkeypatch.setenv("LIFESAVER_THEME", theme)
    menu = request.getfixturevalue("icon").menu
    tick, background = (sum(menu.winfo_rgb(menu[color])) / 3 / 65535 for color in ("selectcolor", "background"))
    assert abs(tick - background) > 0.6


def test_under_a_window_manager_the_icon_has_no_title_bar_and_covers_no_dialog(display, programs):
    def stack():
        """From the bottom up."""
        listed = display.run("xprop", "-root", "_NET_CLIENT_LIST_STACKING")
        return [int(window, 16) for window in re.findall(r"0x\w+", listed)]

    def choose(entry):
        display.xdotool("mousemove", "--window", icon, 9, 9, "click", 3, "key", *["Down"] * entry, "Return")

    def dismiss(title):
        dialog = display.window(title)
        wait_for(lambda: stack()[-1] == dialog, f"{title} to be on top")
        wait_for(lambda: display.xdotool("key", "Escape") or dialog not in stack(), f"{title} to close")

    need_tk()
    need("xprop", "x11-utils")
    programs.start(need("openbox", "openbox"))
    wait_for(lambda: "0x" in display.run("xprop", "-root", "_NET_SUPPORTING_WM_CHECK"), "the window manager")
    programs.lifesaver("icon", "--no-sound")
    icon = display.window("Life")
    assert "= 0, 0, 0, 0" in display.run("xprop", "-id", icon, "_NET_FRAME_EXTENTS")
    assert "ABOVE" in display.run("xprop", "-id", icon, "_NET_WM_STATE")
    choose(1)
    dismiss("About Lifesaver")
    choose(2)
    editor = display.window(".* Lifesaver Editor")
    wait_for(lambda: stack()[-1] == editor, "the editor to be on top")
    for key, title in ("ctrl+x", "Lifesaver"), ("j", "Go to generation"), ("ctrl+o", "Open a pattern"):
        display.xdotool("windowactivate", "--sync", editor, "key", key)
        dismiss(title)
    display.xdotool("windowactivate", "--sync", editor, "key", "j")
    display.window("Go to generation")
    display.xdotool("mousemove", "--window", editor, 30, 200, "click", 1)  # Behind the prompt, which keeps the keys.
    dismiss("Go to generation")
    display.xdotool("windowactivate", "--sync", editor, "key", "ctrl+w")
    wait_for(lambda: "ABOVE" in display.run("xprop", "-id", icon, "_NET_WM_STATE"), "the icon to stay on top again")
