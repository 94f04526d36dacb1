"""Photos and logos: reading them, and the scene."""

import io
import os
import struct
import zlib

import numpy as np
import pytest
from PIL import ExifTags, Image

from lifesaver.cli import main
from lifesaver.errors import LifesaverError
from lifesaver.settings.schema import Settings
from lifesaver.show.director import Director
from lifesaver.show.program import Program
from lifesaver.show.scenes.pictures import reading
from lifesaver.show.scenes.pictures.picture import picture_scene
from lifesaver.show.scenes.pictures.reading import read_picture
from lifesaver.system import places
from tests.support.pictures import drawn
from tests.support.show import context_for, run_out

SIZE = (320, 180)
RED, BLUE = (255, 0, 0), (0, 0, 255)


def flag(size=(96, 64)):
    """Red on the left, and blue on the right."""
    picture = Image.new("RGB", size, BLUE)
    picture.paste(RED, (0, 0, size[0] // 2, size[1]))
    return picture


def logged():
    return places.log_file().read_text() if places.log_file().exists() else ""


@pytest.mark.parametrize("name", ["a.JPG", "a.mpo", "a.png", "a.webp", "a.avif", "a.heic", "a.tiff"])
def test_what_a_phone_held_upright_writes_is_read_upright(tmp_path, name):
    if name == "a.heic":
        import pillow_heif

        pillow_heif.register_heif_opener()
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    frames = {"save_all": True, "append_images": [Image.new("RGB", (96, 64))]} if name == "a.mpo" else {}
    flag().save(tmp_path / name, exif=exif.tobytes(), **frames)
    pixels = np.asarray(read_picture(tmp_path / name), int)
    assert pixels.shape == (96, 64, 4)
    assert abs(pixels[[10, -10], 32, :3] - [RED, BLUE]).max() < 12


@pytest.mark.parametrize("mode", ["CMYK", "L", "P", "1", "I;16"])
def test_any_kind_of_pixel_keeps_its_lightness(tmp_path, mode):
    gray = Image.new("L", (1400, 900), 100)
    picture = Image.fromarray(np.asarray(gray) * np.uint16(257)) if mode == "I;16" else gray.convert(mode)
    picture.save(path := tmp_path / ("a.jpg" if mode == "CMYK" else "a.png"))
    assert abs(np.asarray(read_picture(path))[..., :3].mean() - 100) < 3


def test_a_plain_jpeg_is_never_held_whole_and_anything_else_that_large_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(reading, "MOST_PIXELS", 1)
    monkeypatch.setattr(Image, "MAX_IMAGE_PIXELS", 10**6)
    flag((2000, 1400)).save(tmp_path / "plain.jpg")
    flag((2000, 1400)).save(tmp_path / "progressive.jpg", progressive=True)
    assert read_picture(tmp_path / "plain.jpg").size == (500, 350)
    with pytest.raises(LifesaverError, match="limit of 1 megapixels"):
        read_picture(tmp_path / "progressive.jpg")


def test_a_huge_or_broken_file_costs_only_itself(tmp_path):
    (tmp_path / "Trip").mkdir()
    flag().save(tmp_path / "Trip/good.jpg")
    flag().save(tmp_path / ".hidden.jpg")
    flag().save(png := io.BytesIO(), "PNG")
    header = b"IHDR" + struct.pack(">2I", 9000, 9000) + png.getvalue()[24:29]
    huge = png.getvalue()[:12] + header + struct.pack(">I", zlib.crc32(header)) + png.getvalue()[33:]
    for name, data in {"huge.png": huge, "cut.png": png.getvalue()[:70], "empty.jpg": b"", "notes.txt": b"Hi"}.items():
        (tmp_path / name).write_bytes(data)
    Image.new("RGBA", (9, 9)).save(tmp_path / "clear.png")
    if hasattr(os, "mkfifo"):
        os.mkfifo(tmp_path / "pipe.jpg")
    settings = Settings(scenes=("pictures",), picture_folder=str(tmp_path), scene_seconds=1, fades=False)
    director = Director(Program(settings, 1), *SIZE)
    assert {director.frame(1) and director.scene.title for _ in range(4)} == {"Trip/good.jpg"}
    assert [logged().count(name) for name in ("huge.png", "cut.png", "empty.jpg", "clear.png", "notes.txt")] == [
        1,
        1,
        1,
        1,
        0,
    ]
    assert "megapixels" in logged()


@pytest.mark.parametrize(("has_folder", "has_picture"), [(False, False), (True, False), (True, True)])
def test_pictures_take_turns_only_if_there_are_any(tmp_path, has_folder, has_picture):
    if has_picture:
        flag().save(tmp_path / "a.png")
    folder = str(tmp_path) if has_folder else ""
    settings = Settings(scenes=("soup", "pictures"), picture_folder=folder, scene_seconds=1, fades=False)
    director = Director(Program(settings, 1), *SIZE)
    assert ("a.png" in {director.frame(1) and director.scene.title for _ in range(5)}) == has_picture
    assert bool(logged()) == (has_folder and not has_picture)


def test_a_picture_forms_stands_in_its_own_colors_and_carries_them_away():
    scene = picture_scene(context_for(Settings(glow=0), SIZE), "", flag((64, 64)).convert("RGBA"))
    first = scene.universe.population
    run_out(scene, 6.5)
    standing, bounds = drawn(scene.layers(), SIZE), scene.universe.bounds
    assert first < scene.universe.population / 20 == bounds.area / 20
    assert abs(standing[90, [120, 200]] - [RED, BLUE]).max() < 4
    run_out(scene, 5)
    assert np.array_equal(drawn(scene.layers(), SIZE), standing)
    run_out(scene, 15)
    red, green, blue = np.moveaxis(drawn(scene.layers(), SIZE), 2, 0)
    beyond = ~standing.any(axis=2)
    assert (red[beyond] > blue[beyond] + 150).any()
    assert (blue[beyond] > red[beyond] + 150).any()
    assert ((red > 120) & (blue > 120) & (green < 60)).any()  # The children of both.


@pytest.mark.parametrize("paper", [(0, 0, 0, 0), "opposite"])
@pytest.mark.parametrize(("ink", "background"), [("black", "black"), ("white", "ivory"), ("white", "black")])
def test_a_logo_stands_out_from_any_background(ink, background, paper):
    logo = Image.new("RGBA", (90, 90), {"black": "white", "white": "black"}[ink] if paper == "opposite" else paper)
    logo.paste(ink, (10, 40, 80, 50))
    logo.paste(ink, (40, 10, 50, 80))
    scene = picture_scene(context_for(Settings(glow=0, background=background), SIZE), "", logo)
    run_out(scene, 7)
    picture = drawn(scene.layers(), SIZE)
    assert 0.04 < (abs(picture - picture[0, 0]).max(axis=2) > 120).mean() < 0.09


@pytest.mark.parametrize("size", [(1, 1), (7, 3), (90, 400)])
@pytest.mark.parametrize("shape", [(1, 1), (600, 1)])
def test_any_picture_fits_any_screen(size, shape):
    scene = picture_scene(context_for(Settings(scene_seconds=2), size), "", Image.new("RGBA", shape, "red"))
    assert run_out(scene) < 2.2


def test_a_picture_may_be_the_pattern(tmp_path):
    flag().save(tmp_path / "logo.png")
    options = "--size", "160x90", "--seconds", "7", "--fps", "5", "--output", str(tmp_path / "out.png")
    assert main(["render", "--pattern", str(tmp_path / "logo.png"), *options]) == 0
    with Image.open(tmp_path / "out.png") as out:
        assert out.getpixel((60, 45))[0] > 200 < out.getpixel((100, 45))[2]


def test_monitors_show_different_pictures_even_once_all_have_been_seen(tmp_path):
    for name in "abcd":
        flag().save(tmp_path / f"{name}.png")
    for _ in range(4):
        program = Program(Settings(scenes=("pictures",), picture_folder=str(tmp_path), scene_seconds=1))
        directors = [Director(program, *SIZE, screen=screen) for screen in range(2)]
        assert len({director.frame(0) and director.scene.title for director in directors}) == 2
