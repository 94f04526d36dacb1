"""Which cells stand up, and the mesh that each form has as a solid."""

import math
from functools import cache
from itertools import pairwise

import numpy as np

from lifesaver.jit import kernel
from lifesaver.paint.arithmetic import Bytes, Colors, F, Floats, Ints
from lifesaver.paint.depth.slant import Places, Solids
from lifesaver.paint.forms import LIQUID_FIELD, outside_by
from lifesaver.paint.layers import SINCE, STATE_SHIFT, Records, Shading

MOST_SOLIDS = 150_000
SHARPEST_SMOOTH_TURN = 0.5  # Radians, between two sides of a mesh.
PATCH_STEPS = 4  # A liquid is drawn as a grid of so many squares across each cell.
# From the foot to the top: a share of the outline's size, and a share of the height.
BLOCK = ((1, 0), (1, 1), (0, 1))
FRAME = ((1, 0), (1, 1), (0.62, 1), (0.62, 0))
BEAD = tuple((math.sin(step * math.pi / 6), (1 - math.cos(step * math.pi / 6)) / 2) for step in range(7))


@kernel
def find_lit_cells(lit: Bytes, plane: Colors, is_texel: bool, background: int, gone_before: int) -> None:
    assert len(lit) >= len(plane)
    for i in range(len(plane) if is_texel else 0):
        lit[i] = plane[i] & 0xFFFFFF != background
    for i in range(0 if is_texel else len(plane)):
        lit[i] = (plane[i] >> STATE_SHIFT != 0) | (np.int32(plane[i] & SINCE) > np.int32(gone_before))


@kernel
def list_lit_cells(places: Places, lit: Bytes, line: Bytes, rows: int, spread: int) -> int:
    """Those with a lit cell within `spread`, which is 0 or 1. `line` has room for a row. Gives their number."""
    columns, count = len(line), 0
    assert len(lit) >= columns * rows
    for row in range(1, rows - 1):
        if 2 * (count + columns) > len(places):
            break
        for column in range(columns):
            at = row * columns + column
            line[column] = lit[at - spread * columns] | lit[at] | lit[at + spread * columns]
        for column in range(1, columns - 1):
            places[2 * count], places[2 * count + 1] = column, row
            count += line[column - spread] | line[column] | line[column + spread]
    return count


def solids_of(records: Records, shading: Shading, background: int, *, flows: bool) -> Solids:
    count, rows, columns = records.planes.shape
    places, lit = np.empty((min(rows * columns, MOST_SOLIDS), 2), np.int16), np.empty((rows + 1, columns), np.uint8)
    gone_before = int(shading.now - shading.ease - shading.trail) - 1
    find_lit_cells(lit, records.planes[0], count == 1, background, gone_before)
    return Solids(places[: list_lit_cells(places, lit, lit[rows], rows, int(flows))], records.revision)


def _outline(method: int, corner: float) -> list[complex]:
    """The fewest points that follow a form's distance function, for a reach of 1."""
    points = []
    for direction in np.exp(2j * np.pi * np.arange(48) / 48).tolist():
        radius = 100.0
        for _ in range(12):
            radius -= float(
                outside_by(method, F(abs(radius * direction.real)), F(abs(radius * direction.imag)), F(100), F(corner))
            )
        points.append(direction * radius / 100)
    kept, turned = [], 0.0
    for before, point, after in zip(points[-1:] + points, points, points[1:] + points, strict=False):
        turn = abs(float(np.angle((after - point) / (point - before))))
        turned += turn
        if turn > 0.02 and turned > SHARPEST_SMOOTH_TURN:
            kept.append(point)
            turned = 0
    return kept


@cache
def mesh_of(method: int, corner: float, profile: tuple[tuple[float, float], ...]) -> tuple[Floats, Ints]:
    """Its points and its triangles."""
    if method == LIQUID_FIELD:
        steps = np.linspace(-1, 1, PATCH_STEPS + 1).tolist()
        rings = [[(x, y, 0.0) for x in steps] for y in reversed(steps)]
    else:
        outline = _outline(method, corner)[::-1]  # y runs down the screen.
        rings = [[(size * point.real, size * point.imag, z) for point in outline] for size, z in profile]
    points = list(dict.fromkeys(point for ring in rings for point in ring))
    triangles = []
    for lower, upper in pairwise(rings):
        for i in range(method == LIQUID_FIELD, len(lower)):
            pair = (lower[i - 1], lower[i], upper[i]), (lower[i - 1], upper[i], upper[i - 1])
            triangles += [[*map(points.index, triangle)] for triangle in pair if len(set(triangle)) == 3]
    return np.array(points, np.float32), np.array(triangles, np.int32)
