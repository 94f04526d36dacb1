"""The installed saver, judged by its pixels, its windows and its processes."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from lifesaver import __version__
from lifesaver.settings.schema import SCHEMA
from tests.support.bundles import ROOT, missing_from
from tests.support.needs import need
from tests.support.x11 import colored
from tests.windows.machine import PATIENCE, PRIMARY, SECOND, Host, layout, wait_for

WS_CHILD, WS_POPUP, WS_EX_TOPMOST, WS_EX_TOOLWINDOW = 0x40000000, 0x80000000, 0x8, 0x80


@pytest.fixture(scope="module")
def saver(booted, untouched):
    folder = booted.drive / "Zoë's $apps & more" / "Life saver"
    # `uninstall` spares a cache that `install` did not make, so the kernels are compiled only once for this file.
    (booted.data / "Cache/kernels").mkdir(parents=True, exist_ok=True)
    booted.install(folder)
    yield folder / "Lifesaver.scr"
    booted.uninstall()
    folder.parent.rmdir()


def share_of(color, picture):
    return (picture == color).all(axis=-1).mean()


def test_the_installer_selects_it(machine, saver):
    assert machine.selected() == machine.path(saver)
    assert machine.choice()["ScreenSaveActive"] == "1"
    report = machine.run(saver.with_name("lifesaver.exe"), "doctor")  # That links every kernel.
    assert "PROBLEM" not in report
    assert "missing or damaged" not in report
    assert "Canvas: software, since llvmpipe" in report


def test_install_turns_savers_on_in_a_session_that_differs_from_the_registry(machine, saver):
    def is_active():
        """Wine answers programs with windows from the X server, which `install` cannot reach. So a new one asks."""
        question = "import ctypes as c; v = c.c_int(); c.windll.user32.SystemParametersInfoW(16, 0, c.byref(v), 0)"
        return int(machine.run(layout.PYTHON / "python.exe", "-B", "-c", f"{question}; print(v.value)"))

    machine.ask("activate_savers", False)
    try:
        assert (is_active(), machine.choice()["ScreenSaveActive"]) == (0, "1")
        assert "off for this session" in machine.run(saver.with_name("lifesaver.exe"), "doctor", status=1)
        assert "on for this session" in machine.run(saver.with_name("lifesaver.exe"), "install")
        assert is_active()
    finally:
        machine.ask("activate_savers", True)


def test_it_holds_every_module_and_data_file(saver):
    assert missing_from(saver.with_name("_internal") / "lifesaver") == []


def test_resources(machine, saver):
    found = machine.ask("resources", saver)
    assert (found["name"], found["subsystem"], found["icon_sizes"]) == ("Lifesaver", "IMAGE_SUBSYSTEM_WINDOWS_GUI", 6)
    assert found["version"]["FileVersion"] == __version__
    assert "PerMonitorV2" in found["manifest"]


def test_it_covers_every_monitor_and_ends_on_a_key(machine, saver):
    process = machine.saver_runs(machine.choice()["SCRNSAVE.EXE"], "/s")
    machine.wait_for_life(SECOND)
    windows = machine.windows("Lifesaver", 2)
    assert sorted(window["box"] for window in windows) == [[-800, 0, 0, 600], [0, 0, 1024, 768]]
    assert all(window["extended_style"] & WS_EX_TOPMOST for window in windows)
    assert all(window["extended_style"] & WS_EX_TOOLWINDOW for window in windows)
    machine.press("a")
    assert process.wait(PATIENCE) == 0
    assert machine.complaints() == []


def test_a_key_that_was_down_at_the_start_counts_only_when_pressed_anew(machine, saver):
    notepad = machine.start("notepad")  # Wine knows only of keys that went down in a window of its own.
    try:
        machine.display.xdotool("mousemove", "--window", machine.display.window(".*Notepad"), 200, 200, "click", 1)
        machine.press("b", "Notepad")
        machine.display.xdotool("keydown", "a")
        process = machine.saver_runs(saver, "/s")
        for _ in range(3):  # Long enough for repeats to begin.
            machine.wait_for_life(SECOND)
        machine.display.xdotool("keyup", "a")
        machine.wait_for_life(SECOND)
        assert process.poll() is None
        machine.press("a")
        assert process.wait(PATIENCE) == 0
    finally:
        machine.display.xdotool("keyup", "a")
        notepad.kill()


def has_loaded_mesa(process):
    return "_dri.so" in Path(f"/proc/{process.pid}/maps").read_text()


@pytest.mark.parametrize("monitors", ["each", "span"])
def test_the_gpu_canvas_covers_every_monitor(machine, saver, monitors):
    process = machine.saver_runs(saver, "/s", "--renderer", "gpu", "--monitors", monitors)
    machine.wait_for_life(SECOND)
    assert any(map(has_loaded_mesa, machine.processes()))
    assert all(window["extended_style"] & WS_EX_TOPMOST for window in machine.windows("Lifesaver", 2))
    wait_for(lambda: not any((machine.data / "Logs/gpu-starts").iterdir()), "the crash marker to be cleared")
    machine.press("a")
    assert process.wait(PATIENCE) == 0
    assert machine.log() == ""


@pytest.mark.parametrize(("opengl", "renderer"), [("missing", "auto"), ("missing", "gpu"), ("too old", "gpu")])
def test_without_opengl_it_says_why_and_draws(machine, saver, monkeypatch, opengl, renderer):
    shutil.rmtree(machine.data / "Cache/drivers", ignore_errors=True)
    if opengl == "missing":
        overrides = machine.environment["WINEDLLOVERRIDES"]
        monkeypatch.setitem(machine.environment, "WINEDLLOVERRIDES", f"{overrides};opengl32=")
    else:  # As Windows' own driver is.
        monkeypatch.setitem(machine.environment, "MESA_GL_VERSION_OVERRIDE", "2.1")
    process = machine.saver_runs(saver, "/s", "--renderer", renderer)
    machine.wait_for_life(SECOND)
    assert len(machine.windows("Lifesaver")) == 2
    assert "drawing without the GPU" in machine.log()
    assert "software driver" not in machine.log()
    machine.press("a")
    assert process.wait(PATIENCE) == 0


def test_two_crashes_send_it_to_software_until_doctor_tries_the_driver(machine, saver):
    markers = machine.data / "Logs/gpu-starts"
    markers.mkdir(parents=True, exist_ok=True)
    for process_id in 1, 2:
        (markers / f"{__version__}-{process_id}").touch()
    (machine.data / "lifesaver.ini").write_text("renderer = gpu\n")
    machine.saver_runs(saver, "/s")
    assert "crashed twice running" in machine.log()
    machine.end_processes()
    assert "Canvas: GPU, through llvmpipe" in machine.run(saver.with_name("lifesaver.exe"), "doctor")
    assert not any(markers.iterdir())


@pytest.mark.parametrize("action", ["click 1", "mousemove 300 300"])
def test_the_mouse_ends_it(machine, saver, action):
    process = machine.saver_runs(machine.ask("respell", saver, "Short"), "-S", "--monitors", "span")
    machine.wait_for_life(SECOND)
    machine.display.xdotool(*action.split())
    assert process.wait(PATIENCE) == 0


def test_another_program_in_front_ends_it(machine, saver, host):
    process = machine.saver_runs(saver, "/s")
    wait_for(lambda: any(window["is_foreground"] for window in machine.windows("Lifesaver")), "the foreground")
    host.order("f")
    assert process.wait(PATIENCE) == 0


@pytest.mark.parametrize("flag", ["/p {}", "/P:{}"])
def test_the_preview_is_a_child_that_ends_with_its_parent(machine, saver, host, flag):
    process = machine.start(saver, *flag.format(host.preview).split())
    machine.wait_for_life(Host.BOX)
    (child,) = machine.ask("windows", host.preview)
    assert child["style"] & (WS_CHILD | WS_POPUP) == WS_CHILD
    assert child["box"] == [40, 40, 192, 152]
    assert [window["title"] for window in machine.ask("windows") if window["process"] == child["process"]] == []
    host.order("s")
    wait_for(lambda: machine.ask("windows", host.preview)[0]["box"] == [40, 40, 140, 120], "the child to shrink")
    host.order("d")
    assert process.wait(PATIENCE) == 0
    assert machine.complaints() == []


def test_the_preview_ends_with_its_host(machine, saver, host):
    process = machine.start(saver, "/p", host.preview)
    machine.wait_for_life(Host.BOX)
    host.process.kill()
    assert process.wait(PATIENCE) == 0


@pytest.mark.parametrize("arguments", ["/a", "/A:1234", "/p", "/p 999999", "/p:junk", "/p -1"])
def test_nothing_to_do(machine, saver, arguments):
    assert machine.start(saver, *arguments.split()).wait(PATIENCE) == 0
    assert "Traceback" not in machine.log()


def test_errors_go_to_the_log(machine, saver):
    assert machine.start(saver, "--no-such-flag").wait(PATIENCE) == 2
    assert "--no-such-flag" in machine.log()


def test_a_damaged_install_shows_no_box(machine, saver):
    library = next(saver.parent.rglob("_multiarray_umath*"))
    hidden = library.rename(library.with_name("hidden"))
    try:
        assert machine.start(saver, "/s").wait(PATIENCE) == 1  # A box would wait for a click.
    finally:
        hidden.rename(library)
    assert "Traceback" in machine.log()


def test_the_saver_obeys_what_the_dialog_saves(machine, saver, host):
    dialog = machine.start(saver, f"/c:{host.preview}", "--background", "#123456")
    wait_for(lambda: machine.windows("Lifesaver Settings")[0]["owner"] == host.frame, "the dialog to be owned")
    assert machine.close_dialog(dialog, "Return") == 0
    assert "background = #123456" in (machine.data / "lifesaver.ini").read_text()
    machine.saver_runs(saver, "/s", "--scenes", "soup", "--glow", 0)
    wait_for(lambda: share_of((0x12, 0x34, 0x56), machine.display.grab(PRIMARY)) > 0.2, "the saved background")
    assert machine.complaints() == []


@pytest.mark.parametrize("arguments", [[], ["/C"], ["/c:999999"]])
def test_the_dialog_opens_without_an_owner(machine, saver, arguments):
    dialog = machine.start(saver, *arguments)
    assert not machine.windows("Lifesaver Settings")[0]["owner"]
    assert machine.close_dialog(dialog, "Escape") == 0
    assert not (machine.data / "lifesaver.ini").exists()


@pytest.mark.parametrize("title", ["Lifesaver Settings", "Lifesaver Editor"])
def test_start_menu_windows(machine, saver, title):
    machine.start("start", machine.menu / f"{title}.lnk")
    machine.windows(title)
    assert machine.complaints() == []


def test_the_start_menu_selects_it_again(machine, saver):
    machine.choose({"SCRNSAVE.EXE": r"C:\windows\Ribbons.scr"})
    machine.start("start", machine.menu / "Use Lifesaver as my screen saver.lnk")
    wait_for(lambda: machine.selected() == machine.path(saver), "Lifesaver to be selected")
    machine.wait_until_quiet()
    assert machine.complaints() == []


def test_the_console_program_draws_every_scene(machine, saver, tmp_path):
    font_with_hebrew = need("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf", "fonts-dejavu-core")
    shutil.copy(font_with_hebrew, machine.drive / "windows/Fonts")
    for scene in SCHEMA["scenes"].kind.options:
        picture = tmp_path / f"{scene}.png"
        options = ["--size", "320x200", "--seconds", 3, "--seed", 1, "--palette", "aurora", "--scenes", scene]
        options += ["--text", "abc אב 12"]  # Both directions take python-bidi.
        options += ["--picture-folder", ROOT / "docs/images"]
        machine.run(saver.with_name("lifesaver.exe"), "render", "--output", picture, *options)
        assert Image.open(picture).getcolors(2) is None
    assert machine.complaints() == []


@pytest.mark.parametrize("engine", ["board", "hashlife"])
def test_the_console_program_evolves_a_pattern(machine, saver, engine):
    options = ["--generations", 5206, "--engine", engine, "--json"]
    report = machine.run(saver.with_name("lifesaver.exe"), "evolve", ROOT / "config/gallery/acorn.rle", *options)
    assert json.loads(report)["population"] == 633


def test_the_icon_beeps(machine, saver, monkeypatch, tmp_path):
    sound = tmp_path / "sound"
    monkeypatch.setitem(machine.environment, "SDL_AUDIODRIVER", "disk")
    monkeypatch.setitem(machine.environment, "SDL_DISKAUDIOFILE", machine.path(sound))
    machine.start(saver.with_name("lifesaverw.exe"), "icon", "--sound")

    def is_heard():
        left, top, right, bottom = machine.windows("Life")[0]["box"]
        machine.display.xdotool("mousemove", PRIMARY[0] + (left + right) // 2, (top + bottom) // 2, "click", 1)
        return sound.exists() and np.fromfile(sound, np.int16).any()

    wait_for(is_heard, "a beep", pause=1)
    assert machine.log() == ""


def test_it_uses_the_kernels_that_the_installer_compiled(machine, saver, tmp_path):
    before = machine.files()
    machine.run(saver, "render", "--output", tmp_path / "show.png", "--size", "64x64", "--seconds", 0)
    assert machine.files() == before


def test_killing_it_while_it_compiles_leaves_nothing(machine, saver, host):
    cache = machine.data / "Cache/kernels"
    kept = cache.rename(cache.with_name("kept"))
    before = machine.files()
    try:
        machine.start(saver, "/p", host.preview)
        wait_for(lambda: any("_compile" in process.cmdline() for process in machine.processes()), "the compiler")
        wait_for(lambda: colored(machine.display.grab(Host.BOX)), "the plain soup")
        wait_for(lambda: list(cache.glob("*.bin")), "the first kernel")
        assert machine.ask("terminate", machine.ask("windows", host.preview)[0]["process"])
        machine.wait_until_quiet()
        assert all(path == cache or path.suffix == ".bin" for path in machine.files() - before)
        assert len(list(cache.iterdir())) < len(list(kept.iterdir())), "the compiler went on alone"
    finally:
        machine.end_processes()
        shutil.rmtree(cache, ignore_errors=True)
        kept.rename(cache)


def test_an_upgrade_stays_in_its_folder_and_keeps_the_settings(machine, saver):
    settings = machine.data / "lifesaver.ini"
    settings.write_text("density = 17\n")
    machine.install()
    assert machine.selected() == machine.path(saver)
    assert "density = 17" in machine.run(saver.with_name("lifesaver.exe"), "settings", "--show")


def test_uninstalling_a_damaged_install_leaves_no_dead_saver_selected(machine, saver):
    saver.with_name("lifesaver.exe").unlink()
    try:
        machine.uninstall()
        assert machine.choice()["SCRNSAVE.EXE"] is None
        assert not saver.parent.exists()
    finally:
        machine.install(saver.parent)
