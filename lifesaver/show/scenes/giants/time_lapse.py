"""A scene that draws back from a few cells to a whole HashLife universe, while time speeds up."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from lifesaver.engine.cells import Box, Cells
from lifesaver.engine.cells.sparse import SparseCells
from lifesaver.engine.hashlife.quadtree import Quadtree
from lifesaver.engine.hashlife.store import MIB
from lifesaver.engine.hashlife.universe import HashLife
from lifesaver.engine.universe import Readable
from lifesaver.errors import LifesaverError
from lifesaver.paint.camera import Ahead, Camera
from lifesaver.paint.cell_image import CellImage
from lifesaver.paint.color.colorings import coloring_for
from lifesaver.paint.color.tints import Tints
from lifesaver.paint.look import Look
from lifesaver.rules.lattice import Array, Lattice, Point
from lifesaver.show.camera.forecast import gain_for
from lifesaver.show.camera.slanting import WHOLE
from lifesaver.show.context import MOST_TEXEL_ROWS, SceneContext
from lifesaver.show.endings import Ending
from lifesaver.show.scene import Captions, Scene
from lifesaver.system.log import log

MEMORY = 24 * MIB  # With less, metapixels would be worked out again and again.
MOST_LEAPS = 20  # In a second. There are at least half as many.
BLURRING_SPEED, MOST_BLURRED_LEAPS = 160, 14  # From that speed on, no eye follows one leap to the next.
CPU_SHARE = 0.06  # Beyond it, the scene slows down.
GLIDING_TEXEL_ROWS = 380  # Most of a time-lapse's time and memory go to its texels.
ARRIVED = 1.001  # Times the last zoom.
PLAN_POINTS = 1000
TINT_PULL = 0.25  # A traveler takes on the colors of the places that it passes.
CORE = 0.25  # Of the spiral of tints, as a share of the screen's width.
WINDING = 1.3  # Of the spiral of tints, in radians for each factor of e.

Track = NDArray[np.float64]


@dataclass(frozen=True)
class Plan:
    """At each of some times, the speed and the camera."""

    times: Track
    speeds: Track
    cameras: list[Camera]
    waits: bool = True  # Whether it slows down for a universe that falls behind.
    endless: bool = False  # Whether the scene then stays as it is.


def timeline(context: SceneContext, seconds: float, hold: float = 0) -> Track:
    """The times of a plan that takes so long after a hold, unless the settings end scenes sooner."""
    return np.linspace(0, min(seconds, (context.settings.scene_seconds or math.inf) - hold), PLAN_POINTS)


def generations_of(times: Track, speeds: Track) -> Track:
    return np.cumsum(speeds * np.diff(times, prepend=0))


def smooth_ramp(times: Track, start: float, end: float) -> Track:
    """From 0 to 1, at an even rate but for a gentle start and stop."""
    rounding = (end - start) / 4
    rates = np.sin(np.pi / 2 * np.clip(np.minimum(times - start, end - times) / rounding, 0, 1)) ** 2
    return np.asarray(np.cumsum(rates) / rates.sum())


def time_lapse_scene(
    context: SceneContext,
    title: str,
    universe: HashLife,
    lattice: Lattice,
    plan: Plan,
    captions: Captions | None,
    *,
    hold: float = 0,
    view: Callable[[Readable], Readable] = lambda plain: plain,
) -> Scene:
    if not context.camera_moves:
        even_speeds = np.full_like(plan.speeds, plan.speeds.mean() if plan.waits else plan.speeds[-1])
        plan = replace(plan, speeds=even_speeds, cameras=plan.cameras[-1:] * len(plan.cameras))
    if context.settings.depth != "always":  # Its cells are too small to stand up.
        context = replace(context, leans_at=math.inf)
    lapse, look = TimeLapse(universe, plan, hold), context.look()
    opening = plan.cameras[0]
    tints = _spiral(context.random, (opening.x, opening.y), lambda: CORE * context.area.width / lapse.zoom)
    return Scene(
        context, title, lapse.universe, _SharpeningImage(context, lattice, look, tints, plan.cameras[-1].zoom),
        camera=lapse.camera, speed=lapse.speed, captions=captions, hold=hold, view=view(lapse.universe),
        ending=Ending(lapse.universe, until=lapse.is_over), stance=WHOLE,
    )  # fmt: skip


class _SharpeningImage(CellImage):
    """It is coarser while the camera draws back, and comes into focus once that has reached its last zoom."""

    def __init__(self, context: SceneContext, lattice: Lattice, look: Look, tints: Tints, last_zoom: float) -> None:
        shorter = min(context.area.width, context.area.height)
        self._last_zoom, self._sharpest = last_zoom, max(shorter / MOST_TEXEL_ROWS, 1)
        super().__init__(
            lattice, look, coloring_for(look), tints,
            pull=TINT_PULL, smallest_texel=max(shorter / GLIDING_TEXEL_ROWS, 1),
            auto_exposure=bool(look.fades or look.glow),
        )  # fmt: skip

    def aim(self, camera: Camera, area: Box, ahead: Ahead | None = None) -> None:
        if camera.zoom <= ARRIVED * self._last_zoom:
            self.smallest_texel = self._sharpest
        super().aim(camera, area, ahead)


class TimeLapse:
    """The camera and the speed of a plan, whose time slows for a universe that falls behind."""

    def __init__(self, universe: HashLife, plan: Plan, hold: float) -> None:
        self.universe = PacedHashLife(universe)
        self._plan = plan
        self._generations = generations_of(plan.times, plan.speeds)
        self._time, self._rate, self._asked = 0.0, 1.0, hold

    def camera(self, seconds: float) -> Camera:
        if seconds > self._asked:
            self._advance(seconds - self._asked)
            self._asked = seconds
        cameras = self._plan.cameras
        time = max(self._time - max(self._asked - seconds, 0) * self._rate, 0)
        place = min(time / float(self._plan.times[-1]), 1) * (len(cameras) - 1)
        return cameras[math.floor(place)].toward(cameras[math.ceil(place)], place % 1)

    @property
    def zoom(self) -> float:
        return self.camera(self._asked).zoom

    def speed(self, _seconds: float) -> float:
        self.universe.speed = self._now(self._plan.speeds)
        return self.universe.speed

    def _now(self, track: Track) -> float:
        return float(np.interp(self._time, self._plan.times, track))

    def _advance(self, seconds: float) -> None:
        seconds_behind = (self._now(self._generations) - self.universe.generation) / self.universe.speed
        wanted_rate = float(np.interp(seconds_behind, (0.5, 2.5), (1, 0.25))) if self._plan.waits else 1
        self._rate += (wanted_rate - self._rate) * min(seconds, 1)
        self._time += seconds * self._rate
        if self.is_over():
            self.universe.stop()

    def is_over(self) -> bool:
        return self.universe.has_failed or (self._time >= self._plan.times[-1] and not self._plan.endless)


class PacedHashLife:
    """A Universe that saves up generations for leaps of one size, since HashLife is far faster at those."""

    def __init__(self, universe: HashLife) -> None:
        self.generation = universe.generation
        self.speed = 1.0
        self.has_failed = False
        self._universe = universe
        self._owed = 0
        self._gains: dict[int, int] = {}
        self._is_stopped = False

    def stop(self) -> None:
        """The cells stand still as they fade out, so that the next scene can have the memory."""
        if not self._is_stopped:
            self._is_stopped = True
            self._universe.forget_futures()

    def advance(self, generations: int, budget: float = math.inf) -> int:
        if self._is_stopped:
            return 0
        most = MOST_LEAPS if self.speed < BLURRING_SPEED else MOST_BLURRED_LEAPS
        leap = 1 << max(math.ceil(math.log2(self.speed / most)), 0)
        self._owed = min(self._owed, 2 * leap) + generations
        first = self.generation
        deadline = self._universe.seconds_spent + min(budget, CPU_SHARE * generations / self.speed)
        while self._owed >= leap and self._universe.seconds_spent < deadline and not self.has_failed:
            try:
                self._owed -= self._universe.advance(leap, deadline - self._universe.seconds_spent)
                if leap > 1 and self.settled:  # Blinkers too are the same after an even leap.
                    self._owed -= self._universe.advance(1)
            except LifesaverError as error:
                log.info("ending a scene: %s", error)
                self.has_failed = True
        self.generation = self._universe.generation
        return self.generation - first

    def read(self, box: Box, level: int = 0) -> Cells:
        if level not in self._gains:
            self._gains[level] = gain_for(self.cells(), box, level)
        return self.cells().read(box, level, self._gains[level])

    @property
    def population(self) -> int:
        return self._universe.population

    @property
    def bounds(self) -> Box | None:
        return self._universe.bounds

    @property
    def settled(self) -> bool:
        return self._universe.settled

    def put(self, cells: SparseCells) -> None:
        self._universe.put(cells)

    def cells(self) -> Quadtree:
        return self._universe.cells()


def _spiral(random: np.random.Generator, center: Point, core: Callable[[], float]) -> Tints:
    """Tints that look the same from any distance. Their tight middle is smoothed over a core that suits the view."""
    turn, winding = random.uniform(0, 2 * np.pi), float(random.choice((-WINDING, WINDING)))

    def tints(x: Array, y: Array) -> Array:
        size = core()
        # In single precision, sines and logarithms take a tenth of the time.
        across, down = ((x - center[0]) / size).astype(np.float32), ((y - center[1]) / size).astype(np.float32)
        radius = np.sqrt(across * across + down * down + 1)
        angle = (turn + winding * math.log(size)) % math.tau + winding * np.log(radius)
        return np.asarray(0.5 + 0.65 * (across * np.cos(angle) + down * np.sin(angle)) / radius, np.float64)

    return tints
