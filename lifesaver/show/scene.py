"""A scene: a universe, a plan for the camera and the speed, a caption, and an ending."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

from lifesaver.engine.cells import Box
from lifesaver.engine.generation_clock import GenerationClock
from lifesaver.engine.universe import Readable, Universe
from lifesaver.paint.camera import Ahead, Camera
from lifesaver.paint.cell_image import CellImage
from lifesaver.paint.layers import CellLayer, Layer, Overlay, blank_layer
from lifesaver.paint.plain_image import PlainImage
from lifesaver.show.camera.slanting import Stance, slanted
from lifesaver.show.context import SceneContext
from lifesaver.show.endings import Ending
from lifesaver.show.pacing import (
    EARLY,
    FADING_WAIT,
    FEWEST_RATE,
    LONGEST_STEADY,
    LONGEST_WAIT,
    MOST_STRIDES,
    MOST_STRIDES_IN_DEPTH,
    SHORTEST_STEADY,
    STEADY_IN_A_RUSH,
    Pacing,
    resting_wait,
)

SHORTEST_SECONDS = 1.0  # One cut after another would flash.
SLOWEST_PACED = 1.5  # Generations a second. No pace slows Life more, though a pace of 0 holds it.
FRAME_BUDGET = 0.012  # Seconds for one frame's generations. Beyond it Life slows down, so that frames go on.
# For each frame. At high speeds the image is shown only some generations, and fewer if its cells are small.
MOST_OBSERVATIONS, MOST_OBSERVED_TEXELS = 3, 200_000
MOST_TEXELS_IN_A_FADE = 2**22

# Each plan is asked with the seconds since the scene began, which hardly go back.
CameraPlan = Callable[[float], Camera]
SpeedPlan = Callable[[float], float]


class SkipEntry(NamedTuple):
    """The name that keeps a scene from coming again, and the setting that lists it."""

    setting: str
    name: str


class Captions(Protocol):
    def __call__(self, seconds: float, cells: Sequence[CellLayer]) -> list[Overlay]: ...

    def is_fading(self, seconds: float) -> bool:
        """Or is about to."""


class Scene:
    def __init__(
        self,
        context: SceneContext,
        title: str,
        universe: Universe,
        image: CellImage | PlainImage,
        *,
        camera: Camera | CameraPlan,
        speed: float | SpeedPlan,
        ending: Ending | None = None,
        captions: Captions | None = None,
        hold: float = 0,
        longest: float = math.inf,
        view: Readable | None = None,
        is_busy: bool = False,
        stance: Stance = Stance(),  # noqa: B008 (a tuple)
    ) -> None:
        """The cells stand still for the first `hold` seconds. `view` is what to draw, if not the universe itself."""
        self.title, self.universe, self.image, self.ending = title, universe, image, ending
        self.is_busy = is_busy  # The playlist follows a busy scene with a calm one.
        self.overlay_room: Box | None = None  # Where a clock or a message should stand, if not just anywhere.
        self.spells: dict[str, float] = {}  # The parts of the overlay that its cells show, and until when.
        self.skip_entry: SkipEntry | None = None
        self.sequel: Callable[[], Scene] | None = None  # It makes the next scene, in place of the playlist.
        self.look, self.seconds = image.look, 0.0
        self._area, self._view, self._captions, self._hold = context.area, view or universe, captions, hold
        self._flat_at: CameraPlan = camera if callable(camera) else lambda _: camera
        self.leans_at = context.leans_at
        self._camera_at = slanted(context, self._flat_at, stance) if context.in_depth else self._flat_at
        self._needs_depth = stance.is_needed
        self._speed_at: SpeedPlan = speed if callable(speed) else lambda _: speed
        self._longest = min(context.settings.scene_seconds or math.inf, longest)
        self.camera, self.speed = self._camera_at(0), self._speed_at(0)
        self.is_moving = False
        self.stride = 1  # The generations from one set of records to the next.
        self._steady = SHORTEST_STEADY  # For so long, its layers say how the picture goes on.
        self._last_picture: list[CellLayer] = []
        # A generation comes early by its ease, so that it is complete on the beat.
        self._clock = GenerationClock(image.look.ease_seconds(self.speed) * self.speed)
        image.observe(self._view)
        image.aim(self.camera, self._area)

    @property
    def over(self) -> bool:
        has_ended = self.seconds >= self._longest or bool(self.ending and self.ending.over)
        return has_ended and self.seconds >= SHORTEST_SECONDS

    def pacing(self, rate: float) -> Pacing:
        """For a canvas that can afford `rate` frames a second while the camera rests."""
        if self._last_picture or not (self.is_moving or self.image.is_animated):
            is_still = self.ending and self.ending.is_still
            pacing = Pacing(LONGEST_WAIT if is_still else min(self._to_next_records(), LONGEST_WAIT), 0)
        elif self.image.beat and not self.is_moving:  # Densities change only with their records.
            wait = max(self._to_next_records(), 0 if self.look.easing else 1 / max(rate, FEWEST_RATE))
            pacing = Pacing(min(wait, 1 / FEWEST_RATE), self.image.beat - EARLY)
        else:
            wait = 0 if self.is_moving else resting_wait(self.look, self.speed, self._clock.phase, rate)
            pacing = Pacing(wait, self._steady - EARLY, True)
        if self._captions and self._captions.is_fading(self.seconds):
            return pacing.joined(Pacing(FADING_WAIT, LONGEST_STEADY))
        return pacing

    @property
    def can_fade_out(self) -> bool:
        return not self._last_picture

    def release_memory(self) -> bool:
        """Before the next scene is built, a huge one goes dark, so that two are never in memory. Says if it did."""
        if self.image.texel_count > MOST_TEXELS_IN_A_FADE:
            self._last_picture = [blank_layer(self.look.background)]
            self.image.forget()
            return True
        return False

    def advance(self, seconds: float, pace: float = 1, *, has_gpu: bool = False) -> None:
        """The cells get the share `pace` of their speed. If the canvas `has_gpu`, the layers say how they move on."""
        self.seconds += seconds
        if self._last_picture:
            return
        if not has_gpu and self.leans_at < math.inf:  # The driver has failed.
            self._camera_at, self.leans_at = self._flat_at, math.inf
            self._longest = 0 if self._needs_depth else self._longest
        if pace:
            self._live(seconds, pace, strides=has_gpu and self.look.fades and self.look.easing is None)
        camera = self._camera_at(self.seconds)
        if has_gpu:
            is_rushing = self.image.is_adapting or (self.is_moving and camera.relief < 1)
            self._steady = min(self._to_next_records(), STEADY_IN_A_RUSH if is_rushing else LONGEST_STEADY)
            ahead = Ahead(self._camera_at(self.seconds + self._steady), self._steady)
            self.is_moving = camera != ahead.camera
            self.image.aim(camera, self._area, ahead if self.is_moving else None)
        else:
            self.is_moving = camera != self.camera
            self.image.aim(camera, self._area)
        self.camera = camera

    def _to_next_records(self) -> float:
        to_step = max(self._hold - self.seconds, 0) + (self.stride - self._clock.phase) / self.speed
        return max(to_step, SHORTEST_STEADY, self.image.beat)

    def _live(self, seconds: float, pace: float, *, strides: bool) -> None:
        planned = self._speed_at(self.seconds)
        self.speed = max(pace * planned, min(planned, SLOWEST_PACED))
        most = MOST_STRIDES_IN_DEPTH if self.camera.relief else MOST_STRIDES
        self.stride = math.ceil(self.speed / most) if strides else 1
        self.image.advance(seconds, self.speed / self.stride)
        if self.seconds > self._hold:
            if due := self._clock.due(min(seconds, self.seconds - self._hold), self.speed):
                self._run(due)
            if self.ending:
                self.ending.advance(seconds)

    def _run(self, generations: int) -> None:
        batches = min(generations, MOST_OBSERVATIONS, max(MOST_OBSERVED_TEXELS // self.image.texel_count, 1))
        step = self.ending.run if self.ending else self.universe.advance
        for batch in range(batches):
            if done := step((generations + batch) // batches, FRAME_BUDGET / batches):
                self.image.observe(self._view, done, ago=self._clock.phase / self.speed)

    def layers(self, opacity: float = 1, fading: float = 0) -> list[Layer]:
        cells = self._last_picture or self.image.layers(opacity, fading)
        captions = self._captions(self.seconds, cells) if self._captions else []
        return [*cells, *(caption.faded(opacity) for caption in captions)]


SceneMaker = Callable[[SceneContext], Scene]
