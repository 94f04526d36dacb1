"""What every scene is built from: the settings, a screen of some size, and a share of chance."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime

import numpy as np

from lifesaver.engine.cells import Box
from lifesaver.paint.camera import Camera
from lifesaver.paint.cell_image import CellImage
from lifesaver.paint.color.colorings import Coloring
from lifesaver.paint.color.colors import parse_color, random_color, visible_on
from lifesaver.paint.color.tints import Tints, even
from lifesaver.paint.depth.towers import TowerRecorder
from lifesaver.paint.look import Look
from lifesaver.rules.lattice import Lattice, Rect
from lifesaver.rules.neighborhood import Neighborhood
from lifesaver.rules.region import Region
from lifesaver.settings.schema import SCHEMA, Settings
from lifesaver.show.playlist.rotation import ShowHistory
from lifesaver.system.background import Worker, at_once

AUTO_ROWS = 90
SMALLEST_AUTO_CELL = 4  # So a thumbnail has fewer cells, and they can still be told apart.
THUMBNAIL_SIZE = 300  # Pixels, on the shorter side.
MOST_TEXEL_ROWS = 540  # When a moving camera is far out. More would cost much and show little more.
PACE_IN_DEPTH, SLOW_ENOUGH = 0.55, 4  # The second is in generations a second.
EXACT_FORMS = ("rounded", "rounded", "circle")  # For `form = random`, where each cell matters.


@dataclass(frozen=True)
class SceneContext:
    settings: Settings
    width: int
    height: int
    palette: str
    random: np.random.Generator
    smallest_cell: int = SMALLEST_AUTO_CELL
    now: Callable[[], datetime] = datetime.now
    worker: Worker = at_once
    auto_rows: int = AUTO_ROWS
    close_ups: bool = True  # Whether a soup's camera may go closer than the usual zoom.
    history: ShowHistory = field(default_factory=ShowHistory)
    has_gpu: bool = False  # Whether the canvas can show depth.
    leans_at: float = math.inf  # When the cells stand up, in seconds of the scene. With -inf they stand from the start.
    monitors: tuple[Box, ...] = ()
    calm: bool = False  # Whether the scene should be a calm one, because the last was busy.

    @property
    def area(self) -> Box:
        left, top, right, bottom = (edge / 100 for edge in self.settings.area)
        x = min(round(left * self.width), self.width - 1)
        y = min(round(top * self.height), self.height - 1)
        return Box(x, y, max(round(right * self.width) - x, 1), max(round(bottom * self.height) - y, 1))

    @property
    def panes(self) -> list[Box]:
        """The part of the area on each monitor, less mere slivers. Words and pictures keep within one."""
        parts = [part for monitor in self.monitors if (part := monitor.overlap(self.area))]
        return [part for part in parts if 4 * part.area > max(each.area for each in parts)] or [self.area]

    @property
    def cell_size(self) -> int:
        """The usual zoom. It shrinks if not even one cell would fit."""
        shorter = min(self.area.width, self.area.height)
        wanted = self.settings.cell_size or max(round(shorter / self.auto_rows), self.smallest_cell)
        return min(wanted, shorter)

    @property
    def is_thumbnail(self) -> bool:
        return min(self.area.width, self.area.height) < THUMBNAIL_SIZE

    @property
    def is_in_a_mix(self) -> bool:
        return len(self.settings.scenes) > 1

    @property
    def camera_moves(self) -> bool:
        """Any setting that describes the board on the screen keeps the camera still."""
        settings = self.settings
        is_fixed = settings.cell_size or settings.cells or not settings.wrap or settings.area != SCHEMA["area"].default
        return settings.camera == "moving" and not is_fixed

    @property
    def allows_depth(self) -> bool:
        return self.has_gpu and self.camera_moves and self.settings.depth != "never"

    @property
    def in_depth(self) -> bool:
        """For some of the scene, at least."""
        return self.leans_at < math.inf

    def with_palette_of(self, names: Sequence[str]) -> "SceneContext":
        """A palette that the user chose is kept."""
        if self.settings.palette != "random" or self.palette in names:
            return self
        choices = str(self.random.choice(names)), *names
        return replace(self, palette=self.history.unlike_other_monitors("palettes", choices))

    def slowed_for_depth(self) -> "SceneContext":
        """Cells are larger there, and need time to rise and sink."""
        speed = max(PACE_IN_DEPTH * self.settings.speed, min(self.settings.speed, SLOW_ENOUGH))
        return replace(self, settings=replace(self.settings, speed=speed)) if self.in_depth else self

    def region(self, neighborhood: Neighborhood, zoom: float | None = None) -> Region:
        """The cells that fill the area at that zoom."""
        zoom = zoom or self.cell_size
        return Region.filling(neighborhood, self.area.width / zoom, self.area.height / zoom, wrap=self.settings.wrap)

    def centered(self, rect: Rect, zoom: float) -> Camera:
        """A camera that keeps to whole pixels."""
        return Camera(*rect.center, zoom).aligned(self.area)

    def look(self, forms: Sequence[str] = EXACT_FORMS) -> Look:
        """`forms` are those that suit the scene, of which `form = random` takes one."""
        settings = self.settings
        background = parse_color(settings.background)
        if settings.color == "random":
            red, green, blue = visible_on(background, random_color(self.random)).astype(int).tolist()
            color = red, green, blue
        else:
            color = parse_color(settings.color)
        form = str(self.random.choice(forms)) if settings.form == "random" else settings.form
        return Look(
            form, settings.coloring, color, background, self.palette,
            settings.trails, settings.fades, settings.glow, settings.easing,
        )  # fmt: skip

    def image(
        self,
        lattice: Lattice,
        look: Look,
        coloring: Coloring,
        tints: Tints = even,
        *,
        pull: float = 0,
        world: Rect | None = None,
        aligned: bool = False,
        towers: TowerRecorder | None = None,
    ) -> CellImage:
        """A CellImage for this screen. It is `aligned` if its camera will rest for good at a whole zoom."""
        aligned = aligned and not self.in_depth
        smallest_texel = 1 if aligned else max(min(self.area.width, self.area.height) / MOST_TEXEL_ROWS, 1)
        is_plain = not (look.fades or look.glow)  # As `classic` is, which keeps the very colors that were asked for.
        return CellImage(
            lattice, look, coloring, tints,
            pull=pull, world=world, aligned=aligned, smallest_texel=smallest_texel, auto_exposure=not is_plain,
            towers=towers,
        )  # fmt: skip
