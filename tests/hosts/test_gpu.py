"""The GPU canvas on Mesa's software driver, and the rules by which the saver survives a bad one."""

import json
import signal
import subprocess
import sys
from contextlib import nullcontext
from pathlib import Path
from unittest.mock import Mock

import numpy as np
import pytest
from PIL import Image

from lifesaver.errors import LifesaverError
from lifesaver.hosts.gpu import driver_record
from lifesaver.hosts.gpu.process import GpuProcess
from lifesaver.hosts.gpu.renderer import Renderer
from lifesaver.hosts.sdl.window_screens import gpu_screens
from lifesaver.paint.pixels import as_rgb
from lifesaver.system import places
from tests.hosts.test_frames import SOUP, View
from tests.support.needs import need, need_library
from tests.support.pictures import AREA, Soup, drawn
from tests.support.programs import lifesaver, wait_for
from tests.support.x11 import EVEN_SOUP, LEFT_MONITOR, RIGHT_MONITOR, wait_for_life

opengl = pytest.importorskip("lifesaver.hosts.gpu.opengl", reason="needs moderngl")
window_context = pytest.importorskip("lifesaver.hosts.gpu.window_context")
pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Mesa under X11")

# The saver, with its graphics driver made to misbehave.
TAMPERED = """
import os, signal, sys
from lifesaver.hosts.gpu import window_context
def once_there_is(path, fault):
    show = window_context.GlContext.show
    window_context.GlContext.show = lambda self: fault() if os.path.exists(path) else show(self)
{}
from lifesaver.cli import main
sys.exit(main())
"""
CRASHES = TAMPERED.format("once_there_is('.', lambda: os.kill(os.getpid(), signal.SIGKILL))")
LOSES_ITS_CONTEXT = TAMPERED.format("once_there_is('lose', lambda: 1 / 0)")
FLAT = "--depth", "never", "--form", "solid"  # Which Mesa draws soonest.
BEYOND_3_3 = """ARB_ES2_compatibility ARB_shader_subroutine ARB_tessellation_shader ARB_compute_shader
ARB_shader_storage_buffer_object ARB_program_interface_query KHR_debug ARB_texture_filter_anisotropic
EXT_texture_filter_anisotropic ARB_viewport_array"""
TELLS_WHO_WAITS = TAMPERED.format("""
window_context.GlContext.wait_for_display = lambda gl, waits: print(gl.drawable_size(), waits, os.environ["__GL_YIELD"])
sys.stdout.reconfigure(line_buffering=True)
""")


@pytest.fixture(autouse=True)
def mesa(monkeypatch, tmp_path):
    need_library("GL", "libgl1 libgl1-mesa-dri")
    monkeypatch.setenv("MESA_TEST", str(tmp_path))  # What is remembered of a driver goes by such variables.
    monkeypatch.setenv("MESA_SHADER_CACHE_DIR", str(places.kernel_cache().with_name("shaders")))


def uses_opengl(saver):
    return "_dri.so" in Path(f"/proc/{saver.pid}/maps").read_text() and "without the GPU" not in logged()


def logged():
    return places.log_file().read_text() if places.log_file().exists() else ""


def markers():
    return list(places.log_file().with_name("gpu-starts").glob("*"))


def test_both_canvases_draw_the_same_picture():
    command = [sys.executable, "-m", "tests.support.both_canvases"]
    frames = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
    assert len(frames) > 40
    assert {name: frame for name, frame in frames.items() if frame["mean"] > 2.5 or frame["contrast"] < 3} == {}


def test_render_draws_through_it_with_no_display_and_does_without_it(tmp_path, monkeypatch):
    monkeypatch.delenv("DISPLAY", raising=False)

    def picture(renderer):
        show = f"render --seed 4 --size 321x200 --seconds 3 --depth never --renderer {renderer} --output"
        errors = lifesaver(*show.split(), tmp_path / "a.png").stderr
        return np.array(Image.open(tmp_path / "a.png"), int), errors

    (software, _), (gpu, errors) = picture("auto"), picture("gpu")
    assert errors == ""
    assert 0 < abs(software - gpu).mean() < 1
    monkeypatch.setenv("MESA_GL_VERSION_OVERRIDE", "2.1")
    fallback, errors = picture("gpu")
    assert np.array_equal(fallback, software)
    assert "no driver for OpenGL 3.3" in errors


@pytest.mark.parametrize("monitors", ["each", "span"])
def test_it_covers_two_monitors(two_monitors, programs, monitors):
    saver = programs.lifesaver("--renderer", "gpu", "--monitors", monitors, *FLAT)
    for monitor in LEFT_MONITOR, RIGHT_MONITOR:
        two_monitors.wait_for_life(monitor)
    assert uses_opengl(saver)
    two_monitors.xdotool("key", "a")
    assert (saver.wait(20), saver.output(), markers()) == (0, "", [])


def test_a_window_follows_its_size(display, programs):
    saver = programs.lifesaver("--window", "--renderer", "gpu", *EVEN_SOUP, *FLAT)
    window = display.window("Lifesaver")
    display.xdotool("windowmove", window, 0, 0, "windowsize", window, 1000, 750)
    display.wait_for_life((880, 500, 1000, 750))
    assert uses_opengl(saver)


@pytest.fixture
def host(display, programs):
    process = programs.start(need("xev", "x11-utils"), "-geometry", "300x200+0+0", "-bw", 0, "-event", "structure")
    process.window = display.window("Event Tester")
    return process


def test_it_draws_in_a_hosts_window_and_ends_with_it(display, programs, host):
    saver = programs.lifesaver("--window-id", host.window, "--renderer", "gpu", *EVEN_SOUP)
    display.wait_for_life((0, 0, 300, 200))
    display.xdotool("windowsize", host.window, 700, 500)
    display.wait_for_life((400, 300, 700, 500))
    assert uses_opengl(saver)
    host.kill()
    assert (saver.wait(20), markers()) == (0, [])


def test_a_hosts_small_preview_takes_a_good_gpu(display, programs, host, monkeypatch):
    monkeypatch.setenv("force_gl_renderer", "A GPU")
    saver = programs.lifesaver("--window-id", host.window, *EVEN_SOUP)
    display.wait_for_life((0, 0, 300, 200))
    assert uses_opengl(saver)


def test_the_pipe_sends_the_gpus_frames_and_goes_on_without_it(programs, tmp_path):
    script = TAMPERED.format(f"""
from lifesaver.paint.gpu.canvas import GpuCanvas
rgba = GpuCanvas.rgba
GpuCanvas.rgba = lambda self: 1 / 0 if os.path.exists({str(tmp_path / "lose")!r}) else rgba(self)
""")
    flags = "--renderer", "gpu", "--background", "#0000ff", "--depth", "never", *SOUP
    view = View(programs, *flags, program=[sys.executable, "-c", script])
    view.wait_for_background((0, 0, 255))
    assert uses_opengl(view.child)
    (tmp_path / "lose").touch()
    wait_for(lambda: view.frame().any() and "the context was lost" in logged(), "the fallback")
    wait_for_life(view.frame)
    view.child.stdin.close()
    assert (view.child.wait(20), markers()) == (0, [])


@pytest.mark.parametrize("ending", [signal.SIGKILL, signal.SIGSTOP])
def test_a_drawing_child_that_crashes_or_hangs_leaves_an_objection(monkeypatch, ending):
    gpu, layers = GpuProcess("gpu"), Soup().run(8).image.layers()
    assert abs(drawn(layers) - as_rgb(gpu.picture(layers, AREA[2:]))).mean() < 2.5
    assert gpu.picture(layers, (31, 17)).shape == (17, 31)
    monkeypatch.setattr("lifesaver.hosts.gpu.process.ANSWER_SECONDS", 0.2)
    gpu._child.send_signal(ending)
    assert gpu.picture(layers, AREA[2:]) is None
    assert (gpu.works, gpu.objection) == (False, "the graphics driver crashed or hung")


def test_auto_refuses_a_software_driver_and_never_loads_it(display, programs):
    for _ in range(2):
        saver = programs.lifesaver()
        display.wait_for_life()
        assert "moderngl" not in Path(f"/proc/{saver.pid}/maps").read_text()
        saver.terminate()
        assert (saver.wait(20), saver.output(), markers()) == (0, "", [])
    assert logged().count("is a software driver") == 2


@pytest.mark.parametrize("is_only_3_3", [False, True])
def test_auto_takes_a_driver_that_draws_right(display, programs, monkeypatch, is_only_3_3):
    if is_only_3_3:
        monkeypatch.setenv("MESA_GL_VERSION_OVERRIDE", "3.3")
        monkeypatch.setenv("MESA_GLSL_VERSION_OVERRIDE", "330")
        monkeypatch.setenv("MESA_EXTENSION_OVERRIDE", " ".join(f"-GL_{name}" for name in BEYOND_3_3.split()))
    monkeypatch.setenv("force_gl_renderer", "A GPU")
    saver = programs.lifesaver(*FLAT)
    display.wait_for_life()
    assert uses_opengl(saver)
    wait_for(lambda: not markers(), "the marker to be cleared")
    assert uses_opengl(saver)


@pytest.mark.parametrize(("left_by_moderngl", "left_by_us"), [(0, 0), (3, 0), (3, 1)])
def test_only_the_errors_of_our_own_calls_count(monkeypatch, left_by_moderngl, left_by_us):
    class Driver(Mock):
        error = property(lambda _: flags.pop() if flags else "GL_NO_ERROR")

    flags = ["GL_INVALID_ENUM"] * left_by_moderngl
    monkeypatch.setattr(opengl, "GpuCanvas", lambda _: flags.extend(["GL_OUT_OF_MEMORY"] * left_by_us))
    with pytest.raises(LifesaverError, match="GL_OUT_OF_MEMORY") if left_by_us else nullcontext():
        opengl.Driver(Driver(info={"GL_RENDERER": "A GPU"})).check(strict=False)
    assert flags == []


def test_on_x11_each_monitor_waits_for_its_display_and_nvidia_is_told_to_sleep(two_monitors, programs):
    saver = programs.start(sys.executable, "-c", TELLS_WHO_WAITS, "--renderer", "gpu")
    wait_for(lambda: saver.output().count("\n") == 2, "both contexts")
    assert saver.output().splitlines() == ["(1024, 768) True USLEEP", "(800, 600) True USLEEP"]


@pytest.mark.parametrize(
    ("video", "waits"),
    [("windows", [True, True]), ("cocoa", [True, False]), ("wayland", [False, False]), ("wayland", [True])],
)
def test_which_monitors_wait_elsewhere(monkeypatch, video, waits):
    monkeypatch.setattr("pygame.display.get_driver", lambda: video)
    monkeypatch.setattr(window_context, "asking_for_opengl", nullcontext)
    monkeypatch.setattr(window_context, "GlContext", lambda window: window)
    windows = [Mock(refresh_rate=lambda: 60) for _ in waits]
    assert len(gpu_screens(lambda _: windows, Renderer("gpu"))) == len(waits)
    assert [window.wait_for_display.call_args.args[0] for window in windows] == waits


def test_auto_refuses_a_driver_that_draws_nothing(display, programs, monkeypatch):
    monkeypatch.setenv("GALLIUM_NOOP", "1")
    programs.lifesaver()
    display.wait_for_life()
    assert "NOOP drew the test frame wrongly" in logged()


@pytest.mark.parametrize(
    ("variable", "value"), [("LIBGL_DRIVERS_PATH", "/no/such"), ("MESA_GL_VERSION_OVERRIDE", "2.1")]
)
def test_without_a_usable_driver_it_says_why_and_draws(display, programs, monkeypatch, variable, value):
    monkeypatch.setenv(variable, value)
    saver = programs.lifesaver("--renderer", "gpu")
    display.wait_for_life()
    assert "drawing without the GPU" in saver.output()


def test_two_crashes_send_it_to_software_until_doctor_retries(display, programs):
    def crashing_start():
        return programs.start(sys.executable, "-c", CRASHES, "--renderer", "gpu")

    assert [crashing_start().wait(60) for _ in range(2)] == [-signal.SIGKILL] * 2
    third = crashing_start()
    display.wait_for_life()
    assert "crashed twice running" in third.output()
    assert "Canvas: software, since llvmpipe" in lifesaver("doctor").stdout
    assert crashing_start().wait(60) == -signal.SIGKILL


def test_crashes_count_only_against_the_version_that_had_them(monkeypatch):
    places.crash_markers().mkdir(parents=True)
    for process in 2**30, 2**30 + 1:
        (places.crash_markers() / f"0.1.0-{process}").touch()
    assert driver_record.CrashMarker().crashes() == []
    monkeypatch.setattr(driver_record, "__version__", "0.1.0")
    assert len(driver_record.CrashMarker().crashes()) == 2


def test_a_good_start_ends_a_run_of_crashes(display, programs):
    programs.start(sys.executable, "-c", CRASHES, "--renderer", "gpu").wait(60)
    assert len(markers()) == 1
    programs.lifesaver("--renderer", "gpu", *FLAT)
    wait_for(lambda: not markers(), "both markers to be cleared")


@pytest.mark.parametrize("embedded", [False, True])
def test_a_lost_context_falls_back_in_mid_show(display, programs, host, tmp_path, embedded):
    flags = [*FLAT, *["--window-id", host.window] * embedded]
    saver = programs.start(sys.executable, "-c", LOSES_ITS_CONTEXT, "--renderer", "gpu", *flags, cwd=tmp_path)
    display.wait_for_life((0, 0, 300, 200))
    (tmp_path / "lose").touch()
    wait_for(lambda: "the context was lost" in saver.output(), "the fallback")
    display.wait_for_life((0, 0, 300, 200))
    assert saver.poll() is None


def test_doctor_names_the_canvas_that_the_setting_gives(display):
    places.settings_file().parent.mkdir(parents=True)
    places.settings_file().write_text("renderer = gpu")
    assert "Canvas: GPU, through llvmpipe" in lifesaver("doctor").stdout


def test_a_slow_driver_sheds_effects(display, programs):
    tells = TAMPERED.format("""
from lifesaver.hosts.gpu import driver_timer
driver_timer.FRAMES_PER_QUERY = 2
draw = window_context.GlContext.draw
window_context.GlContext.draw = lambda gl, *frame: os._exit(42) if gl.canvas.shed else draw(gl, *frame)
""")
    saver = programs.start(sys.executable, "-c", tells, "--window", "--renderer", "gpu", "--form", "solid")
    assert saver.wait(100) == 42
