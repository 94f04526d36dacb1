"""Several 64-bit words that a kernel works on at once, in the processor's vector registers.

A plain loop is left to LLVM, which vectorises it only if it can prove that its arrays do not overlap. A vector needs no
such proof. It takes the operators & | ^ ~ + * << >>, and a number beside it counts in every lane.

These functions say what each operation means. `vector_type.py` compiles them.
"""

import numpy as np
from numpy.typing import NDArray

Vector = NDArray[np.uint64]

LANES = 8


def load(words: NDArray[np.uint64], start: int) -> Vector:
    return words[start : start + LANES].copy()


def store(words: NDArray[np.uint64], start: int, vector: Vector) -> None:
    words[start : start + LANES] = vector


def filled(word: np.uint64) -> Vector:
    return np.full(LANES, word)


def sum_of_lanes(vector: Vector) -> np.uint64:
    return np.uint64(vector.sum())


def or_of_lanes(vector: Vector) -> np.uint64:
    return np.uint64(np.bitwise_or.reduce(vector))


def nonzero_lanes(vector: Vector) -> int:
    """A bit for each lane, lowest first."""
    return sum(1 << int(lane) for lane in np.flatnonzero(vector))
