"""A flat camera's plan, seen at a slant. The camera never stops or hurries, and is lower where it is closer."""

import math
from collections.abc import Callable
from typing import NamedTuple

from lifesaver.paint.camera import Camera
from lifesaver.show.camera.shots import eased
from lifesaver.show.context import SceneContext

RISING_SECONDS, LEANING_SECONDS = 1.6, 8.0
DEGREES_A_SECOND = (0.9, 1.5)
SWAY_SECONDS, FOCUS_SECONDS = 37, 23  # Neither is a multiple of the other, so that no moment comes twice.
FOCUS_PULL = 0.13


class Stance(NamedTuple):
    """How a kind of scene is best seen."""

    closing: float = 0.5  # With 1, it keeps the flat plan's zoom. With less, it keeps closer to `rows`.
    rows: float = 9  # On the screen, where it keeps to the flat plan in either case.
    tilts: tuple[float, float] = (68, 54)  # Degrees, at 20 rows and at 70.
    widest_turn: float = math.inf  # Degrees. With a limit, it swings to and fro.
    drift: float = 0.22  # How far it wanders from the flat plan, as a share of the rows.
    margin: float = 1  # It draws back by this factor.
    is_needed: bool = False  # Whether the scene is nothing without depth.


WIDE = Stance(closing=0.86, tilts=(62, 55), drift=0.12)  # For shapes of many cells.
WHOLE = Stance(closing=1, tilts=(48, 42), widest_turn=25, drift=0, margin=1.22)  # All stays in view, and upright.


def slanted(context: SceneContext, flat: Callable[[float], Camera], stance: Stance) -> Callable[[float], Camera]:
    random, shorter, leans_at = context.random, min(context.area[2:]), context.leans_at
    rate = math.radians(random.uniform(*DEGREES_A_SECOND)) * random.choice((-1, 1))
    limit = math.radians(stance.widest_turn)
    first_turn = (
        random.uniform(-math.pi, math.pi)
        if leans_at < 0 and limit == math.inf
        else math.copysign(0.25, rate) * -(leans_at < 0)
    )
    sway_phase, focus_phase = random.uniform(0, math.tau, 2).tolist()

    def camera_at(seconds: float) -> Camera:
        camera, since = flat(seconds), seconds - leans_at
        if since <= 0:
            return camera
        leaning = eased((since - RISING_SECONDS / 2) / LEANING_SECONDS)
        rows = stance.margin * stance.rows * (shorter / camera.zoom / stance.rows) ** stance.closing
        sway = math.tau * seconds / SWAY_SECONDS + sway_phase
        closeness = min(max(math.log(70 / rows) / math.log(70 / 20), 0), 1.1)
        tilt = stance.tilts[1] + (stance.tilts[0] - stance.tilts[1]) * closeness + 2.5 * math.sin(1.3 * sway)
        turn = first_turn + rate * min(since, seconds)
        wander = leaning * stance.drift * rows
        return Camera(
            camera.x + wander * math.cos(sway),
            camera.y + wander * math.sin(sway) / 2,
            camera.zoom * (shorter / rows / camera.zoom) ** leaning,
            leaning * math.radians(tilt),
            leaning * (turn if limit == math.inf else limit * math.sin(turn / limit)),
            eased(since / RISING_SECONDS),
            1 + leaning * FOCUS_PULL * math.tanh(2 * math.sin(math.tau * seconds / FOCUS_SECONDS + focus_phase)) / 2,
        )

    return camera_at
