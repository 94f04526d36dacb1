"""What cells look like, judged by the software canvas's pixels."""

from dataclasses import replace

import numpy as np
import pytest

from lifesaver.engine.cells import Box
from lifesaver.engine.cells.sparse import SparseCells
from lifesaver.paint.camera import Camera
from lifesaver.paint.cell_image import CellImage
from lifesaver.paint.color import tints
from lifesaver.paint.color.colorings import Swatch, coloring_for, legend
from lifesaver.paint.forms import FORMS
from lifesaver.paint.software.glow import GLOW_STEPS, blur
from lifesaver.rules.lattice import HEXAGONAL, SQUARE, Rect
from lifesaver.rules.parsing import parse_rule
from tests.support.life import picture
from tests.support.pictures import AREA, LOOK, RICH_LOOK, RULES, Soup, drawn

PLAIN = replace(LOOK, fades=False, trails=0)


def cells(rows):
    return SparseCells.of(picture(rows))


class Strip:
    """An image of some boards in turn, with cell (0, 0) in the top left corner."""

    def __init__(self, look, *boards, zoom=1, field=tints.even, coloring=None, lattice=SQUARE):
        rows, columns = picture(boards[0]).shape
        self.size = columns * zoom, rows * zoom
        self.image = CellImage(lattice, look, coloring or coloring_for(look), field, aligned=True)
        self.image.observe(cells(boards[0]))
        self.image.aim(Camera(columns / 2, rows / 2, zoom), Box(0, 0, *self.size))
        for board in boards[1:]:
            self.image.observe(cells(board))

    def after(self, seconds, speed=1):
        self.image.advance(seconds, speed)
        return drawn(self.image.layers(), self.size)


def test_the_forms_differ_as_their_names_say():
    solid, outlined, rounded, circle = (
        Strip(replace(PLAIN, form=form), "O", zoom=20).after(0)[..., 0]
        for form in ("solid", "outlined", "rounded", "circle")
    )
    assert solid.sum() > rounded.sum() > circle.sum() == pytest.approx(255 * np.pi * 9**2, rel=0.02)
    assert (outlined[9, 9], outlined[1, 9], solid[9, 9]) == (0, 255, 255)


@pytest.mark.parametrize(("zoom", "side"), [(1, 1), (2, 2), (5, 5), (6, 5), (12, 11), (17, 15), (33, 30), (128, 116)])
def test_a_solid_cell_is_a_sharp_square(zoom, side):
    red = Strip(PLAIN, "... .O. ...", zoom=zoom).after(0)[..., 0]
    assert set(np.unique(red)) == {0, 255}
    assert np.count_nonzero(red) == side**2


def test_liquid_joins_neighbors_and_leaves_strangers_apart():
    row = Strip(replace(PLAIN, form="liquid"), "...... .OO.O. ......", zoom=20).after(0)[30, :, 0]
    assert row[30:50].min() > 150
    assert row[70] < 40 < 150 < row[90]


def test_births_ease_in_and_deaths_leave_a_fading_trail():
    strip = Strip(LOOK, "O.", ".O")
    dying, born = np.array([strip.after(0.1)[0, :, 0] for _ in range(16)]).T
    assert 0 < born[0] < born[1] < born[-1] == 255
    assert 255 > dying[0] > dying[3] > dying[7] > dying[-1] == 0


def test_a_trail_does_not_come_back_when_the_clock_wraps():
    strip = Strip(LOOK, "O.", ".O")
    strip.after(2)
    assert {tuple(strip.after(0.7)[0, :, 0]) for _ in range(200)} == {(0, 255)}


def test_without_fades_cells_are_on_or_off():
    assert Strip(PLAIN, "O.", ".O").after(0).tolist() == [[[0, 0, 0], [255, 128, 0]]]


def test_without_trails_a_dead_cell_is_gone_in_the_very_next_frame():
    strip = Strip(PLAIN, "O.")
    strip.image.advance(0.02, 10)
    strip.image.observe(cells(".O"))
    assert strip.after(0.02)[0, :, 0].tolist() == [0, 255]


def test_without_easing_a_birth_is_whole_at_once_and_a_death_leaves_its_trail():
    dying, born = Strip(replace(LOOK, easing=False), "O.", ".O").after(0.02)[0, :, 0]
    assert 0 < dying < 100
    assert born == 255


def test_a_newborn_blends_its_parents_colors():
    look = replace(PLAIN, coloring="inherited")
    blended = Strip(look, "O.O", "OOO", field=lambda x, y: 0.9 * (x + 0 * y > 2)).after(0)[0, 1]
    halfway = Strip(look, "O", field=lambda x, y: 0.45 + 0 * (x + y)).after(0)[0, 0]
    assert np.abs(blended - halfway).max() < 20


def test_color_by_age_changes_with_age():
    strip, colors = Strip(replace(LOOK, coloring="age"), "O"), set()
    for _ in range(5):
        colors.add(strip.after(0.1).tobytes())
        strip.image.observe(cells("O"), 3)
    assert len(colors) == 5


def test_a_legend_gives_each_state_its_color_size_and_hollow():
    swatches = [Swatch((255, 0, 0)), Swatch((0, 255, 0), size=0.5), Swatch((0, 0, 255), hollow=True)]
    strip = Strip(PLAIN, "...", zoom=20, coloring=legend(PLAIN, swatches))
    strip.image.observe(SparseCells.of(np.array([[1, 2, 3]], np.uint8)))
    pixels = strip.after(0)
    assert pixels[10, [2, 10, 22, 30, 42, 50]].argmax(axis=1).tolist() == [0, 0, 0, 1, 2, 0]
    assert not pixels[10, [22, 50]].any()


def test_a_state_that_was_never_drawn_leaves_no_ghost():
    def after_three_states(*, draws_each):
        swatches = [Swatch((255, 0, 0)), Swatch((0, 255, 0)), Swatch((0, 0, 255))]
        strip = Strip(LOOK, "O", coloring=legend(LOOK, swatches))
        strip.image.observe(SparseCells.of(np.array([[2]], np.uint8)))
        strip.after(1) if draws_each else strip.image.advance(1, 1)
        strip.image.observe(SparseCells.of(np.array([[3]], np.uint8)))
        return strip.after(0.05).tolist()

    assert after_three_states(draws_each=False) == after_three_states(draws_each=True)


def test_decay_dims_from_state_to_state():
    strip = Strip(PLAIN, "....", coloring=coloring_for(PLAIN, parse_rule("/2/5")))
    strip.image.observe(SparseCells.of(np.array([[1, 2, 3, 4]], np.uint8)))
    red = strip.after(0)[0, :, 0]
    assert 255 == red[0] > red[1] > red[2] > red[3] > 0


@pytest.mark.parametrize("lattice", [SQUARE, HEXAGONAL])
@pytest.mark.parametrize("zoom", [128, 37.7, 8, 2.5, 1, 0.3, 0.001])
@pytest.mark.parametrize("cell", [(0, 0), (-7, 4), (10**12 + 1, -(10**11))])
def test_a_cell_is_drawn_where_the_camera_says(lattice, zoom, cell):
    image = CellImage(lattice, PLAIN, coloring_for(PLAIN))
    image.observe(SparseCells.of(picture("O"), *cell))
    x, y = lattice.center(*cell)
    area, camera = Box(0, 0, 240, 200), Camera(x + 20 / zoom, y - 9 / zoom, zoom)
    image.aim(camera, area)
    red = drawn(image.layers(), area[2:])[..., 0]
    rows, columns = np.indices(red.shape) + 0.5
    middle = np.average(columns, weights=red), np.average(rows, weights=red)
    assert middle == pytest.approx(camera.pixel_of((x, y), area), abs=1.5)
    assert lattice.cell_at(camera.point_at(camera.pixel_of((x, y), area), area)) == cell


@pytest.mark.parametrize("lattice", RULES)
def test_colors_and_trails_stay_with_their_cells_when_the_camera_moves(lattice):
    still, moved = (Soup(rule=RULES[lattice], zoom=8, world=Rect(-80, -80, 160, 160)) for _ in range(2))
    home = still.camera
    for camera in home.moved(70, 0), Camera(5, -50, 40), Camera(0, 0, 1.7), home:
        moved.aim(camera)
        for soup in still, moved:
            soup.run(3)
    assert np.array_equal(drawn(moved.image.layers()), drawn(still.image.layers()))


def test_a_pan_moves_the_picture_and_its_glow_as_one():
    soup = Soup(zoom=10).run(20)
    before = drawn(soup.image.layers())
    for _ in range(20):
        soup.aim(soup.camera.moved(0.5, 0.2))
    assert abs(drawn(soup.image.layers())[:-40, :-100] - before[40:, 100:]).max() <= 3


@pytest.mark.parametrize("form", FORMS)
def test_brightness_neither_jumps_nor_shimmers_through_a_zoom(form):
    """The cells repeat every few, so that every view holds the same share of them."""
    field = SparseCells.of(np.tile(picture("OO.. OO.. .... ...."), (200, 200)), -400, -400)
    look = replace(RICH_LOOK, form=form, coloring="single")
    image, means = CellImage(SQUARE, look, coloring_for(look), smallest_texel=2), []
    image.observe(field)
    for zoom in np.geomspace(7, 0.7, 200):
        image.advance(1 / 30, 0)
        image.aim(Camera(0.3, 0.1, zoom), Box(0, 0, 400, 300))
        means.append(drawn(image.layers(), (400, 300))[..., 0].mean())
    assert abs(np.diff(np.log(means))).max() < 0.12


def test_glow_lights_a_dark_background_and_shades_a_light_one():
    def beside(background, glow):
        look = replace(PLAIN, color=(200, 40, 0), background=background, glow=glow)
        return Strip(look, "...... .OO... .OO... ......", zoom=12).after(0)[24, 40:]

    assert not beside((0, 0, 0), 0).any()
    assert beside((0, 0, 0), 100)[0, 0] > beside((0, 0, 0), 50)[0, 0] > beside((0, 0, 0), 50)[-1, 0] > 0
    assert beside((255, 255, 255), 50)[0, 2] < beside((255, 255, 255), 50)[-1, 2] < 255


def test_a_coarse_glow_is_the_same_without_the_first_half_of_its_pyramid():
    texels = np.zeros((256, 256), np.uint32)
    texels[100:130, 90:141] = 0xC08040

    def red(first):
        glow, pyramid = np.empty((32, 32), np.uint32), np.empty(256 * 256 // 3 + 1, np.int64)
        lines, weights = np.empty((2, 258), np.int64), np.array([0, 0, 0, 19, 21, 5, 19], np.int32)
        blur(texels, glow, pyramid, *lines, weights, 256, 256, first, 3, 6, 0, 1.0)
        return (glow >> 20) / GLOW_STEPS

    assert np.ptp(red(1)) > 50
    assert abs(red(1) - red(2)).max() <= 1


def test_glow_has_no_bands():
    """Without dither, a band is a long run of one value beside another such run."""
    look = replace(PLAIN, glow=50)
    red = Strip(look, " ".join(["OO" + "." * 18] * 4), zoom=40).after(0)[:, 300:, 0]
    assert 1 < red[:, :8].mean() - red[:, -8:].mean() < 20
    smooth = red.reshape(160, -1, 20).mean(axis=(0, 2))
    assert abs(np.diff(smooth[smooth < 4])).max() < 0.5
    assert len(np.unique(smooth.round(1))) > 10


@pytest.mark.parametrize("glow", [0, 50, 100])
@pytest.mark.parametrize("form", ["solid", "liquid"])
def test_a_full_screen_dims_itself_and_recovers(form, glow):
    look = replace(PLAIN, form=form, color=(255, 255, 255), glow=glow)
    image = CellImage(SQUARE, look, coloring_for(look), auto_exposure=True)
    image.observe(SparseCells.of(np.ones((200, 200), np.uint8), -100, -100))
    image.aim(Camera(0, 0, 10), AREA)
    assert 50 < drawn(image.layers()).mean() < 100
    image.observe(cells("OO OO"))
    for _ in range(150):
        image.advance(0.1, 10)
        layers = image.layers()
    assert drawn(layers).max() > 240
