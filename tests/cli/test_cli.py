import os
import sys

import numpy as np
import pytest
from PIL import Image

from lifesaver import __version__
from lifesaver.system import log, places
from tests.support.life import bgolly, cells_of, read_pattern
from tests.support.programs import LIFESAVER, evolve, lifesaver, wait_for


@pytest.fixture
def glider(tmp_path):
    (tmp_path / "glider.rle").write_text("#N Glider\n#O Richard Guy\nx = 3, y = 3\nbo$2bo$3o!")
    return tmp_path / "glider.rle"


def rendered(path, *arguments):
    done = lifesaver("render", "--output", path, "--size", "320x180", *arguments)
    assert (done.returncode, done.stderr) == (0, "")
    return Image.open(path) if path.is_file() else sorted(path.iterdir())


def test_help_and_version():
    assert "examples:" in lifesaver("--help").stdout
    assert "--cell-size" in lifesaver("render", "--help").stdout
    assert lifesaver("--version").stdout == f"lifesaver {__version__}\n"


@pytest.mark.parametrize("flag", ["/a", "-A", "/a:1234"])
def test_the_password_flag_exits_quietly(flag):
    done = lifesaver(flag, "77")
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        ("--cell-size 500", 2, "1 to 128"),
        ("--preset nope", 2, "classic"),
        ("frobnicate", 2, "--help"),
        ("render", 2, "--output"),
        ("render --output x.bmp", 1, ".png"),
        ("render --output x.png --size 99999x99999", 1, "limit"),
        ("render --output x.png --pattern missing.rle", 1, "missing.rle"),
        ("evolve glider.rle --size 2x2", 1, "does not fit"),
        ("evolve glider.rle --size 99999x99999", 1, "2^28"),
        ("evolve glider.rle --wrap", 1, "--size"),
        ("evolve glider.rle --output glider.rle/x.rle", 1, "cannot write"),
    ],
)
def test_errors_are_one_line(glider, arguments, status, words):
    done = lifesaver(*arguments.split(), cwd=glider.parent)
    assert (done.returncode, done.stderr.count("\n")) == (status, 1)
    assert words in done.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
@pytest.mark.parametrize("arguments", [[], ["/S"], ["--window"]])
def test_without_a_display_it_points_to_render(arguments):
    done = lifesaver(*arguments)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "no display" in done.stderr
    assert "lifesaver render" in done.stderr


def test_later_layers_win_and_warnings_reach_the_terminal_and_the_log():
    places.settings_file().parent.mkdir(parents=True)
    places.settings_file().write_text("cell_size = 9\ntrails = 4\nspeed = 3\nfps = fast\n")
    done = lifesaver("--no-wrap", "settings", "--show", "--preset", "classic", "--speed", "7")
    assert {"cell_size = 9", "trails = 0", "speed = 7", "fps = 60", "wrap = no"} <= set(done.stdout.splitlines())
    assert "lifesaver.ini, line 4: fps" in done.stderr
    assert "lifesaver.ini, line 4: fps" in places.log_file().read_text()


def test_the_log_is_limited_in_size():
    for _ in range(1500):
        log.log.info("x" * 1000)
    assert log.MAX_BYTES < sum(path.stat().st_size for path in places.log_file().parent.iterdir()) < 2.1 * log.MAX_BYTES


def test_evolve_goes_on_after_a_file_that_fails(glider):
    missing = glider.with_name("missing.rle")
    failed, ran = evolve(missing, glider, "--generations", 64, "--size", "8x8", "--wrap")
    assert set(failed) == {"file", "error"}
    assert ran == {
        "file": str(glider), "generation": 64, "population": 5, "rule": "B3/S23", "status": "periodic", "period": 32,
    }  # fmt: skip
    assert lifesaver("evolve", missing, glider).returncode == 1


def test_evolve_takes_its_board_from_the_rule_and_stops_when_settled(glider):
    [report] = evolve(glider, "--rule", "B3/S23:P10,10")
    assert (report["status"], report["population"]) == ("steady", 4)
    assert report["generation"] < 30


@pytest.mark.parametrize("output", ["out.rle", "out.lif", "out.rle.gz", "out.mc", "out.lif --format life106"])
def test_evolve_writes_what_golly_reads(glider, output):
    assert (
        lifesaver("evolve", glider, "--generations", 4, "--output", *output.split(), cwd=glider.parent).returncode == 0
    )
    result = read_pattern(glider.with_name(output.split()[0]))
    assert cells_of(result) == {(x + 1, y + 1) for x, y in cells_of(read_pattern(glider))}
    assert (result.name, result.author) == ("Glider", "Richard Guy")
    assert bgolly(glider.with_name(output.split()[0]), 40, "HashLife") == 5


def test_a_seed_repeats_a_render_exactly(tmp_path):
    options = "--seconds", 30, "--scene-seconds", 4, "--scenes", "soup,patterns,text"
    a, b, c = (np.asarray(rendered(tmp_path / f"{n}.png", "--seed", s, *options)) for n, s in enumerate((1, 1, 2)))
    assert a.shape == (180, 320, 3)
    assert np.array_equal(a, b)
    assert not np.array_equal(a, c)


def test_render_makes_animations_and_folders(tmp_path, glider):
    assert rendered(tmp_path / "a.gif", "--seconds", 1, "--fps", 10).n_frames == 10
    stills = rendered(tmp_path / "stills", "--seconds", 12, "--every", 4, "--pattern", glider)
    assert [path.name for path in stills] == ["0001.png", "0002.png", "0003.png"]
    assert len({path.read_bytes() for path in stills}) == 3


def test_classic_has_one_color(tmp_path):
    image = rendered(tmp_path / "a.png", "--preset", "classic", "--color", "gold", "--background", "#001030")
    assert {color for _, color in image.getcolors()} == {(255, 215, 0), (0, 16, 48)}


def test_a_long_run_shows_progress_on_a_terminal(programs, tmp_path):
    pty, termios = pytest.importorskip("pty"), pytest.importorskip("termios")
    reader, writer = pty.openpty()
    termios.tcsetwinsize(writer, (24, 80))
    programs.start(*LIFESAVER, "render", "--output", tmp_path / "a.png", "--seconds", 10**6, stderr=writer)
    os.close(writer)
    assert wait_for(lambda: b"%|" in os.read(reader, 4096), "a progress bar")
    os.close(reader)
