"""How an ecosystem looks: species by color, stages by size and shade, and poison as rings."""

from lifesaver.ecosystem.conditions import MOST_SPECIES, Conditions
from lifesaver.ecosystem.states import POISON_SHADES
from lifesaver.paint.color.colorings import Coloring, Swatch, legend, shaded
from lifesaver.paint.color.colors import Rgb, distinct_shades, hex_color, is_light, parse_color
from lifesaver.paint.look import Look

WHITE = (255, 255, 255)
POISON, DESERT, ROCK = (170, 96, 255), (128, 92, 48), (70, 76, 92)
# For each stage: its size, how pale it is, and how far it fades into the background.
STAGE_LOOKS = ((0.45, 0.55, 0), (0.75, 0.35, 0), (0.6, 0, 0.3), (1, 0, 0), (0.9, 0, 0.62))


def ecosystem_coloring(conditions: Conditions, look: Look, *, follows_look: bool = False) -> Coloring:
    """For the states of ecosystem/states.py. Unless it `follows_look`, each species has the color in its file."""
    if follows_look:
        palette = hex_color(look.color) if look.coloring == "single" else look.palette
        colors = distinct_shades(palette, len(conditions.species), look.background)
        poison = distinct_shades(palette, 3, look.background)[1]
        desert, rock = shaded(poison, look.background, 0.6), shaded(poison, look.background, 0.75)
    else:
        colors = [parse_color(species.color) for species in conditions.species]
        poison, desert, rock = POISON, DESERT, ROCK
    swatches = [
        Swatch(_faded(_paled(color, pale, look), faded, look), size)
        for color in colors + [WHITE] * (MOST_SPECIES - len(colors))
        for size, pale, faded in STAGE_LOOKS
    ]
    poisons = [_faded(poison, 0.8 - 0.1 * shade, look) for shade in range(POISON_SHADES)]
    swatches += [Swatch(color, 0.85, hollow=True) for color in (*poisons, desert)]
    return legend(look, [*swatches, Swatch(rock)])


def _faded(color: Rgb, amount: float, look: Look) -> Rgb:
    """Toward the background. A pale color deepens on its way into the dark, or it would turn gray."""
    if not is_light(look.background):
        red, green, blue = (round(level**3 / max(*color, 1) ** 2) for level in color)
        color = shaded(color, (red, green, blue), min(2 * amount, 1))
    return shaded(color, look.background, amount)


def _paled(color: Rgb, amount: float, look: Look) -> Rgb:
    """Toward white, but less so for a dim color or on a light background, where species would be lost."""
    strength = 0.4 if is_light(look.background) else 1
    return shaded(color, (max(color),) * 3, amount * strength)
