"""Shows a succession of boards: eases births in, fades deaths out, and redraws only what changed."""

import math

import numpy as np

from lifesaver.engine.cells import Cells
from lifesaver.engine.rule import Grid
from lifesaver.paint import kernels
from lifesaver.paint.colors import packed
from lifesaver.paint.kernels import EMBER, FULL, Levels
from lifesaver.paint.layout import Layout, shown_neighbors
from lifesaver.paint.look import Look, color_table, light_table, sprites
from lifesaver.paint.pixels import Damage, Pixels, damage, whole

SLOW_BEAT = 0.099  # Trails and ages change too gently to need every frame, and they are most of the pixels.
PATCH_PIXELS = 24  # Smaller patches send fewer pixels to the display, but in more requests.


class Painter:
    def __init__(
        self,
        layout: Layout,
        look: Look,
        grid: Grid = Grid.SQUARE,
        terrain: Levels | None = None,
        *,
        wrap: bool = False,
        pull: float = 0,
    ) -> None:
        """`terrain` is the tint of a cell without parents; `pull` is how far others lean toward it."""
        self.layout, self.look = layout, look
        shape = layout.rows, layout.columns
        self._terrain = np.full(shape, 0 if terrain is None else terrain, np.uint16)
        self._wrap, self._pull = wrap, round(256 * pull)
        self._offsets = np.array([shown_neighbors(grid, column) for column in (0, 1)], np.int32)
        self._background = int(packed(look.background))
        self._colors, self._lights = color_table(look), light_table()
        self._sprites, self._spans = sprites(layout.tile, look.form)
        self._ramp = np.zeros(kernels.COVER_STEPS, np.uint32)

        self._alive = np.zeros(shape, np.uint8)
        self._light, self._age, self._tint = np.zeros((3, *shape), np.uint16)
        self._wanted, self._shown = np.full((2, *shape), self._background, np.uint32)
        self._boards_seen = 0
        self._slow_seconds = 0.0
        self._canvas: Pixels | None = None

        self._patch = math.ceil(PATCH_PIXELS / layout.tile.height)
        across, down = math.ceil(layout.columns / self._patch), math.ceil(layout.rows / self._patch)
        self._touched, self._damage = np.zeros(across, np.uint8), np.zeros((across * down, 4), np.int32)

    def _check(self, cells: Cells) -> None:
        if cells.shape != self._alive.shape:
            raise ValueError(f"a board of {cells.shape} for a layout of {self._alive.shape}")

    def observe(self, cells: Cells) -> None:
        """Take the next board, as the screen shows it. The painter keeps the array."""
        self._check(cells)
        before, self._alive = self._alive, np.ascontiguousarray(cells)
        if not self._boards_seen:
            np.multiply(self._alive, np.uint16(FULL - 1), self._light)  # Lit from the start, yet due for shading.
        self._boards_seen += 1
        kernels.inherit(
            before, self._alive, self._tint, self._age, self._terrain, self._offsets, self._offsets.shape[1],
            self.layout.columns, self.layout.rows, self._wrap, self._pull, self._boards_seen * 7919,
        )  # fmt: skip

    def advance(self, seconds: float, speed: float, *, aging: bool = True) -> None:
        """Let time pass, at `speed` generations a second."""
        ease = self.look.ease_seconds(speed)
        trail = self.look.trails or ease / 2
        self._slow_seconds += seconds
        slow = 0.0
        if self._slow_seconds >= min(SLOW_BEAT, trail / 8):
            slow, self._slow_seconds = self._slow_seconds, 0
        kernels.shade(
            self._alive, self._light, self._age, self._tint, self._wanted, self._colors, self._lights,
            self._alive.size, _light_change(seconds, ease), _light_change(slow, trail),
            math.ceil(256 * slow * speed * aging), self._background,
        )  # fmt: skip

    def paint(self, pixels: Pixels) -> Damage:
        """Bring the pixels up to date. A buffer other than last time's is painted afresh."""
        layout, tile = self.layout, self.layout.tile
        fresh = pixels is not self._canvas
        if fresh:
            if layout.box.overlap(whole(pixels)) != layout.box:
                raise ValueError(f"{layout} does not fit in {whole(pixels)}")
            pixels.fill(self._background)
            self._shown.fill(self._background)
            self._canvas = pixels
        count = kernels.stamp(
            pixels, self._wanted, self._shown, self._sprites, self._spans, self._ramp, self._touched, self._damage,
            pixels.shape[1], layout.left, layout.top, layout.columns, layout.rows,
            tile.width, tile.height, tile.pitch, tile.stagger, self._patch, self._background,
        )  # fmt: skip
        return damage([whole(pixels)]) if fresh else self._damage[:count]


def _light_change(seconds: float, duration: float) -> int:
    """How far the light moves in `seconds`, if it takes `duration` to cross half of its range."""
    return min(math.ceil((FULL - EMBER) * seconds / duration), FULL) if duration else FULL
