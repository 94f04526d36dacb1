"""Telling a column of notes, which is welcome, from a misnamed one, whose values would be lost to defaults."""

import difflib
import re
from collections.abc import Callable, Mapping, Sequence
from itertools import islice

from lifesaver.ecosystem.files.tables import Table
from lifesaver.errors import LifesaverError

ROWS_SAMPLED = 200
_OF_NOTES = re.compile(r"notes?|comments?|remarks?|why|id|no|version|date|year|trial|run|experiment")
_OTHER_WORDS = {
    "grid": "lattice tiling",
    "territory": "shape",
    "width": "size cols columns",
    "height": "size rows",
    "wrap": "edges boundary topology torus",
    "birth": "born births rule",
    "death": "dies die",
    "sex": "gender",
    "two_sexes": "sex gender",
    "born": "birth",
    "level": "poison",
    "remaining": "left timer lifetime",
    "generation": "gen",
}

Parsers = Mapping[str, Callable[[str], object]]


def check_headings(table: Table, parsers: Parsers) -> None:
    """`parsers` are those of the columns that can be known by their values."""
    names = table.header.names
    absent = [column for column in table.columns if column not in names]
    strange = {index: name for index, name in enumerate(names) if name not in table.columns}
    sample = [cells for _, cells in islice(table.records(), ROWS_SAMPLED)] if strange else []
    for index, name in strange.items():
        values = [value for cells in sample if (value := cells[index].strip())]
        meant = _by_spelling(name, absent)
        if values and not meant and not any(map(_OF_NOTES.fullmatch, name.split("_"))):
            meant = [column for column in absent if name in _OTHER_WORDS.get(column, "").split()]
            meant = meant or [column for column in absent if column in parsers and _fit(values, parsers[column])]
        if meant:
            fault = f"there is no column {name!r}" if name else f"column {index + 1} has no heading"
            raise LifesaverError(
                f"{table.label}, row {table.header.line}: {fault}; did you mean {' or '.join(meant)}? "
                "If it holds your notes, head it Notes"
            )


def _by_spelling(name: str, absent: Sequence[str]) -> list[str]:
    if name.startswith("surviv") and "death" in absent:
        return ["death, the counts at which an organism dies"]
    misspelled = difflib.get_close_matches(name, absent, 1, 0.8)
    return misspelled or [column for column in absent if name.startswith(f"{column}_")]


def _fit(values: Sequence[str], parse: Callable[[str], object]) -> bool:
    try:
        for value in values:
            parse(value)
    except LifesaverError:
        return False
    return True
