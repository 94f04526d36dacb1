"""The painter's loops: each cell's light and color, then only the cells that changed into pixels.

A cell's `light` rises to FULL while it lives. At its death it drops to EMBER, and cools from there
to zero as its trail. Its `tint` is its place in the palette, and its `age` counts 256 to a generation.
"""

import numpy as np
from numpy.typing import NDArray

from lifesaver.jit import helper, kernel

Bytes = NDArray[np.uint8]
Levels = NDArray[np.uint16]
Ints = NDArray[np.int32]
Colors = NDArray[np.uint32]

FULL, EMBER = 0xFFFF, 0x8000
LIGHT_STEPS = 64
TINT_STEPS = 128
AGE_STEPS = 64
OLDEST = 32  # Generations, after which a cell's color changes no more.
TINT_JITTER = 1024
COVER_STEPS = 17
SPRITES = 14


@helper
def mix(under: int, over: int, amount: int) -> int:
    """Two colors blended by an amount from 0 to 256, red and blue in one multiplication."""
    rest = 256 - amount
    red_blue = np.uint32((over & 0xFF00FF) * amount + (under & 0xFF00FF) * rest) >> 8
    green = np.uint32((over & 0xFF00) * amount + (under & 0xFF00) * rest) >> 8
    return int(red_blue & 0xFF00FF | green & 0xFF00)


@helper
def wrapped(index: int, count: int, wrap: int) -> int:
    """An index at most one step off the board, brought back onto it, or else -1."""
    if 0 <= index < count:
        return index
    if not wrap:
        return -1
    return count - 1 if index < 0 else 0


@kernel
def inherit(
    before: Bytes, alive: Bytes, tint: Levels, age: Levels, terrain: Levels, offsets: Ints,
    neighbors: int, columns: int, rows: int, wrap: int, pull: int, salt: int,
) -> int:  # fmt: skip
    """Give each newborn the mean tint of its parents, pulled by `pull`/256 toward the terrain's."""
    for y in range(rows):
        for x in range(columns):
            i = y * columns + x
            if alive[i] <= before[i]:
                continue
            total = parents = 0
            for k in range(x % 2 * neighbors, (x % 2 + 1) * neighbors):
                px, py = (
                    wrapped(x + offsets[2 * k], columns, wrap),
                    wrapped(y + offsets[2 * k + 1], rows, wrap),
                )
                if px >= 0 and py >= 0:
                    total += tint[py * columns + px] * before[py * columns + px]
                    parents += before[py * columns + px]
            mean = total // parents if parents else int(terrain[i])
            # Averaging alone would end in one color. A hash of the mean keeps symmetric boards symmetric.
            jitter = ((mean + salt) * 40503 >> 4) % TINT_JITTER - TINT_JITTER // 2
            tint[i] = min(max(mean + ((terrain[i] - mean) * pull >> 8) + jitter, 0), FULL)
            age[i] = 0
    return 0


@kernel
def shade(
    alive: Bytes, light: Levels, age: Levels, tint: Levels, wanted: Colors, colors: Colors, lights: Colors,
    count: int, ease: int, cool: int, older: int, background: int,
) -> int:  # fmt: skip
    """Move each cell's light and age on, and note its color, with its sprite in the top byte."""
    for i in range(count):
        level = int(light[i])
        if not (alive[i] | level) or (not (cool | older) and (level == FULL if alive[i] else level <= EMBER)):
            continue
        lit = min(max(level, EMBER) + ease, FULL)
        dimmed = max(level - ease, EMBER - cool, 0) if level > EMBER else max(level - cool, 0)
        level = lit if alive[i] else dimmed
        lived = int(age[i])
        light[i], age[i] = level, min(lived + older, OLDEST * 256 - 1)
        pair = 2 * (tint[i] * TINT_STEPS // 65536 * AGE_STEPS + lived * AGE_STEPS // (OLDEST * 256))
        step = 3 * (level * LIGHT_STEPS // 65536)
        color = mix(colors[pair], colors[pair + 1], lights[step])
        shape = colors[pair] >> 24  # A size that the light may lessen, or else a shape of its own.
        sprite = min(shape, lights[step + 2]) if shape < SPRITES else shape
        wanted[i] = mix(background, color, lights[step + 1]) | sprite << 24
    return 0


@helper
def stamp_cell(
    pixels: Colors, at: int, pitch: int, look: int, was: int, background: int,
    sprites: Bytes, spans: Ints, ramp: Colors, width: int, height: int,
) -> None:  # fmt: skip
    """A sprite holds a step of the ramp for each pixel. It is drawn as far as it or its forerunner reaches."""
    for step in range(COVER_STEPS):
        ramp[step] = mix(background, look, step * 256 // (COVER_STEPS - 1))
    sprite, reach = (look >> 24) * width * height, max(look >> 24, was >> 24) * 2 * height
    for row in range(height):
        line, covers = at + row * pitch, sprite + row * width
        x, stop = int(spans[reach + 2 * row]), int(spans[reach + 2 * row + 1])
        while x + 1 < stop:  # By twos: for rows this short, the compiler's own unrolling costs more than it saves.
            pixels[line + x], pixels[line + x + 1] = ramp[sprites[covers + x]], ramp[sprites[covers + x + 1]]
            x += 2
        if x < stop:
            pixels[line + x] = ramp[sprites[covers + x]]


@kernel
def stamp(
    pixels: Colors, wanted: Colors, shown: Colors, sprites: Bytes, spans: Ints, ramp: Colors,
    touched: Bytes, damage: Ints, pitch: int, left: int, top: int, columns: int, rows: int,
    width: int, height: int, column_pitch: int, stagger: int, patch: int, background: int,
) -> int:  # fmt: skip
    """Draw the cells that differ from what is shown. Returns how many rectangles it put in `damage`.

    Changes are reported by patches of `patch` cells a side, joined along each band of patches.
    """
    found = 0
    patches = (columns + patch - 1) // patch
    for band in range((rows + patch - 1) // patch):
        first_row, end_row = band * patch, min(band * patch + patch, rows)
        for y in range(first_row, end_row):
            for p in range(patches):
                for x in range(p * patch, min(p * patch + patch, columns)):
                    look, was = wanted[y * columns + x], shown[y * columns + x]
                    if look == was:
                        continue
                    shown[y * columns + x] = look
                    touched[p] = 1
                    at = (top + y * height + (1 - x % 2) * stagger) * pitch + left + x * column_pitch
                    if height == 1:
                        pixels[at] = look & 0xFFFFFF
                    else:
                        stamp_cell(pixels, at, pitch, look, was, background, sprites, spans, ramp, width, height)
        run = 0
        for p in range(patches + 1):
            if p < patches and touched[p]:
                touched[p] = 0
                run += 1
            elif run:
                first, end = (p - run) * patch, min(p * patch, columns)
                damage[4 * found], damage[4 * found + 1] = (
                    left + first * column_pitch,
                    top + first_row * height,
                )
                damage[4 * found + 2] = (end - first - 1) * column_pitch + width
                damage[4 * found + 3] = (end_row - first_row) * height + stagger
                found += 1
                run = 0
    return found


@kernel
def blend(out: Colors, under: Colors, over: Colors, count: int, amount: int) -> int:
    for i in range(count):
        out[i] = mix(under[i], over[i], amount)
    return 0


@kernel
def overlay(pixels: Colors, mask: Bytes, at: int, pitch: int, width: int, height: int, color: int, opacity: int) -> int:
    """Lay a color on the pixels through a mask."""
    for y in range(height):
        for x in range(width):
            i = at + y * pitch + x
            pixels[i] = mix(pixels[i], color, mask[y * width + x] * opacity >> 8)
    return 0
