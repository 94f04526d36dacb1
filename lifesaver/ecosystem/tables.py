"""CSV as spreadsheets save it and as people type it."""

import csv
import difflib
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from lifesaver.errors import LifesaverError, reason
from lifesaver.system.files import decode

MAX_BYTES = 256 * 2**20
TITLE_ROWS = 50


@dataclass(frozen=True)
class Row:
    label: str
    values: dict[str, str]

    @contextmanager
    def blamed(self) -> Iterator[None]:
        try:
            yield
        except LifesaverError as error:
            raise LifesaverError(f"{self.label}: {error}") from error

    def get(self, column: str, parse: Any, default: Any = ...) -> Any:
        """The parsed value, or the default if the cell is blank or the column absent."""
        text = self.values.get(column, "")
        if not text and default is ...:
            raise LifesaverError(f"{column} is missing")
        try:
            return parse(text) if text else default
        except LifesaverError as error:
            named = f"{column} = {text[:40]!r} {error}" if str(error).startswith("should") else f"{column}: {error}"
            raise LifesaverError(named) from error


def find_file(folder: Path, name: str) -> Path | None:
    """In any letter case."""
    try:
        return min(
            (p for p in folder.iterdir() if p.name.lower() == name.lower()), key=lambda p: p.name != name, default=None
        )
    except OSError as error:
        raise LifesaverError(f"{folder}: {reason(error)}; give the folder that holds Fate.csv") from error


def _column_name(text: str) -> str:
    return "_".join(re.findall(r"[^\W_]+", text.lower())).replace("colour", "color")


def read_table(path: Path, columns: Sequence[str]) -> list[Row]:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise LifesaverError(f"{path}: {reason(error)}") from error
    if len(data) > MAX_BYTES:
        raise LifesaverError(f"{path}: its size is past the limit of 256 MiB for a table")
    return parse_table(decode(data), str(path), columns)


def parse_table(text: str, label: str, columns: Sequence[str]) -> list[Row]:
    delimiter, header_line, names = _header(text, label, columns)
    body = text.split("\n", header_line)[header_line:]
    reader = csv.reader(io.StringIO("".join(body)), delimiter=delimiter, skipinitialspace=True, strict=True)
    rows = []
    try:
        for cells in reader:
            where = f"{label}, row {header_line + reader.line_num}"
            values = [_unguarded(cell.strip()) for cell in cells]
            if any(values[len(names) :]):
                raise LifesaverError(
                    f"{where}: it has more cells than the header; put a value with {delimiter!r} in quotes"
                )
            known = {name: value for name, value in zip(names, values, strict=False) if name in columns}
            if any(known.values()):
                rows.append(Row(where, known))
    except csv.Error as error:
        raise LifesaverError(f"{label}, row {header_line + reader.line_num}: {error}; check its quotes") from error
    return rows


def _header(text: str, label: str, columns: Sequence[str]) -> tuple[str, int, list[str]]:
    """The delimiter, line number and names of the line that names the most columns. Titles may stand above it."""
    best: tuple[int, int] = 0, 0
    for number, line in enumerate(text.split("\n", TITLE_ROWS)[:TITLE_ROWS], 1):
        for delimiter in ",;\t|":
            names = [
                _column_name(cell)
                for cell in next(csv.reader([line[:5000].replace("\0", "")], delimiter=delimiter), [])
            ]
            known = [name for name in names if name in columns]
            # A title such as "Species" names as many columns as a header that has only that one, but stands higher.
            score = len(known), len(names)
            if known and (score > best or (score == best == (1, 1) and number <= 3)):
                best, found = score, (delimiter, number, names)
    if not best[0]:
        raise LifesaverError(f"{label}, row 1: there is no header; it should name columns among {', '.join(columns)}")
    _check_names(found[2], columns, f"{label}, row {found[1]}")
    return found


def _check_names(names: Sequence[str], columns: Sequence[str], where: str) -> None:
    """Columns of notes are welcome, but a misspelled one would silently take its default."""
    absent = [column for column in columns if column not in names]
    for name in names:
        if name in columns and names.count(name) > 1:
            raise LifesaverError(f"{where}: the column {name} is there twice")
        close = difflib.get_close_matches(name, absent, 1, 0.8) + [c for c in absent if name.startswith(f"{c}_")]
        close += ["death, the counts at which an organism dies"] * (name.startswith("surviv") and "death" in absent)
        if name not in columns and close:
            raise LifesaverError(f"{where}: there is no column {name!r}; did you mean {close[0]}?")


def _guarded(value: object) -> object:
    """An apostrophe keeps a spreadsheet from taking text for a formula, a number or a date."""
    return f"'{value}" if isinstance(value, UserText) and not value[:1].isalpha() else value


def _unguarded(text: str) -> str:
    return text[1:] if text[:1] == "'" and text[1:2] and not text[1].isalpha() else text


class UserText(str):
    """Text that the user wrote."""


def format_table(header: Iterable[str], rows: Iterable[Iterable[object]]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(map(_guarded, header))
    writer.writerows(map(_guarded, row) for row in rows)
    # Without the mark, Excel reads UTF-8 in a legacy code page.
    return text.getvalue().encode("ascii" if text.getvalue().isascii() else "utf-8-sig")
