from dataclasses import replace

import numpy as np
import pytest

from lifesaver.engine.cells import Box
from lifesaver.engine.rule import Grid
from lifesaver.paint import forms
from lifesaver.paint.layout import Layout, Tile, shown_neighbors
from lifesaver.paint.look import Look
from lifesaver.paint.painter import Painter
from lifesaver.paint.pixels import as_rgb, new_pixels
from tests.support.life import picture
from tests.test_engine import soup

LOOK = Look("solid", "single", (255, 128, 0), (0, 0, 0), "aurora", trails=1, fades=True)


def strip(look, *boards, terrain=0):
    """A painter of single pixels that has seen these boards."""
    rows, columns = picture(boards[0]).shape
    painter = Painter(Layout(Tile(1), columns, rows), look, Grid.SQUARE, np.array(terrain, np.uint16))
    for board in boards:
        painter.observe(picture(board))
    return painter


def colors_after(painter, seconds, speed=1):
    pixels = new_pixels(painter.layout.columns, painter.layout.rows)
    painter.advance(seconds, speed)
    painter.paint(pixels)
    return as_rgb(pixels).astype(int)


@pytest.mark.parametrize("grid", [Grid.SQUARE, Grid.HEX])
@pytest.mark.parametrize("size", [1, 2, 3, 7, 12, 50, 128])
@pytest.mark.parametrize("form", forms.FORMS)
def test_painting_only_changes_equals_painting_afresh_and_reports_them_all(grid, size, form):
    layout = Layout.filling(Box(3, 5, 151, 97), size, grid)
    look = replace(LOOK, form=form, coloring="inherited", background=(9, 9, 40))
    painter, twin = (Painter(layout, look, grid, np.uint16(999), wrap=True) for _ in range(2))
    pixels, displayed, fresh = (new_pixels(160, 110) for _ in range(3))
    for step in range(6):
        for each in painter, twin:
            each.observe(soup(step, layout.columns, layout.rows, 0.1 if step < 5 else 0.9))
            each.advance(0.1, 5)
        for box in painter.paint(pixels).tolist():
            displayed[Box(*box).slices] = pixels[Box(*box).slices]
    twin.paint(fresh)
    assert np.array_equal(displayed, fresh)
    assert len(np.unique(fresh)) > 1
    fresh[5:102, 3:154] = 0x090928
    assert (fresh == 0x090928).all()


@pytest.mark.parametrize("size", range(2, 130, 2))
def test_hexagons_cover_every_pixel_once(size):
    tile = Tile.of(size, Grid.HEX)
    covered = np.zeros(tile.extent(5, 4)[::-1], int)
    for column, row in np.ndindex(5, 4):
        top = row * tile.height + (1 - column % 2) * tile.stagger
        covered[Box(column * tile.pitch, top, tile.width, tile.height).slices] += forms.footprint(tile)
    assert (covered[tile.height : -tile.height, tile.width : -tile.width] == 1).all()
    assert covered.max() == 1


@pytest.mark.parametrize("column", [0, 1])
def test_a_hexagons_neighbors_are_the_six_that_touch_it(column):
    def center(x, y):
        return np.array([x * 3**0.5 / 2, y - x % 2 / 2])

    offsets = [center(column + dx, dy) - center(column, 0) for dx, dy in shown_neighbors(Grid.HEX, column)]
    assert np.allclose(np.linalg.norm(offsets, axis=1), 1)
    assert len(np.unique(offsets, axis=0)) == 6


def test_the_forms_differ_as_their_names_say():
    solid, outlined, rounded, circle = (forms.mask(Tile(20), form) for form in forms.FORMS)
    assert solid.sum() > rounded.sum() > circle.sum()
    assert (outlined[9, 9], outlined[1, 9], solid[9, 9]) == (0, 255, 255)


def test_births_ease_in_and_deaths_leave_a_fading_trail():
    painter = strip(LOOK, "O.", ".O")
    dying, born = np.array([colors_after(painter, 0.1)[0, :, 0] for _ in range(16)]).T
    assert 0 < born[0] < born[1] < born[-1] == 255
    assert 255 > dying[0] > dying[3] > dying[7] > dying[-1] == 0


def test_without_fades_cells_are_on_or_off():
    painter = strip(replace(LOOK, fades=False, trails=0), "O.", ".O")
    assert colors_after(painter, 0.001).tolist() == [[[0, 0, 0], [255, 128, 0]]]


def test_a_newborn_blends_its_parents_colors():
    look = replace(LOOK, coloring="inherited", fades=False)
    blended = colors_after(strip(look, "O.O", "OOO", terrain=[0, 0, 60000]), 0)[0, 1]
    halfway = colors_after(strip(look, "O", terrain=30000), 0)[0, 0]
    assert np.abs(blended - halfway).max() < 20


def test_color_by_age_changes_with_age():
    painter = strip(replace(LOOK, coloring="age"), "O")
    assert len({colors_after(painter, 1, speed=4).tobytes() for _ in range(5)}) == 5


def test_a_buffer_that_is_too_small_is_refused():
    with pytest.raises(ValueError, match="does not fit"):
        strip(LOOK, "OOO").paint(new_pixels(2, 1))
