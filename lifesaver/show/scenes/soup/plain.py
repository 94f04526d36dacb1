"""A plain soup in numpy alone, for the seconds until the kernels are compiled, and where they cannot be."""

from dataclasses import replace

from lifesaver.engine.cells import scatter
from lifesaver.paint.color import tints
from lifesaver.paint.plain_image import PlainImage
from lifesaver.rules.region import Region
from lifesaver.settings.schema import USUAL_DENSITY
from lifesaver.show.context import SceneContext
from lifesaver.show.endings import DULL_SHARE, Activity, Ending
from lifesaver.show.scene import Scene

MOST_ROWS = 180
FASTEST = 20
LONGEST_SECONDS = 90
FAR_SEEING_DENSITY = 45  # Rules that see far mostly die out from the usual one.


def plain_scene(context: SceneContext) -> Scene:
    settings, area, rule = context.settings, context.area, context.settings.life_rule
    zoom = max(context.cell_size, min(area.width, area.height) // MOST_ROWS)
    columns, rows = area.width // zoom, area.height // zoom
    # Without kernels, hexagons too are drawn in straight rows.
    region = Region.filling(rule.neighborhood, columns * rule.lattice.pitch, rows, wrap=settings.wrap)
    density = settings.density or (FAR_SEEING_DENSITY if rule.reach > 1 else USUAL_DENSITY)
    count = settings.cells or round(region.width * region.height * density / 100)
    soup = scatter(context.random, region.width, region.height, count)
    board = region.board(rule, rule.start_from(soup), plain=True)
    look = replace(context.look(), easing=False)
    image = PlainImage(region, look, tints.waves(context.random, region.rect))
    return Scene(
        context, "plain soup", board, image, view=region.view(board),
        camera=context.centered(region.rect, zoom), speed=min(settings.speed, FASTEST), longest=LONGEST_SECONDS,
        ending=Ending(board, Activity(board, DULL_SHARE * columns * rows)),
    )  # fmt: skip
