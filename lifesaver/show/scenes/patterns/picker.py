"""The `patterns` kind of scene: the user's own patterns and the gallery's, by turns."""

from dataclasses import replace

import numpy as np

from lifesaver.errors import LifesaverError
from lifesaver.patterns.collection import read_for_show, user_files
from lifesaver.patterns.files import PatternFile
from lifesaver.patterns.gallery import gallery
from lifesaver.patterns.pattern import Pattern
from lifesaver.settings.schema import Settings
from lifesaver.show.context import SceneContext
from lifesaver.show.playlist.own_files import OwnFiles
from lifesaver.show.playlist.rotation import NotReadyError, Rotation
from lifesaver.show.scene import Scene, SceneMaker, SkipEntry
from lifesaver.show.scenes.patterns.gallery_pattern import BUSY_KINDS, gallery_scene, suits_giants
from lifesaver.show.scenes.patterns.own_pattern import own_pattern_scene
from lifesaver.system.log import log

FEW_FILES = 4
TURNS_BETWEEN_GIANTS = 14  # A giant takes a minute, and leaves much of the screen dark.


def scenes(settings: Settings, random: np.random.Generator) -> SceneMaker:
    return _PatternPicker(settings, random).next_scene


def _read(file: PatternFile) -> Pattern:
    try:
        pattern = read_for_show(file)
    except LifesaverError as error:
        raise LifesaverError(file.blamed(error)) from error
    for warning in pattern.warnings:
        log.warning("%s: %s", file.label, warning)
    return pattern


class _PatternPicker:
    def __init__(self, settings: Settings, random: np.random.Generator) -> None:
        self._folder = settings.pattern_folder
        self._skipped = frozenset(name.casefold() for name in settings.skip_patterns)
        self._own_random, self._gallery_random = random.spawn(2)
        self._own: OwnFiles[PatternFile, Pattern] | None = None
        self._gallery_turns_left = 0
        self._turns_before_first_giant = int(self._gallery_random.integers(1, TURNS_BETWEEN_GIANTS))

    def next_scene(self, context: SceneContext) -> Scene:
        if self._own is None:
            rotation = Rotation("own patterns", context.history, self._own_random)
            listing = ((key, file) for key, file in user_files(self._folder) if key.casefold() not in self._skipped)
            self._own = OwnFiles(listing, _read, rotation, context.worker)
            if not self._own.is_ready():  # An ordinary folder is by the next try, and then has the first turn.
                raise NotReadyError(lambda: True)
        if not self._gallery_turns_left and (scene := self._own_scene(context, self._own)):
            return scene
        if scene := self._gallery_scene(context) or self._own_scene(context, self._own):
            return scene
        if not self._own.is_empty:
            raise NotReadyError(self._own.is_ready)
        raise LifesaverError("no pattern is left to show; check skip_patterns and pattern_folder")

    def _own_scene(self, context: SceneContext, own: OwnFiles[PatternFile, Pattern]) -> Scene | None:
        found = own.take()
        if found is None:
            return None
        key, pattern = found
        # One or two files would wear thin if they had every other turn.
        self._gallery_turns_left = max(FEW_FILES - own.count, 1)
        try:
            scene = own_pattern_scene(context, pattern)
        except LifesaverError as error:
            log.warning("passing over %s: %s", pattern.name, error)
            return None
        scene.skip_entry = SkipEntry("skip_patterns", key)
        return scene

    def _gallery_scene(self, context: SceneContext) -> Scene | None:
        entries = {entry.name: entry for entry in gallery() if entry.name.casefold() not in self._skipped}
        if not suits_giants(context):
            entries = {name: entry for name, entry in entries.items() if entry.kind != "giant"} or entries
        if not entries:
            return None
        rotation = Rotation("gallery", context.history, self._gallery_random)
        busy_by_name = {name: entry.kind in BUSY_KINDS for name, entry in entries.items()}
        wants_giant = self._is_giant_due(context.history.shown("gallery"))
        wanted = {name for name, entry in entries.items() if entry.is_giant == wants_giant}
        entry = entries[rotation.take(busy_by_name, calm=context.calm, prefer=wanted)]
        if entry.widths:
            widths = Rotation(f"{entry.name} widths", context.history, self._gallery_random)
            width = widths.take(dict.fromkeys(map(str, entry.widths), False), calm=False)
            entry = replace(entry, width=int(width))
        self._gallery_turns_left = max(self._gallery_turns_left - 1, 0)
        scene = gallery_scene(context, entry, rivals=list(entries.values()))
        scene.skip_entry = SkipEntry("skip_patterns", entry.name)
        return scene

    def _is_giant_due(self, shown: list[str]) -> bool:
        """It counts the turns of earlier starts too, or short runs would leave all the giants to the last."""
        giants = {entry.name for entry in gallery() if entry.is_giant}
        return len(shown) >= self._turns_before_first_giant and giants.isdisjoint(shown[-TURNS_BETWEEN_GIANTS:])
