"""Life in Life. Spaceships turn out to be the lit face of one huge cell, in a grid of such cells that plays Life."""

import math

import numpy as np

from lifesaver.engine.cells import Box, Cells
from lifesaver.engine.cells.sparse import SparseCells
from lifesaver.engine.hashlife.universe import HashLife
from lifesaver.engine.universe import Readable
from lifesaver.jit import kernel
from lifesaver.paint.camera import Camera
from lifesaver.patterns import metapixels
from lifesaver.patterns.gallery import GalleryEntry, gallery
from lifesaver.patterns.metapixels import FACE, SIDE
from lifesaver.patterns.pattern import Pattern
from lifesaver.rules.families.life_like import CONWAY
from lifesaver.rules.lattice import SQUARE, Point, Rect
from lifesaver.settings.schema import Settings
from lifesaver.show.context import SceneContext
from lifesaver.show.playlist.rotation import shuffled_forever
from lifesaver.show.scene import Scene, SceneMaker
from lifesaver.show.scenes.giants.time_lapse import (
    MEMORY,
    Plan,
    generations_of,
    smooth_ramp,
    time_lapse_scene,
    timeline,
)
from lifesaver.show.text.caption import caption

SENTENCE = "Each large cell is a machine made of small ones, and plays Life by the same rule."
TITLE = "Life in Life"
SECONDS = 60
# As shares of the scene: the camera draws back to one large cell, and then to them all.
GLIDES = (0.08, 0.36), (0.36, 0.6)
FASTEST_OPENING, ONE_CELL_SPEED, LAST_SPEED = 30, 500, 1.15 * metapixels.PERIOD  # Generations a second.
FIRST_LIT_LEVEL, MOST_BOOST = 4, 4  # With each level from there, the faces' density is doubled.
FEWEST_ROWS = 13  # Of large cells, at the end.

# Patterns of the gallery that are small, and good to watch for a few dozen generations.
PLAYERS = (
    "Achim's p16", "Acorn", "Canada goose", "Coe ship", "Copperhead", "Dart", "Figure eight", "Gliders by the dozen",
    "Gosper glider gun", "Kok's galaxy", "Loafer", "Pulsar", "R-pentomino", "Thunderbird", "Turtle", "Weekender",
)  # fmt: skip


def scenes(settings: Settings, random: np.random.Generator) -> SceneMaker:
    turns = shuffled_forever([entry for entry in gallery() if entry.name in PLAYERS], random)
    return lambda context: life_in_life_scene(context, next(turns))


def life_in_life_scene(context: SceneContext, player: GalleryEntry) -> Scene:
    times = timeline(context, SECONDS)
    first, second = (smooth_ramp(times, start * times[-1], end * times[-1]) for start, end in GLIDES)
    first_speed = min(context.settings.speed, FASTEST_OPENING)
    speeds = first_speed * (ONE_CELL_SPEED / first_speed) ** first * (LAST_SPEED / ONE_CELL_SPEED) ** second

    played = math.ceil(generations_of(times, speeds)[-1] / metapixels.PERIOD)
    cells, far = _grid(context, player.pattern(), played)
    close = context.centered(Rect(*_opening_point(cells, far), 0, 0), context.cell_size * 4 // 3)
    one_cell_zoom = min(context.area.width, context.area.height) / (1.3 * SIDE)
    to_one_cell = math.log(close.zoom / one_cell_zoom) / math.log(close.zoom / far.zoom)
    shares = to_one_cell * first + (1 - to_one_cell) * second
    plan = Plan(times, speeds, [close.toward(far, share) for share in shares.tolist()], waits=False)

    universe = HashLife(metapixels.in_metapixels(cells), CONWAY.hashlife_tables(), MEMORY)
    revealed = GLIDES[-1][-1] * times[-1]
    credit = f"{player.name}, played by the {metapixels.CREDIT}"
    captions = caption(context, TITLE, credit, SENTENCE, delay=revealed)
    return time_lapse_scene(context, TITLE, universe, SQUARE, plan, captions, view=_LitFaces)


class _LitFaces:
    """From afar the machinery between the faces is denser than they are, and would outshine the pattern."""

    def __init__(self, plain: Readable) -> None:
        self._plain = plain

    def read(self, box: Box, level: int = 0) -> Cells:
        density = self._plain.read(box, level)
        if level < FIRST_LIT_LEVEL:
            return density
        lit = np.empty_like(density)
        in_columns = _is_within(box.left, box.right, level, FACE.left, FACE.right)
        in_rows = _is_within(box.top, box.bottom, level, FACE.top, FACE.bottom)
        light_faces(lit, density, in_columns, in_rows, min(level - FIRST_LIT_LEVEL + 1, MOST_BOOST))
        return lit


@kernel
def light_faces(lit: Cells, density: Cells, in_columns: Cells, in_rows: Cells, boost: int) -> None:
    columns = len(in_columns)
    assert min(len(lit), len(density)) >= columns * len(in_rows)
    most = 255 >> boost
    for row in range(len(in_rows)):
        is_in_row = in_rows[row]
        for column in range(columns):
            value = int(density[row * columns + column])
            is_face = is_in_row & in_columns[column]
            lit[row * columns + column] = min(value, most) << boost if is_face else value - (value >> 1)


def _is_within(start: int, stop: int, level: int, low: int, high: int) -> Cells:
    """For each of these squares in a line, whether it lies in that part of its metapixel."""
    places = (np.arange(start, stop) << level) % SIDE
    return np.asarray((places >= low) & (places + (1 << level) <= high), np.uint8)


def _grid(context: SceneContext, pattern: Pattern, generations: int) -> tuple[Cells, Camera]:
    """The large cells, with dead ones to beyond the edges of the screen, and the camera that sees them play."""
    area, cells = context.area, pattern.cells.array()
    cells = np.rot90(cells, int(context.random.integers(4)))
    reach = _reach(cells, generations)
    if (reach.width - reach.height) * (area.width - area.height) < 0:
        cells = cells.T
        reach = _reach(cells, generations)
    largest = min(area.width, area.height) / FEWEST_ROWS
    camera = Camera.fitting(SQUARE.rect_of(reach.grown(1)), area, largest)
    grid = SQUARE.drawn_within(camera.view(area)).grown(2)
    far = Camera((camera.x - grid.left) * SIDE, (camera.y - grid.top) * SIDE, camera.zoom / SIDE)
    return SparseCells.of(cells).read(grid), far


def _reach(cells: Cells, generations: int) -> Box:
    board = Pattern(SparseCells.of(cells)).board()
    reach = Box(0, 0, cells.shape[1], cells.shape[0])
    for _ in range(generations):
        board.advance(1)
        reach = reach.union(board.bounds or reach)
    return reach


def _opening_point(cells: Cells, far: Camera) -> Point:
    """Where the spaceships meet, on the lit cell that is nearest to the middle of the last view."""
    x, y = metapixels.MIDDLE_OF_FACE
    points = [(column * SIDE + x, row * SIDE + y) for row, column in np.argwhere(cells).tolist()]
    return min(points, key=lambda point: math.dist(point, (far.x, far.y)))
