"""One generation of an ecosystem. Every decision reads the old generation only.

A cell is one word. From the lowest bit up: its state (3 bits), sex (2), stage (3), species (4), a timer (20),
and the generation of its birth (32). The timer is an organism's remaining lifetime in its stage, 0 if that
is unlimited, or the level of poison. A `kind` is the stage and species bits together.
"""

import numpy as np
from numpy.typing import NDArray

from lifesaver.jit import helper, kernel

Words = NDArray[np.uint64]
Ints = NDArray[np.int32]

EMPTY, INHABITED, POISONED, DESERTED, UNLIVABLE = range(5)
NO_SEX, FEMALE, MALE, HERMAPHRODITE = range(4)
EGG, LARVA, PUPA, ADULT, OLD = range(5)
SEX_SHIFT, KIND_SHIFT, SPECIES_SHIFT, TIMER_SHIFT, BORN_SHIFT = 3, 5, 8, 12, 32
KINDS, STAGE_SLOTS = 128, 8
LONGEST_TIMER = 2**20 - 1
EATS, TAKES_CELL = 1, 2

# Rows of the table `traits`, each with an entry for every kind.
LIFETIME, NEXT_KIND, FIRST_KIND, TWO_SEXES, INTOXICATION = (row * KINDS for row in range(5))


@helper
def chance(seed: int, x: int, y: int) -> int:
    """31 bits that depend on the seed and the position alone, so that a repeated state is a true cycle."""
    mixed = (
        np.uint64(seed) + np.uint64(x) * np.uint64(0x9E3779B97F4A7C15) + np.uint64(y) * np.uint64(0xC2B2AE3D27D4EB4F)
    )
    mixed = (mixed ^ mixed >> 31) * np.uint64(0xD6E8FEB86659FD93)
    mixed = (mixed ^ mixed >> 32) * np.uint64(0xD6E8FEB86659FD93)
    return int(np.int64(mixed >> 33))


@helper
def kind_of(cell: int) -> int:
    return cell >> KIND_SHIFT & KINDS - 1


@helper
def newborn(traits: Ints, species: int, luck: int, generation: int) -> int:
    kind = int(traits[FIRST_KIND + species * STAGE_SLOTS])
    sex = FEMALE + (luck & 1) if traits[TWO_SEXES + kind] else NO_SEX
    timer = int(traits[LIFETIME + kind])
    return INHABITED | sex << SEX_SHIFT | kind << KIND_SHIFT | timer << TIMER_SHIFT | generation << BORN_SHIFT


@helper
def next_of_organism(
    cell: int, near: Ints, count: int, traits: Ints, diet: Ints, death: int, luck: int, generation: int
) -> int:
    kind, timer = kind_of(cell), cell >> TIMER_SHIFT & LONGEST_TIMER
    for k in range(count):
        link = diet[kind * KINDS + kind_of(near[k])]
        if link:
            return newborn(traits, near[k] >> SPECIES_SHIFT & 15, luck, generation) if link == TAKES_CELL else EMPTY
    following = int(traits[NEXT_KIND + kind])
    if death >> count & 1 or (timer == 1 and following < 0):
        poison = int(traits[INTOXICATION + kind])
        if poison > 0:
            return POISONED | poison << TIMER_SHIFT
        return DESERTED if poison else EMPTY
    if timer != 1:
        return cell - (1 << TIMER_SHIFT) if timer else cell
    kept = cell >> BORN_SHIFT << BORN_SHIFT | cell & (1 << KIND_SHIFT) - 1
    return kept | following << KIND_SHIFT | int(traits[LIFETIME + following]) << TIMER_SHIFT


@helper
def next_of_empty(near: Ints, count: int, traits: Ints, birth: int, luck: int, generation: int) -> int:
    parents = 0
    for k in range(count):
        near[parents] = near[k]
        parents += kind_of(near[k]) % STAGE_SLOTS == ADULT
    if not birth >> parents & 1:
        return EMPTY
    most = tied = 0  # `tied` has a bit for each species that can breed and has the most parents.
    for k in range(parents):
        kin = sexes = 0
        for other in range(parents):
            if kind_of(near[other]) == kind_of(near[k]):
                kin += 1
                sexes |= near[other] >> SEX_SHIFT & 3
        if kin >= most and (sexes == HERMAPHRODITE or not traits[TWO_SEXES + kind_of(near[k])]):
            most, tied = kin, (tied if kin == most else 0) | 1 << (near[k] >> SPECIES_SHIFT & 15)
    if not tied:
        return EMPTY
    contenders = 0
    for species in range(16):
        near[contenders] = species
        contenders += tied >> species & 1
    return newborn(traits, near[(luck >> 1) % contenders], luck, generation)


@kernel
def advance_ecosystem(
    cells: Words, out: Words, traits: Ints, diet: Ints, offsets: Ints, near: Ints,
    neighbors: int, width: int, height: int, left: int, top: int,
    birth: int, death: int, seed: int, generation: int,
) -> int:  # fmt: skip
    """`cells` and `out` have a border of one cell all round, and `generation` is the one being made."""
    for y in range(height):
        for x in range(width):
            i = (y + 1) * (width + 2) + x + 1
            cell = int(np.int64(cells[i]))
            state = cell & 7
            if state == POISONED:
                out[i] = cell - (1 << TIMER_SHIFT) if cell >> TIMER_SHIFT > 1 else EMPTY
                continue
            if state > POISONED:
                out[i] = cell
                continue
            count = 0  # The inhabited neighbors go into `near`, by number.
            for k in range(neighbors):
                near[count] = cells[i + offsets[k]] & 0xFFF
                count += near[count] & 7 == INHABITED
            if state == EMPTY and not count:
                out[i] = EMPTY
                continue
            luck = chance(seed, left + x, top + y)
            if state == INHABITED:
                out[i] = next_of_organism(cell, near, count, traits, diet, death, luck, generation)
            else:
                out[i] = next_of_empty(near, count, traits, birth, luck, generation)
    return 0
