"""The kernels that follow cells from one generation to the next, and keep their records.

A cell's `tint` is its place in the palette, from 0 to 65535.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lifesaver.jit import helper, kernel
from lifesaver.jit.intrinsics import lowest_bit
from lifesaver.paint.arithmetic import (
    HALF,
    ONE,
    ZERO,
    Bytes,
    Colors,
    F,
    Ints,
    Shorts,
    bits,
    channels,
    color_of,
    larger,
    mix,
    smaller,
)
from lifesaver.paint.color.colorings import AGE_STEPS, BY_AGE, BY_PARENTS, BY_STATE, BY_TINT, OLDEST
from lifesaver.paint.color.true_colors import STANDING, childs_texel
from lifesaver.paint.layers import AGE_SHIFT, FULL_SIZE, HOLLOW_SHIFT, SIZE_SHIFT, STATE_SHIFT
from lifesaver.paint.shading import DEEPENING

LAST_TINT = 0xFFFF
TINT_JITTER = 1024
FAINTEST_DENSITY = F(0.22)  # A lone glider must stay in sight however far away it is.
NEW_COLOR = 150  # A cell whose channels change by so much in all counts as new, as when one species eats another.


class Sheet(NamedTuple):
    """The planes of some Records, and what else is known of their cells."""

    planes: Colors
    tints: Shorts
    columns: int
    rows: int
    ground: Shorts  # The field of tints, with one value for each square of 2^ground_shift cells a side.
    ground_shift: int
    ground_texels: Colors


class Dye(NamedTuple):
    """A Coloring, the steps to a cell's neighbors, and how far of 256 a newborn leans from those toward the ground."""

    key: int
    table: Colors
    offsets: Ints
    pull: int


class Step(NamedTuple):
    """The states before and after, also as words of eight."""

    before: Bytes
    after: Bytes
    words_before: NDArray[np.uint64]
    words_after: NDArray[np.uint64]
    generations: int
    now: int
    salt: int


@helper
def inherited_tint(sheet: Sheet, dye: Dye, step: Step, column: int, row: int, ground: int) -> int:
    total = parents = 0
    neighbors = len(dye.offsets) // 4
    for k in range(column % 2 * neighbors, (column % 2 + 1) * neighbors):
        x, y = column + dye.offsets[2 * k], row + dye.offsets[2 * k + 1]
        if 0 <= x < sheet.columns and 0 <= y < sheet.rows:
            is_parent = step.before[y * sheet.columns + x] != 0
            total += sheet.tints[y * sheet.columns + x] * is_parent
            parents += is_parent
    mean = np.int32(total) // np.int32(parents) if parents else ground
    # Averaging alone would end in one color. A hash of the mean keeps symmetric boards symmetric.
    jitter = ((mean + step.salt) * 40503 >> 4) % TINT_JITTER - TINT_JITTER // 2
    return int(min(max(mean + ((ground - mean) * dye.pull >> 8) + jitter, 0), LAST_TINT))


@helper
def inherited_texel(sheet: Sheet, dye: Dye, step: Step, column: int, row: int) -> int:
    reds = greens = blues = chromas = parents = ZERO
    neighbors = len(dye.offsets) // 4
    for k in range(column % 2 * neighbors, (column % 2 + 1) * neighbors):
        x, y = column + dye.offsets[2 * k], row + dye.offsets[2 * k + 1]
        if 0 <= x < sheet.columns and 0 <= y < sheet.rows and step.before[y * sheet.columns + x]:
            red, green, blue = channels(sheet.planes[(sheet.rows + y) * sheet.columns + x])
            reds, greens, blues, parents = F(reds + red), F(greens + green), F(blues + blue), F(parents + ONE)
            chromas = F(chromas + larger(larger(red, green), blue) - smaller(smaller(red, green), blue))
    if not parents:
        return int(sheet.ground_texels[row * sheet.columns + column])
    share = F(ONE / parents)
    return childs_texel(F(reds * share), F(greens * share), F(blues * share), F(chromas * share), dye.table[0] != 0)


@helper
def color_distance(one: int, other: int) -> F:
    (red, green, blue), (other_red, other_green, other_blue) = channels(one), channels(other)
    return F(abs(red - other_red) + abs(green - other_green) + abs(blue - other_blue))


@helper
def note_change(sheet: Sheet, dye: Dye, step: Step, column: int, row: int) -> None:
    planes, size, i = sheet.planes, sheet.columns * sheet.rows, row * sheet.columns + column
    before, state = step.before[i], int(step.after[i])
    if not state:
        planes[i] = planes[i] & 255 << AGE_SHIFT | step.now
        return
    shift = sheet.ground_shift
    ground, color = int(sheet.ground[(row >> shift) * (sheet.columns >> shift) + (column >> shift)]), dye.table[0]
    if dye.key == BY_TINT:
        sheet.tints[i] = inherited_tint(sheet, dye, step, column, row, ground)
        color = dye.table[sheet.tints[i] >> 8]
    elif dye.key == BY_STATE:
        color = dye.table[ground * (len(dye.table) // 256) >> 16 << 8 | state]
    elif dye.key == BY_PARENTS:
        if before:
            color = planes[size + i]
        elif state == STANDING:
            color = sheet.ground_texels[i]
        else:
            color = np.uint32(inherited_texel(sheet, dye, step, column, row))
    if before:
        kept = 0xFFFF if color_distance(color, planes[size + i]) >= NEW_COLOR else 0xFFFFFF
        planes[i] = planes[i] & kept | state << STATE_SHIFT
    else:
        planes[i], planes[len(planes) - size + i] = state << STATE_SHIFT | step.now, color
    planes[size + i] = color


@helper
def grow_older(planes: Colors, first: int, states: np.uint64, generations: int) -> int:
    """The living among eight cells, whose states are the bytes of a word. Gives 0 if all are as old as can be."""
    aged = 0
    for i in range(8):
        age = int(np.int64(planes[first + i] >> AGE_SHIFT & 255))
        years = min(generations, OLDEST - age) if states >> np.uint64(8 * i) & np.uint64(255) else 0
        planes[first + i] += np.uint32(years << AGE_SHIFT)
        aged |= years
    return aged


@kernel
def note_changes(sheet: Sheet, dye: Dye, step: Step) -> int:
    """Age the survivors, and note each change of state. Gives their number, or -1 if no record changed at all."""
    planes, size = sheet.planes, sheet.columns * sheet.rows
    assert len(planes) >= 2 * size
    assert min(len(step.before), len(step.after)) >= size
    aged = changes = 0
    for row in range(sheet.rows):
        for word in range(row * sheet.columns // 8, (row + 1) * sheet.columns // 8):
            if step.words_after[word]:
                aged |= grow_older(planes, 8 * word, step.words_after[word], step.generations)
            differences = np.int64(step.words_before[word] ^ step.words_after[word])
            while differences:
                byte = lowest_bit(int(differences)) // 8
                differences &= ~(np.int64(255) << 8 * byte)
                changes += 1
                note_change(sheet, dye, step, 8 * word + byte - row * sheet.columns, row)
    for i in range(size if dye.key == BY_AGE else 0):
        if step.after[i]:
            age = np.int32(planes[i] >> AGE_SHIFT & 255)
            planes[size + i] = dye.table[min((int(age) + 1) * AGE_STEPS, 255)]
            planes[len(planes) - size + i] = dye.table[255 if age == OLDEST else age * AGE_STEPS]
    return changes if changes or aged else -1


@kernel
def turn_colors(colors: Colors, targets: Colors, share: float) -> None:
    """Move each color and size that share of the way to its target."""
    assert len(colors) == len(targets)
    for i in range(len(colors)):
        old, new = int(colors[i]), int(targets[i])
        old_size = bits(old, SIZE_SHIFT, FULL_SIZE)
        size = old_size + (bits(new, SIZE_SHIFT, FULL_SIZE) - old_size) * F(share)
        colors[i] = mix(old, new, int(256 * share)) | np.int32(size + HALF) << SIZE_SHIFT | new & 1 << HOLLOW_SHIFT


@helper
def dimmed(channel: F, background: F, deepening: F, brightness: F) -> F:
    return F(background + (channel - channel * (F(255) - channel) * deepening - background) * brightness + HALF)


@kernel
def shade_density(
    texels: Colors, density: Bytes, light: Shorts, colors: Colors,
    background: int, usual: float, rise: float, fall: float, exposure: float,
) -> None:  # fmt: skip
    """Move each square's light toward what its density calls for, by the share `rise` or `fall`, and fill `texels`."""
    assert min(len(density), len(light), len(colors)) >= len(texels)
    back_red, back_green, back_blue = channels(background)
    scale, deepening = F(0.5 / usual), F(min((1 - exposure) * DEEPENING, 1) / 255)
    for i in range(len(texels)):
        wanted = smaller(larger(F(math.sqrt(F(np.int32(density[i])) * scale)), FAINTEST_DENSITY), ONE)
        wanted = wanted if density[i] else ZERO
        level = F(np.int32(light[i])) * F(1 / 65535)
        level += (wanted - level) * (F(rise) if wanted > level else F(fall))
        light[i] = np.int32(level * F(65535))
        brightness = level * F(exposure)
        red, green, blue = channels(colors[i])
        red, green = dimmed(red, back_red, deepening, brightness), dimmed(green, back_green, deepening, brightness)
        texels[i] = color_of(red, green, dimmed(blue, back_blue, deepening, brightness)) | FULL_SIZE << SIZE_SHIFT
