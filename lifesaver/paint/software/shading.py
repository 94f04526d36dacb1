"""The kernels that follow cells from one generation to the next, and turn what they remember into texels.

A cell's `since` is the millisecond at which it was last born or died, so its light at any time follows from that alone.
Its `tint` is its place in the palette, from 0 to 65535. Its `color` is the texel that it has when fully lit.
Where colors go by state, `target` is the color that a cell is turning into. It may be `color` itself.
"""

import math

import numpy as np
from numpy.typing import NDArray

from lifesaver.jit import helper, kernel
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
    unit,
)
from lifesaver.paint.color.colorings import AGE_STEPS, BY_STATE, BY_TINT, OLDEST
from lifesaver.paint.layers import FULL_SIZE, HOLLOW_SHIFT, SIZE_SHIFT

Words = NDArray[np.uint64]

LAST_TINT = 0xFFFF
TINT_JITTER = 1024
EMBER_BRIGHTNESS = F(0.36)
PALE_GENERATIONS = F(4)
FAINTEST_DENSITY = F(0.22)  # A lone glider must stay in sight however far away it is.


@helper
def inherited_tint(
    before: Bytes, tint: Shorts, offsets: Ints, neighbors: int, column: int, row: int, columns: int, rows: int,
    ground: int, pull: int, salt: int,
) -> int:  # fmt: skip
    """The mean tint of a newborn's parents, pulled by `pull`/256 toward that of the `ground`."""
    total = parents = 0
    first = column % 2 * neighbors
    for k in range(first, first + neighbors):
        x, y = column + offsets[2 * k], row + offsets[2 * k + 1]
        if 0 <= x < columns and 0 <= y < rows:
            is_parent = before[y * columns + x] != 0
            total += tint[y * columns + x] * is_parent
            parents += is_parent
    mean = np.int32(total) // np.int32(parents) if parents else ground
    # Averaging alone would end in one color. A hash of the mean keeps symmetric boards symmetric.
    jitter = ((mean + salt) * 40503 >> 4) % TINT_JITTER - TINT_JITTER // 2
    return int(min(max(mean + ((ground - mean) * pull >> 8) + jitter, 0), LAST_TINT))


@kernel
def note_changes(
    before: Bytes, states: Bytes, before_words: Words, state_words: Words,
    age: Bytes, tint: Shorts, since: Shorts, color: Colors, target: Colors,
    ground: Shorts, table: Colors, offsets: Ints,
    neighbors: int, columns: int, rows: int, ground_shift: int,
    key: int, generations: int, now: int, pull: int, salt: int,
) -> int:  # fmt: skip
    """Age the survivors, and note each birth and death. The words are the states again, eight at a time."""
    assert min(len(before), len(states), len(age), len(tint), len(since), len(color), len(target)) >= columns * rows
    for i in range(columns * rows):
        age[i] = min(age[i] + (generations if states[i] else 0), OLDEST)
    for row in range(rows):
        for word in range(columns // 8):
            if before_words[row * columns // 8 + word] == state_words[row * columns // 8 + word]:
                continue
            for column in range(8 * word, 8 * word + 8):
                i = row * columns + column
                if before[i] == states[i]:
                    continue
                if not (before[i] and states[i]):
                    since[i] = now
                if not states[i]:
                    continue
                age[i] = 0
                below = int(ground[(row >> ground_shift) * (columns >> ground_shift) + (column >> ground_shift)])
                if key == BY_TINT:
                    tint[i] = inherited_tint(
                        before, tint, offsets, neighbors, column, row, columns, rows, below, pull, salt
                    )
                    color[i] = table[tint[i] >> 8]
                elif key == BY_STATE:
                    target[i] = table[below * (len(table) // 256) >> 16 << 8 | states[i]]
                    color[i] = color[i] if before[i] else target[i]
    return 0


@kernel
def turn_colors(color: Colors, target: Colors, share: float) -> None:
    """Move each color and size that share of the way to its target."""
    assert len(color) == len(target)
    for i in range(len(color)):
        old, new = int(color[i]), int(target[i])
        old_size = bits(old, SIZE_SHIFT, FULL_SIZE)
        size = old_size + (bits(new, SIZE_SHIFT, FULL_SIZE) - old_size) * F(share)
        color[i] = mix(old, new, int(256 * share)) | np.int32(size + HALF) << SIZE_SHIFT | new & 1 << HOLLOW_SHIFT


@kernel
def color_by_age(states: Bytes, age: Bytes, color: Colors, table: Colors, count: int, phase: int) -> int:
    """`phase` is how far the next generation has come, in AGE_STEPS."""
    assert min(len(states), len(age), len(color)) >= count
    assert len(table) >= 256
    for i in range(count):
        if states[i]:
            color[i] = table[age[i] * AGE_STEPS + phase]
    return 0


@helper
def lit(channel: F, background: F, highlight: F, deepening: F, paleness: F, brightness: F) -> F:
    # Merely darkened, a light color turns gray. An ember is a deeper shade of it.
    channel -= channel * (F(255) - channel) * deepening
    channel += (highlight - channel) * paleness
    return F(background + (channel - background) * brightness + HALF)


@kernel
def shade_cells(
    texels: Colors, states: Bytes, age: Bytes, since: Shorts, color: Colors,
    start: int, stride: int, columns: int, rows: int, background: int, highlight: int, now: int, slow_now: int,
    ease: float, trail: float, phase: float, paleness: float, dimming: float, ember_size: float, exposure: float,
) -> int:  # fmt: skip
    """Fill `texels` from a window of the other arrays, which begins at `start`. Times are in milliseconds.

    A cell is a flame while it lives. It takes `ease` to light or go out, and leaves an ember that cools for `trail`.
    """
    assert len(texels) >= columns * rows
    assert len(states) >= start + (rows - 1) * stride + columns
    ease_rate, trail_rate = F(1 / ease), F(1 / trail)
    back_red, back_green, back_blue = channels(background)
    extreme = F(highlight)
    for row in range(rows):
        for column in range(columns):
            i = start + row * stride + column
            alive, full_color, changed = states[i] != 0, int(color[i]), F(np.int32(since[i]))
            progress = unit((F(now + 1) - changed) * ease_rate)
            cooled = unit((F(slow_now + 1) - changed - F(ease)) * trail_rate)
            dark = ONE - progress if alive else progress
            flame = ONE - dark * dark  # So births and deaths together shed an even light, and a soup does not flicker.
            ember = HALF if alive else ONE - cooled
            generations = F(np.int32(age[i])) + (F(phase) if alive else ZERO)
            youth = larger(ONE - generations / PALE_GENERATIONS, ZERO)
            settled = unit((generations - F(3)) * F(1 / (OLDEST - 3)))
            ember_light = EMBER_BRIGHTNESS * ember * (F(0.35) + F(0.65) * ember)
            brightness = (ember_light + (ONE - ember_light) * flame) * (ONE - F(dimming) * settled) * F(exposure)
            pale = F(paleness) * youth * youth * flame
            deepening = (ONE - flame) * F(0.5 / 255)
            red, green, blue = channels(full_color)
            red = lit(red, back_red, extreme, deepening, pale, brightness)
            green = lit(green, back_green, extreme, deepening, pale, brightness)
            blue = lit(blue, back_blue, extreme, deepening, pale, brightness)
            embers_size = F(ember_size) * ember * (F(2) - ember)
            size = (embers_size + (ONE - embers_size) * flame) * bits(full_color, SIZE_SHIFT, FULL_SIZE)
            hollow = full_color & 1 << HOLLOW_SHIFT if alive else 0
            texels[row * columns + column] = color_of(red, green, blue) | np.int32(size + HALF) << SIZE_SHIFT | hollow
    return 0


@kernel
def shade_density(
    texels: Colors, density: Bytes, light: Shorts, color: Colors,
    start: int, stride: int, columns: int, rows: int, background: int,
    usual: float, rise: float, fall: float, exposure: float,
) -> int:  # fmt: skip
    """Move each square's light toward what its density calls for, by the share `rise` or `fall`, and fill `texels`."""
    assert len(texels) >= columns * rows
    assert len(density) >= start + (rows - 1) * stride + columns
    back_red, back_green, back_blue = channels(background)
    scale = F(0.5 / usual)
    for row in range(rows):
        for column in range(columns):
            i = start + row * stride + column
            wanted = smaller(larger(F(math.sqrt(F(np.int32(density[i])) * scale)), FAINTEST_DENSITY), ONE)
            wanted = wanted if density[i] else ZERO
            level = F(np.int32(light[i])) * F(1 / 65535)
            level += (wanted - level) * (F(rise) if wanted > level else F(fall))
            light[i] = np.int32(level * F(65535))
            brightness = level * F(exposure)
            red, green, blue = channels(color[i])
            red = back_red + (red - back_red) * brightness + HALF
            green = back_green + (green - back_green) * brightness + HALF
            blue = back_blue + (blue - back_blue) * brightness + HALF
            texels[row * columns + column] = color_of(red, green, blue) | FULL_SIZE << SIZE_SHIFT
    return 0
