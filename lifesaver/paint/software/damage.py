"""Which parts of the screen must be drawn again, kept as a grid of tiles."""

import math

import numpy as np

from lifesaver.engine.cells import Box
from lifesaver.jit import helper, kernel
from lifesaver.paint.arithmetic import Bytes, Colors, Ints
from lifesaver.paint.layers import Placement
from lifesaver.paint.pixels import Damage
from lifesaver.paint.software.glow import NO_GLOW

TILE_WIDTH, TILE_HEIGHT = 64, 36  # Smaller tiles send fewer pixels to the display, but each costs more to set up.


@helper
def has_changed(new: int, old: int, glow_tolerance: int) -> bool:
    if not glow_tolerance or new == NO_GLOW:
        return new != old
    red = abs((new >> 20) - (old >> 20))
    green = abs((new >> 10 & 1023) - (old >> 10 & 1023))
    blue = abs((new & 1023) - (old & 1023))
    return max(red, green, blue) > glow_tolerance


@kernel
def mark_changes(
    texels: Colors, shown: Colors, tiles: Bytes, columns: int, rows: int, tiles_across: int, tiles_down: int,
    place: Placement, spread: float, glow_tolerance: int,
) -> int:  # fmt: skip
    """Copy the texels that changed into `shown`, and mark the tiles within their reach. The place is in tiles."""
    assert min(len(texels), len(shown)) >= columns * rows
    assert len(tiles) >= tiles_across * tiles_down
    left, top, across, down = place
    for row in range(rows):
        first_band = max(math.floor(top + (row - spread) * down), 0)
        end_band = min(math.ceil(top + (row + 1 + spread) * down), tiles_down)
        if first_band >= end_band:
            continue
        for tile in range(tiles_across):
            first = max(math.floor((tile - left) / across - spread), 0)
            end = min(math.ceil((tile + 1 - left) / across + spread), columns)
            changed = False
            for i in range(row * columns + first, row * columns + end):
                changed |= has_changed(int(texels[i]), int(shown[i]), glow_tolerance)
            for band in range(first_band, end_band if changed else 0):
                tiles[band * tiles_across + tile] = 1
        for i in range(row * columns, (row + 1) * columns):
            shown[i] = texels[i] if has_changed(int(texels[i]), int(shown[i]), glow_tolerance) else shown[i]
    return 0


@kernel
def take_runs(
    tiles: Bytes, boxes: Ints, across: int, down: int, tile_width: int, tile_height: int, width: int, height: int
) -> int:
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
                left, top = (tile - run) * tile_width, band * tile_height
                boxes[4 * found], boxes[4 * found + 1] = left, top
                boxes[4 * found + 2] = min(tile * tile_width, width) - left
                boxes[4 * found + 3] = min(tile_height, height - top)
                found += 1
                run = 0
    return found


class DirtyTiles:
    def __init__(self, width: int, height: int, scale: int) -> None:
        self._screen = Box(0, 0, width, height)
        self._width, self._height = scale * TILE_WIDTH, scale * TILE_HEIGHT
        self._tiles = np.zeros((math.ceil(height / self._height), math.ceil(width / self._width)), np.uint8)
        self._boxes = np.zeros((self._tiles.size, 4), np.int32)

    def mark(self, box: Box) -> None:
        if seen := box.overlap(self._screen):
            rows = slice(seen.top // self._height, math.ceil(seen.bottom / self._height))
            columns = slice(seen.left // self._width, math.ceil(seen.right / self._width))
            self._tiles[rows, columns] = 1

    def mark_changes(
        self, new: Colors, shown: Colors, place: Placement, spread: float, glow_tolerance: int = 0
    ) -> None:
        """`spread` is how far beyond its own place a texel colors pixels, in texels."""
        rows, columns = shown.shape
        down, across = self._tiles.shape
        width, height = self._width, self._height
        in_tiles = Placement(place.left / width, place.top / height, place.across / width, place.down / height)
        mark_changes(new, shown, self._tiles, columns, rows, across, down, in_tiles, spread, glow_tolerance)

    def take(self) -> Damage:
        """The marked boxes, which are good until the next call. The marks are cleared."""
        down, across = self._tiles.shape
        screen = self._screen
        count = take_runs(
            self._tiles, self._boxes, across, down, self._width, self._height, screen.width, screen.height
        )
        return self._boxes[:count]
