"""Which scene comes next: each kind has its share of the turns, and a calm scene follows a busy one."""

import importlib
import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import cycle, islice

import numpy as np

from lifesaver.errors import LifesaverError
from lifesaver.paint.color.colors import PALETTES
from lifesaver.settings.layers import settings_in_turn
from lifesaver.settings.scenes import SCENE_KINDS, scenes_following
from lifesaver.show.context import SceneContext
from lifesaver.show.playlist.depth_turns import DepthTurns
from lifesaver.show.playlist.rotation import NotReadyError, ShowHistory, TooBusyError, shuffled_forever
from lifesaver.show.program import Program
from lifesaver.show.scene import Scene, SceneMaker, SkipEntry
from lifesaver.system import places
from lifesaver.system.log import log


class Playlist:
    def __init__(self, program: Program, random: np.random.Generator, screen: int = 0) -> None:
        self._random = random
        self._history = ShowHistory(places.show_history() if program.seed is None else None, program.openings, screen)
        turns = [program.settings] if program.only else settings_in_turn(program.settings)
        if len(turns) > 1:
            first = self._history.first_of("presets", random.permutation(len(turns)).tolist())
            turns = turns[first:] + turns[:first]
        began: dict[str, float] = {}
        self._mixes = cycle([_Mix(replace(program, settings=settings), random, began) for settings in turns])
        self.left_out: list[SkipEntry] = []  # Any thread may add to it.
        self._depth = DepthTurns(random.spawn(1)[0])
        self._last: Scene | None = None
        self._seconds = 0.0  # Of the show so far.

    def next_scene(self, width: int, height: int, *, has_gpu: bool = False) -> Scene:
        mix = next(self._mixes)
        for entry in self.left_out.copy():
            mix.leave_out(entry)
        [random] = self._random.spawn(1)
        palette = self._history.first_of("palettes", islice(mix.palettes, len(PALETTES)))
        context = mix.program.context(width, height, palette, random)
        context = replace(context, history=self._history, has_gpu=has_gpu)
        seconds = self._seconds + (self._last.seconds if self._last else 0)
        if self._last:
            self._depth.record(self._last.seconds, self._last.leans_at)
        context = replace(context, calm=bool(self._last and self._last.is_busy), leans_at=self._depth.leans_at(context))
        self._last, self._seconds = mix.next_scene(context, seconds), seconds
        return self._last


class _Mix:
    """The scenes of one set of settings. Presets that take turns have one each."""

    def __init__(self, program: Program, random: np.random.Generator, began: dict[str, float]) -> None:
        """All mixes share `began`, which says when each kind last did."""
        settings = program.settings
        self.program, self._random, self._began = program, random, began
        self.palettes = shuffled_forever([*PALETTES] if settings.palette == "random" else [settings.palette], random)
        kinds = {name: SCENE_KINDS[name] for name in settings.scenes}
        kinds = {name: kind for name, kind in kinds.items() if not kind.needs or settings.value_of(kind.needs)} or kinds
        self._due = {name: random.uniform(*kind.first_due) / kind.share for name, kind in kinds.items()}
        self._makers: dict[str, SceneMaker] = {}
        self._complaints: set[str] = set()

    def leave_out(self, entry: SkipEntry) -> None:
        if entry.name not in self.program.settings.value_of(entry.setting):
            self.program = self.program.leaving_out(entry)
            for kind in scenes_following(entry.setting):
                self._makers.pop(kind, None)

    def next_scene(self, context: SceneContext, now: float) -> Scene:
        """A kind that cannot be shown gives its turn to another, and at last to a soup or to a wait."""
        only = self.program.only
        scene = self._logging_failure("chosen", lambda: only(context)) if only else self._due_scene(context, now)
        return scene or self._scene("soup", context)

    def _due_scene(self, context: SceneContext, now: float) -> Scene | None:
        is_too_busy = False
        waiting: NotReadyError | None = None
        kinds = [kind for kind in self._due if SCENE_KINDS[kind].suits_thumbnails or not context.is_thumbnail]
        kinds = [kind for kind in kinds if context.allows_depth or not SCENE_KINDS[kind].needs_depth]
        kinds.sort(key=lambda kind: (self._is_resting(kind, now), self._due[kind]))
        if kinds:
            kinds.insert(0, kinds.pop(kinds.index(context.history.first_of("scenes", kinds))))
        for kind in kinds:
            try:
                scene = self._logging_failure(kind, partial(self._scene, kind, context))
            except TooBusyError:
                is_too_busy = True
                continue
            except NotReadyError as error:
                waiting = error
                continue
            self._due[kind] += self._random.uniform(0.6, 1.4) / SCENE_KINDS[kind].share
            if scene:
                self._began[kind] = now
                return scene
        if is_too_busy:
            return self._due_scene(replace(context, calm=False), now)
        if waiting:
            raise waiting
        return None

    def _is_resting(self, kind: str, now: float) -> bool:
        """Such a kind is shown only if no other can be."""
        return now < self._began.get(kind, -math.inf) + SCENE_KINDS[kind].rest_seconds

    def _logging_failure(self, kind: str, build: Callable[[], Scene]) -> Scene | None:
        try:
            return build()
        except LifesaverError as error:
            if kind not in self._complaints:
                self._complaints.add(kind)
                log.warning("passing over the %s scene: %s", kind, error)
            return None

    def _scene(self, kind: str, context: SceneContext) -> Scene:
        if kind not in self._makers:  # A module is imported only now, which keeps it out of the start.
            module = importlib.import_module(f"lifesaver.show.scenes.{SCENE_KINDS[kind].module}")
            self._makers[kind] = module.scenes(self.program.settings, self._random)
        return self._makers[kind](context)
