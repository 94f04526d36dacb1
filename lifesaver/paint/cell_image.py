"""A texel for each cell in view, with its color and size now. Colors and trails stay with their cells."""

import math
from itertools import count

import numpy as np

from lifesaver.engine.cells import Box
from lifesaver.engine.universe import Readable
from lifesaver.paint.arithmetic import Colors, Floats
from lifesaver.paint.brightness import tile_brightness
from lifesaver.paint.camera import Camera
from lifesaver.paint.color.colorings import Coloring
from lifesaver.paint.color.colors import is_light
from lifesaver.paint.color.tints import Tints, even
from lifesaver.paint.exposure import Exposure, Light
from lifesaver.paint.forms import DENSITY_SHAPE, FORMS, Shape, shape_of
from lifesaver.paint.layers import CellLayer, Placement, Texture
from lifesaver.paint.look import Look
from lifesaver.paint.memory import LONG_AGO, CellMemory, DensityMemory, Memory, Paint
from lifesaver.paint.pixels import pixel_of
from lifesaver.paint.software.glow import Glow, widest_blur
from lifesaver.rules.lattice import Lattice, Rect

BLOCK = 8  # Without glow, an image begins and ends on multiples of this.
MOST_REMEMBERED = 2**18  # Texels, unless the view itself needs more.
LEVEL_FADE_SECONDS = 0.7
SLOW_BEAT_SECONDS = 0.06
MOST_EASED_TEXELS = 2**17  # A far view with more is too fine for easing to be seen, so it keeps to the slow beat.
GLOW_GAIN = 1.4 / 50  # For each point of the setting.
HALO = 0.12  # The luminance that glow adds to a cell's own, for each unit of its gain.
GLOW_ON_LIGHT = 0.6  # A shadow is heavier to the eye than a halo.

_revisions = count(1)


class CellImage:
    """Call `observe` and `aim` once to begin, and again whenever the universe or the camera has moved."""

    def __init__(
        self,
        lattice: Lattice,
        look: Look,
        coloring: Coloring,
        tints: Tints = even,
        *,
        pull: float = 0,
        world: Rect | None = None,
        aligned: bool = False,
        smallest_texel: float = 1,
        auto_exposure: bool = False,
    ) -> None:
        """`pull` is how far a newborn's color leans from its parents' toward `tints`.

        A `world` is remembered whole, in view or not. An `aligned` image is for a camera that keeps to whole pixels.
        Where a cell would be under `smallest_texel` pixels, a texel stands for many.
        With `auto_exposure` it dims itself.
        """
        self.look = look
        self._paint = Paint(lattice, look, coloring, tints, pull)
        self._world, self._aligned, self._smallest_texel = world, aligned, smallest_texel
        self._glow_gain = GLOW_GAIN * look.glow * (GLOW_ON_LIGHT if is_light(look.background) else 1)
        self._exposure = Exposure(look.background, self._glow_gain) if auto_exposure else None
        self._light = Light()
        self._may_lag = auto_exposure and look.fades and not aligned
        self._universe: Readable | None = None
        self._aimed: tuple[Camera, Box] | None = None
        self._levels: list[_Level] = []  # The last is the present one. Any other is fading out.
        self._fade = 0.0
        self._since_slow_beat = 0.0

    @property
    def texel_count(self) -> int:
        """What `observe` has to read."""
        return sum(level.memory.box.width * level.memory.box.height for level in self._levels)

    def observe(self, universe: Readable, generations: int = 1, ago: float = 0) -> None:
        """Take the universe as it is now, `generations` on from the last time. It changed `ago` seconds back."""
        self._universe = universe
        for level in self._levels:
            level.memory.observe(universe, generations, ago)

    def aim(self, camera: Camera, area: Box) -> None:
        assert self._universe, "observe a universe first"
        if self._aimed == (camera, area):
            return
        self._aimed = camera, area
        wanted = max(math.ceil(math.log2(self._smallest_texel / camera.zoom) - 1e-9), 0)
        if not self._levels or self._levels[-1].memory.level != wanted:
            self._change_level(wanted)
        for level in self._levels:
            level.aim(camera, area, self._universe, self._world)

    def _change_level(self, number: int) -> None:
        memory = DensityMemory(self._paint, number) if number else CellMemory(self._paint)
        near = [level for level in self._levels[-1:] if abs(level.memory.level - number) == 1 and self.look.fades]
        self._levels = [*near, _Level(self._paint, memory, self._glow_gain, aligned=self._aligned)]
        self._fade = 0

    def advance(self, seconds: float, speed: float) -> None:
        """Let time pass, at `speed` generations a second.

        Trails, ages and glow change too gently to need every frame, so they move only on a slow beat.
        """
        self._since_slow_beat += seconds
        is_slow_beat = self._since_slow_beat >= SLOW_BEAT_SECONDS or not seconds
        if len(self._levels) > 1:
            self._fade += seconds / LEVEL_FADE_SECONDS
            if self._fade >= 1:
                del self._levels[0]
        for level in self._levels:
            level.memory.advance(seconds, speed, is_slow_beat=is_slow_beat)
            level.is_stale |= is_slow_beat
        if is_slow_beat:
            if self._exposure:
                self._exposure.advance(self._since_slow_beat)
                self._light = self._exposure.light
            self._since_slow_beat = 0

    def forget(self) -> None:
        """Free all that it remembers. The next `aim` starts afresh."""
        self._levels, self._aimed = [], None

    def settle(self) -> None:
        """Show the cells as they are, with every birth complete and every trail gone."""
        self.advance(LONG_AGO / 1000, 0)

    def layers(self, opacity: float = 1) -> list[CellLayer]:
        """One, or two while a level fades into the next. Their arrays are used again by the next call."""
        for level in self._levels:
            level.shade(self._light, may_lag=self._may_lag)
        present = self._levels[-1]
        if self._exposure and self._exposure.is_due and self._exposure.meter(present.in_view(), present.shape):
            self._light = self._exposure.light
            present.is_stale = True
            return self.layers(opacity)
        if len(self._levels) == 1:
            return [present.layer(opacity)]
        above = opacity * self._fade
        below = (opacity - above) / (1 - above)
        return [self._levels[0].layer(below), present.layer(above)]

    def brightness(self, layer: CellLayer) -> Floats:
        """That of each tile of one of its layers."""
        return tile_brightness(layer, HALO * self._glow_gain * self._light.glow)


class _Level:
    """The image at one level of detail: its memory, the window of that which is in view, and its texels."""

    def __init__(self, paint: Paint, memory: Memory, glow_gain: float, *, aligned: bool) -> None:
        self.memory = memory
        self.is_stale = True  # Whether there has been a slow beat, or the window has moved, since the last layer.
        self._paint, self._glow_gain, self._aligned = paint, glow_gain, aligned
        self._glow = Glow()
        self._window = Box(0, 0, 0, 0)
        self._texels: Colors = np.empty((0, 0), np.uint32)
        self._zoom = 0.0

    def aim(self, camera: Camera, area: Box, universe: Readable, world: Rect | None) -> None:
        lattice, level = self._paint.lattice, self.memory.level
        texel_pixels = camera.zoom * 2**level
        block = widest_blur(texel_pixels) if self._glow_gain else BLOCK
        margin = block if self._glow_gain else 2
        self._seen = lattice.drawn_within(camera.view(area), level)
        window = _in_blocks(self._seen.grown(margin), block)
        if window.overlap(self.memory.box) != window:
            self.memory.cover(self._box_to_remember(window, world, block), universe)
        self.is_stale |= window != self._window
        if window[2:] != self._window[2:]:
            self._texels = np.empty((window.height, window.width), np.uint32)
        if camera.zoom != self._zoom:
            self.shape = self._shape_at(camera.zoom)
        self._window, self._area, self._zoom = window, area, camera.zoom
        side = 2**level
        corner = window.left * side * lattice.pitch, window.top * side - (side - 1) * lattice.stagger / 2
        left, top = camera.pixel_of(corner, area)
        offset = self.shape.offset
        self._place = Placement(left - offset, top - offset, texel_pixels * lattice.pitch, texel_pixels)

    def _shape_at(self, zoom: float) -> Shape:
        if self.memory.level:
            return DENSITY_SHAPE
        paint = self._paint
        form = FORMS[paint.look.form]
        return shape_of(form, paint.lattice, zoom, aligned=self._aligned, some_hollow=paint.coloring.some_hollow)

    def _box_to_remember(self, window: Box, world: Rect | None, block: int) -> Box:
        """As much as is cheap to follow of the world, or else of where the camera has been."""
        choices = [window]
        if self.memory.box.width:  # The camera is moving, so leave it room.
            roomy = _in_blocks(window.grown(min(window.width, window.height) // 12), block)
            choices = [roomy.union(self.memory.box), roomy]
        if world:
            whole = self._paint.lattice.drawn_within(world, self.memory.level)
            choices.insert(0, _in_blocks(whole.grown(block), block).union(window))
        return next((box for box in choices if box.width * box.height <= MOST_REMEMBERED), choices[-1])

    def shade(self, light: Light, *, may_lag: bool) -> None:
        self._light = light
        if self.is_stale or not may_lag or self._texels.size <= MOST_EASED_TEXELS:
            self.memory.shade(self._texels, self._window, light.cells)
            self._revision = next(_revisions)

    def in_view(self) -> Colors:
        return self._texels[self._seen.moved(-self._window.left, -self._window.top).slices]

    def layer(self, opacity: float) -> CellLayer:
        paint = self._paint
        cells = Texture(self._texels, self._place, self._revision)
        glow = self._glow_texture() if self._glow_gain else None
        self.is_stale = False
        return CellLayer(
            cells, glow, paint.lattice, self.shape, paint.look.background, self._area, self._aligned, opacity
        )

    def _glow_texture(self) -> Texture:
        place = self._place
        if self.is_stale:
            background = pixel_of(self._paint.look.background)
            gain = self._glow_gain * self._light.glow
            self._glow_texels, self._glow_side = self._glow.of(self._texels, place.down, background, gain)
            self._glow_revision = next(_revisions)
        top = place.top - place.down * self._paint.lattice.stagger / 2
        side = self._glow_side
        glow_place = Placement(place.left, top, place.across * side, place.down * side)
        return Texture(self._glow_texels, glow_place, self._glow_revision)


def _in_blocks(box: Box, block: int) -> Box:
    left, top = box.left // block * block, box.top // block * block
    right, bottom = -(-box.right // block) * block, -(-box.bottom // block) * block
    return Box(left, top, right - left, bottom - top)
