"""The columns of an ecosystem's tables, and how their values are spelled."""

import re
from collections.abc import Callable, Sequence

from lifesaver.ecosystem.conditions import (
    LONGEST,
    SEXES,
    STAGES,
    STATES,
    Conditions,
)
from lifesaver.ecosystem.files.headings import Parsers
from lifesaver.ecosystem.fills import LATTICE_NUMBERS
from lifesaver.errors import LifesaverError
from lifesaver.rules.neighborhood import Neighborhood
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
GRID_NAMES = {Neighborhood.MOORE: "square", Neighborhood.VON_NEUMANN: "square", Neighborhood.HEXAGONAL: "hex"}
COORDINATE, GENERATION = Number(-LONGEST, LONGEST), Number(-(2**31), 2**31 - 1)
TIMER, LEVEL, SEED = Number(-1, LONGEST), Number(1, LONGEST), Number(0, 10**15 - 1)
SIDE, CELL_SIZE = Number(1, LONGEST), Number(1, 128)


def index_in(names: Sequence[str]) -> Callable[[str], int]:
    return lambda text: names.index(Choice(tuple(names)).parse(text))


def _without_zero_fraction(text: str) -> str:
    """Spreadsheets and data frames write 6 as 6.0."""
    whole = re.fullmatch(r"([0-9]+)[.,]0*", text)
    return whole[1] if whole else text


def parse_switch(text: str) -> bool:
    return Switch().parse(_without_zero_fraction(text))


def parse_neighbors(text: str) -> Neighborhood:
    by_count = {str(len(neighborhood.offsets)): neighborhood for neighborhood in GRID_NAMES}
    return by_count[Choice(tuple(by_count)).parse(_without_zero_fraction(text))]


def telling_parsers(conditions: Conditions) -> Parsers:
    """For the columns that can be known by their values. Any number might be a birth's generation or a timer."""
    groups: dict[tuple[str, ...], Callable[[str], object]] = {
        ("grid",): Choice(("square", "hex")).parse,
        ("neighbors",): parse_neighbors,
        ("territory",): index_in(("rectangle", "hexagon")),
        ("width", "height"): SIDE.parse,
        ("cell_size",): CELL_SIZE.parse,
        ("seed",): SEED.parse,
        ("wrap", "two_sexes", "takes_cell"): parse_switch,
        ("birth", "death"): lambda text: parse_counts(" ".join(re.sub(r"^[BbSsDd]|-", "", text).replace(".", ""))),
        ("color",): Color().parse,
        ("species", "predator", "prey") if len(conditions.species) > 1 else (): conditions.index_of,
        ("stage", "predator_stage", "prey_stage"): index_in((*STAGES, "any")),
        ("lifetime", "generations"): TIMER.parse,
        ("state",): index_in(STATES),
        ("sex",): index_in(SEXES),
        ("probability",): parse_probability,
        ("x", "y", *LATTICE_NUMBERS): COORDINATE.parse,
    }
    return {column: parse for columns, parse in groups.items() for column in columns}


def parse_counts(text: str) -> frozenset[int]:
    counts = re.findall(r"[^\s,;]+", re.sub(r"\.0+\b", "", text))
    # 01 may be 0 and 1 with the space lost, and 3,0 may be 3 with a decimal comma.
    if not all(re.fullmatch("[1-9]?[0-9]", count) for count in counts) or re.fullmatch("[1-9],0", text):
        raise LifesaverError("should be neighbor counts with spaces between them, such as 2 3")
    return frozenset(map(int, counts))


def parse_probability(text: str) -> float:
    """0.35 or 35%."""
    top = 100 if text.endswith("%") else 1
    try:
        return (Number(0, top, whole=False, units=("%",)).parse(text) or 0) / top
    except LifesaverError:
        raise LifesaverError("should be a number from 0 to 1, or a percentage such as 35%") from None
