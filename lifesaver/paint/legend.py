"""Painting cells that have kinds, such as species and stages, each with a color and a shape of its own."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from lifesaver.engine.cells import Cells
from lifesaver.engine.rule import Rule
from lifesaver.paint.colors import Rgb, gradient, packed
from lifesaver.paint.kernels import AGE_STEPS, FULL, SPRITES, TINT_STEPS, Levels
from lifesaver.paint.layout import Layout
from lifesaver.paint.look import Look, sprite_of_size
from lifesaver.paint.painter import Painter

RING = SPRITES  # The sprite after the sizes.


@dataclass(frozen=True)
class Swatch:
    color: Rgb
    sprite: int = SPRITES - 1


def shaded(color: Sequence[float], toward: Sequence[float], amount: float) -> Rgb:
    red, green, blue = (round(a + (b - a) * amount) for a, b in zip(color, toward, strict=True))
    return red, green, blue


class LegendPainter(Painter):
    """A cell of value n above 0 is painted as `legend[n - 1]`, or as the nearest of 128 if there are more."""

    def __init__(self, layout: Layout, look: Look, legend: Sequence[Swatch]) -> None:
        super().__init__(layout, look)
        self._kinds = np.zeros_like(self._alive)
        slots = np.arange(len(legend)) * min(len(legend), TINT_STEPS) // len(legend)
        self._tints = np.pad(slots * (FULL + 1) // TINT_STEPS, (1, 255 - len(legend))).astype(np.uint16)
        self._colors = np.zeros((TINT_STEPS, AGE_STEPS, 2), np.uint32)
        for slot, swatch in zip(slots, legend, strict=True):
            self._colors[slot] = packed(swatch.color) | swatch.sprite << 24

    def observe(self, cells: Cells) -> None:
        self._check(cells)
        alive = cells > 0
        changed = alive & (cells != self._kinds)
        np.copyto(self._tint, self._tints.take(cells), where=changed)
        # Just short of full is due for shading, without the dip in light that a birth has.
        np.copyto(self._light, FULL - 1, where=changed & (self._alive > 0) if self._boards_seen else alive)
        self._kinds, self._alive = cells, np.ascontiguousarray(alive).view(np.uint8)
        self._boards_seen += 1

    def advance(self, seconds: float, speed: float, *, aging: bool = False) -> None:
        super().advance(seconds, speed, aging=False)


def painter_for(
    rule: Rule, layout: Layout, look: Look, terrain: Levels, *, wrap: bool = False, pull: float = 0
) -> Painter:
    """Under a Generations rule, decay runs through the palette, dimming and shrinking as it goes."""
    if rule.states == 2:
        return Painter(layout, look, rule.grid, terrain, wrap=wrap, pull=pull)
    decay = np.arange(rule.states - 1) / (rule.states - 1)
    hues = [look.color] * len(decay) if look.coloring == "single" else gradient(look.palette, decay).tolist()
    legend = [
        Swatch(shaded(hue, look.background, 0.75 * d**0.8), sprite_of_size(1 - 0.3 * d))
        for hue, d in zip(hues, decay.tolist(), strict=True)
    ]
    return LegendPainter(layout, look, legend)
