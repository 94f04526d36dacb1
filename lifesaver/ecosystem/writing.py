"""An ecosystem's files, as the bytes to be written."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from lifesaver.ecosystem import kernels
from lifesaver.ecosystem.conditions import SEXES, STAGES, STATES, Conditions
from lifesaver.ecosystem.fills import LATTICE_NUMBERS, Lattice, RandomFill
from lifesaver.ecosystem.kernels import Words
from lifesaver.ecosystem.occupants import Occupant
from lifesaver.ecosystem.reading import COLUMNS
from lifesaver.ecosystem.tables import UserText, format_table
from lifesaver.engine.rule import Grid
from lifesaver.settings.kinds import Switch

Files = dict[str, bytes]
Rows = Iterable[Iterable[object]]


def _files(**parts: Rows) -> Files:
    return {f"{part}.csv": format_table(COLUMNS[part], rows) for part, rows in parts.items()}


def _named(names: Sequence[str], index: int | None) -> str:
    return "" if index is None else names[index]


def format_counts(counts: frozenset[int]) -> str:
    return " ".join(map(str, sorted(counts)))


def condition_files(conditions: Conditions) -> Files:
    territory, yes_no = conditions.territory, Switch().format
    names = [UserText(species.name) for species in conditions.species]
    named = list(zip(names, conditions.species, strict=True))
    grid = "hex" if territory.grid is Grid.HEX else "square", len(territory.grid.neighbors)
    shape = "hexagon" if territory.hexagon else "rectangle", territory.width, territory.height, yes_no(territory.wrap)
    return _files(
        Lookout=[(*grid, *shape, conditions.cell_size, conditions.seed)],
        Fate=[(format_counts(conditions.fate.birth), format_counts(conditions.fate.death))],
        Species=[(name, species.color, yes_no(species.two_sexes)) for name, species in named],
        Development=[(name, STAGES[stage], s.lifetimes[stage]) for name, s in named for stage in s.stages],
        FeedChain=[
            (
                names[x.predator],
                _named(STAGES, x.predator_stage),
                names[x.prey],
                _named(STAGES, x.prey_stage),
                yes_no(x.takes_cell),
            )
            for x in conditions.links
        ],
        Intoxication=[(name, species.intoxication) for name, species in named],
    )


def _occupant_cells(occupant: Occupant, conditions: Conditions) -> tuple[object, ...]:
    if occupant.state != kernels.INHABITED:
        return STATES[occupant.state], "", "", "", "", occupant.level if occupant.state == kernels.POISONED else "", ""
    name = UserText(conditions.species[occupant.species].name)
    sex, stage = _named(SEXES, occupant.sex), _named(STAGES, occupant.stage)
    return STATES[occupant.state], name, sex, stage, occupant.born, "", occupant.remaining or ""


def fill_files(fills: Sequence[RandomFill | Lattice], conditions: Conditions) -> Files:
    return _files(
        Random=[(f.probability, *_occupant_cells(f.occupant, conditions)) for f in fills if isinstance(f, RandomFill)],
        Pattern=[
            (*(getattr(fill, name) for name in LATTICE_NUMBERS), *_occupant_cells(fill.occupant, conditions))
            for fill in fills
            if isinstance(fill, Lattice)
        ],
    )


def state_file(part: str, cells: Words, generation: int, conditions: Conditions) -> Files:
    """`part` is Initial or Final."""

    def rows() -> Iterator[tuple[object, ...]]:
        lines, columns = np.nonzero(cells)
        xs, ys = conditions.territory.position(columns, lines)
        for x, y, word in zip(xs.tolist(), ys.tolist(), cells[lines, columns].tolist(), strict=True):
            yield x, y, *_occupant_cells(Occupant.of(word), conditions), generation

    return _files(**{part: rows()})
