"""A palette made of a picture's most telling colors."""

import colorsys
import warnings
from pathlib import Path

import numpy as np
from PIL import Image, UnidentifiedImageError

from lifesaver.errors import LifesaverError, reason
from lifesaver.paint.color.colors import Rgb, hex_color, luminance
from lifesaver.system.files import open_user_file

MOST_TAKEN = 5
SAMPLE_SIZE = (96, 96)
CANDIDATES = 32
LEAST_DIFFERENCE = 55  # As a distance in RGB.
DIMMEST = 0.7  # A picture's shadows would not show on black, so they are brightened to this value.


def palette_of_picture(path: Path) -> str:
    """Two to five colors, from the lightest to the darkest."""
    taken: list[Rgb] = []
    for color in map(_brightened, _colors_by_weight(_opaque_pixels(path))):
        if all(np.linalg.norm(np.subtract(color, other)) >= LEAST_DIFFERENCE for other in taken):
            taken.append(color)
    if len(taken) == 1:
        red, green, blue = (part * 3 // 5 for part in taken[0])
        taken.append((red, green, blue))
    lightest_first = sorted(taken[:MOST_TAKEN], key=lambda color: -float(luminance(color)))
    return ", ".join(map(hex_color, lightest_first))


def _opaque_pixels(path: Path) -> Image.Image:
    """A sample of them, in one row."""
    try:
        with open_user_file(path) as file, warnings.catch_warnings(action="ignore"), Image.open(file) as picture:
            picture.thumbnail(SAMPLE_SIZE, Image.Resampling.NEAREST)
            pixels = np.asarray(picture.convert("RGBA")).reshape(-1, 4)
    except UnidentifiedImageError:
        raise LifesaverError(f"{path.name} is not a picture in a format such as JPEG, PNG or WebP") from None
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        raise LifesaverError(f"cannot read {path.name}: {reason(error)}") from error
    opaque = pixels[pixels[:, 3] > 127, :3]
    if not len(opaque):
        raise LifesaverError(f"{path.name} is wholly transparent")
    return Image.fromarray(opaque[None])


def _colors_by_weight(pixels: Image.Image) -> list[Rgb]:
    """A small vivid patch counts for more than a large gray one, and faint specks for nothing."""
    reduced = np.asarray(pixels.quantize(CANDIDATES, Image.Quantize.FASTOCTREE).convert("RGB")).reshape(-1, 3)
    colors, counts = np.unique(reduced, axis=0, return_counts=True)
    weights = np.sqrt(counts) * (np.ptp(colors, axis=1) + colors.max(axis=1) / 16 + 1)
    order = [index for index in np.argsort(-weights) if weights[index] >= weights.max() / 12]
    return [(red, green, blue) for red, green, blue in colors[order].tolist()]


def _brightened(color: Rgb) -> Rgb:
    hue, saturation, value = colorsys.rgb_to_hsv(*(part / 255 for part in color))
    red, green, blue = (round(255 * part) for part in colorsys.hsv_to_rgb(hue, saturation, max(value, DIMMEST)))
    return red, green, blue
