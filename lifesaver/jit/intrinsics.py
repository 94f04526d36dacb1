"""What only a kernel can do. `flat_array.py` compiles these."""

from typing import Any

import numpy as np
from numpy.typing import NDArray


def prefetch(array: NDArray[Any], index: int) -> None:
    """Start loading the cache line of an item that is soon to be written. Any index is safe."""


def lowest_bit(word: int) -> int:
    """The place of the lowest bit that is set. There must be one."""
    return (word & -word).bit_length() - 1


def call_kernel(address: int, records: NDArray[np.int64], start: int) -> int:
    """Run another kernel's machine code on the record that begins at `start`. It gives 0 for success."""
    raise TypeError("only a kernel can call this")


def stream(target: NDArray[np.uint32], at: int, source: NDArray[np.uint32], start: int, count: int) -> None:
    """Copy items to a place that will not be read soon. Whole cache lines are written without being loaded first."""
    target[at : at + count] = source[start : start + count]


def stream_doubled(target: NDArray[np.uint32], at: int, source: NDArray[np.uint32], start: int, count: int) -> None:
    """As `stream`, but each item is written twice."""
    target[at : at + 2 * count] = source[start : start + count].repeat(2)
