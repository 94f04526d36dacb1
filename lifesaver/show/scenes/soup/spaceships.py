"""Spaceships, sent in from the edges to stir up a soup that has gone quiet."""

from functools import cache

import numpy as np

from lifesaver.engine.cells import Box, Cells
from lifesaver.engine.cells.sparse import SparseCells
from lifesaver.rules.rule import Rule
from lifesaver.show.scenes.soup.symmetry import Symmetry

# The glider and the light- and middleweight spaceships, all heading right.
SHIPS = (".O. ..O OOO", "O..O. ....O O...O .OOOO", "..O... O...O. .....O O....O .OOOOO")
CLEARANCE = 3
CELLS_PER_SHIP = 1500
MOST_SHIPS = 400
TRIES_PER_SHIP = 12


@cache
def ships_that_fly(rule: Rule) -> tuple[Cells, ...]:
    if rule.reach > 1:
        return ()
    ships = [np.array([[cell == "O" for cell in row] for row in rows.split()], np.uint8) for rows in SHIPS]
    return tuple(ship for ship in ships if _flies(ship, rule))


def _flies(ship: Cells, rule: Rule) -> bool:
    universe = rule.universe()
    universe.put(SparseCells.of(ship))
    universe.advance(4)
    later = universe.bounds
    return bool(later and later.left > 0 and np.array_equal(universe.read(later), ship))


def incoming_spaceships(cells: Cells, rule: Rule, symmetry: Symmetry, random: np.random.Generator) -> Cells:
    """Ships on clear spots along the edges, heading inward, in the board's own symmetry."""
    ships, launched = ships_that_fly(rule), np.zeros_like(cells)
    wanted = min(cells.size // CELLS_PER_SHIP + 2, MOST_SHIPS) if ships else 0
    for _ in range(wanted * TRIES_PER_SHIP):
        ship = ships[random.integers(len(ships))]
        ship = np.pad(np.flipud(ship) if random.random() < 0.5 else ship, CLEARANCE)
        turns = int(random.integers(4))  # Any edge is the left one of some turned view.
        board = np.rot90(cells, turns)
        if len(board) < len(ship) or board.shape[1] < ship.shape[1]:
            continue
        top = int(random.integers(len(board) - len(ship) + 1))
        spot = Box(0, top, ship.shape[1], len(ship)).slices
        images = symmetry(launched)
        if not any(np.rot90(picture, turns)[spot].any() for picture in (cells, *images)):
            np.rot90(launched, turns)[spot] = ship
            wanted -= len(images)
            if wanted <= 0:
                break
    return np.asarray(np.bitwise_or.reduce(symmetry(launched)))
