"""From the arguments that say what to show, to the program."""

from argparse import Namespace
from concurrent.futures import Future, wait
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from lifesaver.errors import LifesaverError
from lifesaver.settings.schema import RULE_NUMBERS, Settings
from lifesaver.show.context import SceneContext
from lifesaver.show.playlist.rotation import NotReadyError
from lifesaver.show.program import Program
from lifesaver.show.scene import Scene, SceneMaker
from lifesaver.system.background import in_background
from lifesaver.system.files import ANY_WAIT, SHORT_WAIT
from lifesaver.system.log import log

if TYPE_CHECKING:
    from lifesaver.patterns.pattern import Pattern

PATTERN_PATIENCE = 0.2  # Seconds.


def program_from(
    arguments: Namespace, settings: Settings, *, must_start: bool = False, may_wait: bool = True
) -> Program:
    """Unless it `may_wait`, soups play while a slow --pattern is read, and a late error is only logged."""
    program = Program(settings, vars(arguments).get("seed"))
    if "pattern" not in arguments:
        return program
    from lifesaver.patterns.files import patterns_in  # Most starts need no reader.
    from lifesaver.show.scenes.pictures.reading import is_picture

    def read() -> SceneMaker:
        if is_picture(arguments.pattern.name):
            return _picture_scenes(arguments.pattern)
        files = patterns_in(arguments.pattern, SHORT_WAIT if may_wait else ANY_WAIT)
        return partial(_pattern_scene, _as_chosen(files[0].read_named(), arguments, settings))

    reading = in_background(read)
    wait([reading], None if may_wait else PATTERN_PATIENCE)
    try:
        if reading.done():
            reading.result()
        else:
            log.info("showing soups until %s has been read", arguments.pattern)
    except LifesaverError as error:
        if not must_start:
            raise
        log.warning("ignoring --pattern: %s", error)
        return program
    return replace(program, only=partial(_scene_once_read, reading))


def _as_chosen(pattern: "Pattern", arguments: Namespace, settings: Settings) -> "Pattern":
    if any(name in arguments for name in ("rule", *RULE_NUMBERS)):
        pattern = pattern.under(settings.life_rule)
    if not pattern.population:
        raise LifesaverError("; ".join([f"{arguments.pattern}: it has no live cells", *pattern.warnings]))
    for warning in pattern.warnings:
        log.warning("%s: %s", arguments.pattern, warning)
    return pattern


def _pattern_scene(pattern: "Pattern", context: SceneContext) -> Scene:
    from lifesaver.show.scenes.patterns.own_pattern import own_pattern_scene

    return own_pattern_scene(context, pattern)


def _picture_scenes(path: Path) -> SceneMaker:
    from lifesaver.show.scenes.pictures.picture import picture_scene
    from lifesaver.show.scenes.pictures.reading import read_picture

    return partial(picture_scene, title=path.name, picture=read_picture(path))


def _scene_once_read(reading: Future[SceneMaker], context: SceneContext) -> Scene:
    if not reading.done():
        raise NotReadyError(reading.done)
    return reading.result()(context)
