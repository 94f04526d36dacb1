"""Reading an ecosystem's folder. Each part loads on its own, onto the conditions that are in force."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from lifesaver.ecosystem import kernels
from lifesaver.ecosystem.conditions import (
    LONGEST,
    SEXES,
    SPECIES_COLORS,
    STAGES,
    STATES,
    Conditions,
    Fate,
    Link,
    Species,
    check_ecosystem_size,
    check_species,
)
from lifesaver.ecosystem.files.headings import Parsers, check_headings
from lifesaver.ecosystem.files.tables import Row, Table, find_file
from lifesaver.ecosystem.fills import LATTICE_NUMBERS, Fill, LatticeFill, RandomFill
from lifesaver.ecosystem.kernels import Words
from lifesaver.ecosystem.occupants import Occupant
from lifesaver.engine.cells import Ints
from lifesaver.errors import LifesaverError
from lifesaver.rules.neighborhood import Neighborhood
from lifesaver.rules.region import Region
from lifesaver.settings.kinds import Choice, Color, Number, Switch

OCCUPANT_COLUMNS = ("state", "species", "sex", "stage", "born", "level", "remaining")
COLUMNS = {
    "Lookout": ("grid", "neighbors", "territory", "width", "height", "wrap", "cell_size", "seed", "scattered"),
    "Fate": ("birth", "death"),
    "Species": ("species", "color", "two_sexes"),
    "Development": ("species", "stage", "lifetime"),
    "FeedChain": ("predator", "predator_stage", "prey", "prey_stage", "takes_cell"),
    "Intoxication": ("species", "generations"),
    "Random": ("probability", *OCCUPANT_COLUMNS),
    "Pattern": (*LATTICE_NUMBERS, *OCCUPANT_COLUMNS),
    "Initial": ("x", "y", *OCCUPANT_COLUMNS, "generation"),
    "Final": ("x", "y", *OCCUPANT_COLUMNS, "generation"),
}
ABOUT = "About.txt"
INPUT_NAMES = [*(f"{part}.csv" for part in COLUMNS if part != "Final"), ABOUT]
GRID_NAMES = {Neighborhood.MOORE: "square", Neighborhood.VON_NEUMANN: "square", Neighborhood.HEXAGONAL: "hex"}
COORDINATE, GENERATION = Number(-LONGEST, LONGEST), Number(-(2**31), 2**31 - 1)
TIMER, LEVEL, SEED = Number(-1, LONGEST), Number(1, LONGEST), Number(0, 10**15 - 1)
SIDE, CELL_SIZE = Number(1, LONGEST), Number(1, 128)


def _index_in(names: Sequence[str]) -> Callable[[str], int]:
    return lambda text: names.index(Choice(tuple(names)).parse(text))


def _without_zero_fraction(text: str) -> str:
    """Spreadsheets and data frames write 6 as 6.0."""
    whole = re.fullmatch(r"([0-9]+)[.,]0*", text)
    return whole[1] if whole else text


def _parse_switch(text: str) -> bool:
    return Switch().parse(_without_zero_fraction(text))


def _parse_neighbors(text: str) -> Neighborhood:
    by_count = {str(len(neighborhood.offsets)): neighborhood for neighborhood in GRID_NAMES}
    return by_count[Choice(tuple(by_count)).parse(_without_zero_fraction(text))]


def _neighborhood_in(row: Row) -> Neighborhood:
    """Either column may be left out."""
    by_count: Neighborhood | None = row.get("neighbors", _parse_neighbors, None)
    grid = row.get("grid", Choice(("square", "hex")).parse, None)
    fitting = [each for each, name in GRID_NAMES.items() if grid in (None, name) and by_count in (None, each)]
    if not fitting:
        raise LifesaverError("a square has 8 or 4 neighbors, and a hexagon 6")
    return fitting[0]


def _telling_parsers(conditions: Conditions) -> Parsers:
    """For the columns that can be known by their values. Any number might be a birth's generation or a timer."""
    groups: dict[tuple[str, ...], Callable[[str], object]] = {
        ("grid",): Choice(("square", "hex")).parse,
        ("neighbors",): _parse_neighbors,
        ("territory",): _index_in(("rectangle", "hexagon")),
        ("width", "height"): SIDE.parse,
        ("cell_size",): CELL_SIZE.parse,
        ("seed",): SEED.parse,
        ("wrap", "two_sexes", "takes_cell"): _parse_switch,
        ("birth", "death"): lambda text: parse_counts(" ".join(re.sub(r"^[BbSsDd]|-", "", text).replace(".", ""))),
        ("color",): Color().parse,
        ("species", "predator", "prey") if len(conditions.species) > 1 else (): conditions.index_of,
        ("stage", "predator_stage", "prey_stage"): _index_in((*STAGES, "any")),
        ("lifetime", "generations"): TIMER.parse,
        ("state",): _index_in(STATES),
        ("sex",): _index_in(SEXES),
        ("probability",): parse_probability,
        ("x", "y", *LATTICE_NUMBERS): COORDINATE.parse,
    }
    return {column: parse for columns, parse in groups.items() for column in columns}


def table_of(folder: Path, part: str, conditions: Conditions) -> Table | None:
    if not (path := find_file(folder, f"{part}.csv")):
        return None
    table = Table(path, COLUMNS[part])
    check_headings(table, _telling_parsers(conditions))
    return table


def required_table(folder: Path, part: str, conditions: Conditions) -> Table:
    if not (table := table_of(folder, part, conditions)):
        raise LifesaverError(f"{folder} has no {part}.csv; choose a folder that has one")
    return table


def _rows_of(folder: Path, part: str, conditions: Conditions) -> list[Row]:
    table = (required_table if part == "Fate" else table_of)(folder, part, conditions)
    return table.rows() if table else []


def _lookout(conditions: Conditions, rows: list[Row]) -> Conditions:
    if len(rows) > 1:
        raise LifesaverError(f"{rows[1].label}: there should be only one row below the header")
    row = rows[0] if rows else Row("", {})
    with row.blamed():
        neighborhood = _neighborhood_in(row)
        hexagon = row.get("territory", _index_in(("rectangle", "hexagon")), 0) == 1
        width, height = (row.get(side, SIDE.parse, 101) for side in ("width", "height"))
        region = Region(neighborhood, width, height, row.get("wrap", _parse_switch, False), hexagon)
        check_ecosystem_size(region)
        cell_size = row.get("cell_size", CELL_SIZE.parse, 8)
        seed = row.get("seed", SEED.parse, 0)
    fate = conditions.fate.within(neighborhood)
    return replace(conditions, region=region, fate=fate, cell_size=cell_size, seed=seed)


def parse_counts(text: str) -> frozenset[int]:
    counts = re.findall(r"[^\s,;]+", re.sub(r"\.0+\b", "", text))
    # 01 may be 0 and 1 with the space lost, and 3,0 may be 3 with a decimal comma.
    if not all(re.fullmatch("[1-9]?[0-9]", count) for count in counts) or re.fullmatch("[1-9],0", text):
        raise LifesaverError("should be neighbor counts with spaces between them, such as 2 3")
    return frozenset(map(int, counts))


def _fate(conditions: Conditions, rows: list[Row]) -> Conditions:
    """The counts may stand in one cell each, or down the columns."""
    fate = Fate(frozenset(), frozenset())
    for row in rows:
        with row.blamed():
            birth, death = (row.get(column, parse_counts, frozenset()) for column in COLUMNS["Fate"])
            fate = Fate(fate.birth | birth, fate.death | death)
            for impossibility in fate.impossibilities(conditions.region.neighborhood):
                raise LifesaverError(impossibility)
    return replace(conditions, fate=fate)


def _species(conditions: Conditions, rows: list[Row]) -> Conditions:
    """A species that was there before keeps its stages, its poison and its links."""
    known = {species.name: species for species in conditions.species}
    new: tuple[Species, ...] = ()
    for row in rows:
        with row.blamed():
            name = row.get("species", str)
            color = row.get("color", Color().parse, SPECIES_COLORS[len(new) % len(SPECIES_COLORS)])
            sexes = row.get("two_sexes", _parse_switch, False)
            species = known.get(name) or Species(name)
            new += (replace(species, color=color, two_sexes=sexes),)
            check_species(new)
    return conditions.with_species(new or (Species(),))[0]


def _species_in(row: Row, column: str, conditions: Conditions) -> int:
    """Where there is only one, it need not be named."""
    return int(row.get(column, conditions.index_of, 0 if len(conditions.species) == 1 else ...))


def _development(conditions: Conditions, rows: list[Row]) -> Conditions:
    given: dict[int, dict[int, int]] = {}
    last_rows = {}
    for row in rows:
        with row.blamed():
            index, stage = _species_in(row, "species", conditions), row.get("stage", _index_in(STAGES))
            if stage in given.setdefault(index, {}):
                raise LifesaverError(f"the stage {STAGES[stage]} is given twice for this species")
            given[index][stage] = row.get("lifetime", TIMER.parse)
            last_rows[index] = row
    for index, species in enumerate(conditions.species):
        stages = given.get(index, dict(enumerate(Species().lifetimes)))
        with last_rows.get(index, Row("", {})).blamed():
            lifetimes = tuple(stages.get(stage, 0) for stage in range(len(STAGES)))
            conditions = conditions.with_one_changed(index, replace(species, lifetimes=lifetimes))
    return conditions


def _feed_chain(conditions: Conditions, rows: list[Row]) -> Conditions:
    links = []
    for row in rows:
        with row.blamed():
            stages = [row.get(f"{role}_stage", _index_in((*STAGES, "any")), None) for role in ("predator", "prey")]
            hunting, hunted = (None if stage == len(STAGES) else stage for stage in stages)
            predator, prey = (_species_in(row, role, conditions) for role in ("predator", "prey"))
            links.append(Link(predator, hunting, prey, hunted, row.get("takes_cell", _parse_switch, False)))
    return replace(conditions, links=tuple(links))


def _intoxication(conditions: Conditions, rows: list[Row]) -> Conditions:
    given = {}
    for row in rows:
        with row.blamed():
            given[_species_in(row, "species", conditions)] = row.get("generations", TIMER.parse, 0)
    species = [replace(each, intoxication=given.get(index, 0)) for index, each in enumerate(conditions.species)]
    return replace(conditions, species=tuple(species))


PARTS = {
    "Lookout": _lookout,
    "Fate": _fate,
    "Species": _species,
    "Development": _development,
    "FeedChain": _feed_chain,
    "Intoxication": _intoxication,
}


def load_part(conditions: Conditions, folder: Path, part: str) -> Conditions:
    return PARTS[part](conditions, required_table(folder, part, conditions).rows())


def _occupant(row: Row, conditions: Conditions, generation: int = 0) -> Occupant:
    state = row.get("state", _index_in(STATES), kernels.INHABITED)
    if state != kernels.INHABITED:
        return Occupant(state, level=row.get("level", LEVEL.parse, 1) if state == kernels.POISONED else 1)
    remaining = row.get("remaining", TIMER.parse, -1)
    occupant = Occupant(
        state,
        species=row.get("species", conditions.index_of, 0),
        sex=row.get("sex", _index_in(SEXES), None),
        stage=row.get("stage", _index_in(STAGES), None),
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


def parse_probability(text: str) -> float:
    """0.35 or 35%."""
    top = 100 if text.endswith("%") else 1
    try:
        return (Number(0, top, whole=False, units=("%",)).parse(text) or 0) / top
    except LifesaverError:
        raise LifesaverError("should be a number from 0 to 1, or a percentage such as 35%") from None


def _random_fills(rows: list[Row], conditions: Conditions) -> list[RandomFill]:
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
    fills: list[Fill] = [*_random_fills(_rows_of(folder, "Random", conditions), conditions)]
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
            return _random_fills(rows, conditions) == [f for f in ecosystem.fills if isinstance(f, RandomFill)]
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
            return bool(row.get("scattered", _parse_switch, False))
    return False
