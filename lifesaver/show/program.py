"""All that decides what a show shows."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import datetime

import numpy as np

from lifesaver.engine.cells import Box
from lifesaver.settings.schema import Settings
from lifesaver.show.context import SMALLEST_AUTO_CELL, SceneContext
from lifesaver.show.playlist.openings import Openings
from lifesaver.show.scene import SceneMaker, SkipEntry
from lifesaver.system.background import Worker, at_once


@dataclass(frozen=True)
class Program:
    """`only` makes every scene, in place of the mix. `now` is for the clock.

    Slow work goes to the `worker`, and the show plays on until that is done. So only `at_once` repeats exactly.
    """

    settings: Settings
    seed: int | None = None
    only: SceneMaker | None = None
    now: Callable[[], datetime] = datetime.now
    smallest_cell: int = SMALLEST_AUTO_CELL
    worker: Worker = at_once
    monitors: tuple[Box, ...] = ()  # Within the screen, if that spans several.
    openings: Openings = field(default_factory=Openings, compare=False)

    def context(self, width: int, height: int, palette: str, random: np.random.Generator) -> SceneContext:
        return SceneContext(
            self.settings, width, height, palette, random, self.smallest_cell, self.now, self.worker,
            monitors=self.monitors,
        )  # fmt: skip

    def leaving_out(self, entry: SkipEntry) -> "Program":
        names = dict.fromkeys((*self.settings.value_of(entry.setting), entry.name))
        return replace(self, settings=self.settings.overlaid({entry.setting: tuple(names)}))
