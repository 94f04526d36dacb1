"""How bright each part of a picture is, from its texels, for the guard against flashes."""

import math

import numpy as np

from lifesaver.jit import helper, kernel
from lifesaver.paint.arithmetic import ONE, ZERO, Colors, F, Floats, bits, channels, larger, smaller
from lifesaver.paint.forms import LIQUID_FIELD, LIQUID_SWELLING
from lifesaver.paint.layers import FULL_SIZE, SIZE_SHIFT, CellLayer
from lifesaver.paint.pixels import pixel_of

TILES = 6  # Each way.
MOST_ROWS = 1200  # Of a larger image, only some are read. Fewer would see flashes in the streams of a giant.


@helper
def linear(level: F) -> F:
    """Close to (level / 255) ** 2.2."""
    share = level * F(1 / 255)
    return F(share * share * (F(0.72) + F(0.28) * share))


@helper
def brightness_of(color: int) -> F:
    """Luminance from 0 to 1, but that a deep blue counts double, since a flash in it is just as unpleasant."""
    red, green, blue = channels(color)
    luminance = F(0.2126) * linear(red) + F(0.7152) * linear(green) + F(0.0722) * linear(blue)
    return larger(luminance, F(0.15) * linear(blue))


@kernel
def measure_tiles(
    texels: Colors, tiles: Floats, columns: int, rows: int, left: float, top: float, across: float, down: float,
    step: int, background: int, area: float, fill: float, is_liquid: bool, halo: float,
) -> None:  # fmt: skip
    """Lengths are in texels: where the first tile lies, and how large each is."""
    assert len(texels) >= columns * rows
    assert len(tiles) >= TILES * TILES
    dark = brightness_of(background)
    for tile in range(TILES * TILES):
        x, y = left + tile % TILES * across, top + tile // TILES * down
        first, end = max(math.floor(x), 0), min(math.ceil(x + across), columns)
        total = weights = 0.0
        for row in range(max(math.floor(y), 0), min(math.ceil(y + down), rows), step):
            in_row = ZERO
            for column in range(first, end):
                texel, place = int(texels[row * columns + column]), F(np.int32(column))
                size = bits(texel, SIZE_SHIFT, FULL_SIZE) * F(1 / FULL_SIZE)
                outlined = size * size * F(area)
                covered = F(LIQUID_SWELLING) * size if is_liquid else outlined + (ONE - outlined) * F(fill)
                inside = smaller(F(x + across), place + ONE) - larger(F(x), place)
                in_row += (brightness_of(texel) - dark) * (covered + F(halo)) * inside
            weight = min(y + down, row + 1) - max(y, row)
            total += weight * float(in_row)
            weights += weight
        tiles[tile] = dark + total / max(weights * across, 1e-9)


def tile_brightness(layer: CellLayer, halo: float) -> Floats:
    """For a grid of TILES by TILES over the layer's area. `halo` is the light that glow adds to a cell's own."""
    tiles = np.empty((TILES, TILES), np.float32)
    (rows, columns), place, area, shape = layer.cells.texels.shape, layer.cells.place, layer.area, layer.shape
    measure_tiles(
        layer.cells.texels, tiles, columns, rows,
        (area.left - place.left) / place.across, (area.top - place.top) / place.down,
        area.width / place.across / TILES, area.height / place.down / TILES,
        rows // MOST_ROWS | 1, pixel_of(layer.background), shape.area, shape.fill, shape.method == LIQUID_FIELD, halo,
    )  # fmt: skip
    return tiles
