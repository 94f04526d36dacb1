"""Hashes of planes, by which a board's states are told apart."""

from typing import TypeVar

from lifesaver.engine.bitboard.kernels.tiles import STALE, TILE, checksum_of, sum_of
from lifesaver.engine.bitboard.kernels.words import NONE, Word, Words, key_of
from lifesaver.jit import helper, kernel
from lifesaver.jit.simd.vectors import LANES, Vector, filled, load, sum_of_lanes

HALF_BITS, LOW_HALF = Word(32), Word(0xFFFFFFFF)

AnyWords = TypeVar("AnyWords", Word, Vector)


@helper
def mixed(digest: AnyWords, word: AnyWords) -> AnyWords:
    """A round of a hash. Every processor can vectorise a product of 32 bits by 32."""
    both = digest ^ word
    swapped = both << HALF_BITS | both >> HALF_BITS
    product: AnyWords = (both & LOW_HALF) * (swapped & LOW_HALF)
    return product ^ swapped


@helper
def mixed_with_tile(digest: Vector, planes: Words, first: int, size: int) -> Vector:
    for plane in range(len(planes) // size):
        for row in range(0, TILE, LANES):
            digest = mixed(digest, load(planes, plane * size + first + row))
    return digest


@kernel
def hash_tiles(cells: Words, changed: Words, digits: Words, keys: Words, hashes: Words) -> int:
    """Hash the tiles whose hashes are stale, and give the hash of all. `changed` and `digits` may be empty."""
    size = len(cells)
    assert size == len(hashes) * TILE
    for tile in range(len(hashes)):
        if hashes[tile] == STALE:
            digest = load(keys, 0) ^ key_of(tile)
            digest = mixed_with_tile(digest, cells, tile * TILE, size)
            digest = mixed_with_tile(digest, changed, tile * TILE, size)
            digest = mixed_with_tile(digest, digits, tile * TILE, size)
            # One more round is for narrow boards, whose few bits would leave the top of the hash unused.
            hashes[tile] = sum_of_lanes(mixed(digest, filled(NONE)))
    return sum_of(hashes)


@kernel
def sum_tiles(cells: Words) -> int:
    """The checksum that a step would give for these cells."""
    checksum = NONE
    for tile in range(len(cells) // TILE):
        total = filled(NONE)
        for row in range(0, TILE, LANES):
            total += load(cells, tile * TILE + row)
        checksum += checksum_of(tile, total)
    return int(checksum)


@kernel
def hash_words(words: Words) -> int:
    """A 64-bit hash of a contiguous array. It is a sum, so that it vectorises."""
    total = NONE
    for i in range(len(words)):
        total += mixed(mixed(key_of(i), words[i]), NONE)
    return int(total)
