"""Cells as a still picture, through the saver's own pipeline."""

from collections.abc import Sequence

from lifesaver.engine.cells import Box
from lifesaver.engine.universe import Readable
from lifesaver.paint.camera import Camera
from lifesaver.paint.cell_image import CellImage
from lifesaver.paint.color.colorings import Coloring
from lifesaver.paint.layers import CellLayer, Layer
from lifesaver.paint.look import Look
from lifesaver.paint.pixels import Pixels, new_pixels
from lifesaver.paint.software.canvas import SoftwareCanvas
from lifesaver.rules.lattice import Lattice


def still_layers(
    cells: Readable, lattice: Lattice, look: Look, coloring: Coloring, camera: Camera, area: Box
) -> list[CellLayer]:
    image = CellImage(lattice, look, coloring, aligned=True)
    image.observe(cells)
    image.aim(camera.aligned(area), area)
    image.settle()
    return image.layers()


def picture_of(layers: Sequence[Layer], width: int, height: int) -> Pixels:
    pixels = new_pixels(width, height)
    SoftwareCanvas(pixels).draw(layers)
    return pixels
