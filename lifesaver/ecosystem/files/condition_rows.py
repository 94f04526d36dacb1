"""The tables of an ecosystem's conditions. Each loads on its own, onto the conditions that are in force."""

from dataclasses import replace

from lifesaver.ecosystem.conditions import (
    SPECIES_COLORS,
    STAGES,
    Conditions,
    Fate,
    Link,
    Species,
    check_ecosystem_size,
    check_species,
)
from lifesaver.ecosystem.files.columns import (
    CELL_SIZE,
    COLUMNS,
    GRID_NAMES,
    SEED,
    SIDE,
    TIMER,
    index_in,
    parse_counts,
    parse_neighbors,
    parse_switch,
)
from lifesaver.ecosystem.files.tables import Row
from lifesaver.errors import LifesaverError
from lifesaver.rules.neighborhood import Neighborhood
from lifesaver.rules.region import Region
from lifesaver.settings.kinds import Choice, Color


def _neighborhood_in(row: Row) -> Neighborhood:
    """Either column may be left out."""
    by_count: Neighborhood | None = row.get("neighbors", parse_neighbors, None)
    grid = row.get("grid", Choice(("square", "hex")).parse, None)
    fitting = [each for each, name in GRID_NAMES.items() if grid in (None, name) and by_count in (None, each)]
    if not fitting:
        raise LifesaverError("a square has 8 or 4 neighbors, and a hexagon 6")
    return fitting[0]


def _lookout(conditions: Conditions, rows: list[Row]) -> Conditions:
    if len(rows) > 1:
        raise LifesaverError(f"{rows[1].label}: there should be only one row below the header")
    row = rows[0] if rows else Row("", {})
    with row.blamed():
        neighborhood = _neighborhood_in(row)
        hexagon = row.get("territory", index_in(("rectangle", "hexagon")), 0) == 1
        width, height = (row.get(side, SIDE.parse, 101) for side in ("width", "height"))
        region = Region(neighborhood, width, height, row.get("wrap", parse_switch, False), hexagon)
        check_ecosystem_size(region)
        cell_size = row.get("cell_size", CELL_SIZE.parse, 8)
        seed = row.get("seed", SEED.parse, 0)
    fate = conditions.fate.within(neighborhood)
    return replace(conditions, region=region, fate=fate, cell_size=cell_size, seed=seed)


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
            sexes = row.get("two_sexes", parse_switch, False)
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
            index, stage = _species_in(row, "species", conditions), row.get("stage", index_in(STAGES))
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
            stages = [row.get(f"{role}_stage", index_in((*STAGES, "any")), None) for role in ("predator", "prey")]
            hunting, hunted = (None if stage == len(STAGES) else stage for stage in stages)
            predator, prey = (_species_in(row, role, conditions) for role in ("predator", "prey"))
            links.append(Link(predator, hunting, prey, hunted, row.get("takes_cell", parse_switch, False)))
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
