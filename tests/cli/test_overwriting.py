"""Without --force, a command replaces only an earlier result of its own kind."""

import os
from pathlib import Path

import pytest
from PIL import Image, PngImagePlugin

from lifesaver.cli.arguments import parse_arguments
from lifesaver.cli.commands import evolve, render
from lifesaver.errors import LifesaverError
from lifesaver.patterns.formats.registry import WRITERS
from tests.support.life import read_pattern

GLIDER = "bo$2bo$3o!\n"
RENDER = "render --size 64x36 --seconds 0.2 --seed 1 --pattern glider.rle --output"


@pytest.fixture(autouse=True)
def _folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("glider.rle").write_text(GLIDER)


def run(line):
    command = {"evolve": evolve, "render": render}[line.split()[0]]
    assert command.run(parse_arguments(line.split())) == 0


def check_kept_until_forced(line, name):
    before = Path(name).read_bytes()
    with pytest.raises(LifesaverError, match="--force"):
        run(line)
    assert Path(name).read_bytes() == before
    run(f"{line} --force")
    assert Path(name).read_bytes() != before


@pytest.mark.parametrize("name", ["glider.rle", "new/../glider.rle", "linked.rle"])
def test_evolve_keeps_its_input_under_any_name(name):
    os.link("glider.rle", "linked.rle")
    check_kept_until_forced(f"evolve glider.rle --output {name}", Path(name).name)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.rle", "Dear diary"),
        ("a.txt", "Dear diary"),
        ("a.txt", "# weights\n1 70\n2 71\n"),
        ("a.txt", "boo!"),
        ("a.txt", f"Dear Ann, try this:\nx = 3, y = 3\n{GLIDER}Yours"),
    ],
)
def test_evolve_keeps_what_is_not_plainly_a_pattern(name, text):
    Path(name).write_text(text)
    check_kept_until_forced(f"evolve glider.rle --output {name}", name)


@pytest.mark.parametrize("output", ["a.rle", "a.txt", "a.mc.gz", *(f"a --format {name}" for name in WRITERS)])
def test_evolve_replaces_its_result_and_counts_on_from_it(output, capsys):
    name = output.split()[0]
    Path(name).touch()
    for generations in 4, 100:
        run(f"evolve glider.rle --generations {generations} --output {output}")
        assert read_pattern(Path(name)).generation == generations
    run(f"evolve {name} --generations 8 --output later.rle")
    assert "Gen=108" in Path("later.rle").read_text()
    assert "generation 8 (108 in all)" in capsys.readouterr().out


@pytest.mark.parametrize("name", ["a.png", "a.gif", "a.jpg", "a.webp"])
def test_render_replaces_only_its_own_pictures(name):
    Image.new("RGB", (9, 9), "red").save(name)
    check_kept_until_forced(f"{RENDER} {name}", name)
    run(f"{RENDER} {name} --size 32x18")
    with Image.open(name) as picture:
        picture.seek(getattr(picture, "n_frames", 1) - 1)
        assert picture.convert("RGB").size == (32, 18)


def test_render_keeps_a_picture_of_its_own_that_was_edited():
    run(f"{RENDER} a.png")
    comments = PngImagePlugin.PngInfo()
    with Image.open("a.png") as picture:
        comments.add_text("Software", picture.text["Software"])
        edited = picture.rotate(5)
    edited.save("a.png", pnginfo=comments)
    check_kept_until_forced(f"{RENDER} a.png", "a.png")


def test_render_looks_at_all_numbered_frames_before_it_draws_one():
    Path("stills").mkdir()
    for name in "0002.png", "0003.png":
        Image.new("RGB", (9, 9), "red").save(f"stills/{name}")
    with pytest.raises(LifesaverError, match=r"0002\.png"):
        run(f"{RENDER} stills --every 0.1")
    assert not Path("stills/0001.png").exists()
    check_kept_until_forced(f"{RENDER} stills --every 0.1", "stills/0002.png")
    run(f"{RENDER} stills --every 0.1")
