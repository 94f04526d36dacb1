"""A board that is being worked on as pixels: with its trails, its grid, and cells that are not yet placed."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import reduce

import numpy as np

from lifesaver.editing import navigation
from lifesaver.editing.worlds import LifeWorld, World
from lifesaver.engine.cells import Box, Cells
from lifesaver.engine.universe import Readable, Universe
from lifesaver.paint.camera import Camera
from lifesaver.paint.cell_image import CellImage
from lifesaver.paint.color import tints
from lifesaver.paint.color.colorings import Swatch, legend
from lifesaver.paint.color.colors import Rgb
from lifesaver.paint.forms import DENSITY_SHAPE
from lifesaver.paint.layers import CellLayer
from lifesaver.paint.look import PLAIN_LOOK, Look
from lifesaver.paint.pixels import Pixels, new_pixels
from lifesaver.paint.software.canvas import SoftwareCanvas
from lifesaver.paint.stills.picture import still_layers
from lifesaver.patterns.pattern import Pattern
from lifesaver.rules.lattice import Lattice, Rect

EDITOR_LOOK = replace(PLAIN_LOOK, coloring="inherited", trails=0.4)
GRID_COLOR, FLOATING_COLOR, ERASING_COLOR = (36, 38, 46), (255, 214, 102), (70, 24, 30)
LIFTED_COLOR = (52, 54, 62)
SMALLEST_WITH_LINES = 6
LARGEST_EXPORTED_CELL = 24
LARGEST_SPECK = 2  # Pixels. From afar, so few together are drawn a pixel wider and taller.
PULL = 0.05
MOST_DIMMING = 0.12  # The saver lets settled cells step back, but here they are what one works on.

_BRIGHTENED_SHARES = np.append(0, np.linspace(160, 255, 255)).astype(np.uint8)


@dataclass(frozen=True)
class _Brightened:
    """Cells as the editor shows them from afar, where a square with a single one must not be lost in the dark."""

    cells: Readable

    def read(self, box: Box, level: int = 0) -> Cells:
        if not level:
            return self.cells.read(box)
        shares = _BRIGHTENED_SHARES[self.cells.read(box.grown(2), level)]
        lit = (shares > 0).view(np.uint8)
        rows = lit[:-2] + lit[1:-1] + lit[2:]
        is_speck = (rows[:, :-2] + rows[:, 1:-1] + rows[:, 2:] <= LARGEST_SPECK) & (lit[1:-1, 1:-1] > 0)
        beside_speck = is_speck[:-2, :-2] | is_speck[:-2, 1:-1] | is_speck[1:-1, :-2]
        return np.where(beside_speck & (lit[2:-2, 2:-2] == 0), _BRIGHTENED_SHARES[1], shares[2:-2, 2:-2])


class BoardPicture:
    """One view of one universe. The picture can pan. For any other change of the view, make a new one."""

    def __init__(
        self,
        world: World,
        look: Look,
        camera: Camera,
        area: Box,
        *,
        lines: bool | None = None,
        palette_over: Rect | None = None,
    ) -> None:
        """With `lines` given, it shows lone cells from afar and the board's edge, and if they are True its grid.

        The palette runs once across `palette_over`, or else across the picture.
        """
        self._world, self._look, self._lines = world, look, lines
        self._area, self._lattice = area, world.lattice
        self._canvas = SoftwareCanvas(new_pixels(area.width, area.height))
        sweep = tints.sweep(np.random.default_rng(1), palette_over or camera.view(area))
        coloring = world.coloring(look)
        coloring = replace(coloring, dimming=min(coloring.dimming, MOST_DIMMING))
        self._image = CellImage(world.lattice, look, coloring, sweep, pull=PULL, aligned=True)
        self.pan_to(camera)

    def pan_to(self, camera: Camera) -> None:
        """The cells keep their colors and their trails."""
        self._camera = camera.aligned(self._area)
        self._ground = [] if self._lines is None else [self._ground_layer()]

    def _ground_layer(self) -> CellLayer:
        [ground] = self._in_one_color(self._world.ground, Swatch(self._look.background), "solid", GRID_COLOR)
        has_lines = self._lines and self._camera.zoom >= SMALLEST_WITH_LINES
        return ground if has_lines else replace(ground, shape=DENSITY_SHAPE)

    def _in_one_color(
        self, cells: Readable, swatch: Swatch, form: str, background: Rgb = PLAIN_LOOK.background
    ) -> list[CellLayer]:
        look = replace(PLAIN_LOOK, form=form, color=swatch.color, background=background)
        return still_layers(cells, self._lattice, look, legend(look, [swatch] * 255), self._camera, self._area)

    def observe(self, universe: Readable, generations: int = 1) -> None:
        self._image.observe(universe if self._lines is None else _Brightened(universe), generations)

    def draw(
        self,
        seconds: float = 0,
        speed: float = 1,
        floating: Readable | None = None,
        lifted: Readable | None = None,
        *,
        erasing: bool = False,
    ) -> Pixels:
        """With no `seconds` since the last, the cells are shown without trails.

        `floating` cells are not yet placed. `lifted` ones are where those came from, and are grayed.
        """
        self._image.aim(self._camera, self._area)
        if seconds:
            self._image.advance(seconds, speed)
        else:
            self._image.settle()
        layers = [*self._ground, *self._image.layers()]
        if lifted:
            layers += self._in_one_color(_Brightened(lifted), Swatch(LIFTED_COLOR), "solid")
        if floating:
            swatch = Swatch(ERASING_COLOR) if erasing else Swatch(FLOATING_COLOR, hollow=True)
            layers += self._in_one_color(_Brightened(floating), swatch, "rounded")
        self._canvas.draw([layers[0], *(replace(layer, transparent=True) for layer in layers[1:])])
        return self._canvas.pixels


def live_rect(lattice: Lattice, universe: Universe) -> Rect | None:
    bounds = universe.bounds
    return lattice.rect_of(bounds) if bounds else None


def thumbnail(pattern: Pattern, width: int, height: int, look: Look = PLAIN_LOOK) -> Pixels:
    area, world = Box(0, 0, width, height), LifeWorld(pattern.rule)
    rect = world.lattice.rect_of(pattern.cells.bounds or Box(0, 0, 1, 1))
    camera = navigation.fitted(rect.grown(1), area, largest=height / 5)
    picture = BoardPicture(world, look, camera, area)
    picture.observe(pattern.cells)
    return picture.draw()


def frames(
    world: World, look: Look, universes: Callable[[], Iterator[Universe]], step_size: int, speed: float, largest: int
) -> Iterator[Pixels]:
    """A picture of each universe, all cropped to where any of them lives. `universes` is run twice."""
    rects = [rect for universe in universes() if (rect := live_rect(world.lattice, universe))]
    visited = reduce(Rect.union, rects or [Rect(0, 0, 1, 1)]).grown(2)
    camera = navigation.fitted(visited, Box(0, 0, largest, largest), LARGEST_EXPORTED_CELL)
    width, height = (max(math.ceil(side * camera.zoom), 1) for side in (visited.width, visited.height))
    picture = BoardPicture(world, look, camera, Box(0, 0, width, height))
    for index, universe in enumerate(universes()):
        picture.observe(universe, step_size)
        yield picture.draw(1 / speed if index else 0, speed)
