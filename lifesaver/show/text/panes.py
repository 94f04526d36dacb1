"""Keeping words and pictures on one monitor, where a show spans several."""

from lifesaver.engine.cells import Box
from lifesaver.rules.region import Region
from lifesaver.show.context import SceneContext


def some_pane(context: SceneContext) -> Box:
    panes = context.panes
    return panes[context.random.integers(len(panes))] if len(panes) > 1 else panes[0]


def cells_within(context: SceneContext, pane: Box, region: Region, zoom: float) -> Box:
    """The columns and rows, as drawn, that are seen in the pane when the region is centered at that zoom."""
    area = context.area
    if pane == area:
        return region.drawn_box
    across = zoom * region.lattice.pitch
    left = round(region.width / 2 + (pane.left - area.left - area.width / 2) / across)
    top = round(region.height / 2 + (pane.top - area.top - area.height / 2) / zoom)
    return (
        Box(left, top, int(pane.width / across), int(pane.height / zoom)).overlap(region.drawn_box) or region.drawn_box
    )
