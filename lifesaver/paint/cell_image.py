"""The cells in view as records, which keep their colors and trails by their place in the world."""

import math

from lifesaver.engine.cells import Box
from lifesaver.engine.universe import Readable
from lifesaver.paint.brightness import mean_light
from lifesaver.paint.camera import Ahead, Camera
from lifesaver.paint.color.colorings import Coloring
from lifesaver.paint.color.colors import hex_color, is_light
from lifesaver.paint.color.tints import Tints, even
from lifesaver.paint.depth.slant import Slant, Solids
from lifesaver.paint.depth.solids import solids_of
from lifesaver.paint.depth.towers import TowerRecorder
from lifesaver.paint.depth.view import footprint, view_of, widening
from lifesaver.paint.exposure import Exposure, Light
from lifesaver.paint.forms import DENSITY_SHAPE, FORMS, CellShape, shape_of
from lifesaver.paint.glow import WIDEST, widest_blur
from lifesaver.paint.layers import AT_REST, CellLayer, Placement, Records, Shading
from lifesaver.paint.look import Look
from lifesaver.paint.pixels import pixel_of
from lifesaver.paint.records import LONG_AGO, CellRecorder, DensityRecorder, Paint, Recorder
from lifesaver.rules.lattice import Lattice, Point, Rect

BLOCK = 8  # Without glow, an image begins and ends on multiples of this.
MOST_REMEMBERED = 2**18  # Texels, unless the view itself needs more.
MOST_ROWS_IN_RELIEF = 160
LEVEL_FADE_SECONDS = 0.7
FINEST_FADING = 0.65  # Times the smallest texel.
GLOW_GAIN = 1.4 / 50  # For each point of the setting.
GLOW_ON_LIGHT = 0.6  # A shadow is heavier to the eye than a halo.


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
        towers: TowerRecorder | None = None,
    ) -> None:
        """`pull` is how far a newborn's color leans from its parents' toward `tints`.

        A `world` is remembered whole, in view or not. An `aligned` image is for a camera that keeps to whole pixels.
        Where a cell would be under `smallest_texel` pixels, a texel stands for many. At a slant, it shows its
        `towers` if it has any, and else its cells in relief.
        """
        self.look, self._towers = look, towers
        self._paint = Paint(lattice, look, coloring, tints, pull)
        self._world, self._aligned, self.smallest_texel = world, aligned, smallest_texel
        self._glow = GLOW_GAIN * look.glow * (GLOW_ON_LIGHT if is_light(look.background) else 1)
        self._exposure = Exposure(look.background, self._glow) if auto_exposure else None
        self._universe: Readable | None = None
        self._aimed: tuple[Camera, Box, Ahead | None] | None = None
        self._levels: list[_Level] = []  # The last is the present one. Any other is fading out.
        self._fade = self._speed = 0.0

    @property
    def texel_count(self) -> int:
        """What `observe` has to read."""
        return sum([level.recorder.box.area for level in self._levels])

    @property
    def turnover(self) -> float:
        """The share of the cells that the last generation changed."""
        return self._levels[-1].recorder.turnover if self._levels else 0

    @property
    def is_animated(self) -> bool:
        """Whether the picture changes with time alone."""
        is_metering = bool(self._exposure and self._exposure.is_changing)
        return len(self._levels) != 1 or self._levels[0].recorder.is_animated or is_metering

    @property
    def is_adapting(self) -> bool:
        """Whether it changes quickly, in a way that does not follow from its records."""
        return len(self._levels) != 1 or bool(self.beat or (self._exposure and self._exposure.is_dimming_fast))

    @property
    def beat(self) -> float:
        """The seconds that pass, at least, between two revisions of its records."""
        return self._levels[-1].recorder.BEAT_SECONDS if self._levels else 0

    def observe(self, universe: Readable, generations: int = 1, ago: float = 0) -> None:
        """Take the universe as it is now, `generations` on from the last time. It changed `ago` seconds back."""
        self._universe = universe
        for level in self._levels:
            level.recorder.observe(universe, generations, ago)
        if self._towers:
            self._towers.observe(universe, generations, ago)

    def aim(self, camera: Camera, area: Box, ahead: Ahead | None = None) -> None:
        """With `ahead`, the layers say how the camera moves on."""
        assert self._universe, "observe a universe first"
        aimed = camera, area, ahead
        if self._aimed == aimed:
            if not ahead:
                self._levels[-1].come_to_rest(self._universe)
            return
        self._aimed = aimed
        smallest = max(min(area[2:]) / MOST_ROWS_IN_RELIEF, 1) if camera.relief else self.smallest_texel
        wanted = max(math.ceil(math.log2(smallest / camera.zoom) - 1e-9), 0)
        if not self._levels or self._levels[-1].recorder.level != wanted:
            self._change_level(wanted)
        # If the camera rushes, a level that is fading out would come to have millions of texels.
        self._levels = [
            each for each in self._levels if 2**each.recorder.level >= FINEST_FADING * smallest / camera.zoom
        ]
        for level in self._levels:
            level.aim(*aimed, self._universe, self._world)

    def _change_level(self, number: int) -> None:
        recorder = DensityRecorder(self._paint, number) if number else CellRecorder(self._paint)
        recorder.advance(0, self._speed)
        near = [level for level in self._levels[-1:] if abs(level.recorder.level - number) == 1 and self.look.fades]
        self._levels = [*near, _Level(self._paint, recorder, self._glow, self._towers, aligned=self._aligned)]
        self._fade = 0

    def advance(self, seconds: float, speed: float) -> None:
        """Let time pass, at `speed` generations a second."""
        self._speed = speed
        if len(self._levels) > 1:
            self._fade += seconds / LEVEL_FADE_SECONDS
            if self._fade >= 1:
                del self._levels[0]
        for level in self._levels:
            level.recorder.advance(seconds, speed)
        if self._towers:
            self._towers.advance(seconds, speed)
        if self._exposure:
            self._exposure.advance(seconds)

    def forget(self) -> None:
        """Free all that it remembers. The next `aim` starts afresh."""
        self._levels, self._aimed = [], None

    def settle(self) -> None:
        """Show the cells as they are, with every birth complete and every trail gone."""
        self.advance(LONG_AGO / 1000, self._speed)

    def layers(self, opacity: float = 1, fading: float = 0) -> list[CellLayer]:
        """One, or two while a level fades into the next. `fading` is how the opacity changes in a second."""
        exposure = self._exposure
        light = exposure.light if exposure else Light()
        present = self._levels[-1].layer(light, opacity, fading)
        if exposure and exposure.is_due and exposure.meter(*mean_light(present)):
            return self.layers(opacity, fading)
        if len(self._levels) == 1:
            return [present]
        present.opacity = above = opacity * self._fade
        return [self._levels[0].layer(light, (opacity - above) / (1 - above), 0), present]


class _Level:
    """The image at one level of detail: its records, and the window of those that is in view."""

    def __init__(
        self, paint: Paint, recorder: Recorder, glow: float, towers: TowerRecorder | None, *, aligned: bool
    ) -> None:
        self.recorder, self._towers = recorder, towers
        self._solids: Solids | None = None
        self._paint, self._glow, self._aligned = paint, glow, aligned
        self._zoom, self._block = 0.0, 0

    def aim(self, camera: Camera, area: Box, ahead: Ahead | None, universe: Readable, world: Rect | None) -> None:
        lattice, level, box = self._paint.lattice, self.recorder.level, self.recorder.box
        block = widest_blur(camera.zoom * 2**level) if self._glow else BLOCK
        seen = Camera(camera.x, camera.y, camera.zoom / widening(math.cos(camera.tilt))).view(area)  # It is metered.
        if camera.relief and not self._towers:
            seen = seen.union(footprint(camera, area))
        margin = min(block, WIDEST) if self._glow and not camera.tilt else 2  # Cells beyond the edge shed light too.
        window = _in_blocks(lattice.drawn_within(seen, level).grown(margin), block)
        if not box.holds(window) or (block > self._block and _in_blocks(box, block) != box):
            box = self._box_to_remember(window, world, block, is_slanted=bool(camera.tilt))
            self.recorder.cover(box, universe)
        self._camera, self._ahead = camera, ahead
        if camera.zoom != self._zoom:
            self._shape = self._shape_at(camera.zoom)
        self._window, self._area, self._zoom, self._block = window.moved(-box.left, -box.top), area, camera.zoom, block
        self._place, self._drift = self._placement(camera), AT_REST
        if ahead:
            self._drift = Placement(*ahead.rates(self._place, self._placement(ahead.camera)))

    def come_to_rest(self, universe: Readable) -> None:
        """A camera that has stopped needs no room to move, and far out that room is costly to follow."""
        box = self.recorder.box
        if box.area > max(MOST_REMEMBERED, self._window.area):
            self.recorder.cover(self._window.moved(box.left, box.top), universe)
            self._window, self._place = Box(0, 0, *self._window[2:]), self._placement(self._camera)

    def _corner(self) -> Point:
        """That of the records, in the plane."""
        lattice, box, side = self._paint.lattice, self.recorder.box, 2**self.recorder.level
        return box.left * side * lattice.pitch, box.top * side - (side - 1) * lattice.stagger / 2

    def _placement(self, camera: Camera) -> Placement:
        left, top = camera.pixel_of(self._corner(), self._area)
        down, offset = camera.zoom * 2**self.recorder.level, self._shape.offset
        return Placement(left - offset, top - offset, down * self._paint.lattice.pitch, down)

    def _slant(self, records: Records, shading: Shading) -> Slant:
        look, box, corner, side = self._paint.look, self.recorder.box, self._corner(), 2**self.recorder.level
        view, ahead = view_of(self._camera, self._area, corner, side), self._ahead or Ahead(self._camera, 1)
        drift = tuple(ahead.rates(view.numbers(), view_of(ahead.camera, self._area, corner, side).numbers()))
        form = FORMS["solid" if self.recorder.level else look.form]
        palette = hex_color(look.color) if look.coloring == "single" else look.palette
        if self._towers:
            towers = self._towers.towers()
            from_corner = (towers.box.left - box.left) * self._paint.lattice.pitch, towers.box.top - box.top
            return Slant(view, drift, form, palette, None, towers, from_corner)
        if not self._solids or self._solids.revision != records.revision:
            self._solids = solids_of(records, shading, pixel_of(look.background), flows=form.flows)
        return Slant(view, drift, form, palette, self._solids)

    def _shape_at(self, zoom: float) -> CellShape:
        if self.recorder.level:
            return DENSITY_SHAPE
        paint = self._paint
        form = FORMS[paint.look.form]
        return shape_of(form, paint.lattice, zoom, aligned=self._aligned, some_hollow=paint.coloring.some_hollow)

    def _box_to_remember(self, window: Box, world: Rect | None, block: int, *, is_slanted: bool) -> Box:
        """As much as is cheap to follow of the world, or else of where the camera has been."""
        if is_slanted:  # All that is remembered stands up, and what comes into view is hidden in the haze at first.
            return window.grown(block)
        choices = [window]
        if self.recorder.box.width:  # The camera is moving, so leave it room.
            roomy = _in_blocks(window.grown(min(window.width, window.height) // 12), block)
            choices = [_in_blocks(roomy.union(self.recorder.box), block), roomy]
        if world:
            whole = self._paint.lattice.drawn_within(world, self.recorder.level)
            choices.insert(0, _in_blocks(whole.grown(block), block).union(window))
        return next((box for box in choices if box.area <= MOST_REMEMBERED), choices[-1])

    def layer(self, light: Light, opacity: float, fading: float) -> CellLayer:
        records, shading = self.recorder.records(light)
        return CellLayer(
            records, self._window, self._place, self._paint.lattice, self._shape, self._paint.look.background,
            self._area, shading, self._glow * light.glow, self._aligned, opacity, drift=self._drift, fading=fading,
            slant=self._slant(records, shading) if self._camera.relief else None,
        )  # fmt: skip


def _in_blocks(box: Box, block: int) -> Box:
    left, top = box.left // block * block, box.top // block * block
    right, bottom = -(-box.right // block) * block, -(-box.bottom // block) * block
    return Box(left, top, right - left, bottom - top)
