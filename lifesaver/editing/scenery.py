"""A session's board as pixels: the saver's painter, over the territory and its grid lines."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from lifesaver.editing.session import Session
from lifesaver.editing.viewport import Viewport
from lifesaver.editing.worlds import World
from lifesaver.engine.cells import Box, bounding_box
from lifesaver.engine.territory import Array
from lifesaver.paint import terrain
from lifesaver.paint.legend import LegendPainter, Swatch
from lifesaver.paint.look import Look
from lifesaver.paint.pixels import Pixels, new_pixels

GRID_COLOR = (36, 38, 46)
SMALLEST_WITH_LINES = 6
LONG_AFTER = 60  # Seconds, by which every trail has gone.


class Scenery:
    def __init__(self, world: World, viewport: Viewport, look: Look, *, lines: bool = False) -> None:
        self.key = world, viewport, look, lines
        self._world, self._viewport = world, viewport
        layout, _, corner = viewport.cover()
        self._window = Box(*corner, viewport.width, viewport.height).slices
        self._pixels, self._backdrop = (new_pixels(*layout.box[2:]) for _ in range(2))
        # The palette runs across the window, so that a small pattern that fills it has all the colors.
        tints = terrain.sweep(
            np.random.default_rng(1), layout.columns, layout.rows, Box(0, 0, layout.columns, layout.rows)
        )
        self._painter = world.painter(layout, look, tints)

        form = "solid" if lines and layout.tile.height >= SMALLEST_WITH_LINES else "whole"
        ground = LegendPainter(layout, replace(look, form=form, background=GRID_COLOR), [Swatch(look.background)])
        ground.observe(viewport.window_onto(world.territory.usable))
        ground.advance(0, 1)
        ground.paint(self._backdrop)

    def frame(self, cells: Array, seconds: float = 0, speed: float = 1) -> Pixels:
        """With no `seconds` since the last, the cells are shown as they are, without trails."""
        self._painter.observe(self._world.values(self._viewport.window_onto(cells)))
        self._painter.advance(seconds or LONG_AFTER, speed, aging=bool(seconds))
        self._painter.paint(self._pixels)
        painted = self._pixels[self._window]
        return np.where(painted, painted, self._backdrop[self._window])


def film(session: Session[World], look: Look, generations: int, speed: float, largest: int) -> Iterator[Pixels]:
    """Pictures of this generation and the next ones, cropped to where they live. The session is left as it is."""
    world, start, first = session.world, session.cells.copy(), session.generation

    def run() -> Iterator[Array]:
        board = world.board(start, first)
        for _ in range(generations):
            yield world.cells_of(board)
            board.step()

    def pictures() -> Iterator[Pixels]:
        visited = np.zeros(start.shape, np.uint8)
        for cells in run():
            visited |= cells > 0
        box = (bounding_box(visited) or Box(0, 0, 1, 1)).grown(1)
        viewport = Viewport(world.territory.grid, largest, largest).fitted(box, largest=24)
        (left, top), (right, bottom) = (viewport.middle_of(c) for c in (box.grown(1)[:2], (box.right, box.bottom)))
        viewport = replace(viewport, width=max(round(right - left), 1), height=max(round(bottom - top), 1))
        scenery = Scenery(world, viewport, look)
        for cells in run():
            yield scenery.frame(cells, 1 / speed if generations > 1 else 0, speed)

    return pictures()
