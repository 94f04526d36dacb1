"""Which parts of the screen must be drawn again, kept as a grid of tiles."""

import math

import numpy as np

from lifesaver.engine.cells import Box
from lifesaver.jit import helper, kernel
from lifesaver.paint.arithmetic import Bytes, Colors, F, Ints, bits, larger
from lifesaver.paint.layers import Placement
from lifesaver.paint.pixels import Damage
from lifesaver.paint.software.glow import NO_GLOW

TILE_WIDTH, TILE_HEIGHT = 64, 36  # Smaller tiles send fewer pixels to the display, but each costs more to set up.


@helper
def has_changed(new: int, old: int, glow_tolerance: int) -> bool:
    if not glow_tolerance or new == NO_GLOW:
        return new != old
    red = abs(bits(new, 20, 1023) - bits(old, 20, 1023))
    green = abs(bits(new, 10, 1023) - bits(old, 10, 1023))
    blue = abs(bits(new, 0, 1023) - bits(old, 0, 1023))
    return bool(larger(larger(red, green), blue) > F(glow_tolerance))


@kernel
def mark_changes(
    texels: Colors, shown: Colors, line: Colors, tiles: Bytes, tiles_across: int,
    place: Placement, spread: float, glow_tolerance: int,
) -> None:  # fmt: skip
    """Copy the texels that changed into `shown`, and mark the tiles within their reach.

    The place is in tiles, and `line` is as long as a row of texels.
    """
    assert len(texels) == len(shown)
    (left, top, across, down), columns = place, len(line)
    for band in range(len(tiles) // tiles_across):
        for column in range(columns):
            line[column] = 0
        end_row = min(math.ceil((band + 1 - top) / down + spread), len(texels) // columns)
        for row in range(max(math.floor((band - top) / down - spread), 0), end_row):
            for column in range(columns):
                i = row * columns + column
                line[column] |= has_changed(texels[i], shown[i], glow_tolerance)
        for tile in range(tiles_across):
            end = min(math.ceil((tile + 1 - left) / across + spread), columns)
            for column in range(max(math.floor((tile - left) / across - spread), 0), end):
                if line[column]:
                    tiles[band * tiles_across + tile] = 1
                    break
    for i in range(len(texels)):
        shown[i] = texels[i] if has_changed(texels[i], shown[i], glow_tolerance) else shown[i]


@kernel
def take_runs(tiles: Bytes, boxes: Ints, across: int, down: int, width: int, height: int) -> int:
    """Clear the tiles, and put a box in `boxes` for each run of marked ones. Returns how many those are."""
    assert len(tiles) >= across * down
    assert len(boxes) >= 4 * across * down
    found = 0
    for band in range(down):
        run = 0
        for tile in range(across + 1):
            if tile < across and tiles[band * across + tile]:
                tiles[band * across + tile] = 0
                run += 1
            elif run:
                left, top = (tile - run) * TILE_WIDTH, band * TILE_HEIGHT
                boxes[4 * found], boxes[4 * found + 1] = left, top
                boxes[4 * found + 2] = min(tile * TILE_WIDTH, width) - left
                boxes[4 * found + 3] = min(TILE_HEIGHT, height - top)
                found += 1
                run = 0
    return found


class DirtyTiles:
    def __init__(self, width: int, height: int) -> None:
        self._screen = Box(0, 0, width, height)
        self._tiles = np.zeros((math.ceil(height / TILE_HEIGHT), math.ceil(width / TILE_WIDTH)), np.uint8)
        self._boxes = np.zeros((self._tiles.size, 4), np.int32)

    def mark(self, box: Box) -> None:
        if seen := box.overlap(self._screen):
            rows = slice(seen.top // TILE_HEIGHT, math.ceil(seen.bottom / TILE_HEIGHT))
            columns = slice(seen.left // TILE_WIDTH, math.ceil(seen.right / TILE_WIDTH))
            self._tiles[rows, columns] = 1

    def mark_changes(
        self, new: Colors, shown: Colors, place: Placement, spread: float, glow_tolerance: int = 0
    ) -> None:
        """`spread` is how far beyond its own place a texel colors pixels, in texels."""
        (left, top, across, down), line = place, np.empty_like(shown[0])
        in_tiles = Placement(left / TILE_WIDTH, top / TILE_HEIGHT, across / TILE_WIDTH, down / TILE_HEIGHT)
        mark_changes(new, shown, line, self._tiles, self._tiles.shape[1], in_tiles, spread, glow_tolerance)

    def take(self) -> Damage:
        """The marked boxes, which are good until the next call. The marks are cleared."""
        down, across = self._tiles.shape
        return self._boxes[: take_runs(self._tiles, self._boxes, across, down, *self._screen[2:])]
