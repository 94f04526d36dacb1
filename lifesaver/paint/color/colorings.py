"""What decides a cell's color: its parents, its age, its state, or nothing."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lifesaver.engine.cells import Box
from lifesaver.paint.arithmetic import Colors
from lifesaver.paint.color.colors import Rgb, Shades, gradient, is_light, packed, visible_on
from lifesaver.paint.layers import FULL_SIZE, HOLLOW_SHIFT, SIZE_SHIFT
from lifesaver.paint.look import Look
from lifesaver.rules.colors import Role, StateColors
from lifesaver.rules.families.life_like import CONWAY
from lifesaver.rules.rule import Rule

BY_TINT, BY_AGE, BY_STATE, BY_PARENTS = range(4)
AGE_STEPS = 8  # Entries of a table for each generation of age.
OLDEST = 256 // AGE_STEPS - 1  # Generations, after which a cell's color changes no more.
DECAY_TINTS = 64
DECAY_SPAN = 0.45  # The share of the palette that one cell passes through as it decays.
# How pale, how dim and how large.
ROLE_LOOKS = {
    Role.SPARK: (0.7, 0, 1),
    Role.ACTIVE: (0, 0, 1),
    Role.GROUND: (0, 0.25, 1),
    Role.STRUCTURE: (0, 0.62, 0.8),
    Role.MARK: (0, 0.66, 0.8),
}


@dataclass(frozen=True, eq=False)
class Coloring:
    """`table` holds 256 texels, and `key` says what picks among them. BY_STATE has a row of those for each tint.

    `far_table` is picked by tint alone, for when a texel stands for many cells.
    """

    table: Colors
    key: int
    far_table: Colors
    paleness: float = 0  # How pale the newborn are.
    dimming: float = 0  # How much light the oldest have lost.
    some_hollow: bool = False
    ground: Callable[[Box], Colors] | None = None  # For BY_PARENTS, the texels of cells that have no parents.


class Swatch(NamedTuple):
    color: Rgb
    size: float = 1
    hollow: bool = False


def _whole_cells(colors: Colors) -> Colors:
    return np.full(256, FULL_SIZE << SIZE_SHIFT, np.uint32) | colors


def _hues(look: Look, places: NDArray[np.float64]) -> Shades:
    return visible_on(look.background, gradient(look.palette, places))


def _palette(look: Look) -> Colors:
    if look.coloring == "single":
        return _whole_cells(packed(look.color))
    return _whole_cells(packed(_hues(look, np.linspace(0, 1, 256))))


def _dimming(look: Look, on_dark: float) -> float:
    """A faint cell is lost much sooner on a light background."""
    return on_dark / 3 if is_light(look.background) else on_dark


def single(look: Look) -> Coloring:
    return Coloring(_palette(look), BY_TINT, _palette(look))


def by_age(look: Look) -> Coloring:
    ages = np.linspace(0, OLDEST, 256)
    places = np.log1p(ages / 1.5) / np.log1p(OLDEST / 1.5)
    return Coloring(_whole_cells(packed(_hues(look, places))), BY_AGE, _palette(look), dimming=_dimming(look, 0.25))


def inherited(look: Look) -> Coloring:
    """The young are pale and bright, and settled cells step back so that the eye follows what moves."""
    return Coloring(_palette(look), BY_TINT, _palette(look), paleness=0.22, dimming=_dimming(look, 0.48))


COLORINGS: dict[str, Callable[[Look], Coloring]] = {"single": single, "age": by_age, "inherited": inherited}


def legend(look: Look, swatches: Sequence[Swatch]) -> Coloring:
    """A cell in state n is drawn as `swatches[n - 1]`."""
    table = np.zeros((1, 256), np.uint32)
    for state, swatch in enumerate(swatches, 1):
        size = round(swatch.size * FULL_SIZE) << SIZE_SHIFT
        table[0, state] = int(packed(swatch.color)) | size | swatch.hollow << HOLLOW_SHIFT
    return Coloring(table, BY_STATE, _palette(look), some_hollow=any(swatch.hollow for swatch in swatches))


def shaded(color: Sequence[float], toward: Sequence[float], amount: float) -> Rgb:
    red, green, blue = (round(a + (b - a) * amount) for a, b in zip(color, toward, strict=True))
    return red, green, blue


def decaying(look: Look, decay: Sequence[float]) -> Coloring:
    """Cells move along the palette as they decay, dimming and shrinking. Unless by age, they start from their tint."""
    gone = np.array(decay)
    starts = np.linspace(0, 0 if look.coloring == "age" else 1 - DECAY_SPAN, DECAY_TINTS)[:, None]
    places = starts + gone * (1 if look.coloring == "age" else DECAY_SPAN)
    hues = np.array(look.color) if look.coloring == "single" else _hues(look, places)
    deepened = hues - hues * (1 - hues / 255) * 0.6 * gone[:, None]  # Merely darkened, yellow would turn olive.
    colors = deepened + (np.array(look.background) - deepened) * (0.78 * gone**1.3)[:, None]
    sizes = np.rint((1 - 0.35 * gone) * FULL_SIZE).astype(np.uint32)
    table = np.zeros((DECAY_TINTS, 256), np.uint32)
    table[:, 1 : len(decay) + 1] = packed(colors) | sizes << SIZE_SHIFT
    return Coloring(table, BY_STATE, _palette(look))


def own_states(look: Look, colors: StateColors) -> Coloring:
    """What moves is brightest and largest, and what it moves along steps back."""
    starts = np.linspace(0, colors.drift, DECAY_TINTS if colors.drift else 1)
    background = np.array(look.background)
    table = np.zeros((len(starts), 256), np.uint32)
    for state, (role, color, _, hue, warmth) in enumerate(colors.own, 1):
        place = (state - 1) / max(len(colors.own) - 1, 1) if hue is None else hue
        if color:
            lit = visible_on(look.background, np.array(color, float))
        elif look.coloring == "single":
            lit = np.array(look.color, float)
        else:
            lit = _hues(look, starts + place * (1 - colors.drift))
        paleness, dimming, size = np.average([ROLE_LOOKS[role], ROLE_LOOKS[Role.ACTIVE]], 0, (1 - warmth, warmth))
        lit = lit + ((0 if is_light(look.background) else 255) - lit) * paleness
        lit = lit - lit * (1 - lit / 255) * 0.6 * dimming  # Merely darkened, yellow would turn olive.
        lit = lit + (background - lit) * _dimming(look, dimming)
        table[:, state] = packed(lit) | np.uint32(round(size * FULL_SIZE) << SIZE_SHIFT)
    return Coloring(table, BY_STATE, _palette(look))


def coloring_for(look: Look, rule: Rule = CONWAY) -> Coloring:
    colors = rule.colors
    if colors.own:
        return own_states(look, colors)
    return decaying(look, colors.decay) if colors.decays else COLORINGS[look.coloring](look)
