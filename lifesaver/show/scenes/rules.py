"""A tour of other rules: a soup in each, from the start that suits it."""

from dataclasses import replace

import numpy as np

from lifesaver.errors import LifesaverError
from lifesaver.settings.schema import SCHEMA, Settings
from lifesaver.show.context import AUTO_ROWS, SceneContext
from lifesaver.show.playlist.rotation import Rotation
from lifesaver.show.scene import Scene, SceneMaker, SkipEntry
from lifesaver.show.scenes.crowded import for_crowded_cells
from lifesaver.show.scenes.rule_starts import TOURED, RuleStart
from lifesaver.show.scenes.soup.soups import soup_scene
from lifesaver.show.text.caption import caption


def scenes(settings: Settings, random: np.random.Generator) -> SceneMaker:
    skipped = {name.casefold() for name in settings.skip_rules}
    busy_by_name = {name: start.busy for name, start in TOURED.items() if name.casefold() not in skipped}
    if not busy_by_name:
        raise LifesaverError("no rule is left to show; check skip_rules")

    def next_scene(context: SceneContext) -> Scene:
        name = Rotation("rules", context.history, random).take(busy_by_name, calm=context.calm)
        return rule_scene(context, TOURED[name])

    return next_scene


def rule_scene(context: SceneContext, start: RuleStart) -> Scene:
    """The user's speed scales the rule's own, and a form that the user chose is kept."""
    chosen = context.settings
    settings = replace(
        chosen.overlaid(start.settings()),
        speed=start.speed * chosen.speed / SCHEMA["speed"].default,
        form=start.form if chosen.form == "random" else chosen.form,
        camera=chosen.camera if context.camera_moves else "still",
        cells=0,
        ending="dull",
    )
    smallest_cell = max(context.smallest_cell * AUTO_ROWS // max(start.rows, AUTO_ROWS), 1)
    context = replace(
        context, settings=settings, auto_rows=start.rows, smallest_cell=smallest_cell, close_ups=start.close_ups
    )
    if start.crowded:
        context = for_crowded_cells(context)
    kind = str(context.random.choice(settings.soups))
    captions = caption(context, start.name, f"The rule {start.spelling}", start.description)
    opening = "whole" if context.is_thumbnail else ""  # A part of so small a world may be empty.
    scene = soup_scene(context, kind, opening=opening, captions=captions, longest=start.seconds)
    scene.title, scene.is_busy = start.name, start.busy
    scene.skip_entry = SkipEntry("skip_rules", start.name)
    return scene
