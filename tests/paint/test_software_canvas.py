from dataclasses import replace

import numpy as np
import pytest

from lifesaver.engine.cells import Box
from lifesaver.hosts.screen import PixelScreen
from lifesaver.paint.forms import FORMS
from lifesaver.paint.layers import Overlay, blank_layer
from lifesaver.paint.pixels import as_rgb, new_pixels
from lifesaver.paint.software import canvas as software
from lifesaver.paint.software.canvas import SoftwareCanvas
from tests.support.pictures import AREA, RICH_LOOK, RULES, Soup, drawn

SIZE = (333, 201)


class Display:
    """It is sent only what a canvas says has changed."""

    def __init__(self, size=SIZE, **options):
        self.canvas, self._pixels = SoftwareCanvas(new_pixels(*size), **options), new_pixels(*size)

    def show(self, layers):
        boxes = [Box(*box) for box in self.canvas.draw(layers).tolist()]
        for box in boxes:
            self._pixels[box.slices] = self.canvas.pixels[box.slices]
        self.sent = sum(box.area for box in boxes) / self._pixels.size
        return as_rgb(self._pixels).astype(int)


class Monitor(PixelScreen):
    """It keeps each picture that is presented."""

    def __init__(self):
        self.buffer, self.pictures = new_pixels(*AREA[2:]), []

    def pixels(self):
        return self.buffer

    def present(self, changed):
        self.pictures.append(as_rgb(self.buffer).astype(int))


@pytest.mark.parametrize("lattice", RULES)
@pytest.mark.parametrize("zoom", [0.4, 1, 3.3, 12, 50.5])
@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("glow", [0, 50])
def test_drawing_only_changes_equals_drawing_afresh_and_reports_them_all(lattice, zoom, form, glow):
    look = replace(RICH_LOOK, form=form, glow=glow, background=(9, 9, 40))
    soup, display = Soup(look, RULES[lattice], zoom, Box(3, 5, 320, 190), side=10), Display()
    for _ in range(6):
        layers = soup.run(1).image.layers()
        shown = display.show(layers)
    afresh = drawn(layers, SIZE)
    assert abs(shown - afresh).max() <= (2 if glow else 0)
    assert (afresh != (9, 9, 40)).any()
    afresh[5:195, 3:323] = 9, 9, 40
    assert (afresh == (9, 9, 40)).all()


@pytest.mark.parametrize("lattice", RULES)
@pytest.mark.parametrize("zoom", [0.4, 1.7, 8.53, 23.1])
@pytest.mark.parametrize("form", FORMS)
def test_the_dither_adds_nothing_to_a_pure_color(lattice, zoom, form):
    look = replace(RICH_LOOK, form=form, coloring="single", color=(0, 255, 0))
    soup = Soup(look, RULES[lattice], zoom, Box(0, 0, 640, 480)).run(2)
    red, green, blue = drawn(soup.image.layers(), (640, 480)).max(axis=(0, 1))
    assert (red, blue) == (0, 0)
    assert green > 60


def test_a_resting_camera_sends_only_what_changed():
    soup, display = Soup(zoom=6, area=Box(0, 0, 1280, 720), side=10), Display((1280, 720))
    for _ in range(3):
        display.show(soup.run(1).image.layers())
    assert 0 < display.sent < 0.1
    display.show(soup.image.layers())
    assert display.sent == 0


@pytest.mark.parametrize("lattice", RULES)
@pytest.mark.parametrize("form", ["circle", "liquid"])
@pytest.mark.parametrize("may_halve", [False, True])
def test_changes_are_drawn_right_all_over_a_wide_picture(monkeypatch, lattice, form, may_halve):
    monkeypatch.setattr(software, "MOST_SHARP_PIXELS", 100)
    size = 1700, 200
    soup = Soup(replace(RICH_LOOK, form=form), RULES[lattice], 9, Box(0, 0, *size), side=200).run(300)
    display = Display(size, may_halve=may_halve)
    for _ in range(5):
        layers = soup.run(1).image.layers()
        shown = display.show(layers)
    assert 0 < display.sent < 1
    assert abs(shown - drawn(layers, size, may_halve=may_halve)).max() <= 2


@pytest.mark.parametrize(("factor", "is_sent"), [(0.995, False), (1.005, False), (0.8, True), (1.2, True)])
def test_a_change_in_the_glow_is_sent_only_if_it_can_be_seen(factor, is_sent):
    [layer], display = Soup().run(2).image.layers(), Display(AREA[2:])
    for gain in 1.001, 1, factor:
        display.show([replace(layer, glow=layer.glow * gain)])
    assert bool(display.sent) == is_sent


def test_overlays_come_move_and_go_without_a_trace():
    soup, display = Soup(replace(RICH_LOOK, glow=0), area=Box(0, 0, *SIZE)), Display()
    words = Overlay(np.full((30, 150), 128, np.uint8), -20, 180, (255, 255, 255))
    for overlays in [], [words], [words], [words.moved(90, -70).faded(0.5)], []:
        layers = [*soup.run(1).image.layers(), *overlays]
        assert np.array_equal(display.show(layers), drawn(layers, SIZE))
    assert drawn([blank_layer((0, 0, 0)), words], SIZE)[190, 100].tolist() == [128] * 3
    display.show([*layers, words])
    display.show([*layers, words])
    assert display.sent == 0


def test_layers_blend_by_opacity_and_a_transparent_one_hides_only_what_it_covers():
    [under], [over] = Soup().run(2).image.layers(), Soup(replace(RICH_LOOK, glow=0), zoom=20).image.layers()
    below, above = drawn([under]), drawn([over])
    assert abs(drawn([under, replace(over, opacity=0.25)]) - (0.75 * below + 0.25 * above)).max() <= 1
    expected = np.where(above.any(axis=2, keepdims=True), above, below)
    assert np.array_equal(drawn([under, replace(over, transparent=True)]), expected)


def test_a_large_screen_is_drawn_at_half_size_unless_every_pixel_counts(monkeypatch):
    monkeypatch.setattr(software, "MOST_SHARP_PIXELS", 100)
    soup, display = Soup(zoom=24), Display(AREA[2:], may_halve=True)
    for _ in range(3):
        layers = soup.run(1).image.layers()
        halved = display.show(layers)
    assert np.array_equal(halved[::2, ::2], halved[1::2, 1::2])
    assert 0 < abs(halved - drawn(layers)).mean() < 6
    aligned = Soup(zoom=24, aligned=True).image.layers()
    assert np.array_equal(drawn(aligned, may_halve=True), drawn(aligned))


def test_a_quick_zoom_is_drawn_at_half_size_and_is_sharp_again_once_it_slows(monkeypatch):
    monkeypatch.setattr(software, "MOST_SHARP_IN_A_ZOOM", 100)
    soup, display = Soup(zoom=24).run(2), Display(AREA[2:], may_halve=True)

    def is_coarse(zoom):
        soup.aim(soup.camera._replace(zoom=zoom))
        picture = display.show(soup.image.layers())
        return np.array_equal(picture[::2, ::2], picture[1::2, 1::2])

    assert [*map(is_coarse, (24, 24.1, 30, 24, 24, 18, 17.9))] == [False, False, True, True, False, True, False]


@pytest.mark.parametrize("may_halve", [False, True])
@pytest.mark.parametrize("form", FORMS)
def test_a_picture_drawn_in_bands_is_the_same_picture(monkeypatch, form, may_halve):
    def pictures():
        soup, display = Soup(replace(RICH_LOOK, form=form)), Display(AREA[2:], may_halve=may_halve)
        [fading] = Soup(zoom=20).image.layers()
        words = Overlay(np.full((30, 150), 128, np.uint8), 20, 41, (255, 255, 255))
        extras = [], [words], [words], [replace(fading, opacity=0.5), words]
        return [display.show([*soup.run(1).image.layers(), *extra]) for extra in extras]

    monkeypatch.setattr(software, "MOST_SHARP_PIXELS", 100)
    whole = pictures()
    monkeypatch.setattr(software, "MOST_PIXELS_IN_A_BAND", 15 * AREA.width)
    assert np.array_equal(pictures(), whole)


def test_a_frame_that_is_cut_off_is_not_shown_and_the_next_is_whole(monkeypatch):
    monkeypatch.setattr(software, "MOST_PIXELS_IN_A_BAND", 15 * AREA.width)
    monitor, layers = Monitor(), Soup().run(1).image.layers()
    monitor.draw(layers, lambda: False)
    monitor.draw(layers, lambda: True)
    assert np.array_equal(monitor.pictures, [drawn(layers)])


def test_pixels_that_are_replaced_in_the_middle_of_a_frame_are_left_alone(monkeypatch):
    def resize():
        monitor.buffer = new_pixels(100, 100)
        return True

    monkeypatch.setattr(software, "MOST_PIXELS_IN_A_BAND", 15 * AREA.width)
    monitor = Monitor()
    freed = monitor.buffer
    monitor.draw(Soup().run(1).image.layers(), resize)
    assert freed[:15].any()
    assert not freed[15:].any()
    assert not monitor.pictures
