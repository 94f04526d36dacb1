"""Reading an ecosystem's folder."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from lifesaver.ecosystem.conditions import (
    Conditions,
)
from lifesaver.ecosystem.files.cell_rows import read_lattices, read_random_fills, read_state
from lifesaver.ecosystem.files.columns import COLUMNS, parse_switch, telling_parsers
from lifesaver.ecosystem.files.condition_rows import PARTS
from lifesaver.ecosystem.files.headings import check_headings
from lifesaver.ecosystem.files.tables import Row, Table, find_file
from lifesaver.ecosystem.fills import Fill, LatticeFill, RandomFill
from lifesaver.ecosystem.kernels import Words
from lifesaver.errors import LifesaverError

ABOUT = "About.txt"
INPUT_NAMES = [*(f"{part}.csv" for part in COLUMNS if part != "Final"), ABOUT]


def table_of(folder: Path, part: str, conditions: Conditions) -> Table | None:
    if not (path := find_file(folder, f"{part}.csv")):
        return None
    table = Table(path, COLUMNS[part])
    check_headings(table, telling_parsers(conditions))
    return table


def required_table(folder: Path, part: str, conditions: Conditions) -> Table:
    if not (table := table_of(folder, part, conditions)):
        raise LifesaverError(f"{folder} has no {part}.csv; choose a folder that has one")
    return table


def _rows_of(folder: Path, part: str, conditions: Conditions) -> list[Row]:
    table = (required_table if part == "Fate" else table_of)(folder, part, conditions)
    return table.rows() if table else []


def load_part(conditions: Conditions, folder: Path, part: str) -> Conditions:
    return PARTS[part](conditions, required_table(folder, part, conditions).rows())


@dataclass(frozen=True, eq=False)
class Ecosystem:
    """A folder's conditions, and how its board starts: from a saved state if it has one, and else from its fills."""

    conditions: Conditions
    fills: Sequence[Fill] = ()
    state: tuple[Words, int] | None = None
    scattered: bool = False  # Whether the state came from the random fills alone.

    @property
    def spreads(self) -> bool:
        """Whether it can start afresh on a region of any size. Cells that were put in their places cannot."""
        has_lattice = any(isinstance(fill, LatticeFill) for fill in self.fills)
        return not has_lattice and (self.scattered or not self.state)

    def start(self) -> tuple[Words, int]:
        if self.state:
            return self.state
        cells = np.zeros(self.conditions.region.usable.shape, np.uint64)
        random = np.random.default_rng(self.conditions.seed)
        for fill in self.fills:
            fill.apply(cells, self.conditions, random)
        return cells, 0


def load_ecosystem(folder: Path, *, resume: bool = False) -> Ecosystem:
    conditions, tables = Conditions(), {}
    for part, apply in PARTS.items():
        tables[part] = _rows_of(folder, part, conditions)
        conditions = apply(conditions, tables[part])
    fills: list[Fill] = [*read_random_fills(_rows_of(folder, "Random", conditions), conditions)]
    fills += read_lattices(_rows_of(folder, "Pattern", conditions), conditions)
    if resume:
        return Ecosystem(conditions, fills, read_state(required_table(folder, "Final", conditions), conditions))
    initial = table_of(folder, "Initial", conditions)
    has_cells = initial and any(initial.row(*record) for record in initial.records())
    state = read_state(initial, conditions) if initial and has_cells else None
    return Ecosystem(conditions, fills, state, bool(fills) and _says_scattered(tables["Lookout"]))


def says_the_same(folder: Path, part: str, ecosystem: Ecosystem) -> bool:
    """Whether the folder's table gives that part of the ecosystem as it is, and so need not be written anew."""
    conditions = ecosystem.conditions
    try:
        table = required_table(folder, part, conditions)
        if part == "Initial":
            (cells, generation), start = read_state(table, conditions), ecosystem.start()
            return generation == start[1] and np.array_equal(cells, start[0])
        rows = table.rows()
        if part == "Random":
            return read_random_fills(rows, conditions) == [f for f in ecosystem.fills if isinstance(f, RandomFill)]
        if part == "Pattern":
            return read_lattices(rows, conditions) == [f for f in ecosystem.fills if isinstance(f, LatticeFill)]
        if part == "Lookout" and _says_scattered(rows) != ecosystem.scattered:
            return False
        return part in PARTS and PARTS[part](conditions, rows) == conditions
    except LifesaverError:
        return False


def _says_scattered(lookout: list[Row]) -> bool:
    for row in lookout:
        with row.blamed():
            return bool(row.get("scattered", parse_switch, False))
    return False
