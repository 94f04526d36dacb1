"""Eight pixels that a kernel works on at once, each as four signed 16-bit lanes: blue, green, red and one more.

Lanes take the operators + - * << >>, and a number beside them counts in every lane. These functions say what each
operation means. `lanes_type.py` compiles them.
"""

import numpy as np
from numpy.typing import NDArray

Lanes = NDArray[np.int16]

PIXELS = 8


def load_lanes(words: NDArray[np.int64], start: int) -> Lanes:
    """A word holds one pixel's lanes."""
    return words[start : start + PIXELS].view(np.int16).copy()


def store_lanes(words: NDArray[np.int64], start: int, lanes: Lanes) -> None:
    words[start : start + PIXELS] = lanes.view(np.int64)


def load_pixels(pixels: NDArray[np.uint32], start: int) -> Lanes:
    return pixels[start : start + PIXELS].view(np.uint8).astype(np.int16)


def store_pixels(pixels: NDArray[np.uint32], start: int, lanes: Lanes) -> None:
    """Each lane is kept between 0 and 255."""
    pixels[start : start + PIXELS] = lanes.clip(0, 255).astype(np.uint8).view(np.uint32)


def load_spread(levels: NDArray[np.uint8], start: int) -> Lanes:
    """A byte for each pixel, in all its lanes."""
    return levels[start : start + PIXELS].repeat(4).astype(np.int16)


def repeated(word: int) -> Lanes:
    """The same four lanes for each pixel."""
    return np.full(PIXELS, word, np.int64).view(np.int16)


def last_lanes(lanes: Lanes) -> Lanes:
    """Each pixel's fourth lane, in all its lanes."""
    return lanes[3::4].repeat(4)


def high_product(lanes: Lanes, factor: Lanes | int) -> Lanes:
    """The product, divided by 2^16."""
    return (lanes.astype(np.int32) * factor >> 16).astype(np.int16)


def at_least(lanes: Lanes, low: Lanes | int) -> Lanes:
    return np.maximum(lanes, low)


def at_most(lanes: Lanes, high: Lanes | int) -> Lanes:
    return np.minimum(lanes, high)
