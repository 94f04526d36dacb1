import shutil
from dataclasses import replace

import numpy as np
import pytest

from lifesaver.ecosystem.files.collection import built_in_ecosystems
from lifesaver.paint.color.colors import PALETTES, distinct_shades, gradient, luminance, parse_color, visible_on
from lifesaver.paint.pixels import as_rgb, new_pixels
from lifesaver.paint.software.canvas import SoftwareCanvas
from lifesaver.settings.schema import SCENES, Settings
from lifesaver.show.director import Director
from lifesaver.show.program import Program

PLACES = np.linspace(0, 1, 32)


def picture(settings):
    director, pixels = Director(Program(replace(settings, captions=False), seed=1), 240, 160), new_pixels(240, 160)
    for _ in range(20):
        director.advance(0.1)
    SoftwareCanvas(pixels).draw(director.layers())
    return as_rgb(pixels).astype(int)


def test_an_own_palette_runs_through_its_colors():
    assert gradient("#ff6a88, gold, teal", np.array([0, 0.5, 1])).tolist() == [
        [255, 106, 136],
        [255, 215, 0],
        [0, 128, 128],
    ]


@pytest.mark.parametrize("background", ["white", "#fff8e7", "#c0c0c0", "skyblue"])
def test_every_palette_stands_out_from_a_light_background(background):
    paper = parse_color(background)
    for palette in *PALETTES, "white, yellow":
        inks = visible_on(paper, gradient(palette, PLACES))
        assert ((luminance(paper) + 0.05) / (luminance(inks) + 0.05)).min() > 2.99


def test_a_dark_background_changes_no_color():
    assert np.array_equal(visible_on((0, 0, 40), gradient("ember", PLACES)), gradient("ember", PLACES))


@pytest.mark.parametrize("palette", [*PALETTES, "white", "#ff0000, #ff1000"])
def test_three_species_can_be_told_apart(palette):
    first, second, third = np.array(distinct_shades(palette, 3, (0, 0, 0)))
    assert min(np.linalg.norm(pair) for pair in (first - second, second - third, first - third)) >= 60


@pytest.mark.parametrize("scene", SCENES)
def test_the_chosen_colors_hold_in_every_scene(scene):
    gray = picture(Settings(scenes=(scene,), coloring="single", color="white"))
    assert (np.ptp(gray, axis=-1).max() <= 4, gray.max() > 100) == (True, True)
    red, green, blue = np.moveaxis(picture(Settings(scenes=(scene,), palette="#00ff00, #00c0c0")), -1, 0)
    assert ((red <= green + 4).all(), (blue <= green + 4).all(), green.max() > 100) == (True, True, True)


def test_an_ecosystem_of_the_users_keeps_its_colors(tmp_path):
    folder = shutil.copytree(built_in_ecosystems()["Spirals"], tmp_path / "Mine")
    white = Settings(scenes=("ecosystem",), coloring="single", color="white")
    shown = picture(replace(white, ecosystem_folder=str(folder), skip_ecosystems=tuple(built_in_ecosystems())))
    assert np.ptp(shown, axis=-1).max() > 50
