"""Run as a program, since it loads a driver. It prints how far the two canvases differ on each of many frames."""

import json
from contextlib import closing
from dataclasses import replace
from itertools import product

import numpy as np

from lifesaver.engine.cells import Box
from lifesaver.hosts.gpu.offscreen import Offscreen
from lifesaver.paint.camera import Ahead
from lifesaver.paint.color.colorings import Swatch, legend
from lifesaver.paint.forms import FORMS
from lifesaver.paint.layers import Dimmer, Overlay, blank_layer
from lifesaver.paint.pixels import as_rgb
from tests.support.pictures import AREA, RICH_LOOK, RULES, Soup, drawn


def frames():
    for form, lattice, zoom in product(FORMS, RULES, (0.4, 2.6, 9.3, 128)):
        yield (
            f"{form} {lattice} {zoom}",
            Soup(replace(RICH_LOOK, form=form), RULES[lattice], zoom).run(8).image.layers(),
        )
    cream = replace(RICH_LOOK, background=(250, 240, 220))
    yield "light background", Soup(cream).run(8).image.layers()
    yield "no glow", Soup(replace(RICH_LOOK, glow=0), zoom=12, aligned=True).run(8).image.layers()
    yield "area", Soup(area=Box(30, 20, 90, 70)).run(8).image.layers()
    rings = legend(RICH_LOOK, [Swatch((255, 0, 0), 0.6), Swatch((0, 90, 255), hollow=True)])
    yield "rings", Soup(rule="/2/3", zoom=20, coloring=rings).run(2).image.layers()
    yield "cross-fade", [*Soup().run(3).image.layers(), *Soup(cream, zoom=20).run(9).image.layers(0.4)]
    ramp = np.arange(51 * 5, dtype=np.uint8).reshape(5, 51).repeat(9, axis=0)
    yield "overlay", [*Soup().image.layers(), Overlay(ramp, -7, 90, (255, 255, 0), 0.8)]
    yield "dimmer", [*Soup(cream).run(3).image.layers(), Overlay(ramp, 9, 9, (255, 0, 0)), Dimmer(0.6)]


with closing(Offscreen(strict=False)) as context:
    differences = {}
    for name, layers in frames():
        software, gpu = drawn(layers), as_rgb(context.canvas.picture(layers, AREA[2:]))
        differences[name] = {"mean": abs(software - gpu).mean(), "contrast": software.std()}
    # A later frame of the same layers is what new layers would have shown, for cells that ease and a camera that moves.
    for form in "rounded", "liquid":
        soup = Soup(replace(RICH_LOOK, form=form, glow=0), zoom=12).run(8)
        soup.universe.advance(1)
        soup.image.observe(soup.universe)
        soup.image.aim(soup.camera, AREA, Ahead(soup.camera.moved(0.8, 0), 0.1))
        gpu = as_rgb(context.canvas.picture(soup.image.layers(), AREA[2:], later=0.05)).copy()
        soup.image.advance(0.05, 10)
        soup.aim(soup.camera.moved(0.4, 0))
        software = drawn(soup.image.layers())
        differences[f"later {form}"] = {"mean": abs(software - gpu).mean(), "contrast": software.std()}
    # The glow is made anew now and then, or that of the newborn would wait for the next generation.
    soup = Soup(RICH_LOOK, zoom=12).run(8)
    soup.universe.advance(40)
    soup.image.observe(soup.universe)
    gpu = as_rgb(context.canvas.picture(soup.image.layers(), AREA[2:], later=0.2)).copy()
    soup.image.advance(0.2, 10)
    software = drawn(soup.image.layers())
    differences["later glow"] = {"mean": abs(software - gpu).mean(), "contrast": software.std()}
    words = Overlay(np.full((60, 90), 255, np.uint8), 9, 9, (255, 255, 0), 0.2, fading=2)
    gpu = as_rgb(context.canvas.picture([blank_layer((0, 0, 0)), words], AREA[2:], later=0.25))
    software = drawn([blank_layer((0, 0, 0)), replace(words, opacity=0.7)])
    differences["later words"] = {"mean": abs(software - gpu).mean(), "contrast": software.std()}
    print(json.dumps(differences))
