"""An ecosystem, spread over the screen with a new seed each time, or shown as it was saved."""

import math
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import numpy as np

from lifesaver.ecosystem.appearance import Appearance
from lifesaver.ecosystem.board import EcosystemBoard
from lifesaver.ecosystem.collection import all_ecosystems
from lifesaver.ecosystem.fills import Lattice, RandomFill
from lifesaver.ecosystem.occupants import Occupant
from lifesaver.ecosystem.reading import Ecosystem, load_ecosystem
from lifesaver.engine.cells import Box
from lifesaver.errors import LifesaverError
from lifesaver.paint.layout import Layout, Tile
from lifesaver.paint.legend import LegendPainter
from lifesaver.paint.pixels import Damage, Pixels
from lifesaver.settings.schema import Settings
from lifesaver.show.caption import Caption
from lifesaver.show.free_run import END_AFTER
from lifesaver.show.shuffle import shuffled_forever
from lifesaver.show.stage import Pacer, Stage, step_cost
from lifesaver.show.verdict import Dullness
from lifesaver.system.log import log

PACE = 2 / 3  # Whole waves move here, where in a soup only a few cells do.
FEWEST_SEEDS = 10  # For each fill, so that a thumbnail has every species.
REPEATING_SECONDS = 25  # Spirals repeat by nature.
LONGEST_TRAIL = 0.5  # Longer ones would pass for a stage of life.


class EcosystemScene:
    def __init__(self, stage: Stage, name: str, ecosystem: Ecosystem) -> None:
        layout, ecosystem = _as_saved(stage, ecosystem) if _has_own_size(ecosystem) else _spread(stage, ecosystem)
        conditions, look = ecosystem.conditions, stage.look()
        look = replace(look, trails=min(look.trails, LONGEST_TRAIL))
        self.title, self.board = name, EcosystemBoard(conditions, *ecosystem.start())
        if not self.board.population:
            raise LifesaverError("nothing lives in it")
        self._appearance = Appearance(conditions, look.background)
        self._painter = LegendPainter(layout, look, self._appearance.legend)
        self._painter.observe(self._appearance.values(self.board.words()))
        cast = ", ".join(species.name for species in conditions.species)
        self._caption = Caption(stage, name, cast, look.background, Box(0, 0, 1, 1), shaded=True)
        self._pacer = Pacer(PACE * stage.settings.speed, look)
        self._verdict = Dullness(self.board, int(conditions.territory.usable.sum()))
        self._longest = stage.settings.scene_seconds or math.inf
        self._seconds = self._dull_seconds = self._tired_seconds = 0.0

    @property
    def over(self) -> bool:
        return (
            self._seconds >= self._longest
            or self._dull_seconds >= END_AFTER
            or self._tired_seconds >= REPEATING_SECONDS
        )

    def advance(self, seconds: float) -> None:
        self._seconds += seconds
        generations = self._pacer.due(seconds, step_cost(self.board.width * self.board.height, is_ecosystem=True))
        for _ in range(generations):
            self.board.step()
            self._verdict.observe()
        if generations:
            self._painter.observe(self._appearance.values(self.board.words()))
        self._dull_seconds = self._dull_seconds + seconds if self._verdict.dull else 0
        self._tired_seconds = self._tired_seconds + seconds if self._verdict.tired else 0
        self._painter.advance(seconds, self._pacer.speed)

    def paint(self, pixels: Pixels) -> Damage:
        return self._caption.over(self._painter, pixels, self._seconds)


def _has_own_size(ecosystem: Ecosystem) -> bool:
    """Cells that were put in their places need the territory that they were put in."""
    return bool(ecosystem.state) or any(isinstance(fill, Lattice) for fill in ecosystem.fills)


def _spread(stage: Stage, ecosystem: Ecosystem) -> tuple[Layout, Ecosystem]:
    old = ecosystem.conditions
    layout = stage.layout(old.territory.grid)
    territory = replace(old.territory, width=layout.columns, height=layout.rows)
    conditions = replace(old, territory=territory, seed=int(stage.random.integers(2**48)))
    share = stage.settings.density / 100 / len(old.species)
    soup = [RandomFill(share, Occupant(species=index)) for index in range(len(old.species))]
    least = min(FEWEST_SEEDS / (layout.columns * layout.rows), 0.1)
    fills = [
        replace(f, probability=max(f.probability, least))
        for f in ecosystem.fills
        if isinstance(f, RandomFill) and f.probability
    ]
    return layout, Ecosystem(conditions, fills or soup)


def _as_saved(stage: Stage, ecosystem: Ecosystem) -> tuple[Layout, Ecosystem]:
    territory = ecosystem.conditions.territory
    area = stage.area
    for size in range(stage.settings.cell_size or 4 * stage.cell_size, 0, -1):
        tile = Tile.of(size, territory.grid)
        width, height = tile.extent(territory.width, territory.height)
        if width <= area.width and height <= area.height:
            left, top = area.left + (area.width - width) // 2, area.top + (area.height - height) // 2
            return Layout(tile, territory.width, territory.height, left, top), ecosystem
    raise LifesaverError(f"its {territory.width}×{territory.height} cells do not fit on this screen")


def ecosystem_turns(settings: Settings, random: np.random.Generator) -> Callable[[Stage], EcosystemScene]:
    skipped = {name.casefold() for name in settings.skip_ecosystems}
    folders = {k: v for k, v in all_ecosystems(settings.ecosystem_folder).items() if k.casefold() not in skipped}
    turns, bad = shuffled_forever(list(folders), random), set[Path]()

    def next_scene(stage: Stage) -> EcosystemScene:
        while len(bad) < len(folders):
            name = next(turns)
            try:
                if folders[name] not in bad:
                    return EcosystemScene(stage, name, load_ecosystem(folders[name]))
            except LifesaverError as error:
                bad.add(folders[name])
                log.warning("passing over the ecosystem %s: %s", name, error)
        raise LifesaverError("no ecosystem is left to show; check skip_ecosystems and ecosystem_folder")

    return next_scene
