"""Spaceships, sent in from the edges to stir up a soup that has gone quiet."""

from functools import cache

import numpy as np

from lifesaver.engine.cells import Box, Cells
from lifesaver.engine.rule import Rule
from lifesaver.show.symmetry import Symmetry

# The glider and the light- and middleweight spaceships, all heading right.
SHIPS = ("bo$2bo$3o!", "o2bo$4bo$o3bo$b4o!", "2bo$o3bo$5bo$o4bo$b5o!")
CLEARANCE = 3
CELLS_PER_SHIP = 1500
TRIES_PER_SHIP = 12


@cache
def ships_that_fly(rule: Rule) -> tuple[Cells, ...]:
    from lifesaver.patterns.formats import parse_pattern  # Not needed at the start, which it would slow.

    flying = []
    for letters in SHIPS:
        ship = parse_pattern(f"x = 0, y = 0, rule = {rule}\n{letters}")
        colony = ship.colony()
        colony.step(4)
        later = ship.grown_into(colony)
        if later.left > ship.left and np.array_equal(later.cells, ship.cells):
            flying.append(ship.cells)
    return tuple(flying)


def fleet(cells: Cells, rule: Rule, symmetry: Symmetry, random: np.random.Generator) -> Cells:
    """Ships on clear spots along the edges, heading inward, in the board's own symmetry."""
    ships, launched = ships_that_fly(rule), np.zeros_like(cells)
    wanted = min(cells.size // CELLS_PER_SHIP + 2, 400) if ships else 0
    for _ in range(wanted * TRIES_PER_SHIP):
        ship = np.pad(ships[random.integers(len(ships))][:: random.choice((-1, 1))], CLEARANCE)
        turns = int(random.integers(4))  # Any edge is the left one of some turned view.
        board, added = np.rot90(cells, turns), np.rot90(launched, turns)
        if len(board) < len(ship) or board.shape[1] < ship.shape[1]:
            continue
        spot = Box(0, int(random.integers(len(board) - len(ship) + 1)), ship.shape[1], len(ship)).slices
        if not board[spot].any() and not any(np.rot90(image, turns)[spot].any() for image in symmetry(launched)):
            added[spot] = ship
            wanted -= len(symmetry(launched))
            if wanted <= 0:
                break
    return np.asarray(np.bitwise_or.reduce(symmetry(launched)))
