"""A cell's light at any moment, from its record. gpu/shaders/shading.glsl says the same.

A cell is a flame while it lives. It takes `ease` to light or go out, and leaves an ember that cools for `trail`.
"""

from typing import NamedTuple

import numpy as np

from lifesaver.jit import helper
from lifesaver.paint.arithmetic import HALF, ONE, ZERO, Colors, F, bits, channels, larger, unit
from lifesaver.paint.color.colorings import OLDEST
from lifesaver.paint.layers import AGE_SHIFT, FULL_SIZE, SINCE, SIZE_SHIFT, STATE_SHIFT, CellLayer, Shading
from lifesaver.paint.pixels import pixel_of

EMBER_BRIGHTNESS = 0.36
PALE_GENERATIONS = 4.0
FRONT_GENERATIONS = 7.0
RUN = 64  # So many cells in a row are tested at once for being dark.
DEEPENING = 1.1  # Merely darkened, a light color turns gray. A dimmed cell is a deeper shade of it.


class Planes(NamedTuple):
    """A layer's records as a kernel takes them: where each plane's window begins in one array."""

    words: Colors
    timing: int
    color: int
    before: int
    stride: int
    columns: int
    rows: int
    background: int


def planes_of(layer: CellLayer) -> Planes:
    (count, rows, stride), window = layer.records.planes.shape, layer.window
    start, size = window.top * stride + window.left, rows * stride
    color, before = start + min(count - 1, 1) * size, start + (count - 1) * size
    return Planes(layer.records.planes, start, color, before, stride, *window[2:], pixel_of(layer.background))


@helper
def are_dark(planes: Planes, first: int, count: int, shading: Shading) -> bool:
    """Whether these cells are dead, and their trails gone. Most of a pattern's are, and need no shading."""
    latest = np.uint32(0)
    for i in range(planes.timing + first, planes.timing + first + count):
        latest = max(latest, np.uint32(planes.words[i] & ~(255 << AGE_SHIFT)))
    return bool(latest <= SINCE and F(latest) < shading.now - shading.ease - shading.trail)


class Lit(NamedTuple):
    red: F
    green: F
    blue: F
    size: F  # From 0 to 1.
    newness: F  # How much of its exposure is that of the front.


@helper
def lit_channel(channel: F, background: F, shading: Shading, deepening: F, paleness: F, brightness: F) -> F:
    channel -= channel * (F(255) - channel) * deepening
    channel += (F(shading.highlight) - channel) * paleness
    return F(background + (channel - background) * brightness)


@helper
def turned(before: int, color: int, shift: int, mask: int, share: F) -> F:
    old = bits(before, shift, mask)
    return F(old + (bits(color, shift, mask) - old) * share)


@helper
def lit_cell(planes: Planes, i: int, shading: Shading) -> Lit:
    timing, color, before = (
        planes.words[planes.timing + i],
        planes.words[planes.color + i],
        planes.words[planes.before + i],
    )
    since_step = F(shading.now - shading.stepped)
    phase, share = unit(since_step * F(ONE / shading.beat)), unit((since_step + ONE) * F(ONE / shading.turning))
    alive, elapsed = np.int32(timing >> STATE_SHIFT) != 0, F(shading.now + ONE - bits(timing, 0, SINCE))
    progress = unit(elapsed * F(ONE / shading.ease))
    dark = ONE - progress if alive else progress
    flame = ONE - dark * dark  # So births and deaths together shed an even light, and a soup does not flicker.
    ember = HALF if alive else ONE - unit(F(elapsed - shading.ease) * F(ONE / shading.trail))
    generations = bits(timing, AGE_SHIFT, 255) + (phase if alive else ZERO)
    youth = larger(ONE - generations * F(1 / PALE_GENERATIONS), ZERO)
    newness = larger(ONE - generations * F(1 / FRONT_GENERATIONS), ZERO)
    newness *= newness * flame
    exposure = F(shading.body + (shading.front - shading.body) * newness)
    settled = unit((generations - F(3)) * F(1 / (OLDEST - 3)))
    ember_light = F(EMBER_BRIGHTNESS) * ember * (F(0.35) + F(0.65) * ember)
    brightness = F((ember_light + (ONE - ember_light) * flame) * (ONE - shading.dimming * settled) * exposure)
    pale = F(shading.paleness * youth * youth * flame * exposure)
    deepening = unit((ONE - flame) * HALF + (ONE - exposure) * F(DEEPENING)) * F(1 / 255)
    back_red, back_green, back_blue = channels(planes.background)
    embers_size = F(shading.ember_size * ember * (F(2) - ember))
    return Lit(
        lit_channel(turned(before, color, 16, 255, share), back_red, shading, deepening, pale, brightness),
        lit_channel(turned(before, color, 8, 255, share), back_green, shading, deepening, pale, brightness),
        lit_channel(turned(before, color, 0, 255, share), back_blue, shading, deepening, pale, brightness),
        (embers_size + (ONE - embers_size) * flame)
        * turned(before, color, SIZE_SHIFT, FULL_SIZE, share)
        * F(1 / FULL_SIZE),
        newness,
    )


@helper
def lit_texel(planes: Planes, i: int) -> Lit:
    """For records that are texels already."""
    texel = planes.words[planes.color + i]
    red, green, blue = channels(texel)
    return Lit(red, green, blue, bits(texel, SIZE_SHIFT, FULL_SIZE) * F(1 / FULL_SIZE), ZERO)
