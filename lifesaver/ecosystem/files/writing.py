"""An ecosystem's files, as bytes, and the writing of them into a folder."""

import codecs
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from lifesaver.ecosystem import kernels
from lifesaver.ecosystem.conditions import SEXES, STAGES, STATES, Conditions, Link
from lifesaver.ecosystem.files.columns import COLUMNS, GRID_NAMES, OCCUPANT_COLUMNS
from lifesaver.ecosystem.files.reading import ABOUT
from lifesaver.ecosystem.files.replacing import replace_together
from lifesaver.ecosystem.files.tables import (
    MAX_BYTES,
    Table,
    UserText,
    find_file,
    format_lines,
    format_table,
    read_bytes,
    table_bytes,
)
from lifesaver.ecosystem.fills import LATTICE_NUMBERS, Fill, RandomFill
from lifesaver.ecosystem.kernels import Words
from lifesaver.ecosystem.occupants import Occupant
from lifesaver.engine.cells import Ints
from lifesaver.errors import LifesaverError
from lifesaver.settings.kinds import Switch
from lifesaver.system.files import back_up_if_mixed

Files = dict[str, bytes]
Rows = Iterable[Iterable[object]]

_yes_no = Switch().format


def _files(**parts: Rows) -> Files:
    return {f"{part}.csv": format_table(COLUMNS[part], rows) for part, rows in parts.items()}


def _named(names: Sequence[str], index: int | None) -> str:
    return "" if index is None else names[index]


def format_counts(counts: frozenset[int]) -> str:
    return " ".join(map(str, sorted(counts)))


def condition_files(conditions: Conditions, *, scattered: bool = False) -> Files:
    """`scattered` says that the initial state came from the random fills alone."""
    names = [UserText(species.name) for species in conditions.species]
    named = list(zip(names, conditions.species, strict=True))
    return _lookout_file(conditions, scattered) | _files(
        Fate=[(format_counts(conditions.fate.birth), format_counts(conditions.fate.death))],
        Species=[(name, species.color, _yes_no(species.two_sexes)) for name, species in named],
        Development=[(name, STAGES[stage], each.lifetimes[stage]) for name, each in named for stage in each.stages],
        FeedChain=[_link_cells(link, names) for link in conditions.links],
        Intoxication=[(name, species.intoxication) for name, species in named],
    )


def _lookout_file(conditions: Conditions, scattered: bool) -> Files:
    region = conditions.region
    row = {
        "grid": GRID_NAMES[region.neighborhood],
        "neighbors": len(region.neighborhood.offsets),
        "territory": "hexagon" if region.hexagon else "rectangle",
        "width": region.width,
        "height": region.height,
        "wrap": _yes_no(region.wrap),
        "cell_size": conditions.cell_size,
        "seed": conditions.seed,
    }
    if scattered:
        row["scattered"] = _yes_no(True)
    return {"Lookout.csv": format_table(row, [row.values()])}


def _link_cells(link: Link, names: Sequence[str]) -> tuple[str, ...]:
    predator = names[link.predator], _named(STAGES, link.predator_stage)
    prey = names[link.prey], _named(STAGES, link.prey_stage)
    return *predator, *prey, _yes_no(link.takes_cell)


def _occupant_cells(occupant: Occupant, conditions: Conditions) -> list[object]:
    cells: dict[str, object] = {"state": STATES[occupant.state]}
    if occupant.state == kernels.POISONED:
        cells["level"] = occupant.level
    elif occupant.state == kernels.INHABITED:
        cells["species"] = UserText(conditions.species[occupant.species].name)
        cells["sex"] = _named(SEXES, occupant.sex)
        cells["stage"] = _named(STAGES, occupant.stage)
        cells["born"] = occupant.born
        cells["remaining"] = occupant.remaining or ""
    return [cells.get(column, "") for column in OCCUPANT_COLUMNS]


def fill_files(fills: Sequence[Fill], conditions: Conditions) -> Files:
    scatters, lattices = [], []
    for fill in fills:
        occupant = _occupant_cells(fill.occupant, conditions)
        if isinstance(fill, RandomFill):
            scatters.append([fill.probability, *occupant])
        else:
            numbers = [getattr(fill, name) for name in LATTICE_NUMBERS]
            lattices.append([*numbers, *occupant])
    return _files(Random=scatters, Pattern=lattices)


def state_file(part: str, cells: Words, generation: int, conditions: Conditions) -> Files:
    """`part` is Initial or Final."""
    lines, columns = np.nonzero(cells)
    xs, ys = conditions.region.position(columns, lines)
    words, kinds = np.unique(cells[lines, columns], return_inverse=True)
    ends = [format_lines([(*_occupant_cells(Occupant.of(word), conditions), generation)]) for word in words.tolist()]
    rows = np.column_stack((_texts(xs), _texts(ys), np.array(ends, object)[kinds]))
    return {f"{part}.csv": table_bytes(format_lines([COLUMNS[part]]) + "".join(rows.ravel().tolist()))}


def _texts(numbers: Ints) -> NDArray[np.object_]:
    """Each as a table's cell with its comma. A board has few different ones, so each is spelled once."""
    low, high = int(numbers.min(initial=0)), int(numbers.max(initial=0))
    return np.array([f"{number}," for number in range(low, high + 1)], object)[numbers - low]


def about_file(folder: Path) -> Files:
    path = find_file(folder, ABOUT)
    return {ABOUT: read_bytes(path)} if path and path.is_file() else {}


def path_in(folder: Path, name: str) -> Path:
    """Where a file belongs: on the one that is there in any letter case, so that no stale twin is left."""
    existing = find_file(folder, name) if folder.is_dir() else None
    return existing or folder / name


def _columns_of(path: Path) -> Sequence[str]:
    """None, unless it is one of an ecosystem's tables."""
    found = [columns for part, columns in COLUMNS.items() if f"{part}.csv".lower() == path.name.lower()]
    return found[0] if found and path.is_file() else ()


def is_as_written(path: Path) -> bool:
    """Whether it is a table as Lifesaver writes them: with every column, and no notes."""
    if not (columns := _columns_of(path)):
        return False
    try:
        data = read_bytes(path).removeprefix(codecs.BOM_UTF8)
        header = data.split(b"\n", 1)[0].rstrip()
        if header not in [",".join(columns).encode(), ",".join(columns).removesuffix(",scattered").encode()]:
            return False
        # Counting is far quicker than reading a large board.
        return data.count(b",") == data.count(b"\n") * header.count(b",") or not Table(path, columns).holds_notes()
    except LifesaverError:
        return False


def would_drop_notes(path: Path) -> bool:
    columns = _columns_of(path)
    try:
        return bool(columns) and not is_as_written(path) and Table(path, columns).holds_notes()
    except LifesaverError:
        return True


def write_files(folder: Path, files: Files) -> None:
    """All of them, or none."""
    targets = {path_in(folder, name): data for name, data in files.items()}
    for path in targets:
        if path.suffix.lower() in (".csv", ".txt"):
            back_up_if_mixed(path, MAX_BYTES)
    replace_together(targets)
