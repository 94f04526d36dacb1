"""The time stands readable for a while, and then explodes into Life."""

from dataclasses import replace
from functools import partial

import numpy as np

from lifesaver.settings.schema import Settings
from lifesaver.show.context import SceneContext
from lifesaver.show.scene import Scene, SceneMaker
from lifesaver.show.scenes.text import text_scene
from lifesaver.system.local_time import time_text

MOST_LATE = 5  # Seconds for which the minute that has just ended may go on standing.


def scenes(settings: Settings, random: np.random.Generator) -> SceneMaker:
    return clock_scene


def clock_scene(context: SceneContext) -> Scene:
    """A long hold is a run of scenes, one for each minute, of which only the last explodes."""
    now, settings = context.now(), context.settings
    text = time_text(now, settings.clock_format)
    rest_of_minute = 60 - now.second
    rest_of_hold = (settings.hold_seconds or 0) - rest_of_minute
    if rest_of_hold <= MOST_LATE:
        return text_scene(context, text, part="clock")
    scene = text_scene(context, text, leave_after=rest_of_minute, part="clock")
    later = replace(context, settings=replace(settings, hold_seconds=rest_of_hold))
    scene.sequel = partial(clock_scene, later)
    return scene
