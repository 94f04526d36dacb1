"""Which scene comes next: a shuffled mix in which nothing comes round again too soon."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import cycle

import numpy as np

from lifesaver.errors import LifesaverError
from lifesaver.paint.colors import PALETTES
from lifesaver.settings.schema import Settings
from lifesaver.show.shuffle import shuffled_forever
from lifesaver.show.soup import soup_scene
from lifesaver.show.stage import SMALLEST_AUTO_CELL, Scene, Stage
from lifesaver.system.log import log

SCENE_SHARES = {"soup": 6, "patterns": 8, "text": 1, "clock": 1, "ecosystem": 2}  # By time, soups come to about half.


@dataclass(frozen=True)
class Program:
    """All that decides what a show shows. `only` makes every scene, in place of the mix. `now` is for the clock."""

    settings: Settings
    seed: int | None = None
    only: Callable[[Stage], Scene] | None = None
    now: Callable[[], datetime] = datetime.now
    smallest_cell: int = SMALLEST_AUTO_CELL


def _spread_out(kinds: Sequence[str], random: np.random.Generator) -> Iterator[str]:
    """The kinds in proportion to their shares, each at roughly even intervals. A soup opens the show."""
    due = {kind: 0.0 if kind == "soup" else random.uniform(0.3, 1) / SCENE_SHARES[kind] for kind in kinds}
    while True:
        kind = min(due, key=due.__getitem__)
        due[kind] += random.uniform(0.6, 1.4) / SCENE_SHARES[kind]
        yield kind


class Playlist:
    def __init__(self, program: Program, random: np.random.Generator) -> None:
        settings = program.settings
        self._program, self._random = program, random
        self._kinds = _spread_out(settings.scenes, random)
        self._palettes = shuffled_forever([*PALETTES] if settings.palette == "random" else [settings.palette], random)
        self._soups = shuffled_forever(settings.soups, random)
        self._opening = "random" if "random" in settings.soups else None
        self._phrases = cycle([phrase.strip() for phrase in settings.text.split("|") if phrase.strip()])
        self._patterns: Callable[[Stage], Scene] | None = None
        self._ecosystems: Callable[[Stage], Scene] | None = None
        self._complaints: set[str] = set()

    def stage(self, width: int, height: int) -> Stage:
        program, [random] = self._program, self._random.spawn(1)
        return Stage(program.settings, width, height, next(self._palettes), random, program.smallest_cell)

    def next_scene(self, width: int, height: int) -> Scene:
        """A kind of scene that cannot be shown gives its turn to another, and at last to a soup."""
        stage = self.stage(width, height)
        for _ in range(sum(SCENE_SHARES.values())):
            kind = "chosen" if self._program.only else next(self._kinds)
            try:
                return self._scene(kind, stage)
            except LifesaverError as error:
                if kind not in self._complaints:
                    self._complaints.add(kind)
                    log.warning("passing over the %s scene: %s", kind, error)
        return self._scene("soup", stage)

    def _scene(self, kind: str, stage: Stage) -> Scene:
        # Fonts and pattern files are imported when their turn comes, which keeps them out of the start.
        if kind == "soup":
            opening, self._opening = self._opening, None
            return soup_scene(stage, opening or next(self._soups))
        if self._program.only:
            return self._program.only(stage)
        if kind == "patterns":
            from lifesaver.show.curator import Curator

            self._patterns = self._patterns or Curator(stage.settings, self._random).next_scene
            return self._patterns(stage)
        if kind == "ecosystem":
            from lifesaver.show.ecosystem import ecosystem_turns

            self._ecosystems = self._ecosystems or ecosystem_turns(stage.settings, self._random)
            return self._ecosystems(stage)
        from lifesaver.show.words import clock_text, words_scene

        if kind == "clock":
            return words_scene(stage, clock_text(self._program.now(), stage.settings.clock_format))
        if phrase := next(self._phrases, None):
            return words_scene(stage, phrase)
        raise LifesaverError("the text setting is empty")
