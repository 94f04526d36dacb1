"""Choosing the next pattern, in turn from the user's own and from the gallery."""

from itertools import cycle

import numpy as np

from lifesaver.errors import LifesaverError
from lifesaver.patterns.collection import user_collection
from lifesaver.patterns.files import MIB
from lifesaver.patterns.gallery import gallery
from lifesaver.settings.schema import Settings
from lifesaver.show.showpiece import Showpiece
from lifesaver.show.shuffle import shuffled_forever
from lifesaver.show.stage import Stage
from lifesaver.system.log import log

LARGEST_FILE = 4 * MIB  # Reading a larger one would make the scene on screen stutter.
FILES_PER_TURN = 50
GALLERY_TRIES = 10


class Curator:
    def __init__(self, settings: Settings, random: np.random.Generator) -> None:
        skipped = {name.casefold() for name in settings.skip_patterns}
        found = user_collection(settings.pattern_folder)
        files = [file for key, file in found.items() if key.casefold() not in skipped]
        self._files = shuffled_forever(files, random)
        self._exhibits = shuffled_forever([e for e in gallery() if e.name.casefold() not in skipped], random)
        self._bad: set[str] = set()
        sources = (self._from_files, self._from_gallery)
        # One or two files of the user's would wear thin if they had every other turn.
        gallery_turns = max(4 - len(files), 1)
        self._turns = cycle([sources, *[sources[::-1]] * gallery_turns])

    def next_scene(self, stage: Stage) -> Showpiece:
        for source in next(self._turns):
            if scene := source(stage):
                return scene
        raise LifesaverError("no pattern is left to show; check skip_patterns and pattern_folder")

    def _from_gallery(self, stage: Stage) -> Showpiece | None:
        scene = None
        for _, exhibit in zip(range(GALLERY_TRIES), self._exhibits, strict=False):
            scene = Showpiece(stage, exhibit.pattern(), kind=exhibit.kind, pace=exhibit.pace)
            if scene.framing.shrink == 1:
                break
        return scene

    def _from_files(self, stage: Stage) -> Showpiece | None:
        for _, file in zip(range(FILES_PER_TURN), self._files, strict=False):
            if file.label in self._bad:
                continue
            try:
                return Showpiece(stage, file.read_named(LARGEST_FILE))
            except LifesaverError as error:
                self._bad.add(file.label)
                log.warning("passing over %s", file.blamed(error))
        return None
