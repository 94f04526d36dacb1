"""What the kernels share. They work on 64 cells at a time, in planes that `plane_layout.py` describes."""

import numpy as np
from numpy.typing import NDArray

from lifesaver.jit import helper
from lifesaver.jit.simd.vectors import Vector, load

Word = np.uint64
Words = NDArray[np.uint64]

WORD_BITS = 64
NONE, ONE, ALL = Word(0), Word(1), ~Word(0)
LAST_BIT = Word(63)


@helper
def west(plane: Words, i: int, stride: int) -> Vector:
    """Each cell's neighbor to the west."""
    return load(plane, i) << ONE | load(plane, i - stride) >> LAST_BIT


@helper
def east(plane: Words, i: int, stride: int) -> Vector:
    return load(plane, i) >> ONE | load(plane, i + stride) << LAST_BIT


@helper
def spread(flag: int) -> Word:
    """The lowest bit of `flag`, in every bit."""
    return ALL if flag & 1 else NONE


@helper
def bit_count(word: Word) -> Word:
    """LLVM knows this sequence, and makes one instruction of it."""
    pairs = word - (word >> Word(1) & Word(0x5555555555555555))
    nibbles = (pairs & Word(0x3333333333333333)) + (pairs >> Word(2) & Word(0x3333333333333333))
    octets = nibbles + (nibbles >> Word(4)) & Word(0x0F0F0F0F0F0F0F0F)
    return Word(octets * Word(0x0101010101010101) >> Word(56))


@helper
def key_of(i: int) -> Word:
    """Where the hash of the word at this place starts from."""
    return Word(Word(i) * Word(0x9E3779B97F4A7C15) + Word(0xD6E8FEB86659FD93))
