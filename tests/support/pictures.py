"""Cell images and their pixels, without a scene."""

from dataclasses import replace

import numpy as np

from lifesaver.engine.cells import Box
from lifesaver.engine.cells.sparse import SparseCells
from lifesaver.paint.camera import Camera
from lifesaver.paint.cell_image import CellImage
from lifesaver.paint.color import tints
from lifesaver.paint.color.colorings import coloring_for
from lifesaver.paint.look import Look
from lifesaver.paint.pixels import as_rgb, new_pixels
from lifesaver.paint.software.canvas import SoftwareCanvas
from lifesaver.rules.lattice import Rect
from lifesaver.rules.parsing import parse_rule

LOOK = Look("solid", "single", (255, 128, 0), (0, 0, 0), "aurora", trails=1, fades=True)
RICH_LOOK = replace(LOOK, form="rounded", coloring="inherited", glow=50)
RULES = {"square": "B3/S23", "hexagonal": "B2/S34H"}
AREA = Box(0, 0, 200, 120)


class Soup:
    """A running soup about the origin, seen through a camera."""

    def __init__(self, look=RICH_LOOK, rule="B3/S23", zoom=9.3, area=AREA, side=120, coloring=None, **options):
        rule = parse_rule(rule)
        cells = np.random.default_rng(1).random((side, side)) < 0.35
        self.universe, self.area = rule.universe(), area
        self.universe.put(SparseCells.of(cells.astype(np.uint8), -side // 2, -side // 2))
        waves = tints.waves(np.random.default_rng(1), Rect(0, 0, 60, 40))
        self.image = CellImage(rule.lattice, look, coloring or coloring_for(look, rule), waves, **options)
        self.image.observe(self.universe)
        self.aim(Camera(0.3, 0.4, zoom))

    def aim(self, camera):
        self.camera = camera
        self.image.aim(camera, self.area)

    def run(self, generations):
        for _ in range(generations):
            self.universe.advance(1)
            self.image.observe(self.universe)
            self.image.advance(0.1, 10)
        return self


def drawn(layers, size=AREA[2:], **options):
    """Indexed [y, x, channel]."""
    canvas = SoftwareCanvas(new_pixels(*size), **options)
    canvas.draw(layers)
    return as_rgb(canvas.pixels).astype(int)
