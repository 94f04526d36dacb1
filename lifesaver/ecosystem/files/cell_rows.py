"""The tables that place an ecosystem's cells: at random, on lattices, or one by one."""

import numpy as np

from lifesaver.ecosystem import kernels
from lifesaver.ecosystem.conditions import (
    SEXES,
    STAGES,
    STATES,
    Conditions,
)
from lifesaver.ecosystem.files.columns import COORDINATE, GENERATION, LEVEL, TIMER, index_in, parse_probability
from lifesaver.ecosystem.files.tables import Row, Table
from lifesaver.ecosystem.fills import LATTICE_NUMBERS, LatticeFill, RandomFill
from lifesaver.ecosystem.kernels import Words
from lifesaver.ecosystem.occupants import Occupant
from lifesaver.engine.cells import Ints
from lifesaver.errors import LifesaverError
from lifesaver.settings.kinds import Number


def _occupant(row: Row, conditions: Conditions, generation: int = 0) -> Occupant:
    state = row.get("state", index_in(STATES), kernels.INHABITED)
    if state != kernels.INHABITED:
        return Occupant(state, level=row.get("level", LEVEL.parse, 1) if state == kernels.POISONED else 1)
    remaining = row.get("remaining", TIMER.parse, -1)
    occupant = Occupant(
        state,
        species=row.get("species", conditions.index_of, 0),
        sex=row.get("sex", index_in(SEXES), None),
        stage=row.get("stage", index_in(STAGES), None),
        born=row.get("born", GENERATION.parse, generation),
        remaining=remaining if remaining > 0 else None,
    )
    occupant.word(conditions)  # It refuses a stage that the species skips.
    return occupant


def read_lattices(rows: list[Row], conditions: Conditions) -> list[LatticeFill]:
    lattices = []
    for row in rows:
        with row.blamed():
            given = [name for name in LATTICE_NUMBERS if row.values.get(name)]
            numbers = {name: row.get(name, COORDINATE.parse) for name in given}
            for name in "ijk":
                numbers.setdefault(f"{name}_to", max(numbers.get(f"{name}_from", 0), 0))
            lattices.append(LatticeFill(**numbers, occupant=_occupant(row, conditions)))
            lattices[-1].check(conditions)
    return lattices


def read_random_fills(rows: list[Row], conditions: Conditions) -> list[RandomFill]:
    fills = []
    for row in rows:
        with row.blamed():
            fills.append(RandomFill(row.get("probability", parse_probability), _occupant(row, conditions)))
    return fills


def read_state(table: Table, conditions: Conditions) -> tuple[Words, int]:
    """The cells as drawn, and their generation."""
    placed, words, generation = _placed(table, conditions)
    lines, x, y, kinds = placed.T
    rows, columns, inside = conditions.region.places_of(x, y)
    if not inside.all():
        first = int(inside.argmin())
        fault = f"({x[first]}, {y[first]}) is outside the territory, whose center is (0, 0)"
        raise LifesaverError(f"{table.where(lines[first])}: {fault}")
    cells = np.zeros(conditions.region.usable.shape, np.uint64)
    cells[rows, columns] = words[kinds, np.random.default_rng(conditions.seed).integers(2, size=len(kinds))]
    return cells, generation


def _placed(table: Table, conditions: Conditions) -> tuple[Ints, Words, int]:
    """Each cell's line, x, y and kind; each kind's word for either toss of a coin; and the generation.

    A large board has few different texts, so each is parsed once.
    """
    names = table.header.names
    at_x, at_y = (names.index(axis) if axis in names else 0 for axis in "xy")
    coordinates: dict[str, int] = {}
    kinds: dict[tuple[object, ...], tuple[int, int]] = {}  # Each one's number, and the generation from there on.
    placed: list[int] = []
    words: list[int] = []
    generation = 0
    for line, cells in table.rough_records(max(at_x, at_y) + 1):
        x, y = cells[at_x], cells[at_y]
        cells[at_x] = cells[at_y] = ""
        text = generation, *cells
        if not (text in kinds and x in coordinates and y in coordinates):
            cells[at_x], cells[at_y] = x, y
            if not (row := table.row(line, cells)):
                continue
            with row.blamed():
                coordinates[x], coordinates[y] = row.get("x", COORDINATE.parse), row.get("y", COORDINATE.parse)
                given = row.get("generation", Number(0, GENERATION.high).parse, generation)
                occupant = _occupant(row, conditions, given)
            kinds[text] = len(words) // 2, given
            words.extend(occupant.word(conditions, coin) for coin in (0, 1))
        kind, generation = kinds[text]
        placed += line, coordinates[x], coordinates[y], kind
    return np.array(placed, np.int64).reshape(-1, 4), np.array(words, np.uint64).reshape(-1, 2), generation
