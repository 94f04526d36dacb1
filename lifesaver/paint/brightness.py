"""How bright a layer is, from its records: for its exposure, and for the guard against flashes."""

import math
from typing import NamedTuple

import numpy as np

from lifesaver.jit import helper, kernel, kernels_ready
from lifesaver.paint.arithmetic import ONE, ZERO, F, Floats, channels, larger, smaller
from lifesaver.paint.color.colors import luminance
from lifesaver.paint.depth.view import widening
from lifesaver.paint.forms import LIQUID_FIELD, LIQUID_SWELLING
from lifesaver.paint.layers import CellLayer, Placement, Shading
from lifesaver.paint.pixels import as_rgb
from lifesaver.paint.shading import RUN, Planes, are_dark, lit_cell, lit_texel, planes_of

TILES = 6  # Each way.
MOST_ROWS = 200  # Of a larger image only about so many are read, by chance, since a stride would alias with a pattern.
HALO = 0.12  # The luminance that glow adds to a cell's own, for each unit of its gain.
SIDES = 0.3  # And that which its sides add, where it stands up.
STANDING_FRONT, STANDING_BODY = 0.7, 0.4  # By these shares cells are brighter as solids. A liquid has little side.
MEASURES = 4


class Cover(NamedTuple):
    """The share of its place that a cell covers is a quadratic in its size."""

    constant: F | float
    linear: F | float
    square: F | float
    halo: F | float


@helper
def linear(level: F) -> F:
    """Close to (level / 255) ** 2.2."""
    share = level * F(1 / 255)
    return F(share * share * (F(0.72) + F(0.28) * share))


@helper
def luminance_of(red: F, green: F, blue: F) -> F:
    """But that a deep blue counts double, since a flash in it is just as unpleasant."""
    return larger(
        F(0.2126) * linear(red) + F(0.7152) * linear(green) + F(0.0722) * linear(blue), F(0.15) * linear(blue)
    )


@helper
def add_run(
    sums: Floats, planes: Planes, row: int, first: int, weight: F, shading: Shading, cover: Cover, is_shaded: bool
) -> None:
    """`sums` has a row for each measure, with a value for each column."""
    back_red, back_green, back_blue = channels(planes.background)
    dark, columns = luminance_of(back_red, back_green, back_blue), planes.columns
    for column in range(first, min(first + RUN, columns)):
        i = row * planes.stride + column
        red, green, blue, size, newness = lit_texel(planes, i) if is_shaded else lit_cell(planes, i, shading)
        covered = F(cover.constant + (cover.linear + cover.square * size) * size)
        peak = larger(larger(abs(red - back_red), abs(green - back_green)), abs(blue - back_blue))
        peak *= F(weight / (shading.body + (shading.front - shading.body) * newness))
        sums[column] += (luminance_of(red, green, blue) - dark) * F(covered + cover.halo) * weight
        sums[columns + column] += peak
        sums[2 * columns + column] += peak * covered * newness
        sums[3 * columns + column] += peak * covered * (ONE - newness)


@kernel
def measure_tiles(
    tiles: Floats, sums: Floats, planes: Planes, first: Placement, shading: Shading, cover: Cover
) -> None:
    """Fill `tiles` with each measure of each tile. `first` is where the first lies and how large it is, in texels."""
    assert len(tiles) >= MEASURES * TILES * TILES
    assert len(sums) >= MEASURES * planes.columns
    red, green, blue = channels(planes.background)
    for band in range(TILES):
        top, weights = first.top + band * first.down, 1e-9
        for i in range(MEASURES * planes.columns):
            sums[i] = ZERO
        for row in range(max(math.floor(top), 0), min(math.ceil(top + first.down), planes.rows)):
            if ((row * 40503 + 12345) * (row + 77) * 2654435761 >> 13) % 1024 * TILES * first.down > 1024 * MOST_ROWS:
                continue
            weight = min(top + first.down, row + 1) - max(top, row)
            weights += weight
            for column in range(0, planes.columns, RUN):
                if planes.color == planes.timing:  # With a constant, the loop has no branch.
                    add_run(sums, planes, row, column, F(weight), shading, cover, True)
                elif not are_dark(planes, row * planes.stride + column, min(planes.columns - column, RUN), shading):
                    add_run(sums, planes, row, column, F(weight), shading, cover, False)
        for tile in range(MEASURES * TILES):
            measure, left, total = tile // TILES, first.left + tile % TILES * first.across, ZERO
            for column in range(max(math.floor(left), 0), min(math.ceil(left + first.across), planes.columns)):
                inside = smaller(F(left + first.across), F(column + 1)) - larger(F(left), F(column))
                total += sums[measure * planes.columns + column] * inside
            under = ZERO if measure else luminance_of(red, green, blue)
            tiles[(measure * TILES + band) * TILES + tile % TILES] = under + total / (weights * first.across)


def _kept_measures(layer: CellLayer) -> Floats:
    """The exposure and the guard often ask for the same."""
    if layer.measures is None:
        layer.measures = _measures(layer, 0)
    return layer.measures


def _measures(layer: CellLayer, later: float) -> Floats:
    planes, area, shape, shading = planes_of(layer), layer.area, layer.shape, layer.shading
    left, top, across, down = layer.place.from_texel(*layer.window[:2])
    first = Placement(
        (area.left - left) / across, (area.top - top) / down, area.width / across / TILES, area.height / down / TILES
    )
    if shape.method == LIQUID_FIELD:
        cover = Cover(0, LIQUID_SWELLING, 0, HALO * layer.glow)
    else:
        cover = Cover(shape.fill, 0, shape.area * (1 - shape.fill), HALO * layer.glow)
    if layer.slant:
        cover = cover._replace(halo=cover.halo + SIDES * layer.slant.view.rise)
        wider = widening(-layer.slant.view.ahead[2])
        across, down, more = first.across * wider, first.down * wider, TILES * (wider - 1) / 2
        first = Placement(first.left - more * first.across, first.top - more * first.down, across, down)
    tiles, sums = np.empty((MEASURES, TILES, TILES), np.float32), np.empty(MEASURES * planes.columns, np.float32)
    measure_tiles(
        tiles, sums, planes, first, shading._replace(now=shading.now + 1000 * later) if later else shading, cover
    )
    return tiles


def mean_light(layer: CellLayer) -> tuple[float, float, float]:
    """Means of the brightest channel at full exposure: of the texels, and of the pixels from new and other cells."""
    texels, front, body = (_kept_measures(layer)[1:].sum(axis=(1, 2)) / TILES**2).tolist()
    rise = layer.slant.view.rise * (0.3 if layer.slant.form.flows else 1) if layer.slant else 0
    return texels, front * (1 + STANDING_FRONT * rise), body * (1 + STANDING_BODY * rise)


def tile_luminance(layer: CellLayer, later: float = 0) -> Floats:
    """From 0 to 1, for a grid over the layer's area, as it will be so many seconds later."""
    if not layer.area.area:
        return np.full((TILES, TILES), luminance(layer.background), np.float32)
    if kernels_ready():
        return np.array((_measures(layer, later) if later else _kept_measures(layer))[0])
    levels = luminance(as_rgb(layer.records.planes[0]).astype(float))
    for _ in range(2):
        starts = np.arange(TILES) * len(levels) // TILES
        levels = np.add.reduceat(levels, starts).T / np.maximum(np.diff(starts, append=len(levels)), 1)
    return levels.astype(np.float32)
