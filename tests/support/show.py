"""Building scenes, running them, and looking at what they draw."""

import numpy as np

from lifesaver.paint.pixels import as_rgb, new_pixels
from lifesaver.paint.software.canvas import SoftwareCanvas
from lifesaver.settings.schema import Settings
from lifesaver.show.context import SceneContext

TICK = 0.1  # One generation at the default speed.
LIT = 60  # Of 255. Glow and trails alone are dimmer.


def context_for(settings=None, size=(640, 360), seed=0):
    return SceneContext(settings or Settings(), *size, "aurora", np.random.default_rng(seed))


def run_out(scene, longest=600, tick=TICK):
    """Until the scene is over, or for so many seconds more. It returns how long that took."""
    seconds = 0
    while not scene.over and seconds < longest:
        scene.advance(tick)
        seconds += tick
    return seconds


def still(layers, size):
    """The brightest channel of each pixel."""
    pixels = new_pixels(*size)
    SoftwareCanvas(pixels).draw(layers)
    red, green, blue = np.moveaxis(as_rgb(pixels), 2, 0)
    return np.maximum(np.maximum(red, green), blue)


def lit_tiles(brightness):
    """How many tiles of an 8×4 grid have cells."""
    return sum(tile.max() > LIT for band in np.array_split(brightness, 4) for tile in np.array_split(band, 8, axis=1))
