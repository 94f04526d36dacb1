"""A gallery pattern on a torus, repeated like wallpaper: it fills any screen for the cost of one tile."""

import math

import numpy as np

from lifesaver.engine.cells import Box, Cells
from lifesaver.engine.cells.sparse import SparseCells
from lifesaver.engine.repeated import Repeated
from lifesaver.engine.universe import Board
from lifesaver.paint.camera import Camera
from lifesaver.paint.color import tints
from lifesaver.paint.color.colorings import own_states
from lifesaver.patterns.gallery import GalleryEntry
from lifesaver.rules.colors import StateColors
from lifesaver.rules.tables.wireworld import HEAD, TAIL, WIRE
from lifesaver.show.camera.shots import Shot, ShotSequence, Slot
from lifesaver.show.context import SceneContext
from lifesaver.show.scene import Scene
from lifesaver.show.scenes.crowded import with_cool_palette
from lifesaver.show.scenes.patterns.own_pattern import GLIDE_SECONDS, HOLD_SECONDS
from lifesaver.show.text.caption import caption

SECONDS = 32
AFTERGLOW = 8  # Generations.
FASTEST = 2000  # Generations a second.
SLOWEST_STRIDING, STRIDES_A_SECOND = 60, 15


class Striding:
    """A universe whose generation is many of a board's. An ant needs thousands, and to show each would cost much."""

    def __init__(self, board: Board, stride: int) -> None:
        self._board, self._stride, self.generation = board, stride, 0

    @property
    def population(self) -> int:
        return self._board.population

    @property
    def bounds(self) -> Box | None:
        return self._board.bounds

    @property
    def settled(self) -> bool:
        return self._board.settled

    def read(self, box: Box, level: int = 0) -> Cells:
        return self._board.read(box, level)

    def put(self, cells: SparseCells) -> None:
        self._board.put(cells)

    def cells(self) -> SparseCells:
        return self._board.cells()

    def advance(self, generations: int, budget: float = math.inf) -> int:
        self._board.advance(generations * self._stride, budget)
        self.generation += generations
        return generations


class GlowingWires(Repeated):
    """Wire stays warm behind an electron. The states after WIRE are ever warmer wire."""

    def _next_states(self, generations: int) -> Cells:
        cooled = np.maximum(np.arange(256) - generations, WIRE).astype(np.uint8)
        cooled[[HEAD, TAIL]] = WIRE + AFTERGLOW
        states = super()._next_states(generations)
        return np.where(states == WIRE, cooled.take(self._states), states)


def _with_afterglow(colors: StateColors) -> StateColors:
    warm = (colors.own[WIRE - 1]._replace(warmth=(step / (AFTERGLOW + 1)) ** 1.5) for step in range(1, AFTERGLOW + 1))
    return colors._replace(own=(*colors.own, *warm))


def tiling_scene(context: SceneContext, entry: GalleryEntry) -> Scene:
    is_circuit = entry.kind == "circuit"
    context = with_cool_palette(context)
    settings, area, pattern = context.settings, context.area, entry.pattern()
    seconds = min(SECONDS, settings.scene_seconds or math.inf)
    shots = math.ceil(seconds / (HOLD_SECONDS + GLIDE_SECONDS)) if context.camera_moves else 1
    shorter, (closest, widest) = min(area.width, area.height), entry.rows

    def camera_at(progress: float) -> Camera:
        zoom = max(math.ceil(shorter / (closest * (widest / closest) ** progress)), 2)
        return Camera(0.5, 0.5, context.cell_size if settings.cell_size else zoom).aligned(area)

    def pick(slot: Slot) -> Shot:
        return Shot(camera_at(slot.number / (shots - 1) if shots > 1 else 0.6))

    board = pattern.board()
    view = camera_at(0.6).view(area)
    random = context.random
    is_round = random.random() < 0.5
    field = tints.rings(random, view.center, 0.6 * max(view[2:])) if is_round else tints.sweep(random, view)
    look, colors = context.look(), pattern.rule.colors
    coloring = own_states(look, _with_afterglow(colors) if is_circuit else colors)
    speed = min(settings.speed * entry.pace, FASTEST)
    stride = round(speed / STRIDES_A_SECOND) if speed >= SLOWEST_STRIDING else 1
    return Scene(
        context, pattern.name, Striding(board, stride), context.image(pattern.rule.lattice, look, coloring, field),
        view=GlowingWires(board) if is_circuit else Repeated(board),
        camera=ShotSequence(context, pick, holds=(HOLD_SECONDS,) * 2, glides=(GLIDE_SECONDS,) * 2, until=seconds),
        speed=speed / stride, captions=caption(context, pattern.name, pattern.author, pattern.notes),
        longest=seconds,
    )  # fmt: skip
