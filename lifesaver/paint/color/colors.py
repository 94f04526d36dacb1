"""Colors and palettes. A palette is a text: a name from PALETTES, or colors with commas between them."""

import colorsys
import re
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from lifesaver.errors import LifesaverError

Rgb = tuple[int, int, int]
Shades = NDArray[np.float64]  # Red, green and blue from 0 to 255, in the last axis.

# Each runs from its lightest end, which coloring by age gives to the young.
PALETTES = {
    "aurora": "#5dffb0 #19e0c8 #2aa8ff #7a6bff #d94fff #ff5c93",
    "ember": "#ffe07a #ffab2e #ff6a24 #f5304f #b52a8f",
    "ocean": "#9dffe6 #2de3d6 #19b3ff #2f78ff #6a5cff",
    "sunset": "#ffd166 #ff8f4d #ff5277 #d442c9 #7657ff",
    "forest": "#f4f06a #a6e83f #3fd46b #12b8a0 #2a92d6",
    "neon": "#f7ff3d #3dff9e #1fd9ff #9d5cff #ff2fc0",
    "blossom": "#ffe3b8 #ffab9e #ff70a6 #d67aff #8f9bff",
    "glacier": "#e3fbff #8ee6ff #4fb0ff #7c86ff #c08bff",
    "rainbow": "#ffe234 #4fe352 #1fd6e8 #4177ff #bd4bff #ff4470 #ff8c2b",
    "peacock": "#ffd447 #7ee06a #10cdb5 #1f8fff #8a52ff",
    "citrus": "#c4ff4d #ffe62e #ffa51f #ff6b3d #ff4d88",
    "orchid": "#7dfcf0 #6fa8ff #a56bff #f051dc #ff7a7a",
}
FEWEST_COLORS, MOST_COLORS = 2, 8
LEAST_CONTRAST = 3  # What WCAG asks of graphics.
_LIGHT_FROM = 0.3  # The luminance from which dark cells show better than bright ones.
_LUMINANCE_WEIGHTS = np.array([0.2126, 0.7152, 0.0722])
_GAMMA = 2.2


def parse_color(text: str) -> Rgb:
    """A color given as #rrggbb, as #rgb, or by its X11 name."""
    spelled = "".join(text.lower().split())
    if re.fullmatch("#?[0-9a-f]{6}|#[0-9a-f]{3}", spelled):
        code = spelled.removeprefix("#")
        red, green, blue = bytes.fromhex(code if len(code) == 6 else "".join(2 * digit for digit in code))
        return red, green, blue
    from pygame.colordict import THECOLORS

    if spelled not in THECOLORS:
        raise LifesaverError("should be a color's name or #rrggbb")
    return THECOLORS[spelled][:3]


def hex_color(color: Rgb) -> str:
    return "#" + bytes(color).hex()


def random_color(random: np.random.Generator) -> Rgb:
    red, green, blue = (round(255 * part) for part in colorsys.hsv_to_rgb(random.random(), 0.7, 1))
    return red, green, blue


@lru_cache(maxsize=64)
def palette_colors(palette: str) -> tuple[Rgb, ...]:
    codes = PALETTES[palette].split() if palette in PALETTES else palette.split(",")
    return tuple(parse_color(code) for code in codes)


def gradient(palette: str, positions: NDArray[np.float64]) -> Shades:
    """The palette's colors at positions from 0 to 1, mixed as light mixes so that no blend turns muddy."""
    stops = np.array(palette_colors(palette)) ** 2.0
    places = np.linspace(0, 1, len(stops))
    channels = [np.interp(positions, places, channel) for channel in stops.T]
    return np.asarray(np.sqrt(np.stack(channels, axis=-1)))


def luminance(shades: Shades | Rgb) -> NDArray[np.float64]:
    """From 0 for black to 1 for white."""
    return np.asarray((np.asarray(shades) / 255) ** _GAMMA @ _LUMINANCE_WEIGHTS)


@lru_cache(16)  # It is asked at every frame.
def is_light(background: Rgb) -> bool:
    return bool(luminance(background) > _LIGHT_FROM)


def visible_on(background: Rgb, shades: Shades | Rgb) -> Shades:
    """The colors, deepened as far as it takes to stand out from a light background. A dark one changes nothing."""
    colors = np.asarray(shades, np.float64)
    if not is_light(background):
        return colors
    brightest = (luminance(background) + 0.05) / LEAST_CONTRAST - 0.05
    is_faint = (luminance(colors) > brightest)[..., None]
    # Merely darkened, a pale color turns gray, so it is saturated first.
    peak = np.maximum(colors.max(axis=-1, keepdims=True), 1)
    saturated = peak * (colors / peak) ** 2
    darkening = np.minimum(brightest / np.maximum(luminance(saturated), 1e-9), 1) ** (1 / _GAMMA)
    return np.where(is_faint, saturated * darkening[..., None], colors)


def distinct_shades(palette: str, count: int, background: Rgb) -> list[Rgb]:
    """Colors for several species. Where the palette's hues are too alike, they differ in brightness as well.

    A single color is a palette too.
    """
    colors = visible_on(background, gradient(palette, np.linspace(0, 1, count)))
    gaps = np.linalg.norm(colors[:, None] - colors, axis=-1)[np.triu_indices(count, 1)]
    if count > 1 and gaps.min() < 60:
        strengths = np.linspace(1, 0.35, count)[:, None]
        colors = background + (colors - background) * strengths
    return [(red, green, blue) for red, green, blue in np.rint(colors).astype(int).tolist()]


def packed(shades: Shades | Rgb) -> NDArray[np.uint32]:
    """Colors as the painter's pixels, 0x00RRGGBB."""
    parts = np.rint(shades).astype(np.uint32)
    return np.asarray(parts[..., 0] << 16 | parts[..., 1] << 8 | parts[..., 2])
