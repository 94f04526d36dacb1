"""Towers of time: each generation lies on the one before. A still life is a column, a glider a slanting beam."""

from collections import deque
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from lifesaver.engine.cells import Box, Cells, blank
from lifesaver.paint.camera import Camera
from lifesaver.paint.color import tints
from lifesaver.paint.color.colorings import coloring_for
from lifesaver.paint.depth.towers import TowerRecorder
from lifesaver.patterns.gallery import gallery
from lifesaver.rules.parsing import parse_rule
from lifesaver.rules.region import Region
from lifesaver.settings.schema import SCHEMA, Settings
from lifesaver.show.camera.slanting import Stance
from lifesaver.show.context import SceneContext
from lifesaver.show.playlist.rotation import Rotation
from lifesaver.show.scene import Scene, SceneMaker
from lifesaver.show.scenes.patterns.copies import joined, reoriented
from lifesaver.show.scenes.soup.symmetry import kaleidoscope, random_cells
from lifesaver.show.text.caption import caption

SIDE = 220  # Of the world, in cells.
SECONDS = 45
SPEED = 5  # At the usual speed of a soup.
HEAD_START = 55
PALETTES = ("sunset", "ember", "blossom", "orchid", "ocean", "glacier", "aurora")  # The others begin too acid.
STANCE = Stance(closing=1, tilts=(58, 56), drift=0.12, is_needed=True)

Random = np.random.Generator


def _scattered(count: int, side: int, share: float) -> Callable[[Random], Cells]:
    """Small patches of soup, which spread into towns."""

    def start(random: Random) -> Cells:
        cells = blank(SIDE, SIDE)
        for number in range(count):  # Like the seeds of a sunflower, which leaves no part bare.
            spot = 0.42 * SIDE * np.sqrt((number + 0.3) / count) * np.exp(2.4j * number)
            left, top = (np.array([spot.real, spot.imag]) + (SIDE - side) / 2 + random.integers(-3, 4, 2)).astype(int)
            cells[Box(left, top, side, side).slices] |= random.random((side, side)) < share
        return cells

    return start


def _soup(share: float) -> Callable[[Random], Cells]:
    return lambda random: (random.random((SIDE, SIDE)) < share).astype(np.uint8)


def _mandala(share: float) -> Callable[[Random], Cells]:
    return lambda random: random_cells(random, (SIDE, SIDE), share, kaleidoscope)


def _pinwheel(name: str, *places: tuple[int, int]) -> Callable[[Random], Cells]:
    """A gallery pattern at some places, and all that four times about the middle."""

    def start(random: Random) -> Cells:
        [entry] = [entry for entry in gallery() if entry.name == name]
        arms = [joined([entry.pattern().centered().cells.moved(x, y) for x, y in places])]
        for _ in range(3):
            arms.append(reoriented(arms[-1], swap=True, flip_x=True))
        return joined(arms).read(Box(-SIDE // 2, -SIDE // 2, SIDE, SIDE))

    return start


class TowerStart(NamedTuple):
    description: str
    rule: str
    cells: Callable[[Random], Cells]
    rows: float = 62  # On the screen.
    skipped: int = 0  # Generations that are too crowded to be worth building.


_GUNS = _pinwheel("Gosper glider gun", (26, 8), (62, -10))
_ACORNS = _pinwheel("Acorn", (20, 12), (52, -14), (44, 44))
STARTS = {
    "A city": TowerStart("Each floor is one generation of Life.", "Life", _scattered(60, 9, 0.45)),
    "Downtown": TowerStart("Shapes that never change become columns.", "Life", _soup(0.3), 54, 220),
    "A cathedral": TowerStart("A mirrored start stays mirrored all the way up.", "Life", _mandala(0.2), 70, 120),
    "Guns": TowerStart("A gun is a tower, and its gliders are beams.", "Life", _GUNS, 56, 150),
    "Acorns": TowerStart("Seven cells each, and they grow into oaks.", "Life", _ACORNS, 66, 60),
    "HighLife": TowerStart("Much like Life, with a shape that copies itself.", "HighLife", _mandala(0.25), 64, 160),
    "tlife": TowerStart("In this rule, T shapes fly off as beams.", "B3/S2-i34q", _mandala(0.3), 58, 20),
    "Honeycomb": TowerStart("On hexagons, spinners twist into pillars.", "B2/S34H", _soup(0.25), 48, 12),
}  # fmt: skip


def scenes(settings: Settings, random: Random) -> SceneMaker:
    recent: deque[str] = deque(maxlen=len(PALETTES) // 2 + 1)  # Towers are so alike that a palette is soon known again.

    def next_scene(context: SceneContext) -> Scene:
        context = context.with_palette_of([palette for palette in PALETTES if palette not in recent])
        recent.append(context.palette)
        name = Rotation("towers", context.history, random).take(dict.fromkeys(STARTS, False), calm=False)
        return towers_scene(context, name)

    return next_scene


def towers_scene(context: SceneContext, name: str) -> Scene:
    start, context = STARTS[name], replace(context, leans_at=-np.inf)
    rule, speed = parse_rule(start.rule), SPEED * context.settings.speed / SCHEMA["speed"].default
    region = Region(rule.neighborhood, SIDE, SIDE, seamless=True)
    board = region.board(rule, start.cells(context.random))
    board.advance(start.skipped)
    view, world = region.view(board), region.rect
    left, top = (int(middle) // 2 * 2 - SIDE // 2 for middle in (world.center[0] / rule.lattice.pitch, world.center[1]))
    recorder = TowerRecorder(rule.lattice, Box(left, top, SIDE, SIDE))
    for _ in range(HEAD_START):
        recorder.observe(view, 1, 0)
        board.advance(1)
    look = replace(context.look(), form="solid")
    image = context.image(
        rule.lattice, look, coloring_for(look, rule), tints.waves(context.random, world), towers=recorder
    )
    return Scene(
        context, f"Towers: {name}", board, image, view=view, stance=STANCE, speed=min(speed, 2 * SPEED),
        camera=Camera(*world.center, min(context.area[2:]) / start.rows), longest=SECONDS,
        captions=caption(context, "Towers of time", start.description),
    )  # fmt: skip
