"""Choosing between a rule's board and HashLife, for the show, the editor and `evolve`."""

from typing import TYPE_CHECKING

from lifesaver.engine.cells.sparse import SparseCells
from lifesaver.engine.topology import Topology
from lifesaver.engine.universe import Universe
from lifesaver.rules.rule import Rule

if TYPE_CHECKING:
    from lifesaver.engine.hashlife.universe import HashLife

LARGEST_QUICK_BOARD = 2**26
LARGEST_EDITED_BOARD, SPARSE = 2**22, 0.03  # An edit copies a board whole, and a tree only in part.


def obstacle_to_hashlife(rule: Rule, topology: Topology | None, max_age: int = 0) -> str:
    """What HashLife cannot run of this, if anything."""
    if max_age and rule.ages:
        return "aging"
    if topology:
        return f"the bounded grid {topology}"
    if not rule.hashlife_tables():
        return f"{rule}, but only the two-state rules of a cell and its eight neighbors"
    return ""


def suits_hashlife(
    rule: Rule,
    topology: Topology | None,
    cells: SparseCells | Universe,
    max_age: int = 0,
    *,
    stride: int = 1,
    edited: bool = False,
) -> bool:
    """Whether HashLife can run the cells and a board would be slow, at `stride` generations a step."""
    if obstacle_to_hashlife(rule, topology, max_age):
        return False
    if stride > 1 or not (live := cells.bounds):
        return stride > 1
    if edited and live.area > LARGEST_EDITED_BOARD and cells.population < SPARSE * live.area:
        return True
    return live.grown(64).area > LARGEST_QUICK_BOARD


def hashlife(rule: Rule, cells: SparseCells, first_generation: int = 0, memory: int | None = None) -> "HashLife":
    """`memory` is its cap, in bytes."""
    from lifesaver.engine.hashlife.universe import HashLife  # Most starts never need it.

    tables = rule.hashlife_tables(first_generation)
    return HashLife(cells, tables, memory) if memory else HashLife(cells, tables)
