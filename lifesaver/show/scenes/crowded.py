"""The look for a scene whose cells cover much of the screen, and which therefore dims itself."""

from dataclasses import replace

from lifesaver.show.context import SceneContext

# Dimmed, yellow turns olive, orange brown and white gray. These palettes have none of those.
COOL_PALETTES = ("aurora", "ocean", "orchid")
GLOW_SHARE = 0.25
LONGEST_TRAIL = 0.4


def with_cool_palette(context: SceneContext) -> SceneContext:
    return context.with_palette_of(COOL_PALETTES)


def for_crowded_cells(context: SceneContext) -> SceneContext:
    """Less glow and shorter trails keep the gaps dark, which leaves more light for the cells."""
    settings = context.settings
    settings = replace(settings, glow=round(settings.glow * GLOW_SHARE), trails=min(settings.trails, LONGEST_TRAIL))
    return replace(with_cool_palette(context), settings=settings)
