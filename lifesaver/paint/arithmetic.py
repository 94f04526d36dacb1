"""Single-precision arithmetic for the kernels.

numba widens a sum to double precision at any plain constant, which halves the speed of a vectorised loop. So the
kernels wrap their constants in `F`.
"""

import numpy as np
from numpy.typing import NDArray

from lifesaver.jit import helper

F = np.float32
Floats = NDArray[np.float32]
Bytes = NDArray[np.uint8]
Shorts = NDArray[np.uint16]
Ints = NDArray[np.int32]
Colors = NDArray[np.uint32]
Words = NDArray[np.int64]

ZERO, HALF, ONE = F(0), F(0.5), F(1)


@helper
def larger(a: F, b: F) -> F:
    """Unlike `max`, it takes no care over NaN, and so is one instruction."""
    return a if a > b else b


@helper
def smaller(a: F, b: F) -> F:
    return a if a < b else b


@helper
def clamped(index: int, low: int, high: int) -> int:
    return min(max(index, low), high)


@helper
def unit(value: F) -> F:
    """The value, kept between 0 and 1."""
    return smaller(larger(value, ZERO), ONE)


@helper
def bits(word: int, shift: int, mask: int) -> F:
    return F(np.int32(word >> shift & mask))


@helper
def channels(color: int) -> tuple[F, F, F]:
    """Red, green and blue, from 0 to 255."""
    return bits(color, 16, 255), bits(color, 8, 255), bits(color, 0, 255)


@helper
def color_of(red: F, green: F, blue: F) -> int:
    """The reverse of `channels`. It rounds down."""
    return int(np.int32(red) << 16 | np.int32(green) << 8 | np.int32(blue))


@helper
def mix(under: int, over: int, amount: int) -> int:
    """Two colors blended by an amount from 0 to 256, red and blue in one multiplication."""
    rest = 256 - amount
    red_blue = np.uint32((over & 0xFF00FF) * amount + (under & 0xFF00FF) * rest)
    green = np.uint32((over & 0xFF00) * amount + (under & 0xFF00) * rest)
    return int(np.uint32(red_blue & 0xFF00FF00 | green & 0xFF0000) >> 8)
